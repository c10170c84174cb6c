"""Score vectors on a file of analogy questions, by the rules that gensim uses."""

import re
from dataclasses import dataclass

import numpy as np

from .. import limits
from ..errors import InputError, quote, require_choice
from ..i18n import _
from .spelling import fold
from .vectors import METHODS, Vectors

CANDIDATES = 300_000  # answers are sought among this many of the most frequent words
BATCH = 20_000  # questions answered together
BLOCK = 4_096  # candidates compared at a time, at most
CELLS = 8_000_000  # scores held at a time, which is what bounds the memory
SEPARATORS = r"\t,;，；、|"
COLUMN_NAMES = re.compile(r"(?i)a b c d|(\D*)1 \1[2] \1[3] \1[4]|(\w+[_ ])a \2b \2c \2d")
Question = tuple[str, str, str, str]  # a is to b as c is to d


def read_questions(text: str) -> dict[str, list[Question]]:
    """Four words a line, under headings of the form ": category"."""
    categories: dict[str, list[Question]] = {}
    category = "questions"
    lines = text.rstrip().split("\n", limits.QUESTIONS)
    if len(lines) > limits.QUESTIONS:
        raise InputError(_("This file has over {limit:,} lines. Use a part of it.", limit=limits.QUESTIONS))
    for number, line in enumerate(lines, start=1):
        words = _words(line)
        if not words or words[0].startswith("#"):
            continue
        if words[0].startswith((":", "：")):
            category = " ".join(words)[1:].strip()
        elif not categories and (len(words) != 4 or COLUMN_NAMES.fullmatch(" ".join(words))):
            continue  # a title, above the first question
        elif len(words) == 4:
            categories.setdefault(category, []).append((words[0], words[1], words[2], words[3]))
        else:
            raise InputError(
                _(
                    "Line {number:,}, {line}, is not four words, as in “man king woman queen”.",
                    number=number,
                    line=quote(line),
                )
            )
    if not categories:
        raise InputError(_("This file has no questions. Write four words a line: “man king woman queen”."))
    return categories


def _words(line: str) -> list[str]:
    """Between spaces, in a spreadsheet's cells (which may hold spaces), or as in a : b :: c : d."""
    cells = [cell.strip().strip('"') for cell in re.split(rf"[{SEPARATORS}]|(?<=.)[:：]+", line.strip(' "'))]
    cells = [cell for cell in cells if cell]
    if len(cells) == 4:
        return cells
    return [word.strip('"') for word in re.findall(rf"[^\s{SEPARATORS}]+", line) if word.strip('"')]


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


def _answer_all(vectors: Vectors, spellings: np.ndarray, given: np.ndarray, method: str) -> np.ndarray:
    """The best row for each (a, b, c). Questions share words, so each cosine is computed once."""
    used, places = np.unique(given, return_inverse=True)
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
