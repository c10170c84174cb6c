"""Analogies: sums of words, and a scorecard of many."""

from dataclasses import dataclass

import streamlit as st

from core.embeddings import scorecard
from core.embeddings.samples import built_in_questions
from core.embeddings.sums import parse_sum
from core.embeddings.vectors import Ranking, Vectors, cos_mul
from core.errors import InputError
from core.text import read_text

from ..common.listing import show_the_code
from ..common.numerals import fixed
from ..common.palette import BLUE, GREY, ORANGE
from ..common.theme import chart, chart_pixels
from ..common.uploads import uploaded
from ..common.visitor import remember
from ..common.words import bars, heading, notice, showing_errors, table
from . import controls as c
from .figures import labelled_sum, parallelogram
from .sources import mine, suiting, vectors

BOXES = (c.A, c.B, c.C)


@dataclass(frozen=True)
class Query:
    plus: list[str]
    minus: list[str]

    def __str__(self) -> str:
        terms = [
            *(f"+ {word}" for word in self.plus[:1]),
            *(f"− {word}" for word in self.minus),
            *(f"+ {word}" for word in self.plus[1:]),
        ]
        return " ".join(terms).removeprefix("+ ")

    def answers(self) -> Ranking:
        return vectors().nearest(
            self.plus, self.minus, method=c.RANKING.value, exclude_inputs=not c.ALLOW_INPUTS.value
        )


def controls() -> None:
    c.RANKING.show_buttons()
    if c.QUESTION.value != "scorecard":
        c.ALLOW_INPUTS.show()
        return
    for name, data in uploaded(
        "Upload questions", "Four words a line, under “: category” headings.", 20_000_000
    ):
        with showing_errors():
            mine().questions = (name, scorecard.read_questions(read_text(data)))
    if mine().questions:
        st.button(
            "Use the built-in questions",
            on_click=setattr,
            args=(mine(), "questions", None),
            help="Forget the uploaded ones.",
        )


def _example() -> list[str]:
    return suiting("man", "king", "woman")


def _example_sum() -> str:
    return "{1} - {0} + {2}".format(*suiting("france", "paris", "italy"))


def query() -> Query:
    space = vectors()
    if c.QUESTION.value == "sum":
        return Query(*parse_sum(c.SUM.or_else(_example_sum()), space))
    typed = [box.or_else(word) for box, word in zip(BOXES, _example(), strict=True)]
    if not all(word.strip(" ") for word in typed):
        raise InputError("One of the boxes is empty. Put a word in each.")
    a, b, c_ = (space.words[space.row(word)] for word in typed)
    return Query([b, c_], [a])


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        question = c.QUESTION.show_buttons(labelled=False)
        if question == "sum":
            c.SUM.show(_example_sum())
        for box, word in zip(BOXES, _example(), strict=True) if question == "boxes" else ():
            box.show(word)
    if question == "scorecard":
        _scorecard()
        return

    space, asked = vectors(), query()
    answers = asked.answers()
    if not answers:
        raise InputError("These vectors have no other word to answer with. Allow the inputs as answers.")
    plus, minus, found = (
        [space.row(word) for word in words] for words in (asked.plus, asked.minus, dict(answers))
    )
    left, right = st.columns([3, 1], gap="medium")
    with left:
        new = [row for row in found if row not in plus + minus]
        if (len(plus), len(minus)) == (2, 1) and new:
            figure = parallelogram(space, [*minus, *plus, new[0]], found[0])
        else:
            figure = labelled_sum(space, plus, minus, found, chart_pixels(0.75))
        chart(figure, "The words of the sum, and where it lands")
    with right, st.container(key="answers"):
        heading("Nearest to the sum" if c.RANKING.value == "3CosAdd" else "Best by 3CosMul")
        inputs, longest = asked.plus + asked.minus, max(1.0, answers[0][1])
        st.html(
            bars(
                [
                    (
                        word,
                        score / longest,
                        fixed(score, 3),
                        ORANGE if not place else BLUE if word in inputs else GREY,
                    )
                    for place, (word, score) in enumerate(answers)
                ],
                pickable=False,
            )
        )
    best = answers[0][0]
    if best in inputs:
        runner_up = next((f" The first new word is {word}." for word, _ in answers if word not in inputs), "")
        notice(
            f"{asked} ≈ {best}: the sum stays nearest to one of its own inputs.{runner_up}",
            f"The flat picture can hide this: nearness is measured in all {space.dimensions} dimensions.",
        )
    else:
        margin = (
            f", ahead of {answers[1][0]} by {fixed(answers[0][1] - answers[1][1], 3)}" if answers[1:] else ""
        )
        notice(
            f"{asked} ≈ {best}{margin}.",
            "The inputs are left out of the ranking." * (not c.ALLOW_INPUTS.value),
        )
    show_the_code(Vectors.nearest, cos_mul)


def scores() -> list[scorecard.CategoryScore]:
    space, own, method = vectors(), mine().questions, c.RANKING.value
    return remember(
        "scores",
        (space, own, method),
        lambda: scorecard.score(space, own[1] if own else built_in_questions(), method),
    )


def _scorecard() -> None:
    with st.spinner("Answering…"):
        results = scores()
    overall, own = scorecard.total(results), mine().questions
    if not overall.answered:
        raise InputError(
            f"These vectors know the words of none of the {overall.asked:,} questions. "
            "Upload questions that suit them."
        )
    left, right = st.columns([4, 3], gap="medium")
    with left:
        heading("Right, of those that can be answered")
        st.html(
            bars(
                [
                    (
                        r.name,
                        r.accuracy if r.answered else 0,
                        f"{r.correct:,} of {r.answered:,}" + f" ({r.asked:,} asked)" * (r.asked > r.answered),
                        BLUE,
                    )
                    for r in results[:40]
                ],
                pickable=False,
            )
        )
    with right:
        some = overall.failures[:: len(overall.failures) // 200 + 1]
        table(
            [f"Failures ({len(some):,} of {len(overall.failures):,})", "wanted", "got"],
            [[f"{b} − {a} + {c_}", d, got] for (a, b, c_, d), got in some],
        )
    name = f"in {own[0]}" if own else "built in"
    notice(
        f"{overall.accuracy:.1%} right, of the {overall.answered:,} questions whose words are all known. "
        f"That covers {overall.answered / overall.asked:.0%} of the {overall.asked:,} {name}."
    )
