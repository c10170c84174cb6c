"""The embeddings lab's notebook."""

from core.embeddings.pretrained import MODELS

from ..common.notebook import Cell, keywords, text_cell
from ..common.uploads import NamedText
from . import analogies, sources, train
from . import controls as c
from .map import focus_word


def cells() -> list[Cell]:
    if c.VIEW.value == "objectives":
        return [_objectives()]
    if c.VIEW.value == "train":
        look = Cell(
            "The neighbours of a frequent word.",
            "vectors.neighbours(vectors.words[len(vectors.words) // 10])",
        )
        return [*_training(train.TEXTS.current(sources.mine().text), train.settings()), look]
    asked, word = analogies.query(), focus_word()
    ranking = keywords(method=c.RANKING.value, exclude_inputs=not c.ALLOW_INPUTS.value)
    return [
        *_vectors(),
        Cell(
            "A word's nearest neighbours, by cosine.",
            f"word = {word!r}\nneighbours = vectors.neighbours(word)\nneighbours",
        ),
        Cell(
            "A sum of words.",
            f"answers = vectors.nearest(plus={asked.plus!r}, minus={asked.minus!r}, {ranking})\nanswers",
        ),
        Cell(
            "The layer: a one-hot row times $W$ is a row of $W$.",
            "import numpy as np\n\n"
            "one_hot = np.zeros(len(vectors.words), np.float32)\n"
            "one_hot[vectors.row(word)] = 1\n"
            "np.array_equal(one_hot @ vectors.matrix, vectors.matrix[vectors.row(word)])",
        ),
        Cell(
            "PCA of the neighbours.",
            "from chalklab.core.embeddings.projection import pca\n\n"
            "points = vectors.unit([vectors.row(other) for other, _ in neighbours])\n"
            "axes = pca(points)\naxes.explained, axes.project(points)",
        ),
    ]


def _vectors() -> list[Cell]:
    source, mine = c.SOURCE.value if sources.chosen() else "bundled", sources.mine()
    if source == "trained" and mine.training.latest:
        return _training(mine.training.latest.source, mine.training.latest.settings)
    if source == "own":
        return [
            Cell(
                "Your vectors. Put their files beside this notebook.",
                "from pathlib import Path\nfrom chalklab.core.embeddings.formats import read_vector_files\n\n"
                f"files = [(name, Path(name).read_bytes()) for name in {mine.own_files!r}]\n"
                f"vectors = read_vector_files(files, {mine.own_first!r})",
            )
        ]
    if source in MODELS:
        return [
            Cell(
                f"The input layer of {source}: {MODELS[source].megabytes} MB, fetched once.",
                "from chalklab.core.embeddings.pretrained import MODELS, Download\n\n"
                f"download = Download(MODELS[{source!r}])\n"
                "while not download.done:\n"
                "    download.advance()\n"
                "vectors = download.result()",
            )
        ]
    return [
        Cell(
            "The bundled vectors.",
            "from chalklab.core.embeddings.vectors import bundled_vectors\n\nvectors = bundled_vectors()",
        )
    ]


def _training(source: NamedText, settings: dict) -> list[Cell]:
    code = (
        "from chalklab.core.embeddings.word2vec import train_word2vec\n\n"
        f"vectors = train_word2vec(text, {keywords(**settings)})"
    )
    return [
        text_cell(source),
        Cell("Train word2vec to the end. From a million words up, threads make runs differ slightly.", code),
    ]


def _objectives() -> Cell:
    return Cell(
        "One layer under four objectives: "
        "the cosine of good and bad, then the transplant's held-out accuracy.",
        "from chalklab.core.embeddings.objectives import Objectives\n\n"
        f"objectives = Objectives(seed={c.SEED.value})\n"
        "cosines = {name: "
        'dict(layer.neighbours("good", 999))["bad"] for name, layer in objectives.layers.items()}\n'
        f"curves = objectives.transplant(labels={c.LABELS.value})\n"
        "cosines, {name: curve[-1] for name, curve in curves.items()}",
    )
