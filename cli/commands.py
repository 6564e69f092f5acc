"""The commands. Each takes the options and returns the exit status."""

from __future__ import annotations

import json
from typing import Any, Callable

from cli.options import GAME_OPTIONS, Options, allow_only, one_of, player_files, refuse, setup_of
from cli.window_loader import need_tkinter, run_window
from common import VERSION
from common.add_on import ADD_ON
from common.replay_files import REPLAY_START, load_replay
from common.start_check import check_source
from common.texts import text, text_or
from common.writing import check_output
from engine.matches.match import Setup, summary
from engine.matches.modes import MODES
from engine.problem import Problem

Command = Callable[[Options], int]


def choose(options: Options) -> Command:
    flags = {"help": show_help, "version": show_version, "self-test": self_test}
    for flag, command in flags.items():
        if getattr(options, flag):
            return command
    if options.trace and options.keys is None:
        raise Problem("trace_needs_keys")
    commands = {**dict.fromkeys(MODES, play), "replay": replay, **ADD_ON.commands}
    if options.command:
        options.command = one_of("tetris", options.command, list(commands))
    return commands[options.command or "classic"]


def show_help(options: Options) -> int:
    print(text("usage") + text_or("", "usage.course"))
    return 0


def show_version(options: Options) -> int:
    print(f"Classroom Tetris {VERSION}")
    return 0


def self_test(options: Options) -> int:
    need_tkinter()
    from cli.self_test import run

    return run()


def play(options: Options) -> int:
    """Without a mode, show the menu, unless a position or keys leave no doubt what is wanted."""
    check_source()
    if options.words:
        raise Problem("bad_option", found=options.words[0])
    allowed = [*GAME_OPTIONS, "player"] if options.command == "demo" else GAME_OPTIONS
    allow_only(options, allowed, options.command or "classic")
    is_menu = not options.command and (options.keys, options.board, options.blocks) == (None,) * 3
    widest = max(MODES, key=lambda name: MODES[name].top_level)  # the menu takes any level
    setup = setup_of(options, widest if is_menu else options.command or "classic")
    if options.record:
        check_output(options.record, REPLAY_START)
    if any(files := player_files(options)):
        refuse(options, ["keys"], "--player")
        if MODES[setup.mode].rules_name != "classic":
            raise Problem("classic_only")
        return run_window(options, setup, lambda window: window.open("file_game", setup, files))
    if options.keys is not None:
        from cli.by_keys import play_keys  # only now: it loads the inspector's recorder

        return play_keys(options, setup)
    if is_menu:
        return run_window(options, setup, lambda window: window.open("menu"))
    return run_window(options, setup, lambda window: window.start_game(setup))


def replay(options: Options) -> int:
    if len(options.words) != 1:
        raise Problem("needs_file", command="replay")
    allow_only(options, [], "replay")
    check_source()
    timeline = load_replay(options.words[0])
    if options.json:
        print(json.dumps(summary(timeline.last_match())))
        return 0

    def begin(window: Any) -> None:
        window.open("loading", timeline.prepare(), lambda _: window.open("replay", timeline))

    return run_window(options, Setup(), begin)
