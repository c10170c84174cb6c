"""A language model's table, fetched in the worker."""

from core.embeddings.pretrained import MODELS, Download


class TableDownload:
    def __init__(self, model: str, *, threads: int) -> None:
        self.download = Download(MODELS[model])

    @property
    def progress(self) -> float:
        return self.download.progress

    @property
    def done(self) -> bool:
        return self.download.done

    def advance(self) -> None:
        self.download.advance()

    def snapshot(self) -> str:
        return self.download.waiting

    def result(self) -> None:
        """The table goes to the computer's cache, where every visitor finds it."""
