"""Which model is in use, and what it makes of the prefix."""

from core.errors import InputError, quote_some
from core.i18n import _
from core.rnn.alphabet import normalise
from core.rnn.cells import GATES
from core.rnn.model import CharacterModel
from core.rnn.reading import Reading
from core.rnn.storage import BUNDLED, HELICOPTER, bundled_model, load_model
from core.textbook.rnn import State as HiddenState

from ..runtime.kept import Kept
from ..runtime.memory import cached
from .painting import visible
from .settings import LONGEST_PREFIX, Settings
from .state import State
from .training.state import learned_from

TWINS = ("shakespeare-rnn", "shakespeare-lstm")  # two kinds of network that learned one text
GATED = ("shakespeare-lstm", "tang-poems", "soseki")
# Longer than each model's own prefix, for pictures that need some distance.
HAMLET = (
    "To be, or not to be, that is the question: whether 'tis nobler in the mind to suffer "
    "the slings and arrows of outrageous fortun"
)
PASSAGES = {
    "shakespeare-rnn": HAMLET,
    "shakespeare-lstm": HAMLET,
    "names": "olivia\nnoah\namelia\nalexander\nisabella\nchristopher\nmar",
    "tang-poems": "白日依山尽，黄河入海流。欲穷千里目，更上一层",
    "soseki": "吾輩は猫である。名前はまだ無い。どこで生れたかとんと見当がつかぬ。何でも薄暗いじめじめ",
    "helicopter": HELICOPTER[:-1],
}
EMPTY = _("The prefix is empty, so there are no steps to show. Type a few characters.")
STRETCH = 16  # characters whose states are kept together


@cached
def _opened(work: Kept) -> CharacterModel:
    return load_model(work.content())


def own_work(settings: Settings, state: State) -> Kept | None:
    return {"own": state.loaded, "trained": state.trained}.get(settings.model)


def chosen_model(settings: Settings, state: State) -> CharacterModel:
    """Where the visitor's own is absent, the frame says that this is Shakespeare."""
    work = own_work(settings, state)
    if work is not None:
        return _opened(work)
    return bundled_model(settings.model if settings.model in BUNDLED else TWINS[0])


def stand_in(settings: Settings, state: State) -> str | None:
    """The bundled LSTM that Gates shows for a model with no gates: the one that can read most of its text."""
    model = chosen_model(settings, state)
    if settings.view != "gates" or model.cell in GATES:
        return None
    return _best_gated_reader(model)


@cached
def _best_gated_reader(model: CharacterModel) -> str:
    return min(GATED, key=lambda name: len(bundled_model(name).alphabet.missing_from(model.prefix)))


def model_of(settings: Settings, state: State) -> CharacterModel:
    name = stand_in(settings, state)
    return bundled_model(name) if name else chosen_model(settings, state)


def training_text(settings: Settings, state: State) -> str:
    """Empty where it is not at hand."""
    if settings.model == "trained" and state.trained is not None:
        return learned_from(state.trained, state)
    return HELICOPTER if settings.model == "helicopter" else ""


def typed_prefix(settings: Settings, fallback: str) -> str:
    """↵ is how a line end is shown, so it can be typed as one too."""
    prefix = fallback if settings.prefix is None else settings.prefix
    return normalise(prefix.replace("↵", "\n"))[:LONGEST_PREFIX]


@cached
def _own_passage(model: CharacterModel) -> str:
    """Its text may not be at hand, so the model writes one."""
    return model.prefix + model.generate(model.prefix, 100)


def prefix_of(settings: Settings, state: State) -> str:
    model = model_of(settings, state)
    if settings.view == "memory" and settings.memory_topic != "wipe":
        return typed_prefix(settings, PASSAGES.get(settings.model) or _own_passage(model))
    return typed_prefix(settings, model.prefix)


@cached
def _last_stretch(model: CharacterModel, text: str, **forced: float) -> list[HiddenState]:
    """The states at the end of a text that is cut into stretches, the last of which may be short."""
    before = text[: (len(text) - 1) // STRETCH * STRETCH]
    start = _last_stretch(model, before, **forced)[-1] if before else model.start_state
    return list(model.walk(model.alphabet.encode(text[len(before) :]), start, forced))


def reading(model: CharacterModel, text: str, **forced: float) -> Reading:
    """Texts that start alike share their stretches, so a keystroke reads only the last few characters."""
    states = [model.start_state]
    for start in range(0, len(text), STRETCH):
        states += _last_stretch(model, text[: start + STRETCH], **forced)
    return Reading(model, text, states)


def reading_of(settings: Settings, state: State) -> Reading:
    return reading(model_of(settings, state), prefix_of(settings, state))


def with_steps(settings: Settings, state: State) -> Reading:
    found = reading_of(settings, state)
    if not found.text:
        raise InputError(EMPTY)
    return found


def step_of(settings: Settings, text: str) -> int:
    """Unless one is chosen it is the last, or for Softmax the last that has a label."""
    if settings.at:
        return min(settings.at, len(text))
    if settings.view == "inside" and settings.part == "output" and len(text) > 1:
        return len(text) - 1
    return len(text)


def unknown_characters(model: CharacterModel, text: str) -> str:
    missing = [visible(character) for character in model.alphabet.missing_from(text)]
    if not missing:
        return ""
    return _("The model never saw {characters}, so it reads nothing there.", characters=quote_some(missing))
