"""Backpropagation through time for the plain RNN, written out by hand."""

from typing import Any

import torch
from torch import Tensor

from .processor import product


class Recurrence(torch.autograd.Function):
    """H_t = tanh(A_t + H_{t−1} W_hh) for every t, where A_t = X_t W_xh + b_h."""

    @staticmethod
    def forward(ctx: Any, A: Tensor, H_0: Tensor, W_hh: Tensor) -> Tensor:
        H = torch.cat([H_0[None], A])  # (1 + steps, batch, hidden)
        rows = H.unbind()
        for t in range(1, len(rows)):
            rows[t].addmm_(rows[t - 1], W_hh).tanh_()
        ctx.save_for_backward(H, W_hh)
        return H[1:]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        H, W_hh = ctx.saved_tensors
        W_back = W_hh.T.contiguous()
        # ∂L/∂A_t = (∂L/∂H_t from the output + ∂L/∂A_{t+1} W_hhᵀ from the future) ⊙ tanh′
        dA = gradients[0].clone(memory_format=torch.contiguous_format)  # (steps, batch, hidden)
        rows = dA.unbind()
        slopes = H[1:].square().neg_().add_(1).unbind()  # tanh′ = 1 − tanh²
        rows[-1].mul_(slopes[-1])
        for t in reversed(range(len(rows) - 1)):
            rows[t].addmm_(rows[t + 1], W_back).mul_(slopes[t])
        # All steps share W_hh, so its gradient is their sum: Σ_t H_{t−1}ᵀ ∂L/∂A_t, as one product.
        dW_hh = product(H[:-1].flatten(0, 1).T, dA.flatten(0, 1))
        return dA, rows[0] @ W_back, dW_hh
