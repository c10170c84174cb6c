"""read_table against pandas.read_csv, on clean files. Run: python -m benchmarks.tables"""

import io
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from core.tables import read_table

SHAPES = [(2_000, 5), (20_000, 14), (200_000, 14), (1_000_000, 5), (5_000, 200)]


def clean_csv(rows: int, columns: int, with_category: bool) -> bytes:
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(50, 20, (rows, columns)).round(4)).add_prefix("x")
    if with_category:
        frame["x0"] = random.choice(["north", "south", "east", "west"], rows)
    return str(frame.to_csv(index=False)).encode()


def with_pandas(data: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data))


def best_seconds(read: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        start = time.perf_counter()
        read()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    print("| Table | read_table, ms | pandas, ms | Times as fast |\n|---|---|---|---|")
    for rows, columns in SHAPES:
        for with_category in (False, True):
            data = clean_csv(rows, columns, with_category)
            ours = best_seconds(partial(read_table, data, "t"))
            theirs = best_seconds(partial(with_pandas, data))
            name = f"{rows:,} × {columns}, " + ("one category" if with_category else "numbers")
            print(f"| {name} | {1000 * ours:.1f} | {1000 * theirs:.1f} | {theirs / ours:.2f} |")


if __name__ == "__main__":
    main()
