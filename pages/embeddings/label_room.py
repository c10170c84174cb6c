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
OVERLAP, CROSSING = np.int32(400), np.int32(25)  # their costs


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
    covered = _within(centres, at, halves[:, None, None] + 4).sum(axis=2, dtype=np.int32)
    beads = np.linspace(lines[:, 0], lines[:, 1], 16).reshape(-1, 2)
    struck = _within(centres, beads, halves[:, None, None]).any(axis=2)
    outside = ((centres < halves[:, None]) | (centres > pixels - halves[:, None])).any(axis=2)
    cost = GAPS + 0.02 * np.arange(len(GAPS)) + 20 * struck + 150 * covered + 1_000 * outside

    chosen = _choose(cost, centres, at[:, None, None] + ON_LINE, halves)
    return offsets[np.arange(len(names)), chosen], GAPS[chosen] > GAPS[0]


def _choose(cost: np.ndarray, centres: np.ndarray, on_line: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """Each name's spot. `crowding` is what the names that are placed add to the cost of the others' spots."""
    # (x and y, a spot's centre and the 2 points of its line, names, spots)
    points = (
        np.concatenate([centres[:, :, None], on_line], axis=2).transpose(3, 2, 0, 1).astype(np.float32, "C")
    )
    own_reach = np.zeros_like(points)
    own_reach[:, 0] = halves.T[..., None]

    def added_by(name: int, spot: int) -> np.ndarray:
        gaps = abs(points - points[:, :1, name, spot, None, None]) - own_reach
        across, up = halves[name].tolist()
        overlap, *crossings = (gaps[0] < across) & (gaps[1] < up)
        # A line that runs through another name would seem to belong to it.
        added = OVERLAP * overlap + CROSSING * crossings[0] + CROSSING * crossings[1]
        added[name] = 0
        return added

    chosen, crowding = np.full(len(cost), -1), np.zeros(cost.shape, np.int32)
    for _round in range(ROUNDS):
        for name in range(len(cost)):
            spot = (cost[name] + crowding[name]).argmin()
            if spot == chosen[name]:
                continue
            if chosen[name] >= 0:
                crowding -= added_by(name, chosen[name])
            crowding += added_by(name, spot)
            chosen[name] = spot
    return chosen


def _within(points: np.ndarray, others: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """Whether each point is in the box around each of the others, (…points, others)."""
    points, others, reach = (each.astype(np.float32) for each in (points, others, reach))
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
