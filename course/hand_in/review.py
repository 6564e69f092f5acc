"""Look over a program before it is handed in, and say what its author should know."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from common.texts import text
from course.assignment.player_starter import is_player
from course.assignment.settings import DEFAULT, Assignment, assignment_in_comments
from course.checker.check_file import check_file_job
from course.checker.report_and_mark import Report, mark_to_compare
from course.checker.report_text import load_error
from course.checker.start_up import start_up_error
from course.hand_in.contents import Program, find_program
from course.support.jobs import Job


class Review(NamedTuple):
    """A program, its check, and the warnings about it."""

    program: Program
    checked: Report
    warnings: list[str]


def review_job(main: Path, assignment: Assignment) -> Job[Review]:
    program = find_program(main)
    checked = yield from best_check(program, assignment)
    warnings = [] if is_player(program.sources[main.name]) else check_warnings(checked)
    return Review(program, checked, warnings + (yield from program_warnings(program)))


def best_check(program: Program, assignment: Assignment) -> Job[Report]:
    """Check the main file, and each other that has the functions. The best counts in marking."""
    reports = [(yield from check_file_job(program.main, assignment))]
    for name, tree in list(program.trees.items())[1:]:
        defines = {getattr(node, "name", "") for node in tree.body} & set(assignment.marks)
        if defines and not any(each.is_all_right for each in reports):
            own = assignment_in_comments(program.sources[name]) if assignment == DEFAULT else None
            reports.append((yield from check_file_job(program.files[name], own or assignment)))
    return max(reports, key=mark_to_compare)


def check_warnings(checked: Report) -> list[str]:
    if lines := load_error(checked):
        return [" ".join(lines)]
    names = [name for name, status in checked.statuses.items() if status != "pass"]
    return [text("hand_in.fails", names=", ".join(names), mark=checked.mark)] if names else []


def program_warnings(program: Program) -> Job[list[str]]:
    """Return the reasons why a program may not run on another computer."""
    error = yield from start_up_error(program.main)
    lacks = [text(f"hand_in.{why}", name=name) for name, why in program.lacks.items()]
    return [text("note.does_not_start", error=error)] * bool(error) + lacks
