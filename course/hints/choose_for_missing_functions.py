"""Choose the hint that says why one of the seven functions counts as missing."""

from __future__ import annotations

import ast

from course.assignment.functions import ASKED_FOR, def_line
from course.hints.error_location import closest_name
from course.hints.failure import StudentError
from course.support.syntax_tree import is_stub


def why_missing(name: str, tree: ast.Module, defined: set[str]) -> StudentError:
    """Return why a function is missing. `defined` has the names that exist after the file ran."""
    hint, line, facts = find_reason(name, tree, defined)
    return StudentError(hint, line, facts={"name": name, "def_line": def_line(name), **facts})


def find_reason(
    name: str, tree: ast.Module, defined: set[str]
) -> tuple[str, int, dict[str, object]]:
    """Return the hint, the line number and the facts for a missing function."""
    everywhere = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    named = [node for node in everywhere if node.name == name]
    for node in named:
        if node in tree.body and name not in defined:
            return "def_failed", node.lineno, {}
        if not is_stub(node):
            return why_unreachable(tree, node, named[-1])
    for node in everywhere:
        if (
            node.name not in ASKED_FOR
            and closest_name(node.name, ASKED_FOR) == name
            and not is_stub(node)
        ):
            return "near_name", node.lineno, {"found": node.name}
    if named:
        after = [n for n in tree.body if n.lineno > named[-1].lineno][:1]
        if after and isinstance(after[0], (ast.If, ast.For, ast.While, ast.Assign, ast.Expr)):
            return "not_indented", after[0].lineno, {}
        return "not_written", named[-1].lineno, {}
    for statement in ast.walk(tree):
        imported = statement.names if isinstance(statement, ast.ImportFrom) else []
        if name in defined and any(a.name in (name, "*") for a in imported):
            return "imported", getattr(statement, "lineno", 0), {}
    return ("replaced" if name in defined else "not_there"), 0, {}


def why_unreachable(
    tree: ast.Module, written: ast.FunctionDef, last: ast.FunctionDef
) -> tuple[str, int, dict[str, object]]:
    """Explain why a function that the student wrote cannot be called by its name."""
    outer = next(node for node in tree.body if written in ast.walk(node))
    if isinstance(outer, ast.ClassDef):
        return "is_method", written.lineno, {"owner": outer.name}
    if outer is not written:
        return "is_nested", written.lineno, {"outer": outer.lineno}
    if last is not written and last in tree.body:
        return "stub_below", last.lineno, {"first": written.lineno, "second": last.lineno}
    return "replaced", written.lineno, {}
