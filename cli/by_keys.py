"""--keys: play without a window and without gravity, then print the result."""

from __future__ import annotations

import json
from functools import partial
from itertools import zip_longest
from types import ModuleType

from cli.options import Options
from common import source
from common.replay_files import save_replay
from common.source import line_of
from common.texts import text
from engine.board import as_text
from engine.matches.match import Input, Match, Setup, play, start, summary
from engine.problem import Problem
from engine.tracing.trace import record

KEY_MS = 200  # the pace at which a replay shows the keys


def play_keys(options: Options, setup: Setup, rule_set: ModuleType | None = None) -> int:
    if options.trace:
        source.require()
    match = start(setup, rule_set)
    match.is_practice = True  # there is no clock to play against
    if len(options.keys) != len(match.games):
        raise Problem("keys_twice" if len(match.games) == 2 else "keys_once")
    for turn in zip_longest(*options.keys):  # in a duel the players' keys alternate
        for player, key in enumerate(turn):
            if key is not None:
                move = Input(match.ms + KEY_MS, (player,), key)
                (play_traced if options.trace else play)(match, move)
    if options.record:
        save_replay(options.record, match)
    for game in match.games:
        print("\n".join(as_text(match.rule_set.Update(game))))
        numbers = text("keys.result", score=game.score, rows=game.lines, level=game.level)
        print(numbers + (text("keys.over") if game.is_over else ""))
    if options.json:
        print(json.dumps(summary(match)))
    return 0


def play_traced(match: Match, move: Input) -> None:
    recording = record(partial(play, match, move), match.games)
    for step in recording.steps:
        if "return" not in step.variables:
            print(f"{step.file}:{step.line}: {line_of(step.file, step.line).strip()}")
    if recording.error:
        raise recording.error
