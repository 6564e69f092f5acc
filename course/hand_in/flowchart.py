"""Turn a function into the boxes and arrows of a flowchart, and give them places."""

from __future__ import annotations

import ast
import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Collection, List, NamedTuple, Tuple

from common.line_breaks import console_width, fill_lines
from common.texts import text
from course.hand_in.code_facts import FUNCTION_NODES, FunctionNode
from gui.widgets.box import Box

LOOPS = (ast.For, ast.AsyncFor, ast.While)
JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
MAX_IN_A_BOX = 6  # statements that simply follow one another

FONT_SIZE, LINE_HEIGHT = 8, 10
CHARACTER = 0.61 * FONT_SIZE  # the width of one, in the widest of the usual monospaced fonts
GAP, LANE, SIDE_GAP, MARGIN = 14, 11, 30, 2
MAX_LINES = 8  # of one statement
COLUMNS = {"decision": 22, "loop": 28, "beside": 27, "": 44}  # of text, before it is wrapped
TEXT_SHARE = {"decision": (0.5, 0.5), "loop": (0.6, 1), "part": (0.75, 1), "end": (0.88, 0.7)}
WORD = re.compile(r"""(?:"[^"]{0,8}"|'[^']{0,8}'|[^ (\[,.])*[ (\[,.]* *""")
Point = Tuple[float, float]
Arrow = List[Point]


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
    found = list(block)
    for statement in found:  # the list grows as we go
        found += [each for body in blocks_of(statement) for each in body]
    return found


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
            ends += self.block([(node, "yes" if kind == "decision" else "")], handler.body)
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


# Lay out a flowchart, in points. The report and the Lab both draw what this returns.
#
# The boxes stand in one column, in the order of the code; a "yes" of one box stands beside its
# decision. An arrow that skips a box runs in a lane outside all the boxes that it passes, and comes
# back in through the gap above its target. So no arrow can cross a box.


class Shape(NamedTuple):
    """A box or a label, in its place."""

    node: Node
    box: Box
    lines: list[str]


class Flowchart(NamedTuple):
    """All that there is to draw."""

    shapes: list[Shape]
    arrows: list[Arrow]
    width: float
    height: float
    is_outline: bool


def flowchart(
    function: FunctionNode, source: str, width: float = math.inf, height: float = math.inf
) -> Flowchart:
    """Return the most detailed flowchart that fits. The smallest blocks are folded first."""
    sizes = {each: len(all_statements([each])) for each in all_statements(function.body)}
    limits = sorted({0, *[size for size in sizes.values() if size > 2]})
    limits = [*limits[:-1][:12], limits[-1]]
    details = [Detail({each for each in sizes if 2 < sizes[each] <= most}) for most in limits]
    details += [Detail(sizes), *[Detail(group=2**power) for power in range(1, 20)]]
    for detail in details:
        with suppress(RecursionError):  # hundreds of elifs, which would fit on no page
            chart = lay_out(FlowGraph(function, source, detail))
            if chart.width <= width and chart.height <= height:
                break
    return chart


def wrapped(code: str, columns: int) -> list[str]:
    """Cut code into lines, after a space, a comma, a dot or a bracket if there is one.

    >>> wrapped('key == " " or is_blocked(game.board)', 14)
    ['key == " " or', 'is_blocked(', 'game.board)']
    """
    lines = []
    for line in code.expandtabs(4).split("\n"):
        words = [
            piece
            for word in WORD.findall(line)
            for piece in (word if console_width(word) > columns else [word])
        ]
        filled = fill_lines(words, lambda each: console_width("".join(each).rstrip()) <= columns)
        lines += ["".join(each).rstrip() for each in filled]
    return lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], "…"]


def shape_of(node: Node) -> Shape:
    """Return a node's shape, with its size but no place. Word keeps the text to a part of it."""
    columns = COLUMNS.get("beside" if node.is_beside else node.kind, COLUMNS[""])
    indent = "  " if node.kind == "step" else ""
    lines = [
        indent + line if number else line
        for code in node.lines
        for number, line in enumerate(wrapped(code, columns))
    ]
    across, down = TEXT_SHARE.get(node.kind, (1, 1))
    width = (max(map(console_width, lines)) * CHARACTER + 8) / across
    height = (len(lines) * LINE_HEIGHT + (6 if down == 1 else 3)) / down
    return Shape(
        node, Box(0, 0, max(48, 2 * math.ceil(width / 2)), 2 * math.ceil(height / 2)), lines
    )


def label(name: str, left: float, bottom: float, is_leftwards: bool = False) -> list[Shape]:
    if not name:
        return []
    words = text(f"chart.{name}")
    width = math.ceil(console_width(words) * CHARACTER) + 2
    box = Box(left - width * is_leftwards, bottom - LINE_HEIGHT - 1, width, LINE_HEIGHT + 1)
    return [Shape(Node("label", [words]), box, [words])]


def lay_out(graph: FlowGraph) -> Flowchart:
    column = [node for node in graph.nodes if not node.is_beside]
    below = dict(zip(column, column[1:]))
    straight = [e for e in graph.edges if e.target.is_beside or below.get(e.source) is e.target]
    straight = list({(edge.source, edge.target): edge for edge in straight[::-1]}.values())
    in_lanes = [edge for edge in graph.edges if edge not in straight]
    shapes = place_boxes(graph.nodes, straight, in_lanes)
    arrows, labels = [], []
    for edge in straight:
        start, end = shapes[edge.source].box, shapes[edge.target].box
        if edge.target.is_beside:
            arrows.append([(start.right, start.middle[1]), (end.left, end.middle[1])])
            labels += label(edge.label, start.right + 1, start.middle[1] - 1)
        else:
            arrows.append([(0, start.bottom), (0, end.top)])
            labels += label(edge.label, 4, start.bottom + LINE_HEIGHT + 2)
    lane_arrows, lane_labels = route(in_lanes, straight, shapes)
    return moved_to_origin([*shapes.values(), *labels, *lane_labels], arrows + lane_arrows)


def row_top(node: Node, shapes: dict[Node, Shape]) -> float:
    """Return the top of a box, or of the taller one that stands beside it."""
    middle = shapes[node].box.middle[1]
    return min(each.box.top for each in shapes.values() if each.box.middle[1] == middle)


def place_boxes(nodes: list[Node], straight: list[Edge], in_lanes: list[Edge]) -> dict[Node, Shape]:
    """Put the boxes one below the other, with their middles at x = 0."""
    labelled, joined = {e.target for e in straight if e.label}, {e.target for e in in_lanes}
    rows: list[list[Shape]] = []
    for node in nodes:
        rows += [] if node.is_beside else [[]]
        rows[-1].append(shape_of(node))
    shapes, bottom = {}, 0.0
    for row in rows:
        first, height = row[0], max(each.box.height for each in row)
        top = bottom + GAP + 6 * (first.node in labelled) + 8 * (first.node in joined)
        left, bottom = -first.box.width / 2, top + height
        for shape in row:
            box = shape.box.replace(left=left, top=top + (height - shape.box.height) / 2)
            shapes[shape.node], left = shape._replace(box=box), box.right + SIDE_GAP
    return shapes


def route(
    edges: list[Edge], straight: list[Edge], shapes: dict[Node, Shape]
) -> tuple[list[Arrow], list[Shape]]:
    """Return the arrows that run in lanes, and their labels. Those with one target share a lane."""
    right_is_taken = {edge.source for edge in straight if edge.target.is_beside}
    groups: dict[tuple[Node, int], list[Edge]] = {}
    for edge in edges:
        is_right = edge.source.is_beside or (edge.label and edge.source not in right_is_taken)
        groups.setdefault((edge.target, +1 if is_right else -1), []).append(edge)
    arrows, labels, starts = [], [], {}
    for (_, side), group in groups.items():
        for edge in group:
            box = shapes[edge.source].box
            starts[edge] = x, y = box.right if side > 0 else box.left, box.middle[1]
            labels += label(edge.label, x + side, y - 1, is_leftwards=side < 0)
    entries = {target: row_top(target, shapes) - 10 for target, _ in groups}
    spans = {key: sorted([entries[key[0]], *[starts[e][1] for e in groups[key]]]) for key in groups}
    taken = [each.box for each in [*shapes.values(), *labels]]
    for target, side in sorted(spans, key=lambda key: spans[key][-1] - spans[key][0]):
        top, *_, bottom = spans[target, side]
        passed = [box for box in taken if box.top <= bottom and top <= box.bottom]
        lane = side * (LANE + max(max(side * box.left, side * box.right) for box in passed))
        taken.append(Box(lane, top, 0, bottom - top))
        is_joining = any(edge.target is target for edge in straight)
        end = [(0.0, entries[target])]
        if not is_joining:
            end.append((0.0, shapes[target].box.top))
        for edge in groups[target, side]:
            arrows.append([starts[edge], (lane, starts[edge][1]), (lane, entries[target]), *end])
    return arrows, labels


def moved_to_origin(shapes: list[Shape], arrows: list[Arrow]) -> Flowchart:
    xs = [x for each in shapes for x in (each.box.left, each.box.right)]
    xs += [x for arrow in arrows for x, _ in arrow]
    across, down = MARGIN - min(xs), MARGIN - shapes[0].box.top
    return Flowchart(
        [
            each._replace(box=each.box.down(down).replace(left=each.box.left + across))
            for each in shapes
        ],
        [[(x + across, y + down) for x, y in arrow] for arrow in arrows],
        width=max(xs) + across + MARGIN,
        height=max(each.box.bottom for each in shapes) + down + MARGIN,
        is_outline=any(each.node.kind == "part" for each in shapes),
    )
