"""Use what this processor is quick at."""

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
