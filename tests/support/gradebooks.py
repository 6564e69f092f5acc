"""Classes, sheets and sites' files for the gradebook's tests, and short ways to use them."""

import csv
import io
import json
import zipfile
from pathlib import Path

from own_solution import RIGHT, change

from course.assignment.settings import DEFAULT
from course.gradebook.book import Gradebook
from course.gradebook.defence import SEED_FORMAT
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.mark_class import Marking
from course.support.jobs import finish
from tools.made_up_class import archive

ONE = DEFAULT._replace(marks={"BlockMove": 1})  # quick to check
PARTS = ONE._replace(title="Week 5", by_hand={"Report": 30, "Defence": 20}, late_per_day=10)
ON_TIME, LATE = "Submitted for grading", "Submitted for grading - 2 days 16 hours late"
WORKSHEET = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"]
WORKSHEET += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
WORKSHEET += ["Feedback comments"]
NO_COLON = change("def Update(game):", "def Update(game)")


def right(number):
    """Return a right solution that is not the same code as another number's."""
    return RIGHT.replace(
        "def BlockMove(game, dy):\n", f"def BlockMove(game, dy):\n    n = {number}\n"
    )


def wrong(number):
    """Return a solution whose BlockMove earns nothing."""
    return RIGHT + f"\ndef BlockMove(game, dy):\n    game.now_block.y += {number + 2}\n"


def zipped(files):
    return archive(files, zipfile.ZipInfo)


def table(rows, encoding="utf-8-sig", **style):
    lines = io.StringIO()
    csv.writer(lines, **style).writerows(rows)
    return lines.getvalue().encode(encoding)


def worksheet(*people):
    time = "Thursday, 1 October 2026, 2:03 PM"
    rows = [
        [f"Participant {n}", name, f"s{n}@example.org", status, "", "20.00", "Yes", time, "-", ""]
        for n, name, status in people
    ]
    return table([WORKSHEET, *rows])


class Course:
    """A teacher's folder, with a gradebook called `out`."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def write(self, name, data):
        (self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return self.folder / name

    def mark(self, files, roster=None, assignment=None, answers=None):
        """Mark a zip, given as its bytes or its contents. Return the warnings."""
        export = self.write("class.zip", zipped(files) if isinstance(files, dict) else files)
        assignment = assignment or (None if self.out.exists() else PARTS)
        marking = Marking(export, roster and self.write("roster.csv", roster), assignment, self.out)
        marking.answers = answers or {}
        return self.run(marking)

    def run(self, marking):
        self.checked = []
        finish(marking.run(lambda *progress: None))
        self.checked = sorted(marking.rechecked)
        return marking.warnings

    def fix_questions(self):
        """Give the gradebook a known seed in place of a secret one."""
        self.write("out/seed.json", json.dumps({**SEED_FORMAT, "secret": ""}))

    def enter(self, content, part="", answers=None):
        """Enter a sheet, given as its path or as the contents of a CSV file."""
        sheet = content if isinstance(content, Path) else self.write("sheet.csv", content)
        return enter_sheet(Gradebook(self.out), sheet, part, answers or {})

    def grades(self, *fields):
        """Return these fields of `lab grades --json` for each student."""
        lines = [grade.for_json() for grade in Gradebook(self.out).grades()]
        return [tuple(line[field] for field in fields) for line in lines]

    def kept(self):
        """Return every file of the students' work, with its bytes."""
        files = [path for path in (self.out / "work").rglob("*") if path.is_file()]
        return {path.relative_to(self.out / "work").as_posix(): path.read_bytes() for path in files}

    def everything(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
