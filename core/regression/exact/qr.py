"""Boil all the rows down to the small triangle R of a QR factorisation, with RᵀR = [Z, y]ᵀ[Z, y].

Everything that least squares needs to know about the data is in R. Cholesky QR is tried first.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from scipy.linalg import solve_triangular
from threadpoolctl import ThreadpoolController

from ...machine import in_parallel
from ..design import Design, Rows, out_of_range

Result = TypeVar("Result")
BLOCK_NUMBERS = 400_000
SAFE_TO_SQUARE = 1e4  # forming ZᵀZ squares the condition number


def r_factor(design: Design) -> np.ndarray:
    def gram_of(blocks: list[Rows]) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(sum(block @ block.T for block in map(design.Zy, blocks)))

    gram = np.sum(_in_shares(gram_of, design), axis=0)
    if not (gram.diagonal() < 1e290).all():
        variable, _ = design.terms[np.argmin(gram.diagonal() < 1e290)]
        raise out_of_range((variable or design.target).source.name)
    try:
        R = np.linalg.cholesky(gram[:-1, :-1]).T
    except np.linalg.LinAlgError:
        return _householder(design)
    if scaled_condition(R) > SAFE_TO_SQUARE:
        return _householder(design)
    explained = solve_triangular(R, gram[:-1, -1], trans="T")
    unexplained = np.sqrt(max(0.0, gram[-1, -1] - explained @ explained))
    return np.block([[R, explained[:, None]], [np.zeros(len(R)), unexplained]])


def scaled_condition(R: np.ndarray) -> float:
    """The condition number with every column scaled to length 1, so that units do not count."""
    return float(np.linalg.cond(R / np.linalg.norm(R, axis=0)))


def _householder(design: Design) -> np.ndarray:
    """The same triangle by Householder QR, which is slower but never squares anything."""

    def fold_in(blocks: list[Rows]) -> np.ndarray:
        R: Any = np.zeros((len(design.terms), len(design.terms)))
        for rows in blocks:
            R = np.linalg.qr(np.hstack([design.Zy(rows), R.T]).T, mode="r")
        return R

    return np.asarray(np.linalg.qr(np.vstack(_in_shares(fold_in, design)), mode="r"))


def _in_shares(work: Callable[[list[Rows]], Result], design: Design) -> list[Result]:
    """Spread the blocks over the cores. BLAS's own threads gain little on such thin matrices."""
    blocks = design.blocks(max(4_000, BLOCK_NUMBERS // len(design.terms)))
    if len(blocks) < 4:
        return [work(blocks)]
    shares = min(len(blocks) // 2, 16)
    with _thread_pools().limit(limits=1, user_api="blas"):
        return in_parallel(work, [blocks[share::shares] for share in range(shares)])


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()
