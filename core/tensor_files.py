"""Arrays with a versioned description, in one safetensors file. Reading one runs no code."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from .errors import InputError
from .i18n import _


@dataclass(frozen=True)
class TensorFormat:
    name: str
    version: int  # the one that is written; every earlier one is read too

    def write(self, tensors: dict[str, np.ndarray], about: dict[str, Any]) -> bytes:
        metadata = {"format": self.name, "version": str(self.version), "about": json.dumps(about)}
        arrays = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
        return safetensors.numpy.save(arrays, metadata)

    def read(self, data: bytes) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
        try:
            safetensors.deserialize(data)
        except safetensors.SafetensorError as error:
            raise InputError(
                _(
                    "This is not a whole safetensors file: it is damaged, or of another kind. "
                    "Choose a file downloaded from Chalklab."
                )
            ) from error
        # The library reads metadata only from paths. It is JSON behind an 8-byte length.
        header = json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])
        metadata = header.get("__metadata__") or {}
        if metadata.get("format") != self.name:
            raise InputError(
                _(
                    "This safetensors file is not a {format} file: another program or lab made it. "
                    "Choose a file downloaded from this lab.",
                    format=self.name,
                )
            )
        if metadata.get("version") not in [str(version) for version in range(1, self.version + 1)]:
            raise newer()
        try:
            return safetensors.numpy.load(data), dict(json.loads(metadata["about"]))
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise damaged(_("its description cannot be read")) from error


def newer() -> InputError:
    return InputError(_("A newer Chalklab saved this file. Update Chalklab to open it."))


def damaged(cause: str) -> InputError:
    return InputError(_("This file is damaged: {cause}. Download it again.", cause=cause))
