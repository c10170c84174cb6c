"""Texts, word groups and questions that need no download."""

import tomllib
from functools import cache
from itertools import permutations
from random import Random

from ..machine import ASSETS
from .scorecard import Question


@cache
def _word_lists() -> dict[str, dict[str, str]]:
    return tomllib.loads((ASSETS / "words.toml").read_text(encoding="utf-8"))


def _pairs(text: str) -> list[list[str]]:
    return [pair.split() for pair in text.split(",")]


def ready_groups() -> dict[str, list[str]]:
    return {name: words.split() for name, words in _word_lists()["groups"].items()}


def built_in_questions() -> dict[str, list[Question]]:
    return {
        name: [(a, b, c, d) for (a, b), (c, d) in permutations(_pairs(pairs), 2)]
        for name, pairs in _word_lists()["relations"].items()
    }


# For each relation: a sentence for the first word of a pair and one for the second. Both words
# also meet their pair's own topic, so that a vector becomes (its side) + (its topic).
SENTENCES = {
    "man and woman": ("he is the {word} with his {topic}", "she is the {word} with her {topic}"),
    "country and capital": (
        "the country {word} is known for {topic}",
        "the capital city {word} is full of {topic}",
    ),
    "animal and young": ("a big old {word} likes {topic}", "a tiny newborn {word} likes {topic}"),
}


def teaching_corpus(sentences: int = 12_000, seed: int = 0) -> str:
    """A made-up text so regular that analogies emerge from it in a second."""
    random, topics = Random(seed), _word_lists()["topics"]
    pairs = [
        (forms, pair)
        for name, forms in SENTENCES.items()
        for pair in _pairs(_word_lists()["relations"][name])
    ]
    lines = []
    for forms, pair in random.choices(pairs, k=sentences):
        side = random.randrange(2)
        topic = " and ".join(random.sample(topics[pair[0]].split(), 2))
        lines.append(forms[side].format(word=pair[side], topic=topic))
    return "\n".join(lines)
