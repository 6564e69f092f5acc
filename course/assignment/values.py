"""Parse and check the values that a teacher types into an assignment file or its form."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from typing import Any, Callable

from common import texts
from course.assignment.functions import FUNCTIONS, HELPERS
from engine.problem import Problem
from engine.rules import CLASSIC

MAX_TITLE, MAX_TASK, MAX_PARTS, MAX_PART_NAME = 80, 10_000, 10, 40
RANGES = {
    "height": (10, 30),
    "width": (6, 16),
    "row_points": (0, 1000),
    "clear_points": (-1000, 1000),
    "late_per_day": (0, 100),
    "late_most": (0, 100),
}
YES, NO = ("yes", "true", "on", "1", "是"), ("no", "false", "off", "0", "否")
HINT_LEVELS = ["all", "steps", "none"]
DEADLINE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]*(\d\d?):(\d\d)(?::\d\d)?)?")
DEADLINE_FORMAT = "%Y-%m-%d %H:%M"


def plain(words: str) -> str:
    """Return text for comparing: in lower case, without full-width letters and extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", words).casefold().split())


def known_name(typed: str, names: list[str]) -> str:
    """Return the name that was typed, ignoring case and full-width letters. Raise if unknown."""
    for name in names:
        if plain(name) == plain(typed):
            return name
    raise Problem("unknown_name", found=typed.strip()[:40], choices=", ".join(names))


def read_value(name: str, typed: str) -> Any:
    """Parse and check a setting or a weight."""
    if name == "title":
        if len(typed.strip()) > MAX_TITLE:
            raise Problem("long_title", most=MAX_TITLE)
        return re.sub(" (?=[;；]|# )", "", " ".join(typed.replace("\0", "").split()))
    if name in READERS:
        return READERS[name](bare(typed))
    return read_whole_number(name, typed, *RANGES.get(name, (0, 1000)))


def bare(typed: str) -> str:
    """Return a value without quotes, and with ordinary digits and signs."""
    return unicodedata.normalize("NFKC", typed).strip().strip("\"'").replace("−", "-")


def read_whole_number(name: str, typed: str, low: int, high: int) -> int:
    value = bare(typed)
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", value) or not low <= int(value) <= high:
        raise Problem("out_of_range", setting=name, found=value[:40], low=low, high=high)
    return int(value)


def read_blocks(value: str) -> str:
    letters = re.sub(r"[\s,、]", "", value.upper())
    if not letters or len(letters) != len(set(letters) & set(CLASSIC.letters)):
        raise Problem("bad_blocks", found=value[:40])
    return "".join(sorted(letters))


def read_helpers(value: str) -> tuple[str, ...]:
    names = {known_name(name, list(HELPERS)) for name in re.findall(r"[^\s,、]+", value)}
    return tuple(name for name in HELPERS if name in names)


def read_yes_or_no(value: str) -> bool:
    if value.lower() not in YES + NO:
        raise Problem("yes_or_no", found=value[:40])
    return value.lower() in YES


def read_deadline(value: str) -> str:
    """Return a deadline in one fixed form. A date without a time means the end of that day.

    >>> read_deadline("2026/10/1"), read_deadline("2026年10月1日 8:00"), read_deadline("")
    ('2026-10-01 23:59', '2026-10-01 08:00', '')
    """
    if found := DEADLINE.fullmatch(value):
        year, month, day = map(int, found.groups()[:3])
        with suppress(ValueError):
            hour, minute = int(found[4] or 23), int(found[5] or 59)
            return datetime(max(year, 1000), month, day, hour, minute).strftime(DEADLINE_FORMAT)
    if value:
        raise Problem("bad_deadline", found=value[:40])
    return ""


READERS: dict[str, Callable[[str], object]] = {
    "blocks": read_blocks,
    "withhold": read_helpers,
    "show_model": read_yes_or_no,
    "deadline": read_deadline,
    "hints": lambda value: known_name(value, HINT_LEVELS),
}


def add_part(parts: dict[str, int], typed_name: str, typed_points: str) -> None:
    """Check a part that is marked by hand, and add it. Its name becomes a column's heading."""
    name = " ".join(typed_name.replace("\0", "").split())
    if not 0 < len(name) <= MAX_PART_NAME or re.search(r"[=;#]|^[\[【]", plain(name)):
        raise Problem("bad_part_name", found=name[:60], most=MAX_PART_NAME)
    if plain(name) in map(plain, parts):
        raise Problem("set_twice", setting=name)
    if plain(name) in fixed_headings():
        raise Problem("part_name_taken", found=name)
    parts[name] = read_whole_number(name, typed_points, 1, 100)
    if len(parts) > MAX_PARTS:
        raise Problem("too_many_parts", most=MAX_PARTS)
    if sum(parts.values()) > 100:
        raise Problem("parts_over_100", total=sum(parts.values()))


def fixed_headings() -> set[str]:
    """Return the headings that every table of marks has, in all languages."""
    headings = ["ID", *FUNCTIONS]
    for words in map(texts.load, texts.LANGUAGES):
        headings += [words[name] for name in words if name.startswith("column.")]
    return set(map(plain, headings))


def read_task(typed: str) -> str:
    task = "\n".join(line.rstrip() for line in typed.replace("\0", "").splitlines()).strip("\n")
    if len(task) > MAX_TASK:
        raise Problem("long_task", most=MAX_TASK)
    return task
