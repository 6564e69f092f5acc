"""Manage the Lab's open file: its check, and the program that Run, Play or Step started."""

from __future__ import annotations

import json
import re
from pathlib import Path
from time import perf_counter

from common.saved.settings import Settings
from common.saved.store import Store
from common.tasks import Task
from common.texts import explain, text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.player_starter import is_player
from course.assignment.settings import DEFAULT, assignment_for
from course.checker.check_file import check_file_job
from course.checker.report_and_mark import Report, next_function_to_fix
from course.contest.games import QUICK_SEED, PlayedGame, quick_game
from course.contest.positions import position_of
from course.lab.document import Document
from course.running.child_process import ChildProcess, start_program
from course.support.jobs import Job
from engine import InitGame
from engine.problem import Problem

DRAFT_SECONDS = 1.0  # unsaved work is written to the data folder this often


def misplaced_function_warning(source: str) -> str:
    """Return a warning if a function was pasted beside the old one, or below the last `if`."""
    seen: dict[str, int] = {}
    for number, line in enumerate(source.split("\n"), start=1):
        found = re.match(r"def \w+|if __name__", line)
        if found and seen.setdefault(found[0], number) != number:
            return text("lab.twice", name=found[0], first=seen[found[0]], second=number)
    for start, number in seen.items():
        if number > seen.get("if __name__", number):
            return text("hint.below_main", name=start.split()[1], line=number)
    return ""


class Session:
    """An open document, its latest report, and at most one running check and one program."""

    def __init__(self, path: Path, store: Store) -> None:
        self.document = Document(path, store)
        self.report: Report | None = None
        self.assignment = DEFAULT
        self.check: Task[bool, Report] | None = None
        self.is_player = False  # the file is a computer player, not the seven functions
        self.played: PlayedGame | None = None  # its latest quick game
        self.program: ChildProcess | None = None
        self.program_output: bytes | None = None  # None: show what the check printed instead
        self.message = text("lab.draft_offer") if self.document.offered else ""
        if self.document.is_changed:
            self.message = text("lab.restored")
        self.remembered_at = 0.0
        self.start_check()

    def poll(self) -> set[str]:
        """Poll the file and the processes. Return what has changed: "text", "report" and so on."""
        changes = set()
        if change := self.document.outside_change():
            self.message = "" if change == "file_back" else text(f"lab.{change}")
            changes.add("message")
            if change == "reloaded":
                self.start_check()
                changes.add("text")
        if self.check and self.check.step():
            self.report, self.check = self.check.result, None
            changes.add("report")
        if self.program and not self.program.is_running():
            self.stop()
            changes.add("stopped")
        if self.program and self.program.output != self.program_output:
            self.program_output = self.program.output
            changes.add("output")
        if perf_counter() > self.remembered_at + DRAFT_SECONDS:
            self.remembered_at = perf_counter()
            self.document.remember()
        return changes

    def save(self) -> None:
        copy = self.document.save()
        self.message = text("lab.other_kept", file=copy.name) if copy else ""
        if not self.program:
            self.program_output = None
        self.start_check()

    def take_draft(self, key: str) -> None:
        copy = self.document.take_draft(key)
        self.message = text("lab.restored")
        self.message += "\n" + text("lab.other_kept", file=copy.name) if copy else ""

    def discard_draft(self, key: str) -> None:
        self.document.discard_draft(key)
        self.message = ""

    def start_check(self) -> None:
        if self.check:
            self.check.cancel()
        try:
            self.assignment = assignment_for(self.document.path, self.document.store.folder)
        except Problem as problem:
            self.message = explain(problem)
        self.message = misplaced_function_warning(self.document.base) or self.message
        was_player, self.is_player = self.is_player, is_player(self.document.base)
        if self.is_player:
            self.assignment = DEFAULT
        is_other_task = self.report and self.report.assignment != self.assignment
        if is_other_task or was_player != self.is_player:
            self.report = self.played = None
        self.check = Task(
            self.play_quick_game()
            if self.is_player
            else check_file_job(self.document.path, self.assignment)
        )

    def play_quick_game(self) -> Job[Report]:
        report, games = yield from quick_game(self.document.path)
        self.played = games[0] if games else None
        return report

    def start(self, kind: str, task: str, settings: Settings) -> None:
        """Save, and start a program."""
        self.stop()
        if self.document.is_changed or not self.document.path.exists():
            self.save()
        if self.is_player and kind == "step":  # the last position of its game, or else a first
            first = position_of(InitGame(QUICK_SEED), 1)
            kind, task = "choice", json.dumps(self.played.position if self.played else first)
        self.program_output = b""
        self.program = start_program(kind, self.document.path, task, self.assignment, settings)

    def stop(self) -> None:
        if self.program:
            self.program.close()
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
        """Return the program's output, or else the check's, starting with the function `first`."""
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
        """Return the status line: running, checking, or the mark so far."""
        if self.program:
            return text("lab.running")
        if self.check or not self.report:
            return text("lab.checking")
        if self.report.error_log:
            return text("status.not_checked")
        facts = {"passed": self.report.passed, "total": len(self.report.statuses)}
        return text("lab.progress", mark=self.report.mark, **facts)

    def function_to_show(self, current: str) -> str:
        """Return the function to show: one that fails, or else the next to write."""
        if self.is_player:
            return PLAYER_FUNCTION
        asked = self.assignment.marks
        statuses = self.report.statuses if self.report else dict.fromkeys(asked, "missing")
        return next_function_to_fix(statuses, current)
