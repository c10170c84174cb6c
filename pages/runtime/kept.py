"""A piece of a visitor's work: an upload, a trained model, a result."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec
import numpy as np

from core.errors import InputError, quote
from core.i18n import _

About = TypeVar("About")


@dataclass(frozen=True)
class Kind(Generic[About]):
    """`name` and the fields of `about` are part of the workspace's format: a new field needs a default."""

    name: str
    about: type[About]  # a frozen dataclass of numbers, text, tuples and such dataclasses
    label: str
    suffix: str = ""  # of the file that My work downloads, where the name has none
    single: bool = False  # a new one takes the old one's place and id, as an edited table does
    link: str = ""  # the query that shows it, if no setting names it and no view's run makes it

    def encode(self, about: About) -> str:
        # The standard library's JSON, because a run that exploded has NaN in its history.
        return json.dumps(msgspec.to_builtins(about, enc_hook=_plain), ensure_ascii=False)

    def decode(self, text: str) -> About:
        return msgspec.convert(json.loads(text), self.about)


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str):
        return str(value)
    raise TypeError(f"{type(value).__name__} cannot be saved")


@dataclass(frozen=True)
class Kept(Generic[About]):
    """Two are equal when their content and `about` are, so one can be the key of a cached result."""

    id: str
    digest: str
    about: About = field(hash=False)
    name: str = field(compare=False)
    size: int = field(compare=False)
    source: Path | bytes = field(compare=False, repr=False)  # bytes when the disk would not take it

    def content(self) -> bytes:
        if isinstance(self.source, bytes):
            return self.source
        try:
            return self.source.read_bytes()
        except OSError as error:
            raise InputError(
                _("{name} can no longer be read from the disk. Bring it again.", name=quote(self.name))
            ) from error


@dataclass(frozen=True)
class Outcome:
    """What a run leaves in the workspace."""

    name: str
    content: bytes
    about: Any
