import pytest
from playwright.sync_api import expect

from benchmarks.serving import CHROMIUM, chromium, open_lab, serving

expect.set_options(timeout=30_000)  # how fast a page is, the benchmarks say


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(browser):
    with serving() as server:
        yield server
        assert "Traceback" not in server.output()


@pytest.fixture
def visit(browser, server):
    """Open an address in a browser of its own. No page may fail or ask another host for anything."""
    contexts, problems = [], []

    def visit(address, on=server, width=1366):
        contexts.append(browser.new_context(viewport={"width": width, "height": 768}))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda request: "//127.0.0.1:" in request.url or problems.append(request.url))
        return open_lab(page, address if address.startswith("http") else on.url + address)

    yield visit
    for context in contexts:
        context.close()
    assert not problems
