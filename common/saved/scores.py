"""The records: each mode's best results, the replays of its top five, and who has won duels."""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress
from typing import Any, Dict

from common.replay_files import replay_text
from common.saved.bindings import sides_of
from common.saved.store import Data, Store
from common.writing import write_bytes
from engine.matches.match import HUMAN, Match
from engine.matches.modes import MODES

MAX_RESULTS = 100  # for each mode
TOP = 5  # this many are shown, take a name, and keep their replays
MAX_NAME = 16
FIELDS = {"score": int, "lines": int, "level": int, "ms": int, "date": str, "name": str, "id": str}
NEW_IN_FORMAT_2 = {"name": "", "id": ""}  # a result of format 1 has no name and no replay
Result = Dict[str, Any]


def is_result(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    result = {**NEW_IN_FORMAT_2, **value}
    return all(type(result.get(name)) is kind for name, kind in FIELDS.items())


def are_scores(data: Data) -> bool:
    tables, wins = data.get("best", {}), data.get("wins", {})
    return (
        isinstance(tables, dict)
        and all(isinstance(each, list) and all(map(is_result, each)) for each in tables.values())
        and isinstance(wins, dict)
        and all(type(count) is int for count in wins.values())
        and isinstance(data.get("name", ""), str)
    )


def is_race(mode: str) -> bool:
    """With a goal the quickest result is the best; otherwise the highest score."""
    return MODES[mode].rules.goal is not None


def best_results(store: Store, mode: str) -> list[Result]:
    table = store.read("scores", are_scores).get("best", {}).get(mode, [])
    return [{**NEW_IN_FORMAT_2, **result} for result in table]


def place_of(store: Store, mode: str, result_id: str) -> int | None:
    """Return 1 for the best result, and so on. Below the top five there is no place."""
    top = [result["id"] for result in best_results(store, mode)[:TOP]]
    return top.index(result_id) + 1 if result_id and result_id in top else None


def beats_the_record(store: Store, match: Match) -> bool:
    """Is a game that is still running already ahead of its mode's best result?"""
    best = best_results(store, match.setup.mode)[:1]
    return bool(best) and match.games[0].score > best[0]["score"]


def record_game(store: Store, match: Match) -> str:
    """Note how a finished match went. Return the id of its result, or "" if it has earned none."""
    game, mode = match.games[0], match.setup.mode
    if match.is_practice:
        return ""
    if match.mode.players == 2:
        count_win(store, match)
        return ""
    if game.score == 0 or game.lines < (game.rules.goal or 0):
        return ""
    result: Result = {"score": game.score, "lines": game.lines, "level": game.level, "ms": match.ms}
    result_id = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
    result.update(date=time.strftime("%Y-%m-%d"), name=latest_name(store), id=result_id)
    add_result(store, mode, result)
    if place_of(store, mode, result_id):
        keep_replay(store, match, result)
    return result_id


def add_result(store: Store, mode: str, result: Result) -> None:
    def add(data: Data) -> None:
        table = data.setdefault("best", {}).setdefault(mode, [])
        table.append(result)
        table.sort(key=lambda entry: entry["ms"] if is_race(mode) else -entry["score"])
        del table[MAX_RESULTS:]

    store.change("scores", are_scores, add)


# Names.


def latest_name(store: Store) -> str:
    return tidy_name(store.read("scores", are_scores).get("name", ""))


def tidy_name(typed: str) -> str:
    return " ".join(typed.split())[:MAX_NAME]


def give_name(store: Store, mode: str, result_id: str, name: str) -> None:
    """Put a name on a result, and remember it for the next one."""

    def rename(data: Data) -> None:
        data["name"] = name
        for result in data.get("best", {}).get(mode, []):
            if result.get("id") == result_id:
                result["name"] = name

    store.change("scores", are_scores, rename)


# Replays.


def replay_path(store: Store, result: Result) -> str:
    """Return where a result's replay belongs. An id that we did not make names no file."""
    is_ours = re.fullmatch(r"\d{8}-\d{6}-[0-9a-f]{6}", result["id"])
    return store.path(f"best-{result['id']}.json") if is_ours else ""


def keep_replay(store: Store, match: Match, result: Result) -> None:
    """Write a new result's replay, and delete the one that it has pushed out of the top five."""
    with store.writing():
        write_bytes(replay_path(store, result), replay_text(match).encode())
    if not store.has_unsaved("scores"):  # or the file would still have that one among its five
        for beaten in best_results(store, match.setup.mode)[TOP:]:
            with suppress(OSError):
                os.remove(replay_path(store, beaten))


# Duels.


def wins(store: Store) -> dict[str, int]:
    """Return how often people have won: as "left" or "right", or against "easy" and so on."""
    return dict(store.read("scores", are_scores).get("wins", {}))


def count_win(store: Store, match: Match) -> None:
    winner, seats = match.winner, match.setup.seats
    if not isinstance(winner, int) or seats[winner] != HUMAN or any(match.names):
        return
    kind = sides_of(match.mode)[winner] if seats[1 - winner] == HUMAN else seats[1 - winner]

    def count(data: Data) -> None:
        counts = data.setdefault("wins", {})
        counts[kind] = counts.get(kind, 0) + 1

    store.change("scores", are_scores, count)


# As text.


def time_text(ms: float) -> str:
    return f"{int(ms // 60_000)}:{int(ms % 60_000 // 1000):02}.{int(ms % 1000 // 100)}"


def result_text(mode: str, result: Result) -> str:
    return time_text(result["ms"]) if is_race(mode) else str(result["score"])
