"""A place on one map for every word of a vocabulary.

t-SNE of tens of thousands of words takes minutes, so the bundled tables come with theirs. For any other
table t-SNE lays out some landmark words, and each other word goes beside the landmarks most like it.
"""

import hashlib
from pathlib import Path

import numpy as np

from ..machine import ASSETS
from .vectors import Vectors

MOST_WORDS = 50_000
LANDMARKS = 1_500
GUIDES = 6  # landmarks that decide one word's place
GRID = 2**16 - 1  # a place is stored and sent as two 16-bit numbers


def drawn_words(vectors: Vectors) -> int:
    return min(len(vectors.words), MOST_WORDS)


def landmark_rows(vectors: Vectors) -> np.ndarray:
    """Evenly spread from the most frequent word to the rarest, so that crowded regions get more room."""
    count = drawn_words(vectors)
    return np.linspace(0, count - 1, min(count, LANDMARKS)).round().astype(int)


def place_beside_landmarks(vectors: Vectors, landmark_places: np.ndarray) -> np.ndarray:
    """Every drawn word's place, (words, 2), from those of `landmark_rows`."""
    rows, count = landmark_rows(vectors), drawn_words(vectors)
    if len(rows) == count:
        return landmark_places
    landmarks, places = vectors.unit(rows), np.empty((count, 2))
    reach = 0.03 * np.ptp(landmark_places, axis=0).max() or 1
    for start in range(0, count, 2_000):
        block = slice(start, min(count, start + 2_000))
        cosines = vectors.unit(block) @ landmarks.T  # (block, landmarks)
        guides = np.argpartition(-cosines, GUIDES, axis=1)[:, :GUIDES]
        best = landmark_places[cosines.argmax(axis=1)][:, None]  # (block, 1, 2)
        # A far guide only nudges a word, which would otherwise be stranded between two islands.
        offsets = landmark_places[guides] - best  # (block, guides, 2)
        offsets /= np.maximum(1, np.linalg.norm(offsets, axis=2, keepdims=True) / reach)
        weights = np.exp(10 * np.take_along_axis(cosines, guides, axis=1))[..., None]
        places[block] = best[:, 0] + (weights * offsets).sum(axis=1) / weights.sum(axis=1)
    return places


def on_grid(places: np.ndarray) -> np.ndarray:
    """Whole numbers from 0 to GRID, at one scale for both axes."""
    moved = places - places.min(axis=0)
    return (moved / (moved.max() or 1) * GRID).round().astype("<u2")


def prepared_file(vectors: Vectors) -> Path:
    """Named by the table's numbers, so that a map is never shown for another table."""
    digest = hashlib.sha256(np.ascontiguousarray(vectors.matrix[:MOST_WORDS], "<f4").data).hexdigest()
    return ASSETS / "maps" / f"{digest[:16]}.npy"


def prepared_places(vectors: Vectors) -> np.ndarray | None:
    file = prepared_file(vectors)
    return np.load(file).astype(float) if file.exists() else None
