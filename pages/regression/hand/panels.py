"""The HTML around the two pictures, each piece by its key."""

import numpy as np

from core.i18n import _, pgettext, translate

from ...widgets import html
from ...widgets.html import escaped
from ...widgets.literal import in_html
from . import sentences
from .scene import Scene
from .sentences import amount
from .settings import ALPHA_RANGE, CONTROLS, FIRST_LINE, LOSS_LABELS


def parts(scene: Scene) -> dict[str, str]:
    drawn = {"hand_task": _task(scene), "hand_notice": html.notice(*sentences.what_to_notice(scene))}
    if scene.settings.detail != "errors":
        drawn["hand_score"] = _score(scene)
    if scene.settings.detail == "bowl":
        drawn |= {"hand_descent": _descent(scene), "hand_step": _step(scene)}
    return drawn


def title(text: str, hint: str) -> str:
    return f'<div class="ck-hand-title"><h2>{escaped(text)}</h2>{html.small(hint)}</div>'


def tools() -> str:
    names = {"add": _("Add a point"), "other": _("Other points"), "reset": _("Start again")}
    return f'<div class="ck-hand-row ck-hand-tools">{"".join(map(_button, names, names.values()))}</div>'


def _task(scene: Scene) -> str:
    heading = title(sentences.task(scene), _("Points move too. Click adds one; double-click removes it."))
    if scene.settings.detail == "errors":
        return heading
    losses = "".join(
        _button("loss", label, f'value="{loss}" aria-pressed="{str(loss == scene.settings.loss).lower()}"')
        for loss, label in LOSS_LABELS.items()
    )
    name = in_html(translate(CONTROLS["loss"].label))
    switch = f'<div class="ck-hand-switch" role="group" aria-label="{name}"><span>{name}</span>{losses}</div>'
    return f'<div class="ck-hand-task">{heading}{switch}</div>'


def _score(scene: Scene) -> str:
    """The bar is the cost, with one piece for each point."""
    best = scene.fit.best_cost
    full = max(scene.cost, scene.fit.cost(np.array(FIRST_LINE)), 1.0)
    total = scene.penalties.sum() or 1.0
    pieces = "".join(f'<i style="width:{share:.2%}"></i>' for share in scene.penalties / total)
    fitted = " ck-fitted" if sentences.is_well_fitted(scene) else ""
    return (
        f'<div class="ck-hand-score{fitted}">'
        f'<p class="ck-own" aria-live="polite" aria-atomic="true"><span>{escaped(_("Your cost J"))}</span>'
        f'<b data-live="cost">{amount(scene.cost)}</b></p>'
        f'<p class="ck-best"><span>{escaped(_("Best possible"))}</span><b>{amount(best)}</b></p>'
        f'<div class="ck-hand-sum"><span>{escaped(sentences.total(scene))}</span><div class="ck-hand-bar">'
        f'<div style="width:{scene.cost / full:.2%}">{pieces}</div><u style="left:{best / full:.2%}"></u>'
        "</div></div></div>"
    )


def _descent(scene: Scene) -> str:
    run = (
        f'<button type="button" class="ck-hand-run" data-press="run">'
        f"<span>{escaped(pgettext('button', 'Run'))}</span>"
        f"<span>{escaped(pgettext('button', 'Pause'))}</span></button>"
    )
    how = _("Jump to the bottom by the normal equation")
    if not scene.is_squared:
        how = _("There is no formula, so try every line through two points")
    solve = _button("solve", _("Solve"), f'class="ck-hand-solve" title="{in_html(how)}"')
    name, alpha = translate(CONTROLS["alpha"].label), scene.settings.alpha
    low, high = ALPHA_RANGE
    slider = (
        f'<label><span>{escaped(name)} = <b>{alpha:g}</b></span><input type="range" data-input="alpha" '
        f'aria-label="{in_html(name)}" min="{low}" max="{high}" step="0.01" value="{alpha}"></label>'
    )
    return f'<div class="ck-hand-row">{_button("step", pgettext("button", "Step"))}{run}{solve}{slider}</div>'


def _step(scene: Scene) -> str:
    """θ ← θ − α∇J in its numbers."""
    start = scene.theta if scene.last_start is None else scene.last_start
    slopes, alpha = scene.fit.gradient(start), scene.settings.alpha
    rows = ""
    for name, old, slope in zip(("θ₀", "θ₁"), start, slopes, strict=True):
        factor = f"({amount(slope)})" if round(slope, 3) < 0 else amount(slope)
        cells = [name, "←", amount(old), "−", f"{alpha:g}", "×", factor, "=", amount(old - alpha * slope)]
        rows += "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    which = _("The next step") if scene.last_start is None else _("The step just taken")
    return (
        f'<div class="ck-hand-step"><p><span>{escaped(which)}</span><b>θ ← θ − α∇J</b></p>'
        f"<table>{rows}</table></div>{html.small(sentences.forecast(scene))}"
    )


def _button(name: str, label: str, attributes: str = "") -> str:
    return f'<button type="button" data-press="{name}" {attributes}>{escaped(label)}</button>'
