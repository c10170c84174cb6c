"""Bytes from Hugging Face over a connection that may be refused, cut or told to wait."""

import os
import time
from collections.abc import Iterator
from typing import IO

import requests

from ...errors import InputError
from ...i18n import _

CHUNK = 1 << 16  # a cut loses at most this much
PAUSES = (0.5, 1.0, 2.0, 4.0, 8.0)  # seconds before each new try; receiving anything new starts them afresh
LONGEST_PAUSE = 120  # that a server may ask for
TIMEOUT = (5, 30)  # seconds to connect, and to wait for more


class _TryAgain(Exception):
    def __init__(self, cause: str, pause: float = 0) -> None:
        self.cause, self.pause = cause, pause


class Hub:
    def __init__(self, repository: str) -> None:
        self.repository = repository
        self.waiting = ""  # why, during a pause between tries
        self.version = ""  # of the file that was last fetched
        self._has_answered = False

    def fetch(self, file: str, into: IO[bytes], span: range | None = None) -> Iterator[None]:
        """Write a file, or that span of it, going on from `into`'s position. Yields often."""
        failures, furthest = 0, into.tell()
        while span is None or into.tell() < len(span):
            try:
                yield from self._try(file, into, span)
                return
            except _TryAgain as failure:
                if into.tell() > furthest:
                    failures, furthest = 0, into.tell()
                if failures == len(PAUSES) or failure.pause > LONGEST_PAUSE:
                    raise InputError(
                        _(
                            "{cause} Try again later: the download goes on where it stopped.",
                            cause=failure.cause,
                        )
                    ) from failure
                self.waiting = _("{cause} Trying again…", cause=failure.cause)
                until = time.monotonic() + max(PAUSES[failures], failure.pause)
                failures += 1
            while time.monotonic() < until:
                time.sleep(0.02)
                yield
            self.waiting = ""

    def _try(self, file: str, into: IO[bytes], span: range | None) -> Iterator[None]:
        address = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        url = f"{address}/{self.repository}/resolve/main/{file}"
        headers = {}
        if span is None:  # it may come compressed, and then has no middle to go on from
            into.seek(0)
            into.truncate()
        else:
            headers = {"Range": f"bytes={span[into.tell()]}-{span[-1]}", "Accept-Encoding": "identity"}
        try:
            with requests.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
                self._has_answered = True
                self._check(response, file, in_part=span is not None)
                self.version = response.headers.get("ETag", "")
                for chunk in response.iter_content(CHUNK):
                    into.write(chunk)
                    yield
        except requests.RequestException as error:
            raise self._failure(error) from error
        if span is not None and into.tell() < len(span):
            raise _TryAgain(_("The connection to Hugging Face was cut."))

    def _check(self, response: requests.Response, file: str, in_part: bool) -> None:
        status = response.status_code
        asked = response.headers.get("Retry-After", "")
        pause = int(asked) if asked.isdecimal() else 0
        if status == 429:
            raise _TryAgain(_("Hugging Face has had too many requests from this network (429)."), pause)
        if status >= 500:
            raise _TryAgain(_("Hugging Face has a fault of its own ({status}).", status=status), pause)
        if status == 404:
            raise InputError(
                _("Hugging Face has no {file} in {repository} (404).", file=file, repository=self.repository)
            )
        if status >= 400:
            raise InputError(
                _(
                    "The request for {repository} was refused ({status}). This network may block Hugging "
                    "Face, or the model may no longer be public.",
                    repository=self.repository,
                    status=status,
                )
            )
        if in_part and status != 206:
            raise InputError(
                _("This mirror or proxy does not serve parts of files. Try another network or mirror.")
            )

    def _failure(self, error: requests.RequestException) -> Exception:
        if isinstance(error, ValueError):
            return InputError(_("HF_ENDPOINT is not a web address. Mend it or remove it."))
        if self._has_answered:
            return _TryAgain(_("The connection to Hugging Face was cut."))
        if isinstance(error, requests.exceptions.SSLError):
            return InputError(
                _("No secure connection to Hugging Face could be made. This network may ask you to sign in.")
            )
        if isinstance(error, requests.exceptions.ProxyError):
            return InputError(_("This computer's proxy did not connect to Hugging Face. Check its settings."))
        if isinstance(error, requests.ReadTimeout):
            return _TryAgain(_("Hugging Face did not answer in time."))
        return InputError(
            _(
                "Hugging Face cannot be reached. This computer may be offline: connect and try again. "
                "Everything else in Chalklab works without it."
            )
        )
