from playwright.sync_api import expect

from benchmarks.serving import serving
from core.rnn.storage import load_model


def test_a_run_is_replayed_and_downloaded(visit):
    page = visit("/rnn?view=train&cell=gru&budget=steps&steps=20&hidden=16")
    page.locator(".st-key-start-character-model button").first.click()
    writing = page.locator(".ck-writing")
    expect(writing).to_contain_text("After 20 steps", timeout=120_000)
    page.get_by_role("slider", name="Position in the animation").press("Home")
    expect(writing).not_to_contain_text("After")
    sentence = page.locator(".ck-notice").bounding_box()
    assert sentence["y"] + sentence["height"] < 768
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the model").first.click()
    model = load_model(download.value.path().read_bytes())
    assert (model.cell, model.hidden_units) == ("gru", 16)


def test_without_torch_counting_works_and_training_says_why_it_cannot(visit, tmp_path):
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(name='torch')\n")
    with serving(PYTHONPATH=str(tmp_path)) as server:
        page = visit("/rnn?view=compare", on=server)
        expect(page.locator(".st-key-guesses")).to_contain_text("Counting")
        page.get_by_role("button", name="Train the four networks").first.click()
        expect(page.get_by_role("alert")).to_contain_text("torch", timeout=60_000)
