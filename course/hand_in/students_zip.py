"""Look over a student's program for warnings, choose what goes into their zip, and write it."""

from __future__ import annotations

import os
import re
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Sequence

from common.files import file_errors, refuse_folder
from common.texts import text
from common.writing import write_bytes
from course.assignment.settings import DEFAULT, Assignment, assignment_in_comments
from course.assignment.starter import is_player
from course.checker.check_file import check_file_job, start_up_error
from course.checker.mark import Report, mark_to_compare
from course.checker.report_text import load_error
from course.hand_in.contents import Program, find_program, read_all
from course.hand_in.pack_exe import can_pack, exe_bytes, exe_name
from course.hand_in.report_files import (
    UNREADABLE,
    find_reports,
    has_questions_left,
    is_anothers,
    is_open,
    is_out_of_date,
    is_unedited,
    report_bytes,
    report_name,
)
from course.submissions.project import OUR_ZIP
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from course.support.jobs import Job
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

MAX_LENGTH = 40  # of a number, and of a name


class Item(NamedTuple):
    """A file that may go into the zip."""

    name: str
    kind: str  # "program", "report", "anothers" (a classmate's report), "exe" or "added"
    path: Path | None  # None: it is made for the zip, from the code as it is then
    is_ticked: bool = True


def items_of(
    program: Program, student: Person, added: Sequence[Path], folders: Sequence[Path] = ()
) -> list[Item]:
    """Return the program's files, its reports, its exe, and the files that the student adds."""
    items = [Item(name, "program", path) for name, path in program.files.items()]
    added = [Path(os.path.abspath(each)) for each in added]
    has_report = any(path.suffix.lower() in (".docx", ".doc", ".pdf") for path in added)
    edited = [path for path in find_reports(program.main, folders) if not is_unedited(path)]
    for path in edited:
        kind = "anothers" if is_anothers(path, student) else "report"
        is_ticked = path in added or (kind == "report" and not has_report)
        items.append(
            Item(free_name(path.name, [item.name for item in items]), kind, path, is_ticked)
        )
        has_report |= is_ticked
    new_name = free_name(report_name(program.main), [item.name for item in items])
    items.append(Item(new_name, "report", None, not has_report))
    if can_pack():
        items.append(Item(exe_name(program.main), "exe", None, False))
    for path in added:
        files = find_program(path).files if path.suffix.lower() == ".py" else {path.name: path}
        for name, file in files.items():
            if file not in [item.path for item in items]:
                items.append(Item(free_name(name, [item.name for item in items]), "added", file))
    return items


def item_warnings(items: list[Item], program: Program) -> list[str]:
    """Return the warnings about what is ticked, and about what is not."""
    lines = [
        text(f"hand_in.left_out.{each.kind}", name=each.name)
        for each in items
        if each.kind in ("program", "anothers") and not each.is_ticked
    ]
    for item in [each for each in items if each.kind == "report" and each.is_ticked]:
        if not item.path:
            lines.append(text("hand_in.report_empty"))
        elif is_out_of_date(item.path, program):
            lines.append(text("hand_in.report_old", name=item.name))
        if item.path and has_questions_left(item.path):
            lines.append(text("hand_in.report_unfinished", name=item.name))
        if is_open(item.path or program.main.with_name(item.name)):
            lines.append(text("hand_in.report_open", name=item.name))
    return lines


def ticked_part(program: Program, items: list[Item]) -> Program:
    """Return a program without the data files that are not ticked."""
    ticked = [item.name for item in items if item.is_ticked]
    return program._replace(data=[name for name in program.data if name in ticked])


def student_named(number: str, name: str) -> Person:
    """Return a student, if what they have typed can be part of a file's name."""
    number, name = unicodedata.normalize("NFKC", number).strip(), " ".join(name.split())
    if not number or not name:
        raise Problem("needs_number_and_name")
    for typed in (number, name):
        if re.search(r'[\0-\x1f\ud800-\udfff<>:"/\\|?*]|^\.', typed) or len(typed) > MAX_LENGTH:
            raise Problem("bad_number_or_name", found=typed[:MAX_LENGTH], most=MAX_LENGTH)
    return Person(number, name)


def write_zip(review: Review, items: list[Item], student: Person, folder: Path) -> Path:
    """Write the ticked items to NUMBER_NAME.zip, read them back, and return the zip's path."""
    path, ticked = folder / f"{student.id}_{student.name}.zip", [i for i in items if i.is_ticked]
    if not ticked:
        raise Problem("nothing_ticked")
    files = read_all({item.name: item.path for item in ticked if item.path})
    for item in [each for each in ticked if not each.path]:
        is_exe = item.kind == "exe"
        files[item.name] = (
            exe_bytes(ticked_part(review.program, items))
            if is_exe
            else report_bytes(*review[:2], student)
        )
    files.update(dict.fromkeys(review.program.empty_folders, b""))
    refuse_folder(path)
    if os.path.exists(path) and comment_of(path) != OUR_ZIP:
        raise Problem("other_zip", file=path)
    with file_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_bytes(path, zip_bytes(files, OUR_ZIP))
    if read_back(path) != files:
        with suppress(OSError):
            path.unlink()
        raise Problem("zip_differs", file=path)
    return path


def comment_of(path: Path) -> bytes:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as archive:
        return archive.comment
    return b""


def read_back(path: Path) -> dict[str, bytes]:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    return {}


# Look over a program before it is handed in, and say what its author should know.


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
    return [text("note.does_not_start", error=error), *lacks] if error else lacks
