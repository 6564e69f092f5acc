"""Find out whose work is whose, from the names in an export and from the roster."""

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
from course.submissions.roster import MAX_STUDENTS, Person, plain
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
    """A student, and what they have handed in."""

    person: Person
    items: list[Item] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    is_first_chosen: bool = False  # the first item is the work, and the rest only help it


@contextmanager
def open_class(path: Path) -> Iterator[Item]:
    """Open a class as a folder, even if it is a zip."""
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
    """Return a key that one student's items share, the student, and the item's own name."""
    if found := MOODLE.fullmatch(item.name) or CANVAS.fullmatch(item.name):
        file = found["file"]
        if found.re is CANVAS:  # it numbers a file that is handed in again
            file = re.sub(r"-\d+(?=\.\w+$)", "", file)
        return f"site {found['key']}", Person("", found["name"]), item._replace(name=file)
    stem = unicodedata.normalize("NFKC", ENDING.sub("", item.name) if item.open else item.name)
    stem = re.sub(r"\s*\(\d+\)$", "", stem)
    number = max(NUMBER.findall(stem), key=len, default="")
    words = SEPARATORS.sub(" ", stem.replace(number, " ", 1) if number else stem).strip()
    name = words.split(" ")[0] if len(number) > 3 else words
    return f"{number} {plain(name)}", Person(number, words if number else stem), item


def is_a_student(item: Item, roster: Roster) -> bool:
    key, person, _ = identify(item)
    return key.startswith("site ") or len(person.id) > 4 or any(roster.matches(person))


def students_items(folder: Item, roster: Roster, depth: int = 0) -> list[Item]:
    """Return the students' files and folders, out of any folders that merely hold them."""
    items, found = contents(folder), []
    is_alone = sum(not TEACHERS_FILE.fullmatch(item.name) for item in items) == 1
    for item in items:
        if depth < 3 and holds_a_class(item, roster, is_alone):
            found += students_items(item, roster, depth + 1)
        else:
            found.append(item)
    return found


def holds_a_class(item: Item, roster: Roster, is_alone: bool) -> bool:
    if item.open or identify(item)[0].startswith("site ") or any(roster.matches(identify(item)[1])):
        return False
    try:
        inside = [identify(each) for each in contents(item) if is_a_student(each, roster)]
    except OSError:  # it is taken for a student's, who gets a note
        return False
    if is_a_student(item, roster):  # or is its number a date?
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
                self.numbers[plain(words).lstrip("0")].add(index)  # Excel drops leading zeros
            for parts in permutations(SEPARATORS.split(name)[:4]):
                self.names[plain("".join(parts))].add(index)
            self.names[plain(name)].add(index)
        self.names.pop("", None)

    def matches(self, person: Person) -> tuple[set[int], set[int]]:
        """Return the places in the roster of those with this number, and those with this name."""
        number, name = person.id, person.name
        words = SEPARATORS.split(name)
        tries = [number, name + number, number + name, *re.findall(r"\d{5,}", name), *words]
        by_number = [self.numbers.get(plain(each).lstrip("0")) for each in tries if each]
        by_name = self.names.get(plain(name)) or self.names.get(plain(name + number))
        in_words = [self.names.get(plain(word), set()) for word in words if not word.isascii()]
        return next(filter(None, by_number), set()), by_name or set().union(*in_words)

    def names_another(self, file_name: str, owner: Person) -> bool:
        """Is a file named after a student of this class, and not after its owner?"""
        _, person, _ = identify(Item(ENDING.sub("", file_name.split("/")[-1])))
        by_number, by_name = self.matches(person)
        found = [self.people[n] for n in by_name | (by_number if len(person.id) > 4 else set())]
        return bool(found) and owner not in found


def find_students(folder: Item, people: list[Person], passed_over: list[str]) -> list[Submission]:
    """Return one Work for each student: the roster's in its order, and then any others."""
    roster = Roster(people)
    handed_in: dict[str, Submission] = {}
    for item in students_items(folder, roster):
        is_note = people and item.name.lower().endswith(".txt") and ".py" not in item.name.lower()
        if (
            item.open
            and (TEACHERS_FILE.fullmatch(item.name) or is_note)
            and not is_a_student(item, roster)
        ):
            passed_over.append(item.name)
        else:
            key, person, own_item = identify(item)
            handed_in.setdefault(key, Submission(person)).items.append(own_item)
    if len(handed_in) > MAX_STUDENTS:
        raise Problem("too_many_students", most=MAX_STUDENTS)
    if not handed_in:
        raise Problem("empty_class")
    return match_roster(handed_in, roster) if people else list(handed_in.values())


def match_roster(handed_in: dict[str, Submission], roster: Roster) -> list[Submission]:
    """A match that is in doubt is never guessed: that work gets a row of its own, with a note."""
    listed, others = [Submission(person) for person in roster.people], []
    matches = {key: roster.matches(work.person) for key, work in handed_in.items()}
    accounts: dict[int, int] = defaultdict(int)  # how many of a site's accounts have each name
    for key, (by_number, by_name) in matches.items():
        for index in by_name if key.startswith("site ") and not by_number else ():
            accounts[index] += 1
    for key, work in handed_in.items():
        by_number, by_name = matches[key]
        if by_number:
            sure = by_number & by_name if by_name else by_number
        else:
            sure = {
                n for n in by_name if not is_another_number(work, listed[n]) and accounts[n] < 2
            }
            sure = sure if sure == by_name else set()
        if len(sure) == 1:
            listed[min(sure)].items += work.items
            continue
        others.append(work)
        maybe = [listed[index] for index in sorted(by_number | by_name)]
        whose = ", ".join(str(each.person) for each in maybe)
        work.notes["not_on_roster"] = text("note.in_doubt" if maybe else "note.stranger", who=whose)
        if by_number:  # or an upload would put this mark under another student's number
            work.person = Person("", str(work.person))
        for each in maybe:
            each.notes["absent"] = text("note.maybe_absent", who=work.person)
    for work in listed:
        if work.items:
            work.notes.clear()
        else:
            work.notes.setdefault("absent", text("note.absent"))
    return listed + others


def is_another_number(work: Submission, listed: Submission) -> bool:
    return len(work.person.id) > 4 and bool(listed.person.id)


def file_stems(students: list[Submission]) -> Iterator[str]:
    """Yield, for each student, a name for their files that no other has."""
    taken = {"starter"}
    for work in students:
        stem = safe_name("_".join(filter(None, [work.person.id, work.person.name])))
        names = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        yield name
