"""Train the bundled word vectors.

pip install -r scripts/requirements.txt
CHALKLAB_DATA=… python -m scripts.train_vectors [en] [ja] [zh]
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from core import limits
from core.archives import unpack_one
from core.embeddings import scorecard
from core.embeddings.bundled import BUNDLES
from core.embeddings.samples import built_in_questions
from core.embeddings.vectors import Vectors, load_vectors, save_vectors
from core.embeddings.word2vec import train_word2vec
from core.encodings import decode

PLURAL_SUFFIXES = {"たち", "達", "ら", "等", "ども", "共"}


def split_japanese(lines: Iterable[str]) -> Iterator[str]:
    """Words in their dictionary form, with spaces between them.

    UniDic's units are shorter than what a reader looks up (お・父・さん, フランス・語), so a noun
    keeps its prefixes and suffixes. A person's name and a plural do not.
    """
    import fugashi
    import unidic_lite

    fields = r"%m\t%f[0]\t%f[2]\t%f[10]\n"  # as written, part of speech, its kind, dictionary form
    unknown, folder = r"%m\t-\t-\t%m\n", Path(unidic_lite.DICDIR).as_posix()
    tagger = fugashi.GenericTagger(
        f'-r "{folder}/mecabrc" -d "{folder}" -O "" -F "{fields}" -U "{unknown}" -E ""'
    )
    for line in lines:
        words: list[str] = []
        after_prefix = after_noun = False
        for token in tagger.parse(line).splitlines():
            written, part, kind, dictionary_form = token.split("\t")
            is_suffix = part == "接尾辞" and written == dictionary_form and written not in PLURAL_SUFFIXES
            if (after_prefix and part == "名詞") or (after_noun and (is_suffix or written == "語")):
                words[-1] += written
            else:
                words.append(dictionary_form or written)
            after_prefix = part == "接頭辞"
            after_noun = part == "名詞" and kind != "人名"
        yield " ".join(words)


def split_chinese(lines: Iterable[str]) -> Iterator[str]:
    import jieba

    return (" ".join(jieba.cut(line)) for line in lines)


@dataclass(frozen=True)
class Recipe:
    words: int
    settings: dict[str, Any]
    split: Callable[[Iterable[str]], Iterator[str]] | None = None  # None: the app's own rules


ENGLISH = {"dimensions": 192, "window": 6, "negatives": 12, "sample": 3e-5, "epochs": 30, "rate": 0.035}
NOVELS = {"dimensions": 128, "window": 6, "negatives": 10, "sample": 5e-5, "epochs": 15, "rate": 0.035}
RECIPES = {
    "en": Recipe(32_000, ENGLISH),
    "ja": Recipe(30_000, NOVELS, split_japanese),
    "zh": Recipe(30_000, NOVELS, split_chinese),
}


def data(name: str) -> str:
    return decode(unpack_one((Path(os.environ["CHALKLAB_DATA"]) / name).read_bytes(), limits.TEXT_BYTES)).text


def train(language: str) -> None:
    recipe, bundle = RECIPES[language], BUNDLES[language]
    text = data(f"text/{bundle.name}.txt.xz")
    if recipe.split:
        text = "\n".join(recipe.split(text.splitlines()))
    trained = train_word2vec(text, **recipe.settings)
    matrix = trained.matrix[: recipe.words]
    centred = Vectors(trained.words[: recipe.words], matrix - matrix.mean(axis=0))
    bundle.path.write_bytes(save_vectors(centred, np.float16))

    stored = load_vectors(bundle.path.read_bytes())
    questions = built_in_questions(language)
    if language == "en":
        questions = scorecard.read_questions(data("analogies/questions-words.txt"))
    result = scorecard.total(scorecard.score(stored, questions))
    print(f"{language}: {result.accuracy:.1%} of {result.answered:,} questions")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or RECIPES:
        train(chosen)
