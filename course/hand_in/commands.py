"""Run the commands `lab report`, `lab exe` and `lab handin`."""

from __future__ import annotations

from pathlib import Path

from cli import console
from cli.options import Options, allow_only
from common.texts import text
from course.assignment.commands import teachers_assignment
from course.assignment.settings import Assignment
from course.checker.child_process import OUR_ERROR_STATUS
from course.checker.report_text import load_error
from course.hand_in.contents import find_program
from course.hand_in.pack_exe import write_exe
from course.hand_in.report_files import report_bytes, write_report
from course.hand_in.students_zip import (
    best_check,
    item_warnings,
    items_of,
    program_warnings,
    review_job,
    student_named,
    write_zip,
)
from course.submissions.archives import existing_code
from course.submissions.commands import assignment_or_default
from course.submissions.roster import Person
from course.support.jobs import finish
from course.support.source_files import existing_file
from engine.problem import Problem


def output_of(options: Options, command: str, others: list[str]) -> Path:
    allow_only(options, ["out", *others], command)
    if not options.out:
        raise Problem("needs_out_file", command=command)
    return Path(options.out)


def assignment_of(options: Options, main: Path) -> Assignment:
    return teachers_assignment(options) if options.assignment else assignment_or_default(main)


def report(options: Options, paths: list[Path]) -> int:
    out = output_of(options, "lab report", ["id", "name", "assignment"])
    if out.suffix.lower() != ".docx":
        raise Problem("needs_docx", file=out)
    program = find_program(existing_code(paths[0]))
    checked = finish(best_check(program, assignment_of(options, program.main)))
    if checked.error_log:
        console.complain("\n".join(load_error(checked)))
        return OUR_ERROR_STATUS
    write_report(out, report_bytes(program, checked, Person(options.id or "", options.name or "")))
    print(text("hand_in.report_written", file=out))
    return 0


def exe(options: Options, paths: list[Path]) -> int:
    out, program = output_of(options, "lab exe", []), find_program(existing_code(paths[0]))
    write_exe(program, out)
    for warning in finish(program_warnings(program)):
        console.complain(warning)
    print(text("hand_in.exe_written", file=out))
    return 0


def handin(options: Options, paths: list[Path]) -> int:
    """Write the zip. The paths after the main file are further files to put into it."""
    folder = output_of(options, "lab handin", ["id", "name", "assignment"])
    student = student_named(options.id or "", options.name or "")
    main, *added = map(existing_file, paths)
    review = finish(review_job(main, assignment_of(options, main)))
    items = items_of(review.program, student, added, [folder])
    path = write_zip(review, items, student, folder)
    for warning in review.warnings + item_warnings(items, review.program):
        console.complain(warning)
    print(
        text("hand_in.zip_written", file=path),
        *[each.name for each in items if each.is_ticked],
        sep="\n  ",
    )
    return 0
