"""Read the roster (the list of a class's students) from a CSV file or an Excel workbook."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import defaultdict
from typing import Iterator, List, NamedTuple

from common.files import MB, FileName, decode, file_errors, read_bytes
from course.support.spreadsheets import read_sheets
from engine.problem import Problem

MAX_BYTES, MAX_STUDENTS, HEADING_ROWS = 8 * MB, 5000, 30
ID_HEADINGS = [  # the likeliest first: Canvas has both "SIS User ID" and an "ID" of its own
    "学号", "學號", "学生学号", "学号工号", "学籍号", "studentid", "studentnumber", "studentno",
    "idnumber", "sisuserid", "id", "number",
]  # fmt: skip
NAME_HEADINGS = ["姓名", "学生姓名", "name", "fullname", "studentname", "student", "名字"]
NAME_PARTS = [("firstname", "lastname"), ("firstname", "surname"), ("姓", "名"), ("姓氏", "名")]
Table = List[List[str]]


class Person(NamedTuple):
    """A student. Any field may be empty. Each field is a column in every table of results.

    To read another column of the roster, add a field with the default "", and its HEADINGS.
    """

    id: str  # the student's number
    name: str

    def __str__(self) -> str:
        return f"{self.id} {self.name}".strip()


HEADINGS = {"id": ID_HEADINGS, "name": NAME_HEADINGS}  # the column headings for each field


def normalize(words: str) -> str:
    """Return only the letters and digits of a text, in lower case and without accents.

    >>> normalize("Ｚoë  O'Neil"), normalize("张　三")
    ('zoeoneil', '张三')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))


def read_roster(path: FileName) -> list[Person]:
    with file_errors(path):
        for table in tables_in(read_bytes(path, MAX_BYTES)):
            for index, row in enumerate(table[:HEADING_ROWS]):
                if columns := find_columns([normalize(cell) for cell in row]):
                    return read_people(table, index, columns)
        raise Problem("no_roster_columns")


def tables_in(data: bytes) -> Iterator[Table]:
    """Yield each sheet of a workbook, or a CSV file parsed with each likely separator."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Problem("old_workbook")
    if data.startswith(b"PK"):
        yield from read_sheets(data)
        return
    content = decode(data)
    for separator in ",\t;，":
        try:
            yield list(csv.reader(io.StringIO(content), delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue


def find_columns(headings: list[str]) -> dict[str, list[int]]:
    """Return the columns that make up each field of a Person, if this is the heading row."""
    found = {}
    for field in Person._fields:
        choices: list[tuple[str, ...]] = [*NAME_PARTS] if field == "name" else []
        choices += [(normalize(heading),) for heading in HEADINGS[field]]
        if parts := next((each for each in choices if set(each) <= set(headings)), None):
            found[field] = [headings.index(part) for part in parts]
    return found if "id" in found and "name" in found else {}


def read_people(table: Table, heading: int, columns: dict[str, list[int]]) -> list[Person]:
    """Return the students in the rows below the heading row, without duplicates."""
    people: dict[str, Person] = {}
    is_chinese = normalize(table[heading][columns["name"][0]])[0] == "姓"
    between_parts = "" if is_chinese else " "  # of a name that is in two columns
    for line, row in enumerate(table[heading + 1 :], start=heading + 2):
        cells = defaultdict(str, enumerate(" ".join(cell.split()) for cell in row))
        fields = {
            field: between_parts.join(cells[n] for n in numbers).strip()
            for field, numbers in columns.items()
        }
        number, name = fields["id"], fields["name"]
        person = Person(**{**fields, "id": read_number(number, line)})
        is_heading = normalize(number) in ID_HEADINGS or normalize(name) == "pointspossible"
        if is_heading or not (name or re.search(r"\d{4}", number)):
            continue
        other = people.setdefault(normalize(person.id) or f"line {line}", person)
        if normalize(other.name) != normalize(name):
            raise Problem("number_twice", line=line, number=person.id)
        if len(people) > MAX_STUDENTS:
            raise Problem("too_many_students", most=MAX_STUDENTS)
    if not people:
        raise Problem("empty_roster")
    return list(people.values())


def read_number(cell: str, line: int) -> str:
    """Return a student number without the quotes and ".0" that spreadsheets add.

    >>> read_number('="007"', 1), read_number("'007", 1), read_number("7.0", 1)
    ('007', '007', '7')
    """
    number = re.sub(r"""^[='`"]+|"$|(?<=\d)\.0+$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d([.,]\d+)?E\+?\d+", number, re.IGNORECASE) and re.search("[.,+]", number):
        raise Problem("number_spoilt", line=line, number=number)
    return number
