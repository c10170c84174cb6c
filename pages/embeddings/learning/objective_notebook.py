"""The notebook of Not word2vec."""

from core.embeddings.findings import Findings
from core.embeddings.objectives import STEPS
from core.i18n import _

from ...frame.notebook import Cell, Notebook, textbook_cell
from .text_notebook import as_array, as_npz

LOAD = """
from scipy import sparse  # it comes with scikit-learn

saved = np.load("texts.npz")
words = bytes(saved["words"]).decode().split("\\n")
ids, starts, labels = saved["ids"], saved["starts"], saved["labels"]
untrained, cbow, skipgram = saved["layers"]

lengths = np.diff(starts)
shares = np.repeat(1 / np.maximum(lengths, 1), lengths)
X = sparse.csr_array((shares, ids, starts), (len(labels), len(words)))  # each text's mean one-hot row
Y = np.eye(labels.max() + 1)[labels]


def fit(W, labelled, frozen=False):
    model, texts = Classifier(W, Y.shape[1], frozen), X[:labelled]
    for _ in range(steps):
        model.step(texts, Y[:labelled])
    return model
"""
GEOMETRY = """
import plotly.express as px
from sklearn.decomposition import PCA

layers = {"untrained": untrained, "cbow": cbow, "skipgram": skipgram, "sentiment": fit(untrained, training).W}
results = {}
for name, W in layers.items():
    a, b = W[first[0]], W[second[0]]
    cosine = results[f"{name}_cosine"] = a @ b / (np.linalg.norm(a) * np.linalg.norm(b))
    flat = PCA(2).fit_transform(W[first + second])
    sides = [words[first[0]]] * len(first) + [words[second[0]]] * len(second)
    names = [words[row] for row in first + second]
    title = f"{name}: {cosine:.2f}"
    figure = px.scatter(x=flat[:, 0], y=flat[:, 1], color=sides, hover_name=names, title=title)
    figure.update_yaxes(scaleanchor="x").show()
results
"""
TRANSPLANT = """
import pandas as pd
import plotly.express as px

centred = skipgram - skipgram.mean(axis=0)
borrowed = centred / centred.std()
beginnings = {"fresh": (untrained, False), "frozen": (borrowed, True), "transplanted": (borrowed, False)}
accuracies = pd.DataFrame(index=pd.Index(counts, name="labels"), columns=list(beginnings), dtype=float)
for count in counts:
    for name, (W, frozen) in beginnings.items():
        guesses = fit(W, count, frozen).predict(X[training:])
        accuracies.loc[count, name] = np.mean(guesses == labels[training:])
px.line(accuracies, log_x=True, markers=True).show()
results = {f"{name}_accuracy": accuracies.loc[chosen, name] for name in beginnings}
results
"""


def objective_notebook(findings: Findings, experiment: str, labelled: int) -> Notebook:
    saved = as_npz(
        words=as_array(findings.words),
        ids=findings.ids,
        starts=findings.starts,
        labels=findings.labels,
        layers=findings.layers[:3],
    )
    about = _(
        "The texts as numbers, and the layer before and after word2vec. The page made those with a tuned "
        "version of word2vec, whose run the plain code cannot repeat, so they are loaded."
    )
    cells = [
        textbook_cell("embedding_layer"),
        Cell(about, f"training, steps = {findings.training}, {STEPS}\n{LOAD}"),
    ]
    if experiment == "geometry":
        about = _(
            "Train the same layer on the labels, and draw the typical words of two labels in each layer."
        )
        cells.append(Cell(about, f"first, second = {findings.watched}\n{GEOMETRY}"))
    else:
        about = _("Train a classifier from three beginnings, and try it on the held-out texts.")
        given = f"counts, chosen = {findings.counts.tolist()}, {findings.counts[findings.place_of(labelled)]}"
        cells.append(Cell(about, f"{given}\n{TRANSPLANT}"))
    exercises = (
        _("Train on 20 labels. How many rows of the layer never move from `untrained`, and why?"),
        _("Start a frozen classifier from `cbow`, and another from `untrained`. Which does better?"),
    )
    return Notebook(_("An embedding layer is not word2vec"), cells, exercises, {"texts.npz": saved})
