"""The notebook of One step."""

from core.embeddings.one_step import EPOCHS, TinySettings, most_alike, numbered
from core.i18n import _

from ...frame.notebook import Cell, Notebook, textbook_cell

START = """
words, sentences = {words!r}, {sentences}
method, window, k, rate = {s.method!r}, {s.window}, {s.negatives}, {s.rate}
random = np.random.default_rng({s.seed})


def on_a_circle(radius):
    angles = 2 * np.pi * (random.permutation(len(words)) + random.random()) / len(words)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


W, C = on_a_circle(1.0), on_a_circle(0.6)
"""
STEP = """
from itertools import chain, count

stream = chain.from_iterable(epoch(sentences, window, method, k, random) for _ in count())
for _ in range(taken + 1):
    _, _, inputs, outputs = next(stream)
    old_W, old_C = W.copy(), C.copy()
    step(W, C, inputs, outputs, rate)

h, z = forward(old_W, old_C, inputs, outputs)
results = {
    "step_chance": sigmoid(z)[0],
    "step_loss": losses(z).sum(),
    "step_loss_after": losses(forward(W, C, inputs, outputs)[1]).sum(),
}
results
"""
ARROWS = """
import plotly.graph_objects as go

figure = go.Figure(layout={"template": "simple_white", "yaxis_scaleanchor": "x"})
dots = {"mode": "markers+text", "textposition": "top center"}
figure.add_scatter(x=old_W[:, 0], y=old_W[:, 1], text=words, name="W", **dots)
names = [words[word] for word in outputs]
figure.add_scatter(x=old_C[outputs, 0], y=old_C[outputs, 1], text=names, name="C", **dots)
moves = [(old_W[word], W[word], "steelblue") for word in inputs]
moves += [(old_C[word], C[word], "green" if word == outputs[0] else "orange") for word in outputs]
for old, new, colour in moves:
    (ax, ay), (x, y) = old, old + (new - old) / rate  # minus the gradient
    figure.add_annotation(x=x, y=y, ax=ax, ay=ay, axref="x", ayref="y", text="", arrowcolor=colour)
figure.update_annotations(arrowhead=2).show()
"""
RUN = """
fixed = [example[2:] for example in epoch(sentences * 3, window, method, k, np.random.default_rng(0))]
history = []
for _ in range(epochs):
    train(W, C, sentences, window, method, k, rate, random)
    history.append(np.mean([losses(forward(W, C, *example)[1]).sum() for example in fixed]))
a, b = W[twins]
results = {"twin_cosine": a @ b / (np.linalg.norm(a) * np.linalg.norm(b))}
results
"""
PLACES = """
import plotly.express as px

px.scatter(x=W[:, 0], y=W[:, 1], text=words).update_traces(textposition="top center").show()
px.line(x=range(1, epochs + 1), y=history, labels={"x": "epoch", "y": "loss"}).show()
"""


def step_notebook(settings: TinySettings, taken: int, whole_run: bool) -> Notebook:
    words, sentences = numbered(settings.text)
    start = START.format(words=words, sentences=sentences, s=settings)
    cells = [textbook_cell("word2vec"), Cell(_("The sentences as numbers, and random vectors."), start)]
    if whole_run:
        given = f"epochs, twins = {EPOCHS}, {list(most_alike(settings))}"
        cells.append(Cell(_("Train, and compare the two words with the most alike neighbours."), given + RUN))
        cells.append(Cell(_("Where the words ended, and the loss."), PLACES))
    else:
        cells.append(
            Cell(_("Take the steps so far, and then the one on the page."), f"taken = {taken}\n{STEP}")
        )
        cells.append(Cell(_("The arrows of that step."), ARROWS))
    exercises = (
        _("Check `gradients`: nudge one number of W by 0.0001, and see how much the loss changes."),
        _("Set `k` to 0, so that nothing is pushed, and train for 40 epochs. Where do the words go?"),
    )
    return Notebook(_("One step of word2vec"), cells, exercises)
