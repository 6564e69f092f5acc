"""Find the functions that a student wrote, list their lines, and edit a line for a while."""

from __future__ import annotations

import ast
import inspect
import io
import os
import tokenize
import warnings
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, Iterable, Iterator, Mapping, NamedTuple, Sequence, Tuple

from common.source import line_of, lines_of
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.settings import Assignment
from course.assignment.starter import starter_text
from course.checker.call_limits import add_counting
from course.checker.fingerprint import does_nothing
from course.checker.load_solution import LoadedSolution
from course.checker.program_files import tree_of
from course.hand_in.code_facts import Function, functions_in, own_functions
from course.questions.question import Line
from course.support.patches import Patches
from course.support.source_files import parse

MAX_LINES = 9  # a longer table or class is not listed
EXPLAINED = {"game", "Game", "BlockType", "Random", *HELPERS}  # by a question's notes
Part = Tuple[str, ast.AST]  # a file, and a statement in it


def namespaces_of(solution: LoadedSolution) -> dict[str, dict[str, Any]]:
    """Return the global names of each of a program's files."""
    found = {solution.file: vars(solution.module)}
    for names in solution.modules.namespaces:
        found.setdefault(str(names.get("__file__")), names)
    return found


def uses_sets(tree: ast.AST) -> bool:
    """Return whether some code makes a set, other than in a test such as `key in {"a", "d"}`."""
    nodes = list(ast.walk(tree))
    tested = [each.comparators[0] for each in nodes if isinstance(each, ast.Compare)]
    return any(
        getattr(node, "id", "") in ("set", "frozenset")
        or (isinstance(node, (ast.Set, ast.SetComp)) and node not in tested)
        for node in nodes
    )


class OwnCode:
    """The text and the syntax of a program. It stays true when the program is loaded again."""

    def __init__(self, files: Sequence[str], assignment: Assignment) -> None:
        """The main file comes first."""
        self.folder = Path(files[0]).parent
        self.lines = lru_cache(maxsize=None)(self.read_lines)
        self.trees = {file: tree_of(Path(file)) for file in files}
        last = {
            (file, each.name): each
            for file, tree in self.trees.items()
            for each in functions_in(tree.body, file)
        }
        given = FUNCTIONS.keys() - assignment.marks.keys()
        self.homes: dict[tuple[str, int], Function] = {}  # the outermost function of each line
        for function in own_functions(list(last.values()), assignment):
            for number in line_numbers(function.node) if function.name not in given else []:
                self.homes.setdefault((function.file, number), function)
        starter = starter_text(assignment).split("\n")
        self.given_lines = {
            each.name: {starter[number - 1].strip() for number in line_numbers(each.node)}
            for each in functions_in(parse("\n".join(starter), "").body, "")
            if each.name in HELPERS
        }
        functions = {each.node for each in self.homes.values()}
        statements = [node for tree in self.trees.values() for node in tree.body]
        constants = [node for node in statements if isinstance(node, ast.Assign)]
        self.has_sets = any(map(uses_sets, [*functions, *constants]))

    def home_of(self, line: Line) -> Function:
        return self.homes[self.path_of(line), line.number]

    def path_of(self, line: Line) -> str:
        return os.path.normpath(self.folder / line.file)

    def read_lines(self, file: str, node: ast.AST) -> list[Line]:
        """Return a statement's lines without comments, docstrings and blank lines."""
        numbers, name = line_numbers(node), Path(os.path.relpath(file, self.folder)).as_posix()
        codes = lines_of(file)[numbers.start - 1 : numbers.stop - 1]
        for token in tokenize.generate_tokens(io.StringIO("\n".join(codes)).readline):
            if token.type == tokenize.COMMENT:
                row, column = token.start
                codes[row - 1] = codes[row - 1][:column]
        texts = [each for each in ast.walk(node) if type(each) is ast.Expr and does_nothing(each)]
        unseen = {number for each in texts for number in line_numbers(each)} - {numbers.start}
        found = [Line(name, number, code.rstrip()) for number, code in zip(numbers, codes)]
        return [line for line in found if line.code and line.number not in unseen]

    def own_lines(self, function: Function) -> list[Line]:
        """Return a function's body. In an edited helper, leave out what is still the starter's."""
        given = self.given_lines.get(function.name, ())
        lines = self.lines(function.file, function.node)
        body = [line for line in lines if line.number > function.node.lineno]
        return [line for line in body if line.code.strip() not in given]

    def listing(self, functions: Sequence[Function]) -> list[Line]:
        """Return the lines of some functions, with their classes' names and the data they use."""
        parts: list[Part] = [(each.file, each.node) for each in functions]
        parts += statements_behind(parts, self.trees)
        lines = [line for file, node in parts for line in self.lines(file, node)]
        for file, tree in self.trees.items():
            for node in tree.body:
                if isinstance(node, ast.ClassDef) and any(f.node in node.body for f in functions):
                    lines += [each for each in self.lines(file, node) if each.number == node.lineno]
        return sorted(set(lines), key=lambda each: (each.file != lines[0].file, each))

    def text_with(self, old: Line, new: Line) -> str:
        """Return a file's whole text with one line's code replaced. Its comment stays."""
        lines = list(lines_of(self.path_of(old)))
        lines[old.number - 1] = new.code + lines[old.number - 1][len(old.code) :]
        return "\n".join(lines)

    @contextmanager
    def edited(self, solution: LoadedSolution, edits: Iterable[Line]) -> Iterator[None]:
        """Let the loaded program run with some lines replaced. No file is changed.

        Raise SyntaxError if the new code does not compile, or cannot take the old code's place.
        """
        new = {(self.path_of(each), each.number): each for each in edits}
        with Patches() as patches:
            for home in map(self.home_of, new.values()):
                codes = [
                    new[home.file, n].code if (home.file, n) in new else lines_of(home.file)[n - 1]
                    for n in line_numbers(home.node)
                ]
                try:
                    patches.set(loaded_function(solution, home), "__code__", compiled(home, codes))
                except (LookupError, AttributeError, ValueError, RecursionError) as error:
                    raise SyntaxError(error) from None
            yield


def loaded_function(solution: LoadedSolution, function: Function) -> Any:
    """Return the function object that a definition has made."""
    first, *attributes = function.name.split(".")
    found = namespaces_of(solution)[function.file][first]
    for name in attributes:
        found = getattr(found, name)
    found = inspect.unwrap(getattr(found, "__func__", found))
    if found.__code__.co_firstlineno not in line_numbers(function.node):
        raise LookupError(function.name)
    return found


def compiled(function: Function, codes: list[str]) -> CodeType:
    """Compile a function's new lines at their old numbers, and return the function's code."""
    above = [""] * (line_numbers(function.node).start - 1)
    if function.node.col_offset:  # a method is indented
        above[-1] = "if True:"
    tree = add_counting(parse("\n".join(above + codes), function.file))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        module = compile(tree, function.file, "exec", dont_inherit=True)
    inside = {each.co_name: each for each in module.co_consts if isinstance(each, CodeType)}
    return inside[function.node.name]


# Find the statements that give a function's global names their values, to list them with it.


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
    for _, node in statements:
        if isinstance(node, ast.Import):  # random.shuffle(bag) defines nothing
            seen |= {each.asname or each.name for each in node.names}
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


@lru_cache(maxsize=1024)
def used_names(node: ast.AST) -> set[str]:
    """Return the global names in some code. `data.SIZE` may be another file's SIZE."""
    nodes = list(ast.walk(node))
    names = {each.id for each in nodes if isinstance(each, ast.Name)} - local_names(node)
    dotted = [each for each in nodes if isinstance(each, ast.Attribute)]
    return names | {each.attr for each in dotted if getattr(each.value, "id", "") in names}


@lru_cache(maxsize=1024)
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


# Find the statements that a question can be about.


SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete, ast.Return)


class Statement(NamedTuple):
    """A statement that fills one line, so that there is no doubt when it has run."""

    is_test: bool  # of an `if`
    expressions: list[str]  # the function's own variables in it, such as "n" and "moved.y"
    is_in_collection_loop: bool  # a `for` that does not count with range()


@lru_cache(maxsize=1024)
def statements_of(function: Function) -> dict[int, Statement]:
    """Return the statements of a function that can be asked about, by their lines."""
    nodes, found = list(ast.walk(function.node)), {}
    loops = [node for node in nodes if isinstance(node, ast.For)]
    loops = [n for n in loops if getattr(getattr(n.iter, "func", 0), "id", "") != "range"]
    variables = stored_names(function.node) - {n.arg for n in nodes if isinstance(n, ast.arg)}
    for node in [each for each in nodes if isinstance(each, (ast.If, *SIMPLE_STATEMENTS))]:
        part = node.test if isinstance(node, ast.If) else node
        begins_line = not line_of(function.file, node.lineno)[: node.col_offset].strip()
        is_plain = not any(isinstance(n, (ast.Yield, ast.YieldFrom)) for n in ast.walk(part))
        if begins_line and is_plain and part.end_lineno == node.lineno:
            has_values = not isinstance(node, (ast.If, ast.Return))
            found[node.lineno] = Statement(
                isinstance(node, ast.If),
                expressions_in(node, variables) if has_values else [],
                any(node.lineno in line_numbers(loop) for loop in loops),
            )
    return found


def expressions_in(statement: ast.AST, variables: set[str]) -> list[str]:
    """Return a statement's variables, each with the x and the y that it has if it is a block."""
    nodes = list(ast.walk(statement))
    inner = [stored_names(node.target) for node in nodes if isinstance(node, ast.comprehension)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}.difference(*inner)
    return [name + part for name in sorted(names & variables) for part in ("", ".x", ".y")]
