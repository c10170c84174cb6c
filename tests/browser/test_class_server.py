"""The door of a class server, alone and behind the two documented proxies."""

import os
import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import launch
from benchmarks.serving import (
    ROOT,
    class_code,
    classroom,
    free_port,
    open_lab,
    printed,
    upload,
    wait_for_port,
)
from pages.runtime import classroom as class_file
from pages.runtime.door import MOST_WRONG
from pages.widgets.plot_files import ADDRESS

from ..works import eventually

LINE = b"rooms,rent\n1,8\n2,15\n3,22\n"


@pytest.fixture(scope="module")
def door(browser):
    with classroom() as server:
        yield server
        assert "Traceback" not in server.output()


def teacher_key(server):
    return printed(server, r"teacher\?key=(\S+)")


def student(server):
    session = requests.Session()
    session.get(f"{server.url}/join?code={class_code(server)}").raise_for_status()
    return session


@contextmanager
def proxy(command, port, **environment):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not on the PATH")
    with subprocess.Popen(command, env=os.environ | environment) as process:
        try:
            wait_for_port(port)
            yield
        finally:
            process.terminate()


def test_without_the_code_there_is_only_the_join_page(door):
    inside = student(door)
    script = re.search(r'src="\./(static/js/[^"]+)"', inside.get(door.url).text)[1]
    for path in (
        "",
        "rnn",
        "teacher",
        "_stcore/health",
        "_stcore/host-config",
        script,
        ADDRESS + "plotly.min.js",
    ):
        assert inside.get(f"{door.url}/{path}").ok
        outside = requests.get(f"{door.url}/{path}", cookies={"chalklab_class": "guess"})
        assert (outside.status_code, "class code" in outside.text, dict(outside.cookies)) == (403, True, {})
    for method, path in (("PUT", "_stcore/upload_file/a/b"), ("GET", "media/a.csv")):
        assert "class code" in requests.request(method, f"{door.url}/{path}").text
    for route in ("_stcore/stream", "_live"):
        address = f"ws://127.0.0.1:{door.port}/{route}"
        with connect(
            address, additional_headers={"Cookie": f"chalklab_class={inside.cookies['chalklab_class']}"}
        ):
            pass
        with pytest.raises(InvalidStatus), connect(address):
            pass

    near, far = (
        inside.get(f"{door.url}/{script}", headers=headers)
        for headers in (
            {},
            {"Host": "teacher-laptop:8501", "Cookie": f"chalklab_class={inside.cookies['chalklab_class']}"},
        )
    )
    assert near.content == far.content
    assert far.raw.tell() < 0.5 * near.raw.tell()  # compressed, for the wifi


def test_wrong_codes_shut_out_their_sender_alone(door):
    def ask(query, sender="192.0.2.1", session=requests):
        return session.get(f"{door.url}/join?{query}", headers={"X-Forwarded-For": sender}).status_code

    right, inside = f"code={class_code(door)}", student(door)
    wrong = ["code=", "key=", "code=あ", f"key={class_code(door)}", *["code=AAAA-AAAA"] * MOST_WRONG]
    assert [ask(query) for query in wrong] == [403] * MOST_WRONG + [429] * 4
    assert (ask(right), ask(right, session=inside), ask(right, "192.0.2.2")) == (429, 200, 200)


def test_a_student_types_the_code_and_lands_on_the_link_but_is_no_teacher(browser, door):
    page = browser.new_page(locale="en")
    page.goto(door.url + "/regression?view=compare&noise=3.0&x=%22%3E%3Cb%3E")
    assert page.locator("b").count() == 0
    wide = "".join(
        chr(ord(letter) + 0xFEE0) for letter in class_code(door).lower()
    )  # as an input method types
    page.get_by_role("textbox").fill(wide)
    page.keyboard.press("Enter")
    page.wait_for_selector(".ck-notice", timeout=90_000)
    page.wait_for_url(re.compile(r"/regression\?.*noise=3"))
    page.goto(door.url + "/teacher")
    expect(page.get_by_role("link", name="My work")).to_be_attached()
    assert class_code(door) not in page.content()
    open_lab(page, f"{door.url}/teacher?key={teacher_key(door)}")
    expect(page.get_by_text(class_code(door))).to_be_visible()
    assert "key" not in page.url
    page.close()


def test_the_code_outlives_a_restart_until_it_is_changed(tmp_path, monkeypatch):
    monkeypatch.setenv("CHALKLAB_HOME", str(tmp_path))
    first = class_file.keys()
    class_file._keys_in.cache_clear()
    assert class_file.keys() == first
    class_file.change_keys()
    assert not set(vars(first).values()) & set(vars(class_file.keys()).values())


def test_nginx_serves_two_processes_with_one_code_and_one_folder(visit, door, tmp_path):
    with ExitStack() as stack:
        servers, port = [door, stack.enter_context(classroom(CHALKLAB_HOME=str(door.home)))], free_port()
        text = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        assert f"client_max_body_size {launch.CLASSROOM_UPLOAD_MEGABYTES + 1}m" in text
        for old, server in zip((8501, 8502), servers, strict=True):
            text = text.replace(f":{old};", f":{server.port};")
        (tmp_path / "nginx.conf").write_text(text)
        stack.enter_context(proxy(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port))

        url = f"http://127.0.0.1:{port}"
        assert len({requests.get(url).cookies["chalklab"] for _ in range(3)}) == 3
        page = visit(f"{url}/regression?data=own&view=result&code={class_code(servers[1])}")
        expect(page.get_by_test_id("stFileUploader")).to_contain_text(
            f"{launch.CLASSROOM_UPLOAD_MEGABYTES}MB"
        )
        upload(page, "t.csv", LINE + b"4,29\n" * 300_000)
        page.wait_for_url("**table=*")
        with page.expect_download() as download:
            page.get_by_role("button", name="Coefficients (CSV)").click()
        assert b"rooms" in download.value.path().read_bytes()
        link = page.url.removeprefix(url)
        for server in servers:  # cookies do not go by the port
            expect(open_lab(page, server.url + link).get_by_text("You are using t.csv")).to_be_visible()


def test_caddy_serves_it_over_https(browser, door, tmp_path):
    port = free_port()
    # Loopback only, with a certificate of Caddy's own that is installed nowhere.
    local = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
    recipe = (ROOT / "docs" / "Caddyfile").read_text().replace(":8501", f":{door.port}")
    (tmp_path / "Caddyfile").write_text(f"{{\n{local}\n}}\n{recipe}")
    address, folder = f"https://localhost:{port}", str(tmp_path)
    command = ["caddy", "run", "--config", tmp_path / "Caddyfile"]
    with proxy(command, port, CHALKLAB_ADDRESS=address, XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder):
        assert eventually(lambda: list(tmp_path.glob("**/localhost.crt")))
        page = browser.new_page(ignore_https_errors=True)
        open_lab(page, f"{address}/regression?view=compare&data=own&code={class_code(door)}")
        upload(page, "t.csv", LINE)
        expect(page.get_by_text("You are using t.csv")).to_be_visible()
        ours = [cookie for cookie in page.context.cookies() if cookie["name"].startswith("chalklab")]
        assert [(cookie["secure"], cookie["httpOnly"]) for cookie in ours] == [(True, True)] * 2
        page.close()
