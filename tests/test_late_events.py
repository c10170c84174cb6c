"""On a slow connection, a click on the last page can come after the server has drawn the next one."""

import asyncio
import json

from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.serving import serving
from benchmarks.wire import Client


def test_a_click_on_a_plot_that_has_left_the_page_is_dropped(monkeypatch):
    plots, see = {}, Client._see

    def noting(client, name, element, fragment):
        if name == "bidi_component":
            plots[element.id.split("-", 2)[-1]] = element.id
        see(client, name, element, fragment)

    async def visit(server):
        client = await Client.arrive(server.url, "regression", "view=overfitting")
        picks = f"$$STREAMLIT_INTERNAL_KEY_{plots['errors']}__events"

        def pick(degree):
            return WidgetState(id=picks, json_trigger_value=json.dumps([{"event": "pick", "value": degree}]))

        await client.run("", pick("3"))
        await client.act("regression-view", ["By hand"])
        await client.run("", pick("5"))
        await client.leave()
        return client

    monkeypatch.setattr(Client, "_see", noting)
    with serving() as server:
        client = asyncio.run(visit(server))
    assert not client.errors and client.page.query == "view=hand&degree=3"
