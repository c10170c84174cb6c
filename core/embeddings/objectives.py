"""One embedding layer, one set of texts, one start, and different things to learn."""

import numpy as np
from scipy import sparse

from ..textbook.embedding_layer import Classifier
from .corpus import Corpus, words_of_each
from .findings import LABEL_COUNTS, STARTS, Findings
from .labelled import Labelled
from .splitting import is_already_split
from .steps import Steps, aside, read_corpus, scaled
from .word2vec import Word2VecSettings, Word2VecTrainer, initial_vectors

DIMENSIONS, STEPS, WATCHED = 16, 100, 16
TEXTS_PER_STEP = 250


def experiment(data: Labelled, seed: int) -> Steps[Findings]:
    """No part of the training sees a held-out text, and word2vec sees no label."""
    split = yield from _split(data.texts)
    corpus = yield from read_corpus("\n".join(" ".join(words) for words in split[: data.training]))
    cbow = yield from scaled(_word2vec(corpus, "cbow", seed), 0.0, 0.1)
    skipgram = yield from scaled(_word2vec(corpus, "skipgram", seed), 0.1, 0.2)
    words, rows = cbow.words, cbow.result().exact_rows

    ids, starts = yield from scaled(aside(_numbered, split, rows), 0.2, 0.2)
    lengths = np.diff(starts)
    shares = np.repeat(1 / np.maximum(lengths, 1), lengths)
    X = sparse.csr_array((shares, ids, starts), (len(split), len(words)), copy=True)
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


def _split(texts: list[str]) -> Steps[list[list[str]]]:
    already_split, split = is_already_split("\n".join(texts)), []
    for start in range(0, len(texts), TEXTS_PER_STEP):
        split += yield from aside(words_of_each, texts[start : start + TEXTS_PER_STEP], already_split)
        yield 0.0
    return split


def _numbered(split: list[list[str]], rows: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """The rows of all the words that have one, and where each text starts among them."""
    known = [[rows[word] for word in text if word in rows] for text in split]
    return np.array([row for text in known for row in text]), np.cumsum([0, *map(len, known)])


def _word2vec(corpus: Corpus, method: str, seed: int) -> Steps[Word2VecTrainer]:
    settings = Word2VecSettings(method, DIMENSIONS, window=3, sample=0, epochs=10, seed=seed)
    trainer = yield from aside(Word2VecTrainer, corpus, settings)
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
