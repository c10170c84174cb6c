"""The notebook of Train on a whole text."""

import io
from collections.abc import Mapping, Sequence

import numpy as np

from core.embeddings.scorecard import CANDIDATES, Question
from core.embeddings.vectors import Vectors
from core.i18n import _

from ...frame.notebook import Cell, Notebook, textbook_cell
from ..learning_state import TrainedAbout

PLAIN = """
lines = {lines!r}
vocabulary = sorted({{word for line in lines for word in line}})
sentences = [[vocabulary.index(word) for word in line] for line in lines]

random, d = np.random.default_rng({s.seed}), {s.dimensions}
W, C = random.uniform(-1, 1, (len(vocabulary), d)) / d, np.zeros((len(vocabulary), d))
[train(W, C, sentences, {s.window}, {s.method!r}, {s.negatives}, 0.05, random) for _ in range(3)]
"""
LOAD = """
saved = np.load("vectors.npz")
words, vectors, history = bytes(saved["words"]).decode().split("\\n"), saved["vectors"], saved["history"]
row = {word: i for i, word in enumerate(words)}
results = {"trained_words": len(words), "trained_loss": history[-1, 1]}
"""
PICTURE = """
import plotly.express as px
from sklearn.decomposition import PCA

flat = PCA(2).fit_transform(vectors[[row[word] for word in watched]])
dots = px.scatter(x=flat[:, 0], y=flat[:, 1], text=watched, labels={"x": "PC1", "y": "PC2"})
dots.update_traces(textposition="top center").show()
px.line(x=history[:, 0], y=history[:, 1], labels={"x": "epoch", "y": "loss"}).show()
"""
SCORE = """
unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
right = []
for a, b, c, d in saved["questions"]:
    cosines = unit[:candidates] @ (unit[b] - unit[a] + unit[c])
    cosines[[a, b, c]] = -np.inf
    right.append(cosines.argmax() == d)
results["trained_accuracy"] = np.mean(right) if right else np.nan
results
"""


def as_npz(**arrays: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def as_array(words: Sequence[str]) -> np.ndarray:
    """As bytes, because an array of strings pads each to the longest."""
    return np.frombuffer("\n".join(words).encode(), np.uint8)


def text_notebook(
    about: TrainedAbout, vectors: Vectors, lines: list[list[str]], questions: Mapping[str, list[Question]]
) -> Notebook:
    asked = ([vectors.find(word) for word in question] for some in questions.values() for question in some)
    known = [rows for rows in asked if all(row is not None and row < CANDIDATES for row in rows)]
    saved = as_npz(
        words=as_array(vectors.words),
        vectors=vectors.matrix,
        history=np.array(about.replay.losses),
        questions=np.array(known, int),
    )
    cells = [textbook_cell("word2vec")]
    if lines := [line for line in lines if len(set(line)) > 1]:
        plain = PLAIN.format(lines=lines, s=about.inputs.settings)
        cells.append(
            Cell(_("The plain code on the first lines of the text: the loss of three epochs."), plain)
        )
    cells += [
        Cell(
            _(
                "The page trained on the whole text with a tuned version of that code. The plain code is "
                "far slower and draws other random numbers, so it cannot repeat the run. "
                "This loads the result."
            ),
            LOAD,
        ),
        Cell(_("Where the words ended, and the loss."), f"watched = {list(about.replay.words)!r}\n{PICTURE}"),
        Cell(
            _("The built-in analogies whose words have vectors: a is to b as c is to d."),
            f"candidates = {CANDIDATES}{SCORE}",
        ),
    ]
    exercises = (
        _("Use `unit` to list the five nearest neighbours of a word. What do they share in the text?"),
        _("Score the analogies again without barring a, b and c from winning. What changes, and why?"),
    )
    return Notebook(_("Training word2vec"), cells, exercises, {"vectors.npz": saved})
