"""--self-test: does everything work on this machine? It leaves the player's data alone."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path
from typing import Callable

from cli import console
from common import VERSION, source, texts
from common.add_on import ADD_ON
from common.files import decode
from common.programs import IS_EXE, project_file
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
from gui.window import Window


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
        screen.countdown.skip()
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


def check_files(window: Window) -> None:
    require(source.lines_of("engine/classic.py"), "the source")
    if IS_EXE:
        licences = project_file("LICENSES.txt")
        require("Permission is hereby granted" in licences.read_text("utf-8"), licences)


CHECKS: dict[str, Callable[[Window], None]] = {
    "modes": check_modes,
    "resume": check_resume,
    "languages": check_languages,
    "sounds": check_sounds,
    "inspector": check_inspector,
    "files": check_files,
}


def run_checks(folder: Path) -> dict[str, str]:
    """Return, for each check, what went wrong: "" if nothing did."""
    window = App(Store(folder), Settings(language=texts.language, muted=True)).window
    window.go_to_menu()
    window.root.update()
    results = {"window": ""}
    checks = {**CHECKS, **ADD_ON.self_tests()}
    if not source.is_there() and not project_file("LICENSES.txt").exists():  # a plain exe
        del checks["inspector"], checks["files"]
    for name, check in checks.items():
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
