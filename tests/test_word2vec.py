import os
import subprocess
import sys
from pathlib import Path
from queue import Queue

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from core.embeddings import word2vec
from core.embeddings.corpus import Corpus
from core.embeddings.one_step import SENTENCES, TinyModel, TinySettings, most_alike, step_after
from core.embeddings.samples import teaching_corpus
from core.embeddings.tuned.inputs import aligned_rows
from core.embeddings.tuned.kernel import kernel_for
from core.embeddings.word2vec import Word2VecSettings, Word2VecTrainer, initial_vectors, train_word2vec
from core.errors import InputError
from core.textbook import word2vec as textbook
from pages.embeddings.learning.runs import TextRun
from pages.embeddings.learning.texts import TrainingText

some_words = st.lists(st.integers(0, 5), min_size=1, max_size=6)


def autograd(W, C, inputs, outputs):
    w, c = (torch.tensor(rows, requires_grad=True) for rows in (W, C))
    z = c[outputs] @ w[inputs].mean(dim=0)
    loss = -torch.sigmoid(z[0]).log() - torch.sigmoid(-z[1:]).log().sum()
    return loss.item(), *(gradient.numpy() for gradient in torch.autograd.grad(loss, [w, c]))


@settings(max_examples=40, deadline=None, derandomize=True)
@given(some_words, some_words, st.integers(0, 99))
def test_the_textbook_steps_down_the_gradient_that_autograd_gives(inputs, outputs, seed):
    W, C = np.random.default_rng(seed).normal(size=(2, 6, 3))
    loss, dW, dC = autograd(W, C, inputs, outputs)
    assert textbook.losses(textbook.forward(W, C, inputs, outputs)[1]).sum() == pytest.approx(loss)
    expected = W - 0.1 * dW, C - 0.1 * dC
    textbook.step(W, C, inputs, outputs, 0.1)
    np.testing.assert_allclose((W, C), expected, atol=1e-10)


def test_the_textbooks_examples_and_noise():
    assert textbook.examples([5, 6, 7, 8], 1, 1, "skipgram") == [([6], 5), ([6], 7)]
    assert textbook.examples([5, 6, 7, 8], 1, 9, "cbow") == [([5, 7, 8], 6)]
    assert textbook.examples([5], 0, 2, "cbow") == []
    noise = textbook.draw_noise(np.array([500, 81, 16]), 0, 20_000, np.random.default_rng(0))
    np.testing.assert_allclose(np.bincount(noise) / 20_000, [0, 27 / 35, 8 / 35], atol=0.01)


def reaches(seed, length, window):
    """How far each of the kernel's windows reaches, by its generator in exact arithmetic."""
    draws = []
    for _ in range(2 * length + 1):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        draws.append(seed >> 33)
    return [1 + (draw * window >> 31) for draw in draws[length + 1 :]]


def from_the_textbook(W, C, inputs, outputs):
    loss = textbook.losses(textbook.forward(W, C, inputs, outputs)[1]).sum()
    next_W, next_C = W.copy(), C.copy()
    textbook.step(next_W, next_C, inputs, outputs, 1.0)
    return loss, W - next_W, C - next_C


@pytest.mark.parametrize("reference", [from_the_textbook, autograd])
@pytest.mark.parametrize("window", [1, 3])
@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_the_kernel_takes_the_same_steps_but_for_its_stated_departures(method, window, reference):
    sentence, noise, rate = [0, 1, 2, 1, 3, 4, 5], 4, 0.1
    rows = aligned_rows(6, 20), aligned_rows(6, 20)
    for matrix, values in zip(rows, np.random.default_rng(0).normal(0, 0.3, (2, 6, 20)), strict=True):
        matrix["numbers"][:, :20] = values
    W, C = (matrix["numbers"].astype(float) for matrix in rows)

    total, sizes = 0.0, []
    for centre, reach in enumerate(reaches(1, len(sentence), window)):
        ((context, target),) = textbook.examples(sentence, centre, reach, "cbow")
        outputs = [target] if target == noise else [target, noise, noise]
        batch = [context] if method == "cbow" else [[word] for word in context]
        parts = [reference(W, C, inputs, outputs) for inputs in batch]
        loss, dW, dC = (sum(part) for part in zip(*parts, strict=True))
        if method == "cbow":
            dW = len(context) * dW  # each word gets the whole of the mean's step
        W, C, total = W - rate * dW, C - rate * dC, total + loss
        sizes.append(len(context))
    assert max(sizes) > window

    ours, _ = kernel_for(20)(
        *rows, np.uint32(sentence), np.array([[0, len(sentence)]]), np.full(6, 2**31, np.uint32),
        np.full(99, noise, np.uint32), method == "skipgram", window, rate, rate, np.uint64(1),
        np.empty(9, np.uint32), np.empty(3, np.uint32), np.empty((2 * window, 3), np.float32),
        aligned_rows(2 * window, 20), aligned_rows(2 * window, 20),
    )  # fmt: skip
    assert ours == pytest.approx(total, rel=0.005)
    np.testing.assert_allclose(rows[0]["numbers"], W, atol=1.5e-3)
    np.testing.assert_allclose(rows[1]["numbers"], C, atol=1.5e-3)


def test_a_seed_repeats_whatever_threads_are_offered_for_a_short_text():
    trainer = Word2VecTrainer(Corpus.of(teaching_corpus()), Word2VecSettings(dimensions=30, epochs=2))
    while not trainer.done:
        trainer.advance(threads=1)
    again = train_word2vec(teaching_corpus(), dimensions=30, epochs=2)
    np.testing.assert_array_equal(trainer.matrix, again.matrix)


def test_a_step_takes_the_callers_threads_and_reads_less_when_words_cost_more(monkeypatch):
    corpus, shares = Corpus.of("a b c d e f g h i j\n" * 110_000), []

    def count(work, jobs):
        shares.append([len(passages) for passages, _ in jobs])
        return [(1.0, 1)]

    monkeypatch.setattr(word2vec, "in_parallel", count)
    for threads, wide in ((1, {}), (3, {}), (1, {"window": 50, "negatives": 50})):
        Word2VecTrainer(corpus, Word2VecSettings(dimensions=30, epochs=100, **wide)).advance(threads)
    assert [len(step) for step in shares] == [1, 3, 1]
    assert shares[2][0] < shares[0][0] / 20


def test_a_run_gives_up_its_turn_while_its_text_is_read_and_its_kernel_compiled(monkeypatch):
    waiting, go_on = Queue(), Queue()

    def held(call):
        def slow(*arguments):
            waiting.put(call.__name__)
            go_on.get(timeout=30)
            return call(*arguments)

        return slow

    monkeypatch.setattr(TrainingText, "read", held(TrainingText.read))
    monkeypatch.setattr(word2vec, "load_kernel", held(word2vec.load_kernel))
    run, calls = TextRun(TrainingText(), Word2VecSettings(dimensions=30, epochs=1), threads=1), []
    while not run.done:
        run.advance()
        if not waiting.empty():  # the step has ended, though the call has not
            calls.append(waiting.get())
            go_on.put(None)
    assert calls == ["read", "load_kernel"]
    assert run.result().about.finished


def test_one_long_line_is_trained_in_full():
    vectors = train_word2vec("a b c d " * 10_000 + "late words " * 50, dimensions=30, sample=0, epochs=1)
    moved = np.abs(vectors.matrix - initial_vectors(6, 30, 0)).max(axis=1)
    assert moved[vectors.row("late")] > 0.01


def test_a_tiny_corpus_trains_with_a_lower_minimum_count():
    vectors = train_word2vec("the cat sat on the mat", dimensions=30)
    assert vectors.words[0] == "the"
    assert len(vectors.words) == 5
    assert "lowered to 1" in vectors.notes[0]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "no words"),
        ("a\nb\nc", {}, "single word"),
        ("a b", {"min_count": 5}, "minimum count"),
        ("a b", {"dimensions": 0}, "dimensions"),
        ("a b", {"method": "glove"}, "method"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(InputError, match=cause):
        train_word2vec(text, **options)


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_single_steps_lead_to_where_a_run_goes(method):
    tiny = TinySettings(SENTENCES["en"], method)
    np.testing.assert_array_equal(step_after(tiny, 4).next_W, step_after(tiny, 5).W)
    model = TinyModel(tiny)
    model.learn_epoch()
    model.learn_epoch()
    examples = {"skipgram": 24, "cbow": 12}[method]
    np.testing.assert_array_equal(step_after(tiny, 2 * examples).C, model.C)
    assert [model.words[word] for word in most_alike(tiny)] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("text", "cause"), [("a\nb", "two different"), ("a a", "two different"), ("a b " * 31, "62")]
)
def test_one_step_refuses_what_it_cannot_draw(text, cause):
    with pytest.raises(InputError, match=cause):
        step_after(TinySettings(text), 0)


CACHED = """
import numba, pathlib, shutil, sys
from core.embeddings.tuned.compiling import compiled

def double(x):
    return 2 * x

def from_the_disk():
    kernel = compiled(double, "test", (numba.int64,))
    assert kernel(21) == 42
    return bool(kernel.stats.cache_hits)

folder = pathlib.Path(numba.config.CACHE_DIR)
assert not from_the_disk() and from_the_disk()
for pattern in ("*.nbi", "*.nbc", "*.sha256"):
    for damage in (lambda data: data[:9], lambda data: data[:20] + bytes(len(data) - 25) + data[-5:]):
        (file,) = folder.rglob(pattern)
        file.write_bytes(damage(file.read_bytes()))
        assert not from_the_disk() and from_the_disk()

# Files that cannot be replaced, and then no folder at all. Permissions would not stop root.
(file,) = folder.rglob("*.nbi")
file.unlink()
file.mkdir()
assert not from_the_disk()
shutil.rmtree(folder)
folder.touch()
assert not from_the_disk() and not from_the_disk()
"""


def python(script, **variables):
    root = str(Path(__file__).parent.parent)
    done = subprocess.run(
        [sys.executable, script], env=os.environ | {"PYTHONPATH": root} | variables, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


def test_a_damaged_or_unwritable_cache_only_costs_a_compile(tmp_path):
    (tmp_path / "cached.py").write_text(CACHED)
    python(
        tmp_path / "cached.py",
        NUMBA_CACHE_DIR=str(tmp_path / "cache"),
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
    )


WITHOUT = """
import sys
sys.modules["numba"] = sys.modules["llvmlite"] = None
from core.embeddings import layer, objectives, one_step, word2vec
from core.errors import InputError

one_step.step_after(one_step.TinySettings("a b c"), 3)
assert "torch" not in sys.modules
try:
    word2vec.train_word2vec("a b c")
except InputError as error:
    print(error)
"""


def test_without_numba_training_says_why_and_one_step_works(tmp_path):
    (tmp_path / "without.py").write_text(WITHOUT)
    assert "needs the package numba" in python(tmp_path / "without.py")
