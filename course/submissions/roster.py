"""Read the roster (the list of a class's students) from a table, and look students up on it."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from common.files import FileName, file_errors
from course.submissions import sites
from course.submissions.sites import column_of, normalize
from course.support.read_tables import Table, read_tables
from engine.problem import Problem

MAX_STUDENTS = 5000
ID_HEADINGS = [  # the likeliest first: Canvas has both "SIS User ID" and an "ID" of its own
    "学号", "學號", "学生学号", "学号工号", "学籍号", "学生id", "studentid", "studentnumber",
    "studentno", "idnumber", "sisuserid", "id", "number",
]  # fmt: skip
NAME_HEADINGS = ["姓名", "学生姓名", "全名", "name", "fullname", "studentname", "student", "名字"]
NAME_PARTS = [("firstname", "lastname"), ("firstname", "surname"), ("姓", "名"), ("姓氏", "名")]

SEPARATORS = re.compile(r"[-_+,\s]+")


NAME_PARTS += [("姓氏", "名字")]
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


HEADINGS = {"id": ID_HEADINGS, "name": NAME_HEADINGS}  # the column headings for each field


class Student(NamedTuple):
    """A person, and what a course site says about them."""

    person: Person
    accounts: tuple[str, ...] = ()  # such as "moodle 4711"
    late_days: int | None = None  # None: the site does not say
    place: str = ""  # their cell in the roster

    @property
    def number(self) -> str:
        """Return their student number, or "" if their id is only Moodle's or Canvas's number."""
        is_sites = {f"moodle {self.person.id}", f"canvas {self.person.id}"} & set(self.accounts)
        return "" if is_sites else self.person.id


def read_roster(path: FileName) -> tuple[list[Student], str]:
    """Return the students of all the roster's sheets, each once, and the file's encoding."""
    with file_errors(path):
        tables = read_tables(path, find_columns)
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
        return list(found.values()), tables[0].encoding


def find_columns(table: Table) -> dict[str, list[int]]:
    """Return the columns that make up each field of a Person, if the table has a roster's."""
    headings, found = list(map(normalize, table.headings)), {}
    for field in Person._fields:
        choices: list[tuple[str, ...]] = [*NAME_PARTS] if field == "name" else []
        choices += [(normalize(heading),) for heading in HEADINGS[field]]
        parts = next((each for each in choices if set(each) <= set(headings)), ())
        found[field] = [headings.index(part) for part in parts]
    return found if (found["id"] and found["name"]) or sites.site_of(table) else {}


def students_in(table: Table) -> dict[int, Student]:
    """Return the students in a table, by the indexes of their rows."""
    columns, site, students = find_columns(table), sites.site_of(table), {}
    is_chinese = any(table.headings[column].strip().startswith("姓") for column in columns["name"])
    between_parts = "" if is_chinese else " "  # of a name that is in two columns
    key_column = sites.account_column(table, site) if site else columns["id"][0]
    status_column = column_of(table, *sites.HEADINGS["status"]) if site == "moodle" else None
    for row in table.row_numbers():
        fields = {
            field: " ".join(between_parts.join(table.cell(row, n) for n in numbers).split())
            for field, numbers in columns.items()
        }
        account = sites.account_in(table.cell(row, key_column), site) if site else ""
        if is_student(fields["id"], fields["name"], account):
            fields["id"] = read_number(fields["id"], row + 1) or account.partition(" ")[2]
            late = sites.late_days_in(table.cell(row, status_column)) if status_column else None
            accounts = (account,) if account else ()
            students[row] = Student(Person(**fields), accounts, late, table.place(row, key_column))
    return students


def is_student(number: str, name: str, account: str) -> bool:
    """Return False for a repeated heading, a line of totals, and Canvas's own rows."""
    if normalize(number) in ID_HEADINGS or normalize(name) in CANVAS_ROWS:
        return False
    is_test_student = account.startswith("canvas") and normalize(name) in TEST_STUDENT
    return bool(name or account or re.search(r"\d{4}", number)) and not (
        is_test_student and not number
    )


def read_number(cell: str, line: int) -> str:
    """Return a student number without the quotes and ".0" that spreadsheets add.

    >>> read_number('="007"', 1), read_number("'007", 1), read_number("7.0", 1)
    ('007', '007', '7')
    """
    number = re.sub(r"""^[='`"]+|"$|(?<=\d)\.0+$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d([.,]\d+)?E\+?\d+", number, re.IGNORECASE) and re.search("[.,+]", number):
        raise Problem("number_spoilt", line=line, number=number)
    return number


# Look students up on a roster: by a site's account first, then by number, then by name.


class Match(NamedTuple):
    """Who on the roster somebody is. The numbers are indexes into the roster."""

    owner: int | None  # None unless it is certain
    possible: list[int]


def number_key(number: str) -> str:
    return normalize(number).lstrip("0")  # Excel drops leading zeros


def has_other_account(one: Student, other: Student) -> bool:
    """Return whether a site knows both, but under different accounts."""
    sites = [{account.split()[0] for account in each.accounts} for each in (one, other)]
    return bool(sites[0] & sites[1]) and not set(one.accounts) & set(other.accounts)


def is_other_name(one: str, other: str) -> bool:
    """Return whether two names clearly differ. The order of their parts does not matter.

    >>> is_other_name("Li, Ming", "Ming Li"), is_other_name("", "Li"), is_other_name("张三", "李四")
    (False, False, True)
    """
    short, long = sorted(map(normalize, (one, other)), key=len)
    return short not in long and sorted(short) != sorted(long)


class Roster:
    """The students of a class, with indexes by account, number and name."""

    def __init__(self, students: list[Student]) -> None:
        self.students = students
        self.accounts = {each: n for n, student in enumerate(students) for each in student.accounts}
        self.numbers: dict[str, set[int]] = defaultdict(set)
        self.names: dict[str, set[int]] = defaultdict(set)
        for index, student in enumerate(students):
            number, name = student.person.id, student.person.name
            for words in (number, number + name, name + number) if number else ():
                self.numbers[number_key(words)].add(index)
            for parts in permutations(SEPARATORS.split(name)[:4]):
                self.names[normalize("".join(parts))].add(index)
            self.names[normalize(name)].add(index)
        self.names.pop("", None)

    def with_number(self, number: str) -> set[int]:
        return self.numbers.get(number_key(number), set()) if number else set()

    def with_name(self, name: str) -> set[int]:
        return self.names.get(normalize(name), set())

    def look_up(self, person: Person) -> tuple[set[int], set[int]]:
        """Return two sets of indexes: the students with this number, and those with this name."""
        number, name = person.id, person.name
        words = SEPARATORS.split(name)
        spellings = [number, name + number, number + name, *re.findall(r"\d{5,}", name), *words]
        by_number = next(filter(None, map(self.with_number, spellings)), set())
        by_name = self.with_name(name) or self.with_name(name + number)
        in_words = [self.with_name(word) for word in words if not word.isascii()]
        return by_number, by_name or set().union(*in_words)

    def candidates(self, student: Student) -> tuple[set[int], set[int]]:
        """Look up somebody who may have come from a site, which has its own numbers."""
        if by_account := {
            self.accounts[each] for each in student.accounts if each in self.accounts
        }:
            return by_account, set()
        name = student.person.name
        by_number, by_name = self.look_up(Person(student.number, name))
        if student.accounts:
            after_a_group = [name[dash.end() :] for dash in re.finditer("-", name)]  # "Team 1-Ann"
            by_name = next(filter(None, [by_name, *map(self.with_name, after_a_group)]), set())
            by_number = by_number or by_name & self.with_number(student.person.id)
        return by_number, by_name

    def matches(self, students: list[Student]) -> list[Match]:
        """Match several students at once, since a name that two of them share is not certain."""
        found = list(map(self.candidates, students))
        claims: dict[int, set[object]] = defaultdict(set)
        for student, (by_number, by_name) in zip(students, found):
            if not by_number and (student.accounts or len(student.number) > 4):
                for index in by_name:
                    if self.may_be(student, index, by_number):
                        claims[index].add(student.person.id)
        matches = []
        for student, (by_number, by_name) in zip(students, found):
            fitting = by_number & by_name if by_number and by_name else by_number or by_name
            owner = min(fitting) if len(fitting) == 1 else None
            if owner is not None and not self.may_be(student, owner, by_number):
                owner = None
            if owner is not None and not by_number and len(claims[owner]) > 1:
                owner = None
            matches.append(Match(owner, sorted(by_number | by_name)))
        return matches

    def may_be(self, student: Student, index: int, by_number: set[int]) -> bool:
        """Return False if an account or a student number says that they are two people."""
        other = self.students[index]
        has_other_number = not by_number and len(student.number) > 4 and other.number
        return not has_other_number and not has_other_account(student, other)
