"""Training, loading and scoring beside gensim, with the same settings and threads."""

import sys
import tempfile
from pathlib import Path
from random import Random

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from core.embeddings import export, scorecard
from core.embeddings.corpus import Corpus
from core.embeddings.formats import read_vectors
from core.embeddings.vectors import Vectors, bundled_vectors
from core.embeddings.word2vec import train_word2vec
from core.machine import CORES
from core.text import read_text

from .timing import data, peak_memory, race, report, timed

QUESTIONS = "analogies/questions-words.txt"


def accuracy(words: list[str], matrix: np.ndarray) -> float:
    questions = scorecard.read_questions(data(QUESTIONS).read_text())
    return scorecard.total(scorecard.score(Vectors(words[:30_000], matrix[:30_000]), questions)).accuracy


def training(folder: Path) -> None:
    """Ours starts from raw text. gensim is handed the same words, already split and shuffled."""
    text = read_text(data("text/simplewiki.txt.xz").read_bytes())
    corpus = Corpus.of(text)
    lines = [" ".join(corpus.sentence(line, 10**6)) for line in range(len(corpus.line_starts) - 1)]
    Random(0).shuffle(lines)
    (folder / "corpus.txt").write_text("\n".join(lines), encoding="utf-8")
    for method in ("skipgram", "cbow"):
        for dimensions in (128, 100):
            compare_training(text, folder / "corpus.txt", method, dimensions)


def compare_training(text: str, file: Path, method: str, dimensions: int) -> None:
    same = {"window": 5, "sample": 1e-3, "min_count": 5, "epochs": 5}
    rate = 0.025 if method == "skipgram" else 0.05
    train_word2vec("compile first", dimensions=dimensions)
    ours, seconds = timed(
        lambda: train_word2vec(text, method=method, dimensions=dimensions, rate=rate, **same)
    )
    peer, peer_seconds = timed(
        lambda: (
            Word2Vec(
                corpus_file=str(file),
                sg=method == "skipgram",
                vector_size=dimensions,
                alpha=rate,
                workers=CORES,
                **same,
            ).wv
        )
    )
    scores = (
        f"{accuracy(list(ours.words), ours.matrix):.1%} against "
        f"{accuracy(peer.index_to_key, peer.vectors):.1%}"
    )
    report(f"{method}, {dimensions} dimensions", seconds, peer_seconds, scores)


def large_vectors() -> Vectors:
    matrix = np.random.default_rng(0).normal(0, 0.4, (400_000, 100)).round(5).astype(np.float32)
    return Vectors(
        [*bundled_vectors().words, *(f"word{i}" for i in range(len(matrix)))][: len(matrix)], matrix
    )


def loading(folder: Path) -> None:
    path = folder / "vectors"
    for name, write in (("text", export.word2vec_text), ("binary", export.word2vec_binary)):
        path.write_bytes(write(large_vectors()))
        before, peak = peak_memory(lambda: read_vectors(path.read_bytes(), "v"))
        race(
            f"load 400,000 × 100, {name}",
            lambda: read_vectors(path.read_bytes(), "v"),
            lambda binary=name == "binary": KeyedVectors.load_word2vec_format(path, binary=binary),  # type: ignore[misc]
            rounds=3,
        )
        size = path.stat().st_size
        print(
            "  peak extra memory, the file's own bytes included: "
            f"{(peak - before) / size:.1f} × {size / 1e6:.0f} MB"
        )


def scoring(folder: Path) -> None:
    vectors = bundled_vectors()
    peer = KeyedVectors(vectors.dimensions)
    peer.add_vectors(vectors.words, vectors.matrix)
    ours, seconds = timed(
        lambda: scorecard.total(
            scorecard.score(vectors, scorecard.read_questions(data(QUESTIONS).read_text()))
        )
    )
    theirs, peer_seconds = timed(lambda: peer.evaluate_word_analogies(data(QUESTIONS))[1][-1])
    differing = {tuple(map(str.upper, question)) for question, _ in ours.failures} ^ set(theirs["incorrect"])
    report(
        "score 19,544 questions",
        seconds,
        peer_seconds,
        f"{len(differing)} verdicts differ; {ours.accuracy:.1%} of {ours.answered:,}",
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (scoring, loading, training):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
