"""Load and save the Lab's file. Work is not lost in a crash, or when another editor saves."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from common.files import file_errors, read_bytes
from common.saved.store import Store
from common.texts import printable
from common.writing import write_bytes
from course.lab.drafts import (
    Draft,
    delete_draft,
    new_key,
    read_drafts,
    write_draft,
)
from course.support.source_files import MAX_BYTES, decode_source, encode_source, read_source
from engine.problem import Problem

TIME_FORMAT = "%Y-%m-%d %H:%M"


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
        self.key = new_key()  # of this Lab's draft
        self.stamp = self.read_stamp()
        self.text = self.base = read_for_editing(self.path, store)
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
    def is_changed(self) -> bool:
        return self.text != ("" if self.is_file_lost else self.base)

    def remember(self) -> None:
        """Make this Lab's draft match its unsaved work, even if another Lab has deleted it."""
        stored = read_drafts(self.store, self.path).get(self.key)
        draft = Draft(printable(self.text), self.base, time.strftime(TIME_FORMAT))
        if self.is_changed and not (stored and stored[:2] == draft[:2]):
            write_draft(self.store, self.path, self.key, draft)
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
