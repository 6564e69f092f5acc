"""Quote pieces of a student's file on one line, and find the comments that describe them."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from contextlib import suppress
from functools import lru_cache
from typing import Any

from course.support.source_files import parse

MAX_COMMENT_LINES = 2  # a longer comment is about more than the statement under it
FOR_A_TOOL = re.compile(r"(?i)(noqa|todo|fixme|(type|fmt|pylint|pragma):)")
EXITS = {"sys.exit": "error", "os._exit": "at_once"}  # each with its kind of jump in a flowchart


class CodeText:
    """A file's lines without their comments, and those comments by their line's number."""

    def __init__(self, source: str) -> None:
        lines = source.split("\n")
        self.alone: dict[int, str] = {}
        self.beside: dict[int, str] = {}  # after some code
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                if token.type == tokenize.COMMENT:
                    number, column = token.start
                    lines[number - 1] = code = lines[number - 1][:column]
                    words = token.string.strip("#-=* \t")
                    if is_prose(words):
                        (self.beside if code.strip() else self.alone)[number] = words
        self.lines = [line.encode() for line in lines]  # the columns of `ast` count bytes
        self.exits = exit_calls(parse(source, ""))

    def between(self, first: int, start: int, last: int, end: int | None) -> str:
        lines = self.lines[first - 1 : last]
        lines[-1] = lines[-1][:end]
        lines[0] = lines[0][start:]
        return " ".join(filter(None, [line.decode().rstrip("\\").strip() for line in lines]))

    def code(self, node: Any) -> str:
        return self.between(node.lineno, node.col_offset, node.end_lineno, node.end_col_offset)

    def head(self, node: Any) -> str:
        """Return a statement without its blocks."""
        if hasattr(node, "cases"):
            return f"match {self.code(node.subject)}:"
        if not hasattr(node, "body"):
            return self.code(node)
        first = node.body[0]
        line = min(each.lineno for each in [first, *getattr(first, "decorator_list", [])])
        return self.between(node.lineno, node.col_offset, line, first.col_offset)

    def comment(self, node: Any) -> str:
        """Return the comment after a statement's first line, or else the one just above it."""
        if self.lines[node.lineno - 1][: node.col_offset].strip():
            return ""  # it belongs to the statement with which the line begins
        first = node.lineno
        while first - 1 in self.alone:
            first -= 1
        above = [self.alone[number] for number in range(first, node.lineno)]
        return self.beside.get(
            node.lineno, " ".join(above if len(above) <= MAX_COMMENT_LINES else [])
        )


@lru_cache(maxsize=8)
def code_text(source: str) -> CodeText:
    return CodeText(source)


def is_prose(comment: str) -> bool:
    """Return whether a comment has words for a reader, and is not code that is switched off.

    >>> [is_prose(each) for each in ("Fall", "下落(一格)", "for each row", "print(x)", "if x:", "")]
    [True, True, True, False, False, False]
    """
    if not re.search(r"[^\W\d_]", comment) or FOR_A_TOOL.match(comment):
        return False
    if not comment[0].isascii() or not re.search(r"[=(\[]|:$|^(return|break|continue)\b", comment):
        return True
    for code in (comment, f"{comment} pass", f"if x: pass\n{comment} pass"):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            parse(code, "")
            return False
    return True


def exit_calls(tree: ast.Module) -> dict[str, str]:
    """Return the names by which a file can end the program, such as `exit` and `sys.exit`."""
    exits, own = {"exit": "error", "quit": "error"}, set()
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                whole, name = start + alias.name, alias.asname or alias.name
                exits.pop(name, None)
                for call, jump in EXITS.items():
                    if f"{call}.".startswith(f"{whole}."):
                        exits[name + call[len(whole) :]] = jump
        elif isinstance(node, ast.FunctionDef) and node.col_offset == 0:  # not a method
            own.add(node.name)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
    return {name: jump for name, jump in exits.items() if name not in own}
