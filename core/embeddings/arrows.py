"""Find further pairs of words that the same arrow joins, as man → woman joins king → queen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .vectors import Vectors, fold, top

COMMON = 12_000  # pairs are sought among this many of the most frequent words
TAILS, HEADS = 200, 1_500  # candidates for each end of an arrow
LEAST_FIT = 0.18
ENOUGH = 3  # pairs, to show that an arrow means something
Pair = tuple[int, int]  # the rows of an arrow's tail and head


@dataclass(frozen=True)
class Arrows:
    """The arrows of a : b = c : d. They run a → b and c → d, or, `crosswise`, a → c and b → d."""

    given: Pair
    answered: Pair
    further: tuple[Pair, ...]
    crosswise: bool


def agreement(vectors: Vectors, first: Pair, second: Pair) -> float:
    """The cosine between two arrows, in the full space. 0 if one has no length."""
    a, b, c, d = vectors.unit([*first, *second])
    return float((b - a) @ (d - c) / (np.linalg.norm(b - a) * np.linalg.norm(d - c) or 1))


def analogy_arrows(vectors: Vectors, corners: Sequence[int]) -> Arrows:
    """b − a + c is the same sum either way round, so take the other way if only that joins further pairs."""
    a, b, c, d = corners
    further = further_pairs(vectors, (a, b), (c, d))
    if len(further) < ENOUGH and len(crosswise := further_pairs(vectors, (a, c), (b, d))) >= ENOUGH:
        return Arrows((a, c), (b, d), crosswise, crosswise=True)
    return Arrows((a, b), (c, d), further, crosswise=False)


def further_pairs(vectors: Vectors, first: Pair, second: Pair) -> tuple[Pair, ...]:
    """Other pairs that the mean of these two arrows joins, the best first. No word comes twice.

    A pair fits if its arrow points the same way and its two words are alike: the product of two cosines.
    """
    a, b, c, d = vectors.unit([*first, *second])
    if first[0] == first[1] or second[0] == second[1]:
        return ()
    arrow = (b - a + d - c) / 2
    tails = top(vectors.cosines(a + c, COMMON), TAILS)
    heads = top(vectors.cosines(b + d, COMMON), HEADS)
    landings = (vectors.unit(tails) + arrow) @ vectors.unit(heads).T  # (tails, heads)
    landings[tails[:, None] == heads] = -np.inf
    heads = heads[landings.argmax(axis=1)]
    steps = vectors.unit(heads) - vectors.unit(tails)
    same_way = steps @ arrow / (np.linalg.norm(steps, axis=1) * np.linalg.norm(arrow) + 1e-12)
    fit = np.maximum(same_way, 0) * np.vecdot(vectors.unit(tails), vectors.unit(heads))

    pairs, used = [], {fold(vectors.words[row]) for row in (*first, *second)}
    for place in top(fit, int((fit >= LEAST_FIT).sum())):
        pair = int(tails[place]), int(heads[place])
        words = {fold(vectors.words[row]) for row in pair}
        if len(words - used) == 2:
            pairs.append(pair)
            used |= words
    return tuple(pairs)
