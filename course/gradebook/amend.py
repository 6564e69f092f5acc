"""Change one student's work in a gradebook, and check that student alone."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from common.files import file_errors
from common.texts import text
from course.gradebook.book import Gradebook
from course.gradebook.class_list import give_work, goes_with_its_work, works_given_with
from course.gradebook.grades import ABSENT, REMOVED, SETTLED
from course.gradebook.history import label_of, value_text
from course.gradebook.mark_class import Marking
from course.gradebook.records import MarksRow, Version
from course.submissions.archives import item_at
from course.submissions.find_work import Submission
from course.submissions.roster import Roster
from course.support.asking import Answers, ask
from engine.problem import Problem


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
        owner = book.row_with(self.slug)
        for giver, work in self.holders_in(book):
            if giver is not owner:
                self.to_enter += marks_after_giving(book, giver, work, owner, self.answers)

    def holders_in(self, book: Gradebook) -> list[tuple[MarksRow, Version]]:
        return [(row, work) for row in book.rows for work in row.works if work.folder == self.given]

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, MarksRow]]:
        self.open_book()
        book, row = self.book, self.book.row_with(self.slug)
        plan = [(Submission(row.student), row)]
        if self.attached:
            with file_errors(self.attached):
                plan[0][0].items = [item_at(self.attached.resolve())]
        if self.chosen is not None:
            row.chosen = self.chosen
        for giver, work in self.holders_in(book):
            if giver is row:
                row.notes.pop("not_on_roster", None)
                continue
            give_work(
                book, giver, works_given_with(book, giver, work), row, is_teachers_choice=True
            )
            plan += [(Submission(each.student), each) for each in book.rows if each is giver]
        self.roster, self.rows = Roster([each.student for each in book.students()]), book.rows
        return plan

    def warn(self, warning: str, student: str) -> None:
        """The teacher is looking at this student, so say only why attached work does not count."""
        if warning == "marks.older_work":
            super().warn(warning, student)


def marks_after_giving(
    book: Gradebook, giver: MarksRow, work: Version, owner: MarksRow, answers: Answers
) -> list[tuple[MarksRow, dict[str, Any]]]:
    """Return what to enter for both. Ask if marks would be replaced, or taken from a student."""
    works = works_given_with(book, giver, work)
    digests, is_gone = [each.digest for each in works], goes_with_its_work(book, giver, works)
    given, owners = book.grade(giver), book.grade(owner)
    fields = [field for field in given.entries if field not in (SETTLED, ABSENT, REMOVED)]
    fields = [field for field in fields if is_gone or given.entries[field].edition in digests]
    marks = {field: given.entered(field) for field in fields if given.entered(field) is not None}
    before = {field: owners.entered(field) for field in fields}
    is_in_doubt = any(not is_gone or before[field] not in (None, marks[field]) for field in marks)
    if is_in_doubt and not should_move(book, marks, owner, answers):
        return [(owner, before)] if is_gone else [(owner, before), (giver, marks)]
    earlier = dict.fromkeys(marks)  # what the giver had before this work came
    for field, entry in book.entries.history([giver.slug]):
        is_earlier = entry.edition not in digests and entry.line not in book.entries.undone
        if field in marks and is_earlier:
            earlier[field] = book.scaled(field, entry).value
    after = (owner, {**before, **marks})
    return [after] if is_gone else [after, (giver, earlier)]


def should_move(book: Gradebook, marks: dict[str, Any], owner: MarksRow, answers: Answers) -> bool:
    listed = ", ".join(f"{label_of(book, field)} {value_text(marks[field])}" for field in marks)
    choices = {each: text(f"ask.marks_{each}", who=owner.person) for each in ("go", "stay")}
    return ask(answers, "marks", "marks_of_work", choices, marks=listed) == "go"
