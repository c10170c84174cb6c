"""Every setting of the character RNN lab. Those of training are in training/settings.py."""

from dataclasses import dataclass

from core.i18n import _, pgettext

from ..frame.settings import choice, kept, number, text
from .labels import GATES, MODELS
from .state import LOADED
from .training.settings import TrainingSettings
from .training.state import MODEL

LONGEST_PREFIX = 2_000
PREDICTING_VIEWS = ("predict", "inside", "gates", "memory")
ABOUT_ONE_MODEL = ("prefix", "at", "wipe", "unit")
TOPICS: dict[str | None, str] = {
    "gradient": _("How far back"),
    "wipe": _("Wipe it"),
    "units": _("What it holds"),
}


@dataclass(frozen=True)
class Settings(TrainingSettings):
    view: str = choice(
        "predict",
        _("View"),
        _("What to look at."),
        {
            "predict": _("Predict"),
            "inside": _("Inside"),
            "gates": _("Gates"),
            "memory": _("Memory"),
            "train": _("Train"),
            "compare": _("Compare"),
        },
    )
    model: str = choice(
        "shakespeare-rnn", _("Model"), _("Which network reads your prefix."), MODELS, resets=ABOUT_ONE_MODEL
    )
    loaded: str | None = kept(
        LOADED,
        when={"model": "own"},
        absent=_("No saved model is loaded, so a Shakespeare model is predicting."),
        views=PREDICTING_VIEWS,
        resets=ABOUT_ONE_MODEL,
    )
    trained: str | None = kept(
        MODEL,
        when={"model": "trained"},
        absent=_("No model trained here is in use, so a Shakespeare model is predicting."),
        views=PREDICTING_VIEWS,
        resets=ABOUT_ONE_MODEL,
    )
    prefix: str | None = text(_("Prefix"), _("The text so far."), LONGEST_PREFIX, resets=("at",))

    temperature: float = number(
        1.0, _("Temperature"), _("Lower is more cautious; 0 takes the most likely."), 0.0, 2.0, 0.05
    )
    top_k: int = number(0, _("Top-k"), _("Keep only the k most likely characters. 0 keeps all."), 0, 50)
    top_p: float = number(
        1.0, _("Top-p"), _("Keep the fewest characters whose probabilities reach p."), 0.05, 1.0, 0.05
    )
    length: int = number(160, _("Continuation length"), _("How many characters to write."), 20, 1_000, 20)
    seed: int = number(
        0, _("Seed"), _("The same seed writes the same text and trains the same model."), 0, 99_999
    )

    part: str = choice(
        "network",
        _("Part of the network"),
        "",
        {
            "network": _("Unrolled"),
            "product": _("One product"),
            "output": _("Softmax"),
            "size": _("Alphabet"),
        },
    )
    shapes: str = choice(
        "classic", _("Shapes"), "", {"classic": _("A small example"), "model": _("This model")}
    )
    at: int = number(
        0,
        pgettext("count", "Step"),
        _("The step whose numbers are shown. You can also click it."),
        0,
        LONGEST_PREFIX,
    )
    unit: int = number(0, _("Hidden unit"), _("The unit whose numbers colour the text."), 0, 1_024)

    gate: str = choice("forget", _("Gate"), "", GATES)
    force: str = choice(
        "free",
        _("Force the gate"),
        "",
        {"free": _("As learned"), "shut": _("Force shut"), "open": _("Force open")},
    )

    topic: str | None = choice(
        None,
        _("Topic"),
        "",
        TOPICS,
    )
    wipe: int = number(
        0, _("Characters to forget"), _("The state is set to zero after this many."), 0, LONGEST_PREFIX
    )

    @property
    def memory_topic(self) -> str:
        """A link that names a wipe or a unit, and no topic, opens on that."""
        if self.topic is not None:
            return self.topic
        if self.wipe:
            return "wipe"
        return "units" if self.unit else "gradient"
