"""Replay files.

A long replay takes seconds to read, so the readers are generators: they yield how far they are,
from 0 to 1, and the window can draw in between. The inputs are nearly all of a file, so they are
cut out of its text and read in pieces. What is left, with only the last input, is the "outline".
"""

from __future__ import annotations

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generator, Iterator

from common.files import KB, FileName, file_errors, parse_json, read_text
from common.tasks import run_to_end
from common.writing import write_output
from engine.matches import replay
from engine.matches.match import MAX_INPUTS, Match
from engine.matches.timeline import Timeline
from engine.problem import Problem

MAX_REPLAY_BYTES = 16 * KB * KB
PIECE = 8 * KB
REPLAY_START = re.compile(r'\s*\{[^{}]*"format"\s*:\s*"' + replay.FORMAT)
FIRST_INPUT = re.compile(r'"inputs"\s*:\s*\[\s*')
INPUT = re.compile(r'\[\s*\d+\s*,\s*"')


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
        return (yield from parse_replay(read_text(path, MAX_REPLAY_BYTES)))


def parse_replay(content: str, inside: str = "") -> Generator[float, None, Timeline]:
    """Read the text of a replay, or of a JSON object that has one `inside` under that name."""
    yield 0
    data = outline_of(content)[inside] if inside else outline_of(content)
    match, _ = replay.from_data(data)
    timeline = Timeline(match, [])
    for entries in input_pieces(content):
        replay.add_inputs(timeline.inputs, entries, len(match.games))
        yield 0
    replay.add_inputs(timeline.inputs, data["inputs"], len(match.games))
    return timeline


def inputs_span(content: str) -> tuple[int, int]:
    """Return where the first input and the last input begin. (0, 0) if there is nothing to cut."""
    first = FIRST_INPUT.search(content)
    if not first or len(content) < PIECE:
        return 0, 0
    last = [found.start() for found in INPUT.finditer(content, len(content) - PIECE)]
    return (first.end(), last[-1]) if last and last[-1] > first.end() else (0, 0)


def outline_of(content: str) -> Any:
    start, end = inputs_span(content)
    line_ends = "\n" * content.count("\n", start, end)  # so that an error names the right line
    return parse_json(content[:start] + line_ends + content[end:])


def input_pieces(content: str) -> Iterator[list[Any]]:
    """Yield lists of the inputs that the outline lacks."""
    start, end = inputs_span(content)
    line = 1 + content.count("\n", 0, start)
    while start < end:
        found = INPUT.search(content, start + PIECE)
        piece = content[start : min(found.start(), end) if found else end]
        yield parse_json(f"[{piece}0]", line)[:-1]  # the piece ends with a comma
        start, line = start + len(piece), line + piece.count("\n")


def read_outline(path: FileName) -> Any:
    """Return a file's outline. Of a long file, only the two ends are read."""
    with file_errors(path):
        if 2 * PIECE < os.path.getsize(path) <= MAX_REPLAY_BYTES:
            with open(path, "rb") as file, suppress(UnicodeDecodeError, Problem):
                start = file.read(PIECE)
                file.seek(-PIECE, os.SEEK_END)
                ends = (start + file.read()).decode("utf-8-sig")
                if inputs_span(ends) != (0, 0):
                    return outline_of(ends)
        return outline_of(read_text(path, MAX_REPLAY_BYTES))
