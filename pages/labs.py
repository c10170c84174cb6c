"""The labs, by their addresses."""

import threading
from importlib import import_module
from typing import TYPE_CHECKING

from core.i18n import _, speaking

if TYPE_CHECKING:
    from .frame.lab import Lab

LABS = {"regression": _("Regression"), "embeddings": _("Embeddings"), "rnn": _("Character RNN")}
_importing = threading.RLock()


def load_lab(name: str) -> "Lab":
    """All the labs load together, once: threads that import side by side see half-made modules."""
    with _importing, speaking("en"):  # so that their constants are the same whoever comes first
        for each in LABS:
            import_module(f"pages.{each}.page")
        return import_module(f"pages.{name}.page").LAB
