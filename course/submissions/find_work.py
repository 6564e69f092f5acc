"""Find the pieces of work in a class's folder or zip, and read what their names say."""

from __future__ import annotations

import io
import re
import shutil
import tempfile
import unicodedata
import zipfile
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from common.files import MB, file_errors
from course.submissions import project
from course.submissions.archives import Item, contents, item_at, open_zip
from course.submissions.names import ABOUT_THE_WORK, is_long, normalize, own_words
from course.submissions.roster import Person, Roster, Student
from course.submissions.sites import SiteName, join_usernames, read_site_name
from course.submissions.unpack import MAX_UNPACKED

MAX_LISTING = 150 * MB  # the list of files in a class's zip: about a million
MAX_DEPTH = 3  # of folders and zips that only group the students
NUMBER = re.compile(r"(?:(?<![A-Za-z])[A-Z]{1,3}|^[a-z])?\d{4,}|(?<![^\W_])\d+(?![^\W_])|^\d+")
ENDING = re.compile(r"(?:\.py|\.tar)?\.[A-Za-z]\w{0,5}$|\.7z$", re.I)
TEACHERS_FILE = re.compile(r"index\.html?|.*\.(csv|xlsx?|ini)", re.I)
DATE = re.compile(r"20\d\d(0[1-9]|1[0-2])[0-3]\d")
NUMBERED_PICTURE = re.compile(r"\d{1,4}\.(png|jpe?g|gif|bmp|wav|mp3|txt|json)", re.I)  # or data
ONE_STUDENTS_FILE = re.compile(r".*\.(pyw?|ipynb|py\.txt)", re.I)


@dataclass
class Submission:
    """Some files and folders, and the student who has handed them in, or whom their name claims."""

    student: Student
    key: str = ""  # the same for the same claim in any download: see key_of()
    items: list[Item] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    place: str = ""  # tells it from other work with the same name: its folder, and any "(1)"
    is_unique: bool = False  # nobody else would make that claim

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


def site_names(items: list[Item]) -> list[SiteName]:
    """Return what the site's names for some files say."""
    return list(filter(None, [read_site_name(item.site_name) for item in items]))


def identify(item: Item) -> Submission:
    """Read from an item's name who claims to have handed it in, and what they have called it."""
    if site := read_site_name(item.name):
        student = Student(Person(site.account.partition(" ")[2], site.student), (site.account,))
        item = item._replace(name=site.file, site_name=item.name)
        copy = ""
    else:
        stem = unicodedata.normalize("NFKC", ENDING.sub("", item.name) if item.open else item.name)
        stem, copy = re.split(r"\s*(\(\d+\)|)$", stem)[:2]
        words = ABOUT_THE_WORK.sub(" ", stem)
        number = max(NUMBER.findall(words), key=len, default="")
        name = own_words(words.replace(number, " ", 1)) if number else stem
        student = Student(Person(number, name))
    return Submission(student, key_of(student), [item], place=copy)


def key_of(student: Student) -> str:
    words = str(student.person)
    return " ".join([*student.accounts, normalize(own_words(words) or words)])


class ClassFolder:
    """A class's folder or zip, and the work that has been found in it."""

    def __init__(self, path: Path, roster: Roster, open_files: ExitStack) -> None:
        """One student's own file, folder or zip is a class of one."""
        self.roster, self.open_files = roster, open_files
        self.skipped: list[str] = []  # the names of the teacher's own files
        with file_errors(path):
            top = item_at(path.resolve())
            if not top.open:
                contents(top)  # say why it cannot be read, even if it is one student's
            found = self.work_in(top, is_alone=True, above=())
        names = join_usernames([each.items[0].site_name for each in found], roster.accounts)
        self.found = [
            identify(each.items[0]._replace(name=name)) if name else each
            for each, name in zip(found, names)
        ]
        self.drop_titles()

    def is_named(self, item: Item) -> bool:
        """Return whether an item is named like one student's work."""
        return self.names_somebody(identify(item).student)

    def names_somebody(self, claim: Student) -> bool:
        return claim.has_id or bool(self.roster.match(claim).possible)

    def work_in(self, item: Item, is_alone: bool, above: tuple[Item, ...]) -> list[Submission]:
        """Return an item as one piece of work, or the pieces in it if it only groups them."""
        whole = identify(item)
        whole.place += "/".join(each.name for each in above)
        if not self.may_be_group(item, whole.student, above):
            return [whole]
        with ExitStack() as opened:
            try:
                items, is_hand_in = look_inside(item, opened)
            except Exception:  # a damaged archive can raise anything
                if above or self.is_named(item):
                    return [whole]  # its owner gets a note
                raise
            stated = next((each for each in items if each.name == project.PROJECT_FILE), None)
            if stated and stated.open and not self.is_named(item):
                with suppress(Exception), stated.open() as file:
                    whole.student = Student(project.stated_student(file.read(MB)) or whole.person)
                    whole.key = key_of(whole.student)
            if stated or is_hand_in:
                return [whole]
            work, skipped = [each for each in items if not self.is_teachers(each)], self.skipped[:]
            inside = []
            for each in work:
                inside += self.work_in(each, len(work) == 1 and not each.open, (*above, item))
            if self.is_group(whole.student, inside, is_alone, is_top=not above):
                self.skipped += [each.name for each in items if self.is_teachers(each)]
                self.open_files.enter_context(opened.pop_all())
                return inside
            self.skipped = skipped
        return [whole]

    def may_be_group(self, item: Item, claim: Student, above: tuple[Item, ...]) -> bool:
        """Return whether an item is worth looking into."""
        has_owner = self.roster.match(claim).owner is not None
        if claim.accounts or (has_owner and (claim.has_id or claim.person.name)):
            return False
        if not above:
            return not (item.open and ONE_STUDENTS_FILE.fullmatch(item.name))
        is_in_inner_zip = any(each.open for each in above[1:])  # only Unpacker has limits for that
        can_open = not item.open or (item.name.lower().endswith(".zip") and not is_in_inner_zip)
        return can_open and len(above) <= MAX_DEPTH

    def is_group(
        self, claim: Student, inside: list[Submission], is_alone: bool, is_top: bool
    ) -> bool:
        """Return whether a folder or zip holds several people's work, and is not one student's."""
        work = [each for each in inside if not NUMBERED_PICTURE.fullmatch(each.items[0].name)]
        named = [each for each in work if self.names_somebody(each.student)]
        students = len({each.person.id or each.key for each in named})
        others = len(inside) - len(named)
        if is_top and not self.roster.match(claim).possible:
            is_student = claim.has_id and claim.person.name and not DATE.match(claim.person.id)
            return not is_student or students > others
        if self.names_somebody(claim):  # its number may still be a class's
            return students > max(1, 3 * others)
        return is_alone or students > others

    def is_teachers(self, item: Item) -> bool:
        name = item.name.lower()
        is_note = self.roster.students and name.endswith(".txt") and ".py" not in name
        is_table_or_note = item.open and (TEACHERS_FILE.fullmatch(name) or is_note)
        return bool(is_table_or_note) and not self.is_named(item)

    def drop_titles(self) -> None:
        """Forget a "name" that stands beside many students' numbers: it is the work's title."""
        claims = {each.person for each in self.found if is_long(each.student.number)}
        count = Counter(normalize(name) for _, name, *_ in claims)
        for each in self.found:
            is_title = count[normalize(each.person.name)] >= max(3, len(claims) / 4)
            if is_title and each.person in claims and not self.roster.named_in(each.person.name):
                each.student = Student(Person(each.person.id, ""))
                each.key = key_of(each.student)


def look_inside(item: Item, opened: ExitStack) -> tuple[list[Item], bool]:
    """Return the items in a folder or zip, and whether it is a zip that the Lab has made."""
    if not item.open:
        return contents(item), False
    file: IO[bytes] = opened.enter_context(item.open())
    if isinstance(file, zipfile.ZipExtFile):  # seeking in it would unpack it again and again
        if item.size > MAX_UNPACKED:
            return [], False
        packed, file = file, opened.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(packed, file)
    items = contents(open_zip(file, MAX_LISTING))
    file.seek(max(0, file.seek(0, io.SEEK_END) - len(project.OUR_ZIP)))
    return items, file.read() == project.OUR_ZIP
