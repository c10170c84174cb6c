"""The layer: a one-hot row times W is a row of W."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from ..common.listing import listing, show_the_code
from ..common.literal import in_html
from ..common.numerals import number
from ..common.visitor import remember
from ..common.words import Html, fold, notice, small, strip, table
from . import controls as c
from .map import focus_word
from .sources import suiting, vectors

if TYPE_CHECKING:
    from core.embeddings.layer import LayerTrial

ROWS, COLUMNS = 7, 5
SPELLINGS = """\
# PyTorch
layer = torch.nn.Embedding({words}, {dimensions})
layer(torch.tensor([{row}]))

# Keras
layer = keras.layers.Embedding(input_dim={words}, output_dim={dimensions})
layer(numpy.array([{row}]))

# TensorFlow
W = tf.Variable(tf.random.normal([{words}, {dimensions}]))
tf.nn.embedding_lookup(W, [{row}])"""


def try_layer() -> Callable[..., "LayerTrial"]:
    return import_module("core.embeddings.layer").try_layer  # torch takes a second to load


def controls() -> None:
    c.WORD.show(suiting("king")[0])
    c.PADDING.show()
    c.MAX_NORM.show()


def trial() -> tuple["LayerTrial", range, int]:
    """The layer on a few rows of the table, those rows, and the word's place among them."""
    space = vectors()
    row = space.row(focus_word())
    start = max(0, min(row - ROWS // 2, len(space.words) - ROWS))
    rows, token = range(len(space.words))[start : start + ROWS], row - start
    options = (token if c.PADDING.value else None, c.MAX_NORM.value or None)
    result = remember(
        "layer",
        (space, row, options),
        lambda: try_layer()(space.matrix[start : start + ROWS], token, *options),
    )
    return result, rows, token


def disagreement() -> float:
    result = trial()[0]
    return float(np.abs(np.array([result.product, result.linear]) - result.lookup).max())


def rows_touched() -> int:
    return int(trial()[0].gradient.any(axis=1).sum())


def show() -> None:
    space = vectors()
    with st.spinner("Loading torch…"):
        result, rows, token = trial()
    word, scale = space.words[rows[token]], float(np.abs(result.W[:, :COLUMNS]).max()) or 1.0

    def block(caption: str, lines: list[str]) -> str:
        body = "".join(f'<p class="{"ck-chosen" * (i == token)}">{line}</p>' for i, line in enumerate(lines))
        return f"<figure><figcaption>{caption}</figcaption>{body}</figure>"

    one_hot = [
        f'{in_html(space.words[row][:14])} <span class="ck-strip ck-hot"><span>{int(i == token)}</span>'
        "</span>"
        for i, row in enumerate(rows)
    ]
    st.html(
        '<div class="ck-scroll"><div class="ck-layer">'
        + block("one-hot", one_hot)
        + "<b>×</b>"
        + block("W", [strip(row[:COLUMNS], scale) for row in result.W])
        + "<b>⇢</b>"
        + block("∂loss/∂W after one backward pass", [strip(row[:COLUMNS], 1.5) for row in result.gradient])
        + "</div></div>"
    )
    outputs = {
        "nn.Embedding: W[i]": result.lookup,
        "one_hot(i) @ W": result.product,
        "nn.Linear, no bias": result.linear,
    }
    table(
        ["Three ways, on real torch modules", f"the vector of {word}", "length"],
        [
            [name, Html(strip(output[:COLUMNS], scale)), number(float(np.linalg.norm(output)))]
            for name, output in outputs.items()
        ],
    )
    effect = f"The backward pass touched {rows_touched()} of the {len(rows)} rows."
    if c.PADDING.value:
        effect = "As padding, its row is zero and gets no gradient."
    elif not np.array_equal(result.W[token], space.matrix[rows[token]]):
        length = float(np.linalg.norm(space.matrix[rows[token]]))
        effect = f"max_norm shrank the row from length {number(length, 3)}, in W itself."
    notice(
        f"{word} is token {rows[token]:,}. All three give its row of W: "
        f"they differ by {number(disagreement())}.",
        effect,
    )
    small(
        f"The modules hold {len(rows)} of the {len(space.words):,} rows; "
        f"{min(COLUMNS, space.dimensions)} of the "
        f"{space.dimensions} columns are shown. "
        "The one-hot row is drawn upright, beside the rows that it weighs."
    )
    spellings = SPELLINGS.format(words=len(space.words), dimensions=space.dimensions, row=rows[token])
    fold("How PyTorch, Keras and TensorFlow spell it", lambda: listing(spellings))
    show_the_code(try_layer())
