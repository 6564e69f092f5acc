"""Compute a fingerprint: a hash of code that ignores variable names, comments and layout."""

from __future__ import annotations

import ast
import hashlib
from typing import Any

from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment
from course.assignment.starter import GIVEN_NAMES
from course.support.source_files import definitions_used

ANNOTATION_FIELDS = ("annotation", "returns")


def solution_fingerprint(tree: ast.Module, functions: list[str], assignment: Assignment) -> str:
    """Return the fingerprint of what a student has written."""
    given = {*FUNCTIONS, *GIVEN_NAMES, "Game"} - set(assignment.withhold)
    try:
        return fingerprint(tree, functions, given)
    except RecursionError:
        return ""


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
        words.append(normalize(definition, {**shared, **variables}))
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16] if used else ""


def stored_name(node: ast.AST) -> str:
    """Return the variable name that a node assigns to, or ""."""
    return node.id if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) else ""


def normalize(value: Any, new_names: dict[str, str]) -> object:
    """Return code as nested lists, with names replaced, and without `pass` and docstrings."""
    if isinstance(value, list):
        return [normalize(each, new_names) for each in value if not does_nothing(each)]
    if isinstance(value, ast.Constant):
        return ascii(value.value)
    if isinstance(value, ast.Attribute):
        return [normalize(value.value, new_names), value.attr]
    if isinstance(value, ast.AST):
        parts = [part for name, part in ast.iter_fields(value) if name not in ANNOTATION_FIELDS]
        return [type(value).__name__, *[normalize(part, new_names) for part in parts]]
    return new_names.get(value, value)


def does_nothing(node: Any) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)
