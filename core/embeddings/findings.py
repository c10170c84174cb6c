"""What an experiment on labelled texts found, and its file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..tensor_files import TensorFormat

FORMAT = TensorFormat("chalklab-findings", version=1)
LAYERS = ("untrained", "cbow", "skipgram", "sentiment")
STARTS = ("fresh", "frozen", "transplanted")
LABEL_COUNTS = (10, 20, 40, 100, 300, 1_000, 3_000, 10_000, 40_000)
ARRAYS = ("ids", "starts", "labels", "layers", "counts", "accuracies")


@dataclass(frozen=True, eq=False)
class Findings:
    words: list[str]
    names: list[str]  # of the labels
    watched: list[list[int]]  # typical words of the first two labels, the most typical first
    training: int
    ids: np.ndarray  # text i is ids[starts[i] : starts[i + 1]], without the words that are too rare
    starts: np.ndarray
    labels: np.ndarray
    layers: np.ndarray  # (LAYERS, words, dimensions)
    counts: np.ndarray  # how many texts came with their label
    accuracies: np.ndarray  # (counts, STARTS), on the held-out texts

    @property
    def held_out(self) -> int:
        return len(self.labels) - self.training

    def typical_word(self, label: int) -> str:
        return self.words[self.watched[label][0]]

    def cosine(self, layer: str) -> float:
        """Between the most typical word of each of the two labels."""
        a, b = self.layers[LAYERS.index(layer), [self.watched[0][0], self.watched[1][0]]]
        return float(a @ b / (np.linalg.norm(a) * np.linalg.norm(b)))

    def place_of(self, labelled: int) -> int:
        """Which of the counts is used when this many labels are asked for."""
        return min(int(np.searchsorted(self.counts, labelled)), len(self.counts) - 1)

    def accuracy(self, start: str, labelled: int) -> float:
        return float(self.accuracies[self.place_of(labelled), STARTS.index(start)])

    @property
    def baseline(self) -> float:
        """The accuracy of always answering with the commonest label of the training texts."""
        commonest = np.bincount(self.labels[: self.training]).argmax()
        return float(np.mean(self.labels[self.training :] == commonest))


def write_findings(several: Sequence[Findings]) -> bytes:
    arrays = {f"{place}.{name}": getattr(each, name) for place, each in enumerate(several) for name in ARRAYS}
    rest = [{name: value for name, value in vars(each).items() if name not in ARRAYS} for each in several]
    return FORMAT.write(arrays, {"findings": rest})


def read_findings(data: bytes) -> list[Findings]:
    arrays, about = FORMAT.read(data)
    return [
        Findings(**(rest | {name: arrays[f"{place}.{name}"] for name in ARRAYS}))
        for place, rest in enumerate(about["findings"])
    ]
