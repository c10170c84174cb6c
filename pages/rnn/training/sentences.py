"""What Train and Compare say about a result."""

from collections.abc import Mapping

from core.errors import quote
from core.i18n import _, ngettext
from core.rnn.curves import Curves, perplexity
from core.rnn.plan import RnnSettings, Split
from core.rnn.verdict import COUNTS, Verdict

from ...widgets.numerals import number
from ..labels import CELLS

NOTHING_HELD_OUT = _("This text is too short to hold any of it out.")


def text_sizes(split: Split) -> str:
    if not len(split.held_out):
        return NOTHING_HELD_OUT
    return _(
        "{length:,} characters, {alphabet:,} of them different. The last tenth is held-out text, to test on.",
        length=split.length,
        alphabet=len(split.alphabet),
    )


def outdated_contest(steps: int, seed: int) -> str:
    return _(
        "These results are of earlier settings (steps: {steps:,}, seed: {seed}). Train again to "
        "use the present ones.",
        steps=steps,
        seed=seed,
    )


def is_about_clipping(settings: RnnSettings) -> bool:
    return settings.optimiser == "sgd" or settings.clip == 0


def so_far(curves: Curves) -> list[str]:
    """For a run in progress, or a moment of its replay."""
    if curves.exploded:
        return [_explosion(curves)]
    last = curves.checks[-1]
    if last.step == 0:
        return [_("Before training, the network knows only how common each character is.")]
    return [_doubt(curves, last.held_out_loss)]


def outcome(curves: Curves, settings: RnnSettings) -> list[str]:
    kept, last = curves.kept, curves.checks[-1]
    if curves.exploded:
        return [_explosion(curves), _clipping(curves, settings)]
    if curves.memorised:
        memorised = _(
            "It began to memorise: after step {step:,} the training loss went on falling, while the held-out "
            "loss rose from {best:.2f} to {last:.2f}. So the weights of that step are kept.",
            step=kept.step,
            best=kept.held_out_loss,
            last=last.held_out_loss,
        )
        return [memorised]
    doubt = _doubt(curves, kept.held_out_loss if curves.held_out_loss is None else curves.held_out_loss)
    if is_about_clipping(settings):
        return [_("This run did not explode."), _clipping(curves, settings), doubt]
    return [doubt]


def method(curves: Curves, settings: RnnSettings, stopped: bool) -> list[str]:
    """How the run was made, so that it can be judged and repeated."""
    size = {"network": CELLS[curves.cell], "hidden": curves.hidden}
    said: list[str]
    if settings.seconds is None:
        said = [
            ngettext(
                "{network}, {hidden} hidden units, {count:,} step.",
                "{network}, {hidden} hidden units, {count:,} steps.",
                curves.steps,
                **size,
            )
        ]
    else:
        said = [
            _(
                "{network}, {hidden} hidden units and {steps:,} steps, planned for {seconds:g} s. "
                "Set those to repeat the run.",
                seconds=settings.seconds,
                steps=curves.steps,
                **size,
            )
        ]
    if stopped:
        said.append(_("It was stopped after step {step:,}.", step=curves.checks[-1].step))
    if settings.optimiser == "sgd":
        said.append(
            _(
                "Plain gradient descent moves by α = {rate:g} times the gradient, which is what lets a long "
                "gradient throw the weights far.",
                rate=settings.rate,
            )
        )
    if curves.held_out_loss is not None:
        said.append(
            _(
                "The kept weights, from step {step:,}, have a held-out loss of {loss:.2f} nats.",
                step=curves.kept_step,
                loss=curves.held_out_loss,
            )
        )
    return said


def _doubt(curves: Curves, held_out_loss: float | None) -> str:
    if held_out_loss is None:
        return _(
            "This text is too short to hold any of it out. On the text itself, the network is as unsure as "
            "a choice among {choices} characters (its perplexity).",
            choices=number(perplexity(curves.checks[-1].training_loss), 3),
        )
    return _(
        "On text that it never trained on, the network is as unsure as a choice among {choices} characters "
        "(its perplexity). A blind guess chooses among {alphabet:,}.",
        choices=number(perplexity(held_out_loss), 3),
        alphabet=curves.alphabet,
    )


def _explosion(curves: Curves) -> str:
    if curves.overflowed_at is not None or curves.explosion is None:
        return _(
            "The run exploded: by step {step:,} its numbers were too large for the computer, so "
            "it was ended.",
            step=curves.overflowed_at,
        )
    return _(
        "The run exploded: by step {step:,} its loss was {loss}, where a blind guess has {blind:.2f}.",
        step=curves.explosion.step,
        loss=number(curves.explosion.training_loss, 3),
        blind=curves.blind_loss,
    )


def _clipping(curves: Curves, settings: RnnSettings) -> str:
    longest = number(max(check.gradient_length for check in curves.checks), 3)
    if settings.clip == 0:
        return _("Clipping was off, and the gradient's length reached {longest}.", longest=longest)
    if curves.clipped_steps == 0:
        return _("The gradient's length reached only {longest}, so it was never clipped.", longest=longest)
    return ngettext(
        "The gradient's length reached {longest}, and clipping cut it to {clip:g} in {count:,} step.",
        "The gradient's length reached {longest}, and clipping cut it to {clip:g} in {count:,} steps.",
        curves.clipped_steps,
        longest=longest,
        clip=settings.clip,
    )


def why(verdict: Verdict, curves: Curves, names: Mapping[str, str], gains_after: str) -> list[str]:
    """`curves` are those of the best network with a state. `gains_after` is a character, or empty."""
    said: list[str] = [
        _(
            "The winner is {name}, with the lowest loss: {loss:.3f}.",
            name=names[verdict.winner],
            loss=verdict.losses[verdict.winner],
        )
    ]
    said.append(_reason(verdict, curves, names))
    if gains_after:
        said.append(
            _("Most of its lead over counting comes right after {character}.", character=quote(gains_after))
        )
    if verdict.level_with:
        second = names[verdict.level_with[0]]
        said.append(_("The gap to {name} is small enough to be luck.", name=second))
    return said


def _reason(verdict: Verdict, curves: Curves, names: Mapping[str, str]) -> str:
    losses = verdict.losses
    best = {"name": names[verdict.with_state], "loss": losses[verdict.with_state]}
    if verdict.reason == "memory":
        return _(
            "Its state lets it use what came earlier: trained the same way with no state, a network gets "
            "{stateless:.3f}, and counting, with its short look back, gets {counts:.3f}.",
            stateless=losses["stateless"],
            counts=losses[COUNTS],
        )
    if verdict.reason == "memorised":
        return _(
            "There is too little text for a network with a state: the best, {name} at {loss:.3f}, began to "
            "memorise it after step {step:,}.",
            step=curves.kept_step,
            **best,
        )
    if verdict.reason == "unfinished":
        return _(
            "A state takes time to learn: the best network with one, {name} at {loss:.3f}, was "
            "still improving "
            "when its steps ran out. Try more steps.",
            **best,
        )
    return _(
        "Looking further back did not clearly pay here: the best network with a state, {name}, "
        "gets {loss:.3f}, "
        "and the best model without one gets {without:.3f}.",
        without=losses[verdict.without_state],
        **best,
    )
