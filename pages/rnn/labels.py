"""What the lab calls its networks, models and gates."""

from core.i18n import _

CELLS = {"stateless": _("No state"), "rnn": _("Plain RNN"), "gru": "GRU", "lstm": "LSTM"}
MODELS = {
    "shakespeare-rnn": _("Shakespeare, plain RNN"),
    "shakespeare-lstm": _("Shakespeare, LSTM"),
    "names": _("First names"),
    "tang-poems": _("唐诗 Tang poems"),
    "soseki": _("漱石 Sōseki"),
    "helicopter": _("想要有直升机 (six characters)"),
    "trained": _("Trained here"),
    "own": _("Load a saved model"),
}
_SHAKESPEARE = _("Shakespeare's plays (public domain), as compiled for karpathy/char-rnn")
CREDITS = {  # a model's file has its credit in one language only
    "shakespeare-rnn": _SHAKESPEARE,
    "shakespeare-lstm": _SHAKESPEARE,
    "names": _("US Social Security data, through karpathy/makemore"),
    "tang-poems": _("Tang poems (public domain), from chinese-poetry/chinese-poetry"),
    "soseki": _("Natsume Sōseki's I Am a Cat and Kokoro (public domain), from Aozora Bunko"),
}
GATES = {
    "forget": _("forget gate"),
    "input": _("input gate"),
    "output": _("output gate"),
    "update": _("update gate"),
    "reset": _("reset gate"),
}
