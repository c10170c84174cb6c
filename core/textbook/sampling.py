"""From scores to probabilities, and from probabilities to text. d is the size of the alphabet."""

from collections.abc import Callable

import numpy as np


def softmax(O: np.ndarray, temperature: float = 1.0) -> np.ndarray:
    """p = exp(O / T) / Σ exp(O / T). A low temperature T sharpens p, and a high one flattens it."""
    if temperature < 1e-6:  # the limit as T falls to 0: the best score takes all
        return (np.arange(len(O)) == O.argmax()).astype(float)
    powers = np.exp((O.astype(float) - O.max()) / temperature)  # (d,); less the largest, so none overflows
    return powers / powers.sum()  # (d,)


def keep_likeliest(p: np.ndarray, top_k: int = 0, top_p: float = 1.0) -> np.ndarray:
    """Top-k keeps the k likeliest (0 keeps all). Top-p keeps the fewest of those that hold that share."""
    if top_k == 0 and top_p == 1:
        return p
    likeliest = np.argsort(-p)  # (d,)
    if top_k:
        likeliest = likeliest[:top_k]
    running = np.cumsum(p[likeliest])
    likeliest = likeliest[: np.searchsorted(running, top_p * running[-1]) + 1]
    kept = np.zeros_like(p)  # (d,)
    kept[likeliest] = p[likeliest]
    return kept / kept.sum()


def draw(p: np.ndarray, random: np.random.Generator) -> int:
    """Lay the probabilities end to end, and throw a dart at that line."""
    running = np.cumsum(p)  # (d,)
    return int(np.searchsorted(running, random.random() * running[-1], side="right"))


def generate(
    predict: Callable[[dict], np.ndarray],  # a state's probabilities for the next character, (d,)
    read: Callable[[int, dict], dict],  # the state after one more character
    state: dict,
    length: int,
    seed: int,
) -> list[int]:
    """Write: draw a character, read it as the next input, and repeat."""
    random = np.random.default_rng(seed)
    written = []
    for _ in range(length):
        character = draw(predict(state), random)
        written.append(character)
        state = read(character, state)
    return written
