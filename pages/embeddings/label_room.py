"""Choose where each dot's name goes, so that names cover neither dots nor each other."""

import unicodedata
from collections.abc import Sequence

import numpy as np

_ANGLES = np.radians([90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 340, 200, 68, 112, 292, 248])  # best first
_GAPS = np.array([7, 18, 32, 50, 72, 100, 135])  # pixels from a dot to its name
DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))  # (spots, 2)
GAPS = np.repeat(_GAPS, len(_ANGLES))  # (spots,)
ON_LINE = DIRECTIONS[:, None] * GAPS[:, None, None] * [[0.4], [0.8]]  # (spots, 2 points of its line, 2)
ROUNDS = 3


def name_offsets(
    names: Sequence[str], at: np.ndarray, sizes: np.ndarray, pixels: np.ndarray, lines: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The step from each dot to the middle of its name, and whether it is so far that it needs a line.

    `at` is in pixels from the bottom left of a picture of `pixels`, and `sizes` are the font sizes.
    `lines` holds the two ends of each line that is better left uncovered. Earlier names choose first.
    Then each chooses again, now that it knows where the others are.
    """
    halves = _halves(names, sizes)
    to_edge = (halves[:, None] / np.maximum(abs(DIRECTIONS), 1e-9)).min(axis=2)  # (names, spots)
    offsets = DIRECTIONS * (to_edge + GAPS)[..., None]  # (names, spots, 2)
    centres = at[:, None] + offsets
    covered = _within(centres, at, halves[:, None, None] + 4).sum(axis=2)
    beads = np.linspace(lines[:, 0], lines[:, 1], 16).reshape(-1, 2)
    struck = _within(centres, beads, halves[:, None, None]).any(axis=2)
    outside = ((centres < halves[:, None]) | (centres > pixels - halves[:, None])).any(axis=2)
    cost = GAPS + 0.02 * np.arange(len(GAPS)) + 20 * struck + 150 * covered + 1_000 * outside

    chosen, placed = np.zeros(len(names), int), np.full((len(names), 2), np.inf)
    for _round in range(ROUNDS):
        before = placed.copy()
        for name in range(len(names)):
            placed[name] = np.inf
            overlaps = _within(centres[name], placed, halves[name] + halves).sum(axis=1)
            # A line that runs through another name would seem to belong to it.
            crossings = _within(at[name] + ON_LINE, placed, halves).sum(axis=(1, 2))
            chosen[name] = (cost[name] + 400 * overlaps + 25 * crossings).argmin()
            placed[name] = centres[name, chosen[name]]
        if np.array_equal(before, placed):
            break
    return placed - at, GAPS[chosen] > GAPS[0]


def _within(points: np.ndarray, others: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Whether each point is in the box around each of the others, (…points, others)."""
    across = abs(points[..., 0, None] - others[:, 0]) < reach[..., 0]
    return across & (abs(points[..., 1, None] - others[:, 1]) < reach[..., 1])


def with_room(names: Sequence[str], centres: np.ndarray, sizes: np.ndarray) -> list[int]:
    """The names that overlap no earlier one that is kept."""
    halves, kept = _halves(names, sizes) - 2, [0]
    for name in range(1, len(names)):
        if not _within(centres[name], centres[kept], halves[name] + halves[kept]).any():
            kept.append(name)
    return kept


def _halves(names: Sequence[str], sizes: np.ndarray) -> np.ndarray:
    """Half the width and height of each name, (names, 2)."""
    return np.column_stack([sizes * [_ems(name) for name in names] + 4, 1.2 * sizes]) / 2


def _ems(name: str) -> float:
    return sum(1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.52 for letter in name)
