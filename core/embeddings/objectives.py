"""One embedding layer, one corpus, one initialisation, and different things to learn."""

from dataclasses import dataclass

import numpy as np

from .reviews import reviews
from .vectors import Vectors
from .word2vec import initial_vectors, train_word2vec

REVIEWS, HELD_OUT, DIMENSIONS = 3_000, 500, 16


@dataclass(frozen=True)
class Labelled:
    bags: np.ndarray  # (reviews, words): the sum of each review's one-hot rows
    positive: np.ndarray


def train_classifier(
    W: np.ndarray, training: Labelled, held_out: Labelled, frozen: bool = False, steps: int = 100
) -> tuple[np.ndarray, list[float]]:
    """Logistic regression on the sum of a review's word vectors. Returns W and the held-out accuracies."""
    W, v, bias, accuracies = W.copy(), np.zeros(W.shape[1], W.dtype), 0.0, []
    for _ in range(steps):
        accuracies.append(float(np.mean((held_out.bags @ (W @ v) + bias > 0) == held_out.positive)))
        chance = 0.5 + 0.5 * np.tanh((training.bags @ (W @ v) + bias) / 2)
        error = (chance - training.positive) / len(chance)  # ∂loss/∂score
        per_word = error @ training.bags
        dW, dv = np.outer(per_word, v), per_word @ W
        v, bias = v - dv, bias - error.sum()
        if not frozen:
            W -= 3 * dW
    return W, accuracies


class Objectives:
    def __init__(self, seed: int) -> None:
        texts, verdicts = reviews(REVIEWS + HELD_OUT, seed)
        self.examples = texts[:4]
        text = "\n".join(texts[:REVIEWS])
        cbow, skipgram = (
            train_word2vec(
                text, method=method, dimensions=DIMENSIONS, window=3, sample=0, epochs=10, seed=seed
            )
            for method in ("cbow", "skipgram")
        )
        words = cbow.words
        bags = np.zeros((len(texts), len(words)), np.float32)
        for row, review in enumerate(texts):
            bags[row, [cbow.row(word) for word in review.split()]] = 1
        self._bags, self._positive = bags, np.array(verdicts, np.float32)

        start = initial_vectors(len(words), DIMENSIONS, seed)  # where word2vec started too
        sentiment, _ = train_classifier(start, self._first(REVIEWS), self._held_out)
        self.layers = {
            "Untrained": Vectors(words, start),
            "CBOW": cbow,
            "Skip-gram": skipgram,
            "Sentiment": Vectors(words, sentiment),
        }

    def transplant(self, labels: int) -> dict[str, list[float]]:
        """Held-out accuracy, step by step, when only `labels` reviews come with a verdict."""
        skipgram = self.layers["Skip-gram"].matrix
        borrowed = (skipgram - skipgram.mean(axis=0)) / (4 * skipgram.std())  # centred, for steady steps
        starts = {
            "fresh layer": (self.layers["Untrained"].matrix, False),
            "word2vec, frozen": (borrowed, True),
            "word2vec, still learning": (borrowed, False),
        }
        training = self._first(labels)
        return {
            name: train_classifier(W, training, self._held_out, frozen)[1]
            for name, (W, frozen) in starts.items()
        }

    def _first(self, count: int) -> Labelled:
        return Labelled(self._bags[:count], self._positive[:count])

    @property
    def _held_out(self) -> Labelled:
        return Labelled(self._bags[REVIEWS:], self._positive[REVIEWS:])
