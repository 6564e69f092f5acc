"""Parse a student's file, and answer simple questions about its syntax tree."""

from __future__ import annotations

import ast
import warnings
from typing import Iterable


def parse(source: str, file: str) -> ast.Module:
    """Return the syntax tree of some code, without printing Python's warnings."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, file)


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
    for name in names:  # the list grows as we go
        for part in ast.walk(defined[name]):
            if isinstance(part, ast.Name) and part.id in defined.keys() - given - set(names):
                names.append(part.id)
    return {name: defined[name] for name in names}
