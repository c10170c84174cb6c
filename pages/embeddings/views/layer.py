"""The layer: a one-hot input lights one fan of weights, and that fan is a row of W."""

from typing import Any

import numpy as np
import streamlit as st

from core.embeddings.layer import LayerTrial, try_layer
from core.errors import quote
from core.i18n import _

from ...frame.events import change, event
from ...frame.lab import View
from ...frame.notebook import Notebook
from ...widgets import controls
from ...widgets.listing import listing, show_the_code
from ...widgets.numerals import number
from ...widgets.plot import plot
from ...widgets.words import fold, notice, small
from .. import chooser, sources
from ..learning.layer_figure import COLUMNS, Excerpt, backward, forward
from ..learning.layer_notebook import layer_notebook
from ..settings import Settings
from ..state import State

ROWS = 7
SPELLINGS = """\
# PyTorch
layer = torch.nn.Embedding({words}, {dimensions})
layer(torch.tensor([{token}]))

# Keras
layer = keras.layers.Embedding(input_dim={words}, output_dim={dimensions})
layer(numpy.array([{token}]))

# TensorFlow
W = tf.Variable(tf.random.normal([{words}, {dimensions}]))
tf.nn.embedding_lookup(W, [{token}])"""


def excerpt_of(settings: Settings, state: State) -> Excerpt:
    space, row = sources.vectors(settings, state), sources.focus_row(settings, state)
    start = max(0, min(row - ROWS // 2, len(space.words) - ROWS))
    rows = range(len(space.words))[start : start + ROWS]
    tokens = rows if space.token_ids is None else space.token_ids[rows].tolist()
    return Excerpt(rows, [space.words[each] for each in rows], tokens, row - start)


def trial_of(settings: Settings, state: State) -> LayerTrial:
    excerpt = excerpt_of(settings, state)
    return try_layer(
        sources.vectors(settings, state).matrix[excerpt.rows],
        excerpt.place,
        bias=settings.bias,
        relu=settings.activation,
        padding=settings.padding,
        max_norm=settings.max_norm,
    )


def token(settings: Settings, state: State) -> int:
    excerpt = excerpt_of(settings, state)
    return excerpt.tokens[excerpt.place]


def table_rows(settings: Settings, state: State) -> int:
    space = sources.vectors(settings, state)
    return space.table_size or len(space.words)


def sidebar(settings: Settings, state: State) -> None:
    def options() -> None:
        controls.toggle(settings, "padding")
        controls.slider(settings, "max_norm")

    chooser.word_box(settings, state)
    fold(_("More settings"), "layer", options)


def show(settings: Settings, state: State) -> None:
    space, excerpt = sources.vectors(settings, state), excerpt_of(settings, state)
    trial, shown = trial_of(settings, state), dict(zip(map(str, excerpt.rows), excerpt.words, strict=True))

    def pick(row: str) -> None:
        if row in shown:
            change(settings, word=shown[row])

    with st.container(horizontal=True, gap="medium"):
        for name in ("bias", "activation", "backward"):
            controls.toggle(settings, name)
    figure = backward(trial, excerpt) if settings.backward else forward(trial, excerpt, settings.activation)
    with st.container(key="longer_layer" if settings.bias or settings.activation else "layer"):
        plot(figure, "neurons", _("The embedding layer as neurons"), "tall", on_pick=event(pick))

    word, id, size = quote(excerpt.words[excerpt.place]), token(settings, state), table_rows(settings, state)
    notice(
        _("{word} is token {token:,} of {size:,}.", word=word, token=id, size=size),
        _what_learns(trial) if settings.backward else _what_comes_out(settings, trial),
        _what_changed(settings, space.matrix[excerpt.rows[excerpt.place]]),
    )
    drawn = _(
        "The picture has {rows} of the rows, and {columns} of the {dimensions:,} columns. Click a word.",
        rows=len(excerpt.rows),
        columns=min(COLUMNS, space.dimensions),
        dimensions=space.dimensions,
    )
    filtered = ""
    if space.token_ids is not None:
        filtered = _(
            "The ids are the model's own. The table is filtered to its {kept:,} whole words and centred, "
            "so these weights are the model's minus the mean of those rows.",
            kept=len(space.words),
        )
    small(filtered, drawn, *_about_the_gradient(settings))
    spellings = SPELLINGS.format(words=size, dimensions=space.dimensions, token=id)
    fold(_("How PyTorch, Keras and TensorFlow spell it"), "spellings", lambda: listing(spellings))
    show_the_code(*(f"embedding_layer:{name}" for name in ("one_hot", "lookup", "dense", "weight_gradient")))
    chooser.credit_line(settings, state)


def _what_comes_out(settings: Settings, trial: LayerTrial) -> str:
    if trial.disagreement:
        return _(
            "The output is no longer its row of W: they differ by up to {gap}. "
            "An embedding layer is a dense layer with no bias and no activation.",
            gap=number(trial.disagreement, 2),
        )
    if settings.activation:
        return _("This row has no negative number, so ReLU happens to leave it as it is.")
    return _(
        "Its 1 lights one fan of weights and the 0s silence the rest, so the product x W is its row of W."
    )


def _what_learns(trial: LayerTrial) -> str:
    if trial.rows_touched:
        return _("The gradient reaches only the weights whose input was 1, so just its row of W learns.")
    return _("No gradient reaches W, so no row learns.")


def _about_the_gradient(settings: Settings) -> list[str]:
    if not settings.backward:
        return []
    blocked = _("Where ReLU gave 0, it lets no gradient back.") if settings.activation else ""
    return [_("The loss is ½‖h − 1‖² for the output h; any other would do."), blocked]


def _what_changed(settings: Settings, row: np.ndarray) -> str:
    length = float(np.linalg.norm(row))
    if settings.padding:
        return _("As padding, its row is zero and gets no gradient.")
    if 0 < settings.max_norm < length:
        return _(
            "max_norm shrank the row from length {length} to {most:g}, in W itself.",
            length=number(length, 3),
            most=settings.max_norm,
        )
    return ""


def notebook(settings: Settings, state: State) -> Notebook:
    excerpt = excerpt_of(settings, state)
    rows = sources.vectors(settings, state).matrix[excerpt.rows]
    return layer_notebook(settings, excerpt, rows, trial_of(settings, state).b)


VIEW = View(show, sidebar, notebook)
FACTS: dict[str, Any] = {
    "token": token,
    "table_rows": table_rows,
    "disagreement": lambda settings, state: trial_of(settings, state).disagreement,
    "rows_touched": lambda settings, state: trial_of(settings, state).rows_touched,
}
