"""Sentences in the reader's language, through gettext. docs/translating.md says how to add one."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

from .machine import ASSETS

LANGUAGES = {"en": "English", "ja": "日本語", "zh": "简体中文"}
CATALOGUES = ASSETS / "translations"
_language = ContextVar("language", default="en")


def language() -> str:
    return _language.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


@dataclass(frozen=True)
class Source:
    """A message as the code spells it."""

    singular: str
    plural: str = ""
    context: str = ""

    def template(self, count: Any) -> str:
        catalogue = _catalogue(language())
        if self.plural:
            return catalogue.ngettext(self.singular, self.plural, int(count))
        if self.context:
            return catalogue.pgettext(self.context, self.singular)
        return catalogue.gettext(self.singular)


class Message(str):
    """A sentence that remembers its parts, so that `translate` can say it again to another reader."""

    source: Source
    fields: Mapping[str, Any]
    language: str

    def __new__(cls, source: Source, fields: Mapping[str, Any]) -> "Message":
        said = {name: translate(value) for name, value in fields.items()}
        message = super().__new__(cls, source.template(fields.get("count")).format_map(said))
        message.source, message.fields, message.language = source, fields, language()
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.source, self.fields)


def _(text: str, /, **fields: Any) -> Message:
    return Message(Source(text), fields)


def ngettext(singular: str, plural: str, count: int, /, **fields: Any) -> Message:
    """The number is the field `count`."""
    return Message(Source(singular, plural), {"count": count, **fields})


def pgettext(context: str, text: str, /, **fields: Any) -> Message:
    """For an English word with two meanings, such as Step the button and Step the count."""
    return Message(Source(text, context=context), fields)


def translate(value: Any) -> Any:
    """A message that was made earlier, in the present language. Anything else stays as it is."""
    if isinstance(value, Message) and value.language != language():
        return Message(value.source, value.fields)
    return value


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
