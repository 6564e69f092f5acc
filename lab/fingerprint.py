"""A short name for some code, which stays the same when only names, comments and layout change."""

from __future__ import annotations

import ast
import hashlib
from typing import Any, Iterable

from engine.matches.modes import SEVEN
from lab.assignment import Assignment
from lab.starter.writer import GIVEN_NAMES

NOTES = ("annotation", "returns")


def own_code(tree: ast.Module, functions: list[str], assignment: Assignment) -> str:
    """Return the fingerprint of what a student has written."""
    given = {*SEVEN, *GIVEN_NAMES, "Game"} - set(assignment.withhold)
    try:
        return fingerprint(tree, functions, given)
    except RecursionError:
        return ""


def definitions_used(
    tree: ast.Module, first: Iterable[str], given: set[str]
) -> dict[str, ast.stmt]:
    """Return some definitions, and those that they use in turn, apart from the given ones."""
    defined: dict[str, ast.stmt] = {}
    for node in tree.body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            defined[node.name] = node
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            defined[node.targets[0].id] = node
    names = [name for name in first if name in defined]
    for name in names:  # the list grows as we go
        for part in ast.walk(defined[name]):
            if isinstance(part, ast.Name) and part.id in defined.keys() - given - set(names):
                names.append(part.id)
    return {name: defined[name] for name in names}


def fingerprint(tree: ast.Module, functions: list[str], given: set[str]) -> str:
    """Return the fingerprint of some functions with their own helpers, or "" if there are none.

    >>> one, other = "def f(a): return a + 1", "def f(b):\\n  'Add.'\\n  return (b+1)"
    >>> fingerprint(ast.parse(one), ["f"], set()) == fingerprint(ast.parse(other), ["f"], set())
    True
    """
    used = definitions_used(tree, functions, given)
    shared = {name: f"helper{n}" for n, name in enumerate(used) if name not in functions}
    words = []
    for definition in used.values():
        own = [getattr(node, "arg", None) or stored_name(node) for node in ast.walk(definition)]
        variables = {name: f"v{n}" for n, name in enumerate(dict.fromkeys(filter(None, own)))}
        words.append(outline(definition, {**shared, **variables}))
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16] if used else ""


def stored_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else ""


def outline(value: Any, new_names: dict[str, str]) -> object:
    """Return a piece of code as nested lists, with new names and without what does nothing."""
    if isinstance(value, list):
        return [outline(each, new_names) for each in value if not does_nothing(each)]
    if isinstance(value, ast.Constant):
        return ascii(value.value)
    if isinstance(value, ast.Attribute):
        return [outline(value.value, new_names), value.attr]
    if isinstance(value, ast.AST):
        parts = [part for name, part in ast.iter_fields(value) if name not in NOTES]
        return [type(value).__name__, *[outline(part, new_names) for part in parts]]
    return new_names.get(value, value)


def does_nothing(node: Any) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)
