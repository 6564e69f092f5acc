"""Define a gradebook's rows: who each student is, their work, and its automatic results."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course.submissions.results_folder import StudentRow
from course.submissions.roster import Person, Roster, Student
from course.submissions.unpack import Work


@dataclass
class Version(Work):
    """One of a student's hand-ins, with what the course site has said about it."""

    handed_in: str = ""  # the date and time
    upload: int = 0  # see SiteName.upload
    attachments: dict[str, str] = field(default_factory=dict)  # see SiteName.attachment
    late_days: int | None = None  # None: the site has not said
    fewer_late_days: int | None = None  # what another of the site's files has said
    is_order_unknown: bool = False  # nothing says whether it is newer than the one before it
    came_from: str = ""  # the slug of the row in which it waited for its owner

    def is_newer_than(self, other: Version) -> bool:
        """Return whether the site's time or number proves that."""
        return self.handed_in > other.handed_in > "" or self.upload > other.upload > 0

    def learn(self, said: Version) -> None:
        """Take over what the site says now, unless it was said before what we know.

        If that cannot be told, the most late days count, and the teacher is asked to look.
        """
        if said.is_newer_than(self):
            self.handed_in, self.upload, self.attachments = "", 0, {}
            self.late_days = self.fewer_late_days = None
        if not self.is_newer_than(said):
            self.handed_in = self.handed_in or said.handed_in
            self.upload = self.upload or said.upload
            self.attachments = self.attachments or said.attachments
            days = {each for each in (self.late_days, said.late_days) if each is not None}
            self.late_days = max(days, default=None)
            self.fewer_late_days = min(days) if len(days) > 1 else self.fewer_late_days


@dataclass
class MarksRow(StudentRow):
    """One student's row. It holds nothing that the teacher has entered.

    Its slug is the student's lasting key: the work and the entries hang on it, and it never
    changes. The number, the name and the accounts are only facts about it.
    """

    # Who they are.
    class_name: str = ""
    accounts: dict[str, str] = field(default_factory=dict)  # each with their name on that site
    earlier: list[list[str]] = field(default_factory=list)  # numbers and names, since corrected
    former_slugs: list[str] = field(default_factory=list)  # of rows whose work was given to them

    # Their work.
    works: list[Version] = field(default_factory=list)  # the latest last
    edition: str = ""  # changes whenever newer work arrives
    chosen: list[str] = field(default_factory=list)  # by the teacher: a work's folder, maybe a file

    # The automatic results.
    mark: float | None = None  # None: there was nothing to mark
    counted: str = ""  # the folder of the work that was marked
    file: str | None = None
    program: str = ""  # the file that starts their game
    functions: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    points: dict[str, float] = field(default_factory=dict)
    error: str | None = None  # why the file does not load
    doubts: dict[str, str] = field(default_factory=dict)  # why the teacher should review the mark
    mistakes: list[list[str]] = field(default_factory=list)  # for the summary
    is_for_other_assignment: bool = False
    digests: dict[str, dict[str, int]] | None = None  # see copies.py. None: not yet made
    alike: list[list[str]] = field(default_factory=list)  # whose code is like theirs, and its file
    stamp: str = ""  # a digest of all that these results depend on
    details: str = ""  # the gradebook's file with the whole report
    changed_at: int = -1  # the entries' latest line when a later marking last changed this row

    @property
    def student(self) -> Student:
        names, earlier = self.accounts.values(), [Person(*each) for each in self.earlier]
        return Student(self.person, (*self.accounts,), self.class_name, (*names,), (*earlier,))

    @property
    def is_on_roster(self) -> bool:
        """Return False for a row that only holds some work while it waits for its owner."""
        return "not_on_roster" not in self.notes

    @property
    def slugs(self) -> list[str]:
        return [self.slug, *self.former_slugs]

    def works_to_try(self) -> list[Version]:
        """Return the work that the teacher has chosen, or else all of it, the latest first."""
        return [work for work in self.works if [work.folder] == self.chosen[:1]] or self.works[::-1]

    def counted_work(self) -> Version | None:
        return next((work for work in self.works if work.folder == self.counted), None)

    def timed_work(self) -> Version:
        """Return the work whose lateness counts. Work without a time is as late as that before."""
        for work in self.works_to_try():
            if work.handed_in or work.late_days is not None:
                return work
        return Version()

    def add_work(self, work: Version, is_teachers_choice: bool) -> None:
        """Put new work in its place: last, unless the site says that other work is newer."""
        newer = [place for place, each in enumerate(self.works) if each.is_newer_than(work)]
        if not newer:
            is_known = is_teachers_choice or not self.works or work.is_newer_than(self.works[-1])
            work.is_order_unknown, self.edition, self.chosen = not is_known, work.digest, []
        self.works.insert(min(newer, default=len(self.works)), work)

    def has_lost(self, works: list[Version], gradebook: Path) -> bool:
        """Return whether the folder of one of these works, or its marked file, has gone."""
        for work in works:
            marked = work.files.get(self.file or "", "") if work.folder == self.counted else ""
            if work.files and not (work.place_in(gradebook) / marked).exists():
                return True
        return False

    def remarks(self) -> str:
        """Join the doubts and the notes into one text."""
        return " ".join([*self.doubts.values(), *self.notes.values()])

    def to_data(self) -> dict[str, Any]:
        return {**super().to_data(), "works": list(map(vars, self.works))}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> MarksRow:
        works = [Version(**work) for work in data.get("works", [])]
        return super().from_data({**data, "works": works})


def roster_of(rows: list[MarksRow]) -> Roster:
    return Roster([row.student for row in rows])
