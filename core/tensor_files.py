"""Arrays with a versioned description, in one safetensors file. Reading one runs no code."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from .errors import InputError


@dataclass(frozen=True)
class TensorFormat:
    name: str
    version: int

    def write(self, tensors: dict[str, np.ndarray], about: dict[str, Any]) -> bytes:
        metadata = {"format": self.name, "version": str(self.version), "about": json.dumps(about)}
        arrays = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
        return safetensors.numpy.save(arrays, metadata)

    def read(self, data: bytes) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        try:
            safetensors.deserialize(data)
        except safetensors.SafetensorError as error:
            raise InputError(
                "This is not a whole safetensors file: it is damaged, or of another kind. "
                "Choose a file downloaded from Chalklab."
            ) from error
        # The library reads metadata only from paths. It is JSON behind an 8-byte length.
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        metadata = header.get("__metadata__") or {}
        if metadata.get("format") != self.name:
            raise InputError(
                f"This safetensors file is not a {self.name} file: another program or lab made it. "
                "Choose a file downloaded from this lab."
            )
        if metadata.get("version") != str(self.version):
            raise InputError("A newer Chalklab saved this file. Update Chalklab to open it.")
        try:
            return safetensors.numpy.load(data), dict(json.loads(metadata["about"]))
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise damaged("its description cannot be read") from error


def damaged(cause: str) -> InputError:
    return InputError(f"This file is damaged: {cause}. Download it again.")
