"""Unpack zip, gzip, bzip2 and xz files, within a size limit."""

import bz2
import gzip
import io
import lzma
import math
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any

from . import limits
from .errors import InputError, quote_some

ZIP = b"PK\x03\x04"
STREAMS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh[1-9]1AY&SY": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}


def unpack(data: bytes, name: str, limit: int, *, cut: bool = False) -> dict[str, bytes]:
    """The files in `data`, by name. Data that is no archive is its own only file.

    With `cut`, content past the limit is left unread and is no error.
    """
    if len(data) > limit and not cut:
        raise _too_large("is", limit)
    if data.startswith(ZIP):
        with open_zip(data, math.inf if cut else limit) as archive:
            members = [member for member in archive.infolist() if _is_content(member)]
            if not 1 <= len(members) <= limits.ARCHIVE_MEMBERS:
                raise InputError(
                    f"This archive holds {len(members):,} files. Upload the one you need by itself."
                )
            share = limit // len(members) if cut else limit
            return {member.filename: _read_at_most(archive.open(member), share) for member in members}
    for magic, open_stream in STREAMS.items():
        if re.match(magic, data):
            with _refusing_damage():
                content = _read_at_most(open_stream(io.BytesIO(data)), limit + 1)
            if len(content) > limit and not cut:
                raise _too_large("unpacks to", limit)
            return {PurePosixPath(name).stem: content}
    return {name: data}


def unpack_one(data: bytes, limit: int) -> bytes:
    files = unpack(data, "", limit)
    if len(files) > 1:
        raise InputError(f"This archive holds {quote_some(files)}. Upload one file by itself.")
    return next(iter(files.values()))


@contextmanager
def open_zip(data: bytes, limit: float) -> Iterator[zipfile.ZipFile]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never yields more than the declared sizes, so they can be trusted.
        if sum(member.file_size for member in archive.infolist()) > limit:
            raise _too_large("unpacks to", limit)
        yield archive


def _read_at_most(stream: IO[bytes], size: int) -> bytes:
    """In pieces, because `read(size)` sets all that memory aside first."""
    buffer = io.BytesIO()
    while piece := stream.read(min(1 << 22, size - buffer.tell())):
        buffer.write(piece)
    return buffer.getvalue()


def _is_content(member: zipfile.ZipInfo) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) for part in PurePosixPath(member.filename).parts)
    return not member.is_dir() and not hidden


def _too_large(verb: str, limit: float) -> InputError:
    return InputError(
        f"This file {verb} more than the limit of {limit // limits.MEGABYTE:,} MB. Upload a part of it."
    )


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
            "This archive is damaged, cut short or locked with a password. "
            "Unpack it yourself and upload the file inside."
        ) from error
