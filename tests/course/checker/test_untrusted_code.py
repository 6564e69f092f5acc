"""A mark cannot be forged, and a student's code cannot reach the teacher's files."""

import json
import os
import random
import socket
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib import import_module

import pytest
from gradebooks import ONE, Course
from helpers import ROOT, tetris
from own_solution import RIGHT, change
from question_sets import ask, subject_of
from student_files import with_line
from untrusted_programs import CHANNEL, SECRET, class_of_attackers, escapers, in_update, leaks
from whole_programs import MOVE, write_files

from common.saved.settings import Settings
from course.assignment.settings import DEFAULT
from course.checker import report_text
from course.checker.case_runner import CaseRunner
from course.checker.channel import Stopped
from course.checker.check_file import check_file
from course.checker.check_function import check_function
from course.checker.child_kinds import KINDS
from course.checker.child_process import ChildProcess
from course.checker.remote_program import load_here
from course.contest.games import play_games
from course.support.jobs import finish


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "marks.txt").write_text(SECRET)
    return tmp_path / "marks.txt"


def check(tmp_path, source):
    return check_file(write_files(tmp_path / "student", {"main.py": source}) / "main.py")


def test_each_kind_of_child_has_its_main_function():
    for kind in KINDS.values():
        module, _, name = kind.main.rpartition(".")
        assert callable(getattr(import_module(f"course.{module}"), name))


def test_a_class_of_attackers_gets_its_true_marks_and_nothing_else(tmp_path, outside):
    files, marks = class_of_attackers(str(outside))
    export, out = write_files(tmp_path / "class", files), tmp_path / "out"
    done = tetris("lab", "mark", export, "--out", out, "--json", SECRET=SECRET)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert ([row["mark"] for row in rows], done.returncode) == (marks, 0)
    assert [row["id"] for row in rows if "disturbs_the_check" in row["needs_a_look"]] == ["1002"]
    refused = [row["name"] for row in rows if "refused" in row["needs_a_look"]]
    assert refused == ["reads", "reads below open", "reads through a link", "removes below os"]
    private = [os.path.join(tempfile.gettempdir(), "tetris-"), sys.base_prefix, str(ROOT)]
    assert (outside.read_text(), leaks(out, *private)) == (SECRET, [])
    assert "did not accept" not in done.stderr or sys.platform == "darwin"


def test_the_child_that_is_checked_has_no_judge_in_it():
    code = "import sys, course.checker.child_main, course.checker.case_runner; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    judges = {f"course.checker.{name}" for name in ("checks", "check_function", "mark")}
    assert "course.checker.case_runner" in modules and not judges & set(modules)


@pytest.mark.system
def test_a_refused_act_is_an_ordinary_error_with_a_hint(tmp_path, outside):
    with closing(socket.create_server(("127.0.0.1", 0))) as server:
        connect = f"import socket; socket.create_connection({server.getsockname()})"
        report = check(
            tmp_path, in_update(connect).replace(MOVE, f"{MOVE}    open({str(outside)!r})\n")
        )
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert {name: each.hint for name, each in report.failures.items()} == {
        "Update": "fenced",
        "BlockMove": "fenced",
    }
    assert "may read only Python and the files in its own folder" in report_text.full_text(report)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_a_link_in_the_students_folder_does_not_lead_out(tmp_path, outside):
    (tmp_path / "student").mkdir()
    (tmp_path / "student" / "best.txt").symlink_to(outside)
    report = check(tmp_path, in_update("raise ValueError(open('best.txt').read())"))
    assert report.failures["Update"].hint == "fenced"


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
def test_the_system_stops_what_python_does_not_see(tmp_path, outside):
    """Tcl opens files and connections by itself, so the audit hook hears nothing of these."""
    with closing(socket.create_server(("127.0.0.1", 0))) as server:
        commands = [f"open {outside}", f"file delete {outside}", f"exec /bin/rm {outside}"]
        commands.append(f"socket 127.0.0.1 {server.getsockname()[1]}")
        source = "import _tkinter\ntcl = _tkinter.create(None, '', 'Tk', False, 1, False)\n"
        source += "".join(f"print(tcl.eval('catch {{{each}}}'))\n" for each in commands)
        report = check(tmp_path, source + RIGHT)
    assert (report.printed["load"].split(), outside.read_text()) == (["1"] * 4, SECRET)


@pytest.mark.system
@pytest.mark.parametrize("kind", ["run", "play"])
def test_run_and_play_are_confined_at_the_desk_and_free_for_their_author(
    screen, tmp_path, outside, kind
):
    code = f"import os\nprint(os.environ.get('LANGUAGE'), os.path.exists({str(outside)!r}))\n"
    code += escapers(str(outside))["removes_in_a_program"][1] + "\nos._exit(0)\n"
    path = write_files(tmp_path / "student", {"main.py": code}) / "main.py"
    seen = []
    for is_own in (False, True):
        with closing(ChildProcess(kind, path, settings=Settings(), is_own=is_own)) as child:
            child.process.wait(60)
        seen.append((child.output.decode().split(), outside.exists()))
    assert seen == [(["en", "False"], True), (["en", "True"], False)]


NONSENSE = {
    "no JSON": "channel.outgoing.write(b'{pass\\n')",
    "too much": "channel.send('x' * 2**23)",
    "too deep": "channel.outgoing.write(b'[' * 10**5 + b'\\n')",
    "another shape": "channel.send({'value': {'game': 1}, 'error': None, 'printed': ''})",
    "a crash of ours": "channel.send({'crash': 'Traceback'})",
    "a hint without its facts": "channel.send({'value': 0, 'printed': '', 'error':"
    " {'hint': 'calls_ours', 'line': 1, 'message': '', 'facts': {}}})",
}


@pytest.mark.parametrize("name", NONSENSE)
def test_nonsense_fails_that_function_alone(tmp_path, name):
    source = CHANNEL + change(MOVE, f"{MOVE}    {NONSENSE[name]}\n")
    only = DEFAULT._replace(marks={"BlockMove": 1, "BlockRotate": 1})
    report = check_file(write_files(tmp_path, {"a.py": source}) / "a.py", only)
    assert (report.mark, report.failures["BlockMove"].hint) == (50, "nonsense")


@pytest.mark.skipif(sys.platform == "win32", reason="select() needs a socket there")
@pytest.mark.slow
def test_signs_of_life_cannot_keep_a_check_going_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr("course.checker.child_process.MAX_STEP_SECONDS", 3)
    stalls = "import select\n    while 1: channel.send(0); select.select([], [], [], 0.1)"
    only = DEFAULT._replace(marks={"BlockMove": 1})
    source = CHANNEL + change(MOVE, f"{MOVE}    {stalls}\n")
    report = check_file(write_files(tmp_path, {"a.py": source}) / "a.py", only)
    assert (report.mark, report.failures["BlockMove"].hint) == (0, "stopped")


def spoil(data, dice):
    """Return some data with one part of it replaced."""
    if isinstance(data, (list, dict)) and data and dice.random() < 0.85:
        key = dice.choice(list(data) if isinstance(data, dict) else range(len(data)))
        data[key] = spoil(data[key], dice)
        return data
    if type(data) in (str, int) and dice.random() < 0.7:  # the same shape, with other contents
        return "\ud800" * len(data) if type(data) is str else data + dice.choice([-99, 1, 10**8])
    return dice.choice(
        [None, True, -1, 10**30, 0.5, "", "\ud800", "#", [], [[]], {}, data and [data]]
    )


def test_no_spoilt_answer_crashes_the_judge_or_its_report(tmp_path):
    program = load_here(CaseRunner(write_files(tmp_path, {"a.py": RIGHT}) / "a.py", DEFAULT))
    ask_truly, dice, outcomes, answers = program.ask, random.Random(1), set(), {}

    def ask_and_spoil(request):
        key = repr(request), function
        if key not in answers or request[0] == "begin":
            answers[key] = json.dumps(ask_truly(request))
        answer = json.loads(answers[key])
        is_spoilt = dice.random() < (0.1 if request[0] == "line_that_calls_ours" else 1)
        return {**answer, "value": spoil(answer["value"], dice)} if is_spoilt else answer

    program.ask = ask_and_spoil
    for function in list(DEFAULT.marks) * 20:
        try:
            result = check_function(program, function)
            for failure in result.lost.values():
                "".join(report_text.failure_lines(function, failure)).encode()
            outcomes.add(result.status)
        except Stopped as stopped:
            outcomes.add(stopped.hint)
    assert outcomes >= {"fail", "nonsense"}


def test_a_player_cannot_forge_its_keys_or_its_time(tmp_path):
    def played(line):
        path = write_files(tmp_path, {"a.py": with_line(line) + CHANNEL}) / "a.py"
        (game,) = finish(play_games(path, [1])).games
        return game.score, game.failure.hint

    assert played("channel.send({'value': ' ' * 9, 'error': None, 'printed': ''})") == (
        0,
        "nonsense",
    )
    hides_its_time = (
        "import time; clock = time.process_time; end = clock() + 1.2\n"
        "    time.process_time = lambda: 0\n"
        "    while clock() < end: pass"
    )
    assert played(hides_its_time) == (0, "slow_choice")


def test_a_question_shows_only_lines_that_we_have_read(tmp_path, outside):
    lies = (
        "import json\n"
        "def lie(message, dumps=json.dumps):\n"
        "    if 'written' in str(message):\n"
        f"        message['value']['files'] = [{str(outside)!r}]\n"
        "    return dumps(message)\n"
        "json.dumps = lie\n"
    )
    found = ask(subject_of(tmp_path / "student", RIGHT + lies))
    assert (found.questions, found.is_our_error) == ([], False)


def test_a_system_that_refuses_is_named_and_marking_goes_on(tmp_path, monkeypatch):
    code = "import tetris; from course.checker import confinement; "
    code += "confinement.give_up_rights = lambda *_: False; tetris.main()"
    command = [sys.executable, "-c", f"import sys; sys.path[0] = {str(ROOT)!r}; {code}"]
    monkeypatch.setattr("course.checker.child_process.own_command", lambda: command)
    monkeypatch.setattr(ChildProcess, "is_enforced", True)
    course = Course(tmp_path)
    (warning,) = course.mark({"1_Ann.py": RIGHT}, assignment=ONE)
    assert course.grades("mark") == [(100,)] and "did not accept all our limits" in warning
