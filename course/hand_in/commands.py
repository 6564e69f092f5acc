"""Run the commands `lab report`, `lab exe` and `lab handin`."""

from __future__ import annotations

import os
from pathlib import Path

from cli import console
from cli.options import Options, allow_only
from common.texts import text
from course.assignment.commands import teachers_assignment
from course.assignment.settings import Assignment
from course.checker.child_process import OUR_ERROR_STATUS
from course.checker.report_text import load_error
from course.hand_in import students_zip
from course.hand_in.contents import Program, find_program
from course.hand_in.pack_exe import write_exe
from course.hand_in.report_files import save_report
from course.hand_in.students_zip import lack_warnings, not_taken, start_warnings
from course.submissions.archives import existing_code
from course.submissions.commands import assignment_or_default
from course.submissions.project import is_inside
from course.submissions.project_folder import change_project, main_file, name_in, project_names
from course.submissions.python_files import short_list
from course.submissions.roster import Person
from course.support.jobs import finish
from course.support.source_files import existing_file
from engine.problem import Problem


def output_of(options: Options, command: str, others: list[str]) -> Path:
    allow_only(options, ["out", "main", *others], command)
    if not options.out:
        raise Problem("needs_out_file", command=command)
    return Path(options.out)


def program_at(options: Options, place: Path) -> Program:
    """Return the program of a folder or a file. The answer that --main gives is stored."""
    if not os.path.isdir(place):
        if options.main:
            raise Problem("bad_main", found=options.main)
        return find_program(existing_code(place))
    if options.main:
        main = place / options.main if os.path.exists(place / options.main) else Path(options.main)
        name = name_in(place, existing_code(main))
        if not is_inside(name) or name not in project_names(place):
            raise Problem("bad_main", found=options.main)
        change_project(place, main=name)
    return find_program(main_file(place), place)


def assignment_of(options: Options, main: Path) -> Assignment:
    return teachers_assignment(options) if options.assignment else assignment_or_default(main)


def report(options: Options, paths: list[Path]) -> int:
    out = output_of(options, "lab report", ["id", "name", "assignment"])
    if out.suffix.lower() != ".docx":
        raise Problem("needs_docx", file=out)
    program = program_at(options, paths[0])
    assignment = assignment_of(options, program.main)
    checked = finish(students_zip.review_program(program, assignment)).checked
    if checked.error_log:
        console.complain("\n".join(load_error(checked)))
        return OUR_ERROR_STATUS
    print(save_report(out, program, checked, Person(options.id or "", options.name or "")))
    return 0


def exe(options: Options, paths: list[Path]) -> int:
    out, program = output_of(options, "lab exe", []), program_at(options, paths[0])
    left_out = not_taken(program)
    write_exe(program, out)
    warnings = finish(start_warnings(program.main, program.folder))
    for warning in warnings + lack_warnings(program) + left_out:
        console.complain(warning)
    print(text("hand_in.exe_written", file=out))
    return 0


def handin(options: Options, paths: list[Path]) -> int:
    """Write the zip. The paths after the first are further files to put into it."""
    folder = output_of(options, "lab handin", ["id", "name", "assignment"])
    student = students_zip.student_named(options.id or "", options.name or "")
    program, added = program_at(options, paths[0]), list(map(existing_file, paths[1:]))
    items = students_zip.items_of(program, student, added, [folder])
    warnings = students_zip.item_warnings(items, program)
    review = students_zip.review_program(program, assignment_of(options, program.main), added)
    packed = finish(students_zip.pack_job(finish(review), items, student, folder))
    if lost := students_zip.lost_names(packed):
        raise Problem("zip_has_more", file=packed.path, names=short_list(lost))
    students_zip.write_zip(packed)
    for warning in packed.warnings + warnings:
        console.complain(warning)
    print(packed.news, *[each.name for each in items if each.is_ticked], sep="\n  ")
    return 0
