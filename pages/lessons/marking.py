"""Turn hand-ins into marks. Every right answer is computed again from the lesson and the student's ID."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import unquote_plus

from core.errors import InputError, quote
from core.i18n import _, translate

from ..frame.lab import Lab
from ..labs import load_lab
from ..widgets.literal import as_csv
from .answers import judge
from .hand_in import HandIn, read_hand_in
from .lesson import Lesson, Step, same_student
from .places import step_settings
from .reading import all_lessons, find_lesson

# What a spreadsheet would turn into a number, a date or a truth value, as it does 007, 1-2 and MAR1.
CONVERTED = re.compile(
    r"(?is)\W*\d.*|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d.*|true|false"
)


@dataclass(frozen=True)
class Marked:
    step: int
    answer: str
    points: float | None  # None for a sentence, which the teacher reads
    worth: float


@dataclass(frozen=True)
class Marks:
    file: str
    student: str = ""
    homework: str = ""
    answers: list[Marked] = field(default_factory=list)
    problem: str = ""

    @property
    def total(self) -> float:
        return sum(each.points or 0 for each in self.answers)

    @property
    def out_of(self) -> float:
        return sum(each.worth for each in self.answers)

    @property
    def unread(self) -> float:
        """The points that the teacher has yet to give or withhold."""
        return sum(each.worth for each in self.answers if each.points is None)


def mark(files: Iterable[tuple[str, bytes]]) -> list[Marks]:
    """One row for each file. A file that cannot be marked has its problem there, and spoils no other."""
    rows: list[Marks] = []
    first: dict[tuple[str, str, str], tuple[str, HandIn]] = {}
    for file, content in files:
        try:
            hand_in = read_hand_in(content)
            homework, answers = f"{hand_in.lab}/{hand_in.lesson}", mark_one(hand_in)
        except InputError as error:
            rows.append(Marks(file, problem=error.message))
            continue
        key, problem = (hand_in.lab, hand_in.lesson, same_student(hand_in.student)), ""
        if key not in first:
            first[key] = file, hand_in
        elif first[key][1].answers == hand_in.answers:
            answers, problem = (
                [],
                _("It repeats {file}, and is not counted again.", file=quote(first[key][0], 100)),
            )
        else:
            problem = _("It repeats the ID of {file}, with other answers.", file=quote(first[key][0], 100))
        rows.append(Marks(file, hand_in.student, homework, answers, problem))
    return rows


def mark_one(hand_in: HandIn) -> list[Marked]:
    foreign = InputError(_("It is for {name}, which is not a homework here.", name=quote(hand_in.lesson)))
    if (hand_in.lab, hand_in.lesson) not in {(each.lab, each.name) for each in all_lessons()[0]}:
        raise foreign
    lab = load_lab(hand_in.lab)
    lesson = find_lesson(lab, hand_in.lesson)
    if not lesson.homework or hand_in.questions != [step.question for step in lesson.steps]:
        raise InputError(_("Its questions are not those of {name} here.", name=quote(hand_in.lesson)))
    return [
        _mark_step(lab, lesson, number, hand_in.student, answer)
        for number, answer in enumerate(hand_in.answers, start=1)
        if lesson.steps[number - 1].question
    ]


def _mark_step(lab: Lab, lesson: Lesson, number: int, student: str, answer: str) -> Marked:
    step = lesson.steps[number - 1]
    try:
        is_right = judge(lab, step, step_settings(lab, lesson, number, student), lab.state(), answer)
    except InputError:
        if step.question != "goal":
            raise
        is_right = False  # the student's settings give no result at all
    points = None if is_right is None else step.points if is_right else 0
    return Marked(number, _readable(step, answer), points, step.points)


def _readable(step: Step, answer: str) -> str:
    if step.question == "choice":
        return {str(place): choice.now() for place, choice in enumerate(step.choices)}.get(answer, answer)
    return unquote_plus(answer) if step.question == "goal" else answer


def marks_as_csv(rows: list[Marks]) -> bytes:
    steps = sorted({each.step for row in rows for each in row.answers})
    header = [
        _("student"),
        _("homework"),
        _("mark"),
        _("out of"),
        _("points left to you"),
        _("file"),
        _("problem"),
    ]
    for step in steps:
        header += [_("step {step} answer", step=step), _("step {step} points", step=step)]
    lines = []
    for row in rows:
        line: list[object] = [_as_text(row.student), row.homework]
        line += [row.total, row.out_of, row.unread] if row.answers else ["", "", ""]
        line += [_as_text(row.file), translate(row.problem)]
        by_step = {each.step: [_as_text(each.answer), each.points] for each in row.answers}
        lines.append(line + [cell for step in steps for cell in by_step.get(step, ["", ""])])
    return as_csv(header, lines)


def _as_text(text: str) -> str:
    return "'" + text if CONVERTED.fullmatch(text.strip()) else text
