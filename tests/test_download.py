"""Fetching a table from Hugging Face: from a mock on loopback, and once from the hub itself."""

import errno
import json
import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import requests
import safetensors.numpy

from core.embeddings.pretrained import MODELS, Download, cached_vectors, hub
from core.embeddings.pretrained.models import whole_words
from core.errors import InputError

BERT = MODELS["BERT"]
TABLE = np.random.default_rng(0).normal(size=(6, 20_000)).astype(np.float32)
WEIGHTS = safetensors.numpy.save({"a": np.zeros(99_999), "bert.word_embeddings.weight": TABLE})
VOCABULARY = {"[CLS]": 0, "a": 1, "cat": 2, "##s": 3, "भारत": 4, "[unused]": 5}
CUT = 200_000  # bytes of the table's 480,000


class MockHub(BaseHTTPRequestHandler):
    """`server.faults` says what happens to the next requests for the table."""

    def do_GET(self):
        server, status = self.server, 200
        body = server.page or json.dumps({"model": {"vocab": server.vocabulary}}).encode()
        if self.headers["Range"] and not server.page:
            start, end = map(int, self.headers["Range"][6:].split("-"))
            body, status = WEIGHTS[start : end + 1], 206
        fault = server.faults.pop(0) if server.faults and len(body) > 10_000 else None
        if isinstance(fault, int):
            body, status = b"", fault
        server.sent.append(min(CUT, len(body)) if fault in ("cut", "stall") else len(body))
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Retry-After", server.retry_after)
        self.send_header("ETag", server.version)
        self.end_headers()
        self.wfile.write(body[: server.sent[-1]])
        if fault == "stall":
            server.ended.wait()

    def log_message(self, *parts):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), MockHub)
    server.faults, server.sent, server.ended = [], [], threading.Event()
    server.page, server.retry_after, server.version, server.vocabulary = b"", "0", "one", VOCABULARY
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("CHALKLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(hub, "PAUSES", (0, 0, 0))
    yield server
    server.ended.set()
    server.shutdown()
    server.server_close()


def fetched(model=BERT):
    download = Download(model)
    while not download.done:
        download.advance()
    assert download.progress == 1
    return download.result()


def assert_is_the_table(vectors):
    rows = TABLE[[2, 4, 1]]
    assert (vectors.words, vectors.token_ids.tolist(), vectors.table_size) == (
        ["cat", "भारत", "a"],
        [2, 4, 1],
        6,
    )
    np.testing.assert_allclose(vectors.matrix, rows - rows.mean(axis=0), atol=2e-3)
    assert list(BERT.cache.parent.iterdir()) == [BERT.cache]


def test_only_the_table_is_fetched_and_only_once(server):
    assert_is_the_table(fetched())
    assert_is_the_table(fetched())
    assert sum(server.sent) < TABLE.nbytes + 1_000
    assert "centred" in cached_vectors(BERT).notes[0]


@pytest.mark.parametrize("faults", [[429], [500, 502, 503], ["cut"], [503, 503, "cut", 429, 503, "cut"]])
def test_it_tries_again_and_goes_on_where_it_was(server, faults):
    server.faults += faults
    assert_is_the_table(fetched())
    assert not server.faults
    assert sum(server.sent) < TABLE.nbytes + 1_000 + faults.count("cut") * hub.CHUNK


def test_it_waits_as_long_as_it_is_asked_to_and_says_so(server):
    server.faults, server.retry_after = [429], "60"
    download = Download(BERT)
    while not download.waiting:
        download.advance()
    for _step in range(3):
        download.advance()
    assert "too many requests" in download.waiting
    assert sum(server.sent) < 1_000


def test_a_silent_server_does_not_hold_up_stopping(server):
    server.faults = ["stall"]
    download = Download(BERT)
    while download.progress < 0.3:
        download.advance()
    download.advance()  # returns, though the server sends nothing
    assert (download.done, cached_vectors(BERT)) == (False, None)
    assert_is_the_table(fetched())
    assert server.sent[-1] < TABLE.nbytes


@pytest.mark.parametrize(("version", "resumes"), [("one", True), ("two", False)])
def test_a_later_download_resumes_only_the_same_version(server, version, resumes):
    server.faults = ["cut", *[503] * 3]
    with pytest.raises(InputError, match="goes on where it stopped"):
        fetched()
    server.version = version
    assert_is_the_table(fetched())
    assert (server.sent[-1] < TABLE.nbytes) == resumes


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (429, "too many requests"),
        (503, r"fault of its own \(503"),
        (404, "has no model"),
        (403, "refused"),
        (200, "parts of files"),
    ],
)
def test_failures_name_their_cause(server, status, cause):
    server.faults = [status] * 4
    with pytest.raises(InputError, match=cause):
        fetched()
    assert cached_vectors(BERT) is None


def test_a_failed_download_never_becomes_done(server):
    server.page = b"<html>Welcome to the campus network</html>"
    download = Download(BERT)
    for _again in range(2):
        with pytest.raises(InputError, match="sign in"):
            while not download.done:
                download.advance()


def test_offline(server, monkeypatch):
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(InputError, match="offline"):
            fetched()


def test_a_full_disk_is_named_and_loses_nothing(server, monkeypatch):
    def full(path, content):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full)
        with pytest.raises(InputError, match=os.strerror(errno.ENOSPC)):
            fetched()
    assert_is_the_table(fetched())
    assert sum(server.sent) < TABLE.nbytes + 2_000


@pytest.mark.parametrize(
    "damage", [lambda whole: b"", lambda whole: whole[:-9], lambda whole: whole[:-999] + bytes(999)]
)
def test_a_damaged_cache_is_fetched_again(server, damage):
    fetched()
    BERT.cache.write_bytes(damage(BERT.cache.read_bytes()))
    assert cached_vectors(BERT) is None
    assert_is_the_table(fetched())


def test_a_cache_of_version_1_opens_and_can_be_renewed(server):
    BERT.cache.write_bytes((Path(__file__).parent / "saved" / "vectors-1.safetensors").read_bytes())
    old, stamp = cached_vectors(BERT), BERT.stamp()
    assert (old.words[0], old.token_ids) == ("king", None)
    assert "Download it again" in old.notes[0]
    assert_is_the_table(fetched())
    assert BERT.stamp() != stamp


def test_a_sentencepiece_vocabulary(server):
    server.vocabulary = [[token, -1.0] for token in ("<s>", "▁cat", "ing", "电脑", "▁电脑", "▁भारत")]
    vectors = fetched(MODELS["Multilingual MiniLM"])
    assert (vectors.words, vectors.token_ids.tolist()) == (["cat", "电脑", "भारत"], [1, 3, 5])


def test_words_with_combining_marks_are_whole_words():
    words = ["हिन्दी", "தமிழ்", "বাংলা", "น้ำ", "cafe\u0301"]
    vocabulary = {token: i for i, token in enumerate([*words, "##ों", "\u093e", "।"])}
    assert list(whole_words(MODELS["Multilingual BERT"], vocabulary)) == words
    assert whole_words(MODELS["GPT-2"], {"Ġking": 0, "king": 1, "ĠcafÃ©": 2, "Ġ": 3}) == {"king": 0}


def test_berts_real_table(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_CACHE", str(tmp_path))
    address = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
    try:
        answer = requests.get(f"{address}/{BERT.repository}/resolve/main/vocab.txt", timeout=10)
        answer.raise_for_status()
    except requests.RequestException:
        pytest.skip("Hugging Face does not answer")
    listed = answer.content.decode().split("\n")
    vectors = fetched()
    assert (vectors.token("king"), vectors.table_size) == (2_332, 30_522)
    assert [listed[token] for token in vectors.token_ids] == vectors.words
    assert vectors.analogy("man", "king", "woman")[0][0] == "queen"
