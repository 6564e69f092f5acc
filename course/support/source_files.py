"""Read, parse and write a student's Python file, in the encoding that Python would expect."""

from __future__ import annotations

import ast
import codecs
import os
import re
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Iterable

from common import source
from common.files import KB, decode, file_errors, read_bytes
from common.writing import write_bytes
from engine.problem import Problem

MAX_BYTES = 256 * KB
PARSING = threading.RLock()  # neither catch_warnings() nor ast.parse() is safe in two threads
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


# Parse a student's file, and answer simple questions about its syntax tree.


def parse(source: str, file: str) -> ast.Module:
    """Return the syntax tree of some code, without printing Python's warnings."""
    with PARSING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, file)


def statements_under(tree: ast.AST) -> list[ast.AST]:
    """Return a tree's statements, however deep. That is much quicker than walking all its nodes."""
    found = [tree]
    for node in found:  # the list grows as we go
        for name in ("body", "handlers", "cases", "orelse", "finalbody"):
            found += getattr(node, name, [])
    return found


def stub_names(tree: ast.Module) -> set[str]:
    """Return the names of the functions whose last definition is still a stub."""
    last = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return {name for name, node in last.items() if is_stub(node)}


def is_stub(function: ast.FunctionDef) -> bool:
    """Return whether a function's body has only placeholders, as in the starter."""
    return all(map(is_placeholder, function.body))


def is_placeholder(statement: ast.stmt) -> bool:
    """Return whether a statement is `pass`, `...`, a docstring or `raise NotImplementedError`."""
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def definitions_used(
    tree: ast.Module, first: Iterable[str], given: set[str]
) -> dict[str, ast.stmt]:
    """Return the definitions named in `first`, and all that they use, except those in `given`."""
    defined: dict[str, ast.stmt] = {}
    for node in tree.body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined[node.name] = node
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            defined[node.targets[0].id] = node
    names = [name for name in first if name in defined]
    unused = defined.keys() - given - set(names)
    for name in names:  # the list grows as we go
        for part in ast.walk(defined[name]):
            if isinstance(part, ast.Name) and part.id in unused:
                names.append(part.id)
                unused.remove(part.id)
    return {name: defined[name] for name in names}
