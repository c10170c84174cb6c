"""Open a lab in Streamlit's test runner."""

import html
import io
import json
import re
import secrets
import subprocess
import sys
import time
import zipfile

import pytest
from streamlit.testing.v1 import AppTest

from core.i18n import speaking
from pages.frame import links
from pages.frame.settings import changed
from pages.labs import load_lab
from pages.runtime import runs
from pages.runtime import tab as runtime
from pages.runtime.state import load_state
from pages.runtime.workspaces import COOKIE, workspace_of

# Runs a notebook's code where Chalklab cannot be imported, and counts the pictures that it shows.
NOTEBOOK_RUNNER = """
import glob, json, sys
import plotly.io
sys.modules.update(dict.fromkeys(["chalklab", "core", "pages", "streamlit", "numba", "safetensors"]))
shown, names = [], {}
plotly.io.show = lambda figure, *more, **options: shown.append(figure.to_json())
for cell in json.load(open(glob.glob("*.ipynb")[0], encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), names)
print()
print(json.dumps([len(shown), names["results"]], default=lambda value: value.item()))
"""


def script(name):
    from pages.frame import page, shell
    from pages.labs import load_lab

    with shell.visit():
        page.show(load_lab(name))


class Tab:
    """Two tabs with one `cookie` are in the same browser."""

    def __init__(self, lab, cookie=None, **parameters):
        self.lab, self.cookie = load_lab(lab), cookie or secrets.token_urlsafe(32)
        self.workspace = workspace_of({COOKIE: self.cookie})
        self.app = AppTest.from_function(script, args=(lab,), default_timeout=120)
        self.here = self.app.session_state["tab"] = runtime.Tab(self.workspace)
        self.app.query_params.update({name: str(value) for name, value in parameters.items()})
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, (self.app.exception[0].message, self.app.exception[0].stack_trace)
        return self

    @property
    def settings(self):
        return self.here.settings[self.lab.settings]

    @property
    def state(self):
        return load_state(self.lab.state, self.settings, self.workspace)

    @property
    def link(self):
        with speaking(self.here.language):
            return links.link(self.lab, self.settings, self.here.places.get(self.lab.name))

    def reload(self):
        return Tab(self.lab.name, self.cookie, lang=self.here.language, **self.link)

    def fact(self, name):
        with speaking(self.here.language):
            return self.lab.facts[name](self.settings, self.state)

    def set(self, **values):
        self.here.settings[self.lab.settings] = changed(self.settings, **values)
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if label in (button.label, button.key)).click()
        return self.run()

    def upload(self, *files, place=0):
        uploads = [(name, content, "application/octet-stream") for name, content in files]
        uploader = self.app.file_uploader[place]
        uploader.set_value(uploads if uploader.proto.multiple_files else uploads[0])
        return self.run()

    def wait(self):
        """Until no run is in progress."""
        for _ in range(6_000):
            if not any(run.active and run.workspace is self.workspace for run in runs.all_runs()):
                return self.run()
            time.sleep(0.05)
        raise TimeoutError

    def check_notebook(self, folder, tolerance=1e-6):
        """Run this view's notebook without Chalklab. It must draw, and its results must be the page's."""
        with speaking(self.here.language):
            notebook = self.lab.views[self.settings.view].notebook(self.settings, self.state)
            name, content = notebook.download("notebook")
        if name.endswith(".zip"):
            zipfile.ZipFile(io.BytesIO(content)).extractall(folder)
        else:
            (folder / name).write_bytes(content)
        command = [sys.executable, "-I", "-X", "utf8", "-c", NOTEBOOK_RUNNER]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        pictures, results = json.loads(done.stdout.splitlines()[-1])
        assert pictures and results
        for name, value in results.items():
            expected = self.fact(name)
            if not isinstance(expected, str):
                expected = pytest.approx(expected, rel=tolerance, abs=tolerance, nan_ok=True)
            assert value == expected, name
        return results

    @property
    def components(self):
        """The data of our own components, such as plots."""
        found = (element.proto for element in self.app.get("bidi_component"))
        return [json.loads(proto.bytes or proto.json or proto.mixed.json or "null") for proto in found]

    @property
    def markup(self):
        """The page's HTML, with that inside components."""
        inside = [text for text in _texts(self.components) if text.startswith("<")]
        return "\n".join([*(element.proto.body for element in self.app.get("html")), *inside])

    @property
    def text(self):
        markup = re.sub(r'<span class="ck-term"[^>]*>([^<]*)</span>', r"\1", self.markup)
        return html.unescape(re.sub(r"<[^>]*>", " ", markup))

    @property
    def errors(self):
        return " ".join(error.value for error in self.app.error)


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _texts(member)
