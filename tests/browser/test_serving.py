import argparse
import shutil
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
import requests
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import launch
from benchmarks.serving import ROOT, free_port, serving, switch, upload, wait_for_port
from pages.common.ahead import CHARTS, PARTS, files_of

LINE = b"x,y\n1,8\n2,15\n3,22\n"


def test_it_listens_on_loopback_only(server, visit):
    visit("/")
    connections = psutil.Process(server.pid).net_connections()
    assert {c.laddr.ip for c in connections} == {"127.0.0.1"}
    assert {c.raddr.ip for c in connections if c.raddr} == {"127.0.0.1"}


def test_another_site_cannot_connect(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, origin=server.url) as own:
        assert own.response.status_code == 101
    with pytest.raises(InvalidStatus), connect(address, origin="http://localhost:1"):
        pass


def test_scripts_are_compressed_for_other_computers(server):
    (name,) = files_of(CHARTS)
    near, far = (
        requests.get(f"{server.url}/static/js/{name}", headers=headers)
        for headers in ({}, {"Host": "teacher-laptop:8501"})
    )
    assert near.content == far.content
    assert far.raw.tell() < 0.4 * near.raw.tell()


def test_what_is_loaded_ahead_arrives_without_a_click(visit):
    page = visit("/regression")
    for part in PARTS["regression"]:
        (name,) = files_of(part)
        page.wait_for_function("name => performance.getEntries().some(e => e.name.endsWith(name))", arg=name)


def test_home_rehearses_unseen_so_that_a_lab_opens_with_nothing_left_to_fetch(visit):
    page, scripts = visit("/"), []
    expect(page.locator(".st-key-rehearsal .stEChartsChart svg")).to_be_attached()
    expect(page.get_by_text("Unseen").locator("visible=true")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    page.on("request", lambda request: request.url.endswith(".js") and scripts.append(request.url))
    page.get_by_role("link", name="Open Character RNN").click()
    expect(page.locator(".ck-bars")).to_be_visible()
    assert not scripts
    expect(page.locator(".st-key-rehearsal")).to_have_count(0)


def test_the_classroom_flag_asks_no_outside_host(monkeypatch):
    from streamlit import net_util
    from streamlit.testing.v1.util import patch_config_options
    from streamlit.web import bootstrap

    flags = launch.streamlit_flags(argparse.Namespace(port=None, no_browser=True, classroom=True))
    options = dict(flag[2:].split("=") for flag in flags)
    monkeypatch.setattr(bootstrap.config, "is_manually_set", options.__contains__)
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("Streamlit looked up an address"))
    with patch_config_options(options):
        bootstrap._print_url(False)
    assert options["server.address"] == "0.0.0.0"


def test_a_wifi_drop_loses_nothing(browser, server):
    page, sockets = browser.new_page(), []
    page.add_init_script("""
        const Plain = WebSocket
        window.sockets = []
        window.WebSocket = class extends Plain { constructor(...a) { super(...a); sockets.push(this) } }
    """)
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(server.url + "/regression?data=own")
    upload(page, "t.csv", LINE)
    page.context.set_offline(True)
    page.evaluate("sockets.forEach(socket => socket.close())")
    page.wait_for_timeout(3_000)
    page.context.set_offline(False)
    page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    switch(page, "Result")
    expect(page.locator(".ck-table tbody tr").last).to_contain_text("x7")
    assert len(sockets) > 1
    page.close()


def test_nginx_keeps_each_browser_on_one_process(visit, tmp_path):
    if not shutil.which("nginx"):
        pytest.skip("nginx is not on the PATH")
    with ExitStack() as stack:
        servers, port = [stack.enter_context(serving()) for _ in range(2)], free_port()
        text = (ROOT / "docs" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
        for old, server in zip((8501, 8502), servers, strict=True):
            text = text.replace(f":{old};", f":{server.port};")
        (tmp_path / "nginx.conf").write_text(text)
        nginx = subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        wait_for_port(port)

        proxy = SimpleNamespace(url=f"http://127.0.0.1:{port}")
        assert len({requests.get(proxy.url).cookies["chalklab"] for _ in range(3)}) == 3
        for _ in range(4):
            page = visit("/regression?data=own&view=result", proxy)
            upload(page, "t.csv", LINE + b"4,29\n" * 300_000)
            expect(page.locator(".ck-table tbody tr").last).to_contain_text("x7")
            with page.expect_download() as download:
                page.get_by_role("button", name="Coefficients (CSV)").click()
            assert download.value.failure() is None
