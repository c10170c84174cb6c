"""Memory's notebook."""

from core.i18n import _
from core.rnn.cells import STEPS_BACK
from core.rnn.storage import bundled_model

from ...frame.notebook import Cell, Notebook
from .. import remembering, sources
from ..settings import Settings
from ..state import State
from .opening import opening, weights_file

GRADIENT = """
def gradient_sizes(model, step_back, text):
    states = model.read(text)
    p = model.predict(states[-1])
    dO = p - one_hot(p.argmax(), len(p))  # ∂L/∂O, if the likeliest character comes next
    gradient = dict(H=dO @ model.w["W_hq"].T, C=0)
    sizes = [np.linalg.norm(gradient["H"])]
    for t in range(len(text), 0, -1):
        gradient = step_back(model.w, states[t - 1], states[t], gradient)
        sizes.append(np.hypot(np.linalg.norm(gradient["H"]), np.linalg.norm(gradient.get("C", 0))))
    return np.array(sizes) / sizes[0]


passage = {passage!r}
curves = dict(
    rnn=gradient_sizes(Model({files[0]!r}, rnn_step), rnn_step_back, passage),
    lstm=gradient_sizes(Model({files[1]!r}, lstm_step), lstm_step_back, passage),
)
{own}lines = [go.Scatter(y=sizes, name=name) for name, sizes in curves.items()]
go.Figure(lines, dict(yaxis_type="log")).show()
"""
WIPE = """
wipe = {wipe}
before = model.predict(states[-1])
after = model.predict(model.read(prefix[wipe:], start=model.blank)[-1])
show_bars(model, remembering=before, wiped=after)
results = dict(
    moved=np.abs(after - before).sum() / 2, rnn_gradient=curves["rnn"][-1], lstm_gradient=curves["lstm"][-1]
)
"""
UNITS = """
units = {units}
H = np.array([state["H"] for state in states[1:]])[:, np.array(units) - 1]  # (characters, units)
characters = dict(tickvals=list(range(len(prefix))), ticktext=list(prefix))
heat = go.Heatmap(z=H.T, y=[f"#{{unit}}" for unit in units], zmin=-1, zmax=1, colorscale="RdBu_r")
go.Figure(heat, dict(xaxis=characters)).show()
"""


def memory(settings: Settings, state: State) -> Notebook:
    reading = sources.with_steps(settings, state)
    model = reading.model
    twins = [bundled_model(name) for name in sources.TWINS]
    names = ["model.npz" if twin is model else f"shakespeare-{twin.cell}.npz" for twin in twins]
    own = ""
    if model not in twins and model.cell in STEPS_BACK:
        own = f'curves["model"] = gradient_sizes(model, {model.cell}_step_back, prefix)\n'
    cells = [
        *opening(model, reading.text, with_gates=True),
        Cell(
            _("Carry the gradient back through a passage, in Shakespeare's plain RNN and LSTM."),
            GRADIENT.format(passage=remembering.text_for_twins(settings, state), files=names, own=own),
        ),
        Cell(
            _("Wipe the state part of the way through the prefix, and read on."),
            WIPE.format(wipe=remembering.wipe_after(settings, reading.text)),
        ),
        Cell(
            _("Some units of the hidden state after each character."),
            UNITS.format(units=remembering.units_shown(settings, reading)),
        ),
    ]
    exercises = (
        _("Plot the probability that a wipe moves against the place of the wipe."),
        _("Try other passages. At what distance does the LSTM's gradient overtake the plain RNN's, if ever?"),
    )
    files = dict(zip(["model.npz", *names], [model, *twins], strict=True))
    return Notebook(
        _("What a network remembers"),
        cells,
        exercises,
        {name: weights_file(each) for name, each in files.items()},
    )
