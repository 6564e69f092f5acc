"""Play a term in random order: downloads, rosters, sheets, changes of points, and undo.

Every file and comment holds its true owner's name. The test's teacher answers each question truly.
"""

from random import Random

import pytest
from gradebooks import ONE, zipped

from course.gradebook.book import Gradebook, next_undo, take_back
from course.gradebook.mark_class import Amendment, Marking
from course.support.asking import OpenQuestion
from engine.problem import Problem

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]
FORMS = ["{0}_{1}.pdf", "{0}.pdf", "{1}.pdf", "{2}_{1}.pdf", "{1}_{3}_assignsubmission_file/a.pdf"]


class Term:
    """What is true, beside the gradebook."""

    def __init__(self, course, seed):
        self.course, self.rng = course, Random(seed)
        self.numbers = {name: str(20260001 + n) for n, name in enumerate(NAMES)}
        self.most, self.downloads, self.handed_in = 30, [], set()
        self.rosters = [self.roster()]
        self.entered = [{}]  # after each sheet: each student's share of the report, and comment
        self.download()

    def roster(self):
        return "ID,Name\n" + "".join(f"{self.numbers[name]},{name}\n" for name in NAMES)

    def mark(self, files=None, roster=None):
        course, assignment = self.course, ONE._replace(by_hand={"Report": self.most})
        export = files and course.write("class.zip", zipped(files))
        marking = Marking(export, roster and course.write("r.csv", roster), assignment, course.out)
        while True:
            try:
                return course.run(marking)
            except OpenQuestion as question:
                name = question.facts["who"].split()[1] if "who" in question.facts else "Scale"
                (answer,) = [key for key, words in question.choices.items() if name in words]
                marking.answers[question.topic] = answer

    def download(self):
        files = {}
        for name in self.rng.sample(NAMES, 3):
            other = self.numbers[self.rng.choice(NAMES)]  # a mistyped number
            file = self.rng.choice(FORMS).format(
                self.numbers[name], name, other, 4700 + NAMES.index(name)
            )
            files[file] = f"{name} {len(self.downloads)}"
        self.downloads.append(files)
        self.handed_in |= set(files.values())
        self.mark(files, self.rosters[0] if len(self.downloads) == 1 else None)

    def download_again(self):
        self.mark(self.rng.choice(self.downloads))

    def change_roster(self):
        one, other = self.rng.sample(NAMES, 2)
        if self.rng.random() < 0.5:
            self.numbers[one], self.numbers[other] = self.numbers[other], self.numbers[one]
        else:
            self.numbers[one] = str(20261300 + len(self.rosters))
        self.rosters.append(self.roster())
        self.mark(roster=self.rosters[-1])

    def change_points(self):
        self.most = self.rng.choice([10, 30, 100])
        self.mark()

    def enter_sheet(self):
        shares = {name: self.rng.randint(0, 10) / 10 for name in self.rng.sample(NAMES, 2)}
        values = {name: (shares[name], f"{name} {self.rng.random()}") for name in shares}
        lines = [
            f"{self.numbers[n]},{n},100,{share * self.most:.0f},{words}"
            for n, (share, words) in values.items()
        ]
        self.course.enter("\n".join(["ID,Name,Code mark,Report,Comment", *lines]))
        self.entered.append({**self.entered[-1], **values})

    def undo(self):
        book = Gradebook(self.course.out)
        if len(self.entered) == 1:
            with pytest.raises(Problem, match="nothing to undo"):
                next_undo(book)
        else:
            take_back(book, next_undo(book))
            self.entered.pop()

    def give_waiting_work(self):
        book = Gradebook(self.course.out)
        for row in [row for row in book.rows if not row.is_on_roster][:1]:
            (owner,) = [each for each in book.students() if {each.person.name} == self.authors(row)]
            self.course.run(Amendment(book.folder, owner.slug, given=row.works[0].folder))

    def contents(self, row):
        folders = [(self.course.out / work.folder, work.files.values()) for work in row.works]
        return {(folder / name).read_text() for folder, names in folders for name in names}

    def authors(self, row):
        return {content.split()[0] for content in self.contents(row)}

    def check(self):
        book = Gradebook(self.course.out)
        assert {row.person.name: row.person.id for row in book.students()} == self.numbers
        assert len(book.students()) == len(NAMES)
        assert set().union(*map(self.contents, book.rows)) == self.handed_in
        for grade in map(book.grade, book.students()):
            name = grade.person.name
            assert self.authors(grade.row) <= {name}
            share, comment = self.entered[-1].get(name, (None, ""))
            total = None if share is None else pytest.approx(100 - self.most + share * self.most)
            assert (grade.comment, grade.total) == (comment, total)
            assert 0 <= (grade.total or 0) <= 100


@pytest.mark.parametrize("seed", [0, *[pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 3)]])
def test_no_work_or_entry_changes_its_student(course, seed):
    term = Term(course, seed)
    steps = [term.download, term.download_again, term.change_roster, term.change_points]
    steps += [term.enter_sheet, term.enter_sheet, term.undo, term.give_waiting_work]
    for step in term.rng.sample(steps * 4, 4 * len(steps)):
        step()
        term.check()
