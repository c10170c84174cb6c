"""The settings of the embeddings lab. Those of the views that train are in learning_settings.py."""

from dataclasses import dataclass

from core.embeddings.pretrained import MODELS
from core.embeddings.samples import TITLES, ready_groups
from core.i18n import LANGUAGES, _

from ..frame.settings import choice, kept, number, switch, text
from .kinds import QUESTIONS, UPLOAD
from .learning_settings import LearningSettings
from .learning_state import TRAINED

BUNDLED = {"bundled": "en", "japanese": "ja", "chinese": "zh"}  # each value of `vectors`, with its language
GROUPS = {name: TITLES[name] for language in LANGUAGES for name in ready_groups(language)}
SHOWN = {
    **GROUPS,
    "frequent": _("The most frequent words"),
    "near": _("The word's neighbourhood"),
    "typed": _("A list that I type"),
}
EXPLORING = ("map", "analogies", "layer")  # the views that show the chosen vectors
WORDS = ("word", "a", "b", "c", "sum", "from_", "to", "colour", "category")


@dataclass(frozen=True)
class Settings(LearningSettings):
    view: str = choice(
        "map",
        _("View"),
        "",
        {
            "map": _("Map"),
            "analogies": _("Analogies"),
            "layer": _("The layer"),
            "train": _("Train"),
            "objectives": _("Not word2vec"),
        },
    )

    vectors: str = choice(
        "bundled",
        _("Vectors"),
        _("Whose word vectors to explore."),
        {
            "bundled": _("English: Simple Wikipedia"),
            "japanese": _("Japanese: literature"),
            "chinese": _("Chinese: classical novels"),
            "trained": _("Trained here"),
            "own": _("Upload"),
            **{name: _("{model}'s input layer", model=name) for name in MODELS},
        },
        resets=WORDS,
    )
    upload: str | None = kept(
        UPLOAD,
        when={"vectors": "own"},
        absent=_("Until you upload vectors, these are the bundled ones."),
        views=EXPLORING,
        resets=WORDS,
    )
    trained: str | None = kept(
        TRAINED,
        when={"vectors": "trained"},
        absent=_("Until you train vectors in Train, these are the bundled ones."),
        views=EXPLORING,
        resets=WORDS,
    )
    first: int = number(
        0,
        _("Words to read from the next file"),
        _("For very large files: read only the first ones. 0 reads all."),
        0,
        5_000_000,
        10_000,
    )

    word: str | None = text(_("Word"), _("Type a word and press Enter, or click a dot."))
    picture: str = choice(
        "few",
        _("Picture"),
        "",
        {"few": _("A few words"), "all": _("Every word"), "numbers": _("As numbers")},
    )
    show: str = choice(
        "Four themes",
        _("Words on the map"),
        _("The groups are model-written."),
        SHOWN,
    )
    count: int = number(60, _("How many"), _("How many words to draw."), 10, 500, 10)
    words: str | None = text(_("Your words"), _("With spaces or commas between them."), longest=3_000)
    projection: str = choice(
        "pca",
        _("Projection"),
        _("PCA keeps the most spread, t-SNE keeps neighbours, and your axis runs between two words."),
        {"pca": "PCA", "tsne": "t-SNE", "axis": _("My axis")},
    )
    from_: str | None = text(_("From"), _("The word at the left end of the axis."))
    to: str | None = text(_("To"), _("The word at the right end of the axis."))
    solid: bool = switch(False, _("3-D"), _("Add a third axis. Drag the map to turn it."))
    colour: str | None = text(_("Colour by"), _("Clusters are found in the full space."))

    ask: str = choice(
        "boxes",
        _("Ask"),
        "",
        {"boxes": _("Three boxes"), "sum": _("A free sum"), "scorecard": _("Scorecard")},
    )
    a: str | None = text(_("This word"), "")
    b: str | None = text(_("is to this"), "")
    c: str | None = text(_("as this is to …?"), "")
    sum: str | None = text(_("A sum of words"), _("Join words with + and −. Brackets work too."))
    pairs: int = number(3, _("Further pairs"), _("The most other pairs to draw along the same arrow."), 0, 8)
    ranking: str = choice(
        "3CosAdd",
        _("Ranking"),
        _("Add the cosines, or multiply them."),
        {"3CosAdd": "3CosAdd", "3CosMul": "3CosMul"},
    )
    allow_inputs: bool = switch(
        False, _("Allow the inputs as answers"), _("Most demonstrations quietly leave them out.")
    )
    quiz: str = choice(
        "built-in",
        _("Questions"),
        _("The built-in questions are model-written."),
        {"built-in": _("Built in"), "own": _("Upload")},
        resets=("category",),
    )
    questions: str | None = kept(
        QUESTIONS,
        when={"quiz": "own"},
        absent=_("Until you upload questions, the scorecard asks the built-in ones."),
        views=("analogies",),
        resets=("category",),
    )
    category: str | None = text(_("Category"), "")
