"""Make a digest of each statement of a function, so that copies can be found in spite of changes.

A digest ignores the student's own names, comments and layout, and is the same in every Python.
"""

from __future__ import annotations

import ast
import builtins
import zlib
from typing import Any, Dict, Iterable, NamedTuple

from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment
from course.assignment.starter import GIVEN_NAMES
from course.checker.fingerprint import does_nothing, stored_name
from course.support.source_files import definitions_used, parse, statements_under

Digests = Dict[str, Dict[str, int]]  # for each function, its statements' digests and sizes

BODIES = ("body", "orelse", "handlers", "finalbody", "cases", "annotation")
UNORDERED = (ast.BoolOp, ast.Add, ast.Mult, ast.Eq, ast.NotEq)
MIRRORED = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}
UNSEEN = ("Index", "Load", "Store", "Del")  # Python 3.8 has Index around a subscript


class Statement(NamedTuple):
    """A simple statement, or the head of an `if` or a loop."""

    digest: str
    size: int  # its names, values and operations
    lines: range


def digests_of(code: str, assignment: Assignment) -> Digests:
    return {
        function: {each.digest: each.size for each in statements}
        for function, statements in statements_in(code, assignment).items()
    }


def statements_in(code: str, assignment: Assignment) -> dict[str, list[Statement]]:
    """Return the statements of each function that is marked, with those of its own helpers."""
    given = {*FUNCTIONS, *assignment.marks, *GIVEN_NAMES, "Game"} - set(assignment.withhold)
    known, found = given | set(dir(builtins)), {}
    try:
        tree = parse(code, "")
        for function in assignment.marks:
            used = definitions_used(tree, [function], given).values()
            if statements := [each for part in used for each in statements_of(part, known)]:
                found[function] = statements
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    return found


def statements_of(definition: ast.stmt, known: set[str]) -> Iterable[Statement]:
    nodes = list(ast.walk(definition))
    known = known - {getattr(node, "arg", None) or stored_name(node) for node in nodes}
    read = {node.id for node in nodes if isinstance(node, ast.Name) and not stored_name(node)}
    for node in statements_under(definition)[1:]:
        if isinstance(node, ast.stmt) and not is_idle(node, read):
            words = words_of(node, known)
            head: Any = getattr(node, "test", None) or getattr(node, "iter", node)
            last = node.lineno if hasattr(head, "body") else head.end_lineno
            digest = f"{zlib.crc32(' '.join(words).encode()):08x}"
            yield Statement(digest, len(words), range(node.lineno, last + 1))


def is_idle(node: ast.AST, read: set[str]) -> bool:
    """Return whether a statement only prints, or stores what nothing reads, or does nothing."""
    if isinstance(node, ast.Assign):
        is_unread = all(isinstance(each, ast.Name) and each.id not in read for each in node.targets)
        return is_unread or stored_name(node.targets[0]) == getattr(node.value, "id", None)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        return getattr(node.value.func, "id", "") == "print"
    if isinstance(node, (ast.If, ast.For, ast.While)):
        is_never = getattr(getattr(node, "test", None), "value", True) in (False, None)
        return is_never or all(is_idle(each, read) for each in node.body + node.orelse)
    return does_nothing(node)


def words_of(node: ast.AST, known: set[str]) -> list[str]:
    """Return a node as words, in one spelling of several that mean the same.

    >>> words_of(ast.parse("n += len(row)").body[0], {"len"})
    ['Assign', '_', 'BinOp', 'Add', 'Call', 'len', '_', '_']
    """
    if isinstance(node, ast.Name):
        name = node.id if node.id in known else "_"
        return ["' '" if node.id == "EMPTY" else name]
    if isinstance(node, ast.Constant):
        return [ascii(node.value)]
    node = usual_spelling(node)
    children = []
    for field, value in ast.iter_fields(node):
        if not (isinstance(node, ast.stmt) and field in BODIES):
            children += value if isinstance(value, list) else [value]
    children = [each for each in children if isinstance(each, ast.AST)]
    parts = [words_of(each, known) for each in children]
    if any(isinstance(each, UNORDERED) for each in [node, *children]):
        parts.sort()
    name = getattr(node, "attr", type(node).__name__)
    return ([] if name in UNSEEN else [name]) + [word for part in parts for word in part]


def usual_spelling(node: ast.AST) -> ast.AST:
    """Rewrite `a += b` and `a > b`, and drop the `not` of an `if`: its branches may be swapped."""
    if isinstance(node, ast.AugAssign):
        return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
    if isinstance(node, ast.AnnAssign) and node.value:
        return ast.Assign([node.target], node.value)
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in MIRRORED:
        return ast.Compare(node.comparators[0], [MIRRORED[type(node.ops[0])]()], [node.left])
    if isinstance(node, ast.If) and isinstance(node.test, ast.UnaryOp):
        return ast.If(node.test.operand, [], [])
    return node
