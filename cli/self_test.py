"""--self-test: does everything work on this machine? It leaves the player's data alone."""

from __future__ import annotations

import importlib
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING, Callable

from cli import console
from cli.in_window import need_tkinter
from common import VERSION, source, texts
from common.files import decode
from common.programs import IS_EXE
from common.replay_files import load_replay, save_replay
from common.texts import explain, text
from engine.match import Setup, summary
from engine.modes import MODES
from engine.problem import Problem
from engine.ready_positions import POSITIONS
from lab import STUDENT_MODULES
from lab.runner import check_file
from lab.starter import starter_text

if TYPE_CHECKING:
    from gui.app import App


def require(is_true: object, what: object) -> None:
    if not is_true:
        raise AssertionError(what)


def press(app: App, *names: str) -> None:
    from gui.keyboard import Key

    for name in names:
        app.screens[-1].on_key(Key(name))
        app.root.update_idletasks()


def check_modes(app: App) -> None:
    """Play each mode to its end, and see that its replay ends alike."""
    from gui.demo import DemoScreen
    from gui.launch import launch

    for name in MODES:
        screen = launch(app, Setup(name, seed=1))
        screen.timer.now = 0  # past a duel's countdown
        if isinstance(screen, DemoScreen):
            for _ in range(200):
                screen.computer.press()
            require(screen.match.games[0].lines > 0, name)
            screen.hand_over()
        press(app, "a", "w", "d", "s", *["space"] * 40)
        require(screen.match.is_over, name)
        screen.show_result()
        save_replay(Path(app.store.folder, "replay.json"), screen.match)
        again = load_replay(Path(app.store.folder, "replay.json")).last_match()
        require(summary(again) == summary(screen.match), name)
        press(app, "F3", "End", "Escape")
        app.go_home()


def check_resume(app: App) -> None:
    from gui.launch import launch

    screen = launch(app, Setup("modern", seed=1))
    press(app, "c", "space")
    app.go_home()
    press(app, "Return")
    require(app.last_match is not screen.match and app.last_match == screen.match, "continue")
    app.go_home()


def check_languages(app: App) -> None:
    chosen = app.settings.language
    for language in texts.LANGUAGES:
        app.change("language", language)
        app.show_help()
        app.root.update_idletasks()
        app.pop()
        require(app.root.title() == texts.load(language)["title"], language)
    app.change("language", chosen)
    require(decode("■□".encode("gbk")) == decode("■□".encode("utf-16")) == "■□", "GBK")


def check_sounds(app: App) -> None:
    from gui.synth import EFFECTS, wav_bytes

    for name, effect in EFFECTS.items():
        require(len(set(wav_bytes(effect))) > 100, name)
    app.speaker.play("move")
    time.sleep(0.2)
    require(app.speaker.output and app.speaker.output.thread.is_alive(), "output")


def check_inspector(app: App) -> None:
    from gui.inspector.match_steps import MatchSteps
    from gui.positions import PositionsScreen

    for name, position in POSITIONS.items():
        positions = PositionsScreen(app)
        app.push(positions)
        positions.open(name)
        press(app, position.try_key, "F8", "F7", "F6")
        screen = app.screens[-1]
        steps = screen.walk.recording.steps if isinstance(screen, MatchSteps) else []
        require(steps and all(source.line_of(step.file, step.line) for step in steps), name)
        app.go_home()


def check_lab(app: App) -> None:
    """A file with one right function and one endless one, checked in a child and then played."""
    from gui.lab_play import play_student
    from gui.lab_screen import LabScreen

    path = Path(app.store.folder, "学生.py")
    update = "from engine.board import put_block\ndef Update(game):\n"
    update += " rows = copy_grid(game.board); put_block(rows, game.now_block); return rows\n"
    endless = "def BlockMove(game, dy):\n while True: pass\n"
    imports = f"import {', '.join(STUDENT_MODULES)}\n"
    path.write_text(starter_text() + imports + update + endless, encoding="utf-16")
    report = check_file(path)
    require(list(report.statuses.values())[:3] == ["pass", "fail", "missing"], report)
    app.push(LabScreen(app, report))
    play_student(app, report)
    press(app, "space", "a")
    require(app.last_match and app.last_match.locks[0] == 1, "play")
    require(type(app.screens[-1]).__name__ == "FaultDialog", "endless loop")
    app.go_home()


def check_files(app: App) -> None:
    for name in [*STUDENT_MODULES, "tkinter.filedialog"]:
        importlib.import_module(name)
    if IS_EXE:
        top = Path(texts.FOLDER).parent.parent
        require("Permission is hereby granted" in (top / "LICENSES.txt").read_text("utf-8"), top)


CHECKS: dict[str, Callable[[App], None]] = {
    "modes": check_modes,
    "resume": check_resume,
    "languages": check_languages,
    "sounds": check_sounds,
    "inspector": check_inspector,
    "lab": check_lab,
    "files": check_files,
}


def run_checks(folder: Path) -> dict[str, str]:
    """Return, for each check, what went wrong: "" if nothing did."""
    need_tkinter()
    from common.saved.settings import Settings
    from common.saved.store import Store
    from gui.app import App

    app = App(Store(folder), Settings(language=texts.language, muted=True))
    app.go_home()
    app.root.update()
    results = {"window": ""}
    for name, check in CHECKS.items():
        try:
            check(app)
            results[name] = ""
        except Exception as error:
            results[name] = repr(error)
    app.close()
    return results


def run() -> int:
    print(f"Classroom Tetris {VERSION}")
    with tempfile.TemporaryDirectory(prefix="tetris-test-") as folder:
        try:
            results = run_checks(Path(folder))
        except Problem as problem:
            results = {"window": explain(problem)}
    for name, trouble in results.items():
        status = text("status.fail" if trouble else "status.pass")
        print(f"{status}  {text(f'self_test.{name}')}  {trouble}".rstrip())
    has_failed = any(results.values())
    print(text("self_test.failed" if has_failed else "self_test.passed"))
    console.finish(seconds=12)
    return int(has_failed)
