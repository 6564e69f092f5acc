"""Read the roster (the list of a class's students) from a table, and look students up on it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import permutations
from typing import NamedTuple, Sequence

from common.files import FileName, file_errors
from course.submissions import sites
from course.submissions.names import (
    LONG_NUMBER,
    SEPARATORS,
    is_long,
    is_other_script,
    is_same_name,
    normalize,
    number_key,
    own_words,
)
from course.support.read_tables import Table, read_tables
from engine.problem import Problem

MAX_STUDENTS = 5000
ID_HEADINGS = [  # the likeliest first: Canvas has both "SIS User ID" and an "ID" of its own
    "学号", "學號", "学生学号", "学号工号", "学籍号", "学生id", "studentid", "studentnumber",
    "studentno", "idnumber", "sisuserid", "id", "number",
]  # fmt: skip
NAME_HEADINGS = ["姓名", "学生姓名", "全名", "name", "fullname", "studentname", "student", "名字"]
NAME_HEADINGS += ["vollstandigername", "nomcomplet", "nombrecompleto", "氏名"]  # from Moodle
CLASS_HEADINGS = ["班级", "班級", "行政班级", "行政班", "class"]
HEADINGS = {"id": ID_HEADINGS, "name": NAME_HEADINGS, "class": CLASS_HEADINGS}
NAME_PARTS = [("firstname", "lastname"), ("firstname", "surname")]
NAME_PARTS += [("姓", "名"), ("姓氏", "名"), ("姓氏", "名字")]
CANVAS_ROWS = ("pointspossible", "manualposting", "muted")
TEST_STUDENT = ("studenttest", "teststudent", "测试学生", "学生测试")


class Person(NamedTuple):
    """A student. Any field may be empty. Each field is a column in every table of results.

    To read another column of the roster, add a field with the default "", and its HEADINGS.
    """

    id: str  # the student's number
    name: str

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()


class Student(NamedTuple):
    """A person, and what a roster, a course site or the name of a file says about them."""

    person: Person
    accounts: tuple[str, ...] = ()  # such as "moodle 4711"
    class_name: str = ""
    site_names: tuple[str, ...] = ()  # what the sites call them
    earlier: tuple[Person, ...] = ()  # who they were before a roster was corrected
    late_days: int | None = None  # None: the site does not say
    handed_in: str = ""  # the date and time, in Moodle's worksheet
    place: str = ""  # their cell in the roster

    @property
    def number(self) -> str:
        """Return their student number, or "" if their id is only that of their account."""
        ids = [account.partition(" ")[2] for account in self.accounts]
        return "" if self.person.id in ids else self.person.id

    @property
    def has_id(self) -> bool:
        """Return whether they have an account or a number that nobody has by chance."""
        return bool(self.accounts) or is_long(self.number)


def read_roster(path: FileName) -> tuple[list[Student], list[Table]]:
    """Return the students of all the roster's sheets, each once, and those sheets."""
    with file_errors(path):
        tables = read_tables(path, is_roster)
        if not tables:
            raise Problem("no_roster_columns")
        found: dict[str, Student] = {}
        for table in tables:
            for row, student in students_in(table).items():
                number, name = student.person.id, normalize(student.person.name)
                other = found.setdefault(normalize(number) or student.place, student)
                if (normalize(other.person.name), other.accounts) != (name, student.accounts):
                    raise Problem("number_twice", line=row + 1, number=number)
        if len(found) > MAX_STUDENTS:
            raise Problem("too_many_students", most=MAX_STUDENTS)
        if not found:
            raise Problem("empty_roster")
        return list(found.values()), tables


def is_roster(table: Table) -> bool:
    columns = find_columns(table)
    return bool((columns["id"] and columns["name"]) or sites.site_of(table))


def find_columns(table: Table) -> dict[str, list[int]]:
    """Return the columns that make up each field of HEADINGS. A name may have two."""
    headings, found = list(map(normalize, table.headings)), {}
    for field in HEADINGS:
        choices: list[tuple[str, ...]] = [*NAME_PARTS] if field == "name" else []
        choices += [(normalize(heading),) for heading in HEADINGS[field]]
        parts = next((each for each in choices if set(each) <= set(headings)), ())
        found[field] = [headings.index(part) for part in parts]
    return found


def students_in(table: Table) -> dict[int, Student]:
    """Return the students in a table, by the indexes of their rows."""
    columns, site, students = find_columns(table), sites.site_of(table), {}
    is_chinese = any(table.headings[column].strip().startswith("姓") for column in columns["name"])
    between_parts = "" if is_chinese else " "  # of a name that is in two columns
    key_column = sites.account_column(table, site) if site else columns["id"][0]
    if site == "moodle" and columns["id"] == [0]:  # in some languages, its identifier is headed ID
        columns["id"] = []
    for row in table.row_numbers():
        fields = {
            field: " ".join(between_parts.join(table.cell(row, n) for n in numbers).split())
            for field, numbers in columns.items()
        }
        number, name, class_name = fields.pop("id"), fields["name"], fields.pop("class")
        account = sites.account_in(table.cell(row, key_column), site) if site else ""
        if is_student(number, name, account) or (number.isdigit() and not columns["name"]):
            late_days, time = sites.hand_in_of(table, row) if site == "moodle" else (None, "")
            students[row] = Student(
                Person(read_number(number, row + 1) or account.partition(" ")[2], **fields),
                (account,) if account else (),
                class_name,
                late_days=late_days,
                handed_in=time,
                place=table.place(row, key_column),
            )
    return students


def is_student(number: str, name: str, account: str) -> bool:
    """Return False for a repeated heading, a line of totals, and Canvas's own rows."""
    if normalize(number) in ID_HEADINGS or normalize(name) in CANVAS_ROWS:
        return False
    if account.startswith("canvas") and normalize(name) in TEST_STUDENT:
        return bool(number)
    return bool(name or account or re.search(r"\d{4}", number))


def read_number(cell: str, line: int) -> str:
    """Return a student number without the quotes and ".0" that spreadsheets add.

    >>> read_number('="007"', 1), read_number("'007", 1), read_number("7.0", 1)
    ('007', '007', '7')
    """
    number = re.sub(r"""^[='`"]+|"$|(?<=\d)\.0+$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d([.,]\d+)?E\+?\d+", number, re.IGNORECASE) and re.search("[.,+]", number):
        raise Problem("number_spoilt", line=line, number=number)
    return number


# Decide who somebody is. Work, a new roster, a sheet and a site's table all go through match().


class Match(NamedTuple):
    """Who on the roster somebody is. The numbers are indexes into the roster."""

    owner: int | None  # None unless it is certain
    possible: list[int]  # all to whom any evidence points
    by_id: list[int]  # those with that account or number


def has_other_account(one: Student, other: Student) -> bool:
    """Return whether a site knows both, but under different accounts."""
    sites = [{account.split()[0] for account in each.accounts} for each in (one, other)]
    return bool(sites[0] & sites[1]) and not set(one.accounts) & set(other.accounts)


def names_of(student: Student) -> list[str]:
    names = [student.person.name, *student.site_names, *[each.name for each in student.earlier]]
    return list(filter(None, names))


class Roster:
    """The students of a class, with indexes by account, number and name."""

    def __init__(self, students: Sequence[Student] = ()) -> None:
        self.students: list[Student] = []
        self.accounts: dict[str, set[int]] = defaultdict(set)
        self.numbers: dict[str, set[int]] = defaultdict(set)
        self.names: dict[str, set[int]] = defaultdict(set)
        for student in students:
            self.add(student)

    def add(self, student: Student) -> None:
        index = len(self.students)
        self.students.append(student)
        for account in student.accounts:
            self.accounts[account].add(index)
        for number, name, *_ in [student.person, *student.earlier]:
            for words in (number, number + name, name + number) if number else ():
                self.numbers[number_key(words)].add(index)
        for name in names_of(student):
            for parts in [[name], *permutations(SEPARATORS.split(name)[:4])]:
                self.names[normalize("".join(parts))].add(index)
        self.names.pop("", None)

    def match(self, claim: Student) -> Match:
        """Find the one student whom all that a claim says fits: its account, number and name."""
        by_account = {n for each in claim.accounts for n in self.accounts.get(each, ())}
        by_number, by_name = self.with_number_of(claim), self.named_in(claim.person.name)
        by_id = by_account or by_number
        if by_id and by_name:
            fitting = by_id & by_name
        elif by_id:
            fitting = {n for n in by_id if may_be_called(self.students[n], claim)}
        else:
            fitting = self.with_name_of(claim)
        possible = sorted(by_account | by_number | by_name | fitting)
        owners = [
            n for n in fitting if not is_other_person(self.students[n], claim, n in by_number)
        ]
        return Match(owners[0] if len(owners) == 1 else None, possible, sorted(by_id))

    def matches(self, claims: Sequence[Student]) -> list[Match]:
        """Match several claims at once. A name is no evidence if two people claim it."""
        found = list(map(self.match, claims))
        by_name = [(match, claim) for match, claim in zip(found, claims) if not match.by_id]
        people = {(match.owner, claim.person.id) for match, claim in by_name if claim.has_id}
        count = Counter(owner for owner, _ in people)
        return [
            match if match.by_id or count[match.owner] < 2 else match._replace(owner=None)
            for match in found
        ]

    def with_number_of(self, claim: Student) -> set[int]:
        number, name = claim.person.id, claim.person.name
        if any(each.startswith(("moodle", "canvas")) for each in claim.accounts):
            number = claim.number  # their own numbers say nothing. Blackboard's username may.
        spellings = [number, name + number, number + name] if number else []
        spellings += [*LONG_NUMBER.findall(name), *filter(is_long, SEPARATORS.split(name))]
        return next(filter(None, [self.numbers.get(number_key(each)) for each in spellings]), set())

    def with_name(self, name: str) -> set[int]:
        return self.names.get(normalize(name), set())

    def with_name_of(self, claim: Student) -> set[int]:
        """Return the students whose whole name a claim has, and no more than that."""
        name = claim.person.name
        names = [name, name + claim.number, own_words(name)]
        if claim.accounts:
            names += [name[dash.end() :] for dash in re.finditer("-", name)]  # "Red Team-Ann"
        chinese = [self.with_name(word) for word in own_words(name).split() if not word.isascii()]
        return next(filter(None, map(self.with_name, names)), set().union(*chinese))

    def named_in(self, name: str) -> set[int]:
        """Return the students whose name is among some words. The longest names count."""
        for words in (SEPARATORS.split(name)[:12], own_words(name).split()[:12]):
            for length in range(len(words), 0, -1):
                parts = ["".join(words[n : n + length]) for n in range(len(words) - length + 1)]
                if found := set().union(*map(self.with_name, parts)):
                    return found
        return set()


def may_be_called(student: Student, claim: Student) -> bool:
    """Return whether the name beside a student's account or number does not speak against them."""
    name, theirs = claim.person.name, names_of(student)
    if not claim.accounts:
        name, theirs = own_words(name), list(map(own_words, theirs))
    return not theirs or any(
        is_same_name(name, each) or (is_long(claim.number) and is_other_script(name, each))
        for each in theirs
    )


def is_other_person(student: Student, claim: Student, has_their_number: bool) -> bool:
    """Return whether a claim has another account or another number than a student.

    A short number beside a name may be only a place in a list, unless the roster's are short too.
    """
    is_alike = is_long(claim.number) or not is_long(student.number)
    has_other_number = claim.number and student.number and is_alike and not has_their_number
    return bool(has_other_number) or has_other_account(student, claim)
