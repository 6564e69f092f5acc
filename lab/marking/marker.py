"""Mark a class: find each student's code, check it, and write the results."""

from __future__ import annotations

import ast
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from common.files import file_errors
from common.source import lines_of
from common.texts import text
from engine.problem import Problem
from lab import describe
from lab.assignment import Assignment, carried_assignment
from lab.fingerprint import own_code
from lab.jobs import BUSY, Job, Progress, side_by_side
from lab.marking import pages
from lab.marking.output import Output, save_marks
from lab.marking.python_files import MAX_TRIED, Source, Unpacker, listed
from lab.marking.roster import Person, read_roster
from lab.marking.rows import Row, head_count
from lab.marking.students import Roster, Work, file_stems, find_students, open_class
from lab.report import Report, rounded
from lab.runner import checking
from lab.starter.writer import MODEL, starter_text, with_numbers


class Marking:
    """What is to be marked, and the results so far."""

    def __init__(
        self, export: Path, roster: Path | None, assignment: Assignment, out: Path
    ) -> None:
        """Whatever can be refused is refused here, before any work."""
        self.export, self.assignment = export, assignment
        self.people = read_roster(roster) if roster else []
        self.roster = Roster(self.people)
        self.output = Output(out, "marks", not_inside=[export])
        self.rows: list[Row] = []
        self.warnings: list[str] = []
        self.mistakes = pages.Mistakes()
        self.same_code: dict[str, list[Row]] = defaultdict(list)  # by fingerprint
        self.done = self.other_assignments = 0

    def run(self, on_progress: Progress) -> Job[None]:
        with open_class(self.export) as folder, self.output.staging() as self.stage:
            passed_over: list[str] = []
            with file_errors(self.export):
                students = find_students(folder, self.people, passed_over)
            for work, page in zip(students, file_stems(students)):
                self.rows.append(Row(*work.person, page, notes=work.notes))
            yield from side_by_side(
                self.mark_student(work, row, on_progress) for work, row in zip(students, self.rows)
            )
            self.note_copies()
            if passed_over:
                self.warnings.append(text("marks.passed_over", files=listed(passed_over)))
            if self.other_assignments:
                self.warnings.append(text("marks.other_assignment", count=self.other_assignments))
            self.output.add_text("code/starter/starter.py", starter_text(self.assignment))
            summary = pages.summary_page(self.rows, self.assignment, self.mistakes, self.warnings)
            self.output.add_text("summary.html", summary)
            yield BUSY
            self.warnings += save_marks(self.output, self.rows, self.assignment)

    def mark_student(self, work: Work, row: Row, on_progress: Progress) -> Job[None]:
        unpacker = Unpacker(Path(tempfile.mkdtemp(dir=self.stage)))
        yield from unpacker.unpack(work.items)
        candidates, tried = self.own_files(row, unpacker.candidates(self.assignment.marks)), {}
        for source in candidates[:MAX_TRIED]:
            tried[source] = yield from checking(source.path, self.assignment)
        best = max(tried, key=lambda source: tried[source].mark, default=None)
        row.notes.update(unpacker.notes(best, candidates) if work.items else {})
        if best:
            row.code = self.output.add_code(row.page, best, unpacker)
            self.note_result(row, best, tried[best])
        page = pages.feedback_page(row, self.assignment, tried[best] if best else None)
        self.output.add_text(f"feedback/{row.page}.html", page)
        unpacker.clean_up()
        self.done += 1
        on_progress(self.done, len(self.rows), str(row))

    def own_files(self, row: Row, candidates: list[Source]) -> list[Source]:
        """A file with a classmate's number or name counts only if there is no other."""
        owner = Person(row.id, row.name)
        theirs = [source for source in candidates if self.roster.names_another(source.name, owner)]
        if theirs and "not_on_roster" not in row.notes:
            row.warning = text("note.classmates", files=listed([source.name for source in theirs]))
        return [source for source in candidates if source not in theirs] or candidates

    def note_result(self, row: Row, source: Source, report: Report) -> None:
        row.mark, row.file, row.functions = report.mark, source.name, report.statuses
        row.points = {name: rounded(report.points(name)) for name in report.statuses}
        error = " ".join(describe.load_error(report))
        row.error = error.replace(str(report.file), row.file) or None
        if report.notes:
            lines = ", ".join(str(note.line) for note in report.notes)
            row.notes["outside_functions"] = text("note.outside", lines=lines)
        if any(failure.hint == "given_missing" for failure in report.failures.values()):
            row.warning += text("note.given_missing")
        if set(report.statuses.values()) == {"missing"}:
            row.warning += text("note.nothing_written")
        if report.fingerprint:
            self.same_code[report.fingerprint].append(row)
        self.mistakes.add(report)
        with suppress(Problem):
            theirs = carried_assignment(source.code) or self.assignment
            if theirs._replace(title=self.assignment.title) != self.assignment:
                self.other_assignments += 1

    def note_copies(self) -> None:
        models = model_fingerprints(self.assignment)
        order = {row.page: number for number, row in enumerate(self.rows)}
        for code, rows in self.same_code.items():
            rows.sort(key=lambda row: order[row.page])
            for row in rows:
                if code in models:
                    row.notes["model_copy"] = text("note.model_copy")
                if others := [str(other) for other in rows[:7] if other is not row]:
                    row.notes["same_as"] = text(
                        "note.same_as", who=listed(others), count=len(rows) - 1
                    )

    def last_words(self) -> str:
        return f"{head_count(self.rows)} {text('marks.done', folder=self.output.folder)}"


def model_fingerprints(assignment: Assignment) -> set[str]:
    """Return the fingerprints of the guide's answers and of the engine."""
    _, answers = "\n".join(lines_of(MODEL)).split("\n\n\n", 1)  # without the imports
    helpers = starter_text()
    models = [with_numbers(answers, assignment), "\n".join(lines_of("engine/classic.py"))]
    trees = [ast.parse(f"{helpers}\n{model}") for model in models]
    return {own_code(tree, list(assignment.marks), assignment) for tree in trees}
