"""The notebook of The layer."""

import numpy as np

from core.i18n import _

from ...frame.notebook import Cell, Notebook, textbook_cell
from ..learning_settings import LearningSettings
from .layer_figure import Excerpt

FORWARD = """
if padding:
    W[i] = 0
length = np.linalg.norm(W[i])
if 0 < max_norm < length:
    W[i] *= max_norm / length

x = one_hot(i, len(W))
h = dense(x, W, b, relu)
results = {"token": tokens[i], "disagreement": np.abs(h - lookup(W, i)).max()}
h[:5], lookup(W, i)[:5]
"""
BACKWARD = """
d_product = h - 1  # for loss = ½‖h − 1‖²
if relu:
    d_product[h <= 0] = 0
dW = np.zeros_like(W) if padding else weight_gradient(x, d_product)
results["rows_touched"] = dW.any(axis=1).sum()
results
"""
PICTURE = """
import plotly.graph_objects as go

weights, outputs = (dW, d_product) if backward else (W, h)
left, right = np.linspace(1, 0, len(W)), np.linspace(0.9, 0.1, min(5, W.shape[1]))
figure = go.Figure(layout={"showlegend": False, "template": "simple_white"})
for row, start in enumerate(left):
    for column, end in enumerate(right):
        line = {"color": "orange", "width": 4} if x[row] else {"color": "lightgrey", "width": 1}
        figure.add_scatter(x=[0, 1], y=[start, end], mode="lines", line=line)
        if x[row]:
            figure.add_annotation(x=0.6, y=0.4 * start + 0.6 * end, text=f"{weights[row, column]:.2f}")
dots = {"mode": "markers+text", "marker": {"size": 26, "color": "steelblue"}}
inputs = [f"{word}: {value:.0f}" for word, value in zip(words, x)]
figure.add_scatter(x=[0] * len(left), y=left, text=inputs, textposition="middle left", **dots)
figure.add_scatter(x=[1] * len(right), y=right, text=outputs.round(2), textposition="middle right", **dots)
figure.update_xaxes(visible=False, range=[-0.3, 1.2]).update_yaxes(visible=False).show()
"""
TORCH = """
import torch

layer = torch.nn.Embedding.from_pretrained(torch.tensor(W))
layer(torch.tensor(i))[:5], (torch.tensor(x) @ layer.weight)[:5]
"""


def layer_notebook(
    settings: LearningSettings, excerpt: Excerpt, rows: np.ndarray, bias: np.ndarray | None
) -> Notebook:
    b = "None" if bias is None else f"np.resize({bias[:2].tolist()}, W.shape[1])"
    choices = (
        f"words, tokens = {list(excerpt.words)!r}, {list(excerpt.tokens)}\n"
        f"i, b, relu = {excerpt.place}, {b}, {settings.activation}\n"
        f"padding, max_norm, backward = {settings.padding}, {settings.max_norm}, {settings.backward}"
    )
    numbers = "".join(f"    [{', '.join(map(str, row))}],\n" for row in rows)
    cells = [
        textbook_cell("embedding_layer"),
        Cell(
            _("The rows of W that the page draws."), f"W = np.array([\n{numbers}], np.float32).astype(float)"
        ),
        Cell(_("The word, and the page's switches."), choices),
        Cell(_("The dense layer's output beside the row of W."), FORWARD),
        Cell(_("Which rows get a gradient?"), BACKWARD),
        Cell(_("The one-hot input lights one fan of weights."), PICTURE),
        Cell(_("PyTorch's layer is the same lookup."), TORCH),
    ]
    exercises = (
        _("Put a 1 in two places of `x`. What is `dense(x, W)` now, and how many rows get a gradient?"),
        _("Find a W that needs no bias to give `dense(x, W, b)` for each one-hot `x`. Why skip the bias?"),
    )
    return Notebook(_("An embedding layer is a lookup"), cells, exercises)
