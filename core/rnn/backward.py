"""The plain RNN's two layers, each with its derivative written out beside it."""

from itertools import pairwise
from typing import Any

import torch
from torch import Tensor

from .processor import product, summed_outer, tanh_in_place


class Recurrence(torch.autograd.Function):
    """H_t = tanh(X_t W_xh + H_{t−1} W_hh + b_h) for every t, given the rows X_t W_xh."""

    @staticmethod
    def forward(ctx: Any, XW: Tensor, H_0: Tensor, W_hh: Tensor, b_h: Tensor) -> Tensor:
        H = XW.new_empty(1 + len(XW), *H_0.shape)  # (1 + steps, batch, hidden)
        H[0] = H_0
        torch.add(XW, b_h, out=H[1:])
        for before, now in pairwise(H.unbind()):
            tanh_in_place(now.addmm_(before, W_hh))
        ctx.save_for_backward(H, W_hh)
        return H[1:]

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, None, Tensor, Tensor]:
        """Backpropagation through time. A_t is the sum inside tanh; H_0 is a constant."""
        H, W_hh = ctx.saved_tensors
        slopes = torch.addcmul(H.new_ones(()), H[1:], H[1:], value=-1).unbind()  # tanh′ = 1 − tanh²
        W_back = W_hh.T.contiguous()
        # ∂L/∂A_t = (∂L/∂H_t from the output + ∂L/∂A_{t+1} W_hhᵀ from the future) ⊙ tanh′
        dA = gradients[0].clone(memory_format=torch.contiguous_format)  # (steps, batch, hidden)
        rows = dA.unbind()
        rows[-1].mul_(slopes[-1])
        for t in reversed(range(len(rows) - 1)):
            rows[t].addmm_(rows[t + 1], W_back).mul_(slopes[t])
        # All steps share W_hh, so its gradient is their sum: Σ_t H_{t−1}ᵀ ∂L/∂A_t, as one product.
        return dA, None, summed_outer(H[:-1].flatten(0, 1), dA.flatten(0, 1)), dA.sum(dim=(0, 1))


class Output(torch.autograd.Function):
    """O = H W_hq + b_q"""

    @staticmethod
    def forward(ctx: Any, H: Tensor, W_hq: Tensor, b_q: Tensor) -> Tensor:
        ctx.save_for_backward(H, W_hq)
        return product(H, W_hq).add_(b_q)

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        (H, W_hq), (dO,) = ctx.saved_tensors, gradients
        return product(dO, W_hq.T), summed_outer(H, dO), dO.sum(dim=0)
