"""Turn a function into the boxes and arrows of a flowchart.

Each step that Python can take from line to line is an arrow. An error has one only inside a `try`.
"""

from __future__ import annotations

import ast
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Collection, Iterator, List, NamedTuple, Tuple

from common.texts import text
from course.hand_in.code_facts import DEFINITIONS, FunctionNode, code_text

LOOPS = (ast.For, ast.AsyncFor, ast.While)
JUMPS = {ast.Return: "return", ast.Break: "break", ast.Continue: "continue", ast.Raise: "error"}
HARMLESS = (ast.Pass, ast.Global, ast.Assign, ast.Constant, ast.Name, ast.Store, *JUMPS)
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
    has_all_comments: bool = True  # False: only those that take the place of code


def blocks_of(statement: ast.AST) -> list[list[ast.stmt]]:
    """Return the indented blocks of a statement. A `def` or a `class` counts as one step."""
    if isinstance(statement, DEFINITIONS):
        return []
    clauses = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
    return list(filter(None, blocks + [clause.body for clause in clauses]))


def all_statements(block: list[ast.stmt]) -> list[ast.stmt]:
    found = list(block)
    for statement in found:  # the list grows as we go
        found += [each for body in blocks_of(statement) for each in body]
    return found


def leaves_its_loop(statement: ast.stmt) -> bool:
    """Return whether a statement has a `break` or a `continue` of a loop around it."""
    inside = all_statements([statement])
    own = {each for loop in inside if isinstance(loop, LOOPS) for each in all_statements(loop.body)}
    return any(isinstance(each, (ast.Break, ast.Continue)) for each in set(inside) - own)


def can_fail(statement: ast.stmt) -> bool:
    return not all(isinstance(node, HARMLESS) for node in ast.walk(statement))


class FlowGraph:
    """The nodes of one function in the order of its code, and the edges between them."""

    def __init__(self, function: FunctionNode, source: str, detail: Detail) -> None:
        self.source, self.detail = code_text(source), detail
        self.nodes: list[Node] = []
        self.edges: list[Edge] = []
        self.caught: dict[str, Ends] = {}  # where each kind of jump goes now: see catching()
        start = self.add([], Node("end", [text("chart.start", name=function.name)]))
        body = function.body[ast.get_docstring(function) is not None :]
        if ends := self.block([(start, "")], body):
            self.add(ends, Node("end", [text("chart.end")]))

    def add(self, ends: Ends, node: Node, may_fail: bool = False) -> Node:
        self.nodes.append(node)
        self.join(ends, node)
        if may_fail:
            self.send("error", [(node, "error")])
        return node

    def join(self, ends: Ends, target: Node) -> None:
        self.edges += [Edge(source, label, target) for source, label in ends]

    @contextmanager
    def catching(self, *jumps: str) -> Iterator[dict[str, Ends]]:
        """Collect the arrows of these kinds of jump, from the code that is added meanwhile."""
        caught: dict[str, Ends] = {jump: [] for jump in jumps}
        outer, self.caught = self.caught, {**self.caught, **caught}
        yield caught
        self.caught = outer

    def send(self, jump: str, ends: Ends) -> None:
        """Give arrows to the innermost loop, `except` or `finally` that such a jump goes to."""
        if jump in self.caught:
            self.caught[jump] += [each for each in ends if each not in self.caught[jump]]

    def node_for(self, statement: ast.stmt, kind: str, code: str) -> Node:
        """Return a box that decides the way. Its code stays under any comment, to say which way."""
        comment = self.source.comment(statement) if self.detail.has_all_comments else ""
        return Node(kind, [comment, code] if comment else [code], [statement])

    def block(self, ends: Ends, body: list[ast.stmt]) -> Ends:
        """Add a block after some open ends. Return the ends that are open after it."""
        if self.detail.group > 1:
            for start in range(0, len(body), self.detail.group):
                ends = self.part(ends, body[start : start + self.detail.group])
            return ends
        plain: list[ast.stmt] = []
        for statement in body:
            if blocks_of(statement) or self.jump_of(statement):
                ends, plain = self.statement(self.steps(ends, plain), statement), []
            else:
                plain.append(statement)
        return self.steps(ends, plain)

    def steps(self, ends: Ends, statements: list[ast.stmt]) -> Ends:
        """Add plain statements. A comment above some stands for them, down to an empty line."""
        step, covered_to = None, -1  # the last line that the box's comment stands for
        for statement in statements:
            comment = self.source.comment(statement)
            if comment or not step or statement.lineno > covered_to + 1:
                is_heading = bool(comment) and statement.lineno not in self.source.beside
                if not step or is_heading or len(step.lines) == MAX_IN_A_BOX:
                    step = self.add(ends, Node("step", []))
                code = self.source.head(statement)
                is_one_line = statement.lineno == statement.end_lineno
                if comment and not is_heading and is_one_line and self.detail.has_all_comments:
                    comment = f"{code}  # {comment}"
                code += " …" if isinstance(statement, DEFINITIONS) else ""
                step.lines.append(comment or code)
            covered_to = (statement.end_lineno or 0) if is_heading else -1
            step.statements.append(statement)
            if can_fail(statement):
                self.send("error", [(step, "error")])
            ends = [(step, "")]
        return ends

    def part(self, ends: Ends, statements: list[ast.stmt]) -> Ends:
        """Add one box that stands for many lines."""
        span = text("chart.lines", first=statements[0].lineno, last=statements[-1].end_lineno)
        title = self.source.comment(statements[0]) or self.source.head(statements[0])
        node = self.add(ends, Node("part", [title[:80], span], all_statements(statements)))
        return [] if self.jump_of(statements[-1]) else [(node, "")]

    def statement(self, ends: Ends, statement: Any) -> Ends:
        if jump := self.jump_of(statement):
            node = self.node_for(statement, "step", self.source.code(statement))
            self.jump(ends, jump, node)
            if jump == "return" and can_fail(statement) and "error" in self.caught:
                node.kind = "step"
                self.send("error", [(node, "error")])
                if "return" not in self.caught:
                    self.add([(node, "")], Node("end", [text("chart.end")]))
            return []
        is_whole = statement in self.detail.folded and "error" not in self.caught
        if is_whole and not leaves_its_loop(statement):
            return self.part(ends, [statement])
        if isinstance(statement, ast.If):
            return self.decision(ends, statement)
        if isinstance(statement, LOOPS):
            return self.loop(ends, statement)
        is_try = hasattr(statement, "handlers")
        node = self.node_for(statement, "step", self.source.head(statement))
        ends = [(self.add(ends, node, may_fail=not is_try), "")]
        if is_try:
            return self.try_finally(ends, statement)
        if hasattr(statement, "cases"):
            return self.cases(ends, statement)
        return self.with_block(ends, statement)

    def jump_of(self, statement: ast.stmt) -> str:
        """Return the kind of jump that a statement is, or "". sys.exit() raises an exception."""
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            return self.source.exits.get(self.source.code(statement.value.func), "")
        return JUMPS.get(type(statement), "")

    def jump(self, ends: Ends, jump: str, node: Node) -> Node:
        """Add a box that jumps. If nothing catches the jump, the function ends there."""
        if jump not in self.caught:
            node.kind = "end"
        self.send(jump, [(node, "")])
        return self.add(ends, node)

    def decision(self, ends: Ends, statement: ast.If) -> Ends:
        node = self.node_for(statement, "decision", self.source.code(statement.test))
        self.add(ends, node, may_fail=True)
        count = len(self.nodes)
        ends = self.block([(node, "yes")], statement.body)
        if len(self.nodes) == count + 1 and self.nodes[-1].kind in ("end", "step", "part"):
            self.nodes[-1].is_beside = "error" not in self.caught  # whose arrows need the room
        return ends + self.block([(node, "no")], statement.orelse)

    def loop(self, ends: Ends, statement: Any) -> Ends:
        is_while = isinstance(statement, ast.While)
        kind, go, stop = ("decision", "yes", "no") if is_while else ("loop", "next", "done")
        node = self.node_for(statement, kind, self.source.head(statement).rstrip(": "))
        self.add(ends, node, may_fail=True)
        with self.catching("break", "continue") as caught:
            ends = self.block([(node, go)], statement.body)
        self.join(ends + caught["continue"], node)
        is_endless = is_while and isinstance(statement.test, ast.Constant) and statement.test.value
        return caught["break"] + self.block([] if is_endless else [(node, stop)], statement.orelse)

    def cases(self, others: Ends, statement: Any) -> Ends:
        """Add the cases of a `match`, each as a decision."""
        ends = []
        for case in statement.cases:
            guard = f" if {self.source.code(case.guard)}" if case.guard else ""
            words = self.source.code(case.pattern) + guard
            node = self.add(others, Node("decision", [f"case {words}"]), may_fail=bool(guard))
            ends += self.block([(node, "yes")], case.body)
            others = [] if words == "_" else [(node, "no")]
        return ends + others

    def with_block(self, ends: Ends, statement: Any) -> Ends:
        """Add the block of a `with`. Only suppress() is known to catch errors."""
        for item in statement.items:
            call = self.source.code(item.context_expr)
            if call.startswith(("suppress(", "contextlib.suppress(")):
                with self.catching("error") as caught:
                    ends = self.block(ends, statement.body)
                node = self.add(caught["error"], Node("decision", [call]))
                self.resume([(node, "no")], "error")
                return [*ends, (node, "yes")]
        return self.block(ends, statement.body)

    def try_except(self, ends: Ends, statement: Any) -> Ends:
        if not statement.handlers:
            return self.block(ends, statement.body)
        with self.catching("error") as caught:
            ends = self.block(ends, statement.body)
        ends, others = self.block(ends, statement.orelse), caught["error"]
        for handler in statement.handlers:
            kind = "decision" if handler.type else "step"
            node = self.add(others, Node(kind, [self.source.head(handler).rstrip(": ")]))
            ends = ends + self.block([(node, "yes" if handler.type else "")], handler.body)
            others = [(node, "no")] if handler.type else []
        if "error" in self.caught:
            self.send("error", others)
        elif others:
            self.resume(others, "error")
        return ends

    def try_finally(self, ends: Ends, statement: Any) -> Ends:
        """Add a `try`. Every way out leads through its `finally`, and then goes on as it began."""
        if not statement.finalbody:
            return self.try_except(ends, statement)
        with self.catching(*JUMPS.values()) as caught:
            ends = self.try_except(ends, statement)
        goes_on, jumps = bool(ends), [jump for jump in caught if caught[jump]]
        ways_in = ends + [each for jump in jumps for each in caught[jump]]
        head = self.add(ways_in, Node("step", ["finally:"]))
        ends = self.block([(head, "")], statement.finalbody)
        for jump in jumps if ends else []:
            if jump == jumps[-1] and not goes_on:
                self.resume(ends, jump)
                return []
            node = self.add(ends, Node("decision", [text(f"chart.came_by.{jump}")]))
            self.resume([(node, "yes")], jump).is_beside = True
            ends = [(node, "no")]
        return ends

    def resume(self, ends: Ends, jump: str) -> Node:
        """Add a box in which a jump goes on that was held up on its way."""
        words = text("chart.error_goes_on") if jump == "error" else jump
        return self.jump(ends, jump, Node("step", [words]))
