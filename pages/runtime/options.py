"""What the person who runs the server has set, through environment variables."""

import os
import re
from pathlib import Path

import platformdirs

from core.limits import MEGABYTE


def home() -> Path:
    folder = os.environ.get("CHALKLAB_HOME") or platformdirs.user_data_dir("chalklab", appauthor=False)
    return Path(folder).expanduser().absolute()  # the workers start in another folder


def is_classroom() -> bool:
    return os.environ.get("CHALKLAB_CLASSROOM", "") not in ("", "0")


def public_address() -> str:
    """Behind a proxy, the address that students use, such as https://lab.example.edu."""
    return os.environ.get("CHALKLAB_ADDRESS", "").rstrip("/")


def workspace_bytes() -> int | None:
    """On one's own computer, work is kept without a limit."""
    megabytes = _number("CHALKLAB_WORKSPACE_MB", 300 if is_classroom() else 0)
    return megabytes * MEGABYTE or None


def workspace_days() -> int | None:
    return _number("CHALKLAB_WORKSPACE_DAYS", 30 if is_classroom() else 0) or None


def memory_bytes() -> int:
    return _number("CHALKLAB_MEMORY_MB", 600, least=50) * MEGABYTE


def check() -> None:
    """Raises ValueError with a sentence for whoever starts the server."""
    workspace_bytes()
    workspace_days()
    memory_bytes()
    if not re.fullmatch(r"(https?://[^/\s]+)?", public_address()):
        raise ValueError("CHALKLAB_ADDRESS must look like https://lab.example.edu, with no path")


def _number(name: str, default: int, least: int = 0) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, and it is {text!r}")
    return int(text)
