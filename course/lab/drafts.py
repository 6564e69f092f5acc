"""Keep the Lab's unsaved work in drafts.json, and the name of its latest file in lab.json.

Every open Lab stores its draft under a key of its own, so two Labs never overwrite each other.
"""

from __future__ import annotations

import os
import uuid
from pathlib import Path
from typing import NamedTuple

from common.saved.store import Data, Store
from common.texts import printable

OLD_KEY = "lab.json"  # earlier releases kept one draft for each path in that file


class Draft(NamedTuple):
    """Unsaved work on a file."""

    text: str
    base: str | None  # what the file held when the work began; None if it was an earlier file
    time: str = ""  # the local date and time when it was stored, if that is known


def is_valid_lab_file(data: Data) -> bool:
    drafts = data.get("drafts")
    if not isinstance(data.get("file"), str) or not isinstance(drafts, dict):
        return False
    pairs = all(isinstance(each, list) and len(each) == 2 for each in drafts.values())
    return pairs and all(isinstance(part, str) for each in drafts.values() for part in each)


def is_valid_drafts_file(data: Data) -> bool:
    drafts = data.get("drafts")
    return isinstance(drafts, dict) and all(
        isinstance(each, dict) and isinstance(each.get(name), str)
        for each in drafts.values()
        for name in ("file", "text", "time")
    )


def latest_file(store: Store) -> Path | None:
    name = store.read("lab", is_valid_lab_file).get("file")
    return Path(printable(name)) if name else None


def set_latest_file(store: Store, path: Path) -> None:
    def edit(data: Data) -> None:
        data.update(file=str(path), drafts=data.get("drafts", {}))

    store.change("lab", is_valid_lab_file, edit)


def new_key() -> str:
    return uuid.uuid4().hex


def read_drafts(store: Store, path: Path) -> dict[str, Draft]:
    """Return a file's drafts by key, the newest first."""
    name = os.path.abspath(path)
    stored = store.read("drafts", is_valid_drafts_file).get("drafts", {})
    drafts = {
        key: Draft(printable(each["text"]), each.get("base"), each["time"])
        for key, each in reversed(stored.items())
        if os.path.normcase(each["file"]) == os.path.normcase(name)
    }
    if pair := store.read("lab", is_valid_lab_file).get("drafts", {}).get(name):
        drafts[OLD_KEY] = Draft(printable(pair[0]), pair[1])
    return drafts


def write_draft(store: Store, path: Path, key: str, draft: Draft) -> None:
    def edit(data: Data) -> None:
        data.setdefault("drafts", {}).pop(key, None)  # so that the newest is always last
        data["drafts"][key] = {"file": os.path.abspath(path), **draft._asdict()}

    store.change("drafts", is_valid_drafts_file, edit)


def delete_draft(store: Store, path: Path, key: str, draft: Draft) -> None:
    """Delete a draft, unless another Lab has changed its text since it was read."""

    def edit(data: Data) -> None:
        stored = data.setdefault("drafts", {}).get(key)
        if stored and printable(stored["text"]) == printable(draft.text):
            del data["drafts"][key]

    def edit_lab_file(data: Data) -> None:
        data.get("drafts", {}).pop(os.path.abspath(path), None)

    if key != OLD_KEY:
        store.change("drafts", is_valid_drafts_file, edit)
    elif not store.has_unsaved("drafts"):  # or its new copy might exist only in memory
        store.change("lab", is_valid_lab_file, edit_lab_file)


def detach_drafts(store: Store, path: Path) -> None:
    """A new file has this path. The drafts of the earlier one must never come back unasked."""
    for key, draft in reversed(read_drafts(store, path).items()):
        write_draft(store, path, new_key(), draft._replace(base=None))
        delete_draft(store, path, key, draft)
