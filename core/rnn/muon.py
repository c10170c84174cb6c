"""Muon: momentum whose update is made nearly orthogonal, so that every direction learns.

torch.optim.Muon always computes in bfloat16, which is very slow on a processor without it.
"""

import torch
from torch import Tensor

from .processor import product

MOMENTUM = 0.9


def orthogonalise(G: Tensor, rounds: int = 3) -> Tensor:
    """For G = U S Vᵀ, roughly U Vᵀ: each round pushes all singular values towards 1."""
    tall = G.shape[0] > G.shape[1]
    X = G.T if tall else G
    X = X / (X.norm() + 1e-7)
    for _ in range(rounds):
        A = product(X, X.T)
        # s ← 3.4445 s − 4.775 s³ + 2.0315 s⁵ (Keller Jordan's coefficients)
        polynomial = product(A, A.T).mul_(2.0315).sub_(A, alpha=4.775)
        polynomial.diagonal().add_(3.4445)
        X = product(polynomial, X)
    return X.T if tall else X


class Muon:
    def __init__(self, matrices: list[Tensor], weight_decay: float, dtype: torch.dtype) -> None:
        self.velocities = {matrix: torch.zeros_like(matrix) for matrix in matrices}
        self.weight_decay = weight_decay
        self.dtype = dtype

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for W, velocity in self.velocities.items():
            assert W.grad is not None
            velocity.lerp_(W.grad, 1 - MOMENTUM)
            direction = orthogonalise(W.grad.lerp(velocity, MOMENTUM).to(self.dtype))
            widening = max(1, W.shape[1] / W.shape[0]) ** 0.5
            W.mul_(1 - rate * self.weight_decay).sub_(direction.float(), alpha=rate * widening)
