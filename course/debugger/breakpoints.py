"""Compile a student's file so that each function with a breakpoint starts the recorder."""

from __future__ import annotations

import ast
from types import CodeType
from typing import Any, Iterable

START = "__record_this_call__"  # the built-in function that such a function calls first
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def compile_with_breakpoints(
    source: str, file: str, clicked: Iterable[int]
) -> tuple[CodeType, dict[int, set[int]]]:
    """Return a file's code, and the lines that stop, each with the clicked lines that mean it.

    A line that calls breakpoint() stops too. It counts as a click on line 0.
    """
    tree = ast.parse(source, file)
    scopes = statements_in(tree, tree)
    stops: dict[int, set[int]] = {}
    calls = [n.lineno for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == "breakpoint"]
    recorded = set()
    for line, click in [*[(line, line) for line in clicked], *[(line, 0) for line in calls]]:
        if statement := statement_at(list(scopes), line):
            stops.setdefault(statement.lineno, set()).add(click)
            recorded.add(scopes[statement])
    for scope in recorded:
        first = next(n for n, each in enumerate(scope.body) if not is_declaration(each))
        call = ast.parse(f"{START}()").body[0]
        for node in ast.walk(call):
            ast.copy_location(node, scope.body[first])
        scope.body.insert(first, call)
    return compile(tree, file, "exec", dont_inherit=True), stops


def statements_in(node: ast.AST, scope: ast.AST) -> dict[ast.stmt, Any]:
    """Return each statement that does something, with the function or module that it is in."""
    found: dict[ast.stmt, Any] = {}
    for child in ast.iter_child_nodes(node):
        if (
            isinstance(child, ast.stmt)
            and not isinstance(child, FUNCTIONS)
            and not is_declaration(child)
        ):
            found[child] = scope
        if not isinstance(child, ast.expr):
            found.update(statements_in(child, child if isinstance(child, FUNCTIONS) else scope))
    return found


def is_declaration(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
    return is_docstring or is_future or isinstance(statement, (ast.Global, ast.Nonlocal))


def statement_at(statements: list[ast.stmt], line: int) -> ast.stmt | None:
    """Return the statement that a click means. On a `def` or a comment, that is the next one."""
    for statement in statements:
        body = getattr(statement, "body", None)
        last_line = statement.lineno if body else statement.end_lineno or 0
        last_line = getattr(getattr(statement, "test", None), "end_lineno", last_line)
        if line <= last_line:
            return statement
    return None
