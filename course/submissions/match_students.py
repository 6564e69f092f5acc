"""Match the submitted files to students, using the file names and the roster."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count, permutations
from pathlib import Path
from typing import Iterator

from common.files import MB, file_errors
from common.texts import text
from course.submissions.archives import Item, contents, item_at, open_zip
from course.submissions.python_files import safe_name
from course.submissions.roster import MAX_STUDENTS, Person, normalize
from engine.problem import Problem

MAX_LISTING = 150 * MB  # the list of files in a class's zip: about a million
MOODLE = re.compile(r"(?P<name>.+?)_(?P<key>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)", re.I)
CANVAS = re.compile(r"(?P<name>[^_]+)_(?:LATE_)?(?P<key>\d+)_\d{4,}_(?P<file>.+)", re.I)
NUMBER = re.compile(r"(?:(?<![A-Za-z])[A-Z]{1,3}|^[a-z])?\d{4,}|(?<![^\W_])\d+(?![^\W_])|^\d+")
ENDING = re.compile(r"(?:\.py|\.tar)?\.[A-Za-z]\w{0,5}$|\.7z$", re.I)
SEPARATORS = re.compile(r"[-_+,\s]+")
TEACHERS_FILE = re.compile(r"index\.html?|.*\.(csv|xlsx?|ini)", re.I)


@dataclass
class Submission:
    """A student, and the files and folders that they submitted."""

    person: Person
    items: list[Item] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    has_main_file: bool = False  # the first item is the main file; it imports the rest


@contextmanager
def open_class(path: Path) -> Iterator[Item]:
    """Open a class's folder or zip file, and yield it as a folder."""
    with file_errors(path):
        item = item_at(path.resolve())
        file = item.open() if item.open else None
    if not file:
        yield item
        return
    with file:
        with file_errors(path):
            folder = open_zip(file, MAX_LISTING)
        yield folder


def identify(item: Item) -> tuple[str, Person, Item]:
    """Work out from an item's name who submitted it.

    Return a key that all items of that student share, the student, and the item under the name
    that the student gave it.
    """
    if found := MOODLE.fullmatch(item.name) or CANVAS.fullmatch(item.name):
        file = found["file"]
        if found.re is CANVAS:  # Canvas adds a number to a file that is submitted again
            file = re.sub(r"-\d+(?=\.\w+$)", "", file)
        return f"site {found['key']}", Person("", found["name"]), item._replace(name=file)
    stem = unicodedata.normalize("NFKC", ENDING.sub("", item.name) if item.open else item.name)
    stem = re.sub(r"\s*\(\d+\)$", "", stem)
    number = max(NUMBER.findall(stem), key=len, default="")
    words = SEPARATORS.sub(" ", stem.replace(number, " ", 1) if number else stem).strip()
    name = words.split(" ")[0] if len(number) > 3 else words
    return f"{number} {normalize(name)}", Person(number, words if number else stem), item


def is_submission(item: Item, roster: Roster) -> bool:
    """Return whether an item is named like one student's submission."""
    key, person, _ = identify(item)
    return key.startswith("site ") or len(person.id) > 4 or any(roster.matches(person))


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
    if item.open or identify(item)[0].startswith("site ") or any(roster.matches(identify(item)[1])):
        return False
    try:
        inside = [identify(each) for each in contents(item) if is_submission(each, roster)]
    except OSError:  # treat it as a student's folder; that student gets a note
        return False
    if is_submission(item, roster):  # the number in its name may be only a date
        return is_alone and len({person.id or key for key, person, _ in inside}) > 1
    return is_alone or bool(inside)


class Roster:
    """The students of a class, to be looked up by number and by name."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self.numbers: dict[str, set[int]] = defaultdict(set)
        self.names: dict[str, set[int]] = defaultdict(set)
        for index, person in enumerate(people):
            number, name = person.id, person.name
            for words in (number, number + name, name + number) if number else ():
                self.numbers[normalize(words).lstrip("0")].add(index)  # Excel drops leading zeros
            for parts in permutations(SEPARATORS.split(name)[:4]):
                self.names[normalize("".join(parts))].add(index)
            self.names[normalize(name)].add(index)
        self.names.pop("", None)

    def matches(self, person: Person) -> tuple[set[int], set[int]]:
        """Return two sets of roster indexes: the students with this number, and with this name."""
        number, name = person.id, person.name
        words = SEPARATORS.split(name)
        spellings = [number, name + number, number + name, *re.findall(r"\d{5,}", name), *words]
        by_number = [self.numbers.get(normalize(each).lstrip("0")) for each in spellings if each]
        by_name = self.names.get(normalize(name)) or self.names.get(normalize(name + number))
        in_words = [self.names.get(normalize(word), set()) for word in words if not word.isascii()]
        return next(filter(None, by_number), set()), by_name or set().union(*in_words)

    def is_named_after_classmate(self, file_name: str, owner: Person) -> bool:
        """Return whether a file is named after a student of this class who is not its owner."""
        _, person, _ = identify(Item(ENDING.sub("", file_name.split("/")[-1])))
        by_number, by_name = self.matches(person)
        found = [self.people[n] for n in by_name | (by_number if len(person.id) > 4 else set())]
        return bool(found) and owner not in found


def find_students(folder: Item, people: list[Person], skipped: list[str]) -> list[Submission]:
    """Return a Submission for each student: first those on the roster, in order, then the rest."""
    roster = Roster(people)
    submitted: dict[str, Submission] = {}
    for item in students_items(folder, roster):
        is_note = people and item.name.lower().endswith(".txt") and ".py" not in item.name.lower()
        if (
            item.open
            and (TEACHERS_FILE.fullmatch(item.name) or is_note)
            and not is_submission(item, roster)
        ):
            skipped.append(item.name)
        else:
            key, person, own_item = identify(item)
            submitted.setdefault(key, Submission(person)).items.append(own_item)
    if len(submitted) > MAX_STUDENTS:
        raise Problem("too_many_students", most=MAX_STUDENTS)
    if not submitted:
        raise Problem("empty_class")
    return match_roster(submitted, roster) if people else list(submitted.values())


def match_roster(submitted: dict[str, Submission], roster: Roster) -> list[Submission]:
    """Give each submission to its student on the roster.

    An uncertain match is never guessed: that submission gets its own row, with a note.
    """
    on_roster, others = [Submission(person) for person in roster.people], []
    matches = {key: roster.matches(submission.person) for key, submission in submitted.items()}
    accounts: dict[int, int] = defaultdict(int)  # Moodle or Canvas accounts with each name
    for key, (by_number, by_name) in matches.items():
        for index in by_name if key.startswith("site ") and not by_number else ():
            accounts[index] += 1
    for key, submission in submitted.items():
        by_number, by_name = matches[key]
        if by_number:
            certain = by_number & by_name if by_name else by_number
        else:
            certain = {
                n
                for n in by_name
                if not has_other_number(submission, on_roster[n]) and accounts[n] < 2
            }
            certain = certain if certain == by_name else set()
        if len(certain) == 1:
            on_roster[min(certain)].items += submission.items
            continue
        others.append(submission)
        possible = [on_roster[index] for index in sorted(by_number | by_name)]
        whose = ", ".join(str(each.person) for each in possible)
        submission.notes["not_on_roster"] = text(
            "note.in_doubt" if possible else "note.stranger", who=whose
        )
        if by_number:  # otherwise an upload would put this mark under another student's number
            submission.person = Person("", str(submission.person))
        for each in possible:
            each.notes["absent"] = text("note.maybe_absent", who=submission.person)
    for submission in on_roster:
        if submission.items:
            submission.notes.clear()
        else:
            submission.notes.setdefault("absent", text("note.absent"))
    return on_roster + others


def has_other_number(submission: Submission, on_roster: Submission) -> bool:
    """Return whether both have a student number. Called when the numbers did not match."""
    return len(submission.person.id) > 4 and bool(on_roster.person.id)


def file_stems(students: list[Submission]) -> Iterator[str]:
    """Yield a unique file name, without an extension, for each student."""
    taken = {"starter"}
    for submission in students:
        stem = safe_name("_".join(filter(None, [submission.person.id, submission.person.name])))
        names = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
