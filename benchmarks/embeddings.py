"""Training, loading and scoring beside gensim, with the same settings and threads.

python -m benchmarks.embeddings [job …]    (--help lists the jobs; all of them by default)
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import cache, partial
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


@cache
def texts(folder: Path) -> tuple[str, Path]:
    """Ours starts from raw text. gensim is handed a file of the same words, already split and shuffled."""
    text = read_text(data("text/simplewiki.txt.xz").read_bytes())
    corpus = Corpus.of(text)
    lines = [" ".join(corpus.sentence(line, 10**6)) for line in range(len(corpus.line_starts) - 1)]
    Random(0).shuffle(lines)
    (folder / "corpus.txt").write_text("\n".join(lines), encoding="utf-8")
    return text, folder / "corpus.txt"


def training(method: str, dimensions: int, folder: Path) -> None:
    text, file = texts(folder)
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


def loading(binary: bool, folder: Path) -> None:
    path = folder / "vectors"
    path.write_bytes((export.word2vec_binary if binary else export.word2vec_text)(large_vectors()))
    before, peak = peak_memory(lambda: read_vectors(path.read_bytes(), "v"))
    race(
        f"load 400,000 × 100, {'binary' if binary else 'text'}",
        lambda: read_vectors(path.read_bytes(), "v"),
        lambda: KeyedVectors.load_word2vec_format(path, binary=binary),
        rounds=3,
    )
    size = path.stat().st_size
    print(
        "  peak extra memory, the file's own bytes included: "
        f"{(peak - before) / size:.1f} × {size / 1e6:.0f} MB"
    )


def distinct_questions(folder: Path) -> None:
    """No two questions share a pair, so no work can be shared."""
    vectors, random = bundled_vectors(), Random(0)
    text = "\n".join(" ".join(random.sample(vectors.words, 4)) for _ in range(100_000))
    (before, peak), seconds = timed(
        lambda: peak_memory(lambda: scorecard.score(vectors, scorecard.read_questions(text)))
    )
    print(f"score 100,000 distinct questions: {seconds:.1f} s, {(peak - before) / 1e6:.0f} MB extra")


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


JOBS: dict[str, Callable[[Path], None]] = {
    "scoring": scoring,
    "scoring-distinct": distinct_questions,
    "loading-text": partial(loading, False),
    "loading-binary": partial(loading, True),
    **{
        f"training-{method}-{dimensions}": partial(training, method, dimensions)
        for method in ("skipgram", "cbow")
        for dimensions in (128, 100)
    },
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument(
        "jobs", nargs="*", help=f"{', '.join(JOBS)}; loading or training runs all of its kind"
    )
    chosen = parser.parse_args().jobs or list(JOBS)
    with tempfile.TemporaryDirectory() as scratch:
        for wanted in chosen:
            names = [wanted] if wanted in JOBS else [name for name in JOBS if name.startswith(f"{wanted}-")]
            if not names:
                parser.error(f"there is no job {wanted}")
            for name in names:
                JOBS[name](Path(scratch))
