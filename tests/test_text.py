import gzip
from pathlib import Path

import pytest

from core.archives import members
from core.errors import InputError
from core.text import open_text, read_text

CASES = Path(__file__).parent / "cases"
JAPANESE = "今日は朝から雨が降っていたので、図書館で静かに本を読みました。\n" * 40


@pytest.mark.parametrize(
    ("name", "words"), [("utf8_one_cp1252.txt", "“hello”"), ("utf8_zh_cut.txt", "天气很好")]
)
def test_one_bad_byte_is_replaced_and_reported(name, words):
    text = open_text((CASES / name).read_bytes())
    assert words in text.text
    assert text.text.count("�") == 1
    assert text.notes[0].startswith("1 byte")


def test_a_stray_byte_does_not_change_utf8():
    whole = JAPANESE.encode()
    assert read_text(whole + b"\x81 \n" + whole).replace("� \n", "") == 2 * JAPANESE


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
def test_a_stray_byte_does_not_change_another_encoding(encoding):
    whole = JAPANESE.encode(encoding)
    text = open_text(whole + b"\x81 \n" + whole)
    assert text.text.replace("� \n", "") == 2 * JAPANESE
    assert text.notes[-1].startswith("1 byte")


@pytest.mark.parametrize("text", [JAPANESE, "x,y\n" + "1,2\n" * 40])
def test_utf16(text):
    assert read_text(text.encode("utf-16")) == text


def test_an_unsure_detector_offers_readings():
    content = "身長と体重".encode("euc_jp")[:4] + b"\n"
    (doubt,) = open_text(content).doubts
    (right,) = (answer for answer in doubt.answers if answer.label.startswith("身長"))
    settled = open_text(content, **right.options)
    assert (settled.text, settled.doubts) == ("身長\n", ())


def test_real_texts(data):
    cat = open_text((data / "text" / "wagahai_neko_sjis.txt").read_bytes())
    assert "吾輩は猫である。名前はまだ無い。" in cat.text
    assert not set("《｜＃") & set(cat.text) and not cat.doubts
    novel = (data / "text" / "kokoro_utf8.txt").read_bytes()
    text = read_text(novel[3:].replace(b"\n", b"\x92\n", 1))
    assert "私はその人を常に先生と呼んでいた" in text and "底本" not in text and "ルビ" not in text


def test_editions_are_stripped_with_a_note():
    aozora = open_text((CASES / "words_aozora.txt").read_bytes())
    assert (aozora.text, len(aozora.notes)) == ("学校へ行く。\n", 2)
    book = "A\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nOnce.\n*** END OF THE PROJECT GUTENBERG"
    gutenberg = open_text(f"{book} EBOOK A ***\nA licence\n{book} EBOOK A ***".encode())
    assert gutenberg.text.split() == ["Once.", "Once."]
    assert "Gutenberg" in gutenberg.notes[0]


def test_titles_in_the_same_brackets_stay():
    assert read_text("他读了《红楼梦》。".encode()) == "他读了《红楼梦》。"


def test_rtf_is_named():
    with pytest.raises(InputError, match="RTF"):
        read_text((CASES / "mac_textedit.rtf").read_bytes())


def test_a_long_text_is_refused_without_unpacking_all_of_it():
    packed = gzip.compress(b"ab " * 1_000_000)[:-20]  # unpacking to the end would find the damage
    with pytest.raises(InputError, match="1,000 characters"):
        open_text(packed, most=1_000)
    assert members(packed, "a.txt.gz")[0].head(2) == b"ab"
