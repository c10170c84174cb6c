"""Train: word2vec on a text, from its training pairs to the words finding their places."""

from collections import Counter
from functools import partial

import numpy as np
import streamlit as st

from core.embeddings.corpus import tokenise
from core.embeddings.projection import clusters
from core.embeddings.samples import teaching_corpus
from core.text import python_reference

from ..common import training
from ..common.browser import picker
from ..common.lessons import NotReady
from ..common.listing import show_the_code
from ..common.literal import in_html
from ..common.numerals import number
from ..common.palette import BLUE, GREY, ORANGE, SERIES, faded
from ..common.theme import chart, chart_pixels
from ..common.uploads import TextSource, preview
from ..common.visitor import remember
from ..common.words import Html, bars, fold, heading, notice, small
from . import controls as c
from .learning_figures import loss, replay
from .sources import mine
from .watching import Trained, WatchedRun

SAMPLED = 100_000  # characters counted for the preview
TEXTS = TextSource(c.TEXT, {"teaching": teaching_corpus, "reference": python_reference})


def controls() -> None:
    TEXTS.show(mine().text)
    c.METHOD.show_buttons()
    c.WINDOW.show()
    c.CENTRE.show(high=len(_sentence()))
    fold("More settings", _more)


def _more() -> None:
    c.DIMENSIONS.show()
    c.NEGATIVES.show()
    c.SAMPLE.show_slider()
    c.MIN_COUNT.show()
    c.EPOCHS.show()
    c.SEED.show_box()


def settings() -> dict:
    return {
        "method": c.METHOD.value,
        "dimensions": c.DIMENSIONS.value,
        "window": c.WINDOW.value,
        "negatives": c.NEGATIVES.value,
        "sample": c.SAMPLE.value,
        "min_count": c.MIN_COUNT.value or None,
        "epochs": c.EPOCHS.value or None,
        "seed": c.SEED.value,
    }


def start() -> None:
    mine().training.start(partial(WatchedRun, TEXTS.current(mine().text), settings()))


def finished() -> Trained:
    """The run that the present settings describe."""
    run = mine().training.finished()
    if (run.source, run.settings) != (TEXTS.current(mine().text), settings()):
        raise NotReady
    return run


def show() -> None:
    runs = mine().training
    help = "Train with the settings in the sidebar."
    training.panel(
        runs,
        "Train",
        start,
        help,
        lambda run: chart(loss(list(run.trainer.history)), "The loss so far", "short"),
    )
    run = runs.latest if runs.latest and runs.latest.source is TEXTS.current(mine().text) else None
    if run and not runs.active:
        _result(run)
    _window()
    if not run and not runs.active:
        _before_training()
        notice(
            "Each pair pulls two vectors together, and a few random words are pushed away. "
            "Train, and watch the words find their places."
        )
    show_the_code("core.embeddings.kernel:learn_window.py_func")


def _before_training() -> None:
    source = TEXTS.current(mine().text)
    counts = remember("counts", source, lambda: Counter(tokenise(source.text[:SAMPLED])).most_common(9))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        preview(source)
    with right:
        heading("The commonest words" + " at its start" * (len(source.text) > SAMPLED))
        st.html(
            bars([(word, count / counts[0][1], f"{count:,}", GREY) for word, count in counts], pickable=False)
        )


def _sentence() -> list[str]:
    source = TEXTS.current(mine().text)

    def first_long_one() -> list[str]:
        sentences = [
            tokenise(line[:400])[: c.CENTRE.high] for line in source.text[:20_000].strip().split("\n")[:12]
        ]
        return max(sentences, key=lambda words: min(len(words), 14))[:14]

    return remember("sentence", source, first_long_one)


def _window() -> None:
    words, reach = _sentence(), c.WINDOW.value
    if len(words) < 2:
        return
    centre = min(c.CENTRE.value, len(words)) - 1
    inside = [at for at in range(len(words)) if 0 < abs(at - centre) <= reach]
    colours = {**dict.fromkeys(inside, faded(BLUE, 0.25)), centre: faded(ORANGE, 0.55)}
    tiles = "".join(
        f'<button data-pick="{at}" style="background:{colours.get(at, "none")}">{in_html(word)}</button>'
        for at, word in enumerate(words)
    )
    picker(
        Html(f'<div class="ck-sentence">{tiles}</div>'),
        "window",
        lambda at: c.CENTRE.set(min(at + 1, c.CENTRE.high)),
    )
    if c.METHOD.value == "cbow":
        small(f"One example: the mean of ({', '.join(words[at] for at in inside)}) → {words[centre]}.")
    else:
        small(f"{len(inside)} training pairs:", " · ".join(f"{words[centre]} ↔ {words[at]}" for at in inside))


def _result(run: Trained) -> None:
    last = list(run.snapshots.values())[-1]
    labels = clusters(last / (np.linalg.norm(last, axis=1, keepdims=True) + 1e-12), 6)
    colours = [SERIES[label] for label in labels]
    figure = replay(run.history, run.watched, run.snapshots, colours, chart_pixels(0.7, 0.55))
    chart(figure, "The loss, and a replay of the words moving", "medium")
    fall = (
        f", and the loss went from {number(run.history[0][1], 3)} to {number(run.history[-1][1], 3)}"
        if run.history
        else ""
    )
    in_use = "Map, Analogies and The layer now use them." * (c.SOURCE.value == "trained")
    notice(
        f"{'Stopped early. ' * run.stopped}{c.METHOD.options[run.settings['method']]} made "
        f"{len(run.vectors.words):,} vectors from {run.words_read:,} words in {run.seconds:.1f} s{fall}.",
        in_use if run.settings == settings() else training.OUTDATED,
        *run.vectors.notes,
    )
