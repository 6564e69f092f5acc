"""Flowcharts of generated functions, and the arrows of some that are written out."""

import ast
import sys
from itertools import combinations
from random import Random

import pytest
from lab_windows import open_lab, type_in

from common import texts
from course.hand_in.flowchart import Detail, FlowGraph, flowchart
from course.hand_in.word_file import ROOM
from tools.made_up_class import solution


def random_block(rng, depth, in_loop):
    lines = []
    for _ in range(rng.randint(1, 4)):
        value = " + ".join(
            rng.choices(["x", "game.board[x][y]", "'方块'", "f(1)"], k=rng.randint(1, 7))
        )
        simple = [[f"x = {value}"]] * 4 + [["pass"], [f"return {value}"], ["raise ValueError"]]
        simple += [["break"], ["continue"]] * in_loop
        compound = [
            ["if %s:"], ["if %s:", "else:"], ["if %s:", "elif %s:", "else:"], ["while %s:"],
            ["while True:"], ["for x in %s:"], ["for x in %s:", "else:"], ["with %s as x:"],
            ["try:", "except KeyError:", "except OSError:", "else:"], ["try:", "finally:"],
        ]  # fmt: skip
        for head in rng.choice(compound if depth and rng.random() < 0.5 else simple):
            lines.append(head.replace("%s", value))
            if head.endswith(":"):
                inner = random_block(rng, depth - 1, in_loop or head.startswith(("for", "while")))
                lines += ["    " + line for line in inner]
    return lines


def overlaps(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def crosses(box, start, end):
    (left, right), (top, bottom) = (sorted(each) for each in zip(start, end))
    return left < box.right and box.left < right and top < box.bottom and box.top < bottom


@pytest.mark.parametrize("language", texts.LANGUAGES)
def test_every_statement_appears_once_and_nothing_overlaps(language):
    texts.use(language)
    outlines = 0
    for seed in range(80):
        source = "\n    ".join(["def f(game):", *random_block(Random(seed), seed % 4, False)])
        function = ast.parse(source).body[0]
        statements = [id(n) for n in ast.walk(function) if isinstance(n, ast.stmt)][1:]
        whole, fitted = flowchart(function, source), flowchart(function, source, *ROOM)
        assert fitted.width <= ROOM[0] and fitted.height <= ROOM[1] and not whole.is_outline
        assert fitted.is_outline == (whole.width > ROOM[0] or whole.height > ROOM[1])
        outlines += fitted.is_outline
        for chart in (whole, fitted):
            shown = [id(each) for shape in chart.shapes for each in shape.node.statements]
            assert sorted(shown) == sorted(statements), seed
            boxes = [shape.box for shape in chart.shapes]
            assert not any(overlaps(a, b) for a, b in combinations(boxes, 2)), seed
            parts = [part for arrow in chart.arrows for part in zip(arrow, arrow[1:])]
            assert not any(crosses(box, *part) for box in boxes for part in parts), seed
            assert min(box.left for box in boxes) >= 0 and min(box.top for box in boxes) >= 0
    assert 10 < outlines < 70


def arrows_of(source):
    edges = FlowGraph(ast.parse(source).body[0], source, Detail()).edges
    return sorted(f"{e.source.lines[-1]} -{e.label}> {e.target.lines[0]}" for e in edges)


def test_the_arrows_of_a_loop():
    source = "def f():\n for x in a:\n  if x:\n   continue\n  elif y:\n   break\n  g()\n else:\n  return 1\n h()"
    assert arrows_of(source) == [
        "Start: f -> for x in a", "break -> h()", "continue -> for x in a",
        "for x in a -done> return 1", "for x in a -next> x", "g() -> for x in a", "h() -> End",
        "x -no> y", "x -yes> continue", "y -no> g()", "y -yes> break",
    ]  # fmt: skip


def test_a_block_on_the_line_of_its_head_is_shown_once():
    assert arrows_of("def f():\n with a: g()") == [
        "Start: f -> with a:",
        "g() -> End",
        "with a: -> g()",
    ]


@pytest.mark.skipif(sys.version_info < (3, 10), reason="match is newer")
def test_the_arrows_of_a_match():
    source = "def f():\n match key:\n  case 'a' if b:\n   g()\n  case _:\n   return"
    assert arrows_of(source) == [
        "Start: f -> match key:", "case 'a' if b -no> case _", "case 'a' if b -yes> g()",
        "case _ -yes> return", "g() -> End", "match key: -> case 'a' if b",
    ]  # fmt: skip


def test_the_guides_answers_fit_a_page_in_full():
    source = solution()
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    assert [each.name for each in functions if flowchart(each, source, *ROOM).is_outline] == []


def test_the_flowchart_at_the_cursor_shows_unsaved_code(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "")
    lab.editor.text.insert("end", "class A:\n    def f(self):\n        if x:\n            g()")
    window.tap("F7")
    view = window.top.view
    words = [view.itemcget(each, "text") for each in view.find_all() if view.type(each) == "text"]
    assert sorted(words) == ["End", "Start: f", "g()", "no", "x", "yes"]
    window.tap("Escape")
    window.root.update()
    type_in(window, "x")
    assert lab.editor.content().endswith("g()x")
