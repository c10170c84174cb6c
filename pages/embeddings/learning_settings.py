"""The settings of The layer, Train and Not word2vec."""

from dataclasses import dataclass

from core.embeddings.findings import LABEL_COUNTS
from core.i18n import _

from ..frame.settings import choice, kept, labelled, number, switch, text
from .learning_state import LABELLED, OWN_TEXT

MOST_STEPS = 200  # taken one at a time
LONGEST_SENTENCES = 1_000  # characters
AFRESH = ("taken", "replay")  # One step starts again
METHOD_NAMES = {"skipgram": _("Skip-gram"), "cbow": "CBOW"}
LEARNING_OPENINGS = {
    "ja": {"text": "teaching-ja", "reviews": "ja"},
    "zh": {"text": "teaching-zh", "reviews": "zh"},
}


@dataclass(frozen=True)
class LearningSettings:
    bias: bool = switch(False, _("Add a bias"), _("Adds a made-up number to each output."))
    activation: bool = switch(False, _("Add an activation"), _("ReLU turns each negative output into 0."))
    backward: bool = switch(False, _("Backward pass"), _("Shows which weights would learn."))
    padding: bool = switch(False, _("Make this word the padding_idx"), _("Its row is zero and never learns."))
    max_norm: float = number(
        0.0, "max_norm", _("A longer row is shrunk to this length when looked up. 0 is off."), 0.0, 5.0, 0.25
    )

    stage: str = choice(
        "whole",
        _("What to train on"),
        _("Follow every number on a few sentences, or train on a whole text."),
        {"one_step": _("One step"), "whole": _("A whole text")},
    )
    method: str = choice(
        "skipgram",
        _("Objective"),
        _("Skip-gram guesses a neighbour from a word. CBOW guesses a word from its neighbours."),
        METHOD_NAMES,
        resets=AFRESH,
    )
    seed: int = number(0, _("Seed"), _("Fixes everything that is drawn at random."), 0, 99_999, resets=AFRESH)

    sentences: str | None = text(
        _("Sentences, one on each line"), "", longest=LONGEST_SENTENCES, private=False, resets=AFRESH
    )
    step_window: int = number(
        2, _("Window"), _("How many words on each side count as neighbours."), 1, 4, resets=AFRESH
    )
    step_negatives: int = number(
        2, _("Noise words"), _("Random words to push away at each step."), 1, 4, resets=AFRESH
    )
    step_rate: float = number(
        0.2, _("Learning rate α"), _("How far each step moves."), 0.05, 1.0, 0.05, resets=AFRESH
    )
    taken: int = number(0, _("Steps taken"), "", 0, MOST_STEPS, resets=("replay",))
    replay: bool = switch(False, _("Show the run"), "")

    own_text: str | None = kept(
        OWN_TEXT,
        when={"text": "own"},
        absent=_("Until you upload or paste a text, this is a made-up one."),
        views=("train",),
    )
    window: int = number(5, _("Window"), _("How many words on each side count as neighbours."), 1, 12)
    centre: int = number(4, _("Slide the window"), _("The position of the centre word."), 1, 24)
    dimensions: int = number(48, _("Dimensions"), _("The length of each vector."), 2, 300)
    negatives: int = number(5, _("Noise words"), _("Random words to push away at each step."), 1, 20)
    sample: float = choice(
        1e-3,
        _("Thin out words above"),
        _("A word that makes up more than this share of the text is often skipped. 0 keeps all."),
        labelled([0.0, 1e-5, 1e-4, 1e-3, 1e-2], "g"),
    )
    min_count: int = number(
        0,
        _("Minimum count"),
        _("Rarer words are left out. With 0, a count is chosen to suit the text."),
        0,
        50,
    )
    epochs: int = number(
        0, _("Epochs"), _("Passes over the text. With 0, a number is chosen to suit its length."), 0, 100
    )

    experiment: str = choice(
        "geometry",
        _("Experiment"),
        _("Two ways to see the difference."),
        {"geometry": _("Four objectives"), "transplant": _("Transplant")},
    )
    giveaway: bool = switch(
        True, _("Giveaway phrases"), _("Some made-up reviews end in a phrase that gives their label away.")
    )
    labels: int = choice(
        40, _("Texts with a label"), _("How many texts the classifier learns from."), labelled(LABEL_COUNTS)
    )
    reviews: str = choice(
        "en",
        _("Texts to learn from"),
        _("A sample, or your own."),
        {
            "en": _("Made-up reviews in English"),
            "ja": _("Made-up reviews in Japanese"),
            "zh": _("Made-up reviews in Chinese"),
            "own": _("A table of your own"),
        },
    )
    table: str | None = kept(
        LABELLED,
        when={"reviews": "own"},
        absent=_("No table is uploaded yet, so these are the made-up reviews."),
        views=("objectives",),
        resets=("text_column", "label_column"),
    )
    text_column: str | None = text(_("Column of texts"), _("What the layer reads."))
    label_column: str | None = text(_("Column of labels"), _("What the classifier must tell."))

    # Last, because its name hides the function above.
    text: str = choice(
        "teaching",
        _("Text to learn from"),
        _("A sample, or your own."),
        {
            "teaching": _("A made-up text in English"),
            "teaching-ja": _("A made-up text in Japanese"),
            "teaching-zh": _("A made-up text in Chinese"),
            "reference": _("Python's reference prose"),
            "own": _("Upload or paste"),
        },
        resets=AFRESH,
    )
