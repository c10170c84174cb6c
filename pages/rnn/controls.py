"""Every setting of the character RNN lab."""

from ..common.controls import Choice, Controls, Number, Switch, Text, labelled

CONTROLS = add = Controls("rnn")
CELLS = {"stateless": "No state", "rnn": "Plain RNN", "gru": "GRU", "lstm": "LSTM"}

VIEW = add(
    Choice(
        "view",
        "View",
        "predict",
        "What to look at.",
        {
            "predict": "Predict",
            "inside": "Inside",
            "memory": "Memory",
            "train": "Train",
            "compare": "Compare",
        },
    )
)

STEP = add(Number("at", "Step", 0, "The step whose numbers are shown. You can also click it.", 0, 2_000))
WIPE = add(Number("wipe", "Wipe the state after … characters", 0, "Sets the state to zero there.", 0, 2_000))
UNIT = add(Number("unit", "Hidden unit", 0, "The unit that is painted over the text.", 0, 1_024))
PREFIX = add(Text("prefix", "Prefix", None, "The text so far. ↵ stands for a line end.", longest=2_000))
MODEL = add(
    Choice(
        "model",
        "Model",
        "shakespeare-rnn",
        "Which network reads your prefix.",
        {
            "shakespeare-rnn": "Shakespeare, plain RNN",
            "shakespeare-lstm": "Shakespeare, LSTM",
            "names": "First names",
            "tang-poems": "唐诗 Tang poems",
            "soseki": "漱石 Sōseki",
            "helicopter": "想要有直升机 (six characters)",
            "trained": "Trained here",
            "own": "Load a saved model",
        },
        resets=[PREFIX, STEP, WIPE, UNIT],
    )
)

TEMPERATURE = add(
    Number(
        "temperature", "Temperature", 1.0, "Lower is more cautious; 0 takes the most likely.", 0.0, 2.0, 0.05
    )
)
TOP_K = add(Number("top_k", "Top-k", 0, "Keep only the k most likely characters. 0 keeps all.", 0, 50))
TOP_P = add(
    Number("top_p", "Top-p", 1.0, "Keep the fewest characters whose probabilities reach p.", 0.05, 1.0, 0.05)
)
LENGTH = add(Number("length", "Continuation length", 160, "How many characters to write.", 20, 1_000, 20))
SEED = add(
    Number("seed", "Seed", 0, "The same seed writes the same text and trains the same model.", 0, 99_999)
)

TEXT = add(
    Choice(
        "text",
        "Text to learn from",
        "reference",
        "A sample, or your own.",
        {
            "reference": "Python's reference prose",
            "page": "One page of that prose",
            "source": "Python source code",
            "brackets": "Task: match brackets",
            "recall": "Task: recall after a delay",
            "own": "Upload or paste",
        },
    )
)
CELL = add(
    Choice(
        "cell",
        "Network",
        "lstm",
        "The gated cells remember for longer.",
        {"rnn": "RNN", "gru": "GRU", "lstm": "LSTM"},
    )
)
BUDGET = add(
    Choice(
        "budget",
        "Train for",
        "seconds",
        "A number of steps repeats exactly.",
        {"seconds": "A time", "steps": "Steps"},
    )
)
SECONDS = add(
    Choice(
        "seconds",
        "Seconds",
        15,
        "A short text may be done sooner.",
        labelled([2, 5, 10, 15, 30, 60, 120, 300]),
    )
)
STEPS = add(
    Choice(
        "steps", "Steps", 300, "Updates of the weights.", labelled([50, 100, 300, 600, 1_000, 3_000, 10_000])
    )
)
HIDDEN = add(
    Choice(
        "hidden",
        "Hidden units",
        0,
        "The size of the state.",
        {0: "auto", **labelled([8, 16, 32, 64, 128, 256, 512])},
    )
)
RATE = add(
    Choice(
        "rate",
        "Learning rate",
        1.0,
        "A multiple of the tuned rate.",
        {rate: f"× {rate:g}" for rate in (0.1, 0.3, 1.0, 3.0, 10.0)},
    )
)
CLIP = add(
    Choice(
        "clip",
        "Clip the gradient at",
        1.0,
        "A longer gradient is shortened to this.",
        labelled([0.1, 0.3, 1.0, 3.0, 10.0], "g"),
    )
)
DROPOUT = add(
    Switch("dropout", "Dropout", True, "Hides random units once the text repeats, against memorising.")
)
