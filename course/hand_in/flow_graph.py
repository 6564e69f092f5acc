"""Turn a function into the boxes and arrows of a flowchart. flowchart.py gives them places."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import Any, Collection, List, NamedTuple, Tuple

from common.texts import text
from course.hand_in.code_facts import FUNCTION_NODES, FunctionNode

LOOPS = (ast.For, ast.AsyncFor, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
MAX_IN_A_BOX = 6  # statements that simply follow one another


@dataclass(eq=False)
class Node:
    """A box. Its kind is "end" (or start), "step", "decision", "loop", or "part" in an outline."""

    kind: str
    lines: list[str]
    statements: list[ast.stmt] = field(default_factory=list)  # those that it stands for
    is_beside: bool = False  # it is the whole "yes" of the decision before it


class Edge(NamedTuple):
    """An arrow. Its label names a text: "yes", "no", "next", "done" or "error"; or it is ""."""

    source: Node
    label: str
    target: Node


Ends = List[Tuple[Node, str]]  # arrows that have no target yet, each with its label


class Detail(NamedTuple):
    """How much a flowchart shows."""

    folded: Collection[ast.stmt] = ()  # each of these becomes one box, with all that is in it
    group: int = 1  # more than 1: so many of the function's outermost statements make a box


def blocks_of(statement: ast.AST) -> list[list[ast.stmt]]:
    """Return the indented blocks of a statement. A `def` or a `class` counts as one step."""
    if isinstance(statement, (*FUNCTION_NODES, ast.ClassDef)):
        return []
    clauses = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
    return list(filter(None, blocks + [clause.body for clause in clauses]))


def all_statements(block: list[ast.stmt]) -> list[ast.stmt]:
    inner = [
        each
        for statement in block
        for body in blocks_of(statement)
        for each in all_statements(body)
    ]
    return block + inner


class FlowGraph:
    """The nodes of one function in the order of its code, and the edges between them."""

    def __init__(self, function: FunctionNode, source: str, detail: Detail) -> None:
        self.source, self.detail = [line.encode() for line in source.split("\n")], detail
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.loops: list[tuple[Node, Ends]] = []  # the open ones, each with its breaks
        start = self.add([], Node("end", [text("chart.start", name=function.name)]))
        body = function.body[ast.get_docstring(function) is not None :]
        if ends := self.block([(start, "")], body):
            self.add(ends, Node("end", [text("chart.end")]))

    def add(self, ends: Ends, node: Node) -> Node:
        self.nodes.append(node)
        self.join(ends, node)
        return node

    def join(self, ends: Ends, target: Node) -> None:
        self.edges += [Edge(source, label, target) for source, label in ends]

    def code(self, node: Any) -> str:
        """Return a node's source. It becomes one line, unless it has a comment in it."""
        lines = self.source[node.lineno - 1 : node.end_lineno]
        lines[-1] = lines[-1][: node.end_col_offset]
        lines[0] = lines[0][node.col_offset :]
        has_comment = any(b"# " in line for line in lines[:-1])
        return ("\n" if has_comment else " ").join(line.decode().strip() for line in lines)

    def first_line(self, node: Any) -> str:
        """Return a statement's first line, without any block that begins on the same line."""
        line: bytes = self.source[node.lineno - 1]
        inner = [
            each.col_offset for each in getattr(node, "body", []) if each.lineno == node.lineno
        ]
        return line[node.col_offset : min(inner, default=None)].decode().strip()

    def block(self, ends: Ends, body: list[ast.stmt]) -> Ends:
        """Add a block after some open ends. Return the ends that are open after it."""
        if self.detail.group > 1:
            for start in range(0, len(body), self.detail.group):
                ends = self.part(ends, body[start : start + self.detail.group])
            return ends
        step = None  # the box that a plain statement can still join
        for statement in body:
            if blocks_of(statement) or isinstance(statement, JUMPS):
                ends, step = self.statement(ends, statement), None
                continue
            if not step or len(step.statements) == MAX_IN_A_BOX:
                step = self.add(ends, Node("step", []))
            is_definition = isinstance(statement, (*FUNCTION_NODES, ast.ClassDef))
            step.lines.append(
                self.first_line(statement) + " …" if is_definition else self.code(statement)
            )
            step.statements.append(statement)
            ends = [(step, "")]
        return ends

    def part(self, ends: Ends, statements: list[ast.stmt]) -> Ends:
        """Add one box that stands for many lines."""
        span = text("chart.lines", first=statements[0].lineno, last=statements[-1].end_lineno)
        lines = [self.first_line(statements[0])[:80], span]
        node = self.add(ends, Node("part", lines, all_statements(statements)))
        return [] if isinstance(statements[-1], (ast.Return, ast.Raise)) else [(node, "")]

    def statement(self, ends: Ends, statement: Any) -> Ends:
        if isinstance(statement, JUMPS):
            return self.jump(ends, statement)
        if statement in self.detail.folded:
            return self.part(ends, [statement])
        if isinstance(statement, ast.If):
            return self.decision(ends, statement)
        if isinstance(statement, LOOPS):
            return self.loop(ends, statement)
        head = self.add(ends, Node("step", [self.first_line(statement)], [statement]))
        if hasattr(statement, "cases"):
            return self.cases([(head, "")], statement)
        ends = self.block([(head, "")], statement.body)  # of `with` or `try`
        ends = self.block(ends, getattr(statement, "orelse", []))
        others = [(head, "error")]
        for handler in getattr(statement, "handlers", []):
            kind = "step" if handler is statement.handlers[-1] else "decision"
            node = self.add(others, Node(kind, [self.first_line(handler)]))
            ends += self.block([(node, "yes" * (kind == "decision"))], handler.body)
            others = [(node, "no")]
        return self.block(ends, getattr(statement, "finalbody", []))

    def jump(self, ends: Ends, statement: ast.stmt) -> Ends:
        kind = "end" if isinstance(statement, (ast.Return, ast.Raise)) else "step"
        node = self.add(ends, Node(kind, [self.code(statement)], [statement]))
        if self.loops and isinstance(statement, ast.Break):
            self.loops[-1][1].append((node, ""))
        if self.loops and isinstance(statement, ast.Continue):
            self.join([(node, "")], self.loops[-1][0])
        return []

    def decision(self, ends: Ends, statement: ast.If) -> Ends:
        node = self.add(ends, Node("decision", [self.code(statement.test)], [statement]))
        count = len(self.nodes)
        ends = self.block([(node, "yes")], statement.body)
        if len(self.nodes) == count + 1 and self.nodes[-1].kind in ("end", "step", "part"):
            self.nodes[-1].is_beside = True
        return ends + self.block([(node, "no")], statement.orelse)

    def loop(self, ends: Ends, statement: Any) -> Ends:
        if isinstance(statement, ast.While):
            kind, words, go, stop = "decision", f"while {self.code(statement.test)}", "yes", "no"
        else:
            words = f"for {self.code(statement.target)} in {self.code(statement.iter)}"
            kind, go, stop = "loop", "next", "done"
        node = self.add(ends, Node(kind, [words], [statement]))
        self.loops.append((node, []))
        self.join(self.block([(node, go)], statement.body), node)
        breaks = self.loops.pop()[1]
        is_endless = words in ("while True", "while 1")
        return breaks + self.block([] if is_endless else [(node, stop)], statement.orelse)

    def cases(self, others: Ends, statement: Any) -> Ends:
        """Add the cases of a `match`, each as a decision."""
        ends = []
        for case in statement.cases:
            guard = f" if {self.code(case.guard)}" if case.guard else ""
            node = self.add(others, Node("decision", [f"case {self.code(case.pattern)}{guard}"]))
            ends += self.block([(node, "yes")], case.body)
            others = [] if node.lines == ["case _"] else [(node, "no")]
        return ends + others
