"""A lab's link: what the address says, and what a visitor who follows it gets."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.i18n import _, language

from ..lessons.places import Place, place_in_link, step_settings
from ..lessons.reading import find_lesson
from ..lessons.sheet import student
from ..runtime.tab import tab
from .events import change_to, with_work_named
from .lab import Lab
from .settings import controls_of, decode, encode, kept_controls, link_name


def opening(lab: Lab, place: Place | None) -> Any:
    """The settings that a lab or a lesson's step starts with, in the present language."""
    return _base(lab, place, lab.openings.get(language(), {}))


def _base(lab: Lab, place: Place | None, example: Mapping[str, Any]) -> Any:
    if place is not None:
        with suppress(InputError):  # the lesson's panel meets the same mistake, and says so
            return step_settings(lab, find_lesson(lab, place.name), place.step, place.student, example)
    return lab.settings(**example)


def uses_own_work(settings: Any) -> bool:
    return any(getattr(settings, name) is not None for name in kept_controls(type(settings)))


def _private(lab: Lab) -> list[str]:
    return [name for name, control in controls_of(lab.settings).items() if control.private]


def link(lab: Lab, settings: Any, place: Place | None) -> dict[str, str]:
    """It means the same in every language, unless it sets nothing but the view."""
    base = _base(lab, place, {})
    if uses_own_work(settings):
        settings = replace(settings, **{name: getattr(base, name) for name in _private(lab)})
    parameters = encode(settings, base)
    if _leaves_the_example_open(lab, parameters):
        parameters = encode(settings, opening(lab, place))
    return {**(place.in_link() if place else {}), **parameters}


def _leaves_the_example_open(lab: Lab, parameters: Mapping[str, str]) -> bool:
    names = {"unset", *map(link_name, controls_of(lab.settings))}
    return parameters.keys() & names <= {"view"}


def arrive(lab: Lab, parameters: Mapping[str, str], is_first_page: bool) -> str:
    """Take the settings from the address. Returns a remark on what could not be used."""
    here = tab()
    known = here.settings.get(lab.settings)
    # The Back button returns to our own address, which leaves out what is private.
    if known is not None and (not parameters or parameters == link(lab, known, here.places.get(lab.name))):
        return ""
    if not parameters and not is_first_page:
        parameters = here.workspace.records().get(f"settings/{lab.name}", {})
    place = here.places[lab.name] = place_in_link(parameters, student())
    base = opening(lab, place) if _leaves_the_example_open(lab, parameters) else _base(lab, place, {})
    settings, refused = decode(lab.settings, parameters, base)
    change_to(_with_private(lab, with_work_named(settings, here.workspace), parameters))
    if not refused:
        return ""
    return _(
        "The link's value for {names} cannot be used, so the default is shown.", names=", ".join(refused)
    )


def _private_record(lab: Lab, settings: Any) -> str:
    work = (getattr(settings, name) for name in kept_controls(lab.settings))
    return "/".join(["settings", lab.name, *filter(None, work)])


def _with_private(lab: Lab, settings: Any, parameters: Mapping[str, str]) -> Any:
    """What a link leaves out comes back from the workspace, as it last was for this same work."""
    if not uses_own_work(settings):
        return settings
    saved = tab().workspace.records().get(_private_record(lab, settings), {})
    return decode(lab.settings, {name: saved[name] for name in saved.keys() - parameters}, settings)[0]


def save(lab: Lab, settings: Any, place: Place | None) -> None:
    """Keep what a link cannot bring back. A visitor who only looks leaves nothing on the disk."""
    is_own = uses_own_work(settings)
    _save_if_changed(f"settings/{lab.name}", link(lab, settings, place) if place or is_own else None)
    if is_own:
        private = {link_name(name) for name in _private(lab)}
        spelled = {name: text for name, text in encode(settings).items() if name in private}
        _save_if_changed(_private_record(lab, settings), spelled or None)


def _save_if_changed(key: str, record: dict[str, str] | None) -> None:
    """Only a change in this tab overwrites what another tab has saved."""
    here = tab()
    if here.saved.get(key) != record:
        here.saved[key] = record
        here.workspace.set_record(key, record)
