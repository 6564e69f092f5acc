"""Load and save the Lab's file. Work is not lost in a crash, or when another editor saves."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from common.files import file_errors, read_bytes
from common.saved.store import Store
from common.writing import write_bytes
from course.lab.drafts import Draft, read_draft, write_draft
from course.support.source_files import MAX_BYTES, decode_source, encode_source, read_source
from engine.problem import Problem


class Document:
    """An open file: its path, the edited text, and the text before the edits (`base`)."""

    def __init__(self, path: Path, store: Store) -> None:
        """Open a file, and restore any unsaved work from an earlier session."""
        self.path, self.store = Path(os.path.abspath(path)), store
        draft = read_draft(store, self.path)
        self.base = draft.base if draft else read_source(self.path)
        self.text = draft.text if draft else self.base
        self.stamp = None if draft else self.read_stamp()
        self.remembered: tuple[str, str] | None = None

    @property
    def is_changed(self) -> bool:
        return self.text != self.base

    def remember(self) -> None:
        """Record in the data folder that this is the Lab's file, with any unsaved work."""
        if self.remembered != (self.text, self.base):
            self.remembered = (self.text, self.base)
            draft = Draft(self.text, self.base) if self.is_changed else None
            write_draft(self.store, self.path, draft)

    def close(self) -> None:
        """If the data folder cannot hold the unsaved work, put a copy beside the file."""
        self.remember()
        if self.is_changed and self.store.has_unsaved("lab"):
            with suppress(Problem):
                self.write_copy(encode_source(self.text, b"\r"), "unsaved")

    def outside_change(self) -> str:
        """Check whether another program wrote the file. Return "", "reloaded" or "both_changed"."""
        stamp, self.stamp = self.stamp, self.read_stamp()
        try:
            outside = self.base if self.stamp in (stamp, None) else read_source(self.path)
        except Problem:  # it may be in the middle of being written
            self.stamp = None
            return ""
        if outside == self.base:
            return ""
        if self.is_changed and outside != self.text:
            return "both_changed"
        self.text = self.base = outside
        return "reloaded"

    def save(self) -> Path | None:
        """Save the text. If another program changed the file, return a backup of that version."""
        copy = None
        with file_errors(self.path):
            old = read_bytes(self.path, MAX_BYTES) if self.path.exists() else None
            if old is not None and decode_source(old) not in (self.base, self.text):
                copy = self.write_copy(old, "other")
            new = encode_source(self.text, old or b"")
            if len(new) > MAX_BYTES:
                raise Problem("too_big", most=MAX_BYTES // 1024)
            if old is None or decode_source(old) != self.text:
                open(self.path, "ab").close()  # a read-only file is refused
                write_bytes(self.path, new)
        self.base, self.stamp = self.text, self.read_stamp()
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
