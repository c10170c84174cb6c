"""The labs, by their addresses."""

from importlib import import_module
from typing import TYPE_CHECKING

from core.i18n import _, speaking

if TYPE_CHECKING:
    from .frame.lab import Lab

LABS = {"regression": _("Regression"), "embeddings": _("Embeddings"), "rnn": _("Character RNN")}


def load_lab(name: str) -> "Lab":
    """Imported on demand, so that the first page does not wait for the other labs."""
    with speaking("en"):  # so that its constants are the same whoever comes first
        return import_module(f"pages.{name}.page").LAB
