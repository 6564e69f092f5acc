"""The commands `lab mark`, which marks a class, and `lab grades`, which keeps its gradebook."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from cli import console
from cli.options import Options, allow_only, refuse
from common.line_breaks import console_width, padded
from common.texts import explain
from course.assignment.settings import load_assignment
from course.gradebook.book import Gradebook
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.fill_site import fill_site
from course.gradebook.grades import Grade, progress_line
from course.gradebook.mark_class import Marking
from course.gradebook.publish import is_published, reason_names, refresh
from course.results.class_run import exit_status, with_progress
from course.support.jobs import finish
from engine.problem import Problem


def mark(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["assignment", "roster", "out"], "lab mark")
    if not options.out:
        raise Problem("needs_out")
    roster = Path(options.roster) if options.roster else None
    assignment = load_assignment(options.assignment) if options.assignment else None
    marking = Marking(paths[0], roster, assignment, Path(options.out))
    with_progress(marking.run)
    for grade in marking.book.grades() if options.json else []:
        print(json.dumps(grade.for_json()))
    for warning in marking.warnings:
        console.complain(warning)
    print(marking.summary_line(), file=sys.stderr if options.json else sys.stdout)
    return exit_status(marking.rows)


def grades(options: Options, paths: list[Path]) -> int:
    """Enter a sheet, fill in the site's file, or list the totals. No student's code runs."""
    allow_only(options, ["enter", "fill", "column"], "lab grades")
    if not options.enter and not options.fill:
        refuse(options, ["column"], "lab grades")
    book, messages = Gradebook(paths[0]), sys.stderr if options.json else sys.stdout
    if options.enter:
        part = "" if options.fill else options.column or ""
        print(*enter_sheet(book, Path(options.enter), part), sep="\n", file=messages)
    if not is_published(book) or not (options.json or options.enter or options.fill):
        update_files(book)
    if options.fill:
        print(*fill_site(book, Path(options.fill), options.column or ""), sep="\n", file=messages)
    if options.json:
        print(*[json.dumps(grade.for_json()) for grade in book.grades()], sep="\n")
    elif not options.enter and not options.fill:
        print_totals(book.grades())
    print(progress_line(book.grades()), file=messages)
    return 0


def update_files(book: Gradebook) -> None:
    """Write the tables and pages. If that fails, the marks are safe and can still be shown."""
    try:
        warnings = finish(refresh(book.folder))
    except Problem as problem:
        warnings = [explain(problem)]
    for warning in warnings:
        console.complain(warning)
    book.catch_up()


def print_totals(grades: list[Grade]) -> None:
    width = max([0, *[console_width(str(grade.person)) for grade in grades]])
    for grade in grades:
        total = "-" if grade.total is None else grade.total
        print(f"{padded(str(grade.person), width)}  {total:>6}  {reason_names(grade)}".rstrip())
