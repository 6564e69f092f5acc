"""Change one student's work in a gradebook, and check that student alone."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

from common.files import file_errors
from course.gradebook.class_list import give_work, roster_of
from course.gradebook.mark_class import Marking
from course.gradebook.marks_row import MarksRow
from course.submissions.archives import item_at
from course.submissions.match_students import Submission
from engine.problem import Problem


class Amendment(Marking):
    """A marking of one student: with work attached, a file chosen, or another row's work given."""

    def __init__(
        self,
        folder: Path,
        page: str,
        attached: Path | None = None,
        chosen: list[str] | None = None,  # a work's folder and one of its files
        giver: str = "",  # the page of a row whose work this student owns
    ) -> None:
        super().__init__(None, None, None, folder)
        self.page, self.attached, self.chosen, self.giver = page, attached, chosen, giver
        if attached and attached.resolve() in (folder.resolve(), *folder.resolve().parents):
            raise Problem("out_in_class", file=folder)

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, MarksRow]]:
        self.open_book()
        book, row = self.book, self.book.row_with(self.page)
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
