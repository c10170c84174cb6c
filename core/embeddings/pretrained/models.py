"""The tables on offer, which of their rows are words, and where they are kept."""

import os
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from ...errors import InputError
from ...i18n import _
from ..credit import Credit
from ..vectors import Vectors, load_vectors

APACHE = ("Apache 2.0", "https://www.apache.org/licenses/LICENSE-2.0")
MIT = ("MIT", "https://opensource.org/license/mit")
CHINESE_OR_JAPANESE = re.compile("[\u3005\u3041-\u30ff\u3400-\u9fff]+")


@dataclass(frozen=True)
class Model:
    repository: str
    table: str  # how the tensor's name ends
    megabytes: int
    licence: tuple[str, str]
    word_mark: str = ""  # what a whole word starts with, in a vocabulary that marks them
    ascii_only: bool = False  # GPT-2 spells other alphabets in stand-in letters

    @property
    def cache(self) -> Path:
        folder = Path(os.environ.get("CHALKLAB_CACHE") or user_cache_path("chalklab"))
        return folder / f"{self.repository.replace('/', '--')}.safetensors"

    @property
    def credit(self) -> Credit:
        return Credit(self.repository, f"https://huggingface.co/{self.repository}", *self.licence)

    def stamp(self) -> tuple[int, int] | None:
        """Changes whenever the kept file does."""
        try:
            status = self.cache.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


MODELS = {
    "BERT": Model("google-bert/bert-base-uncased", "word_embeddings.weight", 94, APACHE),
    "GPT-2": Model("openai-community/gpt2", "wte.weight", 155, MIT, word_mark="Ġ", ascii_only=True),
    "Multilingual BERT": Model(
        "google-bert/bert-base-multilingual-cased", "word_embeddings.weight", 368, APACHE
    ),
    # Multilingual BERT knows Chinese only as single characters. This one has words.
    "Multilingual MiniLM": Model(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "word_embeddings.weight",
        385,
        APACHE,
        word_mark="▁",
    ),
}


def cached_vectors(model: Model) -> Vectors | None:
    """The kept table, read from the disk. None if it is absent or damaged, and must be fetched."""
    try:
        vectors = load_vectors(model.cache.read_bytes())
    except (OSError, InputError):
        return None
    if vectors.token_ids is not None:
        return vectors
    note = _(
        "An earlier Chalklab kept this table without its token ids, so the rows here are not the model's. "
        "Download it again to see those."
    )
    return replace(vectors, notes=(note,), credit=model.credit)


def vectors_of(model: Model, vocabulary: dict[str, int], table: np.ndarray) -> Vectors:
    ids = whole_words(model, vocabulary)
    matrix = table[list(ids.values())].astype(np.float32, copy=False)
    matrix -= matrix.mean(axis=0)  # all rows share a large offset, which would swamp the cosines
    note = _(
        "The model's table has {rows:,} rows. Word endings, signs and markers are left out here, "
        "and the other {words:,} rows are centred: their mean is subtracted.",
        rows=len(table),
        words=len(ids),
    )
    token_ids = np.array(list(ids.values()))
    return Vectors(
        list(ids), matrix, notes=(note,), credit=model.credit, token_ids=token_ids, table_size=len(table)
    )


def whole_words(model: Model, vocabulary: dict[str, int]) -> dict[str, int]:
    """Each whole word with its id. Pieces such as ##ing and markers such as [CLS] are left out."""
    ids: dict[str, int] = {}
    for token in sorted(vocabulary, key=vocabulary.__getitem__):
        word = token.removeprefix(model.word_mark)
        # The mark stands for a space, which Chinese and Japanese words do not have before them.
        starts_a_word = token.startswith(model.word_mark) or CHINESE_OR_JAPANESE.fullmatch(token)
        if starts_a_word and _is_word(word) and (word.isascii() or not model.ascii_only):
            ids.setdefault(word, vocabulary[token])
    # Vocabularies list their single letters first, however rare those are.
    return {word: ids[word] for word in sorted(ids, key=lambda word: len(word) == 1)}


def _is_word(token: str) -> bool:
    """Letters and digits, with the marks that combine with them, as most Indian vowels do."""
    return token[:1].isalnum() and all(
        each.isalnum() or unicodedata.category(each).startswith("M") for each in token
    )
