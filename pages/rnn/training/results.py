"""What Train and Compare leave in the workspace. These fields are part of its saved format."""

from dataclasses import dataclass

from core.i18n import _
from core.rnn.curves import Check, Curves
from core.rnn.plan import RnnSettings

from ...runtime.kept import Kind
from ...widgets.kept_texts import TextAbout


@dataclass(frozen=True)
class RunInputs:
    text: str  # the identity of a `Source`
    settings: RnnSettings


@dataclass(frozen=True)
class RunAbout:
    inputs: RunInputs
    curves: Curves
    samples: tuple[str, ...]  # what the network wrote at each of the curves' checks
    stopped: bool = False


@dataclass(frozen=True)
class RunSoFar:
    """For the live view. It is never saved."""

    about: RunAbout
    latest: Check | None  # the training loss since the last check


@dataclass(frozen=True)
class ContestInputs:
    text: str
    steps: int
    seed: int


@dataclass(frozen=True)
class ContestAbout:
    """The content is a zip: each network's model file, and its loss at each held-out character."""

    inputs: ContestInputs
    curves: tuple[Curves, ...]  # one for each kind of network


OWN_TEXT = Kind("rnn-text", TextAbout, _("Text for the RNN"), suffix=".txt")
MODEL = Kind("character-model", RunAbout, _("Trained character model"), suffix=".safetensors")
CONTEST = Kind("character-contest", ContestAbout, _("Comparison of character models"), suffix=".zip")
