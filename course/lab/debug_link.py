"""Carry recordings from a running program to the Lab, as files in the child process's folder."""

from __future__ import annotations

import json
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Dict, List, NamedTuple

from common.source import FILES
from common.writing import write_bytes
from course.lab.recorder import Moment, Stop

STOP, ERROR, GO = "stop.json", "error.json", "go.json"
Breakpoints = Dict[str, List[int]]  # the clicked lines of each file


class Report(NamedTuple):
    """A recording as the Lab gets it, with the text of its files when the program started."""

    stop: Stop
    sources: dict[str, list[str]]

    @property
    def moment(self) -> Moment:
        return self.stop.moments[self.stop.start]


def send(path: Path, stop: Stop) -> None:
    """Write a recording. Most values stay the same from line to line, so each is written once."""
    numbers: dict[object, int] = {}
    moments = [
        [*each[:4], [numbers.setdefault(item, len(numbers)) for item in each.variables.items()]]
        for each in stop.moments
    ]
    sources = {each.file: FILES.get(each.file, []) for each in stop.moments}
    data = {"moments": moments, "values": list(numbers), "sources": sources, "rest": stop[1:]}
    write_bytes(path, json.dumps(data).encode())


def receive(path: Path) -> Report | None:
    data = take(path)
    if not data:
        return None
    values = [(name, tuple(lines)) for name, lines in data["values"]]
    moments = [
        Moment(file, line, function, depth, dict(values[number] for number in variables))
        for file, line, function, depth, variables in data["moments"]
    ]
    return Report(Stop(moments, *data["rest"]), data["sources"])


def take(path: Path) -> Any:
    """Read a message and remove it. Return None if there is none yet."""
    with suppress(OSError, ValueError):
        data = json.loads(path.read_bytes())
        path.unlink()
        return data
    return None


def let_go_on(folder: Path, breakpoints: Breakpoints | None) -> None:
    """Let the waiting program go on, with these breakpoints. With None it never stops again."""
    write_bytes(folder / GO, json.dumps({"breakpoints": breakpoints}).encode())


def wait_for_the_lab(folder: Path) -> Breakpoints | None:
    while not (answer := take(folder / GO)):
        time.sleep(0.03)
    breakpoints: Breakpoints | None = answer["breakpoints"]
    return breakpoints
