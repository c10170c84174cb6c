"""Work is never lost, and is nobody else's."""

from playwright.sync_api import expect

from benchmarks.serving import open_lab, serving, settle, switch, upload

LINE = b"rooms,rent\n1,8\n2,15\n3,22\n4,30\n"
IN_USE = "on 4 of the 4 rows of"
CONNECTED = "[data-test-connection-state=CONNECTED]"
KEEP_SOCKETS = """
const Plain = WebSocket
window.sockets = []
window.WebSocket = class extends Plain { constructor(...a) { super(...a); sockets.push(this) } }
"""


def with_a_table(page, name="rents.csv"):
    upload(page, name, LINE)
    expect(page.get_by_text(IN_USE)).to_contain_text(name)
    page.wait_for_url("**table=*")
    return page


def is_as_it_was_left(page, link):
    """It is asked to do something, because a dead page still shows its last picture."""
    page.wait_for_timeout(500)
    settle(page)
    page.get_by_text("Present", exact=True).click()
    page.wait_for_url("**present=true")
    page.get_by_text("Present", exact=True).click()
    page.wait_for_url(link)
    expect(page.get_by_text(IN_USE)).to_contain_text("rents.csv")
    return True


def test_work_outlives_a_reload_a_closed_lid_and_kill_9(visit, tmp_path):
    settings = {"CHALKLAB_HOME": str(tmp_path), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with serving(**settings) as server:
        page = visit("/", server)
        page.add_init_script(KEEP_SOCKETS)
        with_a_table(open_lab(page, server.url + "/regression?view=compare&data=own"))
        switch(page, "Derivation")
        page.wait_for_url("**view=derivation*")
        link = page.url

        page.context.set_offline(True)
        page.evaluate("sockets.forEach(socket => socket.close())")
        page.wait_for_timeout(3_000)
        page.context.set_offline(False)
        page.wait_for_selector(CONNECTED)
        assert is_as_it_was_left(page, link)

        second = open_lab(page.context.new_page(), link)
        second.reload()
        expect(second.get_by_text(IN_USE)).to_contain_text("rents.csv")
        second.close()
        stranger = visit(link)
        expect(stranger.get_by_text("names work that is not in this browser")).to_be_visible()
        assert "rents" not in stranger.content() and "rooms" not in stranger.content()
        stranger.close()

        switch(page, "Why it converges")
        page.wait_for_url("**view=convergence*")
        link = page.url
        trainer = open_lab(page.context.new_page(), server.url + "/rnn?view=train&budget=steps&steps=1000000")
        trainer.locator(".st-key-start-character-model button:visible").click()
        expect(trainer.get_by_role("button", name="Pause")).to_be_visible()

    page.wait_for_selector(CONNECTED, state="detached")
    with serving(**settings, STREAMLIT_SERVER_PORT=str(server.port)) as server:
        page.wait_for_selector(CONNECTED, timeout=90_000)
        assert is_as_it_was_left(page, link)
        expect(trainer.get_by_text("A run was cut off")).to_be_visible(timeout=90_000)
        assert "Traceback" not in server.output(), server.output()


def test_a_run_goes_on_while_its_tab_is_closed(visit, server):
    page = visit("/embeddings?view=train&seed=4242")
    browser = page.context
    page.locator(".st-key-start-word2vec button:visible").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.close()
    page = open_lab(browser.new_page(), server.url + "/embeddings")
    expect(page.get_by_role("button", name="Use it")).to_be_visible(timeout=120_000)
    assert "vectors=" not in page.url  # it is offered, and not applied


def my_work(page):
    page.get_by_role("link", name="My work").click()
    expect(page.get_by_role("button", name="Forget everything")).to_be_visible()
    settle(page)
    return page.get_by_role("textbox", name="Name")


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).first.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def open_saved(page, content):
    page.get_by_role("button", name="Open a saved file").click()
    upload(page, "work.zip", content)


def test_my_work_renames_downloads_travels_and_forgets(visit, server):
    name = "<b>*家賃*</b> $x$.csv"
    page = with_a_table(visit("/regression?view=compare&data=own"), "old.csv")
    with_a_table(page)
    names = my_work(page)
    names.first.fill(name)
    names.first.press("Enter")
    settle(page)
    page.get_by_role("button", name="Delete").last.click()
    page.get_by_role("button", name="Delete “old.csv” for good").click()
    expect(names).to_have_count(1)
    settle(page)
    file_name, content = downloaded(page, "Download")
    assert "家賃" in file_name and file_name.endswith(".csv") and content == LINE
    _, saved = downloaded(page, "Save everything")

    before = set(server.home.glob("workspaces/*"))
    page.get_by_role("button", name="Forget everything").click()
    page.get_by_role("button", name="Delete all my work").click()
    expect(page.get_by_text("There is nothing yet")).to_be_visible()
    page.get_by_role("link", name="Regression").click()
    page.wait_for_selector(".st-key-toolbar")
    settle(page)
    assert "rooms" not in page.content()
    assert len(before - set(server.home.glob("workspaces/*"))) == 1

    elsewhere = visit("/work")
    open_saved(elsewhere, saved[:-30])
    expect(elsewhere.get_by_text("not a whole file of Chalklab work")).to_be_visible()
    open_saved(elsewhere, saved)
    expect(elsewhere.get_by_role("textbox", name="Name")).to_have_value(name)
    elsewhere.get_by_role("link", name="Open").click()
    expect(elsewhere.get_by_text(IN_USE)).to_contain_text(name)
