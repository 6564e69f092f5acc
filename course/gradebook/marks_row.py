"""Define a student's row in a gradebook: their work, and the automatic results for it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from course.results.rows import StudentRow
from course.submissions.roster import Student
from course.submissions.unpack import Work

SITES = ("moodle ", "canvas ", "blackboard ")


@dataclass
class MarksRow(StudentRow):
    """One student's row. It holds nothing that the teacher has entered."""

    # Who they are.
    keys: dict[str, str] = field(default_factory=dict)  # of their Submissions, with the name there
    former_pages: list[str] = field(default_factory=list)  # of rows whose work was given to them

    # Their work.
    works: list[Work] = field(default_factory=list)  # the latest last
    edition: str = ""  # changes whenever new work arrives
    chosen: list[str] = field(default_factory=list)  # by the teacher: a work's folder, and a file
    site_late_days: int = 0
    handed_in: str = ""  # the date and time, if the site says
    attachments: dict[str, str] = field(default_factory=dict)  # see SiteName.attachment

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
    stamp: str = ""  # a digest of all that these results depend on
    details: str = ""  # the gradebook's file with the whole report

    @property
    def student(self) -> Student:
        return Student(self.person, tuple(key for key in self.keys if key.startswith(SITES)))

    @property
    def is_on_roster(self) -> bool:
        return "not_on_roster" not in self.notes

    def counted_work(self) -> Work | None:
        return next((work for work in self.works if work.folder == self.counted), None)

    def remarks(self) -> str:
        """Join the doubts and the notes into one text."""
        return " ".join([*self.doubts.values(), *self.notes.values()])

    def to_data(self) -> dict[str, Any]:
        return {**super().to_data(), "works": list(map(vars, self.works))}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> MarksRow:
        return super().from_data(
            {**data, "works": [Work(**work) for work in data.get("works", [])]}
        )
