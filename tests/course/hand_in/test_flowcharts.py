"""Flowcharts of generated functions, and the arrows of some that are written out."""

import ast
import sys
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from lab_windows import open_lab, type_in
from reports import WAYS_OUT

from common import texts
from course.hand_in.flow_graph import Detail, FlowGraph
from course.hand_in.flowchart import flowchart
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
            assert len({arrow[0] for arrow in chart.arrows}) == len(chart.arrows), seed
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


def test_the_ways_out_of_a_try():
    source = WAYS_OUT[WAYS_OUT.index("def load") :] + "import sys"
    assert arrows_of(source) == [
        "Start: load -> 注释没有空格",
        "came by return? -no> pass the error or exit on to the caller",
        "came by return? -yes> return",
        "except (ValueError, OSError) -no> finally:",
        "except (ValueError, OSError) -yes> nothing follows, but for the finally",
        "finally: -> go_down(game)  # a call of BlockDown",
        "go_down(game)  # a call of BlockDown -> came by return?",
        "not name -error> except (ValueError, OSError)",
        "not name -no> goes through the finally",
        "not name -yes> goes to the except below, not to the end",
        "raise ValueError -> except (ValueError, OSError)",
        "return open(name).read() -> finally:",
        "return open(name).read() -error> except (ValueError, OSError)",
        "sys.exit(1) -> finally:",
        "try: -> not name",
    ]


def test_a_box_has_the_students_comment_but_not_code_that_is_switched_off():
    source = """def f():
    # Make a copy
    a = 1
    b = 2

    # print(a)
    c = g("# no comment",  #注释
          3)
    d = [1,
         2]  #two
    e = 1  # one
    #被挡住了吗
    if a:
        from sys import exit as leave; leave()
    quit()"""
    nodes = FlowGraph(ast.parse(source).body[0], source, Detail()).nodes
    assert [(node.kind, *node.lines) for node in nodes[1:]] == [
        ("step", "Make a copy", "注释", "d = [1, 2]", "e = 1  # one"), ("decision", "被挡住了吗", "a"),
        ("step", "from sys import exit as leave"), ("end", "leave()"), ("end", "quit()"),
    ]  # fmt: skip


def runnable_block(rng, depth, in_loop):
    """Return lines in which maybe() is true or false by chance, and may fail inside a `try`."""
    simple = ["maybe()", "x = maybe()", "return maybe()", "raise KeyError", "sys.exit()"]
    simple += ["break", "continue"] * in_loop
    compound = [
        ["if maybe():"], ["if maybe():"], ["if maybe():", "elif maybe():", "else:"],
        ["while maybe():", "else:"], ["for x in [maybe(), 0]:"], ["with suppress(KeyError):"],
        ["try:", "except (KeyError,\n OSError):", "else:"], ["try:", "finally:"],
        ["try:", "except OSError:", "except:", "finally:"],
    ]  # fmt: skip
    lines = []
    for _ in range(rng.randint(1, 2)):
        for head in rng.choice(compound) if depth else []:
            is_loop = head.startswith(("for", "while"))
            inner = runnable_block(rng, rng.randrange(depth), in_loop or is_loop)
            lines += [head, *["    " + line for line in inner]]
    return [*lines, "maybe()" if depth else rng.choice(simple)]


def lines_that_run(source, rng):
    def maybe():
        if rng.random() < 0.1:
            raise rng.choice([KeyError, OSError, ValueError])
        return rng.random() < 0.5

    def trace(frame, event, _):
        if frame.f_code.co_name != "f":
            return None
        lines.append(frame.f_lineno if event == "line" else 0)
        return trace

    lines, names, before = [], {"maybe": maybe, "suppress": suppress}, sys.gettrace()
    exec(source, names)
    sys.settrace(trace)
    try:
        with suppress(KeyError, OSError, ValueError, SystemExit):
            names["f"]()
            lines.append("returned")
    finally:
        sys.settrace(before)
    return list(filter(None, lines))


def boxes_after(node, graph, boxes):
    """Return those of the boxes that can come next, and "returned" if the function can end."""
    targets = [edge.target for edge in graph.edges if edge.source is node]
    found = set() if targets or node.kind != "end" else {"returned"}
    for each in targets:
        found |= {each} if each in boxes else boxes_after(each, graph, boxes)
    return found


@pytest.mark.skipif(
    sys.version_info < (3, 10), reason="it reports a `return` again after `finally`"
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_every_step_that_python_takes_is_an_arrow():
    """Python also comes back to the lines of a `try`, a `with` and a jump; those are left out."""
    for seed in range(60):
        rng = Random(seed)
        source = "\n    ".join(["def f():", *runnable_block(rng, 3, False)]) + "\nimport sys"
        graph = FlowGraph(ast.parse(source).body[0], source, Detail())
        box_at = {
            each.lineno: node
            for node in graph.nodes
            for each in node.statements
            if not isinstance(each, (ast.Try, ast.With, ast.Break, ast.Continue))
        }
        box_at.update({1: graph.nodes[0]})

        following = {node: boxes_after(node, graph, box_at.values()) for node in box_at.values()}
        for _ in range(30):
            lines = [1, *[n for n in lines_that_run(source, rng) if n in box_at or n == "returned"]]
            for line, next_line in zip(lines, lines[1:]):
                box, next_box = box_at[line], box_at.get(next_line, "returned")
                is_in_one_box = box is next_box and line < next_line
                assert is_in_one_box or next_box in following[box], (source, line, next_line)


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


def test_the_wheel_scrolls_a_long_flowchart(window, tmp_path):
    lab, _ = open_lab(window, tmp_path, "")
    lab.editor.text.insert("end", "def f():" + "\n    if x: g()" * 30)
    window.tap("F7")
    window.top.view.event_generate("<MouseWheel>", delta=-120)
    assert window.top.view.yview()[0] > 0
