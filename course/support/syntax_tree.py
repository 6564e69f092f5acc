"""Parse a student's file, and answer simple questions about its syntax tree."""

from __future__ import annotations

import ast
import warnings
from typing import Iterable


def parse(source: str, file: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source, file)


def untouched_names(tree: ast.Module) -> set[str]:
    """Return the functions whose last definition still does nothing, as in the starter."""
    last = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return {name for name, node in last.items() if is_stub(node)}


def is_stub(function: ast.FunctionDef) -> bool:
    return all(map(is_placeholder, function.body))


def is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "NotImplementedError" in ast.dump(statement)
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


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
