"""Train the bundled character models.

CHALKLAB_DATA=… python -m scripts.train_models [name …]
"""

import os
import re
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random

import numpy as np

from core.machine import ASSETS
from core.rnn.plan import RnnSettings
from core.rnn.storage import load_model, save_model
from core.rnn.training import run_to_the_end
from core.text import read_text


def data(name: str) -> str:
    return read_text((Path(os.environ["CHALKLAB_DATA"]) / name).read_bytes())


def names() -> str:
    """Shuffled, because the file is partly alphabetical and a model would learn that order."""
    lines = sorted(set(data("text/names.txt").split()))
    Random(0).shuffle(lines)
    return "\n".join(lines) + "\n"


def novel(name: str) -> str:
    """An Aozora Bunko text without its legend, colophon, ruby and typists' notes."""
    body = re.split(r"-{20,}\n", data(name))[-1].split("\n底本：")[0]
    return re.sub(r"《.*?》|［＃.*?］|｜", "", body)


@dataclass(frozen=True)
class Recipe:
    text: Callable[[], str]
    settings: RnnSettings
    prefix: str
    credit: str


SHAKESPEARE = "Shakespeare's plays (public domain), as compiled for karpathy/char-rnn"
RECIPES = {
    "shakespeare-rnn": Recipe(
        lambda: data("text/tinyshakespeare.txt"),
        RnnSettings("rnn", steps=12_000, hidden=512, dropout=0.1, rate=0.7),
        "ROMEO:\nWhat light is th",
        SHAKESPEARE,
    ),
    "shakespeare-lstm": Recipe(
        lambda: data("text/tinyshakespeare.txt"),
        RnnSettings("lstm", steps=9_000, hidden=320, dropout=0.2, rate=0.7),
        "ROMEO:\nWhat light is th",
        SHAKESPEARE,
    ),
    "names": Recipe(
        names,
        RnnSettings("lstm", steps=2_500, hidden=128, dropout=0.25, rate=0.7),
        "mar",
        "US Social Security data, through karpathy/makemore",
    ),
    "tang-poems": Recipe(
        lambda: data("text/tang_poems.txt.xz"),
        RnnSettings("lstm", steps=8_000, batch=48, dropout=0.1, rate=0.5),
        "白日依山尽，黄河入",
        "Tang poems (public domain), from chinese-poetry/chinese-poetry",
    ),
    "soseki": Recipe(
        lambda: novel("text/wagahai_neko_sjis.txt") + novel("text/kokoro_utf8.txt"),
        RnnSettings("lstm", steps=3_000, dropout=0.35, rate=0.6),
        "吾輩は猫で",
        "Natsume Sōseki's I Am a Cat and Kokoro (public domain), from Aozora Bunko",
    ),
}


def train_model(name: str) -> None:
    recipe = RECIPES[name]
    text = recipe.text()
    trainer = run_to_the_end(text, **asdict(recipe.settings))
    # The loss is measured on the weights as they are stored, in half precision.
    model = load_model(save_model(trainer.result(), dtype=np.float16))
    loss = model.loss(text[len(trainer.split.text) :])
    model = replace(model, held_out_loss=loss, credit=recipe.credit, prefix=recipe.prefix)
    (ASSETS / "models" / f"{name}.safetensors").write_bytes(save_model(model, dtype=np.float16))
    print(f"{name}: {loss:.4f} nats held out")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or RECIPES:
        train_model(chosen)
