"""Write the files that a teacher hands out: the starter, and a page that describes the task."""

from __future__ import annotations

import codecs
import re
from pathlib import Path

from common import texts
from common.files import FileName
from common.texts import text
from common.writing import check_output, write_files
from course.assignment.cases import start_block
from course.assignment.functions import signature
from course.assignment.own_page import cases_table
from course.assignment.settings import (
    ASSIGNMENT_IN_COMMENTS,
    Assignment,
    assignment_in_comments,
    assignment_text,
    numbers,
    rounded,
)
from course.assignment.starter import requirements, starter_text, steps_of
from course.support.source_files import encode_source, read_source
from course.support.web_pages import Html, board, page, shape, table, tag
from engine.blocks import BlockType, cells, shape_grid
from engine.problem import Problem

ASSIGNMENT_START = re.compile(r"(?i)(\s*[;#].*\n)*\s*\[(assignment|marks|by hand|task)\]")
KEY_FUNCTIONS = {"BlockMove", "BlockRotate", "GetPlayerInput"}
LIKE_NOTEPAD = codecs.BOM_UTF8 + b"\r\n"
HANDOUT_START = re.compile(r"<!DOCTYPE html>\n<!-- Classroom Tetris -->")


def write_assignment(
    path: Path, assignment: Assignment, language: str, old_source: str = ""
) -> list[Path]:
    """Write an assignment file, with the starter and the hand-out beside it. Return the paths.

    The file of the teacher's own functions replaces only one that still has `old_source`.
    """
    files: dict[FileName, bytes] = {}
    if assignment.own:
        own = path.with_name(assignment.functions or f"{path.stem}_answers.py")
        found = read_source(own).strip("\n") + "\n" if own.exists() else None
        if found not in (None, old_source, assignment.own_source):
            raise Problem("file_exists", file=own)
        if found != assignment.own_source:
            files[own] = encode_source(assignment.own_source, LIKE_NOTEPAD)
        assignment = assignment._replace(functions=own.name)
    starter, handout = (path.with_name(path.stem + end) for end in ("_starter.py", "_handout.html"))
    check_output(path, ASSIGNMENT_START)
    check_output(handout, HANDOUT_START)
    if starter.exists() and not is_unedited_starter(read_source(starter)):
        raise Problem("file_exists", file=starter)
    with texts.speaking(language):
        files[path] = encode_source(assignment_text(assignment, is_explained=True), LIKE_NOTEPAD)
        files[starter] = encode_source(starter_text(assignment), LIKE_NOTEPAD)
        files[handout] = handout_page(assignment).encode()
    write_files(files)
    return [path, starter, handout]


def is_unedited_starter(source: str) -> bool:
    """Return whether this is a starter that nobody has edited, in any language."""
    assignment = assignment_in_comments(source)
    code = ASSIGNMENT_IN_COMMENTS.sub("", source)  # those comments have been read already
    for language in texts.LANGUAGES:
        with texts.speaking(language):
            if assignment and code == ASSIGNMENT_IN_COMMENTS.sub("", starter_text(assignment)):
                return True
    return False


def handout_page(assignment: Assignment) -> str:
    rules, facts = assignment.rules, numbers(assignment.rules)
    letter = "T" if "T" in rules.letters else rules.letters[0]
    new_block = dict.fromkeys(cells(start_block(letter, rules)), letter)
    picture = board(text("handout.board"), new_block, range(-3, rules.height), rules.width)
    shapes = [shape(each, cells(BlockType(shape_grid(each), 0, 0))) for each in rules.letters]
    scores = [[text("handout.points"), *map(rules.points, range(1, 5))]]
    own = assignment.own_tasks
    parts = [
        tag("h1", title_of(assignment)),
        tag("p", text("handout.task", names=", ".join(assignment.marks))),
        tag("p", assignment.task, style="typed") if assignment.task else "",
        *[tag("p", line) for line in terms(assignment)],
        tag("h2", text("handout.game")),
        tag("div", picture, style="beside"),
        *[tag("p", line) for line in text("handout.rules", **facts).split("\n")],
        "" if own.keys() & KEY_FUNCTIONS else tag("p", text("handout.keys")),
        "" if "BlockDown" in own else tag("p", text("handout.landing", **facts)),
        *shapes,
        "" if "BlockDown" in own else table([text("handout.rows"), 1, 2, 3, 4], scores),
        tag("h2", text("handout.functions")),
    ]
    if assignment.withhold:
        helpers = [[signature(name), text(f"given.{name}")] for name in assignment.withhold]
        parts += [tag("p", text("handout.withheld")), table([], helpers)]
    parts += [function_section(name, assignment) for name in assignment.marks]
    for topic in ("working", "marking"):
        parts.append(tag("h2", text(f"handout.{topic}")))
        parts += [tag("p", line) for line in text(f"handout.{topic}.words").split("\n")]
    if own:
        parts.append(tag("p", text("handout.own", names=", ".join(own))))
    return page(title_of(assignment), *parts)


def terms(assignment: Assignment) -> list[str]:
    """Return sentences about the parts of the total, the deadline, lateness and the hints."""
    lines = []
    if assignment.by_hand:
        parts = {text("handout.code"): assignment.code_points, **assignment.by_hand}
        listed = " · ".join(f"{name} {points}" for name, points in parts.items())
        lines.append(text("handout.parts", parts=listed, share=assignment.code_points))
    if assignment.deadline:
        lines.append(text("handout.deadline", deadline=assignment.deadline))
    if assignment.late_per_day and assignment.late_most:
        lines.append(text("handout.late", day=assignment.late_per_day, most=assignment.late_most))
    if assignment.hints != "all":
        lines.append(text(f"handout.hints.{assignment.hints}"))
    return lines


def function_section(name: str, assignment: Assignment) -> Html:
    """Return the part of the hand-out that describes one function."""
    points = rounded(assignment.worth(name))
    heading = text("handout.worth", call=assignment.signature(name), points=points)
    steps = [tag("div", f"{n}  {step}") for n, step in steps_of(name, assignment.hints).items()]
    groups = [
        f"{text(f'group.{group}')} {assignment.group_worth(name, group):g}"
        for group in assignment.record(name).groups
    ]
    if name in assignment.own_tasks:
        example = cases_table(name, assignment.own[name].practice[:1], assignment.rules)
        words, steps = tag("div", tag("p", assignment.purpose(name), style="typed"), example), []
    else:
        words = tag("p", text(f"does.{name}"), " ", requirements(name, assignment))
    marks = tag("p", text("handout.groups"), " · ".join(groups), style="faint")
    return tag("section", tag("h3", heading), words, tag("div", *steps, style="steps"), marks)


def title_of(assignment: Assignment) -> str:
    return assignment.title or text("title")
