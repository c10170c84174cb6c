"""The bundled vectors and word lists, in each language."""

import re

import numpy as np
import pytest

from core.embeddings import samples, scorecard
from core.embeddings.vectors import Vectors, bundled_vectors
from core.embeddings.word2vec import train_word2vec
from core.errors import InputError
from core.i18n import LANGUAGES
from core.machine import ASSETS

each_language = pytest.mark.parametrize("language", LANGUAGES)


@each_language
def test_the_opening_and_the_groups_are_known(language):
    vectors, opening = bundled_vectors(language), samples.opening(language)
    groups = samples.ready_groups(language)
    assert len(vectors.words) >= 20_000
    assert vectors.analogy(*opening.analogy[:3])[0][0] == opening.analogy[3]
    assert opening.word in groups["Four themes"]
    assert [word for words in groups.values() for word in words if word not in vectors] == []
    assert {*groups, *samples.themes(language), *samples.relation_pairs(language)} <= set(samples.TITLES)
    assert samples.language_of(vectors) == samples.language_of(vectors, "zh") == language
    assert vectors.credit.url in vectors.credit.sentence


@each_language
def test_the_readme_reports_the_score_that_gensim_gives(tmp_path, language):
    vectors, questions = bundled_vectors(language), samples.built_in_questions(language)
    lines = [": all", *(" ".join(question) for some in questions.values() for question in some)]
    (tmp_path / "q.txt").write_text("\n".join(lines), encoding="utf-8")
    peer = pytest.importorskip("gensim.models").KeyedVectors(vectors.dimensions)
    peer.add_vectors(vectors.words, vectors.matrix)
    verdicts = peer.evaluate_word_analogies(tmp_path / "q.txt")[1][-1]
    ours = scorecard.total(scorecard.score(vectors, questions))
    assert (ours.correct, len(ours.failures)) == (len(verdicts["correct"]), len(verdicts["incorrect"]))
    row = re.search(rf"\| `{language}` .*", (ASSETS / "README.md").read_text(encoding="utf-8"))[0]
    assert f"{ours.correct} of {ours.answered} " in row
    assert f"({ours.asked} asked)" in row


@each_language
@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_analogies_emerge_from_the_teaching_text(language, method):
    text = samples.teaching_corpus(language)
    vectors = train_word2vec(text, method=method, dimensions=48)
    questions = {
        name: samples.built_in_questions(language)[name] for name in samples.teaching_pairs(language)
    }
    result = scorecard.total(scorecard.score(vectors, questions))
    assert set(vectors.words) == set(text.split())
    assert result.answered == result.asked
    assert result.accuracy > 0.85
    assert samples.language_of(vectors) == language


@pytest.mark.parametrize(
    ("language", "word", "advice"),
    [
        ("en", "王", "Japanese and Chinese vectors both have it"),
        ("en", "食べる", "Japanese vectors have it"),
        ("en", "电脑", "Hardly any of them are Japanese or Chinese"),
        ("en", "Привет", "Hardly any of them are in its script"),
        ("en", "kingg", "Did you mean “king”"),
        ("ja", "King", "English vectors have it"),
        ("ja", "食べた", "share characters with it: “食べる”.*dictionary form"),
        ("ja", "人工知能", "“人工”, “知能”"),
        ("zh", "电脑", "classical Chinese novels.*Multilingual MiniLM"),
    ],
)
def test_an_unknown_word_gets_advice(language, word, advice):
    with pytest.raises(InputError, match=advice):
        bundled_vectors(language).row(word)


def test_other_vectors_get_no_advice_about_the_bundled_texts():
    with pytest.raises(InputError) as refusal:
        Vectors(["猫", "犬"], np.eye(2, dtype=np.float32)).row("電車")
    assert str(refusal.value) == "“電車” is not among these 2 words. Try another word, or other vectors."


def test_an_unknown_language_is_refused():
    for call in (bundled_vectors, samples.ready_groups):
        with pytest.raises(InputError, match="en, ja, zh"):
            call("../fr")
