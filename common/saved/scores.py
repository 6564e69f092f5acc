"""The best results of each mode."""

from __future__ import annotations

import time
from typing import Any, Dict

from common.saved.store import Data, Store
from engine.matches.match import Match
from engine.matches.modes import MODES

MAX_RESULTS = 100  # for each mode
FIELDS = {"score": int, "lines": int, "level": int, "ms": int, "date": str}
Result = Dict[str, Any]


def is_result(value: Any) -> bool:
    return isinstance(value, dict) and all(type(value.get(k)) is FIELDS[k] for k in FIELDS)


def are_scores(data: Data) -> bool:
    tables = data.get("best")
    if not isinstance(tables, dict):
        return False
    return all(isinstance(table, list) and all(map(is_result, table)) for table in tables.values())


def is_race(mode: str) -> bool:
    """With a goal the quickest result is the best; otherwise the highest score."""
    return MODES[mode].rules.goal is not None


def best_results(store: Store, mode: str) -> list[Result]:
    return list(store.read("scores", are_scores).get("best", {}).get(mode, []))


def result_of(match: Match) -> Result | None:
    """Return the entry that a finished game earns, if it earns one."""
    game = match.games[0]
    if match.is_practice or match.mode.players == 2:
        return None
    if game.score == 0 or game.lines < (game.rules.goal or 0):
        return None
    numbers = {"score": game.score, "lines": game.lines, "level": game.level, "ms": match.ms}
    return {**numbers, "date": time.strftime("%Y-%m-%d")}


def add_result(store: Store, mode: str, result: Result) -> None:
    def add(data: Data) -> None:
        table = data.setdefault("best", {}).setdefault(mode, [])
        table.append(result)
        table.sort(key=lambda entry: entry["ms"] if is_race(mode) else -entry["score"])
        del table[MAX_RESULTS:]

    store.change("scores", are_scores, add)


def time_text(ms: float) -> str:
    return f"{int(ms // 60_000)}:{int(ms % 60_000 // 1000):02}.{int(ms % 1000 // 100)}"


def result_text(mode: str, result: Result) -> str:
    return time_text(result["ms"]) if is_race(mode) else str(result["score"])
