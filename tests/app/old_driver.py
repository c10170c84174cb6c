"""Open a lab in Streamlit's test runner."""

import html
import json
import re
import time

from streamlit.testing.v1 import AppTest


def script(name):
    from importlib import import_module

    import streamlit as st

    lab = import_module(f"pages.{name}.page").LAB
    lab.show()
    if "probe" in st.session_state:
        st.session_state["found"] = st.session_state.pop("probe")(lab)


class Tab:
    def __init__(self, lab, **parameters):
        self.lab, self.app = lab, AppTest.from_function(script, args=(lab,), default_timeout=120)
        self.app.query_params.update({name: str(value) for name, value in parameters.items()})
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception, self.app.exception[0].message
        return self

    def probe(self, function):
        """Call `function(lab)` inside this visitor's page."""
        self.app.session_state["probe"] = function
        return self.run().app.session_state["found"]

    def fact(self, name):
        return self.probe(lambda lab: lab.facts[name]())

    def set(self, **values):
        self.probe(lambda lab: [lab.controls.by_name[name].set(value) for name, value in values.items()])
        return self.run()

    def click(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    def upload(self, *files):
        uploads = [(name, content, "application/octet-stream") for name, content in files]
        uploader = self.app.file_uploader[0]
        uploader.set_value(uploads if uploader.proto.multiple_files else uploads[0])
        return self.run()

    def wait(self):
        """Until no run is in progress."""
        for _ in range(600):
            if not any(button.label == "Pause" for button in self.app.button):
                return self.run()
            time.sleep(0.1)
            self.run()
        raise TimeoutError

    @property
    def markup(self):
        return "\n".join(element.proto.body for element in self.app.get("html"))

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", " ", self.markup))

    @property
    def errors(self):
        return " ".join(error.value for error in self.app.error)

    @property
    def figures(self):
        return [json.loads(chart.proto.spec) for chart in self.app.get("echarts_chart")]
