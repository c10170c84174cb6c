"""The textbook's word2vec on a few sentences in two dimensions, so that every number can be drawn."""

from dataclasses import dataclass
from itertools import chain, islice, repeat

import numpy as np

from ..errors import InputError
from ..i18n import _
from ..textbook import word2vec as textbook
from .corpus import sentences

MOST_WORDS, LONGEST_TEXT = 16, 60  # different words, and words in all
EPOCHS = 40
# Model-written. Each two lines differ in one word, and those two words never meet.
SENTENCES = {
    "en": "cat eats fish\ndog eats fish\nking wears gold\nqueen wears gold",
    "ja": "猫が 魚を 食べる\n犬が 魚を 食べる\n王様が 冠を かぶる\n女王が 冠を かぶる",
    "zh": "猫 吃 鱼\n狗 吃 鱼\n国王 戴 王冠\n女王 戴 王冠",
}


@dataclass(frozen=True)
class TinySettings:
    text: str
    method: str = "skipgram"
    window: int = 2
    negatives: int = 2
    rate: float = 0.2
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Step:
    """One example, and the weights before and after learning from it."""

    words: list[str]
    sentence: list[int]
    centre: int
    neighbours: list[int]  # the places in the sentence of the example's other words
    inputs: list[int]
    outputs: list[int]  # the true word, then the noise words
    W: np.ndarray
    C: np.ndarray
    next_W: np.ndarray
    next_C: np.ndarray
    h: np.ndarray
    chances: np.ndarray  # σ(z), for each output
    losses: np.ndarray
    next_loss: float  # of the same example
    rate: float


class TinyModel:
    def __init__(self, settings: TinySettings) -> None:
        self.settings = settings
        self.words, self.sentences = numbered(settings.text)
        self.random = np.random.default_rng(settings.seed)
        # word2vec's usual start is so near the origin that all the words would be one dot.
        self.W, self.C = self._on_a_circle(1.0), self._on_a_circle(0.6)

    def _on_a_circle(self, radius: float) -> np.ndarray:
        """Evenly spaced, in random order."""
        count = len(self.words)
        angles = 2 * np.pi * (self.random.permutation(count) + self.random.random()) / count
        return radius * np.column_stack([np.cos(angles), np.sin(angles)])

    def loss(self) -> float:
        """The mean over all examples. The noise is the same each time, so only the vectors change it."""
        s, same_noise = self.settings, np.random.default_rng(0)
        examples = textbook.epoch(self.sentences * 3, s.window, s.method, s.negatives, same_noise)
        scores = (
            textbook.forward(self.W, self.C, inputs, outputs)[1] for *_place, inputs, outputs in examples
        )
        return float(np.mean([textbook.losses(z).sum() for z in scores]))

    def learn_epoch(self) -> None:
        s = self.settings
        textbook.train(self.W, self.C, self.sentences, s.window, s.method, s.negatives, s.rate, self.random)


def numbered(text: str) -> tuple[list[str], list[list[int]]]:
    """The different words, and each line as their numbers. A line of one word has no pairs."""
    lines = [words for words in sentences(text) if len(words) > 1]
    words, length = list(dict.fromkeys(chain(*lines))), sum(map(len, lines))
    if len(words) < 2:
        raise InputError(_("Write at least one line with two different words in it."))
    if len(words) > MOST_WORDS or length > LONGEST_TEXT:
        raise InputError(
            _(
                "One step can draw {most} different words, and {longest} words in all. These sentences "
                "have {words} and {length}. Shorten them, or train on a whole text.",
                most=MOST_WORDS,
                longest=LONGEST_TEXT,
                words=len(words),
                length=length,
            )
        )
    return words, [[words.index(word) for word in line] for line in lines]


def step_after(settings: TinySettings, taken: int) -> Step:
    """The step that comes next, when `taken` steps have been made."""
    model, s = TinyModel(settings), settings
    W, C = model.W, model.C
    examples = chain.from_iterable(
        textbook.epoch(lines, s.window, s.method, s.negatives, model.random)
        for lines in repeat(model.sentences)
    )
    for _line, _centre, inputs, outputs in islice(examples, taken):
        textbook.step(W, C, inputs, outputs, s.rate)
    line, centre, inputs, outputs = next(examples)
    sentence, involved = model.sentences[line], inputs if s.method == "cbow" else outputs[:1]
    neighbours = [
        at for at, word in enumerate(sentence) if 0 < abs(at - centre) <= s.window and word in involved
    ]
    h, z = textbook.forward(W, C, inputs, outputs)
    next_W, next_C = W.copy(), C.copy()
    textbook.step(next_W, next_C, inputs, outputs, s.rate)
    next_loss = float(textbook.losses(textbook.forward(next_W, next_C, inputs, outputs)[1]).sum())
    return Step(
        model.words, sentence, centre, neighbours, inputs, outputs, W, C, next_W, next_C,
        h, textbook.sigmoid(z), textbook.losses(z), next_loss, s.rate,
    )  # fmt: skip


def most_alike(settings: TinySettings) -> tuple[int, int]:
    """The two words whose neighbours in the text are most alike. The vectors have no say in it."""
    words, lines = numbered(settings.text)
    company = np.zeros((len(words), len(words)))
    for sentence in lines:
        for centre in range(len(sentence)):
            for (word,), neighbour in textbook.examples(sentence, centre, settings.window, "skipgram"):
                company[word, neighbour] += 1
    company /= np.linalg.norm(company, axis=1, keepdims=True)
    first, second = np.triu_indices(len(words), 1)
    best = np.argmax((company[first] * company[second]).sum(axis=1).round(9))
    return int(first[best]), int(second[best])
