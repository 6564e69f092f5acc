"""Read facts from a program's syntax: its functions, which calls which, and its data."""

from __future__ import annotations

import ast
from contextlib import suppress
from typing import Iterable, Iterator, NamedTuple, Union

from course.assignment.settings import Assignment
from course.assignment.starter import starter_text
from course.checker.consoles import needs_console
from course.hand_in.contents import Program
from course.support.source_files import is_placeholder, parse

FUNCTION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef)
FunctionNode = Union[ast.FunctionDef, ast.AsyncFunctionDef]
OPENS_A_WINDOW = {"Tk", "mainloop", "turtle", "Turtle", "Screen"}


class Function(NamedTuple):
    """A function or a method of the program."""

    name: str  # such as "Game.reset"
    file: str
    node: FunctionNode
    is_method: bool


def functions_in(
    body: Iterable[ast.AST], file: str, owner: str = "", in_class: bool = False
) -> Iterator[Function]:
    """Yield every function in some code, with those inside classes and other functions."""
    waiting = list(body)[::-1]  # not by recursion, since each elif lies inside the one before it
    while waiting:
        node = waiting.pop()
        if isinstance(node, FUNCTION_NODES):
            yield Function(owner + node.name, file, node, in_class)
        if isinstance(node, (*FUNCTION_NODES, ast.ClassDef)):
            is_class = isinstance(node, ast.ClassDef)
            yield from functions_in(node.body, file, f"{owner}{node.name}.", is_class)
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


def called_by(caller: Function, functions: list[Function]) -> list[Function]:
    """Return the functions that one calls, or hands to something else to call, such as after()."""
    nodes = list(own_nodes(caller.node.body))
    variables = {node.arg for node in ast.walk(caller.node.args) if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    plain = {node.id for node in nodes if isinstance(node, ast.Name)} - variables
    dotted = {
        (getattr(node.value, "id", ""), node.attr)
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)
    }
    at_home = {each.name for each in functions if each.file == caller.file}

    def is_called(each: Function) -> bool:
        *owners, name = each.name.split(".")
        module = each.file.rpartition("/")[2].partition(".")[0]
        if name == "__init__" and each.is_method:
            return owners[-1] in plain or (module, owners[-1]) in dotted
        if each.is_method:
            return any(name == attribute for _, attribute in dotted)
        if owners:
            return name in plain and f"{caller.name}.".startswith(".".join(owners) + ".")
        is_visible = each.file == caller.file or name not in at_home
        return (name in plain and is_visible) or (module, name) in dotted

    return list(filter(is_called, functions))


def fields_of(node: ast.ClassDef) -> list[str]:
    """Return the names of what a class's objects hold."""
    names = []
    for each in node.body:
        for target in getattr(each, "targets", [getattr(each, "target", None)]):
            names += [target.id] if isinstance(target, ast.Name) else []
    for part in ast.walk(node):
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store):
            names += [part.attr] if getattr(part.value, "id", "") == "self" else []
    return list(dict.fromkeys(names))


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
