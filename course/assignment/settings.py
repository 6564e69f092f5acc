"""Read and write an assignment file: the functions, weights, board, blocks and points."""

from __future__ import annotations

import os
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, NamedTuple

from common.files import FileName, file_errors, read_bytes, read_text
from common.texts import text
from course.assignment.cases import start_block
from course.assignment.functions import FUNCTIONS, HELPERS
from course.support.source_files import MAX_BYTES, decode_source
from engine.problem import Problem
from engine.rules import CLASSIC, Rules

FILE_NAME = "assignment.ini"  # in the data folder, it is the default
ASSIGNMENT_FILES = (".ini",)  # what a file dialog shows
MAX_TITLE = 80
WEIGHTS = {name: function.weight for name, function in FUNCTIONS.items()}
RANGES = {
    "height": (10, 30),
    "width": (6, 16),
    "row_points": (0, 1000),
    "clear_points": (-1000, 1000),
}
YES, NO = ("yes", "true", "on", "1", "是"), ("no", "false", "off", "0", "否")
ASSIGNMENT_IN_COMMENTS = re.compile(
    r"(?m)^# \[assignment\] *\n(?:#(?: (?:\[marks\]|\w+ =.*))? *\n)*"
)


class Assignment(NamedTuple):
    """The settings of an assignment file. Each field has the same name as in the file."""

    title: str = ""
    height: int = CLASSIC.height
    width: int = CLASSIC.width
    blocks: str = CLASSIC.letters
    row_points: int = CLASSIC.row_points
    clear_points: int = CLASSIC.clear_points
    withhold: tuple[str, ...] = ()  # helpers that students write themselves
    show_model: bool = True
    marks: dict[str, int] = WEIGHTS  # the weight of each function that is asked for

    @property
    def rules(self) -> Rules:
        return Rules(self.height, self.width, self.blocks, self.row_points, self.clear_points)

    def worth(self, function: str) -> float:
        """Return a function's weight, scaled so that all of them add up to 100."""
        return 100 * self.marks[function] / sum(self.marks.values())

    def group_worth(self, function: str, group: str) -> float:
        """Return the points, out of 100, for one group of a function's cases."""
        return round(self.worth(function) * FUNCTIONS[function].groups[group].share / 100, 2)


DEFAULT = Assignment()
SETTINGS = Assignment._fields[:-1]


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
        return (is_starter and assignment_in_comments(content)) or parse_assignment(content)


def default_assignment(data_folder: FileName) -> Assignment:
    """Return the data folder's assignment, or DEFAULT if it has none."""
    for name in (FILE_NAME, f"{FILE_NAME}.txt"):  # Notepad often adds .txt
        if os.path.isfile(path := os.path.join(data_folder, name)):
            return load_assignment(path)
    return DEFAULT


def assignment_in_comments(source: str) -> Assignment | None:
    """Return the assignment in a starter's comments, if it has one."""
    found = ASSIGNMENT_IN_COMMENTS.search(source + "\n")
    if not found:
        return None
    lines_above = "\n" * source.count("\n", 0, found.start())  # so that errors name the right line
    return parse_assignment(lines_above + re.sub("(?m)^#", "", found.group()))


def parse_assignment(content: str) -> Assignment:
    sections: dict[str, dict[str, Any]] = {}
    section = "assignment"
    for number, line in enumerate(content.split("\n"), start=1):
        plain = re.split("[;#]", unicodedata.normalize("NFKC", line))[0].strip()
        try:
            if heading := re.fullmatch(r"[\[【]\s*(.*?)\s*[\]】]", plain):
                section = known_name(heading.group(1), ["assignment", "marks"])
                sections.setdefault(section, {})
            elif plain:
                read_line(line, sections.setdefault(section, {}), section == "marks")
        except Problem as problem:
            raise Problem(problem.name, at_line=number, **problem.facts) from None
    if not sections:
        raise Problem("no_assignment")
    return make_assignment(sections.get("assignment", {}), sections.get("marks", WEIGHTS))


def make_assignment(settings: dict[str, Any], marks: dict[str, int]) -> Assignment:
    if not any(marks.values()):
        raise Problem("no_marks")
    return Assignment(**settings, marks={name: marks[name] for name in FUNCTIONS if name in marks})


def read_line(line: str, section: dict[str, Any], is_marks: bool) -> None:
    """Parse one `name = value` line, and store the value in `section`."""
    typed, *rest = re.split("[=＝]", line, maxsplit=1)
    if not rest:
        raise Problem("no_equals")
    name = known_name(typed, list(FUNCTIONS if is_marks else SETTINGS))
    if name in section:
        raise Problem("set_twice", setting=name)
    comment = r"\s[;；]|\s#\s" if name == "title" else "[;；#]"
    section[name] = read_value(name, re.split(comment, rest[0])[0])


def known_name(typed: str, names: list[str]) -> str:
    """Return the name that was typed, ignoring case and full-width letters. Raise if unknown."""
    for name in names:
        if name.lower() == unicodedata.normalize("NFKC", typed).strip().lower():
            return name
    raise Problem("unknown_name", found=typed.strip()[:40], choices=", ".join(names))


def read_value(name: str, typed: str) -> Any:
    """Parse and check a setting or a weight that was typed into a file or the form."""
    if name == "title":
        if len(typed.strip()) > MAX_TITLE:
            raise Problem("long_title", most=MAX_TITLE)
        return re.sub(" (?=[;；]|# )", "", " ".join(typed.replace("\0", "").split()))
    value = unicodedata.normalize("NFKC", typed).strip().strip("\"'").replace("−", "-")
    if name in READERS:
        return READERS[name](value)
    low, high = RANGES.get(name, (0, 1000))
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


READERS: dict[str, Callable[[str], object]] = {
    "blocks": read_blocks,
    "withhold": read_helpers,
    "show_model": read_yes_or_no,
}


# Writing.


def assignment_text(assignment: Assignment, is_explained: bool = False) -> str:
    """Return the text of an assignment file. `is_explained` adds a comment above each setting."""

    def explanation(name: str) -> list[str]:
        words = text(f"assignment.{name}", helpers=", ".join(HELPERS)).split("\n")
        return ["", *[f"; {line}" for line in words]] if is_explained else []

    lines = ["[assignment]"]
    for name, value in zip(SETTINGS, assignment):
        if isinstance(value, bool):
            value = "yes" if value else "no"
        value_text = ", ".join(value) if isinstance(value, tuple) else value
        lines += [*explanation(name), f"{name} = {value_text}".rstrip()]
    lines += [*explanation("marks"), "[marks]"]
    return "\n".join(lines + [f"{name} = {n}" for name, n in assignment.marks.items()]) + "\n"


def assignment_for(path: Path, data_folder: FileName) -> Assignment:
    """Return the assignment in a file's comments, or else the data folder's default."""
    source = ""
    with suppress(Problem):  # the checker will report why it cannot be read
        source = decode_source(read_bytes(path, MAX_BYTES))
    with file_errors(path):
        carried = assignment_in_comments(source)
    return carried or default_assignment(data_folder)


def rounded(points: float) -> float:
    """Round points to one decimal place, for display.

    >>> rounded(100 / 3), rounded(99.99999)
    (33.3, 100)
    """
    tenths = round(points + 1e-9, 1)
    return int(tenths) if tenths == int(tenths) else tenths
