"""Near words and analogies. W is (V, d): one row of d numbers for each of V words."""

import numpy as np


# u = w / ‖w‖. Only a vector's direction counts, so the cosine of two words is u · u′.
def unit_rows(W: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(W, axis=1, keepdims=True)  # (V, 1)
    return W / np.where(lengths > 0, lengths, 1)  # (V, d)


# 3CosAdd: the cosine between each word and a sum such as king − man + woman.
def cos_add(U: np.ndarray, plus: list[int], minus: list[int]) -> np.ndarray:
    total = U[plus].sum(axis=0) - U[minus].sum(axis=0)  # (d,)
    return U @ total / (np.linalg.norm(total) or 1)  # (V,)


# 3CosMul: move each cosine into [0, 1], multiply those of the added words, and divide by the others.
def cos_mul(U: np.ndarray, plus: list[int], minus: list[int]) -> np.ndarray:
    liked, disliked = (1 + U @ U[plus].T) / 2, (1 + U @ U[minus].T) / 2  # (V, words of that side)
    return liked.prod(axis=1) / (disliked.prod(axis=1) + 1e-6)  # (V,)


def best_rows(scores: np.ndarray, barred: list[int], k: int = 10) -> list[int]:
    """The k rows with the highest scores. A sum is usually nearest to one of its own words, so bar those."""
    order = np.argsort(-scores, kind="stable")[: k + len(barred)]
    return [int(row) for row in order if row not in barred][:k]
