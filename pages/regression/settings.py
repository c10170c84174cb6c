"""Every setting of the regression lab."""

from dataclasses import dataclass

from core import limits
from core.i18n import _

from ..frame.settings import choice, declare, kept, labelled, number, several, switch, text
from .hand.settings import HandSettings
from .spelling import Descent, Pin, Start
from .table_store import TABLE

VIEWS = {
    "hand": _("By hand"),
    "compare": _("Compare"),
    "derivation": _("Derivation"),
    "overfitting": _("Overfitting"),
    "convergence": _("Why it converges"),
    "result": _("Result"),
    "cost": _("Speed and precision"),
}
SOURCES = {
    "generated": _("Generated"),
    "hand": _("My points from By hand"),
    "diabetes": _("Diabetes (real)"),
    "editable": _("A small table to edit"),
    "own": _("Upload or paste"),
}
STAGES = {
    1: _("1 Model"),
    2: _("2 Slopes"),
    3: _("3 Set to zero"),
    4: _("4 Rows of Xᵀ"),
    5: _("5 Stack"),
    6: _("6 Solve"),
    7: _("7 Check"),
}
RATES = {"auto": _("Auto"), "limit": _("× limit"), "typed": _("Typed")}
# A start and a pinned run hold coefficients, which mean nothing in another model.
OF_MODEL = ("start", "pinned")
OF_TABLE = ("target", "features", *OF_MODEL)


@dataclass(frozen=True)
class Settings(HandSettings):
    view: str = choice("compare", _("View"), "", VIEWS)

    data: str = choice("generated", _("Data"), _("Where the rows come from."), SOURCES, resets=OF_TABLE)
    table: str | None = kept(
        TABLE,
        when={"data": "own"},
        absent=_("Until you upload or paste a table, this is generated data."),
        resets=OF_MODEL,
    )
    target: str | None = text(_("Target"), _("The column to predict."), resets=OF_MODEL)
    features: tuple[str, ...] | None = several(
        None, _("Features"), _("The columns to predict from."), private=True, resets=OF_MODEL
    )

    rows: int = choice(
        100,
        _("Number of rows"),
        _("How many examples, m."),
        labelled([5, 10, 20, 50, 100, 1_000, 10_000, 100_000]),
    )
    width: int = number(1, _("Number of features"), _("How many inputs, n."), 1, 20, resets=OF_TABLE)
    noise: float = number(
        2.0, _("Noise"), _("The standard deviation of the noise added to y."), 0.0, 10.0, 0.25
    )
    correlation: float = number(0.0, _("Correlation"), _("Between every two features."), 0.0, 0.99, 0.01)
    scales: int = choice(
        1,
        _("Unequal scales"),
        _("How many times wider the last feature is."),
        labelled([1, 3, 10, 100, 1_000]),
    )
    outliers: float = number(0.0, _("Outliers"), _("The share of rows that are far off."), 0.0, 0.3, 0.01)
    curve: float = number(0.0, _("Curve"), _("Adds this much x1² to y."), -3.0, 3.0, 0.25)
    duplicate: bool = switch(
        False, _("Duplicate x1"), _("Add an exact copy of the first feature."), resets=("features", *OF_MODEL)
    )

    degree: int = number(
        1, _("Polynomial degree"), _("Adds x², x³, … for each feature."), 1, 12, resets=OF_MODEL
    )
    intercept: bool = switch(
        True, _("Intercept"), _("Include θ₀, so that the fit need not pass through 0."), resets=OF_MODEL
    )
    ridge: float = number(
        0.0, _("Ridge λ"), _("Adds λ Σθⱼ² to the sum of squares, in original units."), 0.0, 1e12, 1.0
    )
    held_out: float = number(
        0.0, _("Held-out share"), _("Rows kept aside to measure the error on."), 0.0, 0.5, 0.05
    )

    standardise: bool = switch(
        True,
        _("Standardise the features"),
        _("Descend on features with mean 0 and spread 1."),
        resets=("start",),
    )
    rate_from: str = choice(
        "auto", _("Learning rate α"), _("Auto picks a rate that suits each method."), RATES
    )
    share: float = number(
        0.5, _("Times batch descent's limit"), _("Above 1, batch descent diverges."), 0.01, 2.0, 0.01
    )
    rate: float = number(0.01, "α", _("The size of each step, for each unit of slope."), 1e-30, 1e6, 0.01)
    methods: tuple[str, ...] = several(("batch",), _("Methods in the race"), _("All start from the same θ."))
    steps: int = number(
        0,
        _("Most steps"),
        _("Descent stops here even if it has not arrived. 0 allows what it should need."),
        0,
        limits.DESCENT_STEPS,
        500,
    )
    start: tuple[float, ...] = declare(Start(default=(), label=_("Start"), help=""))
    pinned: Descent | None = declare(Pin(default=None, label=_("Pinned run"), help=""))

    bowl: bool = switch(False, _("3-D bowl"), _("Draw the cost as a surface. Drag it to turn it."))
    turn: int = number(30, _("Turn the bowl"), _("In degrees, about the upright axis."), 0, 360, 15)
    across: str | None = text(_("Slice: across"), _("The coefficient on the contours' horizontal axis."))
    up: str | None = text(_("Slice: up"), _("The coefficient on the contours' vertical axis."))
    stage: int = choice(1, _("Step of the derivation"), "", STAGES)
