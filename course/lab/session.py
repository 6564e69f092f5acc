"""Manage the Lab's open files: their check, and the program that Run, Play or Step started."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from random import randrange
from statistics import median_low
from time import perf_counter

from common.saved.settings import Settings
from common.saved.store import Store
from common.tasks import Task
from common.texts import explain, text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.settings import DEFAULT, Assignment, assignment_for
from course.assignment.starter import is_player
from course.checker.check_file import check_file_job
from course.checker.child_process import ChildProcess
from course.checker.consoles import needs_console
from course.checker.mark import Report, next_function_to_fix
from course.checker.program_files import program_sources
from course.contest.games import QUICK_SEED, PlayedGame, play_games, quick_game
from course.hints.choose_from_source import SYNTAX_ERROR
from course.hints.failure import Failure
from course.lab.debug_run import Breakpoints, real_name, stop_from_data
from course.lab.document import Document, change_lab_file, read_for_editing
from course.lab.recorder import Stop
from course.submissions.find_functions import assignment_file, check_program, own_candidates, top_of
from course.submissions.project import is_inside
from course.submissions.project_folder import change_project, name_in, project_folder, read_project
from course.submissions.python_files import NO_CHECKS, NO_CHECKS_LINE, error_line
from course.support.jobs import Job
from engine.problem import Problem

DRAFT_SECONDS = 1.0  # unsaved work is written to the data folder this often
MAX_FILES = 8  # open at once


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


def check_job(main: Path, assignment: Assignment, broken: Path | None) -> Job[Report]:
    """Check a program as marking does. If it earns nothing, report on the file that is broken."""
    report = yield from check_program(main, assignment)
    if broken and report.mark == 0:
        return (yield from check_file_job(broken, assignment))
    return report


class Session:
    """The open files, the main one's latest report, and at most one check and one program."""

    def __init__(self, path: Path, store: Store, as_main: bool = False) -> None:
        """Open a loose file, or the project that a file lies in."""
        self.store, self.folder = store, project_folder(path)
        self.stated: tuple[str, ...] = ()  # the main file and the open ones, as last stored
        main, *others = self.remembered_files() or [path]
        is_asked_for = as_main or os.path.abspath(main) == os.path.abspath(path)  # for its draft
        is_lost = bool(self.folder) and not is_asked_for and not os.path.isfile(main)
        self.lost_main = name_in(self.folder or path.parent, main) if is_lost else ""
        if is_lost:  # this file stands in, until the student has said which it is
            main, others = path, [*others, main]
        self.broken: tuple[Path, int] | None = None  # the program's first syntax error
        self.documents = [Document(path if as_main else main, store)]
        self.main = self.document = self.documents[0]  # Run and the check use one; one is shown
        self.closed: set[Path] = set()  # by the student, so they are not opened again by themselves
        self.report: Report | None = None
        self.newly_passed = ""  # the function about which questions are on offer
        self.assignment = DEFAULT
        self.check: Task[bool, Report] | None = None
        self.is_player = False  # the file is a computer player, not the seven functions
        self.trials = PlayerTrials()
        self.program: ChildProcess | None = None
        self.program_output: bytes | None = None  # None: show what the check printed instead
        self.can_type = False  # into the output pane
        self.stop_to_show: Stop | None = None  # the program is waiting at a breakpoint
        self.crash: Stop | None = None  # the latest Run's error
        self.remembered_at, self.message = 0.0, ""
        self.greet(self.main)
        self.document = self.add(path)
        for other in others:
            with suppress(Problem):
                self.add(other)
        self.start_afresh()

    # The project.

    def remembered_files(self) -> list[Path]:
        """Return the project's main file and its open files, unless the main one is of no use."""
        if not (folder := self.folder):
            return []
        try:
            project = read_project(folder)
            if os.path.exists(folder / project.main):
                read_for_editing(folder / project.main, self.store)
        except Problem as problem:
            self.store.warn(problem)
            return []
        return [folder / name for name in (project.main, *project.open_files)]

    def remember_files(self) -> None:
        """Store the main file and the open files in the project's file, if they have changed."""
        if (folder := self.folder) and not self.lost_main:
            paths = [each.path for each in [self.main, *self.documents]]
            names = tuple(name_in(folder, path) for path in paths if folder in path.parents)
            if names != self.stated and all(map(is_inside, names)):
                self.stated = names
                try:
                    change_project(folder, main=names[0], open_files=names[1:])
                except Problem as problem:
                    self.store.warn(problem)

    def name_of(self, path: Path) -> str:
        """Return a file's name with its folders inside the program."""
        folder = self.folder or self.main.path.parent
        return name_in(folder, path) if folder in path.parents else path.name

    # The files.

    def greet(self, document: Document) -> None:
        if document.is_changed or document.offered:
            self.message = text("lab.restored" if document.is_changed else "lab.draft_offer")
            if document is not self.main:
                self.message = f"{self.name_of(document.path)}: {self.message}"

    @property
    def is_changed(self) -> bool:
        return any(each.is_changed for each in self.documents)

    def document_at(self, path: Path) -> Document | None:
        return {real_name(each.path): each for each in self.documents}.get(real_name(path))

    def add(self, path: Path) -> Document:
        """Open another file of the program, unless it is open already."""
        if not (document := self.document_at(path)):
            if len(self.documents) >= MAX_FILES:
                raise Problem("too_many_tabs", most=MAX_FILES)
            self.documents.append(document := Document(path, self.store))
            self.greet(document)
        return document

    def close_shown(self) -> None:
        """Close a file other than the main one. Unsaved work must not go out of sight."""
        if self.document.is_changed:
            raise Problem("save_first", file=self.document.path.name)
        self.document.close()
        self.closed.add(self.document.path)
        self.documents.remove(self.document)
        self.document = self.main

    def make_main(self, document: Document) -> None:
        self.main, self.lost_main = document, ""
        self.start_afresh()

    def start_afresh(self) -> None:
        self.report, self.crash, self.trials = None, None, PlayerTrials()
        latest = str(self.main.path)
        change_lab_file(self.store, lambda data: data.update(file=latest))
        self.start_check()
        self.remember_files()

    def save(self) -> None:
        """Save the shown file and each that has changed, and check the program."""
        self.message, self.crash = "", None
        for document in self.documents:
            is_wanted = document.is_changed or document is self.document or document is self.main
            if is_wanted and (copy := document.save()):
                self.message = text("lab.other_kept", file=copy.name)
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

    def poll(self) -> set[str]:
        """Poll the files and the processes. Return what has changed: "report" and so on."""
        changes = set()
        for document in list(self.documents):
            if change := document.outside_change():
                self.message = "" if change == "file_back" else text(f"lab.{change}")
                if self.message and len(self.documents) > 1:
                    self.message = f"{self.name_of(document.path)}: {self.message}"
                changes.add("message")
                if change == "reloaded":
                    self.start_check()
        if self.check and self.check.step():
            self.use_report(self.check.result)
            changes.add("report")
        if perf_counter() > self.remembered_at + DRAFT_SECONDS:
            self.remember()
        return changes | self.poll_program()

    def use_report(self, report: Report) -> None:
        before = self.report.statuses if self.report else report.statuses
        passing = [name for name, status in report.statuses.items() if status == "pass"]
        new = [name for name in passing if before.get(name) != "pass" or name == self.newly_passed]
        self.newly_passed = min(new, key=lambda name: name == self.newly_passed, default="")
        self.report, self.check = report, None
        with suppress(Problem):  # there are too many
            if report.file not in self.closed:
                self.add(report.file)

    def remember(self) -> None:
        self.remembered_at = perf_counter()
        self.remember_files()
        for document in self.documents:
            document.remember()

    def close(self) -> None:
        self.stop()
        self.remember_files()
        if self.check:
            self.check.cancel()
        for document in self.documents:
            document.close()

    # The check.

    @property
    def checked(self) -> Document | None:
        """Return the open file that the report's lines are in."""
        return self.document_at(self.report.file) if self.report else self.main

    def functions_file(self) -> Path:
        """Return the file that Play, Step and the questions take the functions from."""
        if self.is_player:
            return self.main.path
        if self.report and self.report.main:
            return self.report.file
        return own_candidates(self.main.path, self.assignment)[0][0].path

    @property
    def are_checks_off(self) -> bool:
        return bool(NO_CHECKS.search(self.main.base))

    @property
    def is_plain_program(self) -> bool:
        """Return whether there is nothing to check: checks are off, or it is not the assignment."""
        reasons = [each.hint for each in self.report.reasons.values()] if self.report else []
        is_other = reasons == ["not_there"] * len(self.assignment.marks)
        if self.report and self.report.load_failure:  # it may only be waiting for input()
            code = "".join(each.base for each in self.documents).lower().replace("_", "")
            is_other = not any(f"def {name.lower()}" in code for name in self.assignment.marks)
        return self.are_checks_off or (is_other and not self.is_player)

    @property
    def syntax_error(self) -> Failure | None:
        failure = self.report.load_failure if self.report else None
        return failure if failure and SYNTAX_ERROR.match(failure.message) else None

    def toggle_checks(self) -> None:
        """Add or remove the comment that switches a file's checks off, and save."""
        without = NO_CHECKS.sub("", self.main.text)
        is_on = without == self.main.text
        self.main.text = without.rstrip("\n") + "\n" + (f"\n{NO_CHECKS_LINE}\n" if is_on else "")
        self.save()

    def start_check(self) -> None:
        if self.check:
            self.check.cancel()
        sources = program_sources(self.main.path)
        for path, source in sources.items():
            with suppress(Problem):  # there are too many
                if path not in self.closed and (source or path.name != "__init__.py"):
                    self.add(path)
        try:
            self.assignment = assignment_for(assignment_file(self.main.path), self.store.folder)
        except Problem as problem:
            self.message = explain(problem)
        self.message = misplaced_function_warning(self.document.base) or self.message
        was_player, self.is_player = self.is_player, is_player(self.main.base)
        if self.is_player:
            self.assignment = DEFAULT
        is_other_task = self.report and self.report.assignment != self.assignment
        if is_other_task or was_player != self.is_player or self.are_checks_off:
            self.report, self.trials = None, PlayerTrials()
        lines = [(path, error_line(source)) for path, source in sources.items()]
        self.broken = next(((path, line) for path, line in lines if line), None)
        broken_file = self.broken[0] if self.broken else None
        if self.is_player:
            job = self.trials.play(self.main.path, self.main.base)
        else:
            job = check_job(self.main.path, self.assignment, broken_file)
        self.check = None if self.are_checks_off else Task(job)

    # The program.

    def start(self, kind: str, task: object, settings: Settings) -> None:
        """Save, and start a program. checker/child_kinds.py lists the kinds."""
        self.stop()
        if any(each.is_changed or not each.path.exists() for each in self.documents):
            self.save()
        if kind == "debug" and needs_console(program_sources(self.main.path).values()):
            kind = "console"
        self.program_output, self.crash, self.can_type = b"", None, kind == "debug"
        file = self.functions_file() if kind in ("play", "step") else self.main.path
        top = top_of(self.main.path, file)
        self.program = ChildProcess(kind, file, task, self.assignment, top, settings, is_own=True)

    def poll_program(self) -> set[str]:
        if not (program := self.program):
            return set()
        changes, has_ended = set(), not program.is_running()
        if has_ended:
            self.stop()
            changes.add("stopped")
        elif program.output != self.program_output:
            self.program_output = program.output
            changes.add("output")
        while program.messages and not self.stop_to_show:
            stop = stop_from_data(program.messages.popleft())
            if stop.ending == "crashed":
                self.crash = stop
                changes.add("crash")
            else:
                self.stop_to_show = stop
        return changes

    def breakpoints(self) -> Breakpoints:
        return {str(each.path): each.editor.breakpoints() for each in self.documents if each.editor}

    def stop(self) -> None:
        if self.program:
            self.program.close()
            self.program_output, self.program, self.can_type = self.program.output, None, False

    # What to show.

    def output(self, first: str) -> str:
        """Return the program's output, or else the check's, starting with the function `first`."""
        if self.program_output:
            return self.program_output.decode(errors="replace").replace("\r\n", "\n")
        if self.can_type:
            return ""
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


class PlayerTrials:
    """The seeds that each save plays, the latest games, and the version before that."""

    def __init__(self) -> None:
        self.seeds = [QUICK_SEED]
        self.games: list[PlayedGame] = []
        self.code = ""  # that played them
        self.scores: dict[int, int] = {}  # of that code, by seed
        self.earlier_scores: dict[int, int] = {}  # of the version before it

    def use_games(self, count: int, are_new: bool) -> None:
        """Play one game or five from now on. They begin at the same seed, unless they are new."""
        first = randrange(2, 100_000) if are_new else self.seeds[0]
        self.seeds, self.games = list(range(first, first + count)), []

    def play(self, path: Path, code: str) -> Job[Report]:
        job = quick_game(path) if self.seeds == [QUICK_SEED] else play_games(path, self.seeds)
        report, self.games = yield from job
        if not report.load_failure and self.games:
            if code != self.code:
                self.code, self.earlier_scores, self.scores = code, self.scores, {}
            self.scores.update((seed, game.score) for seed, game in zip(self.seeds, self.games))
        return report

    @property
    def shown(self) -> PlayedGame | None:
        """Return the game to show: one that went wrong, or else the one with the median score."""
        by_score = sorted(self.games, key=lambda game: game.score)
        middle = by_score[(len(by_score) - 1) // 2] if by_score else None
        return next((game for game in self.games if game.failure), middle)

    def shown_seed(self) -> int:
        seeds = (seed for seed, game in zip(self.seeds, self.games) if game is self.shown)
        return next(seeds, self.seeds[0])

    def medians(self) -> tuple[int, int | None]:
        """Return the median score, and the previous version's if it has played the same games."""
        median = median_low(game.score for game in self.games)
        if not all(seed in self.earlier_scores for seed in self.seeds):
            return median, None
        return median, median_low(self.earlier_scores[seed] for seed in self.seeds)
