"""Read facts from a program's syntax: its functions, and its data."""

from __future__ import annotations

import ast
from contextlib import suppress
from typing import Iterable, Iterator, NamedTuple, Union

from course.assignment.settings import Assignment
from course.assignment.starter import starter_text
from course.checker.consoles import needs_console
from course.hand_in.contents import Program
from course.support.source_files import is_placeholder, parse, statements_under

FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
FunctionNode = Union[ast.FunctionDef, ast.AsyncFunctionDef]
OPENS_A_WINDOW = {"Tk", "mainloop", "turtle", "Turtle", "Screen"}
FINDS_A_PATH = {"dirname", "abspath", "realpath", "join", "Path", "resolve"}


class Function(NamedTuple):
    """A function or a method of the program."""

    name: str  # such as "Game.reset"
    file: str
    node: FunctionNode


def functions_in(body: Iterable[ast.AST], file: str, owner: str = "") -> Iterator[Function]:
    """Yield every function in some code, with those inside classes and other functions."""
    waiting = list(body)[::-1]  # not by recursion, since each elif lies inside the one before it
    while waiting:
        node = waiting.pop()
        if isinstance(node, FUNCTION_NODES):
            yield Function(owner + node.name, file, node)
        if isinstance(node, (*FUNCTION_NODES, ast.ClassDef)):
            yield from functions_in(node.body, file, f"{owner}{node.name}.")
        elif not isinstance(node, ast.expr):
            waiting += list(ast.iter_child_nodes(node))[::-1]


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


def own_nodes(body: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Yield all the nodes of some code, apart from those in the functions that it defines."""
    waiting = list(body)[::-1]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, FUNCTION_NODES):
            waiting += list(ast.iter_child_nodes(node))[::-1]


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
    rest = [each for each in main.body if not isinstance(each, (*FUNCTION_NODES, ast.ClassDef))]
    calls = [each.func for each in own_nodes(rest) if isinstance(each, ast.Call)]
    names = {getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(main)}
    last_words = {getattr(call, "id", getattr(call, "attr", "")) for call in calls}
    return last_words <= FINDS_A_PATH and bool(names & OPENS_A_WINDOW)


def is_console_program(program: Program) -> bool:
    """Return whether the code that can run asks for input, or opens no window.

    The starter's window does not count in a file that never calls it.
    """
    trees = list(program.trees.values())
    nodes = [node for tree in trees for node in own_nodes(tree.body)]
    functions, used = all_functions(program), set()
    for node in nodes:  # the list grows as we go
        name = getattr(node, "id", getattr(node, "attr", ""))
        if name and name not in used:
            used.add(name)
            nodes += [
                n for each in functions if each.node.name == name for n in own_nodes(each.node.body)
            ]
        for method in node.body if isinstance(node, ast.ClassDef) else []:
            if isinstance(method, FUNCTION_NODES) and method.name.startswith("__"):
                nodes += own_nodes(method.body)
    asks = any(
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input" for node in nodes
    )
    has_window = used & OPENS_A_WINDOW or any(
        "turtle import" in each for each in program.sources.values()
    )
    return asks or needs_console(program.sources.values()) or not has_window
