"""Make a student's zip, mark it as their teacher will, and write it without losing anything."""

from __future__ import annotations

import io
import os
import re
import tempfile
import unicodedata
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, Sequence

from common.files import file_errors, refuse_folder
from common.texts import explain, text
from common.writing import write_bytes
from course.assignment.settings import Assignment
from course.assignment.starter import is_player
from course.checker.check_file import start_up_error
from course.checker.child_process import remove_folder
from course.checker.mark import Report
from course.checker.report_text import load_error
from course.hand_in.code_facts import never_opens_its_window
from course.hand_in.contents import Program, find_program, read_all
from course.hand_in.pack_exe import exe_bytes
from course.hand_in.report_files import UNREADABLE, chosen_in, is_blank, is_unedited, report_bytes
from course.hand_in.zip_items import Item, item_warnings, items_of, not_taken, reports_of
from course.submissions import archives
from course.submissions.find_functions import check_best, check_program
from course.submissions.project import OUR_ZIP, PROJECT_FILE, Project, project_bytes
from course.submissions.project_folder import is_our_zip
from course.submissions.python_files import CodeFolder, short_list
from course.submissions.roster import Person
from course.submissions.unpack import Unpacker
from course.support.jobs import Job
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

MAX_LENGTH = 40  # of a number, and of a name
NOBODY = Person("", "")


class Review(NamedTuple):
    """A program, its check, and the warnings about it."""

    program: Program
    checked: Report
    warnings: list[str]


class Packed(NamedTuple):
    """A zip that is ready to be written."""

    path: Path
    files: dict[str, bytes]
    data: bytes
    news: str  # what to tell the student once it is written
    warnings: list[str]
    loses_marks: bool = False  # it gets less than the Lab shows


def pack_job(review: Review, items: list[Item], student: Person, folder: Path) -> Job[Packed]:
    """Put the ticked items into NUMBER_NAME.zip, in memory, and mark that."""
    path, ticked = folder / f"{student.id}_{student.name}.zip", [i for i in items if i.is_ticked]
    if not ticked:
        raise Problem("nothing_ticked")
    refuse_folder(path)
    if os.path.exists(path) and not is_our_zip(path):
        raise Problem("other_zip", file=path)
    program, files = review.program, files_of(review.program, items, student)
    for item in [each for each in ticked if not each.path]:
        if item.kind == "exe":
            files[item.name] = exe_bytes(program)
        else:
            charts = next(map(chosen_in, filter(is_unedited, reports_of(program))), None)
            files[item.name] = report_bytes(program, review.checked, student, charts)
    data, news = zip_bytes(files, OUR_ZIP), text("hand_in.zip_written", file=path)
    checked, warnings = yield from mark_zip(data, program, review.checked.assignment)
    warnings += lack_warnings(program)
    mark = checked.mark if checked else 0
    if mark is not None and mark < 100 and not is_for_contest(program):
        in_lab = (yield from check_program(program.main, review.checked.assignment)).mark
        if in_lab and mark < in_lab:
            news = text("hand_in.zip_worse", file=path, mark=mark, lab=in_lab)
            if names := [i.name for i in items if i.kind == "program" and not i.is_ticked]:
                names.sort(key=lambda name: not name.endswith(".py"))
                news += " " + text("hand_in.tick_these", names=short_list(names))
            return Packed(path, files, data, news, warnings, loses_marks=True)
    if checked and checked.mark is not None and not is_for_contest(program):
        news += "\n" + text("hand_in.mark", mark=checked.mark, file=checked.file.as_posix())
        news += "\n" + text("hand_in.hidden_cases") if checked.assignment.own else ""
    return Packed(path, files, data, news, warnings)


def files_of(program: Program, items: list[Item], student: Person) -> dict[str, bytes]:
    """Read the ticked files, and add a project file that holds nothing about this computer."""
    ticked = [item for item in items if item.is_ticked]
    report = next((item.name for item in ticked if item.kind == "report"), "")
    stated = Project(program.project.main, report=report, id=student.id, name=student.name)
    files = read_all({item.name: item.path for item in ticked if item.path})
    return {**files, PROJECT_FILE: project_bytes(stated)}


def lost_names(packed: Packed) -> list[str]:
    """Return the files of the earlier zip that the new one lacks, or has only as a blank report."""
    lost = []
    for name, data in read_back(packed.path).items():
        old: Any = io.BytesIO(data)  # zipfile takes this in place of a path
        new: Any = io.BytesIO(packed.files.get(name, b""))
        is_emptied = is_unedited(new) or (is_blank(new) and not is_blank(old))
        is_worth_keeping = not (name.endswith("/") or is_unedited(old))
        if is_worth_keeping and (name not in packed.files or is_emptied):
            lost.append(name)
    return lost


def write_zip(packed: Packed) -> None:
    """Write a zip, and read it back. Ask the student first if it has lost_names()."""
    with file_errors(packed.path.parent):
        packed.path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(packed.path, packed.data)
    if read_back(packed.path) != packed.files:
        with suppress(OSError):
            packed.path.unlink()
        raise Problem("zip_differs", file=packed.path)


def read_back(path: Path) -> dict[str, bytes]:
    with suppress(*UNREADABLE), zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    return {}


def student_named(number: str, name: str) -> Person:
    """Return a student, if what they have typed can be part of a file's name."""
    number, name = unicodedata.normalize("NFKC", number).strip(), " ".join(name.split())
    if not number or not name:
        raise Problem("needs_number_and_name")
    for typed in (number, name):
        if re.search(r'[\0-\x1f\ud800-\udfff<>:"/\\|?*]|^\.', typed) or len(typed) > MAX_LENGTH:
            raise Problem("bad_number_or_name", found=typed[:MAX_LENGTH], most=MAX_LENGTH)
    return Person(number, name)


# Mark a program as the teacher will, and say what its author should know.


def review_job(main: Path, assignment: Assignment) -> Job[Review]:
    return review_program(find_program(main), assignment)


def review_program(
    program: Program, assignment: Assignment, added: Sequence[Path] = ()
) -> Job[Review]:
    """Mark the files that are ticked. If they cannot be packed, check them where they lie."""
    items, checked = items_of(program, NOBODY, added), None
    try:
        data = zip_bytes(files_of(program, items, NOBODY))
        checked, warnings = yield from mark_zip(data, program, assignment)
    except Problem as problem:
        warnings = [explain(problem)]
    if checked:
        paths = {item.name: item.path for item in items}
        checked.file = paths.get(checked.file.as_posix()) or program.main
    else:
        checked = yield from check_program(program.main, assignment)
    return Review(program, checked, warnings + lack_warnings(program))


def mark_zip(
    data: bytes, program: Program, assignment: Assignment
) -> Job[tuple[Report | None, list[str]]]:
    """Unpack a zip and check it. Return warnings, and a report that names a file of the zip."""
    item = archives.Item("work.zip", len(data), lambda: io.BytesIO(data))
    with file_errors(tempfile.gettempdir()):
        folder = Path(tempfile.mkdtemp(prefix="tetris-class-"))
    try:
        with file_errors(folder):
            work = yield from Unpacker(folder / "work").unpack([item])
        with closing(CodeFolder(folder / "code")) as code:
            yield from code.fill(work, folder / "work")
            if not (candidates := code.candidates(assignment.marks)):
                return None, list(code.notes(None, []).values())
            sources = code.counting(assignment.marks)
            best, checked = yield from check_best(candidates, sources, assignment, code.folder)
            warnings = code.problem_notes + (
                [] if is_for_contest(program) else check_warnings(checked)
            )
            main, checked.file = code.program_of(best), Path(best.name)
            if not (main is best and checked.starts_well):
                warnings += yield from start_warnings(main.path, code.folder)
            return checked, warnings
    finally:
        remove_folder(folder)


def is_for_contest(program: Program) -> bool:
    return is_player(program.sources[program.main.name])


def check_warnings(checked: Report) -> list[str]:
    if lines := load_error(checked):
        return [" ".join(lines)]
    names = [name for name, status in checked.statuses.items() if status != "pass"]
    return [text("hand_in.fails", names=", ".join(names), mark=checked.mark)] if names else []


def start_warnings(main: Path, top: Path) -> Job[list[str]]:
    error = yield from start_up_error(main, top)
    return [text("note.does_not_start", error=error)] if error else []


def tick_warnings(program: Program, items: list[Item]) -> list[str]:
    return item_warnings(items, program) + not_taken(program, items)


def lack_warnings(program: Program) -> list[str]:
    lines = [text(f"hand_in.{why}", name=name) for name, why in program.lacks.items()]
    if never_opens_its_window(program.trees[program.main.name]):
        lines.append(text("hand_in.never_starts", name=program.project.main))
    return lines
