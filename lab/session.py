"""One file that is open in the Lab: its check, and the program that Run, Play or Step started."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from time import perf_counter

from common import texts
from common.saved.settings import Settings
from common.saved.store import VERSION, Store
from common.texts import text
from engine.matches.modes import SEVEN
from lab.document import Document
from lab.processes import Child
from lab.runner import Check, Report

DRAFT_SECONDS = 1.0  # unsaved work is written to the data folder this often


class Session:
    """A document, its latest report, and at most one check and one program under way."""

    def __init__(self, path: Path, store: Store) -> None:
        self.document = Document(path, store)
        self.report: Report | None = None
        self.check: Check | None = Check(self.document.path)
        self.program: Child | None = None
        self.program_output: bytes | None = None  # None: show what the check printed instead
        self.message = text("lab.restored") if self.document.is_changed else ""
        self.remembered_at = 0.0

    def poll(self) -> set[str]:
        """Look at the file and the processes. Return what is new: "text", "report" and so on."""
        news = set()
        if change := self.document.outside_change():
            self.message = text(f"lab.{change}")
            news.add("message")
            if change == "reloaded":
                self.start_check()
                news.add("text")
        if self.check and self.check.is_done():
            self.report, self.check = self.check.report, None
            news.add("report")
        if self.program and not self.program.is_running():
            self.stop()
            news.add("stopped")
        if self.program and self.program.output != self.program_output:
            self.program_output = self.program.output
            news.add("output")
        if perf_counter() > self.remembered_at + DRAFT_SECONDS:
            self.remembered_at = perf_counter()
            self.document.remember()
        return news

    def save(self) -> None:
        copy = self.document.save()
        self.message = text("lab.other_kept", file=copy.name) if copy else ""
        if not self.program:
            self.program_output = None
        self.start_check()

    def start_check(self) -> None:
        if self.check:
            self.check.cancel()
        self.check = Check(self.document.path)

    def start(self, kind: str, function: str, settings: Settings) -> None:
        """Save, and start "run", "play" or "step". It gets a copy of the settings, and no more."""
        self.stop()
        if self.document.is_changed or not self.document.path.exists():
            self.save()
        self.program, self.program_output = Child(), b""
        copied = json.dumps({**asdict(settings), "version": VERSION})
        (self.program.home / "settings.json").write_text(copied)
        path = self.document.path
        arguments = [kind, str(path), function, "--lang", texts.language]
        self.program.start(arguments, cwd=path.parent, wants_output=True)

    def stop(self) -> None:
        if self.program:
            self.program.stop()
            self.program_output, self.program = self.program.output, None

    def close(self) -> None:
        self.stop()
        if self.check:
            self.check.cancel()
        self.document.close()

    # What to show.

    @property
    def has_program_output(self) -> bool:
        return bool(self.program_output)

    def output(self, first: str) -> str:
        """Return what the program has printed or else the check, with one function's part first."""
        if self.program_output:
            return self.program_output.decode(errors="replace").replace("\r\n", "\n").rstrip()
        printed = self.report.printed if self.report else {}
        parts = [
            text("lab.printed_by_file" if name == "load" else "lab.printed_by", name=name)
            + f"\n{printed[name]}"
            for name in sorted(printed, key=lambda name: name != first)
        ]
        return "\n".join(parts) or text("lab.no_output")

    def progress(self) -> str:
        if self.program:
            return text("lab.running")
        if self.check or not self.report:
            return text("lab.checking")
        return text("lab.progress", passed=self.report.passed, total=len(SEVEN))

    def next_job(self, current: str) -> str:
        """Return the function to show: one that fails, or else the next to write."""
        statuses = self.report.statuses if self.report else dict.fromkeys(SEVEN, "missing")
        order = ("fail", "missing", "pass")
        return min(SEVEN, key=lambda name: (order.index(statuses[name]), name != current))

    def error_line(self, function: str) -> int:
        """Return the line to mark for a function, or 0."""
        if not self.report:
            return 0
        why = self.report.load_failure or self.report.failures.get(function)
        why = why or self.report.reasons.get(function)
        if why and why.hint != "not_written":
            return why.line
        return self.report.notes[0].line if self.report.notes else 0
