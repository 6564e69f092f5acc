"""Read the list of a class from a CSV file or a workbook, as people save them."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from typing import Iterator, List, NamedTuple

from common.files import FileName, decode, file_errors, read_bytes
from engine.problem import Problem
from lab.marking.archives import MB
from lab.marking.workbook import read_sheets

MAX_BYTES, MAX_STUDENTS, HEADING_ROWS = 8 * MB, 5000, 30
NUMBER_HEADINGS = [  # the likeliest first: Canvas has both "SIS User ID" and an "ID" of its own
    "学号", "學號", "学生学号", "学号工号", "学籍号", "studentid", "studentnumber", "studentno",
    "idnumber", "sisuserid", "id", "number",
]  # fmt: skip
NAME_HEADINGS = ["姓名", "学生姓名", "name", "fullname", "studentname", "student", "名字"]
NAME_PARTS = [("firstname", "lastname"), ("firstname", "surname"), ("姓", "名"), ("姓氏", "名")]
Table = List[List[str]]


class Person(NamedTuple):
    """A student. Either part may be empty."""

    number: str
    name: str

    def __str__(self) -> str:
        return f"{self.number} {self.name}".strip()


def plain(words: str) -> str:
    """Return only the letters and digits of some words, without case or accents.

    >>> plain("Ｚoë  O'Neil"), plain("张　三")
    ('zoeoneil', '张三')
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", words).casefold()))


def read_roster(path: FileName) -> list[Person]:
    with file_errors(path):
        for table in tables_in(read_bytes(path, MAX_BYTES)):
            for index, row in enumerate(table[:HEADING_ROWS]):
                if columns := find_columns([plain(cell) for cell in row]):
                    return read_people(table, index, columns)
        raise Problem("no_roster_columns")


def tables_in(data: bytes) -> Iterator[Table]:
    """Yield a workbook's sheets, or a text as it reads with each likely separator."""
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


def find_columns(headings: list[str]) -> list[int]:
    """Return the column of the numbers, then those of the names, if this is the heading row."""
    numbers = [name for name in NUMBER_HEADINGS if name in headings]
    choices = [*NAME_PARTS, *[(name,) for name in NAME_HEADINGS]]
    names = [parts for parts in choices if set(parts) <= set(headings)]
    return [headings.index(each) for each in (numbers[0], *names[0])] if numbers and names else []


def read_people(table: Table, heading: int, columns: list[int]) -> list[Person]:
    people: dict[str, Person] = {}
    for line, row in enumerate(table[heading + 1 :], start=heading + 2):
        number, *parts = [" ".join(row[n].split()) if n < len(row) else "" for n in columns]
        name = ("" if plain(table[heading][columns[1]])[0] == "姓" else " ").join(parts).strip()
        person = Person(read_number(number, line), name)
        is_heading = plain(number) in NUMBER_HEADINGS or plain(name) == "pointspossible"
        if is_heading or not (name or re.search(r"\d{4}", number)):
            continue
        other = people.setdefault(plain(person.number) or f"line {line}", person)
        if plain(other.name) != plain(name):
            raise Problem("number_twice", line=line, number=person.number)
        if len(people) > MAX_STUDENTS:
            raise Problem("too_many_students", most=MAX_STUDENTS)
    if not people:
        raise Problem("empty_roster")
    return list(people.values())


def read_number(cell: str, line: int) -> str:
    """Take off the marks by which people keep a number as text.

    >>> read_number('="007"', 1), read_number("'007", 1), read_number("7.0", 1)
    ('007', '007', '7')
    """
    number = re.sub(r"""^[='`"]+|"$|(?<=\d)\.0+$""", "", unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d([.,]\d+)?E\+?\d+", number, re.IGNORECASE) and re.search("[.,+]", number):
        raise Problem("number_spoilt", line=line, number=number)
    return number
