"""Muon: momentum whose update is made nearly orthogonal, so that every direction learns.

torch.optim.Muon always computes in bfloat16, which is many times slower on a processor without it.
"""

from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9
ROUNDS = 3


def orthogonalise(G: Tensor) -> Tensor:
    """For G = U S Vᵀ, roughly U Vᵀ: each Newton-Schulz round pushes all singular values towards 1."""
    tall = G.shape[0] > G.shape[1]
    X = G.T if tall else G
    X = X / (X.norm() + 1e-7)
    for _ in range(ROUNDS):
        A = X @ X.T
        # s ← 3.4445 s − 4.775 s³ + 2.0315 s⁵ (Keller Jordan's coefficients)
        X = torch.addmm(X, torch.addmm(A, A, A, beta=-4.775, alpha=2.0315), X, beta=3.4445)
    return X.T if tall else X


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for W in group["params"]:  # each (outputs, inputs)
                velocity = self.state[W].setdefault("velocity", torch.zeros_like(W))
                velocity.lerp_(W.grad, 1 - MOMENTUM)
                direction = orthogonalise(W.grad.lerp(velocity, MOMENTUM))
                widening = max(1, W.shape[0] / W.shape[1]) ** 0.5
                W.mul_(1 - group["lr"] * group["weight_decay"]).sub_(direction, alpha=group["lr"] * widening)
