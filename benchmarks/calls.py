"""Every public Python call, on the three sizes of input."""

import secrets
from collections.abc import Callable
from typing import Any

from core.embeddings.formats import read_vectors
from core.embeddings.word2vec import train_word2vec
from core.regression.solve import fit
from core.rnn.storage import load_model, save_model
from core.rnn.training import train_rnn
from core.tables import read_table
from core.text import read_text
from pages.runtime.memory import give_back

from . import inputs
from .timing import peak_memory, timed


def time_calls(scale: float, seed: int) -> dict[str, tuple[float, float]]:
    """For each call, its milliseconds and its peak extra megabytes."""
    costs: dict[str, tuple[float, float]] = {}

    def call(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        give_back()  # or a call could hide in what the last one freed
        outcome: list[Any] = []
        before, peak = peak_memory(lambda: outcome.extend(timed(lambda: function(*arguments, **options))))
        result, seconds = outcome
        costs[function.__name__] = 1000 * seconds, (peak - before) / 1e6
        return result

    frame = call(read_table, inputs.table(scale, seed), "t.csv").frame
    numbers = [name for name in frame if name.startswith("x")]
    line = call(fit, frame, "y", [*numbers, "kind"])
    call(line.predict, {name: frame[name].to_numpy() for name in numbers} | {"kind": "north"})
    vectors = call(read_vectors, inputs.vectors(scale, seed), "v.txt")
    call(vectors.analogy, "man", "king", "woman")
    call(vectors.neighbours, "king")
    text = call(read_text, inputs.text(scale, seed).encode())
    call(train_word2vec, text, epochs=5)
    model = call(train_rnn, text, steps=100)
    call(model.next_probabilities, text[: int(500 * scale)])
    call(model.generate, "", int(500 * scale))
    call(model.loss, text[: int(100_000 * scale)])
    call(load_model, call(save_model, model))
    return costs


def main(seed: int) -> None:
    time_calls(0.02, seed + 1)  # loads and compiles what the calls need
    columns = [time_calls(scale, seed) for scale in inputs.SIZES.values()]
    print(f"{'':<20}", *(f"{size:>21}" for size in inputs.SIZES))
    for name in columns[0]:
        print(f"{name:<20}", *("{:10.1f} ms {:4.0f} MB".format(*column[name]) for column in columns))


if __name__ == "__main__":
    main(seed=secrets.randbelow(10**6))  # inputs that nothing was tuned to
