"""Score vectors on a file of analogy questions, by the rules that gensim uses."""

from dataclasses import dataclass

import numpy as np

from .. import limits
from ..errors import InputError, quote, require_choice
from .vectors import METHODS, Vectors, cos_mul, fold

CANDIDATES = 300_000  # answers are sought among this many of the most frequent words
BLOCK = 4_096  # candidates compared at a time
Question = tuple[str, str, str, str]  # a is to b as c is to d


def read_questions(text: str) -> dict[str, list[Question]]:
    """Four words a line, under headings of the form ": category"."""
    categories: dict[str, list[Question]] = {}
    category = "questions"
    lines = text.split("\n", limits.QUESTIONS)
    if len(lines) > limits.QUESTIONS:
        raise InputError(f"This file has over {limits.QUESTIONS:,} lines. Use a part of it.")
    for number, line in enumerate(lines, start=1):
        words = [word.strip('"') for word in line.translate(str.maketrans(",;，", "   ")).split()]
        if not words or words[0].startswith("#"):
            continue
        if words[0].startswith((":", "：")):
            category = " ".join(words)[1:].strip()
        elif len(words) == 4:
            categories.setdefault(category, []).append((words[0], words[1], words[2], words[3]))
        elif categories:  # lines above the first question are a title
            raise InputError(
                f"Line {number}, {quote(line)}, has {len(words)} words. A question has four, "
                "such as “man king woman queen”."
            )
    if not categories:
        raise InputError("This file has no questions. Write four words a line: “man king woman queen”.")
    return categories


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


def total(scores: list[CategoryScore]) -> CategoryScore:
    failures = [failure for score in scores for failure in score.failures]
    return CategoryScore("all", sum(s.asked for s in scores), sum(s.answered for s in scores), failures)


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
    answers = iter(_answer_all(vectors, np.array(given), method) if given else ())
    scores = []
    for name, questions in known.items():
        said = [(question, vectors.words[next(answers)]) for question in questions]
        failures = [(question, answer) for question, answer in said if fold(answer) != fold(question[3])]
        scores.append(CategoryScore(name, len(categories[name]), len(questions), failures))
    return scores


def _answer_all(vectors: Vectors, given: np.ndarray, method: str) -> np.ndarray:
    """The best row for each (a, b, c). Questions share words, so each cosine is computed once."""
    used, places = np.unique(given, return_inverse=True)
    a, b, c = places.reshape(-1, 3).T
    pairs, pair = np.unique(np.column_stack([a, b]), axis=0, return_inverse=True)
    unit = vectors.unit(used)
    # A spelling of an input, in any letter case, is never the answer.
    first_spelling = np.arange(min(len(vectors.words), CANDIDATES))
    if vectors.folded_rows is not vectors.exact_rows or len(vectors.exact_rows) < len(vectors.words):
        first_spelling = np.array([vectors.folded_rows[fold(w)] for w in vectors.words[:CANDIDATES]])

    best, best_score = np.zeros(len(given), np.intp), np.full(len(given), -np.inf, np.float32)
    for start in range(0, len(first_spelling), BLOCK):
        spellings = first_spelling[start : start + BLOCK]
        cosines = unit @ vectors.unit(slice(start, start + len(spellings))).T  # (used words, block)
        # A score is (a part from a and b) joined with (a part from c).
        if method == "3CosAdd":
            join, from_pair, from_c = np.add, cosines[pairs[:, 1]] - cosines[pairs[:, 0]], cosines
        else:
            from_pair = cos_mul([cosines[pairs[:, 1]]], [cosines[pairs[:, 0]]])
            join, from_c = np.multiply, (1 + cosines) / 2  # type: ignore[assignment]
        for column in np.flatnonzero(np.isin(spellings, used)):
            word = np.searchsorted(used, spellings[column])
            from_c[word, column] = from_pair[(pairs == word).any(axis=1), column] = -1e9 * (join is np.add)
        # Skip the questions for which even the two largest parts cannot beat the best so far.
        hopeful = np.flatnonzero(join(from_pair.max(axis=1)[pair], from_c.max(axis=1)[c]) > best_score)
        for questions in np.array_split(hopeful, len(hopeful) // 32 + 1):
            scores = from_pair[pair[questions]]
            winners = join(scores, from_c[c[questions]], out=scores).argmax(axis=1)
            winning = scores[np.arange(len(questions)), winners]
            better = winning > best_score[questions]
            best[questions[better]], best_score[questions[better]] = start + winners[better], winning[better]
    return best
