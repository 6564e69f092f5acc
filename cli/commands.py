"""The commands. Each takes the options and returns the exit status.

Each imports what it needs, so that --keys works without Tk and the window is up sooner.
"""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Callable

from cli.in_window import run_window
from cli.options import Options, one_of, refuse, setup_of
from common import VERSION
from common.replay_files import REPLAY_START, load_replay
from common.texts import text
from common.writing import check_output
from engine.match import Setup, summary
from engine.modes import MODES
from engine.problem import Problem

if TYPE_CHECKING:
    from gui.app import App

Command = Callable[[Options], int]
GAME_OPTIONS = ["seed", "level", "board", "blocks", "keys", "rules", "left", "right", "record"]


def choose(options: Options) -> Command:
    flags = {"help": show_help, "version": show_version, "self-test": self_test}
    for flag, command in {**flags, "lab-worker": lab_worker}.items():
        if getattr(options, flag):
            return command
    if options.trace and options.keys is None:
        raise Problem("trace_needs_keys")
    commands = {**dict.fromkeys(MODES, play), "replay": replay, "lab": lab}
    return commands[one_of("tetris", options.command or "classic", list(commands))]


def show_help(options: Options) -> int:
    print(text("usage"))
    return 0


def show_version(options: Options) -> int:
    print(f"Classroom Tetris {VERSION}")
    return 0


def self_test(options: Options) -> int:
    from cli.self_test import run

    return run()


def play(options: Options) -> int:
    """Without a mode, show the menu, unless a position or keys leave no doubt what is wanted."""
    if options.words:
        raise Problem("bad_option", found=options.words[0])
    refuse(options, ["csv"], options.command or "classic")
    is_menu = not options.command and (options.keys, options.board, options.blocks) == (None,) * 3
    widest = max(MODES, key=lambda name: MODES[name].top_level)  # the menu takes any level
    setup = setup_of(options, widest if is_menu else options.command or "classic")
    if options.record:
        check_output(options.record, REPLAY_START)
    if options.keys is not None:
        from cli.by_keys import play_keys

        return play_keys(options, setup)

    def begin(app: App) -> None:
        if is_menu:
            app.go_home()
        else:
            from gui.launch import launch

            launch(app, setup)

    return run_window(options, setup, begin)


def replay(options: Options) -> int:
    if len(options.words) != 1:
        raise Problem("needs_file", command="replay")
    refuse(options, [*GAME_OPTIONS, "csv"], "replay")
    timeline = load_replay(options.words[0])
    if options.json:
        print(json.dumps(summary(timeline.last_match())))
        return 0

    def begin(app: App) -> None:
        from gui.loading import load
        from gui.replay_screen import ReplayScreen

        load(app, timeline.prepare(), lambda _: app.push(ReplayScreen(app, timeline)))

    return run_window(options, Setup(), begin)


def lab(options: Options) -> int:
    from cli.lab_commands import run

    return run(options)


def lab_worker(options: Options) -> int:
    from lab.worker import main

    main(*options.words)
