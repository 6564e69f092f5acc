"""Look students up on a roster: by a site's account first, then by number, then by name."""

from __future__ import annotations

import re
from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

from course.submissions.roster import Person, Student
from course.submissions.sites import normalize

SEPARATORS = re.compile(r"[-_+,\s]+")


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
