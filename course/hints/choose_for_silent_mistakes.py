"""Find mistakes that raise no error, such as a line that has no effect."""

from __future__ import annotations

import ast
from typing import Any, Iterable, Iterator

from course.assignment.functions import FUNCTIONS
from course.assignment.starter import GIVEN_NAMES
from course.hints.error_location import BLOCK_FIELDS, GAME_FIELDS, closest_name
from course.hints.failure import StudentError
from course.support.syntax_tree import definitions_used, stub_names

CALLABLE_NAMES = {*FUNCTIONS, *GIVEN_NAMES, "Game"} - {"EMPTY", "SHAPES"}
Mistakes = Iterator[StudentError]


def silent_mistakes(tree: ast.Module, function: str, game: Any) -> list[StudentError]:
    """Return such mistakes in a function that failed a check. Their lines may not have run."""
    found = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == function]
    nodes = list(ast.walk(found[-1])) if found else []
    mistakes = [*misspelt_attributes(nodes, game), *not_called(nodes), *useless_lines(nodes)]
    return [
        *mistakes,
        *swapped_signs(nodes),
        *unused_variables(nodes),
        *early_collision_tests(nodes),
    ]


def unwritten_helper(
    tree: ast.Module, function: str, withheld: Iterable[str]
) -> StudentError | None:
    """Return an error if the function uses a withheld helper that is still a stub."""
    unwritten = stub_names(tree) & set(withheld)
    for name, node in definitions_used(tree, [function], set(FUNCTIONS)).items():
        if name in unwritten:
            return StudentError("helper_first", node.lineno, facts={"name": name})
    return None


def misspelt_attributes(nodes: list[ast.AST], game: Any) -> Mistakes:
    """Find typos such as `game.isover = True`, which have added a new attribute to the game."""
    owners = [game, getattr(game, "now_block", None)]
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            meant = closest_name(node.attr, GAME_FIELDS + BLOCK_FIELDS)
            is_there = any(node.attr in getattr(owner, "__dict__", {}) for owner in owners)
            if is_there and meant not in ("", node.attr):
                yield StudentError(
                    "new_name", node.lineno, facts={"name": node.attr, "meant": meant}
                )


def not_called(nodes: list[ast.AST]) -> Mistakes:
    """Find functions that are named but not called, because the parentheses are missing."""
    variables = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        if isinstance(node, (ast.Expr, ast.Assign, ast.If, ast.UnaryOp, ast.Return)):
            for part in ast.iter_child_nodes(node):
                if isinstance(part, ast.Name) and part.id in CALLABLE_NAMES - variables:
                    yield StudentError("not_called", part.lineno, facts={"name": part.id})


def useless_lines(nodes: list[ast.AST]) -> Mistakes:
    """Find an unused result, a loop that always returns at once, or a test like `x == 1 or 2`."""
    for node in nodes:
        if isinstance(node, ast.Expr) and isinstance(node.value, (ast.Compare, ast.BinOp)):
            yield StudentError("no_effect", node.lineno)
        if isinstance(node, ast.For) and isinstance(last_line := node.body[-1], ast.Return):
            has_continue = any(isinstance(each, ast.Continue) for each in ast.walk(node))
            if not has_continue:
                yield StudentError("return_in_loop", last_line.lineno)
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            first, last = node.values[0], node.values[-1]
            if isinstance(first, ast.Compare) and isinstance(last, ast.Constant) and last.value:
                yield StudentError("always_true", node.lineno)


def swapped_signs(nodes: list[ast.AST]) -> Mistakes:
    """Find `y =+ dy`, and `y =- 1` with its sign against the =, where += or -= was meant."""
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(value := node.value, ast.UnaryOp):
            has_gap = value.operand.col_offset > value.col_offset + 1
            if isinstance(value.op, ast.UAdd) or (isinstance(value.op, ast.USub) and has_gap):
                sign = "+" if isinstance(value.op, ast.UAdd) else "-"
                yield StudentError("swapped_sign", node.lineno, facts={"sign": sign})


def early_collision_tests(nodes: list[ast.AST]) -> Mistakes:
    """Find a call to is_blocked inside a loop that is still filling the rotated grid."""
    for loop in [node for node in nodes if isinstance(node, ast.For)]:
        inside = list(ast.walk(loop))
        written = [n for n in inside if isinstance(n, ast.Subscript) and type(n.ctx) is ast.Store]
        indexes = {name for cell in written for name in names_in(cell)}
        for call in [node for node in inside if isinstance(node, ast.Call)]:
            if "is_blocked" in names_in(call.func) and names_in(loop.target) & indexes:
                yield StudentError("test_in_loop", call.lineno)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def unused_variables(nodes: list[ast.AST]) -> Mistakes:
    """Find assignments to a local variable that were meant to change the game.

    Examples: `score = 1`, or `now = moved` after `now = game.now_block`.
    """
    in_loops = {each for n in nodes if isinstance(n, (ast.For, ast.While)) for each in ast.walk(n)}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    set_fields = {
        n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
    }
    stands_for = {field: field for field in GAME_FIELDS}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            field = stands_for.get(target.id)
            is_read = any(name.id == target.id and name.lineno > node.lineno for name in names)
            if isinstance(node.value, ast.Attribute) and node.value.attr in GAME_FIELDS:
                stands_for.setdefault(target.id, node.value.attr)
            elif field and field not in set_fields and not is_read and node not in in_loops:
                yield StudentError("local_name", node.lineno, facts={"name": field})
