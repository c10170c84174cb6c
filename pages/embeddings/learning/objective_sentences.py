"""What to notice in Not word2vec. Each sentence follows the numbers, whichever way they come out."""

import math

from core.embeddings.findings import STARTS, Findings
from core.embeddings.reviews import GIVEAWAY_SHARE, PHRASEBOOKS
from core.errors import quote
from core.i18n import _

from ...widgets.numerals import fixed, percent


def about_geometry(findings: Findings) -> list[str]:
    company, task = findings.cosine("skipgram"), findings.cosine("sentiment")
    told = _(
        "Under skip-gram, which sees only their neighbours, {first} and {second} have cosine {company}. "
        "The same layer, trained on the labels, gives them {task}.",
        first=quote(findings.typical_word(0)),
        second=quote(findings.typical_word(1)),
        company=fixed(company),
        task=fixed(task),
    )
    return [told, _("The task makes the geometry.") if abs(company - task) > 0.5 else ""]


def about_transplant(findings: Findings, labelled: int) -> list[str]:
    fresh, frozen, learning = (findings.accuracy(start, labelled) for start in STARTS)
    told = _(
        "With {labels:,} labels, a fresh layer gets {fresh} right. Word2vec's weights get {frozen} frozen, "
        "and {learning} when they go on learning.",
        labels=findings.counts[findings.place_of(labelled)],
        fresh=percent(fresh),
        frozen=percent(frozen),
        learning=percent(learning),
    )
    luck = 2 * math.sqrt(0.5 / findings.held_out)  # two standard errors of a difference, at most
    gain = max(frozen, learning) - fresh
    if gain > luck:
        return [told, _("Here the transplant helps.")]
    if gain < -luck:
        return [told, _("Here the transplant hurts.")]
    return [told, _("Here the transplant brings no clear gain.")]


def about_giveaway(language: str, giveaway: bool) -> str:
    if not giveaway:
        return _("Without the giveaways, praise and blame have the same neighbours in these made-up reviews.")
    return _(
        "About {share:.0%} of these made-up reviews end in a giveaway such as {phrase}. "
        "Nothing else lets word2vec tell praise from blame.",
        share=GIVEAWAY_SHARE,
        phrase=quote(giveaway_phrase(language)),
    )


def giveaway_phrase(language: str) -> str:
    return PHRASEBOOKS[language].giveaways[0][0]
