"""Notes as JSON, so that saved vectors can say them in any language."""

import re
from dataclasses import astuple
from typing import Any

from ..doubts import Answer, Doubt
from ..i18n import Message, Source

PLAIN_FIELD = re.compile(r"\{(\w+)(?::,?(?:\.\d)?[defg%]?)?\}")


def packed(note: Any) -> Any:
    if not isinstance(note, Message):
        return note
    return {"source": astuple(note.source), "fields": {name: packed(v) for name, v in note.fields.items()}}


def unpacked(saved: Any) -> Any:
    if not isinstance(saved, dict):
        return saved
    source = Source(*saved["source"])
    for template in (source.singular, source.plural):
        # A file can come from anyone, and str.format can reach attributes and multiply text.
        names = PLAIN_FIELD.findall(template)
        if not template.count("{") == len(names) == len(set(names)):
            raise ValueError("a note has a field that is not plain")
    return Message(source, {name: unpacked(value) for name, value in saved["fields"].items()})


def packed_doubt(doubt: Doubt) -> list[Any]:
    return [packed(doubt), [[packed(answer.label), dict(answer.options)] for answer in doubt.answers]]


def unpacked_doubt(saved: list[Any]) -> Doubt:
    sentence, answers = saved
    return Doubt(unpacked(sentence), [Answer(unpacked(label), dict(options)) for label, options in answers])
