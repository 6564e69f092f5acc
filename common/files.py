"""Read text as people really save it."""

from __future__ import annotations

import codecs
import errno
import json
import os
from contextlib import contextmanager, suppress
from typing import Any, Iterator, Union

from engine.problem import Problem

KB = 1024
MB = KB * KB
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
FileName = Union[str, "os.PathLike[str]"]


def decode(data: bytes) -> str:
    """Return the text of UTF-8, UTF-16, UTF-32, GBK or Western bytes, with plain line ends.

    >>> decode("■□\\r\\n".encode("gbk")) == decode("■□\\n".encode("utf-16")) == "■□\\n"
    True
    """
    return decode_and_name(data)[0]


def decode_and_name(data: bytes) -> tuple[str, str]:
    """Return the text, and the name of the encoding in which it was read."""
    encodings = ["utf-8-sig", "gb18030", "cp1252"]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data:  # UTF-16 without its mark: the zeros tell which way round it is
        encodings = ["utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            content = data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
            if "\0" not in content:
                return content.lstrip("\ufeff").rstrip("\x1a"), encoding  # \x1a ends a DOS file
    raise Problem("not_text")


@contextmanager
def file_errors(path: FileName) -> Iterator[None]:
    """Make whatever goes wrong in here a Problem that names the file."""
    try:
        yield
    except Problem as problem:
        problem.facts["file"] = path
        raise
    except FileNotFoundError:
        raise Problem("no_such_file", file=path) from None
    except OSError as error:
        name = "disk_full" if error.errno in DISK_FULL else "file_error"
        raise Problem(name, file=path, reason=error.strerror) from None


def refuse_folder(path: FileName) -> None:
    """Say so if a folder is named instead of a file. Windows would only say "access denied"."""
    if os.path.isdir(path):
        raise Problem("is_folder", file=path, reason="is a folder")


def read_bytes(path: FileName, max_bytes: int) -> bytes:
    refuse_folder(path)
    with file_errors(path), open(path, "rb") as file:
        data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            raise Problem("too_big", most=max_bytes // KB)
        return data


def read_text(path: FileName, max_bytes: int) -> str:
    with file_errors(path):
        return decode(read_bytes(path, max_bytes))


def read_json(path: FileName, max_bytes: int) -> Any:
    with file_errors(path):
        return parse_json(read_text(path, max_bytes))


def parse_json(content: str) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Problem("not_json", line=getattr(error, "lineno", 1)) from None
