"""Texts to train on that need no download, and a check for copying."""

import importlib
import inspect
import tomllib
from random import Random

import numpy as np

from ..machine import ASSETS
from ..text import python_reference

SOURCE_MODULES = ("argparse", "calendar", "configparser", "difflib", "fractions", "statistics", "textwrap")
NAMES = ASSETS / "texts" / "made-up-names.txt"


def made_up_names() -> str:
    """Written once by the bundled model of names, so that every computer has the same text."""
    return NAMES.read_text(encoding="utf-8")


def stories(language: str, lines: int = 2_500, seed: int = 0) -> str:
    """One-line stories in Japanese ("ja") or Chinese ("zh"), from a few patterns and lists of words."""
    words = tomllib.loads((ASSETS / "texts" / "stories.toml").read_text(encoding="utf-8"))[language]
    random = Random(seed)

    def pick(choices: list[str]) -> str:
        return choices[int(random.random() * len(choices))]  # only random() is the same on every Python

    told = []
    for _ in range(lines):
        blanks = {name: pick(choices) for name, choices in words.items()}
        blanks["other"] = pick([who for who in words["who"] if who != blanks["who"]])
        told.append(blanks["patterns"].format_map(blanks) + "\n")
    return "".join(told)


def one_page() -> str:
    """Short enough to be learned by heart."""
    return "\n".join(line for line in python_reference().split("\n") if len(line) > 200)[:2_500]


def python_source() -> str:
    return "\n".join(inspect.getsource(importlib.import_module(name)) for name in SOURCE_MODULES)


def brackets(lines: int = 12_000, seed: int = 0) -> str:
    """Nested brackets. To close one rightly, a model must remember which is still open."""
    random = Random(seed)

    def nest(depth: int) -> str:
        opening, closing = random.choice([("(", ")"), ("[", "]"), ("{", "}")])
        return opening + "".join(nest(depth - 1) for _ in range(random.randint(0, min(depth, 2)))) + closing

    return "".join(nest(4) + "\n" for _ in range(lines))


def recall(lines: int = 15_000, seed: int = 0) -> str:
    """Lines such as "c......=c": the letter must be carried across the dots."""
    random = Random(seed)
    return "".join(
        f"{letter}{'.' * random.randint(4, 12)}={letter}\n" for letter in random.choices("abcdefgh", k=lines)
    )


def copied(written: str, source: str) -> np.ndarray:
    """Which characters lie in a long stretch that stands in the source word for word."""
    shortest = 20 if len(written.encode()) < 2 * len(written) else 10  # a Chinese character says more
    shortest = min(shortest, max(2, len(source) // 2))
    marks = np.zeros(len(written), bool)
    for start in range(len(written) - shortest + 1):
        marks[start : start + shortest] |= written[start : start + shortest] in source
    return marks
