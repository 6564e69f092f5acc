"""Read and write lab.json, which holds the Lab's latest file and each file's unsaved work."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from common.saved.store import Data, Store
from common.texts import printable


class Draft(NamedTuple):
    """Unsaved work on a file."""

    text: str
    base: str  # what the file held when the work began


def is_valid(data: Data) -> bool:
    """Return whether the data from lab.json has the expected structure."""
    drafts = data.get("drafts")
    if not isinstance(data.get("file"), str) or not isinstance(drafts, dict):
        return False
    pairs = all(isinstance(each, list) and len(each) == 2 for each in drafts.values())
    return pairs and all(isinstance(part, str) for each in drafts.values() for part in each)


def latest_file(store: Store) -> Path | None:
    name = store.read("lab", is_valid).get("file")
    return Path(printable(name)) if name else None


def read_draft(store: Store, path: Path) -> Draft | None:
    pair = store.read("lab", is_valid).get("drafts", {}).get(str(path))
    return Draft(*map(printable, pair)) if pair else None


def write_draft(store: Store, path: Path, draft: Draft | None) -> None:
    """Record `path` as the latest file, and store its draft. None deletes the draft."""

    def edit(data: Data) -> None:
        data["file"] = str(path)
        data.setdefault("drafts", {}).pop(str(path), None)
        if draft:
            data["drafts"][str(path)] = list(draft)

    store.change("lab", is_valid, edit)
