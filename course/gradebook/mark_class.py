"""Mark a class into a gradebook, or change one student's work. Check only what has changed."""

from __future__ import annotations

import ast
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from common.files import file_errors
from common.saved.store import data_folder
from common.source import lines_of
from common.texts import text
from course.assignment.settings import Assignment, default_assignment
from course.assignment.starter import MODEL, starter_text, with_numbers
from course.checker.fingerprint import solution_fingerprint
from course.gradebook import format1
from course.gradebook.book import Gradebook
from course.gradebook.check_work import check_work, checker_digest, stamp_of
from course.gradebook.class_list import (
    add_roster,
    give_work,
    roster_of,
    rows_for,
    update_absent_notes,
)
from course.gradebook.grades import number_fields, progress_line
from course.gradebook.pages import count_line, summary_page
from course.gradebook.publish import lock_results, publish, upgrade_if_old
from course.gradebook.records import MarksRow
from course.submissions.archives import item_at
from course.submissions.class_run import ClassRun
from course.submissions.match_students import Submission, encoding_advice, find_students, open_class
from course.submissions.python_files import short_list
from course.submissions.results_folder import ResultsFolder, flag_copies
from course.submissions.roster import Roster
from course.submissions.unpack import Unpacker, Work
from course.support.jobs import Job, Progress
from engine.problem import Problem


class Marking(ClassRun[MarksRow]):
    """One run of marking. It changes a copy of the gradebook in memory, and saves it at the end."""

    def __init__(
        self, export: Path | None, roster: Path | None, assignment: Assignment | None, out: Path
    ) -> None:
        """Without an assignment, use the gradebook's own, or for a new one the default."""
        super().__init__("marks", [export] if export else [], roster, out)
        self.roster_file, self.assignment = roster, assignment
        self.late_days = {key: each.late_days for each in self.students for key in each.accounts}

    def run(self, on_progress: Progress) -> Job[None]:
        """Mark the class. If another window has changed the results meanwhile, begin again."""
        self.is_saved = False
        while not self.is_saved:
            self.output = ResultsFolder(self.output.folder, "marks", [])
            self.warnings.clear()
            self.named: dict[str, list[str]] = {}  # the students whom each warning is about
            self.rechecked: set[str] = set()
            yield from super().run(on_progress)

    def open_book(self) -> None:
        self.book = book = Gradebook(self.output.folder, may_be_new=True)
        upgrade_if_old(book, self.output)
        if self.assignment or not book.rows:
            self.change_assignment(self.assignment or default_assignment(data_folder()))
        if self.students:
            with file_errors(self.roster_file or ""):
                add_roster(book, self.students)
        self.roster, self.rows = roster_of(book), book.rows

    def change_assignment(self, assignment: Assignment) -> None:
        """Use another assignment, unless a mark that has been entered is too high for it."""
        book = self.book
        fields = {field.name: field for field in number_fields(assignment)}
        for old in number_fields(book.assignment):
            marks = [grade.entered(old.name) for grade in book.grades()]
            highest = max([-1, *[mark for mark in marks if mark is not None]])
            if old.name in fields and highest > fields[old.name].most:
                raise Problem(
                    "part_too_small", part=old.label, mark=highest, most=fields[old.name].most
                )
            if old.name not in fields and highest >= 0:
                self.warnings.append(text("marks.part_gone", part=old.label))
        book.assignment = assignment

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, MarksRow]]:
        self.open_book()
        book = self.book
        skipped: list[str] = []
        everybody = Roster([row.student for row in book.rows])
        folder = open_archives.enter_context(open_class(self.places[0], everybody))
        with file_errors(self.places[0]):
            submissions = find_students(folder, self.roster, skipped)
        if skipped:
            self.warnings.append(text("marks.passed_over", files=short_list(skipped)))
        self.warnings += encoding_advice(self.roster_encoding, submissions)
        plan = list(zip(submissions, rows_for(book, submissions)))
        planned = {row.slug for _, row in plan}
        return plan + [
            (Submission(row.student), row) for row in book.rows if row.slug not in planned
        ]

    def process(self, submission: Submission, row: MarksRow, folder: Path) -> Job[None]:
        edition, mark, is_latest = row.edition, row.mark, False
        row.notes.update(submission.notes)
        for number, items in enumerate(submission.attempts()):
            files = folder.with_name(f"{folder.name}-work{number}")  # it outlasts `folder`
            work = yield from Unpacker(files).unpack(items)
            work.key = submission.key
            if not row.works and self.was_given_away(work):
                self.book.rows[:] = [each for each in self.book.rows if each is not row]
                return
            self.add_work(row, work, files)
            is_latest = work.digest == row.works[-1].digest
        self.note_what_the_site_says(submission, row, is_latest)
        if row.works and not self.is_up_to_date(row):
            self.rechecked.add(row.slug)
            yield from check_work(row, self.book.assignment, self.roster, self.output, folder)
            if edition == row.edition and mark not in (None, row.mark):
                self.warn("marks.changed", f"{row.person} ({mark} → {row.mark})")
        shutil.rmtree(folder, ignore_errors=True)

    def was_given_away(self, work: Work) -> bool:
        """Return whether this very work matched nobody before, and has been given to its owner."""
        given = [each for row in self.book.rows if row.former_slugs for each in row.works]
        return bool(work.key) and any(
            (each.key, each.digest) == (work.key, work.digest) for each in given
        )

    def add_work(self, row: MarksRow, work: Work, files: Path) -> None:
        """Keep a student's work, and let it count, unless we have had it before."""
        if work.digest in [each.digest for each in row.works]:
            shutil.rmtree(files, ignore_errors=True)
            return
        if not format1.has_same_code(row, work, files, self.output):
            row.edition, row.chosen = work.digest, []
        names = (f"work/{row.slug}/{number}" for number in count(1))
        work.folder = next(
            name for name in names if name not in [each.folder for each in row.works]
        )
        self.output.add_lasting_folder(work.folder, files)
        row.works.append(work)

    def note_what_the_site_says(
        self, submission: Submission, row: MarksRow, is_latest: bool
    ) -> None:
        """Record the student's account and lateness. An older download cannot make work earlier."""
        names = submission.site_names()
        row.keys.update(
            {name.account: name.student or row.keys.get(name.account, "") for name in names}
        )
        days = [name.late_days for name in names] + [self.late_days.get(key) for key in row.keys]
        known = [each for each in days if each is not None]
        if known:  # older work can make a student later, but never earlier
            row.site_late_days = max(known) if is_latest else max(*known, row.site_late_days)
        if is_latest:
            row.handed_in = names[0].handed_in if names else row.handed_in
            row.attachments = {
                name.file: name.attachment for name in names if name.attachment
            } or row.attachments
        elif submission.items:
            self.warn("marks.older_work", str(row.person))
        is_new = is_latest and row.works[-1].folder in self.output.lasting_folders
        has_time = known or (names and names[0].handed_in and self.book.assignment.deadline)
        if is_new and self.book.assignment.late_per_day and not has_time:
            self.warn("marks.time_unknown", str(row.person))

    def is_up_to_date(self, row: MarksRow) -> bool:
        """Return whether a row's results still hold. Those of format 1 outlive their checker."""
        stamps = [
            stamp_of(row, self.book.assignment, each)
            for each in (checker_digest(), format1.EDITION)
        ]
        is_saved = row.code not in self.book.run.get("unfinished", {})
        return row.stamp in stamps and row.is_checked and is_saved

    def warn(self, warning: str, student: str) -> None:
        self.named.setdefault(warning, []).append(student)

    def save_results(self) -> Job[None]:
        book, output = self.book, self.output
        update_absent_notes(book.rows)
        flag_copies(
            book.rows, dict.fromkeys(model_fingerprints(book.assignment), text("note.model_copy"))
        )
        for warning, students in self.named.items():
            self.warnings.append(
                text(warning, count=len(students), who=short_list(sorted(students)))
            )
        if others := sum(
            row.is_for_other_assignment for row in book.rows if row.slug in self.rechecked
        ):
            self.warnings.append(text("marks.other_assignment", count=others))
        with (yield from lock_results(book.folder)):
            if output.earlier_run().get("revision", 0) == book.run.get("revision", 0):
                book.revision, book.warnings = book.revision + 1, list(self.warnings)
                output.add_text("code/starter/starter.py", starter_text(book.assignment))
                output.add_text("summary.html", summary_page(book, output))
                self.warnings += yield from publish(book, output, self.rechecked)
                self.rows, self.is_saved = book.rows, True

    def summary_line(self) -> str:
        done = text("marks.done", folder=self.output.folder)
        return f"{count_line(self.rows)} {done}\n{progress_line(self.book.grades())}"


def model_fingerprints(assignment: Assignment) -> set[str]:
    """Return the fingerprints of the guide's answers, the engine and examples/one_file.py."""
    _, answers = "\n".join(lines_of(MODEL)).split("\n\n\n", 1)  # without the imports
    helpers = starter_text()
    models = [with_numbers(answers, assignment), "\n".join(lines_of("engine/classic.py"))]
    trees = [ast.parse(f"{helpers}\n{model}") for model in models]
    trees.append(ast.parse("\n".join(lines_of("examples/one_file.py"))))
    return {solution_fingerprint(tree, list(assignment.marks), assignment) for tree in trees}


# Change one student's work in a gradebook, and check that student alone.


class Amendment(Marking):
    """A marking of one student: with work attached, a file chosen, or another row's work given."""

    def __init__(
        self,
        folder: Path,
        slug: str,
        attached: Path | None = None,
        chosen: list[str] | None = None,  # a work's folder and one of its files
        giver: str = "",  # the slug of a row whose work this student owns
    ) -> None:
        super().__init__(None, None, None, folder)
        self.slug, self.attached, self.chosen, self.giver = slug, attached, chosen, giver
        if attached and attached.resolve() in (folder.resolve(), *folder.resolve().parents):
            raise Problem("out_in_class", file=folder)

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, MarksRow]]:
        self.open_book()
        book, row = self.book, self.book.row_with(self.slug)
        submission = Submission(row.student)
        if self.attached:
            with file_errors(self.attached):
                submission.items = [item_at(self.attached.resolve())]
        if self.chosen is not None:
            row.chosen = self.chosen
        if self.giver and book.row_with(self.giver) is not row:
            self.rechecked.add(self.giver)
            give_work(book, book.row_with(self.giver), row, counts=True)
        self.roster, self.rows = roster_of(book), book.rows
        return [(submission, row)]

    def warn(self, warning: str, student: str) -> None:
        """The teacher is looking at this student, so say only why attached work does not count."""
        if warning == "marks.older_work":
            super().warn(warning, student)
