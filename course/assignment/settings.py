"""Read and write an assignment file: what students write, and how it is marked."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from common import texts
from common.files import FileName, file_errors, read_bytes, read_text
from common.texts import text
from course.assignment.cases import start_block
from course.assignment.functions import FUNCTIONS, HELPERS, Function, signature
from course.assignment.own_functions import OwnFunction, defined_names, packed, unpacked
from course.support.source_files import MAX_BYTES, decode_source
from engine.problem import Problem
from engine.rules import CLASSIC, Rules

FILE_NAME = "assignment.ini"  # in the data folder, it is the default
ASSIGNMENT_FILES = (".ini",)  # what a file dialog shows
WEIGHTS = {name: function.weight for name, function in FUNCTIONS.items()}
SECTIONS = ["assignment", "marks", "by hand", "task"]
ASSIGNMENT_IN_COMMENTS = re.compile(
    r"(?m)^# \[assignment\] *\n(?:#(?: (?:\[marks\]|\w+ =.*))? *\n)*"
    r"(?:# \[by hand\] *\n(?:# .+ = \d+ *\n)*)?(?:# \[task\] *\n(?:#.*\n)*)?"
)

MAX_TITLE, MAX_TASK, MAX_PARTS, MAX_PART_NAME = 80, 10_000, 10, 40
MAX_BANDS, MAX_OWN = 15, 8
CASES_START = "cases = "  # of the lines that carry the practice cases of a teacher's functions
RANGES = {
    "height": (10, 30),
    "width": (6, 16),
    "row_points": (0, 1000),
    "clear_points": (-1000, 1000),
    "late_per_day": (0, 100),
    "late_most": (0, 100),
    "decimals": (0, 2),
}
YES, NO = ("yes", "true", "on", "1", "是"), ("no", "false", "off", "0", "否")
HINT_LEVELS = ["all", "steps", "none"]
DEADLINE = re.compile(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]*(\d\d?):(\d\d)(?::\d\d)?)?")
DEADLINE_FORMAT = "%Y-%m-%d %H:%M"


class Band(NamedTuple):
    """A word for the totals from some number up, such as "良" from 80."""

    name: str
    lowest: float

    def __str__(self) -> str:
        return f"{self.name} {self.lowest:g}"


class Assignment(NamedTuple):
    """The settings of an assignment file. Each has the same name as in the file."""

    title: str = ""
    height: int = CLASSIC.height
    width: int = CLASSIC.width
    blocks: str = CLASSIC.letters
    row_points: int = CLASSIC.row_points
    clear_points: int = CLASSIC.clear_points
    withhold: tuple[str, ...] = ()  # helpers that students write themselves
    show_model: bool = True
    deadline: str = ""
    late_per_day: int = 0  # points of the total, for each day begun
    late_most: int = 100
    hints: str = "all"  # how much help the starter gives
    decimals: int = 2  # of the total
    bands: tuple[Band, ...] = ()  # the highest first
    marks: dict[str, int] = WEIGHTS  # the weight of each function that is asked for
    by_hand: dict[str, int] = {}  # the points of each part that a person marks
    task: str = ""
    functions: str = ""  # the name of the file with the teacher's own functions
    own_source: str = ""  # its text
    own: dict[str, OwnFunction] = {}  # its results

    def for_students(self) -> Assignment:
        """Return the assignment without the teacher's code and the hidden cases."""
        own = {name: each._replace(hidden=[]) for name, each in self.own.items()}
        return self._replace(functions="", own_source="", own=own)

    @property
    def own_tasks(self) -> dict[str, str]:
        """Return the task of each function that is new, or has a changed rule."""
        return {name: each.task for name, each in self.own.items() if each.task}

    def record(self, name: str) -> Function:
        return self.own[name].record(name) if name in self.own else FUNCTIONS[name]

    def signature(self, name: str) -> str:
        return f"{name}({self.own[name].parameters})" if name in self.own else signature(name)

    def def_line(self, name: str) -> str:
        return f"def {self.signature(name)}:"

    def purpose(self, name: str) -> str:
        return self.own_tasks.get(name) or text(f"does.{name}")

    @property
    def code_points(self) -> int:
        """Return how many points of the total the code is worth."""
        return 100 - sum(self.by_hand.values())

    def checked_part(self) -> Assignment:
        """Return the assignment with only those settings that can change an automatic mark."""
        own = {name: each._replace(task="") for name, each in self.own.items()}
        checked = Assignment("", *self.rules[:5], self.withhold, marks=self.marks)
        return checked._replace(own=own, own_source=self.own_source)

    @property
    def rules(self) -> Rules:
        return Rules(self.height, self.width, self.blocks, self.row_points, self.clear_points)

    def worth(self, function: str) -> float:
        """Return a function's weight, scaled so that all of them add up to 100."""
        return 100 * self.marks[function] / sum(self.marks.values())

    def group_worth(self, function: str, group: str) -> float:
        """Return the points, out of 100, for one group of a function's cases."""
        return round(self.worth(function) * self.record(function).groups[group].share / 100, 2)


DEFAULT = Assignment()
SETTINGS = Assignment._fields[: Assignment._fields.index("marks")]
TOTAL_SETTINGS = ("decimals", "bands")  # only a gradebook needs them


def numbers(rules: Rules) -> dict[str, object]:
    """Return the values for the placeholders in the starter's and the hints' texts.

    >>> numbers(CLASSIC)["formula"], numbers(CLASSIC)["start_y"]
    ('3r - 2', 3)
    """
    extra = f" {'-' if rules.clear_points < 0 else '+'} {abs(rules.clear_points)}"
    return {
        "height": rules.height,
        "width": rules.width,
        "last_row": rules.height - 1,
        "last_column": rules.width - 1,
        "start_y": start_block("O", rules).y,
        "letters": " ".join(rules.letters),
        "formula": f"{rules.row_points}r" + (extra if rules.clear_points else ""),
    }


def make_default(assignment: Assignment, data_folder: FileName) -> None:
    """Save an assignment as the default one of a data folder."""
    with open(os.path.join(data_folder, FILE_NAME), "wb") as file:
        file.write(assignment_text(assignment).encode(errors="replace"))


# Reading.


def load_assignment(path: FileName) -> Assignment:
    """Read an assignment file, or the assignment in a starter's comments."""
    with file_errors(path):
        content = read_text(path, MAX_BYTES)
        is_starter = re.search(r"(?m)^def ", content)
        carried = is_starter and assignment_in_comments(content)
        return carried or parse_assignment(content, Path(path).parent)


def default_assignment(data_folder: FileName) -> Assignment:
    """Return the data folder's assignment, or DEFAULT if it has none."""
    for name in (FILE_NAME, f"{FILE_NAME}.txt"):  # Notepad often adds .txt
        if os.path.isfile(path := os.path.join(data_folder, name)):
            return load_assignment(path)
    return DEFAULT


def assignment_for(path: Path, data_folder: FileName) -> Assignment:
    """Return the assignment in a file's comments, or else the data folder's default."""
    source = ""
    with suppress(Problem):  # the checker will report why it cannot be read
        source = decode_source(read_bytes(path, MAX_BYTES))
    with file_errors(path):
        carried = assignment_in_comments(source)
    return carried or default_assignment(data_folder)


def assignment_in_comments(source: str) -> Assignment | None:
    """Return the assignment in a starter's comments, if it has one."""
    found = ASSIGNMENT_IN_COMMENTS.search(source + "\n")
    if not found:
        return None
    lines_above = "\n" * source.count("\n", 0, found.start())  # so that errors name the right line
    return parse_assignment(lines_above + re.sub("(?m)^# ?", "", found.group()))


def parse_assignment(content: str, folder: Path | None = None) -> Assignment:
    """`folder` is that of a teacher's assignment file. No other text may name a file to run."""
    own: dict[str, Any] = {}  # the fields that are about the teacher's own functions
    carried = ""
    sections: dict[str, dict[str, Any]] = {}
    section, task, lines = "assignment", "", content.split("\n")
    for number, line in enumerate(lines, start=1):
        words = re.split("[;#]", unicodedata.normalize("NFKC", line))[0].strip()
        try:
            if heading := re.fullmatch(r"[\[【]\s*(.*?)\s*[\]】]", words):
                section = known_name(heading.group(1), SECTIONS)
                sections.setdefault(section, {})
            elif section == "assignment" and line.startswith(CASES_START):
                carried += line[len(CASES_START) :].strip()
            elif folder and section == "assignment" and re.match(r"(?i)functions\s*=", words):
                if own:
                    raise Problem("set_twice", setting="functions")
                own = read_own_file(folder, line)
                sections.setdefault(section, {})
            elif words:
                if carried and section == "marks" and not own:
                    own = {"own": unpacked(carried)}
                names = [*own.get("own", []), *defined_names(own.get("own_source", ""))]
                read_line(line, section, sections.setdefault(section, {}), names)
            if section == "task":
                task = read_task("\n".join(lines[number:]))
                break
        except Problem as problem:
            raise Problem(problem.name, at_line=number, **problem.facts) from None
    if not sections:
        raise Problem("no_assignment")
    settings = {**sections.get("assignment", {}), "by_hand": sections.get("by hand", {})}
    return make_assignment({**settings, **own, "task": task}, sections.get("marks", WEIGHTS))


def read_own_file(folder: Path, line: str) -> dict[str, Any]:
    """Read the file that a line `functions = NAME` names."""
    name = re.split(r"[;；]|\s#", re.split("[=＝]", line, maxsplit=1)[1])[0].strip().strip("\"'")
    if not name:
        return {}
    if not (folder / name).is_file():
        raise Problem("own_file_lost", found=name[:80])
    source = decode_source(read_bytes(folder / name, MAX_BYTES))
    if not defined_names(source):
        raise Problem("own_file_empty", found=name[:80])
    return {"functions": Path(name).name, "own_source": source.strip("\n") + "\n"}


def make_assignment(settings: dict[str, Any], marks: dict[str, int]) -> Assignment:
    """Check the marks. If the teacher has functions of their own, have those run."""
    if not any(marks.values()):
        raise Problem("no_marks")
    ordered = {name: marks[name] for name in [*FUNCTIONS, *marks] if name in marks}
    assignment = Assignment(**settings, marks=ordered)
    if not (source := assignment.own_source):
        return assignment._replace(functions="")
    own = [name for name in ordered if name in defined_names(source)]
    if not 0 < len(own) <= MAX_OWN:
        raise Problem("own_count", found=len(own), most=MAX_OWN)
    headings = {*fixed_headings(), *map(plain, assignment.by_hand)}
    for name in own:
        if name not in FUNCTIONS and plain(name) in headings:
            raise Problem("own_name", function=name)
    # The checker is imported late, since it imports this file.
    results_of = import_module("course.checker.teachers_file").results_of
    return assignment._replace(own=results_of(source, tuple(ordered), assignment.rules))


def require_answers(assignment: Assignment) -> Assignment:
    """Refuse a starter's copy of an assignment if it lacks the teacher's own functions."""
    if assignment.own and not assignment.own_source:
        raise Problem("own_starter")
    return assignment


def read_line(line: str, section: str, values: dict[str, Any], own_names: list[str]) -> None:
    """Parse one `name = value` line of a section, and store the value in `values`."""
    typed, *rest = re.split("[=＝]", line, maxsplit=1)
    if not rest:
        raise Problem("no_equals")
    value = re.split("[;；#]", rest[0])[0]  # without its comment
    if section == "by hand":
        add_part(values, typed, value)
        return
    functions = list(dict.fromkeys([*FUNCTIONS, *own_names]))
    name = known_name(typed, functions if section == "marks" else list(SETTINGS))
    if name in values:
        raise Problem("set_twice", setting=name)
    if section == "assignment" and name == "title":  # it may have those signs within a word
        value = re.split(r"\s[;；]|\s#\s", rest[0])[0]
    values[name] = read_weight(name, value) if section == "marks" else read_value(name, value)


# Writing.


def assignment_text(assignment: Assignment, is_explained: bool = False) -> str:
    """Return the text of an assignment, as a student may have it.

    `is_explained` gives the teacher's file instead. That has a comment above each setting, and
    names the file of their own functions in place of the practice cases.
    """

    def explanation(name: str) -> list[str]:
        words = text(f"assignment.{name}", helpers=", ".join(HELPERS)).split("\n")
        return ["", *[f"; {line}" for line in words]] if is_explained else []

    lines = ["[assignment]"]
    for name, value in zip(SETTINGS, assignment):
        if is_explained or name not in TOTAL_SETTINGS or value != getattr(DEFAULT, name):
            lines += [*explanation(name), f"{name} = {value_text(value)}".rstrip()]
    if assignment.own and is_explained:
        lines += [*explanation("functions"), f"functions = {assignment.functions}"]
    elif assignment.own:
        word = packed(assignment.for_students().own)
        lines += [CASES_START + part for part in re.findall(".{1,160}", word)]
    lines += [*explanation("marks"), "[marks]"]
    lines += [f"{name} = {weight}" for name, weight in assignment.marks.items()]
    lines += [*explanation("by_hand"), "[by hand]"] if assignment.by_hand or is_explained else []
    lines += [f"{name} = {points}" for name, points in assignment.by_hand.items()]
    lines += explanation("task") + (["[task]", assignment.task] if assignment.task else [])
    return "\n".join(lines) + "\n"


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def rounded(points: float, places: int = 1) -> float:
    """Round points for display. A half is rounded up, and a whole number has no ".0".

    >>> rounded(100 / 3), rounded(99.99999)
    (33.3, 100)
    """
    near = round(points + 1e-9, places)
    return int(near) if near == int(near) else near


# Parse and check the values that a teacher types into an assignment file or its form.


def plain(words: str) -> str:
    """Return text for comparing: in lower case, without full-width letters and extra spaces."""
    return " ".join(unicodedata.normalize("NFKC", words).casefold().split())


def known_name(typed: str, names: list[str]) -> str:
    """Return the name that was typed, ignoring case and full-width letters. Raise if unknown."""
    for name in sorted(names, key=lambda name: name != typed.strip()):
        if plain(name) == plain(typed):
            return name
    raise Problem("unknown_name", found=typed.strip()[:40], choices=", ".join(names))


def read_value(name: str, typed: str) -> Any:
    """Parse and check a setting."""
    value = bare(typed)
    if name == "title":
        if len(typed.strip()) > MAX_TITLE:
            raise Problem("long_title", most=MAX_TITLE)
        return re.sub(" (?=[;；]|# )", "", " ".join(typed.replace("\0", "").split()))
    if name == "blocks":
        letters = re.sub(r"[\s,、]", "", value.upper())
        if not letters or len(letters) != len(set(letters) & set(CLASSIC.letters)):
            raise Problem("bad_blocks", found=value[:40])
        return "".join(sorted(letters))
    if name == "withhold":
        helpers = {known_name(each, list(HELPERS)) for each in re.findall(r"[^\s,、]+", value)}
        return tuple(each for each in HELPERS if each in helpers)
    if name == "show_model":
        if value.lower() not in YES + NO:
            raise Problem("yes_or_no", found=value[:40])
        return value.lower() in YES
    if name == "hints":
        return known_name(value, HINT_LEVELS)
    if name == "deadline":
        return read_deadline(value)
    if name == "bands":
        return read_bands(value)
    return read_whole_number(name, typed, *RANGES[name])


def read_weight(function: str, typed: str) -> int:
    return read_whole_number(function, typed, 0, 1000)


def bare(typed: str) -> str:
    """Return a value without quotes, and with ordinary digits and signs."""
    return unicodedata.normalize("NFKC", typed).strip().strip("\"'").replace("−", "-")


def read_whole_number(name: str, typed: str, low: int, high: int) -> int:
    value = bare(typed)
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", value) or not low <= int(value) <= high:
        raise Problem("out_of_range", setting=name, found=value[:40], low=low, high=high)
    return int(value)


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


def read_bands(value: str) -> tuple[Band, ...]:
    """Return bands with the highest first. Every total must have one, so the last is from 0.

    >>> [str(band) for band in read_bands("不及格0、 及格 59.5, A+ 90")]
    ['A+ 90', '及格 59.5', '不及格 0']
    """
    parts = [part.strip() for part in re.split("[,、]", value) if part.strip()]
    pattern = r"(\D{0,11}[^\d\s:])[\s:]*(\d\d?(?:\.\d\d?)?|100)"  # a word, and then a number
    found = [re.fullmatch(pattern, part) for part in parts]
    bands = [Band(each[1], rounded(float(each[2]), 2)) for each in found if each]
    limits = {band.lowest for band in bands}
    if parts and (len(limits) < len(parts) or 0 not in limits or len(parts) > MAX_BANDS):
        raise Problem("bad_bands", found=value[:80], most=MAX_BANDS)
    return tuple(sorted(bands, key=lambda band: -band.lowest))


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
