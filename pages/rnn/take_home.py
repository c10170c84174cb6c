"""The character RNN lab's notebook."""

from dataclasses import asdict

from core.rnn.plan import RnnSettings
from core.rnn.storage import BUNDLED

from ..common.notebook import Cell, keywords, text_cell
from ..common.uploads import NamedText
from . import compare, predict, sources, train
from . import controls as c
from .watching import HELICOPTER, HELICOPTER_SETTINGS

TRAIN = "from chalklab.core.rnn.training import train_rnn\n\n"


def cells() -> list[Cell]:
    source = sources.TEXTS.current(sources.mine().text)
    if c.VIEW.value == "compare":
        return [text_cell(source), _contest()]
    if c.VIEW.value == "train":
        return [
            *_training(source, train.settings()),
            Cell("A sample.", "print(model.generate(model.prefix, 200))"),
        ]
    sampling = keywords(**asdict(predict.sampling()))
    return [
        *_model(),
        Cell(
            "The next character's probabilities.",
            f"prefix = {sources.reading().text!r}\n"
            f"probabilities = model.next_probabilities(prefix, {sampling})\n"
            "list(probabilities.items())[:10]",
        ),
        Cell(
            "A continuation.",
            f"written = model.generate(prefix, {c.LENGTH.value}, {sampling}, seed={c.SEED.value})\n"
            "print(prefix + written)",
        ),
        Cell(
            "The same by hand: one step for each character, then $O_t = H_t W_{hq} + b_q$.",
            "state = model.start_state\n"
            "for character in model.alphabet.encode(prefix):\n"
            "    state = model.step(character, state)\n"
            'O = state[0] @ model.weights["W_hq"] + model.weights["b_q"]\n'
            "model.alphabet.characters[O.argmax()]",
        ),
    ]


def _model() -> list[Cell]:
    name, run = c.MODEL.value, sources.mine().training.latest
    if name == "helicopter":
        return [
            Cell(
                "A tiny model.",
                f"{TRAIN}model = train_rnn({HELICOPTER!r}, {keywords(**HELICOPTER_SETTINGS)})",
            )
        ]
    if name in BUNDLED:
        return [
            Cell(
                "A bundled model.",
                f"from chalklab.core.rnn.storage import bundled_model\n\nmodel = bundled_model({name!r})",
            )
        ]
    if name == "trained" and run and run.settings.steps and not run.stopped:
        return _training(run.source, run.settings)
    # A run that went by the clock cannot be repeated exactly, so its weights come along instead.
    file = sources.mine().own_name if name == "own" and sources.chosen() else "chalklab-model.safetensors"
    return [
        Cell(
            "Your model. Press “Download the model” in Chalklab, and put the file beside this notebook.",
            "from pathlib import Path\n"
            "from chalklab.core.rnn.storage import load_model\n\n"
            f"model = load_model(Path({file!r}).read_bytes())",
        )
    ]


def _training(source: NamedText, settings: RnnSettings) -> list[Cell]:
    changed = {
        name: value
        for name, value in asdict(settings).items()
        if name in ("cell", "seed") or value != getattr(RnnSettings, name)
    }
    return [
        text_cell(source),
        Cell(
            "Train, holding out the last tenth.",
            f"{TRAIN}model = train_rnn(text, {keywords(**changed)})\nmodel.held_out_loss",
        ),
    ]


def _contest() -> Cell:
    return Cell(
        "Four networks and a counting model on one split: their held-out losses.",
        "from chalklab.core.rnn.contest import Contest\n"
        "from chalklab.core.rnn.ngram import NGram\n"
        "from chalklab.core.rnn.plan import Split\n\n"
        f"split = Split.of(text)\ncontest = Contest(split, steps={c.STEPS.value}, seed={c.SEED.value})\n"
        "while not contest.done:\n    contest.advance()\n"
        "losses = {cell: model.held_out_loss for cell, model in contest.result().items()}\n"
        f'losses["counts"] = NGram(split, {compare.baseline().n}).held_out_loss\nlosses',
    )
