"""Who may reach a server that was started without --classroom."""

import argparse

import psutil
import pytest
import requests
from streamlit.testing.v1.util import patch_config_options
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import launch
from pages.runtime import guard
from pages.widgets.plot_files import ADDRESS


def test_it_listens_on_loopback_only(server, visit):
    visit("/")
    connections = psutil.Process(server.pid).net_connections()
    assert {c.laddr.ip for c in connections} == {"127.0.0.1"}
    assert {c.raddr.ip for c in connections if c.raddr} == {"127.0.0.1"}


@pytest.mark.parametrize("route", ["_stcore/stream", "_live"])
def test_another_site_cannot_connect(server, route):
    address = f"ws://127.0.0.1:{server.port}/{route}"
    with connect(address, origin=server.url) as own:
        assert own.response.status_code == 101
    with pytest.raises(InvalidStatus), connect(address, origin="http://localhost:1"):
        pass
    assert "A page of 'http://localhost:1' may not" in server.output()


@pytest.mark.parametrize("path", ["", "_stcore/health", ADDRESS + "plotly.min.js"])
def test_a_name_that_is_not_loopback_is_refused_and_logged(server, path):
    headers = {"Host": "other.test", "Origin": "http://other.test"}
    assert requests.get(f"{server.url}/{path}").ok
    refusal = requests.get(f"{server.url}/{path}", headers=headers)
    assert refusal.status_code == 403 and "--classroom" in refusal.text and not refusal.cookies
    assert "does not answer to the name 'other.test'" in server.output()


@pytest.mark.parametrize(
    ("settings", "host", "origin", "is_let_in"),
    [
        ({}, "[::1]:8501", "http://[::1]:8501", True),
        ({}, "localhost.test", None, False),
        ({}, "127.0.0.1.test", None, False),
        ({}, "", None, False),
        ({}, "localhost", "null", False),
        ({"server.allowedHosts": ["*.school.test"]}, "lab.school.test", "https://lab.school.test", True),
        ({"server.allowedHosts": ["*.school.test"]}, "other.test", None, False),
        ({"server.corsAllowedOrigins": ["https://lab.test"]}, "127.0.0.1:8501", "https://lab.test", True),
        ({"server.corsAllowedOrigins": ["https://lab.test"]}, "127.0.0.1:8501", "https://other.test", False),
        ({"browser.serverAddress": "lab.test"}, "lab.test", "https://lab.test", True),
        ({"server.enableCORS": False}, "127.0.0.1:8501", "https://lab.test", True),
        ({"server.enableCORS": False}, "other.test", "https://other.test", False),
    ],
)
def test_streamlits_proxy_settings_are_honoured(monkeypatch, settings, host, origin, is_let_in):
    headers = [(b"host", host.encode())]
    if origin:
        headers.append((b"origin", origin.encode()))
    usual = guard.st.get_option
    monkeypatch.setattr(guard.st, "get_option", lambda name: settings.get(name, usual(name)))
    assert (guard.objection({"headers": headers}) == "") == is_let_in


def test_the_cookie_is_for_the_server_alone_and_the_page_is_not_cached(server):
    first, second = (requests.get(server.url + "/rnn") for _ in range(2))
    assert first.cookies["chalklab_work"] != second.cookies["chalklab_work"]
    assert "HttpOnly" in first.headers["set-cookie"] and first.headers["cache-control"] == "no-store"
    again = requests.get(server.url, cookies=first.cookies)
    assert again.cookies["chalklab_work"] == first.cookies["chalklab_work"]


def test_the_classroom_flag_asks_no_outside_host(monkeypatch):
    from streamlit import net_util
    from streamlit.web import bootstrap

    flags = launch.streamlit_flags(
        argparse.Namespace(port=None, no_browser=True, classroom=True, listen=None)
    )
    options = dict(flag[2:].split("=") for flag in flags)
    monkeypatch.setattr(bootstrap.config, "is_manually_set", options.__contains__)
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("Streamlit looked up an address"))
    with patch_config_options(options):
        bootstrap._print_url(False)
    assert options["server.address"] == "0.0.0.0"
