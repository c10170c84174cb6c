"""What the person who runs the server has set, through environment variables."""

import os
from pathlib import Path

import platformdirs

from core.limits import MEGABYTE


def home() -> Path:
    return Path(os.environ.get("CHALKLAB_HOME") or platformdirs.user_data_dir("chalklab", appauthor=False))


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
    return _number("CHALKLAB_MEMORY_MB", 800) * MEGABYTE


def _number(name: str, default: int) -> int:
    return int(os.environ.get(name) or default)
