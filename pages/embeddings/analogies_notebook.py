"""The notebooks that redo Analogies and its scorecard."""

from pprint import pformat

from core.embeddings.scorecard import CANDIDATES
from core.errors import InputError
from core.i18n import _

from ..frame.notebook import Cell, Notebook, textbook_cell
from . import asking
from .notebook_data import json_file, vectors_cell
from .settings import Settings
from .sources import load
from .state import State
from .sum_figure import sum_picture

RANKINGS = {"3CosAdd": "cos_add", "3CosMul": "cos_mul"}
MOST_INSIDE = 1_000  # questions
ANSWERS = """
plus = [row[word] for word in {plus!r}]
minus = [row[word] for word in {minus!r}]
U = unit_rows(W)
scores = {ranking}(U, plus, minus)
best = best_rows(scores, barred={barred})
results = {{"answer": words[best[0]], "answer_score": scores[best[0]]}}
[(words[i], round(float(scores[i]), 2)) for i in best]
"""
PICTURE = """
from html import escape

from sklearn.decomposition import PCA

drawn = {drawn!r}
arrows = {arrows!r}
X = U[[row[word] for word in drawn]]
total = U[plus].sum(axis=0) - U[minus].sum(axis=0)
if not arrows:
    total /= np.linalg.norm(total) or 1
everything = np.vstack([X, total])
if len(arrows) > 2:  # one axis runs along the first two arrows, and the other sets the arrows apart
    along = unit_rows(X[[1]] - X[[0]] + X[[3]] - X[[2]])[0]
    middles = (X[::2] + X[1::2]) / 2 - X.mean(axis=0)
    rungs = np.array([-1, *range(1, len(arrows))])
    apart = np.linalg.lstsq(middles - np.outer(middles @ along, along), rungs.mean() - rungs, rcond=1e-4)[0]
    flat = everything @ unit_rows(np.array([along, apart])).T
else:
    flat = PCA(min(2, *X.shape), svd_solver="full").fit(X).transform(everything)
*points, landing = np.pad(flat, [(0, 0), (0, 2 - flat.shape[1])])
at = dict(zip(drawn, points))

x, y = np.transpose(points)
figure = go.Figure(go.Scatter(x=x, y=y, text=[escape(word) for word in drawn], mode="markers+text"))
figure.add_scatter(x=landing[:1], y=landing[1:], mode="markers", marker=dict(symbol="x", size=12))
for tail, head in arrows:
    (ax, ay), (x, y) = at[tail], at[head]
    figure.add_annotation(x=x, y=y, ax=ax, ay=ay, axref="x", ayref="y", arrowhead=2, text="")
figure.update_traces(textposition="top center", showlegend=False)
figure.show()
"""
COSINE = """
first, second = (U[row[head]] - U[row[tail]] for tail, head in arrows[:2])
results["arrow_cosine"] = first @ second / (np.linalg.norm(first) * np.linalg.norm(second) or 1)
results
"""
SCORING = """
import unicodedata

import pandas as pd


def fold(word):
    return unicodedata.normalize("NFKC", word).casefold()


U = unit_rows(W[:{candidates}])
spellings = {{}}  # the rows of each word, whatever its letter case
for i, word in enumerate(words[: len(U)]):
    spellings.setdefault(fold(word), []).append(i)

answers = []
for category, its_questions in questions.items():
    for question in its_questions:
        if all(fold(word) in spellings for word in question):
            a, b, c, d = (spellings[fold(word)] for word in question)
            scores = {ranking}(U, plus=[b[0], c[0]], minus=[a[0]])
            scores[a + b + c] = -np.inf
            answers.append([category, *question, words[scores.argmax()], scores.argmax() in d])

answers = pd.DataFrame(answers, columns=["category", "a", "b", "c", "wanted", "got", "right"])
results = {{"questions_answered": len(answers), "questions_right": answers.right.sum()}}
results["accuracy"] = answers.right.mean()
results
"""
BARS = """
from html import escape

shares = answers.groupby("category", sort=False).right.mean()
figure = go.Figure(go.Bar(x=shares, y=[escape(name) for name in shares.index], orientation="h"))
figure.update_xaxes(range=[0, 1], tickformat=".0%").update_yaxes(type="category", autorange="reversed")
figure.show()
answers.query("right == False")
"""


def notebook(settings: Settings, state: State) -> Notebook:
    if settings.ask == "scorecard":
        return _scorecard(asking.quiz(settings, state))
    asked = asking.query(settings, state)
    if not asking.answers(asked):
        raise InputError(_("This sum has no answer, so there is nothing to redo. Ask another."))
    space, picture = load(asked.source), sum_picture(asked, settings.pairs)
    vectors, files = vectors_cell(space)
    answers = ANSWERS.format(
        plus=list(asked.plus),
        minus=list(asked.minus),
        ranking=RANKINGS[asked.method],
        barred="[]" if asked.allow_inputs else "plus + minus",
    )
    arrows = [(space.words[tail], space.words[head]) for tail, head in picture.pairs]
    cells = [
        vectors,
        textbook_cell("word_vectors"),
        Cell(_("The words that fit the sum best."), answers),
        Cell(
            _("The words that the page drew, flattened. The cross is where the sum lands."),
            PICTURE.format(drawn=picture.words, arrows=arrows),
        ),
    ]
    if arrows:
        cells.append(Cell(_("How parallel the first two arrows are in the full space."), COSINE))
    exercises = (
        _("Rank the words by one of the added words alone. Did the answer need the rest of the sum?"),
        _("Write five analogies. How many are right with the inputs barred, and how many without?"),
    )
    return Notebook(_("A sum of words"), cells, exercises, files)


def _scorecard(quiz: asking.Quiz) -> Notebook:
    vectors, files = vectors_cell(load(quiz.source))
    questions = quiz.questions()
    if sum(map(len, questions.values())) <= MOST_INSIDE:
        code = f"questions = {pformat(questions, width=110, compact=True, sort_dicts=False)}"
    else:
        files |= {"questions.json": json_file(questions)}
        code = 'questions = json.loads(Path("questions.json").read_text())'
    about = _("Your questions: a is to b as c is to d.")
    if quiz.own is None:
        about = _("The built-in questions, which are model-written: a is to b as c is to d.")
    cells = [
        vectors,
        textbook_cell("word_vectors"),
        Cell(about, code),
        Cell(
            _("Answer each question whose four words are known. An input may not be the answer."),
            SCORING.format(candidates=CANDIDATES, ranking=RANKINGS[quiz.method]),
        ),
        Cell(_("The share that is right in each category, and the wrong answers."), BARS),
    ]
    exercises = (
        _("Let the inputs be answers. What happens to the score, and which input usually wins?"),
        _("Count a question as right if the wanted word is among the best five. Which category gains most?"),
    )
    return Notebook(_("A scorecard of analogies"), cells, exercises, files)
