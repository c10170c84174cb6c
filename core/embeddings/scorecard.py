"""Score vectors on a file of analogy questions, by the rules that gensim uses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..errors import require_choice
from .questions import Question, read_questions
from .spelling import fold
from .vectors import METHODS, Vectors

__all__ = ["CategoryScore", "Question", "in_parts", "joined", "read_questions", "score", "total"]

CANDIDATES = 300_000  # answers are sought among this many of the most frequent words
BATCH = 20_000  # questions answered together
BLOCK = 4_096  # candidates compared at a time, at most
CELLS = 8_000_000  # scores held at a time, which is what bounds the memory


@dataclass(frozen=True)
class CategoryScore:
    name: str
    asked: int
    answered: int  # the questions whose four words are all known
    failures: list[tuple[Question, str]]  # each with the answer that was given

    @property
    def correct(self) -> int:
        return self.answered - len(self.failures)

    @property
    def accuracy(self) -> float:
        return self.correct / self.answered if self.answered else float("nan")


def total(scores: list[CategoryScore], name: str = "all") -> CategoryScore:
    failures = [failure for score in scores for failure in score.failures]
    return CategoryScore(name, sum(s.asked for s in scores), sum(s.answered for s in scores), failures)


def in_parts(categories: dict[str, list[Question]], size: int) -> list[dict[str, list[Question]]]:
    """The same questions, `size` at a time, for a caller that shows its progress."""
    parts: list[dict[str, list[Question]]] = []
    named = ((name, question) for name, questions in categories.items() for question in questions)
    for number, (name, question) in enumerate(named):
        if number % size == 0:
            parts.append({})
        parts[-1].setdefault(name, []).append(question)
    return parts


def joined(parts: Iterable[list[CategoryScore]]) -> list[CategoryScore]:
    """The scores of `in_parts`, with each category whole again."""
    pieces: dict[str, list[CategoryScore]] = {}
    for part in parts:
        for piece in part:
            pieces.setdefault(piece.name, []).append(piece)
    return [total(scores, name) for name, scores in pieces.items()]


def score(
    vectors: Vectors, categories: dict[str, list[Question]], method: str = "3CosAdd"
) -> list[CategoryScore]:
    require_choice("method", method, METHODS)
    words = {word for questions in categories.values() for question in questions for word in question}
    row = {word: vectors.folded_rows.get(fold(word), CANDIDATES) for word in words}
    known = {
        name: [question for question in questions if max(map(row.__getitem__, question)) < CANDIDATES]
        for name, questions in categories.items()
    }
    given = [[row[word] for word in question[:3]] for questions in known.values() for question in questions]
    spellings = _first_spellings(vectors)
    batches = (np.array(given[start : start + BATCH]) for start in range(0, len(given), BATCH))
    answers = (answer for batch in batches for answer in _answer_all(vectors, spellings, batch, method))
    scores = []
    for name, questions in known.items():
        said = [(question, vectors.words[next(answers)]) for question in questions]
        failures = [(question, answer) for question, answer in said if fold(answer) != fold(question[3])]
        scores.append(CategoryScore(name, len(categories[name]), len(questions), failures))
    return scores


def _first_spellings(vectors: Vectors) -> np.ndarray:
    """For each candidate, the first row that spells it in any letter case."""
    if vectors.folded_rows is vectors.exact_rows and len(vectors.exact_rows) == len(vectors.words):
        return np.arange(min(len(vectors.words), CANDIDATES))
    return np.array([vectors.folded_rows[fold(word)] for word in vectors.words[:CANDIDATES]])


def _answer_each(vectors: Vectors, spellings: np.ndarray, given: np.ndarray) -> np.ndarray:
    """The best row for each (a, b, c) by 3CosAdd, at one product for each question."""
    count, best = len(spellings), []
    for some in np.array_split(given, len(given) * count // CELLS + 1):
        a, b, c = map(vectors.unit, some.T)
        scores = (b - a + c) @ vectors.matrix[:count].T  # (questions, candidates)
        scores *= vectors.inverse_lengths[:count]
        for inputs in some.T:
            scores[spellings == inputs[:, None]] = -np.inf
        best.append(scores.argmax(axis=1))
    return np.concatenate(best)


def _answer_all(vectors: Vectors, spellings: np.ndarray, given: np.ndarray, method: str) -> np.ndarray:
    """The best row for each (a, b, c). Where questions share words, each cosine is computed once."""
    used, places = np.unique(given, return_inverse=True)
    if method == "3CosAdd" and len(used) > len(given):
        return _answer_each(vectors, spellings, given)
    a, b, c = places.reshape(-1, 3).T
    pairs, pair = np.unique(np.column_stack([a, b]), axis=0, return_inverse=True)
    unit = vectors.unit(used)
    block = min(BLOCK, CELLS // (len(used) + len(pairs)))
    join, never = (np.add, -np.inf) if method == "3CosAdd" else (np.multiply, 0.0)

    best, best_score = np.zeros(len(given), np.intp), np.full(len(given), -np.inf, np.float32)
    for start in range(0, len(spellings), block):
        candidates = spellings[start : start + block]
        cosines = unit @ vectors.unit(slice(start, start + len(candidates))).T  # (used words, block)
        # A score joins three parts: liked[b], disliked[a] and liked[c].
        if method == "3CosAdd":
            liked, disliked = cosines, -cosines
        else:
            liked = (1 + cosines) / 2
            disliked = 1 / (liked + 1e-6)
        # A spelling of an input, in any letter case, is never the answer.
        columns = np.flatnonzero(np.isin(candidates, used))
        inputs = np.searchsorted(used, candidates[columns])
        liked[inputs, columns] = disliked[inputs, columns] = never
        from_pair = join(liked[pairs[:, 1]], disliked[pairs[:, 0]])
        # Skip the questions for which even the two largest parts cannot beat the best so far.
        hopeful = np.flatnonzero(join(from_pair.max(axis=1)[pair], liked.max(axis=1)[c]) > best_score)
        for questions in np.array_split(hopeful, len(hopeful) * block // 131_072 + 1):  # to fit the cache
            scores = from_pair[pair[questions]]
            winners = join(scores, liked[c[questions]], out=scores).argmax(axis=1)
            winning = scores[np.arange(len(questions)), winners]
            better = winning > best_score[questions]
            best[questions[better]], best_score[questions[better]] = start + winners[better], winning[better]
    return best
