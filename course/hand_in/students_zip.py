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
from typing import Any, Iterable, NamedTuple, Sequence

from common.files import file_errors, refuse_folder
from common.texts import explain, text
from common.writing import write_bytes
from course.assignment.settings import Assignment
from course.checker.check_file import start_up_error
from course.checker.child_process import remove_folder
from course.checker.mark import Report
from course.checker.report_text import load_error
from course.hand_in import report_files
from course.hand_in.code_facts import never_opens_its_window
from course.hand_in.contents import Program, find_program, read_all
from course.hand_in.loose_file import names_beside
from course.hand_in.pack_exe import can_pack, exe_bytes, exe_name, is_game_exe
from course.hand_in.report_files import is_blank, is_unedited, report_name, reports_of
from course.submissions import archives
from course.submissions.find_functions import check_best, check_program
from course.submissions.project import OUR_ZIP, PROJECT_FILE, Project, project_bytes
from course.submissions.project_folder import OURS, is_our_zip
from course.submissions.python_files import CodeFolder, short_list
from course.submissions.roster import Person
from course.submissions.unpack import Unpacker, free_name
from course.support.jobs import Job
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

MAX_LENGTH = 40  # of a number, and of a name
NOBODY = Person("", "")
DOCUMENTS = (".docx", ".doc", ".pdf")


class Item(NamedTuple):
    """A file that may go into the zip."""

    name: str
    kind: str  # "program", "report", "anothers" (a classmate's report), "exe" or "added"
    path: Path | None  # None: it is made for the zip, from the code as it is then
    is_ticked: bool = True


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
            fresh = [each for each in reports_of(program) if is_unedited(each)]
            charts = report_files.chosen_in(fresh[0]) if fresh else None
            files[item.name] = report_files.report_bytes(program, review.checked, student, charts)
    data, news = zip_bytes(files, OUR_ZIP), text("hand_in.zip_written", file=path)
    checked, warnings = yield from mark_zip(data, program, review.checked.assignment)
    warnings += lack_warnings(program)
    mark = checked.mark if checked else 0
    if mark is not None and mark < 100 and not program.is_for_contest:
        in_lab = (yield from check_program(program.main, review.checked.assignment)).mark
        if in_lab and mark < in_lab:
            news = text("hand_in.zip_worse", file=path, mark=mark, lab=in_lab)
            if names := [i.name for i in items if i.kind == "program" and not i.is_ticked]:
                names.sort(key=lambda name: not name.endswith(".py"))
                news += " " + text("hand_in.tick_these", names=short_list(names))
            return Packed(path, files, data, news, warnings, loses_marks=True)
    if checked and checked.mark is not None and not program.is_for_contest:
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
    with suppress(*report_files.UNREADABLE), zipfile.ZipFile(path) as archive:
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


# List what may go into the zip, tick it, and warn about what is ticked or left out.


def items_of(
    program: Program, student: Person, added: Sequence[Path] = (), folders: Sequence[Path] = ()
) -> list[Item]:
    """Return the program's files, its reports, its exe, and the files that the student adds."""
    items: dict[str, Item] = {}
    names = {path: name for name, path in program.files.items()}

    def add(name: str, kind: str, path: Path | None, is_wanted: bool = True) -> None:
        name = free_name(name, {PROJECT_FILE, *items}) if name in items else name
        items[name] = Item(name, kind, path, is_wanted and name not in program.project.left_out)

    stated = [program.folder / each for each in program.project.added]
    added = [Path(os.path.abspath(each)) for each in [*stated, *added]]
    reports, exe = reports_of(program, folders), exe_name(program.main) if can_pack() else ""
    old_exes = made_exes([*names, *added] if exe else set(names) - set(added))
    for path, name in names.items():
        if path not in reports and path not in old_exes:
            add(name, "program", path)
    is_written = any(path.suffix.lower() in DOCUMENTS for path in added)
    for path in [each for each in reports if not is_unedited(each)]:
        kind = "anothers" if report_files.is_anothers(path, student) else "report"
        is_wanted = kind == "report" and (path in names or not is_written)
        add(names.get(path, path.name), kind, path, is_wanted or path in added)
        is_written |= kind == "report"
    if not is_written:
        add(report_name(program.main), "report", None)
    if exe:
        add(exe, "exe", None, program.project.has_exe or bool(old_exes))
    for path in [each for each in added if each not in names]:
        if program.folder in path.parents and not os.path.exists(path):
            continue  # it is deleted; one that lies elsewhere must not go missing unnoticed
        for name, file in added_files(path).items():
            if file not in [*old_exes, *[item.path for item in items.values()]]:
                add(name, "added", file)
    return list(items.values())


def made_exes(paths: Iterable[Path]) -> list[Path]:
    """Return the exes that we made. They may hold old code, so the zip gets a fresh one instead."""
    return [path for path in paths if path.suffix.lower() in ("", ".exe") and is_game_exe(path)]


def added_files(path: Path) -> dict[str, Path]:
    """Return a file that the student adds. A program brings its own files with it."""
    if path.suffix.lower() == ".py":
        with suppress(Problem):
            return find_program(path).files
    return {path.name: path}


def with_ticks(project: Project, items: Iterable[Item], is_ticked: bool) -> Project:
    """Return what a project says once these items have been ticked, or unticked."""
    left_out, added, has_exe = set(project.left_out), list(project.added), project.has_exe
    for item in items:
        left_out = left_out - {item.name} if is_ticked else left_out | {item.name}
        if item.kind == "exe":
            has_exe = is_ticked
        elif is_ticked and item.kind in ("report", "anothers") and item.path:
            added.append(item.name)  # so that it stays ticked, whoever is on its cover
    added_once = tuple(dict.fromkeys(added))
    return project._replace(left_out=tuple(sorted(left_out)), added=added_once, has_exe=has_exe)


def item_warnings(items: list[Item], program: Program) -> list[str]:
    """Return the warnings about what is ticked, and about what is not."""
    unticked = [each for each in items if not each.is_ticked]
    lines = [text("hand_in.anothers", name=i.name) for i in unticked if i.kind == "anothers"]
    if names := [each.name for each in unticked if each.kind == "program"]:
        lines.append(text("hand_in.unticked", names=short_list(names)))
    for path in [] if can_pack() else made_exes(program.files.values()):
        if path not in [each.path for each in items]:
            lines.append(text("hand_in.old_exe", name=path.name))
    for item in [each for each in items if each.kind == "report" and each.is_ticked]:
        if not item.path:
            lines.append(text("hand_in.report_empty"))
        elif report_files.is_out_of_date(item.path, program):
            lines.append(text("hand_in.report_old", name=item.name))
        if item.path and report_files.has_questions_left(item.path):
            lines.append(text("hand_in.report_unfinished", name=item.name))
        if report_files.is_open(item.path or program.main.with_name(item.name)):
            lines.append(text("hand_in.report_open", name=item.name))
    return lines + not_taken(program, items)


def not_taken(program: Program, items: Iterable[Item] = ()) -> list[str]:
    """Return the warning, if one is needed, that names what lies beside a loose program."""
    if not program.is_loose:
        return []
    taken = {each.name for each in items} | {exe_name(program.main)}
    taken |= {path.name for path in reports_of(program)}
    names = []
    for name in names_beside(program.folder, program.names):
        if not (name in taken or OURS.fullmatch(name) or is_our_zip(program.folder / name)):
            names.append(name)
    return [text("hand_in.not_taken", count=len(names), names=short_list(names))] if names else []


# Mark a program as the teacher will, and say what its author should know.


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
            failures = [] if program.is_for_contest else check_warnings(checked)
            warnings = code.problem_notes + failures
            main, checked.file = code.program_of(best), Path(best.name)
            if not (main is best and checked.starts_well):
                warnings += yield from start_warnings(main.path, code.folder)
            return checked, warnings
    finally:
        remove_folder(folder)


def check_warnings(checked: Report) -> list[str]:
    if lines := load_error(checked):
        return [" ".join(lines)]
    names = [name for name, status in checked.statuses.items() if status != "pass"]
    return [text("hand_in.fails", names=", ".join(names), mark=checked.mark)] if names else []


def start_warnings(main: Path, top: Path) -> Job[list[str]]:
    error = yield from start_up_error(main, top)
    return [text("note.does_not_start", error=error)] if error else []


def lack_warnings(program: Program) -> list[str]:
    lines = [text(f"hand_in.{why}", name=name) for name, why in program.lacks.items()]
    if never_opens_its_window(program.trees[program.main.name]):
        lines.append(text("hand_in.never_starts", name=program.project.main))
    return lines
