"""Each lab's main job in Firefox, which Playwright cannot drive unpatched. This speaks WebDriver BiDi."""

import json
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from benchmarks.serving import free_port, wait_for_port

from ..works import eventually

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Our components draw inside shadow roots.
HELPERS = """
const all = (selector, root = document) => [...root.querySelectorAll("*")].flatMap((node) => [
  ...(node.matches(selector) ? [node] : []), ...(node.shadowRoot ? all(selector, node.shadowRoot) : [])])
const shown = (selector) => all(selector).find((node) => node.getBoundingClientRect().width)
"""


class Firefox:
    def __init__(self, socket, url):
        self.socket, self.url = socket, url
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]
        self.send(
            "browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768}
        )

    def send(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        code, target = f"{{ {HELPERS}; {expression} }}", {"context": self.context}
        return self.send("script.evaluate", expression=code, target=target, awaitPromise=False)["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.context, url=self.url + address, wait="complete")

    def holds(self, condition):
        return eventually(lambda: self.evaluate(f"Boolean({condition})")["value"], 120, every=0.3)

    def says(self, words, selector=".ck-notice"):
        return self.holds(f"all({selector!r}).some((node) => node.textContent.includes({words!r}))")

    def find(self, selector):
        assert self.holds(f"shown({selector!r}) && shown('[data-test-script-state=notRunning]')"), selector
        return {"sharedId": self.evaluate(f"shown({selector!r})")["sharedId"]}

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def press(self, selector, drag=0):
        origin = {"type": "element", "element": self.find(selector)}
        moves = [{"type": "pointerMove", "x": 0, "y": drag, "origin": "pointer", "duration": 200}]
        arrive = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        down, up = ({"type": name, "button": 0} for name in ("pointerDown", "pointerUp"))
        self.act("pointer", [arrive, down, *(moves if drag else []), up])

    def type(self, text):
        self.act("key", [{"type": name, "value": key} for key in text for name in ("keyDown", "keyUp")])


@pytest.fixture(scope="module")
def firefox(server, tmp_path_factory):
    if not FIREFOX:
        pytest.skip("Firefox is not on the PATH")
    profile, port = tmp_path_factory.mktemp("firefox"), free_port()
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')  # so that it calls nobody
    command = [FIREFOX, "--headless", "--profile", profile, f"--remote-debugging-port={port}", "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for_port(port)
            with connect(f"ws://127.0.0.1:{port}/session", open_timeout=120) as socket:
                yield Firefox(socket, server.url)
        finally:
            process.terminate()


def test_a_line_is_dragged_and_a_table_is_fitted(firefox, tmp_path):
    firefox.open("/regression?view=hand")
    firefox.press("[data-handle=line-left]", drag=-60)
    assert firefox.holds("/height|slope|line/.test(location.search)")

    (tmp_path / "rents.csv").write_text("rooms,rent\n1,8\n2,15\n3,22\n")
    firefox.open("/regression?view=compare&data=own")
    firefox.find("[data-testid=stFileUploader]")
    chooser = {"sharedId": firefox.evaluate("all('input[type=file]')[0]")["sharedId"]}
    firefox.send(
        "input.setFiles", context=firefox.context, element=chooser, files=[str(tmp_path / "rents.csv")]
    )
    assert firefox.says("rooms", ".ck-plot[data-drawn]") and firefox.says("normal equation")


def test_words_are_mapped_and_an_analogy_is_answered(firefox):
    firefox.open("/embeddings?view=map&word=paris")
    assert firefox.says("paris", ".ck-plot[data-drawn]")
    firefox.open("/embeddings?view=analogies")
    assert firefox.says("queen")


def test_a_network_predicts_what_is_typed_and_trains(firefox):
    firefox.open("/rnn")
    firefox.press("[data-input=prefix]")
    firefox.type("zq")
    assert firefox.holds("location.search.includes('zq')")
    firefox.open("/rnn?view=train&budget=steps&steps=5&hidden=8")
    firefox.find(".ck-plot[data-drawn]")  # until then the button may still move
    firefox.press(".st-key-start-character-model button")
    assert firefox.holds("shown('.st-key-use-character-model') && shown('.ck-plot[data-drawn]')")
