"""The inner loop of word2vec with negative sampling.

W holds the word vectors and C the output vectors. For an input h, the true word o and a few
noise words n, the loss is  −ln σ(h · C[o]) − Σₙ ln σ(−h · C[n]).
Skip-gram takes each word of the window in turn as h; CBOW takes their mean.

Where a step here is not the textbook's step down the true gradient:
- CBOW adds the whole step for the mean to each of its n words, where the true gradient gives each
  1/n of it. The original word2vec and gensim do the same. C gets its true gradient.
- σ is read from a table, which is right to 0.002 and ends at ±8.
- Skip-gram guesses the centre word from each neighbour, which makes the same pairs the other way
  round. A window's pairs share their noise words and make one step together.
- A noise word that is the true word is skipped, not drawn again.
"""

from functools import cache
from typing import Any

import numba
import numpy as np
from numba import types

from .compiling import compiled
from .inputs import row_type
from .simd import dot, load, prefetch, store, zero_row

# σ(z) and −ln σ(z), tabulated on [−EDGE, EDGE].
EDGE, PER_UNIT = 8, 64
_z = np.linspace(-EDGE, EDGE, 2 * EDGE * PER_UNIT + 1)
SIGMOID = (1 / (1 + np.exp(-_z))).astype(np.float32)
SURPRISE = np.log1p(np.exp(-_z)).astype(np.float32)


@numba.njit(inline="always")
def learn_window(
    H: np.ndarray,
    inputs: int,
    C: np.ndarray,
    targets: np.ndarray,
    rate: np.float32,
    pulls: np.ndarray,
    steps: np.ndarray,
) -> np.float32:
    """One gradient step for the first rows of H, against the true word targets[0] and the noise.

    All inputs share the noise words, so these few rows stay in the cache (Ji et al. 2016).
    Updates C, leaves the step for H[i] in steps[i], and returns the loss.
    """
    loss = np.float32(0)
    for i in range(inputs):
        h = load(H, i)
        for t in range(len(targets)):
            pulls[i, t] = dot(h, load(C, targets[t]))
    for i in range(inputs):
        step = zero_row(H)
        for t in range(len(targets)):
            sign = np.float32(1 if t == 0 else -1 if targets[t] != targets[0] else 0)
            z = min(max(sign * pulls[i, t], np.float32(-EDGE)), np.float32(EDGE))
            place = np.uint32(z * np.float32(PER_UNIT) + np.float32(EDGE * PER_UNIT + 0.5))
            place = min(place, np.uint32(len(SIGMOID) - 1))  # even an overflowed z stays in the table
            loss += SURPRISE[place] * sign * sign
            pulls[i, t] = rate * sign * (np.float32(1) - SIGMOID[place])  # −rate × ∂loss/∂(h · c)
            step = step + pulls[i, t] * load(C, targets[t])
        store(steps, i, step)
    for t in range(len(targets)):
        c = load(C, targets[t])
        for i in range(inputs):
            c = c + pulls[i, t] * load(H, i)
        store(C, targets[t], c)
    return loss


@numba.njit(inline="always")
def next_random(state: np.uint64) -> tuple[np.uint64, np.int64]:
    """A linear congruential generator: its next state, and 31 random bits."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(33))


def learn_passages(
    W: np.ndarray,
    C: np.ndarray,
    ids: np.ndarray,
    passages: np.ndarray,
    keep_chance: np.ndarray,
    noise: np.ndarray,
    skipgram: bool,
    window: int,
    first_rate: float,
    last_rate: float,
    random: np.uint64,
    kept: np.ndarray,
    targets: np.ndarray,
    pulls: np.ndarray,
    H: np.ndarray,
    steps: np.ndarray,
) -> tuple[float, int]:
    """Slide the window along each (start, end) of `passages`. Returns the loss and its terms.

    The arguments from `kept` on are this thread's own scratch space.
    """
    loss, predictions, negatives = 0.0, 0, len(targets) - 1
    for p in range(len(passages)):
        rate = np.float32(first_rate + (last_rate - first_rate) * p / len(passages))
        length = 0
        for at in range(passages[p, 0], passages[p, 1]):  # thin out the very frequent words
            random, chance = next_random(random)
            kept[length] = ids[at]
            length += chance < keep_chance[ids[at]]
        if length < 2:
            continue
        random, noise_at = next_random(random)
        noise_at %= len(noise) - (length + 1) * negatives

        for centre in range(length):
            targets[0] = kept[centre]
            for t in range(negatives):
                targets[1 + t] = noise[noise_at + t]
                prefetch(C, noise[noise_at + negatives + t])
            noise_at += negatives
            prefetch(C, kept[min(centre + 1, length - 1)])
            prefetch(W, kept[min(centre + window + 1, length - 1)])

            random, chance = next_random(random)
            reach = 1 + (chance * window >> 31)  # 1 to window, so that near words count more often
            first = max(0, centre - reach)
            size = min(length - 1, centre + reach) - first

            mean = zero_row(W)
            for i in range(size):
                h = load(W, kept[first + i + (first + i >= centre)])
                if skipgram:
                    store(H, i, h)
                else:
                    mean = mean + h
            if not skipgram:
                store(H, 0, 1 / size * mean)
            inputs = size if skipgram else 1
            loss += learn_window(H, inputs, C, targets, rate, pulls, steps)
            predictions += inputs
            for i in range(size):
                word = kept[first + i + (first + i >= centre)]
                store(W, word, load(W, word) + load(steps, i if skipgram else 0))
    return loss, predictions


def kernel_for(dimensions: int) -> Any:
    """`learn_passages`, compiled for rows of this width."""
    return _kernel(row_type(dimensions))


@cache
def _kernel(row: np.dtype) -> Any:
    rows = numba.from_dtype(row)[::1]
    words = types.Array(types.uint32, 1, "C", readonly=True)
    signature = (
        rows, rows, words, types.Array(types.int64, 2, "C", readonly=True), words, words,
        types.boolean, types.int64, types.float64, types.float64, types.uint64,
        types.uint32[::1], types.uint32[::1], types.float32[:, ::1], rows, rows,
    )  # fmt: skip
    return compiled(learn_passages, f"bytes{row.itemsize}", signature)
