"""What the debugger records, and where it stops. The programs run in this process."""

import sys
from collections import Counter, namedtuple
from enum import Enum, IntEnum
from itertools import count
from types import SimpleNamespace

import pytest

from course.lab import recorder
from course.lab.debug_run import START, compile_with_breakpoints
from course.lab.recorder import Debugger, describe


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stop the recorder's clock, and give the tracing back to whoever had it."""
    stopped, tracer = SimpleNamespace(perf_counter=lambda: 0), sys.gettrace()
    monkeypatch.setattr(recorder, "time", stopped)
    yield stopped
    sys.settrace(tracer)


def record(source, *clicks):
    """Run a program with breakpoints on some lines, and return the recordings that it shows."""
    shown = []
    debugger = Debugger(lambda file: file == "main.py", shown.append)
    code, stops = compile_with_breakpoints(source, "main.py", clicks)
    debugger.stops = {("main.py", line) for line in stops}
    exec(code, {START: debugger.record_this_call})
    return shown


def lines(stop):
    """Return the lines of a recording. A function's last line comes again when it returns."""
    return [moment.line for moment in stop.moments]


CALLS = """\
def add(n):
    total = 0
    for i in range(n):
        total += i
    return total
def main():
    {}
    return 0
main()
"""


def test_a_function_that_calls_another_with_a_breakpoint_makes_one_recording():
    (stop,) = record(CALLS.format("add(1)"), 5, 7)
    assert (lines(stop), stop.start) == ([7, 2, 3, 4, 3, 5, 5, 8, 8], 0)


@pytest.mark.parametrize(("clicks", "steps"), [([7], 400), ([7, 2], 603)])
def test_a_long_helper_is_cut_short_unless_it_has_a_breakpoint(clicks, steps):
    (stop,) = record(CALLS.format("add(300)"), *clicks)
    assert lines(stop) == [7, *[2, *[3, 4] * 300, 3, 5][:steps], 5, 8, 8]


@pytest.mark.parametrize(
    ("call", "functions"),
    [
        ("list(add(n) for n in [0])", {"main", "add"}),
        ("(lambda: add(0))()", {"main", "add"}),
        ("import re; re.sub('a', lambda found: str(add(0)), 'a')", {"main"}),
    ],
)
def test_calls_are_followed_through_a_lambda_but_not_through_a_library(call, functions):
    (stop,) = record(CALLS.format(call), 7)
    assert {moment.function for moment in stop.moments} == functions


def test_a_comprehension_at_the_top_of_a_file_is_followed():
    (stop,) = record("def one():\n    return 1\nlist(one() for n in [0])\n", 3)
    assert {moment.function for moment in stop.moments} == {"<module>", "one"}


def test_a_breakpoint_in_a_function_that_a_library_calls_has_a_recording_of_its_own():
    source = CALLS.format("import re; re.sub('a', lambda found: str(add(0)), 'a')")
    assert list(map(lines, record(source, 2, 7))) == [[2, 3, 5, 5], [7, 8, 8]]


def test_each_round_of_a_loop_on_one_line_is_a_step():
    (stop,) = record("def main():\n    n = 0\n    for i in [1, 2]: n += i\nmain()\n", 2)
    values = [moment.variables.get("n") for moment in stop.moments]
    assert values == [None, ("0",), ("1",), ("3",), ("3",)]


@pytest.mark.parametrize(
    ("body", "ending", "message", "result"),
    [
        ("try: return 1 / 0\n    except Exception: return 7", "returned", "", ("7",)),
        ("for n in Empty(): pass", "returned", "", ("None",)),
        ("try: return 1 / 0\n    finally: n = 1", "error", "ZeroDivisionError", None),
        ("return 1 / 0", "error", "ZeroDivisionError", None),
    ],
)
def test_only_an_error_that_leaves_the_function_ends_it(body, ending, message, result):
    empty = "class Empty:\n    __iter__ = lambda self: self\n"
    empty += "    __next__ = lambda self: next(iter([]))\n"
    (stop,) = record(f"def main():\n    {body}\n{empty}try: main()\nexcept Exception: pass\n", 2)
    assert (stop.ending, stop.message) == (ending, message)
    assert stop.moments[-1].variables.get("return") == result


def test_a_generator_that_is_closed_has_no_error():
    source = "def numbers():\n    yield 1\ndef main():\n    each = numbers()\n    next(each)\n"
    (stop,) = record(source + "    return each.close()\nmain()\n", 4)
    assert (stop.ending, stop.moments[-1].variables["return"]) == ("returned", ("None",))


def test_a_long_call_is_shown_in_parts_and_each_has_the_steps_before_it(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_STEPS", 4)
    stops = record(CALLS.format("add(3)"), 2, 5)
    assert [(lines(stop), stop.start, stop.ending) for stop in stops] == [
        ([2, 3, 4, 3], 0, "too_long"),
        ([4, 3, 4, 3, 5, 5], 4, "returned"),
    ]
    assert lines(record(CALLS.format("add(2)"), 2, 4)[1]) == [2, 3, 4, 3, 4, 3, 5, 5]


def test_a_slow_call_is_shown_three_seconds_after_the_first_breakpoint(clock):
    clock.perf_counter = count().__next__  # a second passes at each look
    stop = record(CALLS.format("add(9)"), 4)[0]
    assert (lines(stop), stop.ending) == ([2, 3, 4, 3, 4, 3], "too_long")


def test_a_deep_recursion_is_shown_at_the_hundredth_call_and_when_it_has_ended():
    first, second = record("def down(n):\n    return n and down(n - 1)\ndown(120)\n", 2)
    assert (first.ending, len(first.moments), second.ending) == ("too_long", 100, "returned")


def test_the_next_call_is_recorded_after_python_has_switched_the_tracing_off():
    source = "import sys\ndef main(is_cut):\n    is_cut and sys.settrace(None)\nmain(1)\nmain(0)\n"
    (stop,) = record(source, 3)
    assert (lines(stop), sys.gettrace()) == ([3, 3], None)


def test_a_file_whose_breakpoints_have_been_removed_is_not_traced():
    debugger = Debugger(lambda file: True, print)
    debugger.stops = {("other.py", 2)}
    code, _ = compile_with_breakpoints("import sys\ntracer = sys.gettrace()\n", "main.py", [2])
    sys.settrace(None)
    exec(code, names := {START: debugger.record_this_call})
    assert names["tracer"] is None


STATEMENTS = """\
from __future__ import annotations
def main():
    global total
    total = sum([
        1, 2])
    if (total
            and total):
        total = 0
"""


@pytest.mark.parametrize(("click", "stop"), [(1, 4), (3, 4), (5, 4), (7, 6), (8, 8)])
def test_a_click_inside_a_long_statement_means_its_first_line(click, stop):
    assert compile_with_breakpoints(STATEMENTS, "main.py", [click])[1] == {stop: {click}}


def test_at_most_forty_variables_are_shown():
    source = "".join(f"v{n} = {n}\n" for n in range(50))
    (stop,) = record(source, 50)
    assert list(stop.moments[stop.start].variables) == [f"v{n}" for n in range(40)]


def test_an_object_shows_its_public_fields_two_levels_deep():
    game, found = SimpleNamespace(_hidden=1, words=[["ab", "c"]]), {}
    game.me = game
    describe("game", game, found)
    assert found == {
        "game.words": ("[['ab', 'c']]",),
        "game.me.words": ("[['ab', 'c']]",),
        "game.me.me": ("<SimpleNamespace>",),
    }


GENERATOR = """\
def numbers():
    try:
        for n in [1, 2]:
            sent = yield n
            n += 10
    finally:
        n = 0
def main():
    each = numbers()
    next(each), each.send("a")
    each.close()
main()
"""


@pytest.mark.parametrize(
    ("click", "expected"),
    [
        (4, [(4, "yielded", ("1",)), (4, "yielded", ("2",))]),
        (5, [(5, "yielded", ("2",))]),
        (7, [(7, "returned", None)]),
    ],
)
def test_a_generator_stops_each_time_that_it_reaches_a_breakpoint(click, expected):
    stops = record(GENERATOR, click)
    assert expected == [
        (lines(stop)[stop.start], stop.ending, stop.moments[-1].variables.get("yield"))
        for stop in stops
    ]
    assert stops[-1].moments[-1].variables["sent"] == ("'a'",)


def test_a_generator_and_its_caller_make_one_recording():
    (stop,) = record(GENERATOR, 5, 9)
    assert [each.variables["yield"] for each in stop.moments if "yield" in each.variables] == [
        ("1",), ("2",),
    ]  # fmt: skip
    assert lines(stop).count(5) == 1


def test_a_breakpoint_after_an_await():
    source = "import asyncio\nasync def main():\n    n = await asyncio.sleep(0, 7)\n    return n\n"
    (stop,) = record(source + "asyncio.run(main())\n", 4)
    assert (stop.ending, stop.moments[-1].variables["return"]) == ("returned", ("7",))


def test_the_chain_of_calls_begins_before_the_recording():
    (stop,) = record(CALLS.format("add(1)"), 5)
    assert {each.callers for each in stop.moments} == {"main.py:9  ›  main:7  ›  "}
    stop = record("def down(n):\n    return n and down(n - 1)\ndown(9)\n", 2)[0]
    assert stop.moments[9].callers == "…  ›  " + "down:2  ›  " * 4


def test_enums_named_tuples_and_other_kinds_of_value():
    colour, level = Enum("Colour", "RED").RED, IntEnum("Level", "LOW").LOW
    point = namedtuple("Point", "x y")(1, colour)
    slotted, hidden = type("Cell", (), {"__slots__": ("x", "y")})(), SimpleNamespace(_secret=1)
    slotted.x, found = 3, {}
    values = [colour, [level], point, Counter("aa"), slotted, hidden]
    for name, value in zip("abcdef", values):
        describe(name, value, found)
    assert found == {
        "a": ("Colour.RED",), "b": ("[Level.LOW]",), "c": ("Point(x=1, y=Colour.RED)",),
        "d": ("Counter({'a': 2})",), "e.x": ("3",), "f": ("<SimpleNamespace>",),
    }  # fmt: skip
