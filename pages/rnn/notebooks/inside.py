"""The notebooks of Inside and Gates."""

from core.i18n import _

from ...frame.notebook import Cell, Notebook
from .. import gating, sources
from ..pictures.blocks import EXAMPLE
from ..settings import Settings
from ..state import State
from .opening import opening, weights_file

UNROLLED = """
for name, weight in model.w.items():
    print(name, weight.shape)
guesses = [model.alphabet[model.predict(state).argmax()] for state in states[1:]]
steps = [f"{t}: {seen!r} → {guess!r}" for t, (seen, guess) in enumerate(zip(prefix, guesses), start=1)]
H = np.array([state["H"][:16] for state in states[1:]])  # (steps, 16)
go.Figure(go.Heatmap(x=steps, z=H.T, zmin=-1, zmax=1, colorscale="RdBu_r")).show()
results = dict(parameters=sum(weight.size for weight in model.w.values()), alphabet=len(model.alphabet))
"""
PRODUCT = """
{example}
print(X @ W_xh + H @ W_hh, one_product(X, H, W_xh, W_hh), sep="\\n\\n")

t = {t}
X, H, W_xh = model.X(prefix[t - 1]), states[t - 1]["H"], model.w["W_xh"]
W_hh = model.w.get("W_hh", np.zeros((len(H), len(H))))
print(np.abs(X @ W_xh + H @ W_hh - one_product(X, H, W_xh, W_hh)).max())
"""
SOFTMAX = """
O = output(model.w, states[t]["H"])
p = softmax(O, temperature={temperature})
show_bars(model, softmax=p)
if t < len(prefix) and prefix[t] in model.alphabet:
    label = model.alphabet.index(prefix[t])
    results["label_probability"] = p[label]
    print(repr(prefix[t]), p[label], -np.log(p[label]), cross_entropy(O, label))
"""
SIZES = """
go.Figure(go.Bar(x=[len(model.alphabet), {words}], y={names!r}, orientation="h")).show()
"""
GATE = """
gate_name, unit, t, forced = {gate!r}, {unit}, {t}, {forced!r}
shown = model.read(prefix, forced=forced)
for name, values in shown[t].items():
    print(name, values[unit - 1])
openness = [state[gate_name][unit - 1] for state in shown[1:]]
go.Figure(go.Bar(y=openness, text=list(prefix)), dict(yaxis_title=gate_name, yaxis_range=[0, 1])).show()
"""
FORCING = """
before, after = model.predict(states[t]), model.predict(shown[t])
show_bars(model, learned=before, forced=after)
results = dict(gate_value=openness[t - 1], gate_moved=np.abs(after - before).sum() / 2)
"""


def inside(settings: Settings, state: State) -> Notebook:
    reading = sources.with_steps(settings, state)
    model, t = reading.model, sources.step_of(settings, reading.text)
    example = "\n".join(f"{name} = np.array({matrix.tolist()})" for name, matrix in EXAMPLE.items())
    cells = [
        *opening(model, reading.text),
        Cell(_("The shared weights, and each step's character, first 16 units and best guess."), UNROLLED),
        Cell(
            _("Two products equal one: in the small example, then in this model."),
            PRODUCT.format(example=example, t=t),
        ),
        Cell(
            _("Softmax, and the loss against the label: at this temperature, then at 1 as in training."),
            SOFTMAX.format(temperature=settings.temperature),
        ),
    ]
    if model.distinct_words is not None:
        names = [str(_("different characters")), str(_("different words"))]
        about = _("The alphabet beside the words, which were counted when the model was trained.")
        cells.append(Cell(about, SIZES.format(words=model.distinct_words, names=names)))
    exercises = (
        _("Work out the number of parameters from the shapes. What would twice the hidden units make it?"),
        _("Average `cross_entropy` over every step of a sentence, and of the same sentence backwards."),
    )
    return Notebook(_("Inside a character RNN"), cells, exercises, {"model.npz": weights_file(model)})


def gates(settings: Settings, state: State) -> Notebook:
    reading = sources.with_steps(settings, state)
    model = reading.model
    code = GATE.format(
        gate=f"{gating.gate(settings, model)}_gate",
        unit=gating.unit(settings, model),
        t=sources.step_of(settings, reading.text),
        forced=gating.forced(settings, model),
    )
    cells = [
        *opening(model, reading.text),
        Cell(_("One unit's numbers at step t, and its gate at each character. 1 is open."), code),
        Cell(_("The next guess, as learned and with the gates in `forced` held still."), FORCING),
    ]
    exercises = (
        _("Force each gate to 0, 0.5 and 1 in turn. Which change moves the most probability?"),
        _("Find the unit whose gate is most open on average, and plot its state over the text."),
    )
    return Notebook(_("The gates of a cell"), cells, exercises, {"model.npz": weights_file(model)})
