import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.i18n import _, speaking, translate
from pages.frame import page
from pages.frame.settings import controls_of, decode, encode, link_name
from pages.labs import LABS, load_lab
from pages.runtime.runs import all_runs
from pages.widgets.html import Html, escaped

from ..works import eventually
from .driver import Tab

VIEWS = [(name, view) for name in LABS for view in load_lab(name).views]
TABLE = ("secret.csv", b"dose,height,yield\n1,5,8\n2,3,15\n3,9,22\n4,1,30\n")


@pytest.mark.parametrize("name", LABS)
@given(data=st.data())
def test_any_link_is_refused_or_comes_back_the_same(name, data):
    kind = load_lab(name).settings
    names = st.sampled_from([link_name(each) for each in controls_of(kind)])
    values = st.one_of(st.text(max_size=12), st.integers(-1, 20).map(str), st.floats().map(str))
    settings, _refused = decode(kind, data.draw(st.dictionaries(names, values, max_size=6)))
    assert decode(kind, encode(settings)) == (settings, [])


@pytest.mark.parametrize("language", ["ja", "zh"])
@pytest.mark.parametrize(("name", "view"), VIEWS)
def test_every_view_opens_and_its_link_means_the_same_in_english(name, view, language):
    tab = Tab(name, view=view, lang=language)
    assert not tab.errors
    assert Tab(name, **tab.link).settings == tab.settings
    assert tab.lab.views[view].notebook is not None


def test_an_english_example_chosen_in_japanese_survives_a_reload():
    tab = Tab("rnn", lang="ja")
    assert tab.settings.model == "soseki"
    assert tab.set(model="shakespeare-rnn").reload().settings.model == "shakespeare-rnn"


def test_a_column_name_stays_out_of_the_link_and_still_survives_a_reload():
    tab = Tab("regression", data="own").upload(TABLE).set(target="height")
    assert "height" not in str(tab.link)
    other = Tab("regression", tab.cookie, data="own").upload(("b.csv", TABLE[1])).set(target="dose")
    assert (tab.reload().settings, other.reload().settings) == (tab.settings, other.settings)
    stranger = Tab("regression", **tab.link)
    assert "not in this browser" in stranger.text
    assert "secret" not in stranger.markup


def test_a_message_is_said_again_in_another_language():
    with speaking("ja"):
        message = pickle.loads(pickle.dumps(_("Open {lab}", lab=_("Regression"))))
    assert "回帰" in message
    assert translate(message) == "Open Regression"


def test_only_our_own_markup_is_left_unescaped():
    message = _("Open {lab}", lab="<b>nats {x}</b>")
    assert escaped(message) == "Open &lt;b&gt;nats {x}&lt;/b&gt;"
    assert escaped(_("Open {lab}", lab=Html("<b>x</b>"))) == "Open <b>x</b>"
    assert 'class="ck-term"' in escaped(_("A perplexity of 4."))


def test_a_run_that_ends_while_the_page_is_drawn_is_shown(monkeypatch):
    tab, load = Tab("rnn", view="train", budget="steps", steps=5, hidden=8, seed=4712), page.load_state

    def load_and_let_the_run_end(*arguments):
        state = load(*arguments)
        assert eventually(
            lambda: not any(run.active and run.workspace is tab.workspace for run in all_runs()), 120
        )
        return state

    monkeypatch.setattr(page, "load_state", load_and_let_the_run_end)
    assert "use-character-model" in [button.key for button in tab.click("Train").app.button]
