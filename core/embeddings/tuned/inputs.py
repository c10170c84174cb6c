"""The arrays that the kernel works on."""

import math

import numpy as np

from ...errors import InputError
from ...i18n import _

LANES = 16  # float32 numbers in a cache line
LONGEST_PASSAGE = 1_000  # words; a longer line is cut into passages


def row_type(dimensions: int) -> np.dtype:
    """A row, padded to whole cache lines."""
    return np.dtype([("numbers", np.float32, (math.ceil(dimensions / LANES) * LANES,))])


def aligned_rows(count: int, dimensions: int) -> np.ndarray:
    """Zero rows that start on a cache line; `rows["numbers"]` is the plain matrix."""
    row = row_type(dimensions)
    memory = np.zeros(count * row.itemsize + 64, np.uint8)
    skip = -memory.ctypes.data % 64
    return memory[skip : skip + count * row.itemsize].view(row)


def passages_of(line_starts: np.ndarray) -> np.ndarray:
    """The (start, end) of every line, with long lines cut up so that none of them is lost."""
    if np.diff(line_starts).max() < 2:
        raise InputError(_("Every line holds a single word, so no word has neighbours. Use sentences."))
    long = np.flatnonzero(np.diff(line_starts) > LONGEST_PASSAGE)
    cuts = [np.arange(line_starts[i], line_starts[i + 1], LONGEST_PASSAGE)[1:] for i in long]
    bounds = np.sort(np.concatenate([line_starts, *cuts]))
    return np.column_stack([bounds[:-1], bounds[1:]])


def keep_chance(counts: np.ndarray, sample: float) -> np.ndarray:
    """√(t/f) + t/f for a word of frequency f. Words seen under ten times are always kept."""
    if not sample:
        return np.ones(len(counts))
    ratio = max(sample * counts.sum(), 4) / counts
    return np.minimum(1, np.sqrt(ratio) + ratio)


def noise_table(counts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Words in random order, each as often as count^¾."""
    weights = counts**0.75
    size = np.clip(30 * len(counts), 200_000, 10_000_000)
    copies = np.maximum(1, np.round(size * weights / weights.sum())).astype(np.int64)
    return random.permutation(np.repeat(np.arange(len(counts), dtype=np.uint32), copies))
