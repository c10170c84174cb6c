import gzip
import io
import pickle
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.embeddings import export
from core.embeddings.corpus import tokenise
from core.embeddings.credit import WIKIPEDIA
from core.embeddings.formats import kind_of, read_vector_files, read_vectors
from core.embeddings.vectors import Vectors, load_vectors, save_vectors
from core.errors import InputError

GOOD = b"cat 0.5 1.5\ndog -2.0 3e-1\n"


def zipped(**files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("glove_50d_headerless.txt", (76, 50)),
        ("word2vec_text_lee.txt", (1750, 10)),
        ("word2vec_binary_euclidean.bin", (2747, 10)),
        ("high_precision.kv.bin", (2, 2)),
        ("high_precision.kv.txt", (2, 2)),
        ("fasttext_russian.vec", (291, 5)),
        ("fasttext_pang_lee_not_utf8.vec", (1694, 100)),
    ],
)
def test_reference_files_match_gensim(data, name, shape):
    path = data / "vectors" / name
    peer = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        path,
        binary=name.endswith("bin"),
        no_header="glove" in name,
        encoding="cp1252" if "not_utf8" in name else "utf-8",
    )
    for content in (
        path.read_bytes(),
        gzip.compress(path.read_bytes()),
        zipped(v=path.read_bytes(), README=b"hi"),
    ):
        vectors = read_vectors(content, "any name")
        assert vectors.matrix.shape == shape
        assert vectors.words == peer.index_to_key
        np.testing.assert_array_equal(vectors.matrix, peer.vectors)


def test_projector_pairs(data):
    def pair(*names):
        return read_vector_files(
            [(name, (data / "vectors" / f"projector_{name}.tsv").read_bytes()) for name in names]
        )

    keras, iris = pair("keras_meta", "keras_vecs"), pair("iris_tensors", "iris_labels")
    assert (len(keras.words), keras.words[:2]) == (599, ["<OOV>", "i"])
    assert (iris.matrix.shape, iris.metadata["class"][0]) == ((150, 4), "Iris-setosa")
    with pytest.raises(InputError, match=r"\.vec file"):
        read_vectors((data / "vectors" / "fasttext_native_model_NOT_word2vec.bin").read_bytes(), "m.bin")


def test_odd_tokens_are_kept():
    words = [". . .", "a\u00a0b", "\u0085", "null", "nan", '"', "route 66", "7", "\u3000", "東京"]
    text = "".join(f"{word} {i}.5 4\n" for i, word in enumerate(words))
    vectors = read_vectors(text.encode(), "v.txt")
    assert vectors.words == words
    assert vectors.matrix[:, 0].tolist() == [i + 0.5 for i in range(len(words))]
    assert read_vectors(b"3 2\nthe 1 2\n. . . 3 4\nend 5 6\n", "v").words == ["the", ". . .", "end"]


@pytest.mark.parametrize(
    "content",
    [
        GOOD.replace(b"\n", b" \r\n"),
        GOOD.replace(b" ", b"\t"),
        GOOD.replace(b" ", b"  "),
        GOOD.replace(b".", b","),
        b"\xef\xbb\xbf2 2\n\n" + GOOD + b"\n\n",
        GOOD.decode().encode("utf-16"),
        GOOD.replace(b"\n", b"\r"),
        GOOD.strip(),
    ],
)
def test_other_ways_of_saving(content):
    vectors = read_vectors(content, "v.txt")
    assert vectors.words == ["cat", "dog"]
    np.testing.assert_array_equal(vectors.matrix, np.float32([[0.5, 1.5], [-2, 0.3]]))


def test_one_bad_row_spoils_nothing_and_is_reported():
    vectors = read_vectors(
        GOOD + b"b\xffd 1.0 1.0\ncat 9.0 9.0\nnil 0 0\nlost nan 1\n", "v.txt", encoding="utf-8"
    )
    assert vectors.words == ["cat", "dog", "b\ufffdd", "nil"]
    assert vectors.matrix[0].tolist() == [0.5, 1.5]
    assert len(vectors.notes) == 4
    assert all(np.isfinite(score) for _, score in vectors.neighbours("cat") + vectors.neighbours("nil"))


@pytest.mark.parametrize("first", [7, 25_000])
def test_first_words_of_a_file_that_is_cut_short(first):
    text = "9999999 40\n" + "".join(f"w{i}{' 0.125' * 40}\n" for i in range(30_000)) + "cut 0.1"
    assert read_vectors(text.encode(), "v", first_words=first).words == [f"w{i}" for i in range(first)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (GOOD + b"cow 1.0\n", "cow 1.0.* 1 number "),
        (GOOD + b"cow 1.0 2.0 3.0\n", "3 numbers"),
        (b"3 2\n" + GOOD, "cut short"),
        (b"1000000000 300\nthe " + bytes(1300), "cut short"),
        (pickle.dumps({"cat": [1.0]}), "pickle"),
        (zipped(v=b"1\t2\n3\t4\n", m=b"a\nb\nc\n"), "2 vectors but 3 labels"),
        (gzip.compress(GOOD * 99)[:-20], "damaged"),
        (b"just some prose\nand more\n", "not a file of vectors"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_vectors(content, "v")


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped(v=content)])
def test_archives_stop_at_the_limit(monkeypatch, pack):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_vectors(pack(GOOD * 10_000), "v")
    assert read_vectors(pack(GOOD * 10_000), "v", first_words=2).words == ["cat", "dog"]


@given(
    st.lists(
        st.text(st.characters(categories=["L", "P", "S"]), min_size=1), min_size=1, max_size=9, unique=True
    ),
    st.integers(2, 7),
    st.sampled_from([export.word2vec_text, export.word2vec_binary, export.projector_pair]),
)
def test_exports_read_back_exactly(words, dimensions, write):
    matrix = np.random.default_rng(dimensions).normal(size=(len(words), dimensions)).astype(np.float32)
    again = read_vectors(write(Vectors(words, matrix)), "v")
    assert again.words == words
    np.testing.assert_array_equal(again.matrix, matrix)


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_our_exports(tmp_path, binary):
    vectors = Vectors(["new york", "new_york", "東京"], np.float32([[1e-8, 2], [1 / 3, 4], [5, -6e20]]))
    (tmp_path / "v").write_bytes((export.word2vec_binary if binary else export.word2vec_text)(vectors))
    peer = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        tmp_path / "v", binary=binary
    )
    assert peer.index_to_key == ["new_york_", "new_york", "東京"]
    np.testing.assert_array_equal(peer.vectors, vectors.matrix)


PETS = [[0.5, 0.25, 0.125], [0.75, 0.5, 0.25]]
NUMBERS = b"0.5\t0.25\t0.125\n0.75\t0.5\t0.25\n"


@pytest.mark.parametrize(
    "content",
    [
        "2 3\ncat 0.5,0.25,0.125\ndog 0.75,0.5,0.25\n",
        "cat 0.5, 0.25, 0.125\ndog 0.75, 0.5, 0.25\n",
        "2 3\ncat,0.5,0.25,0.125\ndog,0.75,0.5,0.25\n",
        "\t0\t1\t2\ncat\t0.5\t0.25\t0.125\ndog\t0.75\t0.5\t0.25\n",
        "word\t0\t1\t2\ncat\t0.5\t0.25\t0.125\ndog\t0.75\t0.5\t0.25\n",
        "word\tx\ty\tz\ncat\t0.5\t0.25\t0.125\ndog\t0.75\t0.5\t0.25\n",
        ",0,1,2\ncat,0.5,0.25,0.125\ndog,0.75,0.5,0.25\n",
        "My vectors;;;\n;;;\nword;d1;d2;d3\ncat;0,5;0,25;0,125\ndog;0,75;0,5;0,25\n;;;\n",
        '"V1" "V2" "V3"\n"cat" 0.5 0.25 0.125\n"dog" 0.75 0.5 0.25\n',
        '"cat"\t"0.5"\t"0.25"\t"0.125"\n"dog"\t"0.75"\t"0.5"\t"0.25"\n',
        '"cat","0.5","0.25","0.125"\r\n"dog","0.75","0.5","0.25"\r\n',
    ],
)
def test_vectors_saved_as_a_table(content):
    vectors = read_vectors(content.encode(), "v")
    assert (vectors.words, vectors.matrix.tolist()) == (["cat", "dog"], PETS)


@given(
    st.lists(st.text('ab,"猫 ', min_size=1).map("w{}x".format), min_size=2, max_size=6, unique=True),
    st.integers(2, 5),
    st.sampled_from(",\t;"),
    st.booleans(),
)
def test_what_pandas_writes_is_read_back(words, dimensions, separator, numbered):
    matrix = np.random.default_rng(dimensions).normal(size=(len(words), dimensions)).astype(np.float32)
    words = [str(i) for i in range(len(words))] if numbered else words
    written = pd.DataFrame(matrix, words).to_csv(sep=separator).encode()
    vectors = read_vectors(written, "v", encoding="utf-8")
    assert vectors.words == words
    np.testing.assert_array_equal(vectors.matrix, matrix)


@pytest.mark.parametrize(
    "content",
    [
        "2 3\ncat [0.5, 0.25, 0.125]\ndog [0.75, 0.5, 0.25]\n",
        "2 3\n猫 0.5|0.25|0.125\n犬 0.75|0.5|0.25\n",
        "2 3\ncat some other words here\ndog and further words\n",
        "2 2\ncat 0.5,0.25,0.125\ndog 0.75,0.5,0.25\n",
        "cat,0.5,0.25\ndog,0.75,0.5\ncow,0.1,0.2,0.3\n",
        'cat,"0,5","0,25"\ndog,"0,75","0,5"\n',
    ],
)
def test_text_that_does_not_parse_is_refused_and_never_read_as_binary(content):
    with pytest.raises(InputError, match=r"ragged|not a file of vectors"):
        read_vectors(content.encode(), "v")


@pytest.mark.parametrize("separator", ",\t;")
def test_row_numbers_before_the_words_are_left_out(separator):
    table = pd.DataFrame({"word": ["cat", "new york", "7"], "d1": [0.5, 1, 2], "d2": [3, 4, 5.5]})
    vectors = read_vectors(table.to_csv(sep=separator).encode(), "v")
    assert list(vectors.words) == list(table.word) and "numbers the rows" in vectors.notes[-1]
    np.testing.assert_array_equal(vectors.matrix, table[["d1", "d2"]])
    with pytest.raises(InputError, match="other columns"):
        read_vectors(b"cat,noun,0.5,1\nrun,verb,2,0.5\n", "v")


def test_a_space_can_be_a_token():
    words, matrix = ["a", " ", "\u3000"], np.float32([[0.5, 0.25], [0.75, 0.5], [0.25, 0.125]])
    binary = b"".join(
        b"%b %b\n" % (word.encode(), row.tobytes()) for word, row in zip(words, matrix, strict=True)
    )
    for content in ("a 0.5 0.25\n  0.75 0.5\n\u3000 0.25 0.125\n".encode(), binary):
        vectors = read_vectors(b"3 2\n" + content, "v")
        assert (vectors.words, vectors.matrix.tolist()) == (words, matrix.tolist())


@pytest.mark.parametrize("separator", ["\t", " ", ","])
def test_bare_numbers_lose_no_column_to_the_words(separator):
    content = NUMBERS.replace(b"\t", separator.encode())
    vectors = read_vectors(content, "v", labels=b"cat\ndog\n")
    assert (vectors.words, vectors.matrix.tolist()) == (["cat", "dog"], PETS)
    assert read_vectors(content, "v").words == ["row 1", "row 2"]


def test_numbered_nodes_are_words():
    assert read_vectors(b"17 0.5 0.25\n4 0.1 0.2\n", "v").words == ["17", "4"]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("metaphor_vectors.tsv", NUMBERS, "numbers"),
        ("labels.tsv", GOOD, "vectors"),
        ("words.tsv", b"cat\ndog\n", "labels"),
        ("vectors.tsv", "猫\n犬\n".encode("utf-16"), "labels"),
        ("v.tsv.gz", gzip.compress(b"0\n1\n"), "labels"),
        ("v.tsv", b"point 1\npoint 2\n", "labels"),
        ("v.tsv", b"word\tcount\tscore\ncat\t12\t0.5\ndog\t3\t0.25\n", "labels"),
        ("v.tsv", b"id\tclass\n0\t5\n1\t7\n", "labels"),
        ("pair.zip", zipped(a=b"cat\ndog\n", b=NUMBERS), "vectors"),
        ("metadata.tsv", b"It was a dark and stormy night.\nThe rain fell in torrents.\n", "other"),
        ("metadata.tsv", b"name,town\nAda,London\n", "other"),
        ("metadata.tsv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\n", "other"),
    ],
)
def test_files_are_known_by_content(name, content, kind):
    assert kind_of(name, content) == kind


@pytest.mark.parametrize(
    ("labels", "words"),
    [
        ("cat\ndog\n", ["cat", "dog"]),
        ("word\ncat\ndog\n\n", ["cat", "dog"]),
        ("7\n7\n", ["7", "7 #2"]),
        ("count\tword\tscore\n12\tcat\t0.5\n3\tdog\t0.25\n", ["cat", "dog"]),
        ("It was a dark night.\nThe dose was 0.5\n", ["It was a dark night.", "The dose was 0.5"]),
    ],
)
def test_the_projectors_pair_in_either_order_under_any_names(labels, words):
    pair = [("metadata.tsv", NUMBERS), ("vectors.tsv", labels.encode())]
    for files in (pair, pair[::-1], [*pair, ("CREDIT.txt", b"Made from it")]):
        vectors = read_vector_files(files)
        assert (vectors.words, vectors.matrix.tolist()) == (words, PETS)


JAPANESE = tokenise("私は東京の大学で日本語を勉強しています。先生、学生、図書館、電車、天気")


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "utf-8"])
def test_words_in_a_legacy_encoding(encoding):
    content = "".join(f"{word} 0.5 0.25\n" for word in JAPANESE).encode(encoding)
    assert read_vectors(content, "v").words == JAPANESE


@pytest.mark.parametrize("words", [JAPANESE, tokenise("кот собака дом улица город река время")])
def test_a_word_cut_in_half_spoils_no_other(words):
    tokens = [word.encode() for word in words]
    tokens[4] = tokens[4][:-1]
    vectors = read_vectors(b"".join(token + b" 0.5 0.25\n" for token in tokens), "v")
    assert vectors.words == [*words[:4], words[4][:-1] + "\ufffd", *words[5:]]
    assert "replaced" in vectors.notes[0]


def test_an_unsure_encoding_is_a_doubt_that_its_answers_settle():
    content = b"\xa3 0.5 0.25\npound 0.1 0.2\n"
    (doubt,) = read_vectors(content, "v").doubts
    readings = [read_vectors(content, "v", **answer.options) for answer in doubt.answers]
    assert "£" in [vectors.words[0] for vectors in readings]
    assert not any(vectors.doubts for vectors in readings)


@pytest.mark.parametrize("count", [2, 5])
def test_too_many_archives_are_refused_before_they_are_unpacked(count):
    packed = gzip.compress(GOOD * 40_000) * 100
    tracemalloc.start()
    with pytest.raises(InputError, match=f"Found {count} files"):
        read_vector_files([(f"{i}.txt.gz", packed) for i in range(count)])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6  # each unpacks to 100 MB


@pytest.mark.parametrize("write", [export.word2vec_text, export.word2vec_binary, export.projector_pair])
def test_exports_carry_the_credit_and_still_open(tmp_path, write):
    content = write(Vectors(["cat", "dog"], np.float32(PETS), credit=WIKIPEDIA))
    for part in (b"Wikipedia", b"CC BY-SA 4.0", b"https://creativecommons.org/licenses/by-sa/4.0/"):
        assert part in content
    again = read_vectors(content, "v")
    assert (again.words, again.matrix.tolist()) == (["cat", "dog"], PETS)
    if write is export.projector_pair:
        assert zipfile.ZipFile(io.BytesIO(content)).read("metadata.tsv") == b"cat\ndog\n"
        return
    (tmp_path / "v").write_bytes(content)
    peer = pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(
        tmp_path / "v", binary=write is export.word2vec_binary
    )
    assert (peer.index_to_key, peer.vectors.tolist()) == (["cat", "dog"], PETS)


@st.composite
def damaged_files(draw):
    vectors = Vectors(["cat", "b-c", "猫"], np.float32([[0.5, 1], [2, -3.5], [1e-3, 4]]), credit=WIKIPEDIA)
    writers = (export.word2vec_text, export.word2vec_binary, export.projector_pair)
    content = draw(
        st.sampled_from([*(write(vectors) for write in writers), NUMBERS, b",0,1\na,0.5,2\nb,1,2\n"])
    )
    start = draw(st.integers(0, min(len(content), 80)))
    patch = draw(st.binary(max_size=4) | st.text('01 .,;\t\n\r"-e', max_size=4).map(str.encode))
    return content[:start] + patch + content[start + draw(st.integers(0, 9) | st.just(999)) :]


@given(
    damaged_files() | st.text('01 .,;\t\n\r"-ea\ufeff', max_size=30).map(str.encode),
    st.none() | st.binary(max_size=9),
)
def test_any_file_gives_vectors_or_a_refusal(content, labels):
    try:
        vectors = read_vectors(content, "v", labels=labels)
    except InputError:
        return
    assert len(set(vectors.words)) == len(vectors.matrix) > len(vectors.neighbours(vectors.words[0]))
    assert load_vectors(save_vectors(vectors)).words == vectors.words
