"""Every setting of the embeddings lab."""

from core.embeddings.pretrained import MODELS
from core.embeddings.samples import ready_groups

from ..common.controls import Choice, Controls, Number, Switch, Text, labelled

CONTROLS = add = Controls("embeddings")

VIEW = add(
    Choice(
        "view",
        "View",
        "map",
        "What to look at.",
        {
            "map": "Map",
            "analogies": "Analogies",
            "layer": "The layer",
            "train": "Train",
            "objectives": "Not word2vec",
        },
    )
)

WORD = add(Text("word", "Word", None, "Type a word and press Enter, or click a point."))
A = add(Text("a", "This word", None, "The first word of the known pair."))
B = add(Text("b", "is to this", None, "The second word of the known pair."))
C = add(Text("c", "as this is to …?", None, "The word whose partner is wanted."))
SUM = add(Text("sum", "A sum of words", None, "Join words with + and −."))
AXIS_FROM = add(Text("from", "From", None, "The word at the left end of the axis."))
AXIS_TO = add(Text("to", "To", None, "The word at the right end of the axis."))
COLUMN = add(Text("colour", "Colour by", None, "Clusters are found in the full space."))
SOURCE = add(
    Choice(
        "vectors",
        "Vectors",
        "bundled",
        "Whose word vectors to explore.",
        {
            "bundled": "Simple Wikipedia (bundled)",
            "trained": "Trained here",
            "own": "Upload",
            **{name: f"{name}'s input layer" for name in MODELS},
        },
        resets=[WORD, A, B, C, SUM, AXIS_FROM, AXIS_TO, COLUMN],
    )
)
FIRST_WORDS = add(
    Number(
        "first",
        "Words to read from the next file",
        0,
        "For very large files: read only the first ones. 0 reads all.",
        0,
        5_000_000,
        10_000,
    )
)

SHOWN = add(
    Choice(
        "show",
        "Words on the map",
        "Four themes",
        "Which words to draw.",
        {
            **{name: name for name in ready_groups()},
            "frequent": "The most frequent words",
            "near": "The word's neighbourhood",
            "typed": "A list that I type",
        },
    )
)
COUNT = add(Number("count", "How many", 60, "How many words to draw.", 10, 500, 10))
TYPED = add(Text("words", "Your words", None, "With spaces or commas between them.", longest=3_000))
PROJECTION = add(
    Choice(
        "projection",
        "Projection",
        "pca",
        "How to flatten the vectors.",
        {
            "pca": "PCA",
            "tsne": "t-SNE",
            "axis": "My axis",
        },
    )
)
SOLID = add(Switch("solid", "3-D", False, "Add a third axis. Play, under the map, turns it."))

QUESTION = add(
    Choice(
        "ask",
        "Ask",
        "boxes",
        "One question, a free sum, or a whole test.",
        {
            "boxes": "Three boxes",
            "sum": "A free sum",
            "scorecard": "Scorecard",
        },
    )
)
RANKING = add(
    Choice(
        "ranking",
        "Ranking",
        "3CosAdd",
        "Add the cosines, or multiply them.",
        {"3CosAdd": "3CosAdd", "3CosMul": "3CosMul"},
    )
)
ALLOW_INPUTS = add(
    Switch("allow_inputs", "Allow the inputs as answers", False, "Most demos quietly leave them out.")
)

PADDING = add(Switch("padding", "Make this word the padding_idx", False, "Its row is zero and never learns."))
MAX_NORM = add(
    Number(
        "max_norm",
        "max_norm",
        0.0,
        "A longer row is shrunk to this length when looked up. 0 is off.",
        0.0,
        5.0,
        0.25,
    )
)

CENTRE = add(Number("centre", "Slide the window", 4, "The position of the centre word.", 1, 24))
TEXT = add(
    Choice(
        "text",
        "Text to learn from",
        "teaching",
        "A sample, or your own.",
        {
            "teaching": "A made-up teaching corpus",
            "reference": "Python's reference prose",
            "own": "Upload or paste",
        },
    )
)
METHOD = add(
    Choice(
        "method",
        "Objective",
        "skipgram",
        "What the layer is trained to predict.",
        {"skipgram": "Skip-gram", "cbow": "CBOW"},
    )
)
WINDOW = add(Number("window", "Window", 5, "How many words on each side count as context.", 1, 12))
DIMENSIONS = add(Number("dimensions", "Dimensions", 48, "The length of each vector.", 2, 300))
NEGATIVES = add(Number("negatives", "Noise words", 5, "Random words to push away at each step.", 1, 20))
SAMPLE = add(
    Choice(
        "sample",
        "Thin out words above",
        1e-3,
        "A share of the text; 0 keeps all.",
        labelled([0.0, 1e-5, 1e-4, 1e-3, 1e-2], "g"),
    )
)
MIN_COUNT = add(Number("min_count", "Minimum count", 0, "Rarer words are left out. 0 suits the text.", 0, 50))
EPOCHS = add(Number("epochs", "Epochs", 0, "Passes over the text. 0 suits the text.", 0, 100))
SEED = add(Number("seed", "Seed", 0, "The same seed gives the same result.", 0, 99_999))

EXPERIMENT = add(
    Choice(
        "experiment",
        "Experiment",
        "geometry",
        "Two ways to see the difference.",
        {
            "geometry": "Four objectives",
            "transplant": "Transplant",
        },
    )
)
LABELS = add(
    Choice(
        "labels",
        "Labelled reviews",
        40,
        "How many reviews the classifier learns from.",
        labelled([10, 20, 40, 100, 300, 1_000]),
    )
)
