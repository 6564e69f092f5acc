"""Keep a gradebook's list of students: take in a roster, and move work to its owner."""

from __future__ import annotations

from typing import Any, Dict, Optional

from common.texts import text
from course.gradebook.book import Changes, Gradebook, label_of, value_text
from course.gradebook.grades import ABSENT, REMOVED, SETTLED
from course.gradebook.records import MarksRow, Version, roster_of
from course.submissions.names import is_long
from course.submissions.results_folder import new_slug
from course.submissions.roster import Match, Roster, Student, has_other_account, is_other_person
from course.support.asking import Answers, ask
from engine.problem import Problem

NEW = "?"  # the answer "another student". No slug can have this character.
RowsFound = Dict[int, Optional[MarksRow]]  # by their places in a roster. None: a new student


def taken_slugs(book: Gradebook) -> set[str]:
    slugs = [slug for row in book.rows for slug in row.slugs]
    return {slug.casefold() for slug in [*slugs, *book.entries.by_slug]}


def add_roster(book: Gradebook, students: list[Student], answers: Answers) -> list[MarksRow]:
    """Add a roster's students to a gradebook. Update and return those who are in it already."""
    found, taken, new = rows_for_roster(book, students, answers), taken_slugs(book), set()
    by_slug = {row.slug: row for row in book.students()} if book.has_roster else {}
    for index, row in sorted(found.items()):
        if not row:
            row = MarksRow(students[index].person, new_slug(students[index].person, taken))
            new.add(row.slug)
        update_facts(row, students[index])
        by_slug[row.slug] = row
    listed, people = list(by_slug.values()), {student.person for student in students}
    for row in listed:  # what the roster says of somebody now is nobody else's past
        row.earlier = [each for each in row.earlier if tuple(each) not in people]
    strangers = [row for row in book.rows if row.slug not in by_slug]
    book.rows, book.has_roster = listed + strangers, True
    matches = roster_of(listed).matches([row.student for row in strangers])
    for row, match in zip(strangers, matches):
        row.notes.setdefault("not_on_roster", text("note.stranger"))
        if match.owner is not None and listed[match.owner].slug in new:
            listed[match.owner] = take_place(book, row, listed[match.owner])
        elif match.owner is not None and not both_have_entries(book, row, listed[match.owner]):
            give_work(book, row, row.works, listed[match.owner], is_teachers_choice=False)
    return [row for _, row in sorted(found.items()) if row]


def both_have_entries(book: Gradebook, one: MarksRow, other: MarksRow) -> bool:
    """Return whether joining two rows would replace a value. Only the teacher may do that."""
    return bool(set(book.entries.of(one.slugs)) & set(book.entries.of(other.slugs)))


def rows_for_roster(book: Gradebook, students: list[Student], answers: Answers) -> RowsFound:
    """Return the row of each of a roster's students. Ask where in doubt."""
    rows = book.students()
    matches = Roster([row.student._replace(earlier=()) for row in rows]).matches(students)
    found: RowsFound = {}
    in_doubt: dict[int, list[MarksRow]] = {}
    # 1. Each of our rows goes to the first student whom it certainly fits.
    taken = set()
    for index, (student, match) in enumerate(zip(students, matches)):
        for number in match.by_id:
            if has_other_account(rows[number].student, student):
                raise Problem("other_course", cell=student.place, who=rows[number].person)
        if match.owner is not None and match.owner not in taken:
            taken.add(match.owner)
            found[index] = rows[match.owner]
    # 2. Any other student is new, unless something points to a row that is left.
    for index, (student, match) in enumerate(zip(students, matches)):
        possible = [rows[number] for number in match.possible if number not in taken]
        differs = any(is_other_person(row.student, student, False) for row in possible)
        if index in found or not possible:
            found.setdefault(index, None)
        elif is_corrected_name(book, student, match, possible[0]):
            found[index] = possible[0]
        elif student.number or match.by_id or differs:
            in_doubt[index] = possible
        # Otherwise it is one of our namesakes, and their work waits until the teacher says which.
    ask_who_they_are(students, in_doubt, found, answers)
    return found


def ask_who_they_are(
    students: list[Student], in_doubt: dict[int, list[MarksRow]], found: RowsFound, answers: Answers
) -> None:
    """Ask which of their possible rows each student in doubt has, and add that to `found`."""
    lines = []
    for index, possible in in_doubt.items():
        old = " / ".join(str(row.person) for row in possible)
        lines.append(text("marks.in_doubt", new=students[index].person, old=old))
    for number, (index, possible) in enumerate(in_doubt.items(), start=1):
        taken = {row.slug for row in found.values() if row}
        free = {row.slug: row for row in possible if row.slug not in taken}
        names = {slug: with_class(row.student) for slug, row in free.items()}
        choices = {slug: text("ask.is_student", who=name) for slug, name in names.items()}
        choices[NEW] = text("ask.new_student")
        facts = {"number": number, "count": len(lines), "lines": "\n".join(lines)}
        facts.update(who=with_class(students[index]), cell=students[index].place)
        found[index] = free.get(ask(answers, f"roster {index}", "roster_differs", choices, **facts))


def with_class(student: Student) -> str:
    return f"{student.person} ({student.class_name})" if student.class_name else str(student.person)


def is_corrected_name(book: Gradebook, student: Student, match: Match, row: MarksRow) -> bool:
    """Return whether only the name beside a long number differs, and nothing hangs on that row."""
    is_empty = not row.works and not book.entries.history(row.slugs)
    return is_long(student.number) and len(match.by_id) == len(match.possible) == 1 and is_empty


def update_facts(row: MarksRow, student: Student) -> None:
    """Take over what a roster says. A site's own number never replaces a student number."""
    old, old_number = row.person, row.student.number
    stated = {name: value for name, value in student.person._asdict().items() if value}
    row.person = old._replace(**stated)
    if old_number and not student.number:
        row.person = row.person._replace(id=old_number)
    if old_number and row.person != old and list(old) not in row.earlier:
        row.earlier.append(list(old))
    row.class_name = student.class_name or row.class_name
    row.accounts.update(dict.fromkeys(student.accounts, student.person.name))


def take_place(book: Gradebook, waiting: MarksRow, new: MarksRow) -> MarksRow:
    """Make a waiting row that of a new student. It keeps its key, and so its printed questions."""
    waiting.person, waiting.class_name = new.person, new.class_name
    waiting.accounts.update(new.accounts)
    del waiting.notes["not_on_roster"]
    book.rows = [waiting if row is new else row for row in book.rows if row is not waiting]
    return waiting


# Give work to its owner.


def works_given_with(book: Gradebook, row: MarksRow, work: Version) -> list[Version]:
    """Return all that goes to the owner of one piece of work: what has waited together with it."""
    if work.came_from:
        return [each for each in row.works if each.came_from == work.came_from]
    return [work] if row.is_on_roster and (book.has_roster or len(row.works) > 1) else row.works


def goes_with_its_work(book: Gradebook, row: MarksRow, works: list[Version]) -> bool:
    """Return whether a row is nothing but this work."""
    return len(works) == len(row.works) and not (book.has_roster and row.is_on_roster)


def give_work(
    book: Gradebook,
    giver: MarksRow,
    works: list[Version],
    owner: MarksRow,
    is_teachers_choice: bool,
) -> None:
    """Move work to its owner. What was entered for it while it waited goes with it."""
    slugs, accounts = [], []  # those that go with the work
    if goes_with_its_work(book, giver, works):
        slugs, accounts = giver.slugs, list(giver.accounts)
        book.rows = [row for row in book.rows if row is not giver]
        for work in works:
            work.came_from = work.came_from or giver.slug
    elif works[0].came_from:  # it has been given before, to the wrong student
        slugs = [works[0].came_from]
        for account in giver.accounts:
            if any(work.key.startswith(f"{account} ") for work in works):
                accounts.append(account)
    owner.former_slugs += slugs
    giver.former_slugs = [slug for slug in giver.former_slugs if slug not in slugs]
    for account in accounts:
        name = giver.accounts.pop(account)
        if not any(account in row.accounts for row in book.rows):
            owner.accounts[account] = name
    for work in works:
        owner.add_work(work, is_teachers_choice)
    giver.works = [work for work in giver.works if work not in works]
    giver.edition = giver.works[-1].digest if giver.works else ""
    if giver.chosen and giver.chosen[0] in [work.folder for work in works]:
        owner.chosen = giver.chosen if is_teachers_choice else []
        giver.chosen = []


def marks_after_giving(
    book: Gradebook, giver: MarksRow, works: list[Version], owner: MarksRow, answers: Answers
) -> Changes:
    """Return what to enter for both. Ask if marks would be replaced, or taken from a student."""
    digests, is_gone = [each.digest for each in works], goes_with_its_work(book, giver, works)
    before, marks = {}, {}  # the owner's values, and those for this work
    earlier: dict[str, Any] = {}  # what the giver had before this work came
    for field, entry in book.grade(giver).entries.items():
        if field not in (SETTLED, ABSENT, REMOVED) and (is_gone or entry.edition in digests):
            before[field] = book.grade(owner).entered(field)
            if entry.value is not None:
                marks[field], earlier[field] = entry.value, None
                for old in book.entries.in_force([giver.slug], field):
                    if old.edition not in digests:
                        earlier[field] = book.scaled(field, old).value
    if any(not is_gone or before[field] not in (None, marks[field]) for field in marks):
        listed = ", ".join(f"{label_of(book, field)} {value_text(marks[field])}" for field in marks)
        choices = {each: text(f"ask.marks_{each}", who=owner.person) for each in ("go", "stay")}
        if ask(answers, "marks", "marks_of_work", choices, marks=listed) == "stay":
            return [(owner, before)] if is_gone else [(owner, before), (giver, marks)]
    after = (owner, {**before, **marks})
    return [after] if is_gone else [after, (giver, earlier)]


def update_absent_notes(book: Gradebook) -> None:
    """Note who has no work, and which waiting work may be theirs."""
    maybe_theirs = book.maybe_theirs()
    for row in book.rows:
        if row.works or "unreadable" in row.notes:
            row.notes.pop("absent", None)
        elif row.slug in maybe_theirs:
            row.notes["absent"] = text("note.maybe_absent", who=maybe_theirs[row.slug].person)
        else:
            row.notes["absent"] = text("note.absent")
