"""One embedding layer, one set of texts, one start, and different things to learn."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np
from scipy import sparse

from ..textbook.embedding_layer import Classifier
from .corpus import Corpus, CorpusReader, tokenise
from .findings import LABEL_COUNTS, STARTS, Findings
from .labelled import Labelled
from .word2vec import Word2VecSettings, Word2VecTrainer, initial_vectors

DIMENSIONS, STEPS, WATCHED = 16, 100, 16

Result = TypeVar("Result")
Steps = Generator[float, None, Result]  # yields the share that is done, after each short step


def experiment(data: Labelled, seed: int) -> Steps[Findings]:
    """No part of the training sees a held-out text, and word2vec sees no label."""
    split = []
    for text in data.texts:
        split.append(tokenise(text))
        yield 0.1 * len(split) / len(data.texts)
    reader = CorpusReader("\n".join(" ".join(words) for words in split[: data.training]))
    while not reader.done:
        reader.advance()
        yield 0.1
    corpus = reader.result()
    cbow = yield from scaled(_word2vec(corpus, "cbow", seed), 0.1, 0.15)
    skipgram = yield from scaled(_word2vec(corpus, "skipgram", seed), 0.15, 0.2)
    words, rows = cbow.words, cbow.result().exact_rows

    known = [[rows[word] for word in text if word in rows] for text in split]
    lengths = np.array([len(text) for text in known])
    ids, starts = np.array([row for text in known for row in text]), np.r_[0, np.cumsum(lengths)]
    shares = np.repeat(1 / np.maximum(lengths, 1), lengths)
    X = sparse.csr_array((shares, ids, starts), (len(known), len(words)), copy=True)
    Y = np.eye(len(data.names))[data.labels]

    untrained = initial_vectors(len(words), DIMENSIONS, seed)  # where word2vec started too
    centred = skipgram.result().matrix - skipgram.matrix.mean(axis=0)
    borrowed = centred / centred.std()
    counts = [count for count in LABEL_COUNTS if count < data.training] + [data.training]
    accuracies = np.zeros((len(counts), len(STARTS)))
    for place, count in enumerate(counts):
        models = [
            Classifier(W, len(data.names), frozen)
            for W, frozen in ((untrained, False), (borrowed, True), (borrowed, False))
        ]
        labelled = X[:count]
        for step in range(STEPS):
            for model in models:
                model.step(labelled, Y[:count])
            yield 0.2 + 0.8 * (place + step / STEPS) / len(counts)
        for start, model in enumerate(models):
            right = model.predict(X[data.training :]) == data.labels[data.training :]
            accuracies[place, start] = right.mean()

    if data.watched:
        watched = [[rows[word] for word in side] for side in data.watched]
    else:
        watched = _typical_words(X[: data.training], Y[: data.training])
    layers = np.array([untrained, cbow.matrix, skipgram.matrix, models[0].W], np.float32)
    return Findings(
        words, data.names, watched, data.training, ids, starts, data.labels, layers,
        np.array(counts), accuracies,
    )  # fmt: skip


def scaled(steps: Steps[Result], start: float, end: float) -> Steps[Result]:
    """The same steps, as the part of a longer job from `start` to `end`."""
    while True:
        try:
            yield start + (end - start) * next(steps)
        except StopIteration as finished:
            return finished.value


def _word2vec(corpus: Corpus, method: str, seed: int) -> Steps[Word2VecTrainer]:
    settings = Word2VecSettings(method, DIMENSIONS, window=3, sample=0, epochs=10, seed=seed)
    trainer = Word2VecTrainer(corpus, settings)
    while not trainer.done:
        trainer.advance()
        yield trainer.progress
    return trainer


def _typical_words(X: sparse.csr_array, Y: np.ndarray) -> list[list[int]]:
    """The words that lean most to the first label, and to the second, by their log odds ratio."""
    first, second = ((X > 0).T @ Y[:, :2] + 3).T  # the 3 keeps rare words from winning by luck
    order = np.argsort(np.log(second / first), kind="stable")
    count = min(WATCHED, len(order) // 2)
    return [order[:count].tolist(), order[::-1][:count].tolist()]
