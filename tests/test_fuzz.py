"""Every parser gives a result or an InputError, in little memory. CHALKLAB_FUZZ=long tries far more."""

import contextlib
import gzip
import io
import tracemalloc
from collections import defaultdict

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings import export, scorecard
from core.embeddings.formats import read_vectors
from core.embeddings.vectors import Vectors
from core.errors import InputError
from core.machine import ASSETS
from core.regression.bowl import Bowl
from core.regression.descent import descend
from core.regression.features import first_model
from core.regression.solve import fit
from core.rnn.storage import load_model, save_model
from core.rnn.training import train_rnn
from core.tables import read_table
from pages.lessons.reading import read_lesson
from pages.regression.settings import Settings

MEMORY_CAP = 100e6
PIECES = [
    *"\n\n\r\t,,;; \"'.-+e|%()0123456789xé中\0",
    "1.5",
    "2,5",
    "nan",
    "inf",
    "1e999",
    "1e-200",
    "999999999999",
    "2024-01-05",
    "1/2/2024",
    "Total",
    "٣",
    "[",
    "]",
    "=",
    "{",
    "}",
    "true",
    "\ufeff",
]
noise = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
VECTORS = Vectors(["a", "b-c", "d e"], np.float32([[1, 2], [3, 4], [5, 6.5]]))
FRAME = pd.DataFrame({"x": [1.5, 2, 4, 8], "k": list("abab"), "y": [1, 3, 2, 5]})


@st.composite
def damaged(draw, originals):
    content = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(0, 4))):
        at, patch = (
            draw(st.integers(0, len(content))),
            draw(st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode)),
        )
        content[at : at + draw(st.sampled_from([0, len(patch), len(patch), 5, 10**6]))] = patch
    return bytes(content)


@contextlib.contextmanager
def result_or_refusal():
    tracemalloc.start()
    try:
        with contextlib.suppress(InputError):
            yield
        assert tracemalloc.get_traced_memory()[1] < MEMORY_CAP
    finally:
        tracemalloc.stop()


def workbook():
    buffer = io.BytesIO()
    FRAME.to_excel(buffer)
    return buffer.getvalue()


TABLES = [
    FRAME.to_csv().encode(),
    FRAME.to_string().encode(),
    FRAME.to_parquet(),
    workbook(),
    gzip.compress(b"1,2\n3,5", mtime=0),
]


@given(damaged(TABLES) | noise.map(str.encode), st.integers(1, 3), st.booleans())
def test_tables(content, degree, intercept):
    with result_or_refusal():
        frame = read_table(content, "t").frame
        result = fit(frame, *first_model(frame), degree=degree, intercept=intercept)
        assert np.isfinite(result.theta).all()
        assert len(result.standard_errors) == len(descend(Bowl(result), steps=5).theta)


@given(
    damaged(
        [write(VECTORS) for write in (export.word2vec_text, export.word2vec_binary, export.projector_pair)]
    )
    | noise.map(str.encode)
)
def test_vectors(content):
    with result_or_refusal():
        vectors = read_vectors(content, "v")
        assert len(vectors.words) == len(vectors.matrix) > len(vectors.neighbours(vectors.words[0]))


@given(noise)
def test_labels(text):
    with result_or_refusal():
        assert len(read_vectors(b"1\t2\n3\t4\n", "v", labels=text.encode()).words) >= 1


@given(damaged([save_model(train_rnn("ab\nc", cell=cell, steps=1, hidden=2)) for cell in ("rnn", "gru")]))
def test_models(content):
    with result_or_refusal():
        assert len(load_model(content).generate("a", 3)) == 3


@given(damaged([b": s\na b-c a a\n"]))
def test_questions(content):
    with result_or_refusal():
        assert scorecard.score(VECTORS, scorecard.read_questions(content.decode(errors="replace")))


@given(damaged([path.read_bytes() for path in sorted((ASSETS / "lessons" / "regression").iterdir())]))
def test_lessons(content):
    with result_or_refusal():
        lesson = read_lesson(content, "x.toml")
        lesson.values(len(lesson.steps), Settings)
        facts = defaultdict(lambda: lambda: 1.5)
        assert all(
            isinstance(step.text(facts), str) and len(step.broken_claims(facts)) <= len(step.claim)
            for step in lesson.steps
        )
