"""Fetch the input embedding table of a language model from Hugging Face, and nothing else of it."""

import json
import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import requests
from platformdirs import user_cache_path

from ..errors import InputError
from .vectors import Vectors


@dataclass(frozen=True)
class Model:
    repository: str
    table: str  # how the tensor's name ends
    megabytes: int
    word_mark: str = ""  # what a whole word starts with, in a vocabulary that marks them

    @property
    def cache(self) -> Path:
        folder = Path(os.environ.get("CHALKLAB_CACHE") or user_cache_path("chalklab"))
        return folder / f"{self.repository.replace('/', '--')}.safetensors"


MODELS = {
    "BERT": Model("google-bert/bert-base-uncased", "word_embeddings.weight", 94),
    "GPT-2": Model("openai-community/gpt2", "wte.weight", 155, word_mark="Ġ"),
    "Multilingual BERT": Model("google-bert/bert-base-multilingual-cased", "word_embeddings.weight", 368),
}


@lru_cache(maxsize=len(MODELS))
def _load(path: Path) -> Vectors:
    return Vectors.from_bytes(path.read_bytes())


def cached_vectors(model: Model) -> Vectors | None:
    return _load(model.cache) if model.cache.exists() else None


class Download:
    """Advances a megabyte at a time, so that it can be watched and stopped."""

    def __init__(self, model: Model) -> None:
        self.model, self.progress = model, 0.0
        self._steps = self._fetch()

    @property
    def done(self) -> bool:
        return self.model.cache.exists()

    def advance(self) -> None:
        try:
            self.progress = next(self._steps, 1.0)
        except (requests.RequestException, ValueError, KeyError) as error:
            raise InputError(
                f"Could not fetch {self.model.repository} from Hugging Face. This computer may be "
                "offline: connect and try again. Everything else in Chalklab works without it."
            ) from error
        except OSError as error:
            raise InputError(
                f"Could not save the download: {error.strerror}. Free some disk space."
            ) from error

    def result(self) -> Vectors | None:
        return cached_vectors(self.model)

    def _fetch(self) -> Iterator[float]:
        vocabulary = self._get("tokenizer.json").json()["model"]["vocab"]
        # A safetensors file starts with an index, so one tensor can be cut out of it.
        length = int.from_bytes(self._weights(0, 8).content, "little")
        index = json.loads(self._weights(8, 8 + length).content)
        entry = {name.endswith(self.model.table): entry for name, entry in index.items()}[True]
        start, end = (8 + length + offset for offset in entry["data_offsets"])
        received = bytearray()
        for chunk in self._weights(start, end).iter_content(1 << 20):
            received += chunk
            yield len(received) / (end - start)

        words = whole_words(vocabulary, self.model.word_mark)
        matrix = np.frombuffer(received, "<f4").reshape(entry["shape"])[list(words.values())]
        matrix -= matrix.mean(axis=0)  # all rows share a large offset, which would swamp the cosines
        self.model.cache.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.model.cache.parent, delete=False) as file:
            file.write(Vectors(list(words), matrix).to_bytes(np.float16))
        os.replace(file.name, self.model.cache)  # whole or not at all

    def _weights(self, start: int, end: int) -> requests.Response:
        response = self._get("model.safetensors", {"Range": f"bytes={start}-{end - 1}"})
        if response.status_code != 206:
            raise ValueError("the server does not serve parts of files")
        return response

    def _get(self, file: str, headers: dict[str, str] | None = None) -> requests.Response:
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
        url = f"{hub}/{self.model.repository}/resolve/main/{file}"
        response = requests.get(url, headers=headers, stream=True, timeout=(5, 60))
        response.raise_for_status()
        return response


def whole_words(vocabulary: dict[str, int], mark: str) -> dict[str, int]:
    """Each whole word with its row. Pieces such as ##ing and markers such as [CLS] are left out."""
    words = {token.removeprefix(mark): row for token, row in vocabulary.items() if token.startswith(mark)}
    # GPT-2 spells other alphabets in stand-in letters.
    kept = [word for word in words if word.isalnum() and (word.isascii() or not mark)]
    return {word: words[word] for word in sorted(kept, key=lambda word: (len(word) == 1, words[word]))}
