import gzip
import io
import pickle
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import limits
from core.embeddings import export
from core.embeddings.formats import read_vector_files, read_vectors
from core.embeddings.vectors import Vectors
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
