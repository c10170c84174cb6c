"""Terms of the field, each with a plain meaning that shows on hover, tap or focus."""

import re
from functools import cache

from core.i18n import _, language, pgettext, translate

from .literal import in_html

MEANINGS = {
    pgettext("term", "nats"): _(
        "A unit of surprise. 0 is a sure, right guess; 0.69 is as unsure as a coin toss. Lower is better."
    ),
    pgettext("term", "perplexity"): _(
        "The model is as unsure as if it were choosing among this many equally likely options."
    ),
    pgettext("term", "PC1"): _("The direction in which these points spread out the most."),
    pgettext("term", "PC2"): _("The direction of the most spread at right angles to PC1."),
    pgettext("term", "PCA"): _(
        "A flat shadow of the points, from the angle that keeps them most spread out."
    ),
    pgettext("term", "t-SNE"): _("A map that keeps near neighbours near. Long distances on it mean little."),
    pgettext("term", "epoch"): _("One pass through all of the training data."),
    pgettext("term", "κ"): _(
        "The condition number: how many times more sharply the bowl curves in its steepest direction than in "
        "its flattest. 1 is a round bowl."
    ),
    pgettext("term", "one-hot"): _("A list of zeros with a single 1, whose place says which item is meant."),
    pgettext("term", "softmax"): _("Turns any scores into probabilities that are positive and add up to 1."),
    pgettext("term", "residual"): _("The gap between a point and the prediction for it."),
    pgettext("term", "standardised"): _("Shifted and stretched to have an average of 0 and a spread of 1."),
    pgettext("term", "held-out"): _("Kept aside and never trained on, to test on something new."),
    pgettext("term", "cosine"): _("How alike two directions are: 1 the same, 0 unrelated, −1 opposite."),
    pgettext("term", "eigenvalue"): _("How sharply the bowl curves along one of its own axes."),
    pgettext("term", "hidden state"): _("The numbers that the network carries from one step to the next."),
    pgettext("term", "LSTM"): _("A recurrent network with gates that choose what to remember."),
    pgettext("term", "GRU"): _("A smaller relative of the LSTM, with two gates."),
    pgettext("term", "n-gram"): _("A model that only counts what followed the last few characters."),
    pgettext("term", "R²"): _("The share of the target's variation that the fit explains. 1 is perfect."),
    pgettext("term", "RMSE"): _("The size of a typical error, in the target's own units."),
}


@cache
def _glossary(code: str) -> tuple[re.Pattern[str], dict[str, str]]:
    meanings = {translate(term).lower(): translate(meaning) for term, meaning in MEANINGS.items()}
    terms = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    return re.compile(rf"(?<![a-z])({terms})s?(?![a-z0-9])", re.IGNORECASE), meanings


def terms_in(text: str) -> dict[str, str]:
    """The terms that a text uses, with their meanings."""
    pattern, meanings = _glossary(language())
    return {term: meanings[term.lower()] for term in pattern.findall(text) if term.lower() in meanings}


def with_meanings(text: str) -> str:
    """The text as HTML."""
    pattern, meanings = _glossary(language())
    parts, end = [], 0
    for match in pattern.finditer(text):
        meaning = in_html(meanings.get(match[1].lower(), ""))
        term = f'<span class="ck-term" tabindex="0" data-meaning="{meaning}">{in_html(match[0])}</span>'
        parts += [in_html(text[end : match.start()]), term]
        end = match.end()
    return "".join(parts) + in_html(text[end:])
