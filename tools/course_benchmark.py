"""What checking, marking and the contest cost. CPU time includes every child process (Linux)."""

from __future__ import annotations

import io
import os
import runpy
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from statistics import median, median_low
from time import perf_counter, process_time, sleep
from typing import Any, Callable, Iterator, NamedTuple

from course.assignment.settings import DEFAULT
from course.checker.child_process import ChildProcess, own_command
from course.contest.games import BLOCKS, SAMPLES, game_seeds, play_games
from course.gradebook.book import Gradebook
from course.gradebook.grades import CODE_MARK, COMMENT, LATE_DAYS
from course.questions.ask import Subject
from course.questions.practice_screen import PracticeScreen
from course.support.jobs import finish
from engine import GetPlayerInput, InitGame
from engine.game import copy_game
from tools.environment import ROOT
from tools.made_up_class import archive, made_up_contest, player, solution, write_class
from tools.tour import open_window, press

RELEASE = "c42c9f3"  # the commit that against_release() compares with


class Cost(NamedTuple):
    """Of one command."""

    seconds: float
    cpu: float
    megabytes: float  # the most that any one process held


def cost_of(*arguments: object, program: list[str] | None = None) -> Cost:
    began, nowhere = perf_counter(), subprocess.DEVNULL
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as users have it
    command = [*(program or own_command()), *map(str, arguments)]
    process = subprocess.Popen(command, env=environment, stdout=nowhere, stderr=nowhere)
    _, status, used = getattr(os, "wait4")(process.pid, 0)  # noqa: B009  (Windows lacks it)
    if status:
        raise RuntimeError(f"{command} has failed")
    return Cost(perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def checking() -> Iterator[str]:
    yield from checking_among(0)
    yield from checking_among(10_000)


def checking_among(other_files: int) -> Iterator[str]:
    yield f"with {other_files} other files in the folder:"
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.py") for number in range(20)]
        for file in files:
            file.write_text(solution(), encoding="utf-8")
        for number in range(other_files):
            Path(folder, f"other{number}.{'py' if number % 2 else 'txt'}").write_text("x = 1\n")
        commands: list[list[object]] = [
            ["--version"],
            ["lab", "check", files[0]],
            ["lab", "check", *files],
        ]
        rounds = [[cost_of(*command).cpu for command in commands] for _ in range(7)]
    bare, one, twenty = (median(each) for each in zip(*rounds))
    each = (twenty - one) / 19
    yield f"CPU for one more file: {each:.3f} s; --version {bare:.3f} s; ratio {each / bare:.1f}"
    yield f"CPU of the whole command for one file: {one:.3f} s; ratio {one / bare:.1f}"


def questions() -> Iterator[str]:
    """Time a set for solutions of several styles, and the longest wait of the window meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        starter = Path(folder, "starter.py")
        starter.write_text(solution(), encoding="utf-8")
        for file in [starter, *sorted((ROOT / "tests" / "solutions").glob("*.py"))]:
            rounds = [
                (cost_of("lab", "questions", file, "--seed", seed), cost_of("lab", "check", file))
                for seed in range(9)
            ]
            asked, checked = (median(cost.cpu for cost in each) for each in zip(*rounds))
            worst = max(one.cpu for one, _ in rounds) / checked
            yield (
                f"CPU of a set for {file.name}: {asked:.2f} s; lab check {checked:.2f} s; "
                f"ratio {asked / checked:.1f}, and {worst:.1f} for the slowest seed"
            )
        window, waits = open_window(Path(folder, "home")), []
        began = perf_counter()
        window.push(screen := PracticeScreen(window, Subject(starter, DEFAULT, "")))
        while screen.work:
            window.root.update()
            waits.append(perf_counter() - began)
            sleep(0.002)
            began = perf_counter()
        window.close()
    yield f"the window's longest wait, with drawing a question: {max(waits) * 1000:.0f} ms"


def marking() -> Iterator[str]:
    costs = []
    for count in (120, 1200):
        with tempfile.TemporaryDirectory() as folder:
            (export, roster), out = write_class(Path(folder), count), Path(folder, "out")
            costs.append(cost_of("lab", "mark", export, "--roster", roster, "--out", out))
            seconds, cpu, size = costs[-1]
            yield f"marking {count}: {seconds:.0f} s on {cpu / seconds:.1f} cores, {size:.0f} MB"
            yield from adding_one(export, out, seconds)
            yield from at_the_desk(out) if count == 1200 else []
    yield f"ratios: time {costs[1][0] / costs[0][0]:.1f}, memory {costs[1][2] / costs[0][2]:.2f}"


def against_release() -> Iterator[str]:
    """Mark 120 students with this checkout and with the latest release, in turns."""
    with tempfile.TemporaryDirectory() as folder:
        packed = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
        zipfile.ZipFile(io.BytesIO(packed)).extractall(Path(folder, "release"))
        programs = [own_command(), [sys.executable, os.path.join(folder, "release", "tetris.py")]]
        export, roster = write_class(Path(folder), 120)
        arguments = ["lab", "mark", export, "--roster", roster, "--out"]
        rounds = [
            [cost_of(*arguments, tempfile.mkdtemp(dir=folder), program=each) for each in programs]
            for _ in range(3)
        ]
    now, then = (median(cost.seconds for cost in each) for each in zip(*rounds))
    yield f"marking 120: {now:.1f} s; at {RELEASE} {then:.1f} s; ratio {now / then:.2f}"


def adding_one(export: Path, out: Path, marking_all: float) -> Iterator[str]:
    """Add an absent student's file by itself, and another's in a new download of the class."""
    late = export.with_name("020260000020.py")
    late.write_text(solution(), encoding="utf-8")
    with zipfile.ZipFile(export) as packed:
        files = {
            name.encode("cp437").decode("gbk"): packed.read(name) for name in packed.namelist()
        }
    export.write_bytes(archive({**files, "第五周/020260000040.py": solution()}))
    for how, path in [("by itself", late), ("in the whole class's zip", export)]:
        seconds = cost_of("lab", "mark", path, "--out", out).seconds
        yield f"adding one student {how}: {seconds:.2f} s; ratio {seconds / marking_all:.3f}"


def at_the_desk(out: Path) -> Iterator[str]:
    """Time the desk in a gradebook in which every student has four entries already."""
    book, window = Gradebook(out), open_window(out.with_name("home"))
    for row in book.rows:
        for field, value in [(CODE_MARK, 1), (CODE_MARK, 2), (LATE_DAYS, 1), (COMMENT, "Good")]:
            book.enter([(row, {field: value})])
    window.open("gradebook", out).open_row()
    desk: Any = window.top

    def held(action: Callable[[], object]) -> float:
        began = perf_counter()
        action()
        window.root.update()
        window.root.winfo_pointerx()  # waits until the X server has drawn it
        return 1000 * (perf_counter() - began)

    def enter() -> None:
        desk.marks.fields[CODE_MARK].words.set("75")
        press(window, "Return")

    times = [(held(enter), held(lambda: press(window, "Next"))) for _ in range(50)]
    reading = held(lambda: Gradebook(out).grades())
    for name, each in zip(("entering a mark", "the next student"), zip(*times)):
        figures = f"{median(each):.0f} ms, at most {max(each):.0f} ms"
        ratio = median(each) / reading
        yield f"{name}: {figures}; reading the gradebook {reading:.0f} ms; ratio {ratio:.2f}"
    yield f"going back to the table, which writes the files: {held(window.pop):.0f} ms"
    window.close()


BUSY_PROGRAM = """import time
def never():
    return 0
def add(a, b):
    return a + b
began, total = time.process_time(), 0
for number in range(3_000_000):
    total = add(total, number)
print(time.process_time() - began)
"""


def debugging() -> Iterator[str]:
    """Compare the CPU that a program measures for itself: under plain Python, and in the Lab."""

    def in_the_lab(file: Path, lines: list[int]) -> float:
        child = ChildProcess("debug", file, {str(file): lines}, is_own=True)
        while child.is_running():
            sleep(0.05)
        child.close()
        return float(child.output)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "busy.py")
        file.write_text(BUSY_PROGRAM)
        rounds = [
            (
                float(subprocess.check_output([sys.executable, file])),
                in_the_lab(file, []),
                in_the_lab(file, [3]),
            )
            for _ in range(7)
        ]
    plain, *others = (median(each) for each in zip(*rounds))
    for name, cpu in zip(
        ("no breakpoint", "a breakpoint in a function that is not called"), others
    ):
        yield f"Run with {name}: {cpu:.2f} s of CPU; Python {plain:.2f} s; ratio {cpu / plain:.2f}"


def plain_loop(file: Path) -> None:
    choose = runpy.run_path(str(file))["ChooseKeys"]
    for seed in game_seeds(1):
        game = InitGame(seed)
        for _ in range(BLOCKS):
            for key in "" if game.is_over else choose(copy_game(game)) + " ":
                GetPlayerInput(game, key)


def contest() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{n}.py") for n in range(1, 7)]
        for n, file in enumerate(files, start=1):
            file.write_text(player(n), encoding="utf-8")
        ours, began = cost_of("contest", *files, "--seed", 1, "--json").cpu, process_time()
        for file in files:
            plain_loop(file)
    plain = process_time() - began
    yield f"CPU of a contest: {ours:.1f} s; plain loop {plain:.1f} s; ratio {ours / plain:.2f}"


def samples() -> Iterator[str]:
    for file in sorted(SAMPLES.glob("*.py")):
        scores = [game.score for game in finish(play_games(file, list(range(1001, 1021)))).games]
        yield f"{file.name} on twenty seeds: median {median(scores)}, lowest {min(scores)}"
    games = finish(play_games(SAMPLES / "four_rows.py", list(range(2001, 2021)))).games
    middle = median_low(game.score for game in games)
    assert middle >= 300, "four_rows.py no longer saves up for four rows"
    assert max(game.position["number"] for game in games) == BLOCKS, "it never lasts a whole game"
    yield f"four_rows.py on twenty other seeds: median {middle}, which must be at least 300"


def race() -> Iterator[str]:
    rates = {}
    for count in (1, 24):
        with tempfile.TemporaryDirectory() as folder:
            window = open_window(Path(folder))
            screen = window.open("race", made_up_contest(Path(folder, "contest"), count))
            screen.cancel_timers()
            began = perf_counter()
            for _ in range(300):
                screen.run(screen.speed * 1000 / 30)
                screen.paint()
                window.root.update()
                window.root.winfo_pointerx()  # waits until the X server has drawn it
            rates[count] = 300 / (perf_counter() - began)
            window.close()
    yield f"frames a second that the race could draw: 24 boards {rates[24]:.0f}; one {rates[1]:.0f}"
