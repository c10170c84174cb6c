"""The Prefix box, and the other controls that lie inside a picture."""

from contextlib import suppress
from typing import Any

from core.errors import InputError
from core.i18n import _, translate

from ..frame.events import change, event
from ..frame.settings import changed, controls_of
from ..runtime.live import Event, Handler, Reply, live
from ..widgets import html
from ..widgets.literal import in_html
from ..widgets.plot import markup
from ..widgets.plot_drawing import Drawing
from .settings import LONGEST_PREFIX, Settings
from .sources import typed_prefix
from .state import State

KEY = "prefix_box"
LONGEST_PASTE = 20_000  # keeps a keystroke's message small, and is enough to see that a paste is too long


def box(text: str) -> str:
    label = in_html(translate(controls_of(Settings)["prefix"].label))
    warning = ""
    if len(text) >= LONGEST_PREFIX:
        limit = _("A prefix holds {most:,} characters. Anything past that is left out.", most=LONGEST_PREFIX)
        warning = f'<p class="ck-remark" role="status">{html.escaped(limit)}</p>'
    # HTML drops a line end that directly follows <textarea>, so one is put there to be dropped.
    return (
        f'<label class="ck-prefix"><span aria-hidden="true">{label}</span>'
        f'<div><textarea aria-label="{label}" data-input="prefix" rows="2" maxlength="{LONGEST_PASTE}" '
        f'spellcheck="false" autocapitalize="off" autocomplete="off" '
        f'placeholder="{in_html(_("Type the start of a text"))}">'
        f"\n{in_html(text)}</textarea></div></label>{warning}"
    )


def temperature_slider(settings: Settings) -> str:
    control: Any = controls_of(Settings)["temperature"]
    label = in_html(translate(control.label))
    return (
        f'<label class="ck-slider" title="{in_html(translate(control.help))}"><span>{label}</span>'
        f'<input type="range" aria-label="{label}" data-input="temperature" min="{control.low}" '
        f'max="{control.high}" step="{control.step}" value="{settings.temperature}">'
        f"<b>{settings.temperature:.2f}</b></label>"
    )


def choices(settings: Settings, name: str) -> str:
    """A row of buttons for `picked`."""
    control: Any = controls_of(Settings)[name]
    buttons = "".join(
        f'<button data-pick="{name}={value}" aria-pressed="{str(value == getattr(settings, name)).lower()}">'
        f"{html.escaped(label)}</button>"
        for value, label in control.options.items()
    )
    title = in_html(translate(control.label))
    return f'<div class="ck-choices" role="group" aria-label="{title}">{buttons}</div>'


def entered(settings: Settings, happened: Event) -> Settings:
    """The settings after something was typed or slid."""
    if happened.name == "prefix":
        return changed(settings, prefix=happened.value[:LONGEST_PREFIX])
    if happened.name == "temperature":
        control = controls_of(Settings)["temperature"]
        return changed(settings, temperature=control.parse("temperature", happened.value))
    return settings


def picked(settings: Settings) -> Any:
    """The callback for elements whose data-pick is "setting=value"."""

    def pick(choice: str) -> None:
        name, _sign, value = choice.partition("=")
        with suppress(KeyError, InputError):  # a picture sends nothing of the sort
            change(settings, **{name: controls_of(Settings)[name].parse(name, value)})

    return event(pick)


@live(Settings, State)
def typed(settings: Settings, state: State, happened: Event) -> Reply:
    """For a view that is drawn again only when the typing pauses."""
    settings = entered(settings, happened)
    return Reply(settings, Drawing(parts={KEY: box(typed_prefix(settings, ""))}))


def show(settings: Settings, fallback: str, handler: Handler = typed) -> str:
    """Returns the prefix, which is `fallback` until the visitor types."""
    text = typed_prefix(settings, fallback)
    markup(box(text), KEY, live=handler.on(settings))
    return text
