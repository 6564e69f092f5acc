"""The unfinished game, which the menu offers to continue.

A game is one file, and the file moves:

    unfinished.json    the game that was last left
    playing-1.json     the game in an open window, which holds playing-1.lock

Continuing renames the first to the second, so only one window can have the game. Leaving renames
it back. A restart or the end removes the window's own file, and never a game that was left.
If a window dies, its lock is free, and the next menu treats its game as left.
"""

from __future__ import annotations

import os
import re
from contextlib import suppress
from itertools import count
from typing import IO, Any, Generator, NamedTuple

from common.files import parse_json, read_json, read_text
from common.replay_files import MAX_REPLAY_BYTES, replay_text, timeline_from
from common.saved.locks import try_lock
from common.saved.store import VERSION, Data, Store
from common.writing import rename_over, write_bytes
from engine.matches import replay
from engine.matches.match import Match
from engine.matches.timeline import Timeline
from engine.problem import Problem

PLAYING = r"playing-\d+\.json"


class SavedGame(NamedTuple):
    """What the menu says about the unfinished game."""

    mode: str
    ms: int


def describe(data: Data) -> SavedGame:
    """Describe a replay. A long one has many inputs, so look at the last alone."""
    match = replay.match_from(data)
    last = replay.read_inputs(data["inputs"][-1:], len(match.games))
    return SavedGame(match.setup.mode, last[0].ms if last else 0)


def is_valid(data: Data) -> bool:
    try:
        if data["replay"] is not None:
            describe(data["replay"])
    except KeyError:
        return False
    except Problem as problem:
        return problem.name == "other_rules"
    return True


def file_content(match: Match) -> str:
    return f'{{"replay": {replay_text(match)}, "version": {VERSION}}}'


class UnfinishedGames:
    """One window's own game file, and its view of the game that was last left."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.lock: IO[str] | None = None
        # If the folder cannot be written, this stands in for unfinished.json. "" is no game.
        self.in_memory: str | None = None

    def saved_game(self) -> SavedGame | None:
        """Describe the game that was last left."""
        data: Any = {}
        if self.in_memory:
            data = parse_json(self.in_memory)
        elif self.in_memory is None:
            self.rescue()
            try:
                data = self.saved_file()[1]
            except Problem as problem:
                self.store.warn(problem)
        if not data.get("replay"):
            return None
        try:
            return describe(data["replay"])
        except Problem:  # it has another board or other blocks, and waits for those to come back
            return None

    def take(self) -> Generator[float, None, Timeline]:
        """Make the left game this window's own, and load it. If that is cancelled, put it back."""
        if not self.saved_game():
            raise Problem("continued_elsewhere")
        was_in_memory, content = self.in_memory, self.in_memory or self.take_file()
        if was_in_memory:
            self.in_memory = ""
        try:
            timeline = yield from timeline_from(parse_json(content)["replay"])
            yield from timeline.prepare()
        except GeneratorExit:
            self.in_memory = was_in_memory
            self.move_to_saved()
            raise
        except Problem:
            if self.lock and os.path.exists(self.own_file()):
                self.store.set_aside(self.own_file())
            raise
        return timeline

    def take_file(self) -> str:
        path = self.saved_file()[0]
        with self.store.writing(), suppress(FileNotFoundError):
            rename_over(path, self.own_file())
            return read_text(self.own_file(), MAX_REPLAY_BYTES)
        if not os.path.exists(path):
            raise Problem("continued_elsewhere")
        self.in_memory = ""  # the file cannot be moved, so do not offer it again
        return read_text(path, MAX_REPLAY_BYTES)

    def save(self, match: Match) -> bool:
        """Write the game that is being played, in case this window dies. Return if that worked."""
        with self.store.writing():
            write_bytes(self.own_file(), file_content(match).encode())
            return True
        return False

    def leave(self, match: Match) -> None:
        """Make this the game that was last left."""
        is_saved = self.save(match)
        if self.move_to_saved() and is_saved:
            self.in_memory = None
        else:
            with suppress(Problem):  # too long to save, as the player has been told
                self.in_memory = file_content(match)

    def discard(self) -> None:
        """Forget the game that was being played: it has ended, or is being restarted."""
        if self.lock:
            with self.store.writing(), suppress(FileNotFoundError):
                os.remove(self.own_file())

    def close(self) -> None:
        """Try once more to write a game that is only in memory, and free the lock."""
        if self.in_memory:
            with self.store.writing():
                write_bytes(self.saved_file()[0], self.in_memory.encode())
        if self.lock:
            self.lock.close()

    # The files.

    def saved_file(self) -> tuple[str, Data]:
        return self.store.load(
            "unfinished", is_valid, lambda path: read_json(path, MAX_REPLAY_BYTES)
        )

    def own_file(self) -> str:
        """Return the name of this window's file. The first call takes a number that is free."""
        numbers = count(1)
        while not self.lock:
            name = self.store.path(f"playing-{next(numbers)}")
            if not os.path.exists(f"{name}.json"):
                self.lock = try_lock(f"{name}.lock")
        return os.path.splitext(self.lock.name)[0] + ".json"

    def move_to_saved(self) -> bool:
        if self.lock and os.path.exists(self.own_file()):
            self.rescue()  # first, because those games were left earlier
            with self.store.writing():
                rename_over(self.own_file(), self.saved_file()[0])
                return True
        return False

    def rescue(self) -> None:
        """Treat the games of windows that have died as left, the latest last."""
        with suppress(OSError, Problem):
            names = [n for n in os.listdir(self.store.folder) if re.fullmatch(PLAYING, n)]
            for path in sorted(map(self.store.path, names), key=os.path.getmtime):
                if lock := try_lock(os.path.splitext(path)[0] + ".lock"):
                    with lock:
                        rename_over(path, self.saved_file()[0])
