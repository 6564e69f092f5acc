"""Write and read replay files.

A long replay takes seconds to check and to play through, so the readers are generators: they yield
how far they are, from 0 to 1, and the window can draw in between.
"""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import Any, Generator

from common.files import KB, FileName, file_errors, read_json
from common.tasks import run_to_end
from common.writing import write_output
from engine.matches import replay
from engine.matches.match import MAX_INPUTS, Match
from engine.matches.timeline import Timeline
from engine.problem import Problem

MAX_REPLAY_BYTES = 16 * KB * KB
INPUTS_AT_ONCE = 2000  # that are checked before the window draws again
REPLAY_START = re.compile(r'\s*\{[^{}]*"format"\s*:\s*"' + replay.FORMAT)


def save_replay(path: FileName, match: Match) -> None:
    write_output(path, replay_text(match).encode(), REPLAY_START)


def replay_text(match: Match) -> str:
    """Return a match as JSON.

    A game is saved while it is played. Making a list of every input for json.dumps would stop a
    long game for a moment, so the inputs are joined as text.
    """
    if len(match.inputs) > MAX_INPUTS:
        raise Problem("replay_too_long", most=MAX_INPUTS)
    start = json.dumps(replay.to_data(replace(match, inputs=[])), separators=(",", ":"))
    names = {players: name for name, players in replay.PLAYERS.items()}
    keys = {key: json.dumps(key) for key in {move.key for move in match.inputs}}
    inputs = [f'[{ms},"{names[players]}",{keys[key]}]' for ms, players, key in match.inputs]
    return start.replace('"inputs":[]', f'"inputs":[{",".join(inputs)}]')


def load_replay(path: FileName) -> Timeline:
    """Read a replay in one go."""
    return run_to_end(read_replay(path))


def open_replay(path: FileName) -> Generator[float, None, Timeline]:
    """Read a replay and play it through, step by step."""
    timeline = yield from read_replay(path)
    yield from timeline.prepare()
    return timeline


def read_replay(path: FileName) -> Generator[float, None, Timeline]:
    with file_errors(path):
        return (yield from timeline_from(read_json(path, MAX_REPLAY_BYTES)))


def timeline_from(data: Any) -> Generator[float, None, Timeline]:
    """Check the data of a replay, step by step."""
    yield 0
    match = replay.match_from(data)
    timeline, entries = Timeline(match, []), data["inputs"]
    for first in range(0, len(entries), INPUTS_AT_ONCE):
        replay.add_inputs(
            timeline.inputs, entries[first : first + INPUTS_AT_ONCE], len(match.games)
        )
        yield 0
    return timeline
