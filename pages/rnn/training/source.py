"""The text to learn from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.i18n import _
from core.rnn import samples
from core.rnn.ngram import NGram
from core.rnn.plan import Split
from core.text import python_reference

from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...widgets.kept_texts import TextAbout, read_kept

SAMPLES: dict[str, tuple[str, Callable[[], str]]] = {
    "names": (_("Made-up first names"), samples.made_up_names),
    "stories-ja": (_("Little stories in Japanese"), partial(samples.stories, "ja")),
    "stories-zh": (_("Little stories in Chinese"), partial(samples.stories, "zh")),
    "reference": (_("Python's reference prose"), python_reference),
    "page": (_("One page of that prose"), samples.one_page),
    "source": (_("Python source code"), samples.python_source),
    "brackets": (_("Task: match brackets"), samples.brackets),
    "recall": (_("Task: recall after a delay"), samples.recall),
}
DEFAULT_SAMPLE = "names"


@dataclass(frozen=True)
class Source:
    """A sample or, if there is one, the visitor's own text. It can be sent to the worker."""

    sample: str = DEFAULT_SAMPLE
    own: Kept[TextAbout] | None = None

    @property
    def title(self) -> str:
        """For the names of results, which are saved and so belong to no language."""
        return self.own.name if self.own else self.sample

    @property
    def identity(self) -> str:
        """What a result remembers of the text that it was made from."""
        return self.own.about.fingerprint if self.own else self.sample

    def read(self) -> str:
        return read_kept(self.own).text if self.own else SAMPLES[self.sample][1]()


@cached
def split_of(source: Source) -> Split:
    return Split.of(source.read())


@cached
def counts_of(source: Source) -> NGram:
    return NGram.suiting(split_of(source))
