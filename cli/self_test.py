"""--self-test: does everything work on this machine? It leaves the player's data alone."""

from __future__ import annotations

import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any, Callable

from cli import console
from common import VERSION, source, texts
from common.files import decode
from common.programs import IS_EXE
from common.replay_files import load_replay, save_replay
from common.saved.settings import Settings
from common.saved.store import Store
from common.texts import explain, text
from engine.matches.match import Setup, summary
from engine.matches.modes import MODES
from engine.matches.ready_positions import POSITIONS
from engine.problem import Problem
from gui.app import App
from gui.game.demo import DemoScreen
from gui.input.keyboard import Key
from gui.inspector.match_steps import MatchSteps
from gui.sound.synth import EFFECTS, wav_bytes
from gui.teacher.marks_screen import MarksScreen
from gui.window import Window
from lab import STUDENT_MODULES
from lab.assignment import DEFAULT
from lab.contest.games import BLOCK_MS, BLOCKS, SAMPLES
from lab.contest.ranking import Contest
from lab.contest.starter import player_starter
from lab.jobs import finish
from lab.marking.handout import write_assignment
from lab.marking.marker import Marking
from lab.marking.workbook import workbook_bytes
from lab.source_files import write_new
from lab.starter.writer import starter_text


def require(is_true: object, what: object) -> None:
    if not is_true:
        raise AssertionError(what)


def press(window: Window, *names: str) -> None:
    for name in names:
        window.top.on_key(Key(name))
        window.root.update_idletasks()


def check_modes(window: Window) -> None:
    """Play each mode to its end, and see that its replay ends alike."""
    for name in MODES:
        screen = window.start_game(Setup(name, seed=1))
        screen.clock.set_time(0)  # past a duel's countdown
        if isinstance(screen, DemoScreen):
            for _ in range(200):
                screen.apply_input((0,), screen.computer.next_key(screen.match.games[0]))
            require(screen.match.games[0].lines > 0, name)
            screen.hand_over()
        press(window, "a", "w", "d", "s", *["space"] * 40)
        require(screen.match.is_over, name)
        screen.show_result()
        save_replay(Path(window.store.folder, "replay.json"), screen.match)
        again = load_replay(Path(window.store.folder, "replay.json")).last_match()
        require(summary(again) == summary(screen.match), name)
        press(window, "F3", "End", "Escape")
        window.go_to_menu()


def check_resume(window: Window) -> None:

    screen = window.start_game(Setup("modern", seed=1))
    press(window, "c", "space")
    window.go_to_menu()
    press(window, "Return")
    while window.last_match is screen.match and len(window.screens) > 1:  # it is loading
        window.root.update()
    require(window.last_match is not screen.match and window.last_match == screen.match, "continue")
    window.go_to_menu()


def check_languages(window: Window) -> None:
    chosen = window.settings.language
    for language in texts.LANGUAGES:
        window.change_setting("language", language)
        window.toggle_help()
        window.root.update_idletasks()
        window.open("settings")
        window.root.update_idletasks()
        window.go_to_menu()
        require(window.root.title() == text("title"), language)
    window.change_setting("language", chosen)
    require(decode("■□".encode("gbk")) == decode("■□".encode("utf-16")) == "■□", "GBK")


def check_sounds(window: Window) -> None:
    for name, effect in EFFECTS.items():
        require(len(set(wav_bytes(effect))) > 100, name)
    window.speaker.play("move")
    time.sleep(0.2)
    require(window.speaker.output and window.speaker.output.thread.is_alive(), "output")


def check_inspector(window: Window) -> None:
    for name, position in POSITIONS.items():
        window.open("positions").open_ready(name)
        press(window, position.try_key, "F8", "F7", "F6")
        screen = window.top
        steps = screen.walk.recording.steps if isinstance(screen, MatchSteps) else []
        require(steps and all(source.line_of(step.file, step.line) for step in steps), name)
        window.go_to_menu()


def check_lab(window: Window) -> None:
    """Type one right function and one endless one into a starter. Check it, and run a file."""
    path = Path(window.store.folder, "学生.py")
    lab = window.open("lab")
    lab.open(str(path), starter_text())
    update = "def Update(game):\n rows = copy_grid(game.board)\n"
    update += (
        " for x, y in cells(game.now_block): rows[max(x, 0)][y] = '#' if x >= 0 else rows[0][y]\n"
    )
    lab.editor.text.insert(
        "end", update + " return rows\ndef BlockMove(game, dy):\n while 1: pass\n"
    )
    lab.save_and_check()
    wait_while(lab, lambda: lab.session.check)
    report = lab.session.report
    require(list(report.statuses.values())[:3] == ["pass", "fail", "missing"], report)
    require(not report.notes, report.notes)

    lab.editor.set_content(f"import {', '.join(STUDENT_MODULES)}\nprint('方块')", can_undo=False)
    lab.start("run")
    wait_while(lab, lambda: lab.session.program)
    require(lab.session.output("") == "方块", lab.session.output(""))
    window.go_to_menu()


def wait_while(lab: Any, is_busy: Callable[[], object]) -> None:
    give_up = time.perf_counter() + 60
    while is_busy() and time.perf_counter() < give_up:
        time.sleep(0.05)
        lab.poll()


def check_guide(window: Window) -> None:
    """Turn every page, and open a source file."""
    guide = window.open("guide")
    for number in guide.list_box.choices:
        guide.choose_entry(number)
        require(len(guide.view.text.get("1.0", "end")) > 500, guide.page)
    guide.go_to("guide/12-canvas")
    require(guide.view.images, "a picture")
    guide.follow("source:examples/tiny_window.py")
    reader: Any = window.top
    require("class TinyWindow" in reader.text_box.text.get("1.0", "end"), "the source")
    window.go_to_menu()


def check_marking(window: Window) -> None:
    """Set an assignment, and mark a zip of one right and one empty file against a workbook."""
    folder = Path(window.store.folder)
    assignment = DEFAULT._replace(width=8, marks={"BlockMove": 1})
    _, starter, _ = write_assignment(folder / "a.ini", assignment, texts.language)
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("10001-学生.py", starter_text(assignment._replace(marks={"Update": 1})))
        archive.write(starter, "10002.py")
    roster = [["ID", "Name"], ["10001", "学生"], ["10002", "B"], ["10003", "C"]]
    (folder / "roster.xlsx").write_bytes(workbook_bytes(roster))
    marking = Marking(folder / "class.zip", folder / "roster.xlsx", assignment, folder / "marks")
    finish(marking.run(lambda *progress: None))
    require([row.mark for row in marking.rows] == [100, 0, None], marking.rows)
    window.push(MarksScreen(window, folder / "marks"))
    window.go_to_menu()


def check_contest(window: Window) -> None:
    """The starter, which is soon out, competes with a player that fails."""
    folder = Path(window.store.folder)
    for name, code in [
        ("first.py", player_starter()),
        ("broken.py", "def ChooseKeys(game): 1 / 0"),
    ]:
        write_new(folder / name, code)
    contest = Contest([folder / "first.py", folder / "broken.py"], None, 1, folder / "contest")
    finish(contest.run(lambda *progress: None))
    first, broken = contest.entries
    require(first.score > 0 and not first.notes and "error" in broken.notes, contest.entries)
    race = window.open("race", folder / "contest")
    race.run(BLOCKS * BLOCK_MS)
    require(race.order[0].game.score == first.score, "the race")
    require(len(list(SAMPLES.glob("*.py"))) == 2, SAMPLES)
    window.go_to_menu()


def check_files(window: Window) -> None:
    require(source.lines_of("engine/classic.py"), "the source")
    if IS_EXE:
        top = Path(texts.FOLDER).parent.parent
        require("Permission is hereby granted" in (top / "LICENSES.txt").read_text("utf-8"), top)


CHECKS: dict[str, Callable[[Window], None]] = {
    "modes": check_modes,
    "resume": check_resume,
    "languages": check_languages,
    "sounds": check_sounds,
    "inspector": check_inspector,
    "lab": check_lab,
    "guide": check_guide,
    "marking": check_marking,
    "contest": check_contest,
    "files": check_files,
}


def run_checks(folder: Path) -> dict[str, str]:
    """Return, for each check, what went wrong: "" if nothing did."""
    window = App(Store(folder), Settings(language=texts.language, muted=True)).window
    window.go_to_menu()
    window.root.update()
    results = {"window": ""}
    for name, check in CHECKS.items():
        try:
            check(window)
            results[name] = ""
        except Exception as error:
            results[name] = repr(error)
    window.close()
    return results


def run() -> int:
    print(f"Classroom Tetris {VERSION}")
    with tempfile.TemporaryDirectory(prefix="tetris-test-") as folder:
        try:
            results = run_checks(Path(folder))
        except Problem as problem:
            results = {"window": explain(problem)}
    for name, error in results.items():
        status = text("status.fail" if error else "status.pass")
        print(f"{status}  {text(f'self_test.{name}')}  {error}".rstrip())
    has_failed = any(results.values())
    print(text("self_test.failed" if has_failed else "self_test.passed"))
    console.finish(seconds=12)
    return int(has_failed)
