"""Every setting of the regression lab."""

from ..common.controls import Choice, Controls, Number, Several, Switch, Text, labelled

CONTROLS = add = Controls("regression")

VIEW = add(
    Choice(
        "view",
        "View",
        "compare",
        "What to look at.",
        {
            "compare": "Compare",
            "derivation": "Derivation",
            "convergence": "Why it converges",
            "cost": "Cost and precision",
            "result": "Result",
        },
    )
)

FEATURES = add(Several("features", "Features", None, "The columns to predict from.", names_data=True))
TARGET = add(Text("target", "Target", None, "The column to predict."))
SOURCE = add(
    Choice(
        "data",
        "Data",
        "generated",
        "Where the rows come from.",
        {
            "generated": "Generated",
            "diabetes": "Diabetes (real)",
            "editable": "A small table to edit",
            "own": "Upload or paste",
        },
        resets=[TARGET, FEATURES],
    )
)

ROWS = add(
    Choice(
        "rows", "Rows", 100, "How many examples, m.", labelled([5, 10, 20, 50, 100, 1_000, 10_000, 100_000])
    )
)
WIDTH = add(Number("width", "Number of features", 1, "How many inputs, n.", 1, 20, resets=[TARGET, FEATURES]))
NOISE = add(Number("noise", "Noise", 2.0, "The standard deviation of the noise added to y.", 0.0, 10.0, 0.25))
CORRELATION = add(Number("correlation", "Correlation", 0.0, "Between every two features.", 0.0, 0.99, 0.01))
SCALES = add(
    Choice(
        "scales",
        "Unequal scales",
        1,
        "How many times wider the last feature is.",
        labelled([1, 3, 10, 100, 1_000]),
    )
)
OUTLIERS = add(Number("outliers", "Outliers", 0.0, "The share of rows that are far off.", 0.0, 0.3, 0.01))
CURVE = add(Number("curve", "Curve", 0.0, "Adds this much x1² to y.", -3.0, 3.0, 0.25))
DUPLICATE = add(
    Switch("duplicate", "Duplicate x1", False, "Add an exact copy of the first feature.", resets=[FEATURES])
)
SEED = add(Number("seed", "Seed", 0, "The same seed gives the same data, split and random steps.", 0, 99_999))

DEGREE = add(Number("degree", "Polynomial degree", 1, "Adds x², x³, … for each feature.", 1, 12))
INTERCEPT = add(
    Switch("intercept", "Intercept", True, "Include θ₀, so that the fit need not pass through 0.")
)
RIDGE = add(
    Number("ridge", "Ridge λ", 0.0, "Adds λ Σθⱼ² to the sum of squares, in original units.", 0.0, 1e12, 1.0)
)
HELD_OUT = add(
    Number("held_out", "Held-out share", 0.0, "Rows kept aside to measure the error on.", 0.0, 0.5, 0.05)
)

STANDARDISE = add(
    Switch("standardise", "Standardise the features", True, "Descend on features with mean 0 and spread 1.")
)
RATE_FROM = add(
    Choice(
        "rate_from",
        "Learning rate α",
        "auto",
        "Automatic is always stable.",
        {
            "auto": "Auto",
            "limit": "× limit",
            "typed": "Typed",
        },
    )
)
SHARE = add(
    Number("share", "Times the largest stable rate", 0.5, "Above 1, descent diverges.", 0.01, 1.2, 0.01)
)
RATE = add(Number("rate", "α", 0.01, "The size of each step, for each unit of slope.", 1e-30, 1e6, 0.01))
METHODS = add(Several("methods", "Methods in the race", ["batch"], "All start from θ = 0."))
STEPS = add(
    Number(
        "steps",
        "Most steps",
        0,
        "Descent stops here even if it has not arrived. 0 allows what it should need.",
        0,
        100_000,
        500,
    )
)

SURFACE = add(Switch("bowl", "3-D bowl", False, "Draw the cost as a surface that you can turn."))
TURN = add(Number("turn", "Turn the bowl", 30, "In degrees, about the upright axis.", 0, 360, 15))
ACROSS = add(Text("across", "Slice: across", None, "The coefficient on the contours' horizontal axis."))
UP = add(Text("up", "Slice: up", None, "The coefficient on the contours' vertical axis."))
STAGE = add(
    Choice(
        "stage",
        "Step",
        1,
        "The derivation, a step at a time.",
        {
            1: "1 Model",
            2: "2 Slopes",
            3: "3 Set to zero",
            4: "4 Rows of Xᵀ",
            5: "5 Stack",
            6: "6 Solve",
            7: "7 Check",
        },
    )
)
