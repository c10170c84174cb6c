"""Chalklab's own vector file, in each of its versions."""

import pickle
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.doubts import Answer, Doubt
from core.embeddings.credit import WIKIPEDIA
from core.embeddings.storage import FORMAT
from core.embeddings.vectors import Vectors, load_vectors, save_vectors
from core.errors import InputError, quote_some
from core.i18n import Message, _

SAVED = Path(__file__).parent / "saved"
WORDS, MATRIX = ["king", "王", "new york"], np.float32([[1 / 3, 2], [-3, 1e-8], [5, 6e20]])
FULL = Vectors(
    WORDS,
    MATRIX,
    metadata={"class": ["a", "b", "a"]},
    notes=(_("Zero vectors are similar to nothing: {words}.", words=quote_some(["{a}", "b"])), "plain"),
    doubts=(Doubt(_("Which?"), [Answer(_("This"), {"encoding": "cp932"})]),),
    credit=WIKIPEDIA,
    description=_("Made up."),
    token_ids=np.array([2332, 7, 9]),
    table_size=30_522,
)


def test_version_1_opens():
    vectors = load_vectors((SAVED / "vectors-1.safetensors").read_bytes())
    assert (vectors.words, vectors.matrix.tolist()) == (WORDS, MATRIX.tolist())
    assert (vectors.token("王"), vectors.token_ids, vectors.notes) == (1, None, ())


@pytest.mark.parametrize(
    "content", [save_vectors(FULL), (SAVED / "vectors-2.safetensors").read_bytes()], ids=["new", "kept"]
)
def test_version_2_keeps_everything(content):
    vectors = load_vectors(content)
    for field in fields(Vectors):
        np.testing.assert_equal(getattr(vectors, field.name), getattr(FULL, field.name))
    assert vectors.token("King") == 2332
    assert vectors.doubts[0].answers == FULL.doubts[0].answers
    # A note is still a message, which can be said in another language.
    assert vectors.notes[0].source == FULL.notes[0].source
    assert isinstance(vectors.notes[0].fields["words"], Message)


@pytest.mark.parametrize(
    "about",
    [
        {"words": WORDS[:2]},
        {"words": [1, 2, 3]},
        {"words": WORDS, "crc32": 1},
        {"words": WORDS, "metadata": {"class": ["a"]}},
        {"words": WORDS, "credit": {"work": "w"}},
        *(
            {"words": WORDS, "notes": [{"source": [template], "fields": {"a": "x"}}]}
            for template in ("{a.__class__}", "{a:>999999999}", "{a}{a}", "{b}")
        ),
    ],
)
def test_a_file_that_does_not_add_up_is_refused(about):
    with pytest.raises(InputError, match="damaged"):
        load_vectors(FORMAT.write({"W": MATRIX}, about))


def test_a_pickle_is_refused():
    with pytest.raises(InputError):
        load_vectors(pickle.dumps(FULL))


@given(st.data())
def test_a_changed_byte_never_changes_the_numbers(data):
    content = bytearray(save_vectors(FULL))
    content[-data.draw(st.integers(1, len(content)))] ^= data.draw(st.integers(1, 255))
    try:
        vectors = load_vectors(bytes(content))
    except InputError:
        return
    assert vectors.matrix.tolist() == MATRIX.tolist()
