"""The positions that somebody has drawn, in positions.json. Each is saved under its name."""

from __future__ import annotations

from typing import Any

from common.saved.store import Data, Store
from engine.matches.ready_positions import Position

MAX_NAME, MAX_BLOCKS, MAX_KEYS = 30, 12, 200  # characters


def is_position(entry: Any) -> bool:
    if not isinstance(entry, dict) or not isinstance(entry.get("board"), list):
        return False
    parts = [entry.get("mode"), entry.get("blocks"), entry.get("keys"), *entry["board"]]
    return all(isinstance(part, str) and len(part) <= MAX_KEYS for part in parts)


def is_valid(data: Data) -> bool:
    entries = data.get("positions")
    return isinstance(entries, dict) and all(map(is_position, entries.values()))


def saved_positions(store: Store) -> dict[str, Position]:
    entries = store.read("positions", is_valid).get("positions", {})
    return {
        name: Position(entry["mode"], entry["board"], entry["blocks"], entry["keys"])
        for name, entry in entries.items()
    }


def save_position(store: Store, name: str, position: Position) -> None:
    entry = {part: getattr(position, part) for part in ("mode", "board", "blocks", "keys")}
    store.change(
        "positions", is_valid, lambda data: data.setdefault("positions", {}).update({name: entry})
    )


def delete_position(store: Store, name: str) -> None:
    store.change(
        "positions", is_valid, lambda data: data.setdefault("positions", {}).pop(name, None)
    )
