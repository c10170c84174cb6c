"""Which vectors are in use, and which words the lab opens on for them."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from core.embeddings import samples
from core.embeddings.pretrained import MODELS, cached_vectors
from core.embeddings.vectors import Vectors, bundled_vectors, load_vectors
from core.i18n import language

from ..runtime.kept import Kept
from ..runtime.memory import cached
from .settings import BUNDLED, Settings
from .state import State

MOST_TYPED = 500


@dataclass(frozen=True)
class Source:
    """Names a table of vectors, so that what is worked out from it can be cached."""

    bundled: str = "en"  # the language of the table that is meant if no other is named
    kept: Kept[Any] | None = None
    model: str = ""
    stamp: Hashable = None  # of the model's file, which a new download changes


def source(settings: Settings, state: State) -> Source:
    """Where the chosen vectors are not there yet, the bundled ones of the visitor's language stand in."""
    if settings.vectors in BUNDLED:
        return Source(BUNDLED[settings.vectors])
    if settings.vectors in MODELS:
        stamp = MODELS[settings.vectors].stamp()
        if _downloaded(settings.vectors, stamp) is not None:
            return Source(model=settings.vectors, stamp=stamp)
    if kept := {"own": state.upload, "trained": state.trained}.get(settings.vectors):
        return Source(kept=kept)
    return Source(language())


def load(source: Source) -> Vectors:
    if source.kept is not None:
        return _opened(source.kept)
    downloaded = _downloaded(source.model, source.stamp) if source.model else None
    return downloaded or bundled_vectors(source.bundled)


@cached
def _opened(kept: Kept[Any]) -> Vectors:
    return load_vectors(kept.content())


@cached
def _downloaded(model: str, stamp: Hashable) -> Vectors | None:
    return cached_vectors(MODELS[model])


def vectors(settings: Settings, state: State) -> Vectors:
    return load(source(settings, state))


def word_language(source: Source) -> str:
    """The language of the groups, examples and questions that suit these vectors."""
    if source.kept is None and not source.model:
        return source.bundled
    return _language_of(source, language())


@cached
def _language_of(source: Source, preferred: str) -> str:
    return samples.language_of(load(source), preferred)


def suiting(space: Vectors, words: Sequence[str]) -> list[str]:
    """These example words if the vectors know them all, or else frequent ones that they do."""
    if all(word in space for word in words):
        return list(words)
    start = min(20, len(space.words) // 10)
    return [space.words[(start + i) % len(space.words)] for i in range(len(words))]


def opening_analogy(source: Source) -> list[str]:
    return suiting(load(source), samples.opening(word_language(source)).analogy[:3])


def typed_list(settings: Settings, source: Source) -> str:
    if settings.words is not None:
        return settings.words
    example = [word for words in samples.themes(word_language(source)).values() for word in words[:3]]
    return ", ".join(dict.fromkeys(suiting(load(source), example)))


def listed_words(settings: Settings, source: Source) -> list[str]:
    """The typed list or the chosen group, known to the vectors or not. Other choices list none."""
    if settings.show != "typed":
        return samples.ready_groups(word_language(source)).get(settings.show, [])
    space = load(source)
    words: list[str] = []
    for piece in re.split(r"[,;，、；\n]", typed_list(settings, source)):
        words += [piece.strip()] if piece.strip() and piece.strip() in space else piece.split()
    return list(dict.fromkeys(words))[:MOST_TYPED]


def opening_word(settings: Settings, source: Source) -> str:
    """The language's own example, or the first word of a list on the map that lacks it."""
    space = load(source)
    word = suiting(space, [samples.opening(word_language(source)).word])[0]
    if settings.view != "map" or settings.picture != "few":
        return word
    rows = [space.row(listed) for listed in listed_words(settings, source) if listed in space]
    return space.words[rows[0]] if rows and space.row(word) not in rows else word


def focus_word(settings: Settings, state: State) -> str:
    """As it was typed, so the vectors may not know it."""
    return (settings.word or "").strip(" ") or opening_word(settings, source(settings, state))


def focus_row(settings: Settings, state: State) -> int:
    """The opening word stands in for an unknown one, so that the picture stays."""
    chosen = source(settings, state)
    row = load(chosen).find(focus_word(settings, state))
    return load(chosen).row(opening_word(settings, chosen)) if row is None else row
