"""Match the submitted files to students, using the file names and the roster."""

from __future__ import annotations

import re
import unicodedata
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from common.files import MB, file_errors
from common.texts import text
from course.submissions.archives import Item, contents, item_at, open_zip
from course.submissions.roster import MAX_STUDENTS, SEPARATORS, Person, Roster, Student
from course.submissions.sites import SiteName, join_usernames, normalize, read_site_name
from engine.problem import Problem

MAX_LISTING = 150 * MB  # the list of files in a class's zip: about a million
NUMBER = re.compile(r"(?:(?<![A-Za-z])[A-Z]{1,3}|^[a-z])?\d{4,}|(?<![^\W_])\d+(?![^\W_])|^\d+")
ENDING = re.compile(r"(?:\.py|\.tar)?\.[A-Za-z]\w{0,5}$|\.7z$", re.I)
TEACHERS_FILE = re.compile(r"index\.html?|.*\.(csv|xlsx?|ini)", re.I)
ONE_STUDENTS_FILE = re.compile(r".*\.(pyw?|ipynb|py\.txt)", re.I)


@dataclass
class Submission:
    """A student, and the files and folders that they submitted."""

    student: Student
    key: str = ""  # what the names of these files have in common
    items: list[Item] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    has_main_file: bool = False  # the first item is the main file; it imports the rest

    @property
    def person(self) -> Person:
        return self.student.person

    def attempts(self) -> list[list[Item]]:
        """Return the items of each attempt, the latest last. Only Blackboard exports several."""
        found: dict[str, list[Item]] = {}
        for item in self.items:
            site = read_site_name(item.site_name)
            found.setdefault(site.handed_in if site else "", []).append(item)
        return [found[time] for time in sorted(found)]

    def site_names(self) -> list[SiteName]:
        """Return what the site's names for the latest attempt's files say."""
        items = self.attempts()[-1] if self.items else []
        return list(filter(None, [read_site_name(item.site_name) for item in items]))


@contextmanager
def open_class(path: Path, known: Roster | None = None) -> Iterator[Item]:
    """Open a class's folder or zip file, and yield it as a folder.

    One student's own file, or the folder or zip of one whom we know, is a class of one.
    """
    with file_errors(path):
        item = item_at(path.resolve())
    alone = Item("", listing=lambda: [item])
    student = identify(item).student
    match = known.matches([student])[0] if known else None
    is_known = match and match.owner is not None and (student.accounts or len(student.number) > 4)
    if is_known or (item.open and ONE_STUDENTS_FILE.fullmatch(item.name)):
        yield alone
    elif not item.open:
        yield item
    else:
        with file_errors(path):
            file = item.open()
        with file:
            with file_errors(path):
                folder = open_zip(file, MAX_LISTING)
            yield folder


def identify(item: Item) -> Submission:
    """Work out from an item's name who submitted it, and what they called it."""
    if site := read_site_name(item.name):
        student = Student(Person(site.account.partition(" ")[2], site.student), (site.account,))
        return Submission(
            student, site.account, [item._replace(name=site.file, site_name=item.name)]
        )
    stem = unicodedata.normalize("NFKC", ENDING.sub("", item.name) if item.open else item.name)
    stem = re.sub(r"\s*\(\d+\)$", "", stem)
    number = max(NUMBER.findall(stem), key=len, default="")
    words = SEPARATORS.sub(" ", stem.replace(number, " ", 1) if number else stem).strip()
    name = words.split(" ")[0] if len(number) > 3 else words
    student = Student(Person(number, words if number else stem))
    return Submission(student, f"{number} {normalize(name)}", [item])


def is_named_after_classmate(file_name: str, owner: Person, roster: Roster) -> bool:
    """Return whether a file is named after a student of this class who is not its owner."""
    person = identify(Item(ENDING.sub("", file_name.split("/")[-1]))).person
    by_number, by_name = roster.look_up(person)
    found = [
        roster.students[n].person for n in by_name | (by_number if len(person.id) > 4 else set())
    ]
    return bool(found) and owner not in found


def is_known(item: Item, roster: Roster) -> bool:
    """Return whether a site has named an item, or its name fits somebody on the roster."""
    student = identify(item).student
    return bool(student.accounts) or any(roster.look_up(student.person))


def is_submission(item: Item, roster: Roster) -> bool:
    """Return whether an item is named like one student's submission."""
    return is_known(item, roster) or len(identify(item).person.id) > 4


def students_items(folder: Item, roster: Roster, depth: int = 0) -> list[Item]:
    """Return the students' files and folders, looking inside folders that only group them."""
    items, found = contents(folder), []
    is_alone = sum(not TEACHERS_FILE.fullmatch(item.name) for item in items) == 1
    for item in items:
        if depth < 3 and is_class_folder(item, roster, is_alone):
            found += students_items(item, roster, depth + 1)
        else:
            found.append(item)
    return found


def is_class_folder(item: Item, roster: Roster, is_alone: bool) -> bool:
    """Return whether an item is a folder of submissions, and not one student's own folder."""
    if item.open or is_known(item, roster):
        return False
    try:
        inside = [identify(each) for each in contents(item) if is_submission(each, roster)]
    except OSError:  # treat it as a student's folder; that student gets a note
        return False
    if is_submission(item, roster):  # the number in its name may be only a date
        return is_alone and len({each.person.id or each.key for each in inside}) > 1
    return is_alone or bool(inside)


def find_students(folder: Item, roster: Roster, skipped: list[str]) -> list[Submission]:
    """Return a Submission for each student: first those on the roster, in order, then the rest."""
    submitted: dict[str, Submission] = {}
    items = students_items(folder, roster)
    names = join_usernames([item.name for item in items], roster.accounts)
    for item in [item._replace(name=name) for item, name in zip(items, names)]:
        name = item.name.lower()
        is_note = roster.students and name.endswith(".txt") and ".py" not in name
        if (
            item.open
            and (TEACHERS_FILE.fullmatch(name) or is_note)
            and not is_submission(item, roster)
        ):
            skipped.append(item.name)
        else:
            found = identify(item)
            submitted.setdefault(
                found.key, Submission(found.student, found.key)
            ).items += found.items
    if len(submitted) > MAX_STUDENTS:
        raise Problem("too_many_students", most=MAX_STUDENTS)
    if not submitted:
        raise Problem("empty_class")
    everybody = list(submitted.values())
    return match_roster(everybody, roster) if roster.students else everybody


def match_roster(submitted: list[Submission], roster: Roster) -> list[Submission]:
    """Give each submission to its student on the roster.

    An uncertain match is never guessed: that submission gets its own row, with a note.
    """
    on_roster, others = [Submission(student) for student in roster.students], []
    for submission, match in zip(submitted, roster.matches([each.student for each in submitted])):
        if match.owner is not None:
            on_roster[match.owner].items += submission.items
            continue
        others.append(submission)
        possible = [on_roster[index] for index in match.possible]
        whose = ", ".join(str(each.person) for each in possible)
        note = text("note.in_doubt" if possible else "note.stranger", who=whose)
        submission.notes["not_on_roster"] = note
        if roster.with_number(submission.person.id):  # two rows must not share a number
            submission.student = submission.student._replace(
                person=Person("", str(submission.person))
            )
        for each in possible:
            each.notes["absent"] = text("note.maybe_absent", who=submission.person)
    for submission in on_roster:
        if submission.items:
            submission.notes.clear()
        else:
            submission.notes.setdefault("absent", text("note.absent"))
    return on_roster + others


def encoding_advice(encoding: str, submissions: list[Submission]) -> list[str]:
    """Return a warning if work did not match, and the roster's names may have been misread."""
    unmatched = [each for each in submissions if "not_on_roster" in each.notes]
    if encoding.startswith("utf") or all(each.person.name.isascii() for each in unmatched):
        return []
    return [
        text("marks.roster_encoding", encoding={"gb18030": "GBK"}.get(encoding, "Windows-1252"))
    ]
