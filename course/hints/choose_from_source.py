"""Choose hints by reading the code: for syntax errors, missing functions and silent mistakes."""

from __future__ import annotations

import ast
import re
import unicodedata
from typing import Iterable, Iterator, TypeVar

from course.assignment.functions import ASKED_FOR, FUNCTIONS
from course.assignment.settings import Assignment
from course.assignment.starter import GIVEN_NAMES
from course.hints.failure import BLOCK_FIELDS, GAME_FIELDS, Hint, StudentError, closest_name
from course.support.source_files import definitions_used, is_stub, stub_names

SYNTAX_ERROR = re.compile(r"(Syntax|Indentation|Tab)Error")
STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#.*""")
ASCII_PUNCTUATION = str.maketrans("“”‘’。、【】", "\"\"''.,[]")
HABITS_FROM_C = [  # a regular expression, what the student wrote, and the Python for it
    (r"\belse\s+if\b", "else if", "elif"),
    (r"&&", "&&", "and"),
    (r"\|\|", "||", "or"),
    (r"!(?!=)", "!", "not"),
    (r"\+\+", "++", "+= 1"),
    (r"\w--", "--", "-= 1"),
    (r"^\s*//", "//", "#"),
    (r"=>", "=>", ">="),
    (r"=<", "=<", "<="),
]
OPENS_A_BLOCK = r"\s*(def|class|if|elif|else|for|while)\b"

CALLABLE_NAMES = {*FUNCTIONS, *GIVEN_NAMES, "Game"} - {"EMPTY", "SHAPES"}
Mistakes = Iterator[StudentError]
Target = TypeVar("Target", ast.Name, ast.Attribute, ast.Subscript)


def explain_syntax(error: SyntaxError, source: str) -> Hint:
    lines = source.split("\n")
    line = lines[error.lineno - 1] if error.lineno and error.lineno <= len(lines) else ""
    code = STRING_OR_COMMENT.sub(lambda found: " " * len(found.group()), line)
    if isinstance(error, IndentationError):
        is_mixed = re.search(r"(?m)^ *\t", source) and re.search(r"(?m)^\t* +\S", source)
        if "expected an indented" in error.msg:
            return "empty_block", {}
        return ("tabs" if is_mixed else "indent"), {}
    if found := explain_odd_character(code):
        return found
    if "outside function" in error.msg:
        return "return_outside", {}
    if re.search("never closed|EOF|unmatched|does not match", error.msg):
        return "brackets", {}
    if "string literal" in error.msg:
        return "quotes", {}
    for pattern, theirs, ours in HABITS_FROM_C:
        if re.search(pattern, code):
            return "not_python", {"theirs": theirs, "ours": ours}
    if product := re.search(r"\b(\d+)([a-df-wyz]\w*)", code):  # such as 3n
        return "not_python", {"theirs": product[0], "ours": f"{product[1]} * {product[2]}"}
    if re.match(r"\s*(if|elif|while)\b[^(]*[^=!<>:]=[^=]", code):
        return "one_equals", {}
    if re.match(OPENS_A_BLOCK, code) and ":" not in code and code.count("(") == code.count(")"):
        return "colon", {}
    return "syntax", {}


def explain_odd_character(code: str) -> Hint | None:
    """Return a hint for the first character that is not ASCII, a letter or a digit."""
    for column, char in enumerate(code, start=1):
        if not char.isascii() and not char.isalnum():
            plain = unicodedata.normalize("NFKC", char.translate(ASCII_PUNCTUATION))
            facts = {"char": char, "column": column, "meant": plain}
            if char.isspace() or not char.isprintable():
                name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
                return "invisible", {"name": name, "column": column}
            return ("wide_punctuation" if plain.isascii() else "odd_character"), facts
    return None


# Choose the hint that says why one of the seven functions counts as missing.


def why_missing(
    name: str, tree: ast.Module, defined: set[str], assignment: Assignment
) -> StudentError:
    """Return why a function is missing. `defined` has the names that exist after the file ran."""
    error = find_reason(name, tree, defined, [*ASKED_FOR, *assignment.own])
    error.facts = {"name": name, "def_line": assignment.def_line(name), **error.facts}
    return error


def find_reason(name: str, tree: ast.Module, defined: set[str], asked: list[str]) -> StudentError:
    """Return the hint and the line for a missing function. `asked` has all the wanted names."""
    everywhere = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    named = [node for node in everywhere if node.name == name]
    for node in named:
        if node in tree.body and name not in defined:
            return StudentError("def_failed", node.lineno)
        if not is_stub(node):
            return why_hidden(tree, node, named[-1])
    for node in everywhere:
        if node.name not in asked and closest_name(node.name, asked) == name and not is_stub(node):
            return StudentError("near_name", node.lineno, facts={"found": node.name})
    if named:
        after = [n for n in tree.body if n.lineno > named[-1].lineno][:1]
        if after and isinstance(after[0], (ast.If, ast.For, ast.While, ast.Assign, ast.Expr)):
            return StudentError("not_indented", after[0].lineno)
        return StudentError("not_written", named[-1].lineno)
    for statement in ast.walk(tree):
        imported = statement.names if isinstance(statement, ast.ImportFrom) else []
        if name in defined and any(a.name in (name, "*") for a in imported):
            return StudentError("imported", getattr(statement, "lineno", 0))
    return StudentError("replaced" if name in defined else "not_there")


def why_hidden(tree: ast.Module, written: ast.FunctionDef, last: ast.FunctionDef) -> StudentError:
    """Explain why a function that the student wrote cannot be called by its name."""
    outer = next(node for node in tree.body if written in ast.walk(node))
    if isinstance(outer, ast.ClassDef):
        return StudentError("is_method", written.lineno, facts={"owner": outer.name})
    if outer is not written:
        return StudentError("is_nested", written.lineno, facts={"outer": outer.lineno})
    if last is not written and last in tree.body:
        lines = {"first": written.lineno, "second": last.lineno}
        return StudentError("stub_below", last.lineno, facts=lines)
    return StudentError("replaced", written.lineno)


# Find mistakes that raise no error, such as a line that has no effect.


def silent_mistakes(tree: ast.Module, function: str) -> list[StudentError]:
    """Return such mistakes in a function that failed a check. Their lines may not have run."""
    found = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == function]
    nodes = list(ast.walk(found[-1])) if found else []
    finders = [misspelt_attributes, not_called, useless_lines]
    finders += [swapped_signs, unused_variables, early_collision_tests]
    return [mistake for find in finders for mistake in find(nodes)]


def unwritten_helper(
    tree: ast.Module, function: str, withheld: Iterable[str]
) -> StudentError | None:
    """Return an error if the function uses a withheld helper that is still a stub."""
    unwritten = stub_names(tree) & set(withheld)
    for name, node in definitions_used(tree, [function], set(FUNCTIONS)).items():
        if name in unwritten:
            return StudentError("helper_first", node.lineno, facts={"name": name})
    return None


def assigned(nodes: list[ast.AST], kind: type[Target]) -> list[Target]:
    """Return the variables, the attributes or the subscripts that are given a value."""
    return [node for node in nodes if isinstance(node, kind) and isinstance(node.ctx, ast.Store)]


def misspelt_attributes(nodes: list[ast.AST]) -> Mistakes:
    """Find typos such as `game.isover = True`, which may have added a new field to the game."""
    for node in assigned(nodes, ast.Attribute):
        meant = closest_name(node.attr, GAME_FIELDS + BLOCK_FIELDS)
        if meant not in ("", node.attr):
            yield StudentError("new_name", node.lineno, facts={"name": node.attr, "meant": meant})


def not_called(nodes: list[ast.AST]) -> Mistakes:
    """Find functions that are named but not called, because the parentheses are missing."""
    variables = {node.id for node in assigned(nodes, ast.Name)}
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
        indexes = {name for cell in assigned(inside, ast.Subscript) for name in names_in(cell)}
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
    set_fields = {node.attr for node in assigned(nodes, ast.Attribute)}
    stands_for = {field: field for field in GAME_FIELDS}
    for node in nodes:
        if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
            field = stands_for.get(target.id)
            is_read = any(name.id == target.id and name.lineno > node.lineno for name in names)
            if isinstance(node.value, ast.Attribute) and node.value.attr in GAME_FIELDS:
                stands_for.setdefault(target.id, node.value.attr)
            elif field and field not in set_fields and not is_read and node not in in_loops:
                yield StudentError("local_name", node.lineno, facts={"name": field})
