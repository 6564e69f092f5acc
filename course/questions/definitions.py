"""Find the statements that give a function's global names their values, to list them with it."""

from __future__ import annotations

import ast
from functools import lru_cache
from typing import Mapping, Sequence, Tuple

from course.assignment.functions import HELPERS

MAX_LINES = 9  # a longer table or class is not listed
EXPLAINED = {"game", "Game", "BlockType", "Random", *HELPERS}  # by a question's notes
Part = Tuple[str, ast.AST]  # a file, and a statement in it


def line_numbers(node: ast.AST) -> range:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return range(first, getattr(node, "end_lineno", first) + 1)


def stored_names(node: ast.AST) -> set[str]:
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return {each.id for each in names if isinstance(each.ctx, ast.Store)}


def statements_behind(parts: Sequence[Part], trees: Mapping[str, ast.Module]) -> list[Part]:
    """Return all the statements that make or change a name which some code uses, or none of them.

    Half of a table would say something untrue about the program.
    """
    found: list[Part] = []
    waiting, seen = [name for _, node in parts for name in used_names(node)], set(EXPLAINED)
    statements = [(file, node) for file, tree in trees.items() for node in tree.body]
    imported = [
        each for _, node in statements if isinstance(node, ast.Import) for each in node.names
    ]
    seen |= {each.asname or each.name for each in imported}  # random.shuffle(bag) defines nothing
    while waiting:
        if (name := waiting.pop()) not in seen:
            seen.add(name)
            makers = [(file, node) for file, node in statements if name in changed_names(node)]
            tables = [node for _, node in makers if not isinstance(node, ast.FunctionDef)]
            if all(len(line_numbers(node)) <= MAX_LINES for node in tables):
                found += makers
                waiting += [each for node in tables for each in used_names(node)]
    return found


def local_names(node: ast.AST) -> set[str]:
    nodes = list(ast.walk(node))
    names = {each.arg for each in nodes if isinstance(each, ast.arg)} | stored_names(node)
    return names.difference(*[each.names for each in nodes if isinstance(each, ast.Global)])


@lru_cache(maxsize=None)
def used_names(node: ast.AST) -> set[str]:
    """Return the global names in some code. `data.SIZE` may be another file's SIZE."""
    nodes = list(ast.walk(node))
    names = {each.id for each in nodes if isinstance(each, ast.Name)} - local_names(node)
    dotted = [each for each in nodes if isinstance(each, ast.Attribute)]
    return names | {each.attr for each in dotted if getattr(each.value, "id", "") in names}


@lru_cache(maxsize=None)
def changed_names(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement at the top of a file defines or may change."""
    if isinstance(statement, ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.ImportFrom):
        return {each.asname or each.name for each in statement.names}
    if isinstance(statement, ast.If) and "__name__" in used_names(statement.test):
        return set()
    nodes, names = list(ast.walk(statement)), stored_names(statement)
    calls = [each.value for each in nodes if isinstance(each, ast.Expr)]
    methods = [each.func for each in calls if isinstance(each, ast.Call)]
    targets = [each for each in nodes if isinstance(getattr(each, "ctx", 0), (ast.Store, ast.Del))]
    for node in [*targets, *[each for each in methods if isinstance(each, ast.Attribute)]]:
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            node = node.value
        names.add(getattr(node, "id", ""))
    return names - local_names(statement) if isinstance(statement, ast.FunctionDef) else names
