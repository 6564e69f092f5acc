"""Stand for a student's program in the parent process, and ask the child that has loaded it."""

from __future__ import annotations

import ast
import json
from functools import cached_property
from pathlib import Path
from typing import Any, Callable, Iterable

from common.source import lines_of
from course.assignment.settings import Assignment
from course.checker.case_runner import MAX_BYTES, CaseRunner
from course.checker.channel import checked, require_sense
from course.checker.child_process import ChildProcess
from course.checker.load_solution import MAX_NOTES
from course.checker.plain_data import Reader
from course.checker.program_files import tree_of
from course.hints.failure import Failure, StudentError, failure_of
from course.support.source_files import read_source

ANSWER = {"value": object, "error": object, "printed": str}
LOADED = {"written": [str], "reasons": dict, "notes": list, "files": [str]}


class RemoteProgram:
    """A file, and a way to reach the CaseRunner that has it. Its text must have been read."""

    def __init__(
        self,
        file: Path,
        assignment: Assignment,
        ask: Callable[[Any], Any],
        folders: Iterable[object] = (),
    ) -> None:
        self.file, self.assignment, self.ask = str(file), assignment, ask
        self.read = Reader(file, len(lines_of(self.file)), assignment.rules, folders)
        self.ahead: dict[str, Any] = {}  # answers that have come early, by their requests
        self.printed = ""  # during the latest request
        self.written: list[str] = []
        self.reasons: dict[str, Failure] = {}  # why a function is missing, or cannot be called
        self.notes: list[Failure] = []  # errors outside the functions
        self.files: list[str] = []  # that it has imported

    @cached_property
    def tree(self) -> ast.Module:
        return tree_of(Path(self.file))

    def request(self, shape: Any, *request: object) -> Any:
        """Have a method of CaseRunner called. Return its value, which must have a shape."""
        answer = checked(self.ahead.pop(repr(request), None) or self.ask(request), ANSWER)
        self.printed = self.read.text(answer["printed"], MAX_BYTES + 2)
        if answer["error"] is not None:
            raise self.read.error(answer["error"])
        return checked(answer["value"], shape)

    def ask_ahead(self, requests: list[tuple[object, ...]]) -> None:
        """Send many requests at once, which is much quicker, unless the first has its answer."""
        if repr(requests[0]) not in self.ahead:
            self.ahead = dict(zip(map(repr, requests), self.request(list, "each", requests)))

    def load(self, asked: Iterable[str], skipped: Iterable[int] = ()) -> Failure | None:
        """Have the file run afresh. Return why it does not load, or None."""
        try:
            loaded = self.request(LOADED, "load", list(skipped))
        except StudentError as error:
            return failure_of(error, self.file)
        self.written, self.files = loaded["written"], loaded["files"]
        self.reasons = {name: self.failure(each) for name, each in loaded["reasons"].items()}
        self.notes = list(map(self.failure, loaded["notes"][:MAX_NOTES]))
        require_sense(set(asked) <= {*self.written, *self.reasons})
        return None

    def failure(self, data: Any) -> Failure:
        return failure_of(self.read.error(data), self.file)


def in_child(child: ChildProcess, file: Path, assignment: Assignment) -> RemoteProgram:
    folders = [child.folder, *(child.own_files or [])[:1]]
    return RemoteProgram(file, assignment, child.ask, folders)


def load_here(runner: CaseRunner) -> RemoteProgram:
    """Load a file in this process, or raise its error. That does for Step, but never for a mark."""

    def ask(request: Any) -> Any:
        return json.loads(json.dumps(runner.answer(json.loads(json.dumps(request)))))

    read_source(runner.file)
    program = RemoteProgram(runner.file, runner.assignment, ask)
    if failure := program.load([]):
        raise StudentError(failure.hint, failure.line, failure.message, failure.facts)
    return program
