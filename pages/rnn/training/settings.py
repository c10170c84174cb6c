"""The settings of Train and Compare. The lab's own `Settings` adds the rest, with `seed` and `prefix`."""

from dataclasses import dataclass

from core.i18n import _, pgettext

from ...frame.settings import choice, kept, labelled, number, switch
from ..labels import CELLS
from .results import OWN_TEXT
from .source import DEFAULT_SAMPLE, SAMPLES

OPENINGS = {"ja": {"text": "stories-ja"}, "zh": {"text": "stories-zh"}}
# A plain RNN this wide explodes under plain descent at α = 1, unless its gradient is clipped.
EXPLOSIVE = {
    "cell": "rnn", "optimiser": "sgd", "rate": 1.0, "hidden": 256,
    "dropout": False, "budget": "steps", "steps": 200,
}  # fmt: skip


@dataclass(frozen=True)
class TrainingSettings:
    text: str = choice(
        DEFAULT_SAMPLE,
        _("Text to learn from"),
        _("A sample, or your own."),
        {name: label for name, (label, _read) in SAMPLES.items()} | {"own": _("Upload or paste")},
        resets=("prefix",),  # it may quote the visitor's text, which must stay out of the link
    )
    own_text: str | None = kept(
        OWN_TEXT,
        when={"text": "own"},
        absent=_("Upload or paste a text in the sidebar. Until then, this is the list of made-up names."),
        views=("train", "compare"),
        resets=("prefix",),
    )
    cell: str = choice(
        "lstm",
        _("Network"),
        _("The gated cells remember for longer."),
        {cell: CELLS[cell] for cell in ("rnn", "gru", "lstm")},
    )
    budget: str = choice(
        "seconds",
        _("Train for"),
        _("A time is turned into a size and a number of steps that suit this computer."),
        {"seconds": _("A time"), "steps": _("Steps")},
    )
    seconds: int = choice(
        15, _("Seconds"), _("A short text may be done sooner."), labelled([2, 5, 10, 15, 30, 60, 120, 300])
    )
    steps: int = number(300, _("Steps"), _("Each step changes the weights once."), 1, 1_000_000, 100)
    hidden: int = choice(
        0,
        _("Hidden units"),
        _("The size of the state."),
        {0: _("auto"), **labelled([8, 16, 32, 64, 96, 128, 160, 192, 224, 256, 512])},
    )
    optimiser: str = choice(
        "tuned",
        _("Optimiser"),
        _("Tuned is Muon and Adam, which set the size of their own steps. Plain is the textbook's descent."),
        {"tuned": pgettext("optimiser", "Tuned"), "sgd": _("Plain descent")},
    )
    rate: float = choice(
        1.0,
        _("Learning rate"),
        _("A multiple of the tuned rates. For plain descent it is α itself."),
        labelled([0.1, 0.3, 1.0, 3.0, 10.0], "g"),
    )
    clip: float = choice(
        1.0,
        _("Clip the gradient at"),
        _("A longer gradient is shortened to this length."),
        {**labelled([0.1, 0.3, 1.0, 3.0, 10.0], "g"), 0.0: _("off")},
    )
    dropout: bool = switch(
        True, _("Dropout"), _("Hides random units once the text repeats, against memorising.")
    )
