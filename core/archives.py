"""List and unpack zip, gzip, bzip2 and xz files, within a size limit."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from . import limits
from .errors import InputError, quote_some
from .i18n import _

ZIP = b"PK\x03\x04"
STREAMS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh[1-9]1AY&SY": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
PIECE = 1 << 20  # `read(size)` sets all that memory aside first, so files are read in pieces


class TooLarge(InputError):
    """So that a caller can name its own limit."""


@dataclass(frozen=True)
class Member:
    """A file that has not been unpacked yet."""

    name: str
    open: Callable[[], IO[bytes]]
    known_size: int | None = None  # gzip, bzip2 and xz do not tell

    def pieces(self) -> Iterator[bytes]:
        """For measuring it without holding it."""
        with _refusing_damage(), self.open() as stream:
            while piece := stream.read(PIECE):
                yield piece

    def head(self, size: int) -> bytes:
        """Its first bytes."""
        with _refusing_damage(), self.open() as stream:
            if self.known_size is not None:
                return stream.read(min(size, self.known_size))
            buffer = io.BytesIO()
            while piece := stream.read(min(PIECE, size - buffer.tell())):
                buffer.write(piece)
            return buffer.getvalue()

    def read(self, limit: int) -> bytes:
        """All of it, or a refusal."""
        if (self.known_size or 0) > limit or len(content := self.head(limit + 1)) > limit:
            raise _too_large(limit)
        return content


def members(data: bytes, name: str = "") -> list[Member]:
    """The files in `data`, still packed. Data that is no archive is its own only file."""
    if data.startswith(ZIP):
        with _refusing_damage():
            archive = zipfile.ZipFile(io.BytesIO(data))
        inside = [info for info in archive.infolist() if _is_content(info)]
        if not 1 <= len(inside) <= limits.ARCHIVE_MEMBERS:
            raise InputError(
                _("This archive holds {count:,} files. Upload the one you need by itself.", count=len(inside))
            )
        # zipfile never yields more than the declared sizes, so they can be trusted.
        return [Member(info.filename, partial(archive.open, info), info.file_size) for info in inside]
    for magic, open_stream in STREAMS.items():
        if re.match(magic, data):
            return [Member(PurePosixPath(name).stem, partial(_open_stream, open_stream, data))]
    return [Member(name, partial(io.BytesIO, data), len(data))]


def only_member(data: bytes) -> Member:
    files = members(data)
    if len(files) > 1:
        names = quote_some([file.name for file in files])
        raise InputError(_("This archive holds {names}. Upload one file by itself.", names=names))
    return files[0]


def unpack_one(data: bytes, limit: int) -> bytes:
    return only_member(data).read(limit)


def is_document(data: bytes) -> bool:
    """Whether this zip file is really an office document or an e-book."""
    if not data.startswith(ZIP):
        return False
    with open_zip(data, float("inf")) as archive:
        return bool({"[Content_Types].xml", "mimetype"} & set(archive.namelist()))


@contextmanager
def open_zip(data: bytes, limit: float) -> Iterator[zipfile.ZipFile]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise _too_large(limit)
        yield archive


def _too_large(limit: float) -> TooLarge:
    return TooLarge(
        _(
            "This file is or unpacks to more than the limit of {megabytes:,.0f} MB. Upload a part of it.",
            megabytes=limit / limits.MEGABYTE,
        )
    )


def _open_stream(open_stream: Callable[[io.BytesIO], Any], data: bytes) -> Any:
    return open_stream(io.BytesIO(data))


def _is_content(member: zipfile.ZipInfo) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(member.filename).parts)
    return not member.is_dir() and not hidden


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile
    ) as error:  # fmt: skip
        raise InputError(
            _(
                "This archive is damaged, cut short or locked with a password. "
                "Unpack it yourself and upload the file inside."
            )
        ) from error
