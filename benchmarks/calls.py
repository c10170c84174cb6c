"""Every public Python call, on the three sizes of input."""

from collections.abc import Callable
from typing import Any

from core.embeddings.formats import read_vectors
from core.embeddings.vectors import bundled_vectors
from core.embeddings.word2vec import train_word2vec
from core.regression.solve import fit
from core.rnn.training import train_rnn
from core.tables import read_table
from core.text import read_text

from . import inputs
from .timing import timed


def time_calls(scale: float, seed: int) -> dict[str, float]:
    seconds: dict[str, float] = {}

    def call(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        result, seconds[function.__name__] = timed(lambda: function(*arguments, **options))
        return result

    frame = call(read_table, inputs.table(scale, seed), "t.csv").frame
    call(fit, frame, "y", list(frame.columns[:-1]))
    vectors = call(read_vectors, inputs.vectors(scale, seed), "v.txt")
    call(vectors.analogy, "man", "king", "woman")
    text = call(read_text, inputs.text(scale, seed).encode())
    call(train_word2vec, text, epochs=5)
    model = call(train_rnn, text, steps=100)
    call(model.next_probabilities, text[: int(500 * scale)])
    call(model.generate, "", int(500 * scale))
    call(model.loss, text[: int(100_000 * scale)])
    return seconds


def main(seed: int) -> None:
    bundled_vectors.cache_clear()
    print(f"bundled_vectors: {1000 * timed(bundled_vectors)[1]:.0f} ms")
    time_calls(0.02, seed + 1)  # loads and compiles what the calls need
    columns = [time_calls(scale, seed) for scale in inputs.SIZES.values()]
    print(f"{'milliseconds':<20}", *(f"{size:>10}" for size in inputs.SIZES))
    for name in columns[0]:
        print(f"{name:<20}", *(f"{1000 * column[name]:10.1f}" for column in columns))
