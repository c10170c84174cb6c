"""Texts, word groups and questions that need no download, in each language. They are model-written."""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from random import Random
from typing import Any

from ..errors import require_choice
from ..i18n import LANGUAGES, _, translate
from ..machine import ASSETS
from .questions import Question
from .vectors import Vectors

TITLES = {
    "Four themes": _("Four themes"),
    "Royalty": _("Royalty"),
    "Animals": _("Animals"),
    "Places": _("Places"),
    "Music": _("Music"),
    "Family and royalty": _("Family and royalty"),
    "Countries and capitals": _("Countries and capitals"),
    "Characters of the novels": _("Characters of the novels"),
    "Jobs": _("Jobs"),
    "Numbers and time": _("Numbers and time"),
    "Food and drink": _("Food and drink"),
    "man and woman": _("man and woman"),
    "country and capital": _("country and capital"),
    "animal and young": _("animal and young"),
    "country and language": _("country and language"),
    "country and people": _("country and people"),
    "one and many": _("one and many"),
    "present and past": _("present and past"),
    "more": _("adjective and comparative"),
    "opposites": _("opposites"),
    "intransitive and transitive": _("intransitive and transitive"),
    "body part and action": _("body part and action"),
    "direction and gate": _("direction and gate"),
    "number and month": _("number and month"),
    "name and courtesy name": _("name and courtesy name"),
}


@dataclass(frozen=True)
class Opening:
    word: str
    analogy: Question


def title(key: str) -> str:
    """What a reader sees for a group, a theme or a relation. Links hold the key."""
    return translate(TITLES.get(key, key))


def opening(language: str = "en") -> Opening:
    chosen = _word_lists(language)["opening"]
    return Opening(chosen["word"], tuple(chosen["analogy"].split()))


def themes(language: str = "en") -> dict[str, list[str]]:
    return {name: words.split() for name, words in _word_lists(language)["themes"].items()}


def ready_groups(language: str = "en") -> dict[str, list[str]]:
    groups = {name: words.split() for name, words in _word_lists(language)["groups"].items()}
    return {"Four themes": [word for words in themes(language).values() for word in words], **groups}


def relation_pairs(language: str = "en") -> dict[str, list[tuple[str, str]]]:
    return {
        name: [tuple(pair.split()) for pair in pairs.split(",")]
        for name, pairs in _word_lists(language)["relations"].items()
    }


def built_in_questions(language: str = "en") -> dict[str, list[Question]]:
    return {
        name: [(a, b, c, d) for (a, b), (c, d) in permutations(pairs, 2)]
        for name, pairs in relation_pairs(language).items()
    }


def language_of(vectors: Vectors, preferred: str = "en") -> str:
    """The language whose lists these vectors know best, or `preferred` if they know it about as well."""

    def share_known(language: str) -> float:
        words = {word for group in ready_groups(language).values() for word in group}
        words |= {word for pairs in relation_pairs(language).values() for pair in pairs for word in pair}
        return sum(word in vectors for word in words) / len(words)

    best = max(LANGUAGES, key=share_known)
    return preferred if share_known(preferred) >= 0.7 * share_known(best) else best


def teaching_pairs(language: str = "en") -> dict[str, list[tuple[str, str]]]:
    """The relations that the teaching text is about."""
    return {name: relation_pairs(language)[name] for name in _word_lists(language)["sentences"]}


def teaching_corpus(language: str = "en", sentences: int = 12_000, seed: int = 0) -> str:
    """A made-up text so regular that analogies emerge from it in a second.

    Each side of a relation has its own sentence, and both words of a pair meet that pair's topic,
    so that a vector becomes (its side) + (its topic).
    """
    random, lists, relations = Random(seed), _word_lists(language), teaching_pairs(language)
    pairs = [(forms, pair) for name, forms in lists["sentences"].items() for pair in relations[name]]
    lines = []
    for forms, pair in random.choices(pairs, k=sentences):
        side = random.randrange(2)
        lines.append(forms[side].format(pair[side], *random.sample(lists["topics"][pair[0]].split(), 2)))
    return "\n".join(lines)


@cache
def _word_lists(language: str) -> dict[str, Any]:
    require_choice("language", language, LANGUAGES)
    return tomllib.loads((ASSETS / "words" / f"{language}.toml").read_text(encoding="utf-8"))
