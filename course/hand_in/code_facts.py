"""Read facts from a program's syntax: its functions, its data, and its comments."""

from __future__ import annotations

import ast
import io
import re
import tokenize
from contextlib import suppress
from functools import lru_cache
from typing import Any, Iterable, Iterator, NamedTuple, Union

from course.assignment.settings import Assignment
from course.assignment.starter import starter_text
from course.checker.consoles import needs_console
from course.hand_in.contents import Program, imported_part
from course.hand_in.loose_file import last_word
from course.support.source_files import is_placeholder, parse, statements_under

FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTION_NODES, ast.ClassDef)
FunctionNode = Union[ast.FunctionDef, ast.AsyncFunctionDef]
OPENS_A_WINDOW = {"Tk", "mainloop", "turtle", "Turtle", "Screen"}
FINDS_A_PATH = {"dirname", "abspath", "realpath", "join", "Path", "resolve"}
MAX_COMMENT_LINES = 2  # a longer comment is about more than the statement under it
FOR_A_TOOL = re.compile(r"(?i)(noqa|todo|fixme|(type|fmt|pylint|pragma):)")
EXITS = {"sys.exit": "error", "os._exit": "at_once"}  # each with its kind of jump in a flowchart


class Function(NamedTuple):
    """A function or a method of the program."""

    name: str  # such as "Game.reset"
    file: str
    node: FunctionNode

    @property
    def full_name(self) -> str:
        return f"{self.file}:{self.name}"


def own_nodes(body: Iterable[ast.AST], stops: tuple[type, ...] = FUNCTION_NODES) -> list[ast.AST]:
    """Return all the nodes of some code, apart from those inside the nodes that are `stops`."""
    found, waiting = [], list(body)[::-1]
    while waiting:  # not by recursion, since each elif lies inside the one before it
        found.append(node := waiting.pop())
        if not isinstance(node, stops):
            waiting += list(ast.iter_child_nodes(node))[::-1]
    return found


def functions_in(body: Iterable[ast.AST], file: str, owner: str = "") -> Iterator[Function]:
    """Yield every function in some code, with those inside classes and other functions."""
    for node in own_nodes(body, DEFINITIONS):
        if isinstance(node, FUNCTION_NODES):
            yield Function(owner + node.name, file, node)
        if isinstance(node, DEFINITIONS):
            yield from functions_in(node.body, file, f"{owner}{node.name}.")


def all_functions(program: Program) -> list[Function]:
    """Return the program's functions. Of two with one name, the later counts, as in Python."""
    found = [each for file, tree in program.trees.items() for each in functions_in(tree.body, file)]
    return list({(each.file, each.name): each for each in found}.values())


def own_functions(functions: list[Function], assignment: Assignment) -> list[Function]:
    """Leave out the functions that are empty, and those that are as the starter gave them."""
    starter = parse(starter_text(assignment), "")
    given = {ast.dump(each.node) for each in functions_in(starter.body, "")}

    def is_given(node: FunctionNode) -> bool:
        with suppress(RecursionError):  # no function of the starter is that deep
            return ast.dump(node) in given
        return False

    written = [each for each in functions if not all(map(is_placeholder, each.node.body))]
    return [each for each in written if not is_given(each.node)]


def assignments(nodes: Iterable[ast.AST]) -> Iterator[tuple[ast.expr, ast.expr | None, ast.stmt]]:
    """Yield each target of a `=`, its value if that is written out, and the statement."""
    for node in nodes:
        if isinstance(node, (ast.Assign, ast.AnnAssign)):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for target in targets:
                if not isinstance(target, (ast.Tuple, ast.List)):
                    yield target, node.value, node
                    continue
                values = getattr(node.value, "elts", [])
                is_paired = len(values) == len(target.elts)
                for number, each in enumerate(target.elts):
                    yield each, values[number] if is_paired else None, node


def self_of(method: FunctionNode) -> str:
    """Return the name that a method has for its object, or "" if it gets none."""
    marks = {getattr(each, "id", "") for each in method.decorator_list}
    parameters = [*method.args.posonlyargs, *method.args.args]
    return parameters[0].arg if parameters and "staticmethod" not in marks else ""


def data_of(tree: ast.Module) -> dict[str, tuple[ast.expr | None, ast.stmt]]:
    """Return a file's global variables and its classes' fields, each with its first value."""
    found: dict[str, tuple[ast.expr | None, ast.stmt]] = {}
    classes = [node for node in statements_under(tree) if isinstance(node, ast.ClassDef)]
    for start, body in [("", tree.body), *[(f"{each.name}.", each.body) for each in classes]]:
        for target, value, statement in assignments(body):
            if isinstance(target, ast.Name):
                found.setdefault(start + target.id, (value, statement))
        methods = [node for node in body if start and isinstance(node, FUNCTION_NODES)]
        for method in sorted(methods, key=lambda each: each.name != "__init__"):
            for target, value, statement in assignments(own_nodes(method.body)):
                owner = getattr(getattr(target, "value", None), "id", None)
                if isinstance(target, ast.Attribute) and owner == self_of(method):
                    found.setdefault(start + target.attr, (value, statement))
    return found


def never_opens_its_window(main: ast.Module) -> bool:
    """Return whether a file has the code for a window, but only defines things."""
    rest = own_nodes(each for each in main.body if not isinstance(each, DEFINITIONS))
    called = {last_word(each.func) for each in rest if isinstance(each, ast.Call)}
    return called <= FINDS_A_PATH and any(last_word(n) in OPENS_A_WINDOW for n in ast.walk(main))


def is_console_program(program: Program) -> bool:
    """Return whether the code that can run asks for input, or opens no window.

    The starter's window does not count in a file that never calls it.
    """
    program = imported_part(program)
    nodes = [node for tree in program.trees.values() for node in own_nodes(tree.body)]
    functions, used, sources = all_functions(program), set(), program.sources.values()
    for node in nodes:  # the list grows as we go
        if (name := last_word(node)) not in used:
            used.add(name)
            for function in [each.node for each in functions if each.node.name == name]:
                nodes += own_nodes(function.body)
        for method in node.body if isinstance(node, ast.ClassDef) else []:
            if isinstance(method, FUNCTION_NODES) and method.name.startswith("__"):
                nodes += own_nodes(method.body)
    called = {getattr(node.func, "id", "") for node in nodes if isinstance(node, ast.Call)}
    has_window = used & OPENS_A_WINDOW or any("turtle import" in each for each in sources)
    return "input" in called or needs_console(sources) or not has_window


# Quote pieces of a file on one line, and find the comments that describe them.


class CodeText:
    """A file's lines without their comments, and those comments by their line's number."""

    def __init__(self, source: str) -> None:
        lines = source.split("\n")
        self.alone: dict[int, str] = {}
        self.beside: dict[int, str] = {}  # after some code
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(io.StringIO(source).readline):
                if token.type == tokenize.COMMENT:
                    number, column = token.start
                    lines[number - 1] = code = lines[number - 1][:column]
                    words = token.string.strip("#-=* \t")
                    if is_prose(words):
                        (self.beside if code.strip() else self.alone)[number] = words
        self.lines = [line.encode() for line in lines]  # the columns of `ast` count bytes
        self.exits = exit_calls(parse(source, ""))

    def between(self, first: int, start: int, last: int, end: int | None) -> str:
        lines = self.lines[first - 1 : last]
        lines[-1] = lines[-1][:end]
        lines[0] = lines[0][start:]
        return " ".join(filter(None, [line.decode().rstrip("\\").strip() for line in lines]))

    def code(self, node: Any) -> str:
        return self.between(node.lineno, node.col_offset, node.end_lineno, node.end_col_offset)

    def head(self, node: Any) -> str:
        """Return a statement without its blocks."""
        if hasattr(node, "cases"):
            return f"match {self.code(node.subject)}:"
        if not hasattr(node, "body"):
            return self.code(node)
        first = node.body[0]
        line = min(each.lineno for each in [first, *getattr(first, "decorator_list", [])])
        return self.between(node.lineno, node.col_offset, line, first.col_offset)

    def comment(self, node: Any) -> str:
        """Return the comment after a statement's first line, or else the one just above it."""
        if self.lines[node.lineno - 1][: node.col_offset].strip():
            return ""  # it belongs to the statement with which the line begins
        first = node.lineno
        while first - 1 in self.alone:
            first -= 1
        above = [self.alone[number] for number in range(first, node.lineno)]
        heading = " ".join(above) if len(above) <= MAX_COMMENT_LINES else ""
        return self.beside.get(node.lineno, heading)


@lru_cache(maxsize=8)
def code_text(source: str) -> CodeText:
    return CodeText(source)


def is_prose(comment: str) -> bool:
    """Return whether a comment has words for a reader, and is not code that is switched off.

    >>> [is_prose(each) for each in ("Fall", "下落(一格)", "for each row", "print(x)", "if x:", "")]
    [True, True, True, False, False, False]
    """
    if not re.search(r"[^\W\d_]", comment) or FOR_A_TOOL.match(comment):
        return False
    if not comment[0].isascii() or not re.search(r"[=(\[]|:$|^(return|break|continue)\b", comment):
        return True
    for code in (comment, f"{comment} pass", f"if x: pass\n{comment} pass"):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            parse(code, "")
            return False
    return True


def exit_calls(tree: ast.Module) -> dict[str, str]:
    """Return the names by which a file can end the program, such as `exit` and `sys.exit`."""
    exits, own = {"exit": "error", "quit": "error"}, set()
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                whole, name = start + alias.name, alias.asname or alias.name
                exits.pop(name, None)
                for call, jump in EXITS.items():
                    if f"{call}.".startswith(f"{whole}."):
                        exits[name + call[len(whole) :]] = jump
        elif isinstance(node, ast.FunctionDef) and node.col_offset == 0:  # not a method
            own.add(node.name)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
    return {name: jump for name, jump in exits.items() if name not in own}
