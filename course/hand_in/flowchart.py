"""Lay out a flowchart, in points. The report and the Lab both draw what this returns.

The boxes stand in one column, in the order of the code; a "yes" of one box stands beside its
decision. An arrow that skips a box runs in a lane outside all the boxes that it passes, and comes
back in through the gap above its target. So no arrow can cross a box.
"""

from __future__ import annotations

import math
import re
from contextlib import suppress
from typing import List, NamedTuple, Tuple

from common.line_breaks import console_width, fill_lines
from common.texts import text
from course.hand_in.code_facts import FunctionNode
from course.hand_in.flow_graph import Detail, Edge, FlowGraph, Node, all_statements
from course.support.short_text import last_part
from gui.widgets.box import Box

FONT_SIZE, LINE_HEIGHT = 8, 10
CHARACTER = 0.61 * FONT_SIZE  # the width of one, in the widest of the usual monospaced fonts
GAP, LANE, SIDE_GAP, MARGIN = 14, 11, 30, 2
MAX_LINES = 8  # of one statement
MAX_FILES = 28  # in the diagram of a program's files, which must fit on a page
COLUMNS = {"decision": 22, "loop": 28, "beside": 27, "": 44}  # of text, before it is wrapped
TEXT_SHARE = {"decision": (0.5, 0.5), "loop": (0.6, 1), "part": (0.75, 1), "end": (0.88, 0.7)}
WORD = re.compile(r"""(?:"[^"]{0,8}"|'[^']{0,8}'|[^ (\[,.])*[ (\[,.]* *""")
Point = Tuple[float, float]
Arrow = List[Point]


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

    @property
    def is_outline(self) -> bool:
        return any(each.node.kind == "part" for each in self.shapes)

    def scaled(self, scale: float) -> Flowchart:
        shapes = [each._replace(box=Box(*[n * scale for n in each.box])) for each in self.shapes]
        arrows = [[(x * scale, y * scale) for x, y in arrow] for arrow in self.arrows]
        return Flowchart(shapes, arrows, self.width * scale, self.height * scale)


def flowchart(
    function: FunctionNode, source: str, width: float = math.inf, height: float = math.inf
) -> Flowchart:
    """Return the most detailed flowchart that fits. The smallest blocks are folded first."""
    sizes = {each: len(all_statements([each])) for each in all_statements(function.body)}
    limits = sorted({0, *[size for size in sizes.values() if size > 2]})
    limits = [*limits[:-1][:12], limits[-1]]
    folds = [{each for each in sizes if 2 < sizes[each] <= most} for most in limits]
    details = [Detail(), *[Detail(each, has_all_comments=False) for each in [*folds, set(sizes)]]]
    details += [Detail(group=2**power) for power in range(1, 20)]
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
        words: list[str] = []
        for word in WORD.findall(line):
            words += list(word) if console_width(word) > columns else [word]
        filled = fill_lines(words, lambda each: console_width("".join(each).rstrip()) <= columns)
        lines += ["".join(each).rstrip() for each in filled]
    return lines if len(lines) <= MAX_LINES else [*lines[: MAX_LINES - 1], "…"]


def shape_of(node: Node) -> Shape:
    """Return a node's shape, with its size but no place. Word keeps the text to a part of it."""
    columns = COLUMNS.get("beside" if node.is_beside else node.kind, COLUMNS[""])
    indent = "  " if node.kind == "step" else ""
    lines = []
    for code in node.lines:
        first, *rest = wrapped(code, columns)
        lines += [first, *[indent + line for line in rest]]
    across, down = TEXT_SHARE.get(node.kind, (1, 1))
    width = (max(map(console_width, lines)) * CHARACTER + 8) / across
    height = (len(lines) * LINE_HEIGHT + (6 if down == 1 else 3)) / down
    box = Box(0, 0, max(48, 2 * math.ceil(width / 2)), 2 * math.ceil(height / 2))
    return Shape(node, box, lines)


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
    left_is_taken = {edge.source for edge in [*edges, *straight] if edge.label == "error"}
    groups: dict[tuple[Node, int], list[Edge]] = {}
    for edge in edges:
        wants_right = edge.label or edge.source.is_beside or edge.source in left_is_taken
        is_right = wants_right and edge.label != "error" and edge.source not in right_is_taken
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
        end = [(0.0, entries[target])]
        if not any(edge.target is target for edge in straight):  # or it joins that arrow
            end.append((0.0, shapes[target].box.top))
        for edge in groups[target, side]:
            arrows.append([starts[edge], (lane, starts[edge][1]), (lane, entries[target]), *end])
    return arrows, labels


def moved_to_origin(shapes: list[Shape], arrows: list[Arrow]) -> Flowchart:
    xs = [x for each in shapes for x in (each.box.left, each.box.right)]
    xs += [x for arrow in arrows for x, _ in arrow]
    across, down = MARGIN - min(xs), MARGIN - shapes[0].box.top
    width = max(xs) + across + MARGIN
    height = max(each.box.bottom for each in shapes) + down + MARGIN
    boxes = [each.box.down(down).replace(left=each.box.left + across) for each in shapes]
    shapes = [shape._replace(box=box) for shape, box in zip(shapes, boxes)]
    arrows = [[(x + across, y + down) for x, y in arrow] for arrow in arrows]
    return Flowchart(shapes, arrows, width, height)


def file_diagram(imports: dict[str, list[str]]) -> Flowchart:
    """Return a tree with an arrow from each file to those that it imports.

    A file that is imported again has another box, in grey, with nothing under it.
    """
    shapes: list[Shape] = []
    arrows: list[Arrow] = []
    seen = set()
    waiting: list[tuple[str, Box | None]] = [(file, None) for file in reversed(imports)]
    while waiting and len(shapes) < MAX_FILES:
        file, importer = waiting.pop()
        if file in seen and not importer:
            continue
        words = "…" if len(shapes) == MAX_FILES - 1 and waiting else last_part(file, 40)
        node = Node("part" if file in seen else "step", [words])
        left = min(importer.left + 30, 220) if importer else 0
        box = shape_of(node).box.replace(left=left, top=22 * len(shapes), height=16)
        shapes.append(Shape(node, box, [words]))
        if importer:
            x, y = min(importer.left + 10, left - 10), box.middle[1]
            arrows.append([(x, importer.bottom), (x, y), (left, y)])
        if file not in seen:
            waiting += [(each, box) for each in reversed(imports[file])]
        seen.add(file)
    return moved_to_origin(shapes, arrows)
