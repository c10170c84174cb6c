"""Save and load character models."""

import json
import math
import zlib
from dataclasses import replace
from functools import cache

import numpy as np

from .. import limits
from ..errors import require_choice
from ..machine import ASSETS
from ..tensor_files import TensorFormat, damaged
from ..textbook.rnn import Weights
from .alphabet import Alphabet, normalise
from .cells import STEPS, weight_shapes
from .model import CharacterModel

FORMAT = TensorFormat("chalklab-character-model", version=1)
MODELS = ASSETS / "models"
WORD_COUNTS = MODELS / "distinct-words.json"  # of the texts, which are not bundled
HELICOPTER = "想要有直升机"  # the whole text of the smallest model
BUNDLED = ("shakespeare-rnn", "shakespeare-lstm", "names", "tang-poems", "soseki", "helicopter")


def save_model(model: CharacterModel, *, dtype: type = np.float32) -> bytes:
    weights: Weights = {name: weight.astype(dtype) for name, weight in model.weights.items()}
    about = {
        "cell": model.cell,
        "alphabet": model.alphabet.characters,
        "held_out_loss": model.held_out_loss,
        "credit": model.credit,
        "prefix": model.prefix,
        "distinct_words": model.distinct_words,
        "checksum": _checksum(weights),
    }
    return FORMAT.write(dict(weights), about)


def load_model(data: bytes) -> CharacterModel:
    tensors, about = FORMAT.read(data)
    cell, characters, credit, prefix = (about.get(key) for key in ("cell", "alphabet", "credit", "prefix"))
    loss, words = about.get("held_out_loss"), about.get("distinct_words")
    if not (
        isinstance(cell, str) and cell in STEPS
        and isinstance(characters, str) and isinstance(credit, str) and isinstance(prefix, str)
        and (loss is None or (isinstance(loss, float) and math.isfinite(loss)))
        and (words is None or (isinstance(words, int) and 0 <= words <= limits.RNN_CHARACTERS))
    ):  # fmt: skip
        raise damaged("its description is incomplete")
    alphabet = Alphabet.of(characters.encode("utf-8", "replace").decode())
    if alphabet.characters != characters or not 0 < len(alphabet) <= limits.ALPHABET:
        raise damaged("its alphabet is not a list of distinct characters")
    shapes = {name: tensor.shape for name, tensor in tensors.items()}
    hidden, embedding = (*shapes.get("W_hq", ()), 0)[0], (0, *shapes.get("E", ()))[-1]
    expected = weight_shapes(cell, len(alphabet), hidden, embedding)
    if shapes != expected or not 0 < hidden <= limits.HIDDEN_UNITS:
        raise damaged("its weights do not fit together")
    weights = {name: tensor.astype(np.float32) for name, tensor in tensors.items()}
    finite = all(np.isfinite(weight).all() for weight in weights.values())
    if about.get("checksum") != _checksum(tensors) or not finite:
        raise damaged("its weights are not the ones that were saved")
    return CharacterModel(cell, alphabet, weights, loss, normalise(credit), normalise(prefix), words)


@cache
def bundled_model(name: str) -> CharacterModel:
    require_choice("the model", name, BUNDLED)
    model = load_model((MODELS / f"{name}.safetensors").read_bytes())
    return replace(model, distinct_words=json.loads(WORD_COUNTS.read_text())[name])


def _checksum(weights: Weights) -> int:
    return zlib.crc32(b"".join(weights[name].tobytes() for name in sorted(weights)))
