"""Use what this processor is quick at."""

import numpy as np
import torch
from torch import Tensor

FEATURES = torch.cpu.get_capabilities()
NATIVE_BFLOAT16 = bool(FEATURES.get("avx512_bf16") or FEATURES.get("amx_bf16"))
HAS_ONEDNN = torch.backends.mkldnn.is_available() and bool(FEATURES.get("avx512_f"))


def product(A: Tensor, B: Tensor) -> Tensor:
    """A @ B, outside autograd. torch's default float32 product leaves AMD's AVX-512 unused."""
    if HAS_ONEDNN and A.dtype == torch.float32:
        return torch.ops.mkldnn._linear_pointwise(A, B.T, None, "none", [], "")
    return A @ B


def summed_outer(A: Tensor, B: Tensor) -> Tensor:
    """Aᵀ @ B: the sum of the outer products of their rows, which is a weight's gradient."""
    # The left factor is copied, so it had better be the narrower one.
    return product(A.T, B) if A.shape[1] <= B.shape[1] else product(B.T, A).T


def tanh_in_place(A: Tensor) -> None:
    """On one step's few numbers, torch takes longer to wake its threads than numpy to finish."""
    if A.dtype == torch.float32:
        numbers = A.numpy()
        np.tanh(numbers, out=numbers)
    else:
        A.tanh_()
