"""A real program runs in a child process with breakpoints, and the Lab's side reads its stops."""

import time
from contextlib import closing

import pytest
from whole_programs import write_files

from course.checker.child_process import ChildProcess
from course.lab.debug_run import compile_with_breakpoints, stop_from_data

COUNTING = """\
limit = 2

def double(n):
    return 2 * n

def count(grid):
    "Fill it."
    for i in range(limit):
        # the next cell
        grid[0][i] = str(double(i))
    return i

count([[" ", " "]])
count([["#", "#"]])
print("end")
"""


def debug(tmp_path, files, clicks, answers=(), typed=""):
    """Run main.py. Give each stop the next answer, and end the program when none is left."""
    write_files(tmp_path, files)
    clicked = {str(tmp_path / name): lines for name, lines in clicks.items()}
    child = ChildProcess("debug", tmp_path / "main.py", clicked, is_own=True)
    stops, crash, answers, give_up = [], None, iter(answers), time.perf_counter() + 60
    with closing(child):
        if typed:
            child.type_line(typed)
        while child.is_running():
            assert time.perf_counter() < give_up, child.output
            time.sleep(0.01)
            if child.messages and child.messages[0]["ending"] != "crashed":
                stops.append(stop_from_data(child.messages.popleft()))
                if not (answer := next(answers, "")):
                    break
                child.channel.send({"go": clicked, "removed": {}, "never": None}[answer])
    if child.messages:
        crash = stop_from_data(child.messages.popleft())
    return stops, crash, child.output.decode().replace("\r", "")


@pytest.mark.system
def test_each_call_is_recorded_whole_and_the_program_goes_on(tmp_path):
    (first, second), crash, output = debug(
        tmp_path, {"main.py": COUNTING}, {"main.py": [9]}, ["go"] * 2
    )
    lines = [(each.line, each.depth) for each in first.moments]
    assert lines == [(8, 0), *[(10, 0), (4, 1), (4, 1), (8, 0)] * 2, (11, 0), (11, 0)]
    assert (first.start, first.ending, crash, output) == (1, "returned", None, "end\n")
    assert first.moments[1].variables == {"grid": ("", "  "), "i": ("0",), "limit": ("2",)}
    assert first.moments[-1].variables == {
        "grid": ("", "02"),
        "i": ("1",),
        "limit": ("2",),
        "return": ("1",),
    }
    assert second.moments[0].variables["grid"] == ("", "##")


@pytest.mark.parametrize("answer", ["removed", "never"])
def test_a_removed_breakpoint_stops_no_more(tmp_path, answer):
    stops, _, output = debug(tmp_path, {"main.py": COUNTING}, {"main.py": [10]}, [answer])
    assert (len(stops), output) == (1, "end\n")


@pytest.mark.parametrize(("answer", "count"), [("removed", 2), ("never", 1)])
def test_a_call_of_breakpoint_stops_until_the_student_says_never(tmp_path, answer, count):
    source = "def main():\n    breakpoint()\nmain()\nmain()\nprint('end')\n"
    stops, _, output = debug(tmp_path, {"main.py": source}, {}, [answer] * 2)
    assert (len(stops), output) == (count, "end\n")


@pytest.mark.parametrize(
    ("click", "stop"), [(1, 1), (2, 4), (3, 4), (6, 8), (7, 8), (9, 10), (12, 13), (16, None)]
)
def test_a_click_means_the_next_line_that_does_something(click, stop):
    assert list(compile_with_breakpoints(COUNTING, "a.py", [click])[1]) == ([stop] if stop else [])


def test_only_a_function_with_a_breakpoint_is_ever_traced(tmp_path):
    source = "import sys\ndef never():\n    return 1\ndef other():\n    if not sys:\n        pass\n"
    source += "    return 2\n"  # without it, Python 3.8 reports the line above as it returns
    source += "print(sys.gettrace())\nother()\nprint(sys.gettrace())\n"
    assert debug(tmp_path, {"main.py": source}, {"main.py": [3, 6]}) == ([], None, "None\nNone\n")


@pytest.mark.system
def test_breakpoint_in_a_timers_function_in_another_file(screen, tmp_path):
    files = {
        "main.py": "import tkinter, 计时\nroot = tkinter.Tk()\nroot.after(1, 计时.fall, root, 计时.Game())\nroot.mainloop()\nprint('closed')\n",
        "计时.py": "class Game:\n    def __init__(self):\n        self.score = 0\n    def __repr__(self):\n        while True: pass\n"
        "def fall(root, game):\n    game.score += 5\n    games = [game]\n    breakpoint()\n    root.destroy()\n",
    }  # fmt: skip
    (stop,), _, output = debug(tmp_path, files, {"main.py": [5]}, ["never"])
    here = stop.moments[stop.start]
    assert (here.file, here.line, here.function) == (str(tmp_path / "计时.py"), 9, "fall")
    assert here.variables == {"root": ("<Tk>",), "game.score": ("5",), "games": ("[<Game>]",)}
    assert (stop.moments[0].variables["game.score"], output) == (("0",), "closed\n")


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("while True:\n        n += 1", "too_long"),
        ("return main(n + 1)", "too_long"),
        ("print(input('? '))", "waits"),
        ("return 1 / n", "error"),
    ],
)
def test_a_call_that_does_not_return_still_shows(tmp_path, body, ending):
    (stop,), _, _ = debug(
        tmp_path, {"main.py": f"def main(n):\n    n += 0\n    {body}\nmain(0)\n"}, {"main.py": [2]}
    )
    assert (stop.ending, stop.moments[stop.start].line) == (ending, 2) and len(stop.moments) <= 3002


def test_a_breakpoint_after_a_long_run_keeps_the_latest_steps(tmp_path):
    source = "for n in range(9000):\n    if n == 8000:\n        print(n)\n        break\n"
    (stop,), _, output = debug(tmp_path, {"main.py": source}, {"main.py": [3]}, ["go"])
    assert (stop.start, stop.moments[stop.start - 3].variables["n"], output) == (
        3000,
        ("7999",),
        "8000\n",
    )


def test_an_error_is_reported_with_its_file_and_each_callers_variables(tmp_path):
    files = {"main.py": "import scores\ndef show(name):\n    scores.best([])\nshow('Ann')\n", "scores.py": "def best(table):\n    return table[0]\n"}  # fmt: skip
    _, crash, output = debug(tmp_path, files, {})
    assert crash.moment[:3] == (str(tmp_path / "scores.py"), 2, "best")
    assert crash.moment.callers == "main.py:4  ›  show:3  ›  "
    assert [each.variables for each in crash.moments] == [
        {},
        {"name": ("'Ann'",)},
        {"table": ("[]",)},
    ]
    assert (
        crash.message.startswith("scores.py, line 2: return table[0]\nIndexError")
        and "debugger" not in output
    )


def test_an_error_in_a_deep_recursion_starts_at_the_innermost_of_the_last_twenty_calls(tmp_path):
    source = (
        "import json\ndef down(n):\n    return down(n - 1) if n else json.loads('')\ndown(30)\n"
    )
    _, crash, _ = debug(tmp_path, {"main.py": source}, {})
    found = [(each.depth, each.variables) for each in crash.moments]
    assert (found, crash.start) == ([(n, {"n": (str(19 - n),)}) for n in range(20)], 19)


def test_a_syntax_error_in_an_imported_file_is_reported_at_its_own_line(tmp_path):
    _, crash, _ = debug(tmp_path, {"main.py": "import scores\n", "scores.py": "\nif x\n"}, {})
    assert crash.moment[:2] == (str(tmp_path / "scores.py"), 2)


def test_only_the_first_error_is_reported(screen, tmp_path):
    source = "import tkinter\nroot = tkinter.Tk()\nroot.after(1, lambda: 1 / 0)\n"
    source += "root.after(2, root.destroy)\nroot.mainloop()\n[][0]\n"
    _, crash, _ = debug(tmp_path, {"main.py": source}, {})
    assert crash.moment.line == 3
