"""The embeddings lab, put together."""

from functools import partial

from core.embeddings import scorecard
from core.embeddings.samples import built_in_questions

from ..common import training
from ..common.lab import Lab
from ..common.lessons import Facts
from . import analogies, controls, layer, objectives, sources, take_home, train, watching
from . import map as word_map

VIEWS = {"map": word_map, "analogies": analogies, "layer": layer, "train": train, "objectives": objectives}


def follow_runs() -> None:
    sources.collect()
    if controls.VIEW.value != "train":
        training.reminder(sources.mine().training)


def sidebar() -> None:
    explores = controls.VIEW.value in ("map", "analogies", "layer")
    if explores:
        sources.choose()
    VIEWS[controls.VIEW.value].controls()
    if explores:
        sources.exports()


def answer(place: int) -> tuple[str, float]:
    return [*analogies.query().answers(), ("nothing", 0.0), ("nothing", 0.0)][place]


FACTS: Facts = {
    "words": lambda: len(sources.vectors().words),
    "dimensions": lambda: sources.vectors().dimensions,
    "token": lambda: sources.vectors().row(word_map.focus_word()),
    "answer": lambda: answer(0)[0],
    "answer_score": lambda: answer(0)[1],
    "runner_up": lambda: answer(1)[0],
    "runner_up_score": lambda: answer(1)[1],
    "disagreement": layer.disagreement,
    "rows_touched": layer.rows_touched,
    "trained_accuracy": lambda: (
        scorecard.total(scorecard.score(train.finished().vectors, built_in_questions())).accuracy
    ),
    "cbow_cosine": lambda: objectives.cosine("CBOW"),
    "skipgram_cosine": lambda: objectives.cosine("Skip-gram"),
    "sentiment_cosine": lambda: objectives.cosine("Sentiment"),
    "fresh_accuracy": lambda: objectives.curves()["fresh layer"][-1],
    "frozen_accuracy": lambda: objectives.curves()["word2vec, frozen"][-1],
    "transplanted_accuracy": lambda: objectives.curves()["word2vec, still learning"][-1],
}

LAB = Lab(
    title="Word embeddings",
    controls=controls.CONTROLS,
    view=controls.VIEW,
    views={name: view.show for name, view in VIEWS.items()},
    sidebar=sidebar,
    follow_runs=follow_runs,
    above_view=sources.offer_download,
    facts=FACTS,
    notebook=take_home.cells,
    own_data=sources.own_data,
    train=train.start,
    chores=(layer.try_layer, partial(objectives.trained, 0), watching.warm_up),
)
