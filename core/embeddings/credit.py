"""Whose work a set of vectors was made from."""

from dataclasses import asdict, dataclass

from ..i18n import _

CREDIT_MARK = b"# Credit: "  # starts the last line of an exported word2vec file


@dataclass(frozen=True)
class Credit:
    work: str
    url: str
    licence: str = ""  # none for a work in the public domain
    licence_url: str = ""

    @property
    def sentence(self) -> str:
        if not self.licence:
            return _("Made from {work} ({url}), in the public domain.", work=self.work, url=self.url)
        return _("Made from {work} ({url}), under {licence} ({licence_url}).", **asdict(self))


WIKIPEDIA = Credit(
    "Simple English Wikipedia, by its contributors",
    "https://simple.wikipedia.org/",
    "CC BY-SA 4.0",
    "https://creativecommons.org/licenses/by-sa/4.0/",
)
AOZORA = Credit("青空文庫 Aozora Bunko", "https://www.aozora.gr.jp/")
CHINESE_NOVELS = Credit("luoxuhai/chinese-novel", "https://github.com/luoxuhai/chinese-novel")
