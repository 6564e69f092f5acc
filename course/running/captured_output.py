"""Capture what a student's code prints, in streams that behave like real ones."""

from __future__ import annotations

import io
import sys
from contextlib import suppress
from typing import Any

MAX_BYTES, MAX_LINES = 2000, 40


class CapturedOutput(io.RawIOBase):
    """A stream that keeps only the start of what was printed since the last take()."""

    def __init__(self) -> None:
        self.data = b""

    def replace_streams(self) -> None:
        """Redirect sys.stdout and sys.stderr to this object."""
        stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]
        sys.stdout = sys.stderr = stream

    def take(self) -> str:
        """Return the captured text, and clear it."""
        with suppress(Exception):  # the student may have replaced sys.stdout
            sys.stdout.flush()
        if not self.data:
            return ""
        data, self.data = self.data, b""
        lines = data[:MAX_BYTES].decode(errors="replace").splitlines()
        is_cut = len(data) > MAX_BYTES or len(lines) > MAX_LINES
        return "\n".join(lines[:MAX_LINES] + ["…"] * is_cut)

    def write(self, data: Any) -> int:
        if len(self.data) <= MAX_BYTES:
            self.data += bytes(data[: MAX_BYTES + 1])
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Do nothing. A text stream calls this when it is garbage-collected."""
