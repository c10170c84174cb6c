"""The notebooks of Train and Compare. The plain code cannot repeat a tuned run, so they load its weights."""

import io
from collections.abc import Mapping
from dataclasses import asdict

import numpy as np

from core.i18n import _
from core.rnn.alphabet import normalise
from core.rnn.model import CharacterModel
from core.rnn.plan import Plan, RnnSettings
from core.rnn.storage import load_model

from ...frame.notebook import Cell, Notebook, textbook_cell
from ...runtime.kept import Kept
from .results import RunAbout
from .source import Source, counts_of, split_of

PLAIN_STEPS = 200  # about as many as plain numpy takes in a few seconds

READ_THE_TEXT = """
import numpy as np
import plotly.graph_objects as go

with open("text.txt", encoding="utf-8", newline="") as file:
    text = file.read()
alphabet = sorted(set(text))
number_of = {{character: i for i, character in enumerate(alphabet)}}
line_end = "\\n" if "\\n" in text else ""  # a text starts as a line does
training, held_out = line_end + text[:{cut}], text[{cut}:]
results = {{"text_length": len(text), "blind_loss": np.log(len(alphabet))}}
print(text[:200])
"""

TRAIN_PLAINLY = """
ids = np.array([number_of[character] for character in training])
w = initial_weights(len(alphabet), {hidden}, seed={seed})
run = train(w, ids, steps={steps}, rate={rate}, longest={longest}, n={batch}, T={window})
losses, lengths = zip(*run)

figure = go.Figure([go.Scatter(y=losses, name={loss!r}), go.Scatter(y=lengths, name={length!r})])
figure.update_layout(xaxis_title={step!r}, yaxis_type="log").show()
"""

LOAD_AND_SCORE = '''
STEP = {"stateless": stateless_step, "rnn": rnn_step, "gru": gru_step, "lstm": lstm_step}


def scores(cell, ids):
    """O for each step of ids (steps, n), from a blank state, with the weights that Chalklab trained."""
    w = dict(np.load(f"{cell}.npz"))
    blank = np.zeros((ids.shape[1], len(w["W_hq"])))
    inputs = (embed(w["E"], row) if "E" in w else one_hot(row, len(alphabet)) for row in ids)
    for state in unroll(STEP[cell], w, inputs, {"H": blank, "C": blank}):
        yield output(w, state["H"])


def held_out_loss(cell):
    """test.npz has the held-out text in lanes side by side. A label of −1 only warms the state up."""
    test = np.load("test.npz")
    losses = [cross_entropy(O, labels) for O, labels in zip(scores(cell, test["inputs"]), test["labels"])]
    return np.array(losses)[test["labels"] >= 0].mean()
'''

DRAW_THE_RUN = """
checks = {checks!r}
steps = [check["step"] for check in checks]
figure = go.Figure()
for column, name in {names!r}.items():
    figure.add_scatter(x=steps, y=[check[column] for check in checks], name=name)
figure.add_hline(np.log(len(alphabet)), line_dash="dash", annotation_text={blind!r})
figure.update_layout(xaxis_title={step!r}, yaxis_title={loss!r}, yaxis_type={scale!r}).show()
results["training_loss"] = checks[-1]["training_loss"]
"""

COUNT = '''
from collections import Counter, defaultdict

n = {n}
follows = defaultdict(Counter)  # for each context of up to n − 1 characters: what came next, how often
for i, character in enumerate(training):
    for size in range(min(i + 1, n)):
        follows[training[i - size : i]][character] += 1


def chance(before, character):
    """Each count gives up 0.75, and the next shorter context shares that out."""
    p = 1 / len(alphabet)
    for size in range(min(len(before) + 1, n)):
        seen = follows.get(before[len(before) - size :])
        if seen:
            p = (max(seen[character] - 0.75, 0) + 0.75 * len(seen) * p) / seen.total()
    return p


losses = {{}}
if held_out:
    places = np.load("test.npz")["places"]
    losses["counts"] = np.mean([-np.log(chance(held_out[max(0, i - n) : i], held_out[i])) for i in places])
'''

GUESS = """
prefix = {prefix!r}
ids = np.array([[number_of.get(character, -1)] for character in line_end + prefix])
for cell in STEP if len(ids) else ():
    *earlier, O = scores(cell, ids)
    p = np.exp(O[0] - O.max()) / np.exp(O[0] - O.max()).sum()
    print(cell, repr(alphabet[p.argmax()]), round(p.max(), 3))
    if cell in ("stateless", "lstm"):
        results[f"{{cell}}_probability"] = p.max()
"""

DRAW_THE_RANKING = """
names = {names!r}
figure = go.Figure(go.Bar(x=list(losses.values()), y=[names[model] for model in losses], orientation="h"))
figure.update_layout(xaxis_title={loss!r}, yaxis_autorange="reversed").show()
results |= {{f"{{model}}_loss": loss for model, loss in losses.items()}}
results
"""


def for_train(source: Source, settings: RnnSettings, run: Kept[RunAbout] | None) -> Notebook:
    cells, models = [_text_cell(source)], {}
    if run is not None:
        models = {settings.cell: load_model(run.content())}
        cells += [_curves_cell(run.about), *_scoring_cells()]
        if run.about.curves.held_out_loss is not None:
            about = _("The kept weights, scored again by the textbook's code.")
            code = f"results['held_out_loss'] = held_out_loss({settings.cell!r})\nresults"
            cells.append(Cell(about, code))
    cells += [textbook_cell("rnn_training"), _plain_run_cell(source, settings)]
    exercises = (
        _("Train with `longest=np.inf` and 256 hidden units. At which learning rate does the run explode?"),
        _("Add 0.000001 to one entry of `W_hh`, and check the change in the loss against its gradient."),
    )
    return Notebook(_("Training a character RNN"), cells, exercises, _files(source, models))


def for_compare(
    source: Source, models: Mapping[str, CharacterModel], names: Mapping[str, str], prefix: str
) -> Notebook:
    counting = Cell(
        _("Counting: what followed the last few characters?"), COUNT.format(n=counts_of(source).n)
    )
    cells = [_text_cell(source), counting]
    if models:
        code = "if held_out:\n    losses |= {cell: held_out_loss(cell) for cell in STEP}\n"
        about = _("Each network's held-out loss, and its best guess after the prefix.")
        cells += [*_scoring_cells(), Cell(about, code + GUESS.format(prefix=prefix))]
    picture = DRAW_THE_RANKING.format(
        names={model: str(name) for model, name in names.items()},
        loss=str(_("Loss on held-out text: lower is better")),
    )
    exercises = (
        _("Count with n from 1 to 6. Why does the held-out loss stop falling?"),
        _(
            "Give up 0.000001 of each count in place of 0.75. What happens to the loss, and on "
            "which characters?"
        ),
    )
    cells.append(Cell(_("The page's picture."), picture))
    return Notebook(_("Comparing character models"), cells, exercises, _files(source, models))


def _text_cell(source: Source) -> Cell:
    code = READ_THE_TEXT.format(cut=len(split_of(source).text))
    return Cell(_("The text. Its last tenth is held out, unless it is too short to spare any."), code)


def _scoring_cells() -> list[Cell]:
    about = _(
        "Chalklab trained these weights with its tuned trainer, whose steps the plain code does not repeat. "
        "So they are loaded from a file, and the textbook's code runs them."
    )
    return [textbook_cell("rnn"), textbook_cell("gated_cells"), Cell(about, LOAD_AND_SCORE)]


def _curves_cell(run: RunAbout) -> Cell:
    code = DRAW_THE_RUN.format(
        checks=[asdict(check) for check in run.curves.checks],
        names={"training_loss": str(_("training text")), "held_out_loss": str(_("held-out text"))},
        blind=str(_("blind guess")),
        step=str(_("Steps")),
        loss=str(_("Loss: lower is better")),
        scale="log" if run.curves.exploded else "linear",
    )
    return Cell(
        _("The page's curves. They are copied from its run, not computed here."),
        code.replace("}, {", "},\n    {"),
    )


def _plain_run_cell(source: Source, settings: RnnSettings) -> Cell:
    plan, is_plain = Plan.suiting(split_of(source), settings), settings.optimiser == "sgd"
    code = TRAIN_PLAINLY.format(
        hidden=plan.hidden if is_plain else 64,
        seed=settings.seed,
        steps=min(plan.steps, PLAIN_STEPS),
        rate=settings.rate if is_plain else 1.0,
        longest=settings.clip or "np.inf",
        batch=min(plan.batch, 16),
        window=plan.window,
        loss=str(_("Loss: lower is better")),
        length=str(_("Length of the gradient")),
        step=str(_("Steps")),
    )
    about = _("Now train a plain RNN from scratch with the textbook's loop. This run is not the page's.")
    return Cell(about, code)


def _files(source: Source, models: Mapping[str, CharacterModel]) -> dict[str, bytes]:
    split, files = split_of(source), {"text.txt": normalise(source.read()).encode()}
    if len(split.held_out):
        inputs, labels = split.lanes()
        files["test.npz"] = _npz({"inputs": inputs, "labels": labels, "places": split.scored_places()})
    return files | {f"{cell}.npz": _npz(model.weights) for cell, model in models.items()}


def _npz(arrays: Mapping[str, np.ndarray]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()
