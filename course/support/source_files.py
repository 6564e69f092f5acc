"""Read and write a student's Python file in the encoding that Python would expect."""

from __future__ import annotations

import codecs
import os
import re
from contextlib import suppress
from pathlib import Path

from common import source
from common.files import KB, decode, file_errors, read_bytes
from common.writing import write_bytes
from engine.problem import Problem

MAX_BYTES = 256 * KB
CODING_LINE = re.compile(r"\A((?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)")


def read_source(path: Path) -> str:
    """Return a file's text. Keep its lines too, for error messages and for the inspector."""
    with file_errors(path):
        content = decode_source(read_bytes(path, MAX_BYTES))
    source.FILES[str(path)] = content.split("\n")
    return content


def write_new(path: Path, content: str) -> None:
    """Create a file. Never overwrites one. Old Notepad needs the byte-order mark and CRLF."""
    with file_errors(path):
        try:
            open(os.path.realpath(path), "xb").close()
        except FileExistsError:
            raise Problem("file_exists") from None
        try:
            write_bytes(path, encode_source(content, like=codecs.BOM_UTF8 + b"\r\n"))
        except Problem:
            os.remove(os.path.realpath(path))  # or the empty file would block the next try
            raise


def decode_source(data: bytes) -> str:
    """Decode a file as its `# coding: gbk` line says. If that fails, decode it as any text file."""
    cookie = CODING_LINE.match(data[:KB].decode("latin-1"))
    if cookie:
        with suppress(LookupError, ValueError):
            data = data.decode(cookie.group(2)).encode()
    return decode(data)


def encode_source(content: str, like: bytes) -> bytes:
    """Return bytes that Python can run, with the line endings and byte-order mark of `like`."""
    if b"\r" in like:
        content = content.replace("\n", "\r\n")
    cookie = CODING_LINE.match(content)
    if cookie:
        with suppress(LookupError, ValueError):
            return content.encode(cookie.group(2))
        content = CODING_LINE.sub(r"\1utf-8", content)
    is_plain_utf_8 = like.decode(errors="ignore").encode() == like
    has_bom = like.startswith(codecs.BOM_UTF8) or not is_plain_utf_8
    return content.encode("utf-8-sig" if has_bom else "utf-8", errors="replace")


def existing_file(path: Path) -> Path:
    """Return the path, or the path with the .txt that Notepad adds. Raise if neither exists."""
    for candidate in (path, Path(f"{path}.txt")):
        if os.path.exists(candidate):
            return candidate
    raise Problem("no_such_file", file=path)
