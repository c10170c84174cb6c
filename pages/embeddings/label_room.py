"""Choose a side of each point for its label, so that labels cover neither points nor each other."""

from collections.abc import Sequence

import numpy as np

# Best first: above, below, right, left, then the corners.
SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
GAPS = SIDES * np.where(SIDES.all(axis=1), 2, 6.5)[:, None]  # pixels from the point to the label's box
FEW = 100  # words, among which labels make way for each other, and one may cover a point


class Room:
    """The box of every word's label on every side, in pixels at a font of 14."""

    def __init__(self, words: Sequence[str], points: np.ndarray, pixels: tuple[int, int]) -> None:
        at = (points - points.min(axis=0)) / (np.ptp(points, axis=0) + 1e-12) * pixels
        widths = [sum(15 if ord(letter) > 0x2E80 else 7.2 for letter in word) + 4 for word in words]
        halves = np.column_stack([widths, np.full(len(words), 15)]) / 2
        centres = at[:, None] + SIDES * halves[:, None] + GAPS  # (words, sides, 2)
        centres[0] += SIDES * 3.5  # the first point is the one that the picture is about, and is drawn larger
        self.x, self.y = centres[..., 0].astype(np.float32), centres[..., 1].astype(np.float32)
        self.half_width = halves[:, :1].astype(np.float32)
        x, y = at.T.astype(np.float32)
        radius, worth = np.ones((2, len(words)), np.float32)
        radius[0], worth[0] = 6, 5
        covered = abs(self.x[..., None] - x) - radius < self.half_width[..., None]  # (words, sides, points)
        covered &= abs(self.y[..., None] - y) - radius < 8
        covered[0, :, 0] = False
        is_outside = abs(self.x - pixels[0] / 2) + self.half_width > 0.62 * pixels[0]  # axes have margins
        self.harm = covered @ worth + 100.0 * is_outside  # (words, sides)

    def clashes(self, word: int, side: int) -> np.ndarray:
        """Which boxes of the other words that box overlaps, (words, sides)."""
        overlaps = abs(self.x - self.x[word, side]) < self.half_width + self.half_width[word]
        overlaps &= abs(self.y - self.y[word, side]) < 15
        overlaps[word] = False
        return overlaps


def free_sides(words: Sequence[str], points: np.ndarray, pixels: tuple[int, int]) -> list[int | None]:
    """The side on which each word's label has room, if any has. Earlier words choose first."""
    room = Room(words, points, pixels)
    cost = room.harm.copy()
    if len(words) <= FEW:
        cost[np.arange(len(words)), _negotiated(room)] = -1
    else:
        cost[room.harm > 0] = np.inf
    sides: list[int | None] = []
    for word, own in enumerate(cost):
        side = int(own.argmin())
        sides.append(side if own[side] < np.inf else None)
        if own[side] < np.inf:
            cost[room.clashes(word, side)] = np.inf
    return sides


def _negotiated(room: Room, rounds: int = 12) -> np.ndarray:
    """Labels in trouble move. A side grows dearer each time it gives trouble, so that others get tried."""
    everyone, cost = np.arange(len(room.harm)), room.harm.copy()
    best = sides = room.harm.argmin(axis=1)
    crowding, least = np.sum([room.clashes(word, side) for word, side in enumerate(sides)], axis=0), np.inf
    for _ in range(rounds):
        trouble = (room.harm + 2 * crowding)[everyone, sides]
        if trouble.sum() < least:
            best, least = sides.copy(), trouble.sum()
        for word in np.flatnonzero(trouble).tolist():
            cost[word, sides[word]] += 0.6
            crowding -= room.clashes(word, sides[word])
            sides[word] = (cost[word] + 2 * crowding[word]).argmin()
            crowding += room.clashes(word, sides[word])
    return best
