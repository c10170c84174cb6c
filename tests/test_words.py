"""Splitting text into words."""

import unicodedata
from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.embeddings import corpus
from core.embeddings.corpus import Corpus, CorpusReader, sentences, tokenise
from core.embeddings.splitting import is_already_split, words_of
from core.errors import InputError
from core.text import read_text


def all_words(text):
    stream = Corpus.of(text)
    return stream.words.take(stream.ids).to_pylist()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t stop, (Café) well-known 3.5!\nΣοφία", "don't stop café well known 3.5 σοφία"),
        # Split first, and normalise afterwards.
        ("ฉันทำงานและดื่มน้ำทุกวัน กำลังจำคำสำคัญ", "ฉัน ทำงาน และ ดื่ม น้ำ ทุก วัน กำลัง จำ คำ สำคัญ"),
        ("Kleenex™ ＡＢＣ cafe\u0301 ﬁne", "kleenex abc café fine"),
        ("ｺｰﾋｰを飲む", "コーヒー を 飲む"),
        (unicodedata.normalize("NFD", "パンが好き"), "パン が 好き"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("infor\u00ad\r\nmation", "information"),
        # Text that is already split stays so.
        ("机器学习 是 人工智能 的 分支", "机器学习 是 人工智能 的 分支"),
        ("悟空 喜欢 卡拉OK 。\n孙悟空\t大闹\t天宫", "悟空 喜欢 卡拉ok 孙悟空 大闹 天宫"),
        ("機械学習　は　人工知能　の　一分野　です。", "機械学習 は 人工知能 の 一分野 です"),
        ("ฉัน ชอบ ปัญญาประดิษฐ์ มาก", "ฉัน ชอบ ปัญญาประดิษฐ์ มาก"),
        # Elision, which English contractions and names are not.
        ("l'école et d'école une école", "l' école et d' école une école"),
        ("L’Homme qu’il aime jusqu'à aujourd'hui", "l' homme qu' il aime jusqu' à aujourd'hui"),
        ("dell'arte un'amica", "dell' arte un' amica"),
        ("I'm at O'Brien's, it's six o'clock", "i'm at o'brien's it's six o'clock"),
        # Emphasis.
        ("it was _very_ good and very odd--very", "it was very good and very odd very"),
        ("_Very good_, __bold__ *star* ___ new_york _l'école_", "very good bold star new_york l' école"),
        # Characters that cannot be seen.
        ("infor\u00admation information ﬁne", "information information fine"),
        ("infor\u00ad\nmation \ufeffword\u200e wo\u2060rd", "information word word"),
        ("学校《がっこう》へ行く［＃「行く」に傍点］。", "学校 へ 行く"),
    ],
)
def test_words(text, words):
    text = read_text(text.encode())
    assert all_words(text) == tokenise(text) == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "我喜欢北京的大学。",
        "床前明月光 疑是地上霜\n举头望明月 低头思故乡",
        "你好 我是小明 今天天气很好 我们去公园玩吧",
        "第一章　吾輩は猫である。名前はまだ無い。",
        "我喜欢 Python 和 Java",
        "plain English has spaces",
    ],
)
def test_spaces_between_phrases_are_not_word_splitting(text):
    assert not is_already_split(text)
    assert not Corpus.of(text).notes


def test_unspaced_text_is_split_and_split_text_says_so():
    assert {"北京", "大学", "喜欢"} <= set(all_words("我喜欢北京的大学。"))
    assert {"先生", "東京"} <= set(all_words("私は東京で先生に会いました。"))
    assert "not split further" in Corpus.of("我 喜欢 北京大学").notes[0]


@pytest.mark.parametrize("name", ["kokoro_utf8.txt", "tang_poems_gb18030.txt"])
def test_real_texts_are_not_taken_for_split_ones(data, name):
    assert not is_already_split(read_text((data / "text" / name).read_bytes()))


def test_sentences_are_lines():
    assert sentences("A cat.\n\n…\n猫 と 犬小屋") == [["a", "cat"], ["猫", "と", "犬小屋"]]


@given(st.text("ablAB.,'\"(é中国 \n-1_", max_size=80))
def test_reading_in_steps_agrees_with_the_plain_rules(text):
    text = f"{text} end\n" * 3
    expected = words_of(pa.array(text.split()), is_already_split(text)).flatten().to_pylist()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "BLOCK", 90)
        patch.setattr(corpus, "PORTION", 16)
        reader, shares = CorpusReader(text), []
        while not reader.done:
            reader.advance()
            shares.append(reader.progress)
    stream = reader.result()
    assert shares == sorted(shares)
    assert stream.words.take(stream.ids).to_pylist() == expected
    assert dict(zip(stream.words.to_pylist(), stream.counts, strict=True)) == Counter(expected)
    assert [stream.sentence(i, 999) for i in range(len(stream.line_starts) - 1)] == sentences(text)


@given(st.text(st.characters(), max_size=30))
def test_any_text_gives_words_or_a_refusal(text):
    try:
        words = all_words(text)
    except InputError:
        words = []
    assert all(word and word == word.strip() for word in words)
    assert bool(words) == bool(tokenise(text))
