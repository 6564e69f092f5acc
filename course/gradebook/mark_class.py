"""Mark a class into a gradebook. Check only what has changed."""

from __future__ import annotations

import json
import shutil
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import List, Tuple

from common.files import file_errors
from common.saved.store import data_folder
from common.texts import text
from course.assignment.settings import Assignment, default_assignment, require_answers, rounded
from course.assignment.starter import starter_text
from course.gradebook import earlier_formats
from course.gradebook.book import Changes, Gradebook
from course.gradebook.check_work import check_work, checker_digest, stamp_of
from course.gradebook.class_list import (
    add_roster,
    give_work,
    goes_with_its_work,
    marks_after_giving,
    taken_slugs,
    update_absent_notes,
    works_given_with,
)
from course.gradebook.copies import earlier_year, note_copies
from course.gradebook.entries import Action
from course.gradebook.fill_site import assignment_ids
from course.gradebook.grades import (
    REMOVED,
    Grade,
    part_field,
    part_points,
    progress_line,
)
from course.gradebook.publish import count_line, lock_results, publish, refresh, upgrade_if_old
from course.gradebook.records import MarksRow, Version, roster_of
from course.submissions.archives import Item, item_at, long_path
from course.submissions.class_run import ClassRun, warning_about
from course.submissions.find_work import ClassFolder, Submission, key_of, site_names
from course.submissions.match_students import encoding_advice, find_owners
from course.submissions.python_files import short_list
from course.submissions.results_folder import RUN_FILE, ResultsFolder, new_slug
from course.submissions.sites import can_read_lateness, site_of
from course.submissions.unpack import Unpacker, Work
from course.support.asking import Answers, ask
from course.support.jobs import Job, Progress
from engine.problem import Problem

NONE = "="  # the answer "none of these parts". No part can have this name.
Plan = List[Tuple[Submission, MarksRow]]  # the rows to process, each with any new work


class Marking(ClassRun[MarksRow]):
    """One run of marking. It changes a copy of the gradebook in memory, and saves it at the end."""

    def __init__(
        self, export: Path | None, roster: Path | None, assignment: Assignment | None, out: Path
    ) -> None:
        """Without an assignment, use the gradebook's own, or for a new one the default."""
        super().__init__("marks", [export] if export else [], roster, out)
        self.roster_file, self.assignment = roster, assignment
        self.answers: Answers = {}
        self.earlier: Gradebook | None = None
        self.work_count = 0
        self.worksheet = {  # what Moodle says about each account's latest work
            student.accounts[0]: Version(handed_in=student.handed_in, late_days=student.late_days)
            for student in self.students
            if student.late_days is not None
        }

    def compare_with(self, folder: Path) -> None:
        """Name an earlier year's gradebook. One that we remember need no longer exist."""
        folder, book = folder.resolve(), Gradebook(self.output.folder, may_be_new=True)
        if folder == book.folder.resolve():
            raise Problem("earlier_is_this", file=folder)
        if (folder / RUN_FILE).exists() or str(folder) != book.earlier.get("folder"):
            self.earlier = Gradebook(folder)

    def ask_first(self, answers: Answers) -> None:
        """Raise any question that run() would raise. This is quick, and changes nothing."""
        self.answers = answers
        self.take_settings(Gradebook(self.output.folder, may_be_new=True))

    def run(self, on_progress: Progress) -> Job[None]:
        """Mark the class. If another window has changed the results meanwhile, begin again."""
        self.is_saved = False
        while not self.is_saved:
            self.output = ResultsFolder(self.output.folder, "marks", [])
            self.warnings.clear()
            self.named: dict[str, list[str]] = {}  # the students whom each warning is about
            self.rechecked: set[str] = set()
            yield from super().run(on_progress)

    def plan(self, open_archives: ExitStack) -> Plan:
        self.book = book = Gradebook(self.output.folder, may_be_new=True)
        upgrade_if_old(book, self.output)
        self.old_assignment = book.assignment
        self.old_rows = {row.slug: json.dumps(row.to_data()) for row in book.rows}
        self.old_folders = {work.folder for row in book.rows for work in row.works}
        self.take_settings(book)
        self.holders = {(work.key, work.digest): row for row in book.rows for work in row.works}
        plan = self.rows_to_check(open_archives)
        self.roster, self.rows = roster_of(book.students()), book.rows
        return plan

    def take_settings(self, book: Gradebook) -> None:
        """Take in the assignment and the roster."""
        self.to_enter: Changes = []  # once the results are saved
        if self.assignment or not book.rows:
            assignment = require_answers(self.assignment or default_assignment(data_folder()))
            self.to_enter, warnings = change_assignment(book, assignment, self.answers)
            self.warnings += warnings
        if self.students:
            with file_errors(self.roster_file or ""):
                rows = add_roster(book, self.students, self.answers)
            self.to_enter += [(row, {REMOVED: None}) for row in rows if book.is_removed(row)]
            table = self.roster_tables[0]
            book.site_columns = book.site_columns or assignment_ids(table)
            if site_of(table) == "moodle" and not can_read_lateness(table, table.top + 1):
                self.warnings.append(text("marks.lateness_not_read"))

    def rows_to_check(self, open_archives: ExitStack) -> Plan:
        plan = self.find_work(self.places[0], open_archives) if self.places else []
        planned = {row.slug for _, row in plan}
        rest = [row for row in self.book.rows if row.slug not in planned]
        return plan + [(Submission(row.student), row) for row in rest]

    def find_work(self, export: Path, open_archives: ExitStack) -> Plan:
        """Return each piece of the class's work with its row. Add the rows that are missing."""
        book, rows = self.book, self.book.students()
        roster = roster_of(rows)
        folder = ClassFolder(export, roster, open_archives)
        answered = {w.key: n for n, row in enumerate(rows) for w in row.works if w.came_from}
        with file_errors(export):
            submissions = find_owners(folder.found, roster, not book.has_roster, answered)
        if folder.skipped:
            self.warnings.append(text("marks.passed_over", files=short_list(folder.skipped)))
        self.warnings += encoding_advice(self.roster_tables, submissions)
        waiting = {key_of(row.student): row for row in book.rows if not row.is_on_roster}
        taken = taken_slugs(book)
        for each in submissions[len(rows) :]:
            row = waiting.get(each.key)
            if not row or not (each.is_unique or row.edition == earlier_formats.EDITION):
                row = MarksRow(each.person, new_slug(each.person, taken), each.notes)
                book.rows.append(row)
            rows.append(row)
        for submission, row in zip(submissions, rows):
            row.person = submission.person if row.is_on_roster else row.person
        self.work_count = sum(bool(each.items) for each in submissions)
        return list(zip(submissions, rows))

    def process(self, submission: Submission, row: MarksRow, folder: Path) -> Job[None]:
        edition, mark, work = row.edition, row.mark, None
        row.notes.update(submission.notes)
        for number, items in enumerate(submission.attempts()):
            files = folder.with_name(f"{folder.name}-work{number}")  # it outlasts `folder`
            work = version_of(items, (yield from Unpacker(files).unpack(items)))
            work.key = submission.key
            work = self.take_work(row, work, files, items)
        is_in_vain = submission.items and not work and not row.works  # it had its owner already
        if is_in_vain and row.slug not in self.old_rows and goes_with_its_work(self.book, row, []):
            self.book.rows.remove(row)
        self.read_worksheet(row, work)
        if not self.is_up_to_date(row) and not self.has_lost_work(row, edition):
            self.rechecked.add(row.slug)
            yield from check_work(row, self.book.assignment, self.roster, self.output, folder)
            if edition == row.edition and mark not in (None, row.mark):
                self.warn("marks.changed", f"{row.person} ({mark} → {row.mark})")

    def take_work(
        self, row: MarksRow, work: Version, files: Path, items: list[Item]
    ) -> Version | None:
        """Keep work in a row, and return it as it is kept. Work in another row stays there."""
        seen = next((each for each in row.works if each.digest == work.digest), None)
        holder = self.holders.get((work.key, work.digest)) if work.key else None
        if not row.is_on_roster:  # earlier formats have no keys
            holder = holder or self.holders.get(("", work.digest))
        if holder and not seen:
            kept = next(each for each in holder.works if each.digest == work.digest)
            self.restore(holder, kept, work, files)
            return None
        for name in site_names(items):
            row.accounts[name.account] = row.accounts.get(name.account) or name.student
        if seen:
            seen.key = seen.key or work.key
            seen.learn(work)
            self.restore(row, seen, work, files)
            if seen.is_newer_than(row.works[-1]):  # it has been handed in again
                row.works.remove(seen)
                row.add_work(seen, is_teachers_choice=False)
            return seen
        for account in row.accounts if site_names(items) else []:
            work.learn(self.worksheet.get(account, Version()))
        names = (f"work/{row.slug}/{number}" for number in count(1))
        taken = {*self.old_folders, *self.output.lasting_folders}
        work.folder = next(name for name in names if name not in taken)
        self.output.add_lasting_folder(work.folder, files)
        if earlier_formats.has_same_code(row, work, files, self.output):
            row.works.append(work)
        else:
            row.add_work(work, is_teachers_choice=not self.places)
        return work

    def restore(self, row: MarksRow, kept: Version, work: Work, files: Path) -> None:
        """Put back those files of a work that have gone from the gradebook."""
        place = self.output.lasting_folder(kept.folder)
        if all((place / name).exists() for name in kept.files.values()):
            shutil.rmtree(files, ignore_errors=True)
            return
        if place.exists():
            shutil.copytree(place, long_path(files), dirs_exist_ok=True)
        if kept.files != work.files:
            kept.files, row.stamp = work.files, ""
        self.output.add_lasting_folder(kept.folder, files)
        self.warn("marks.work_restored", str(row.person))

    def read_worksheet(self, row: MarksRow, brought: Version | None) -> None:
        """Take in what Moodle says, and warn if the work in this download is not the latest."""
        latest = row.works[-1] if row.works else Version()
        for said in filter(None, map(self.worksheet.get, row.accounts)):
            same_time = [w for w in row.works if w.handed_in == said.handed_in != ""]
            if said.is_newer_than(latest) and brought is not latest:
                self.warn("marks.newer_on_site", str(row.person))
            else:
                (same_time or [latest])[-1].learn(said)
        if brought and brought is not latest:
            self.warn("marks.older_work", str(row.person))
        is_new = brought is latest and latest.folder not in self.old_folders
        has_deadline = latest.handed_in and self.book.assignment.deadline
        has_time = latest.late_days is not None or has_deadline
        if is_new and row.is_on_roster and self.book.assignment.late_per_day and not has_time:
            self.warn("marks.time_unknown", str(row.person))

    def is_up_to_date(self, row: MarksRow) -> bool:
        """Return whether a row's results still hold. Those of format 1 outlive their checker."""
        checkers = checker_digest(), earlier_formats.EDITION
        stamps = [stamp_of(row, self.book.assignment, each) for each in checkers]
        is_saved = row.code not in self.book.run.get("unfinished", {})
        return (row.stamp in stamps and row.is_checked and is_saved) or not (row.works or row.stamp)

    def has_lost_work(self, row: MarksRow, edition: str) -> bool:
        """Return whether a check would find only remains, and so replace a mark with nothing."""
        needed = row.works_to_try()[:1]
        if edition == row.edition:
            needed += [each for each in row.works if each.folder == row.counted]
        old = [each for each in needed if each.folder not in self.output.lasting_folders]
        is_format1 = row.edition == earlier_formats.EDITION or self.book.run.get("version") == 1
        return not is_format1 and row.has_lost(old, self.book.folder)

    def warn(self, warning: str, student: str) -> None:
        self.named.setdefault(warning, []).append(student)

    def save_results(self) -> Job[None]:
        book, output = self.book, self.output
        update_absent_notes(book)
        if self.earlier:
            book.earlier = yield from earlier_year(self.earlier)
        yield from note_copies(book)
        for row in book.rows:
            if row.is_for_other_assignment and row.slug in self.rechecked:
                self.warn("marks.other_assignment", str(row.person))
            if not row.is_on_roster and row.slug not in self.old_rows:
                self.warn("marks.waiting", str(row.person))
        if 2 * len(self.named.get("marks.waiting", [])) > max(2, self.work_count):
            self.warnings.append(text("marks.wrong_roster"))
        for warning, students in sorted(self.named.items(), reverse=True):  # the waiting work first
            self.warnings += warning_about(warning, sorted(students))
        with (yield from lock_results(book.folder)):
            if output.earlier_run().get("revision", 0) == book.run.get("revision", 0):
                self.note_changes()
                book.revision, book.warnings = book.revision + 1, list(self.warnings)
                output.add_text("code/starter/starter.py", starter_text(book.assignment))
                self.warnings += yield from publish(book, output, self.rechecked)
                is_behind = book.enter(self.to_enter)
                self.warnings += book.damage()
                self.rows, self.is_saved = book.listed(), True
        if self.is_saved and is_behind:
            self.warnings += yield from refresh(book.folder)

    def note_changes(self) -> None:
        """Record what a sheet that was copied before now cannot know: see enter_sheet.py."""
        book, new_points = self.book, part_points(self.book.assignment)
        facts = {
            f"{field} was worth": most
            for field, most in part_points(self.old_assignment).items()
            if most != new_points.get(field)
        }
        book.entries.read_new_lines()
        for row in [row for row in book.rows if row.slug in self.old_rows]:
            is_same = json.dumps(row.to_data()) == self.old_rows[row.slug]
            if not is_same or book.assignment != self.old_assignment:
                row.changed_at = book.entries.lines
        if facts:
            book.entries.add(Action(facts=facts))

    def summary_line(self) -> str:
        done = text("marks.done", folder=self.output.folder)
        return f"{count_line(self.rows)} {done}\n{progress_line(self.book.grades())}"


def version_of(items: list[Item], work: Work) -> Version:
    """Return unpacked work, with what the site's names for its files say."""
    names, version = site_names(items), Version(**vars(work))
    for name in names:
        version.handed_in, version.upload = name.handed_in, max(version.upload, name.upload)
        if name.attachment:
            version.attachments[name.file] = name.attachment
        if name.late_days is not None:
            version.late_days = max(name.late_days, version.late_days or 0)
    return version


# Give a gradebook another assignment, and ask what becomes of the marks of a changed part.


def change_assignment(
    book: Gradebook, assignment: Assignment, answers: Answers
) -> tuple[Changes, list[str]]:
    """Return the marks that must be entered anew, and the warnings."""
    grades, old_parts = list(map(book.grade, book.rows)), book.assignment.by_hand
    old_points = part_points(book.assignment)

    def marked(part: str) -> list[Grade]:
        return [grade for grade in grades if grade.entered(part_field(part)) is not None]

    gone = [p for p in old_parts if part_field(p) not in part_points(assignment) and marked(p)]
    changes = []
    for part, most in assignment.by_hand.items():
        field, old_name = part_field(part), part
        if gone and not marked(part) and field not in old_points:
            choices = {name: text("ask.renamed", part=name) for name in gone}
            choices[NONE] = text("ask.new_part")
            old_name = ask(answers, f"name of {field}", "part_renamed", choices, part=part)
            gone = [name for name in gone if name != old_name]
        old_field, theirs = part_field(old_name), marked(old_name)
        before = [book.most_of(old_field, grade.entries[old_field]) for grade in theirs]
        if theirs and old_points.get(old_field):
            before = [old_points[old_field]]
        old = next((each for each in before if each and each != most), most)
        marks = [grade.entered(old_field) for grade in theirs]
        is_scaled = old == most or should_scale(part, marks, old, most, answers)
        if old_name != part or not is_scaled:  # otherwise Gradebook.scaled() does it
            marks = [rounded(mark * most / old, 2) if is_scaled else mark for mark in marks]
            changes += [(grade.row, {field: mark}) for grade, mark in zip(theirs, marks)]
    book.assignment = require_answers(assignment)
    return changes, [text("marks.part_gone", part=part) for part in gone]


def should_scale(part: str, marks: list[float], old: int, new: int, answers: Answers) -> bool:
    facts = {"mark": max(marks), "old": old, "new": new}
    choices = {"scale": text("ask.scale", scaled=rounded(max(marks) * new / old, 2), **facts)}
    if max(marks) <= new:
        choices["keep"] = text("ask.keep", **facts)
    topic, about = part_field(part), {"part": part, "old": old, "new": new, "count": len(marks)}
    return ask(answers, topic, "points_differ", choices, **about) == "scale"


# Change one student's work, and check that student alone.


class Amendment(Marking):
    """A marking of one student: with work attached, a file chosen, or another row's work given."""

    def __init__(
        self,
        folder: Path,
        slug: str,
        attached: Path | None = None,
        chosen: list[str] | None = None,  # a work's folder, and maybe one of its files
        given: str = "",  # the folder of some work that this student owns
    ) -> None:
        """To give a waiting row its own work is to say that it is a student of the class."""
        super().__init__(None, None, None, folder)
        self.slug, self.attached, self.chosen, self.given = slug, attached, chosen, given
        if attached and attached.resolve() in (folder.resolve(), *folder.resolve().parents):
            raise Problem("out_in_class", file=folder)

    def take_settings(self, book: Gradebook) -> None:
        super().take_settings(book)
        self.giver, owner = None, book.row_with(self.slug)
        for row in book.rows:
            for work in row.works:
                if self.given in (work.folder, f"code/{row.slug}"):  # format 1 kept it there
                    self.giver, self.works = row, works_given_with(book, row, work)
        if self.giver and self.giver is not owner:
            self.to_enter += marks_after_giving(book, self.giver, self.works, owner, self.answers)

    def rows_to_check(self, open_archives: ExitStack) -> Plan:
        book, row = self.book, self.book.row_with(self.slug)
        plan = [(Submission(row.student), row)]
        if self.attached:
            with file_errors(self.attached):
                plan[0][0].items = [item_at(self.attached.resolve())]
        if self.chosen is not None:
            row.chosen = self.chosen
        if self.giver is row:
            row.notes.pop("not_on_roster", None)
        elif self.giver:
            give_work(book, self.giver, self.works, row, is_teachers_choice=True)
            if self.giver in book.rows:
                plan.append((Submission(self.giver.student), self.giver))
        return plan

    def warn(self, warning: str, student: str) -> None:
        """The teacher is looking at this student, so say only why attached work does not count."""
        if warning == "marks.older_work":
            super().warn(warning, student)
