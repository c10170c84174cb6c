"""Compile with numba, and keep the machine code on disk when the disk allows."""

import hashlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

OPTIONS = {"nogil": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
_naming = threading.Lock()


def compiled(function: Callable[..., Any], variant: str, signature: tuple[Any, ...]) -> Any:
    """`function` for one signature. A cache that is damaged or unwritable only costs a compile."""
    with _naming:
        # numba names its files after the function. Each variant gets files of its own, which two
        # processes cannot mix up, and the module is core.… in the app but chalklab.core.… outside.
        function.__qualname__ = f"{function.__module__}.{function.__name__}.{variant}"
        try:
            kernel = _through_the_cache(function, signature)
        except (OSError, RuntimeError):  # RuntimeError: numba found no folder to write in
            kernel = numba.njit(function, **OPTIONS)
            kernel.compile(signature)
    kernel.disable_compile()
    return kernel


def _through_the_cache(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    kernel = numba.njit(function, cache=True, **OPTIONS)
    folder, name = Path(kernel.stats.cache_path), function.__qualname__
    # numba would run damaged machine code unchecked, so the files are sealed with a checksum.
    seal = folder / f"{name}.sha256"
    if not seal.exists() or seal.read_bytes() != _checksum(folder, name):
        kernel.recompile()  # with nothing compiled yet, this only empties the cache
    kernel.compile(signature)
    if kernel.stats.cache_misses:
        seal.write_bytes(_checksum(folder, name))
    return kernel


def _checksum(folder: Path, name: str) -> bytes:
    files = sorted(folder.glob(f"*.{name}-*.nb[ic]"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
