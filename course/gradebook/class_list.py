"""Keep a gradebook's list of students: take in a roster, and move work to its owner."""

from __future__ import annotations

from common.texts import text
from course.gradebook.book import Gradebook
from course.gradebook.records import MarksRow, Version
from course.submissions.names import is_long
from course.submissions.results_folder import new_slug
from course.submissions.roster import Match, Roster, Student, has_other_account, is_other_person
from course.support.asking import Answers, ask
from engine.problem import Problem

NEW = "?"  # the answer "another student". No slug can have this character.


def taken_slugs(book: Gradebook) -> set[str]:
    slugs = [slug for row in book.rows for slug in row.slugs]
    return {slug.casefold() for slug in [*slugs, *book.entries.by_slug]}


def add_roster(book: Gradebook, students: list[Student], answers: Answers) -> list[MarksRow]:
    """Add a roster's students to a gradebook. Update and return those who are in it already."""
    rows_of, taken = rows_for_roster(book, students, answers), taken_slugs(book)
    listed = book.students() if book.has_roster else []
    known, new = {row.slug for row in listed}, set()
    for index, row in rows_of.items():
        if not row:
            row = MarksRow(students[index].person, new_slug(students[index].person, taken))
            new.add(row.slug)
        update_facts(row, students[index])
        listed += [row] if row.slug not in known else []
        known.add(row.slug)
    people = {student.person for student in students}
    for row in listed:  # what the roster says of somebody now is nobody else's past
        row.earlier = [each for each in row.earlier if tuple(each) not in people]
    strangers = [row for row in book.rows if row.slug not in known]
    book.rows, book.has_roster = listed + strangers, True
    matches = Roster([row.student for row in listed]).matches([row.student for row in strangers])
    for row, match in zip(strangers, matches):
        row.notes.setdefault("not_on_roster", text("note.stranger"))
        if match.owner is not None and listed[match.owner].slug in new:
            listed[match.owner] = take_place(book, row, listed[match.owner])
        elif match.owner is not None and not both_have_entries(book, row, listed[match.owner]):
            give_work(book, row, row.works, listed[match.owner], is_teachers_choice=False)
    return list(filter(None, rows_of.values()))


def both_have_entries(book: Gradebook, one: MarksRow, other: MarksRow) -> bool:
    """Return whether joining two rows would replace a value. Only the teacher may do that."""
    return bool(set(book.entries.of(one.slugs)) & set(book.entries.of(other.slugs)))


def rows_for_roster(
    book: Gradebook, students: list[Student], answers: Answers
) -> dict[int, MarksRow | None]:
    """Return the row of each of a roster's students, or None for a new one. Ask where in doubt."""
    rows = book.students()
    matches = Roster([row.student._replace(earlier=()) for row in rows]).matches(students)
    owners: dict[int, int] = {}  # for each of our rows, the roster's student
    for index, match in enumerate(matches):
        if match.owner is not None:
            owners.setdefault(match.owner, index)
        for row in [rows[number] for number in match.by_id]:
            if has_other_account(row.student, students[index]):
                raise Problem("other_course", cell=students[index].place, who=row.person)
    certain = {index: rows[number] for number, index in owners.items()}
    found: dict[int, MarksRow | None] = {}
    in_doubt: dict[int, list[MarksRow]] = {}
    for index, (student, match) in enumerate(zip(students, matches)):
        possible = [rows[number] for number in match.possible if number not in owners]
        if index in certain or not possible:
            found[index] = certain.get(index)
        elif is_corrected_name(book, student, match, possible):
            found[index] = possible[0]
        elif (
            student.number
            or match.by_id
            or any(is_other_person(row.student, student, False) for row in possible)
        ):
            in_doubt[index] = possible
        # Otherwise it is one of our namesakes, and their work waits until the teacher says which.
    lines = [
        text(
            "marks.in_doubt",
            new=students[index].person,
            old=" / ".join(str(row.person) for row in possible),
        )
        for index, possible in in_doubt.items()
    ]
    for number, (index, possible) in enumerate(in_doubt.items(), start=1):
        free = {
            row.slug: row for row in possible if not any(row is each for each in found.values())
        }
        choices = {
            slug: text("ask.is_student", who=with_class(row.student)) for slug, row in free.items()
        }
        choices[NEW] = text("ask.new_student")
        facts = {
            "who": with_class(students[index]),
            "cell": students[index].place,
            "lines": "\n".join(lines),
        }
        answer = ask(
            answers,
            f"roster {index}",
            "roster_differs",
            choices,
            number=number,
            count=len(lines),
            **facts,
        )
        found[index] = free.get(answer)
    return dict(sorted(found.items()))


def with_class(student: Student) -> str:
    return f"{student.person} ({student.class_name})" if student.class_name else str(student.person)


def is_corrected_name(
    book: Gradebook, student: Student, match: Match, possible: list[MarksRow]
) -> bool:
    """Return whether only the name beside a long number differs, and nothing hangs on that row."""
    is_empty = not possible[0].works and not book.entries.history(possible[0].slugs)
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
    is_gone = goes_with_its_work(book, giver, works)
    giver.works = [each for each in giver.works if each not in works]
    slugs = giver.slugs if is_gone else [each.came_from for each in works[:1] if each.came_from]
    owner.former_slugs += slugs
    giver.former_slugs = [slug for slug in giver.former_slugs if slug not in slugs]
    others = {each for row in book.rows if row is not giver for each in row.accounts}
    for account in list(giver.accounts):
        if is_gone or any(each.came_from and each.key.startswith(f"{account} ") for each in works):
            name = giver.accounts.pop(account)
            owner.accounts.update({} if account in others else {account: name})
    for work in works:
        work.came_from = work.came_from or (giver.slug if is_gone else "")
        owner.add_work(work, is_teachers_choice)
    if giver.chosen and giver.chosen[0] in [work.folder for work in works]:
        owner.chosen, giver.chosen = giver.chosen if is_teachers_choice else [], []
    giver.edition = giver.works[-1].digest if giver.works else ""
    book.rows = [row for row in book.rows if row is not giver or not is_gone]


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
