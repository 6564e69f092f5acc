"""Load and save the Lab's file. Work is not lost in a crash, or when another editor saves."""

from __future__ import annotations

import os
import time
import uuid
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from common.files import file_errors, read_bytes
from common.saved.store import Data, Edit, Store
from common.texts import printable
from common.writing import write_bytes
from course.submissions.project_folder import change_project, name_in, project_folder, read_project
from course.support.source_files import MAX_BYTES, decode_source, encode_source, read_source
from engine.problem import Problem

TIME_FORMAT = "%Y-%m-%d %H:%M"

OLD_KEY = "lab.json"  # earlier releases kept one draft for each path in that file


def read_for_editing(path: Path, store: Store) -> str:
    """Return a file's text. A missing or damaged file still opens, empty, if it has a draft."""
    try:
        return read_source(path)
    except Problem:
        if read_drafts(store, path):
            return ""
        raise


class Document:
    """An open file: its path, the edited text, and the text before the edits (`base`)."""

    def __init__(self, path: Path, store: Store) -> None:
        """Open a file. Restore the newest draft that began from this very content, if any."""
        self.path, self.store = Path(os.path.abspath(path)), store
        self.editor: Any = None  # it holds the text, once the Lab has made it
        self.key = new_key()  # of this Lab's draft
        self.place = ""  # see place_of(); it is found once there is a draft
        self.stamp = self.read_stamp()
        self.own_text = self.base = read_for_editing(self.path, store)
        self.is_file_lost = False  # the file has gone, or been emptied or damaged, while open
        self.offered: dict[str, Draft] = {}  # the file's other drafts
        for key, draft in read_drafts(store, self.path).items():
            if draft.base == self.base == self.text:
                self.text = draft.text
                self.remember()
            if draft.text in (self.base, self.text):
                delete_draft(store, self.path, key, draft)
            else:
                self.offered[key] = draft

    @property
    def text(self) -> str:
        return str(self.editor.content()) if self.editor else self.own_text

    @text.setter
    def text(self, new_text: str) -> None:
        self.own_text = new_text
        if self.editor and new_text != self.editor.content():
            self.editor.set_content(new_text, can_undo=True)

    @property
    def is_changed(self) -> bool:
        return self.text != ("" if self.is_file_lost else self.base)

    def remember(self) -> None:
        """Make this Lab's draft match its unsaved work, even if another Lab has deleted it."""
        stored = read_drafts(self.store, self.path).get(self.key)
        draft = Draft(printable(self.text), self.base, time.strftime(TIME_FORMAT))
        if self.is_changed and not (stored and stored[:2] == draft[:2]):
            self.place = place_of(self.path, makes_key=True) or self.place
            write_draft(self.store, self.path, self.key, draft._replace(place=self.place))
        elif stored and not self.is_changed:
            delete_draft(self.store, self.path, self.key, stored)

    def take_draft(self, key: str) -> Path | None:
        """Replace the text with an offered draft. Return a backup of the file, if one is needed.

        Unsaved work is offered in its turn, so that nothing is lost.
        """
        draft, copy = self.offered.pop(key), None
        if self.base and self.base != draft.base:
            with suppress(Problem):  # in a read-only folder, the file cannot be replaced either
                copy = self.write_copy(encode_source(self.base, b"\r"), "other")
        if self.is_changed:
            self.remember()
            self.offered[self.key] = Draft(self.text, self.base, time.strftime(TIME_FORMAT))
        self.key, self.text = new_key(), draft.text
        self.remember()
        delete_draft(self.store, self.path, key, draft)
        return copy

    def discard_draft(self, key: str) -> None:
        delete_draft(self.store, self.path, key, self.offered.pop(key))

    def close(self) -> None:
        """If the data folder cannot hold the unsaved work, put a copy beside the file."""
        self.remember()
        self.store.write_unsaved()
        if self.is_changed and self.store.has_unsaved("drafts"):
            with suppress(Problem):
                self.write_copy(encode_source(self.text, b"\r"), "unsaved")

    def outside_change(self) -> str:
        """Check whether another program wrote the file. Return the name of the message, or ""."""
        stamp, self.stamp = self.stamp, self.read_stamp()
        if self.stamp == stamp and not self.is_file_lost:
            return ""
        try:
            outside = read_source(self.path)
        except Problem:
            outside = ""
        was_lost, self.is_file_lost = self.is_file_lost, bool(self.base and not outside)
        if self.is_file_lost:
            return "" if was_lost else "file_lost"
        if outside == self.base:
            return "file_back" if was_lost else ""
        if self.is_changed and outside != self.text:
            return "both_changed"
        self.text = self.base = outside
        return "reloaded"

    def save(self) -> Path | None:
        """Save the text. If another program changed the file, return a backup of that version."""
        copy = old_text = None
        with file_errors(self.path):
            old = read_bytes(self.path, MAX_BYTES) if self.path.exists() else None
            with suppress(Problem):
                old_text = None if old is None else decode_source(old)
            new = encode_source(self.text, like=old if old and old_text else b"")
            if len(new) > MAX_BYTES:
                raise Problem("too_big", most=MAX_BYTES // 1024)
            if old and old.strip(b"\0") and old_text not in (self.base, self.text):
                copy = self.write_copy(old, "other")
            if old_text != self.text:
                if old is not None:
                    open(self.path, "ab").close()  # a read-only file is refused
                write_bytes(self.path, new)
        self.base, self.stamp, self.is_file_lost = self.text, self.read_stamp(), False
        self.remember()
        return copy

    def write_copy(self, data: bytes, kind: str) -> Path:
        """Write a copy beside the file, under an unused name, and return its path."""
        names = (f"{self.path.stem}.{kind}-{n}{self.path.suffix}" for n in count(1))
        path = next(p for p in map(self.path.with_name, names) if not os.path.lexists(p))
        write_bytes(path, data)
        return path

    def read_stamp(self) -> tuple[int, int] | None:
        """Return the file's modification time and size, which change when it is written."""
        try:
            return self.path.stat().st_mtime_ns, self.path.stat().st_size
        except (OSError, ValueError):
            return None


# Keep the Lab's unsaved work in drafts.json, and the name of its latest file in lab.json.
#
# Every open Lab stores its draft under a key of its own, so two Labs never overwrite each other.


class Draft(NamedTuple):
    """Unsaved work on a file."""

    text: str
    base: str | None  # what the file held when the work began; None if it was an earlier file
    time: str = ""  # the local date and time when it was stored, if that is known
    place: str = ""  # see place_of()


def is_valid_lab_file(data: Data) -> bool:
    drafts = data.get("drafts")
    if not isinstance(data.get("file"), str) or not isinstance(drafts, dict):
        return False
    if not isinstance(data.get("offers", {}), dict):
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


def read_lab_file(store: Store) -> Data:
    return {"file": "", "drafts": {}, "offers": {}, **store.read("lab", is_valid_lab_file)}


def change_lab_file(store: Store, edit: Edit) -> None:
    def fill_and_edit(data: Data) -> None:
        data.update(file=data.get("file", ""), drafts=data.get("drafts", {}))
        edit(data)

    store.change("lab", is_valid_lab_file, fill_and_edit)


def latest_file(store: Store) -> Path | None:
    name = read_lab_file(store)["file"]
    return Path(printable(name)) if name else None


def new_key() -> str:
    return uuid.uuid4().hex


def place_of(path: Path, makes_key: bool = False) -> str:
    """Return "KEY/ui.py" for a file of a project, wherever its folder lies. Otherwise return ""."""
    with suppress(Problem):
        if folder := project_folder(path):
            if makes_key and not read_project(folder).key:
                change_project(folder, key=new_key())
            if key := read_project(folder).key:
                return f"{key}/{name_in(folder, path)}"
    return ""


def has_moved_to(path: Path, stored: Data) -> bool:
    """Return whether a draft's file is now this one: its project has moved, or it is renamed."""
    old, place = Path(stored["file"]), str(stored.get("place", ""))
    (key, _, name), folder = place.partition("/"), project_folder(path)
    if not (key and folder and place_of(path).startswith(f"{key}/")):
        return False
    if os.path.exists(old) and place_of(old) == place:  # so this project is only a copy
        return False
    if os.path.exists(folder / name) or place == place_of(path):
        return place == place_of(path)
    with suppress(Problem):
        return bool(stored.get("base")) and stored["base"] == read_source(path)
    return False


def read_drafts(store: Store, path: Path) -> dict[str, Draft]:
    """Return a file's drafts by key, the newest first."""
    name = os.path.abspath(path)
    stored = store.read("drafts", is_valid_drafts_file).get("drafts", {})
    drafts = {
        key: Draft(printable(each["text"]), each.get("base"), each["time"], each.get("place", ""))
        for key, each in reversed(stored.items())
        if os.path.normcase(each["file"]) == os.path.normcase(name) or has_moved_to(path, each)
    }
    if pair := read_lab_file(store)["drafts"].get(name):
        drafts[OLD_KEY] = Draft(printable(pair[0]), pair[1])
    return drafts


def write_draft(store: Store, path: Path, key: str, draft: Draft) -> None:
    def edit(data: Data) -> None:
        data.setdefault("drafts", {}).pop(key, None)  # so that the newest is always last
        data["drafts"][key] = {"file": os.path.abspath(path), **draft._asdict()}
        if not draft.place:
            del data["drafts"][key]["place"]

    store.change("drafts", is_valid_drafts_file, edit)


def delete_draft(store: Store, path: Path, key: str, draft: Draft) -> None:
    """Delete a draft, unless another Lab has changed its text since it was read."""

    def edit(data: Data) -> None:
        stored = data.setdefault("drafts", {}).get(key)
        if stored and printable(stored["text"]) == printable(draft.text):
            del data["drafts"][key]

    if key != OLD_KEY:
        store.change("drafts", is_valid_drafts_file, edit)
    elif not store.has_unsaved("drafts"):  # or its new copy might exist only in memory
        change_lab_file(store, lambda data: data["drafts"].pop(os.path.abspath(path), None))


def detach_drafts(store: Store, path: Path) -> None:
    """A new file has this path. The drafts of the earlier one must never come back unasked."""
    for key, draft in reversed(read_drafts(store, path).items()):
        write_draft(store, path, new_key(), draft._replace(base=None))
        delete_draft(store, path, key, draft)
