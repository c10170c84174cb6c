"""The file that a student hands in. It holds answers, and no marks."""

import json
from dataclasses import asdict, dataclass

import msgspec

from core.errors import InputError
from core.i18n import _
from core.tensor_files import newer
from core.text import read_text

from .answers import LONGEST_ANSWER

FORMAT, VERSION = "chalklab-hand-in", 1
LARGEST_FILE = 1_000_000
LONGEST_ID = 60


@dataclass(frozen=True)
class HandIn:
    lab: str
    lesson: str
    student: str
    questions: list[str]  # each step's kind, which tells this homework from another of the same name
    answers: list[str]  # one for each step

    def as_bytes(self) -> bytes:
        document = {"format": FORMAT, "version": VERSION, **asdict(self)}
        return json.dumps(document, ensure_ascii=False, indent=1).encode(errors="replace")


def read_hand_in(data: bytes) -> HandIn:
    foreign = InputError(_("It is not a Chalklab hand-in."))
    if len(data) > LARGEST_FILE:
        raise foreign
    try:
        document = json.loads(read_text(data))
    except (ValueError, RecursionError) as error:
        raise (_damaged() if FORMAT.encode() in data else foreign) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    if isinstance(document.get("version"), int) and document["version"] > VERSION:
        raise newer()
    try:
        hand_in = msgspec.convert(document, HandIn)
        json.dumps(asdict(hand_in), ensure_ascii=False).encode()  # JSON can spell half of a surrogate pair
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged() from error
    has_an_id = 0 < len(hand_in.student.strip()) <= LONGEST_ID
    too_long = any(len(answer) > LONGEST_ANSWER for answer in hand_in.answers)
    if not has_an_id or too_long or len(hand_in.answers) != len(hand_in.questions):
        raise _damaged()
    return hand_in


def _damaged() -> InputError:
    return InputError(_("It is damaged or cut short."))
