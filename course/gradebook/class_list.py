"""Decide which of a gradebook's rows a roster's student or a submission belongs to."""

from __future__ import annotations

from collections import defaultdict

from common.texts import text
from course.gradebook.book import Gradebook
from course.gradebook.records import MarksRow
from course.submissions.match_students import Submission
from course.submissions.results_folder import new_slug
from course.submissions.roster import (
    Person,
    Roster,
    Student,
    has_other_account,
    is_other_name,
    number_key,
)
from course.submissions.sites import normalize
from engine.problem import Problem


def roster_of(book: Gradebook) -> Roster:
    """Return the gradebook's roster. Its students are the first rows, in order."""
    return Roster([row.student for row in book.rows if book.has_roster and row.is_on_roster])


def taken_slugs(book: Gradebook) -> set[str]:
    slugs = [slug for row in book.rows for slug in [row.slug, *row.former_slugs]]
    return {slug.casefold() for slug in [*slugs, *book.entries.by_slug]}


def add_roster(book: Gradebook, students: list[Student]) -> None:
    """Add a roster's students to a gradebook, and update those who are in it already."""
    rows_of, in_doubt = rows_by_student(book, students)
    refuse_other_course([(rows[0], students[index]) for index, rows in rows_of.items()])
    listed = [row for row in book.rows if book.has_roster and row.is_on_roster]
    taken, known = taken_slugs(book), {row.slug for row in listed}
    for index, student in enumerate(students):
        if index in rows_of:
            row, *others = rows_of[index]
            for other in others:
                give_work(book, other, row, counts=not row.works)
        elif index in in_doubt and not student.number:
            continue  # they may be a student whom we have, and nothing tells which
        else:
            row = MarksRow(student.person, new_slug(student.person, taken))
        update_person(row, student)
        row.notes.pop("not_on_roster", None)
        listed += [row] if row.slug not in known else []
        known.add(row.slug)
    strangers = [row for row in book.rows if row.slug not in known]
    for row in strangers:
        row.notes.setdefault("not_on_roster", text("note.stranger"))
    book.rows, book.has_roster = listed + strangers, True


def rows_by_student(
    book: Gradebook, students: list[Student]
) -> tuple[dict[int, list[MarksRow]], set[int]]:
    """Return the rows that certainly belong to each student, and the students who are in doubt."""
    roster, found, in_doubt = Roster(students), defaultdict(list), set()
    for row, match in zip(book.rows, roster.matches([row.student for row in book.rows])):
        owner = match.owner
        if book.has_roster and row.is_on_roster and owner is None:
            same_number = roster.with_number(row.student.number)
            owner = min(same_number) if len(same_number) == 1 else None
            in_doubt |= {
                n for n in match.possible if not has_other_account(row.student, students[n])
            }
        if owner is not None:
            found[owner].append(row)
    return found, in_doubt


def refuse_other_course(pairs: list[tuple[MarksRow, Student]]) -> None:
    """Refuse a file in which our students have other accounts, or most of them other names.

    A long student number is proof enough: a new roster may be correcting the names.
    """
    misfits = []
    for row, student in pairs:
        names = list(filter(None, [row.person.name, *row.keys.values()]))
        is_proven = len(student.number) > 4 and student.number == row.student.number
        if names and not is_proven and all(is_other_name(n, student.person.name) for n in names):
            misfits.append((row, student))
    misfits = misfits if 2 * len(misfits) > len(pairs) else []
    for row, student in misfits or [
        each for each in pairs if has_other_account(each[0].student, each[1])
    ]:
        raise Problem("other_course", cell=student.place, who=row.person)


def update_person(row: MarksRow, student: Student) -> None:
    """Take over what a roster says. A site's own number never replaces a student number."""
    fields = {name: value for name, value in student.person._asdict().items() if value}
    is_sites_id = any(
        account.endswith(f" {student.person.id.lower()}") for account in student.accounts
    )
    if is_sites_id and row.student.number:
        del fields["id"]
    row.person = row.person._replace(**fields)
    row.keys.update(dict.fromkeys(student.accounts, student.person.name))


def give_work(book: Gradebook, giver: MarksRow, owner: MarksRow, counts: bool) -> None:
    """Move all of a row's work to its owner, and remove the row. Its entries go with it."""
    book.rows = [row for row in book.rows if row is not giver]
    owner.former_slugs += [giver.slug, *giver.former_slugs]
    owner.keys.update({account: giver.keys[account] for account in giver.student.accounts})
    owner.works = owner.works + giver.works if counts else giver.works + owner.works
    if counts and giver.works:
        owner.edition, owner.chosen, owner.attachments = (
            giver.edition,
            giver.chosen,
            giver.attachments,
        )
        owner.site_late_days, owner.handed_in = giver.site_late_days, giver.handed_in


def rows_for(book: Gradebook, submissions: list[Submission]) -> list[MarksRow]:
    """Return the row for each of find_students()'s submissions. Add the rows that are missing."""
    count = len(roster_of(book).students)
    others, taken = book.rows[count:], taken_slugs(book)
    by_key = {key: row for row in others for key in row.keys}
    claimed = {by_key[each.key].slug for each in submissions[count:] if each.key in by_key}
    by_person: dict[str, list[MarksRow]] = defaultdict(list)
    for row in others:
        for words in filter(None, set(identity(row.student))):
            by_person[words].append(row)
    rows = book.rows[:count]
    for submission in submissions[count:]:
        similar = {
            row.slug: row
            for words in identity(submission.student)
            for row in by_person.get(words, [])
        }
        fitting = [row for row in similar.values() if may_be_same(row.student, submission.student)]
        if submission.key in by_key:
            row = by_key[submission.key]
        elif len(fitting) == 1 and fitting[0].slug not in claimed:
            row = fitting[0]
            row.person = Person(*[old or new for old, new in zip(row.person, submission.person)])
        else:
            row = MarksRow(submission.person, new_slug(submission.person, taken))
            book.rows.append(row)
        claimed.add(row.slug)
        row.keys[submission.key] = submission.person.name
        rows.append(row)
    return rows


def identity(student: Student) -> tuple[str, str]:
    return number_key(student.number), normalize(student.person.name)


def may_be_same(one: Student, other: Student) -> bool:
    """Return whether nothing tells two students apart. Without a roster, this has to do."""
    is_equal = [not (a and b) or a == b for a, b in zip(identity(one), identity(other))]
    return all(is_equal) and not has_other_account(one, other)


def update_absent_notes(rows: list[MarksRow]) -> None:
    """Note who has no work. A note that points to another row stays while that row is there."""
    pointers = {text("note.maybe_absent", who=row.person) for row in rows if not row.is_on_roster}
    for row in rows:
        if row.works or "unreadable" in row.notes:
            row.notes.pop("absent", None)
        elif row.notes.get("absent") not in pointers:
            row.notes["absent"] = text("note.absent")
