"""Change one student's work in a gradebook, and check that student alone."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path

from common.files import file_errors
from course.gradebook.class_list import give_work, works_given_with
from course.gradebook.mark_class import Marking
from course.gradebook.records import MarksRow
from course.submissions.archives import item_at
from course.submissions.find_work import Submission
from course.submissions.roster import Roster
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

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, MarksRow]]:
        self.open_book()
        book, row = self.book, self.book.row_with(self.slug)
        plan = [(Submission(row.student), row)]
        if self.attached:
            with file_errors(self.attached):
                plan[0][0].items = [item_at(self.attached.resolve())]
        if self.chosen is not None:
            row.chosen = self.chosen
        holders = [(each, w) for each in book.rows for w in each.works if w.folder == self.given]
        for giver, work in holders:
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
