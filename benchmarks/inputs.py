"""A small, a usual and a ten-times input of each kind, made afresh from a seed."""

import numpy as np
import pandas as pd

from core.embeddings.export import word2vec_text
from core.embeddings.vectors import Vectors, bundled_vectors
from core.rnn.storage import bundled_model

SIZES = {"small": 0.02, "usual": 1.0, "ten times": 10.0}


def table(scale: float, seed: int) -> bytes:
    """Usually 20,000 rows of twelve numbers, a category and some blanks."""
    random, rows = np.random.default_rng(seed), int(20_000 * scale)
    frame = pd.DataFrame(
        random.lognormal(size=(rows, 12)).round(3) * 10.0 ** random.integers(-1, 4, 12)
    ).add_prefix("x")
    frame["kind"] = random.choice(["north", "south", "east", "west"], rows)
    frame["y"] = (frame["x0"] - frame["x3"] + random.normal(size=rows)).round(3)
    frame.loc[random.random(rows) < 0.01, "x5"] = np.nan
    return frame.to_csv(index=False, float_format="%.8g").encode()


def vectors(scale: float, seed: int) -> bytes:
    """Usually 40,000 words of 100 dimensions."""
    count = int(40_000 * scale)
    words = [*bundled_vectors().words, *(f"word{i}" for i in range(count))][:count]
    return word2vec_text(
        Vectors(words, np.random.default_rng(seed).normal(0, 0.4, (count, 100)).round(5).astype(np.float32))
    )


def text(scale: float, seed: int) -> str:
    """Usually a million characters of made-up Shakespeare."""
    lines = bundled_model("shakespeare-lstm").generate("", 40_000, seed=seed).split("\n")
    return "\n".join(np.random.default_rng(seed).choice(lines, int(40_000 * scale)))[: int(1e6 * scale)]
