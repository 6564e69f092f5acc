"""Mark a class: find each student's code, check it, and write the results."""

from __future__ import annotations

import ast
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path

from common.files import file_errors
from common.source import lines_of
from common.texts import text
from course.assignment.settings import Assignment, assignment_in_comments, rounded
from course.assignment.starter import MODEL, starter_text, with_numbers
from course.checker.check_file import check_file_job
from course.checker.fingerprint import solution_fingerprint
from course.checker.report_and_mark import Report
from course.checker.report_text import load_error
from course.gradebook.feedback_page import feedback_page
from course.gradebook.marks_table import MarksRow, count_line, save_marks
from course.gradebook.summary_page import Mistakes, summary_page
from course.results.class_run import ClassRun
from course.submissions.match_students import (
    Roster,
    Submission,
    find_students,
    open_class,
)
from course.submissions.python_files import MAX_FILES_TRIED, Source, Unpacker, short_list
from course.support.jobs import Job
from engine.problem import Problem


class Marking(ClassRun[MarksRow]):
    """One run of marking a class, with the results so far."""

    row_type = MarksRow

    def __init__(
        self, export: Path, roster: Path | None, assignment: Assignment, out: Path
    ) -> None:
        super().__init__("marks", [export], roster, out)
        self.export, self.assignment = export, assignment
        self.roster = Roster(self.people)
        self.mistakes = Mistakes()
        self.same_code: dict[str, list[MarksRow]] = defaultdict(list)  # by fingerprint
        self.other_assignments = 0  # how many files were made for a different assignment

    def find_submissions(self, open_archives: ExitStack) -> list[Submission]:
        folder = open_archives.enter_context(open_class(self.export))
        skipped: list[str] = []
        with file_errors(self.export):
            submissions = find_students(folder, self.people, skipped)
        if skipped:
            self.warnings.append(text("marks.passed_over", files=short_list(skipped)))
        return submissions

    def try_files(self, submission: Submission, row: MarksRow, unpacker: Unpacker) -> Job[None]:
        candidates = self.without_classmates_files(row, unpacker.candidates(self.assignment.marks))
        reports: dict[Source, Report] = {}
        for source in candidates[:MAX_FILES_TRIED]:
            reports[source] = yield from check_file_job(source.path, self.assignment)
        for source in unpacker.importers_of(candidates[:MAX_FILES_TRIED]):
            if all(report.mark != 100 for report in reports.values()):  # it may be the main file
                reports[source] = yield from check_file_job(source.path, self.assignment)
        best = max(reports, key=lambda source: mark_to_compare(reports[source]), default=None)
        row.notes.update(unpacker.notes(best, candidates) if submission.items else {})
        if best:
            row.code = self.output.add_code(row.page, best, unpacker)
            self.record_result(row, best, reports[best])
        page = feedback_page(row, self.assignment, reports[best] if best else None)
        self.output.add_text(f"feedback/{row.page}.html", page)

    def save_results(self) -> None:
        self.flag_copies()
        if self.other_assignments:
            self.warnings.append(text("marks.other_assignment", count=self.other_assignments))
        self.output.add_text("code/starter/starter.py", starter_text(self.assignment))
        summary = summary_page(self.rows, self.assignment, self.mistakes, self.warnings)
        self.output.add_text("summary.html", summary)
        self.warnings += save_marks(self.output, self.rows, self.assignment)

    def without_classmates_files(self, row: MarksRow, candidates: list[Source]) -> list[Source]:
        """Leave out the files named after a classmate, unless there is no other file."""
        theirs = [
            source
            for source in candidates
            if self.roster.is_named_after_classmate(source.name, row.person)
        ]
        if theirs and "not_on_roster" not in row.notes:
            row.warning = text(
                "note.classmates", files=short_list([source.name for source in theirs])
            )
        return [source for source in candidates if source not in theirs] or candidates

    def record_result(self, row: MarksRow, source: Source, report: Report) -> None:
        """Copy a report's results into a student's row, and add them to the class's statistics."""
        row.mark, row.file, row.functions = report.mark, source.name, report.statuses
        if report.error_log:
            row.notes["not_checked"] = text("note.not_checked", log=report.error_log)
            return
        row.points = {name: rounded(report.points(name)) for name in report.statuses}
        error = " ".join(load_error(report))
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
            theirs = assignment_in_comments(source.code) or self.assignment
            if theirs._replace(title=self.assignment.title) != self.assignment:
                self.other_assignments += 1

    def flag_copies(self) -> None:
        """Add a note to each row whose code is the same as a classmate's or a model answer."""
        models = model_fingerprints(self.assignment)
        order = {row.page: number for number, row in enumerate(self.rows)}
        for code, rows in self.same_code.items():
            rows.sort(key=lambda row: order[row.page])
            for row in rows:
                if code in models:
                    row.notes["model_copy"] = text("note.model_copy")
                if others := [str(other.person) for other in rows[:7] if other is not row]:
                    row.notes["same_as"] = text(
                        "note.same_as", who=short_list(others), count=len(rows) - 1
                    )

    def summary_line(self) -> str:
        return f"{count_line(self.rows)} {text('marks.done', folder=self.output.folder)}"


def mark_to_compare(report: Report) -> float:
    """Return a file's mark. One that we failed to check may be the best, unless another has 100."""
    return 99.99 if report.mark is None else report.mark


def model_fingerprints(assignment: Assignment) -> set[str]:
    """Return the fingerprints of the guide's answers and of the engine."""
    _, answers = "\n".join(lines_of(MODEL)).split("\n\n\n", 1)  # without the imports
    helpers = starter_text()
    models = [with_numbers(answers, assignment), "\n".join(lines_of("engine/classic.py"))]
    trees = [ast.parse(f"{helpers}\n{model}") for model in models]
    return {solution_fingerprint(tree, list(assignment.marks), assignment) for tree in trees}
