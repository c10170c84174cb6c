"""Every size past which input is refused. docs/limits.md is their table."""

MEGABYTE = 1_000_000

FILE_BYTES = 1000 * MEGABYTE  # also what an archive may unpack to
ARCHIVE_MEMBERS = 100
TEXT_BYTES = 300 * MEGABYTE  # texts and text tables

WORKBOOK_BYTES = 300 * MEGABYTE  # unpacked
TABLE_CELLS = 100_000_000
TABLE_COLUMNS = 2_000
EMPTY_CELLS = 3_000_000  # in the rectangle round a sheet that is nine tenths empty
COEFFICIENTS = 1_000
CATEGORY_LEVELS = 300
DEGREE = 15
DESCENT_STEPS = 100_000

VECTOR_DIMENSIONS = 4_096
VECTOR_WORDS = 5_000_000
VECTOR_NUMBERS = 250_000_000
QUESTIONS = 200_000
WORD2VEC_CHARACTERS = 120_000_000  # in a text that is brought to the page
TRAINED_NUMBERS = 100_000_000  # vocabulary × dimensions in word2vec

RNN_CHARACTERS = 30_000_000
ALPHABET = 20_000
HIDDEN_UNITS = 1_024
