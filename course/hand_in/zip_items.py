"""List what may go into a student's zip, tick it, and warn about what is ticked or left out."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Iterable, NamedTuple, Sequence

from common.texts import text
from course.hand_in.contents import Program, find_program
from course.hand_in.loose_file import names_beside
from course.hand_in.pack_exe import can_pack, exe_name, is_game_exe
from course.hand_in.report_files import (
    find_reports,
    has_questions_left,
    is_anothers,
    is_blank,
    is_open,
    is_out_of_date,
    is_unedited,
    keywords_of,
    report_name,
)
from course.submissions.project import PROJECT_FILE, Project
from course.submissions.project_folder import OURS, is_our_zip
from course.submissions.python_files import short_list
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from engine.problem import Problem

DOCUMENTS = (".docx", ".doc", ".pdf")


class Item(NamedTuple):
    """A file that may go into the zip."""

    name: str
    kind: str  # "program", "report", "anothers" (a classmate's report), "exe" or "added"
    path: Path | None  # None: it is made for the zip, from the code as it is then
    is_ticked: bool = True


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
        kind = "anothers" if is_anothers(path, student) else "report"
        is_wanted = kind == "report" and (path in names or not is_written)
        add(names.get(path, path.name), kind, path, is_wanted or path in added)
        is_written |= kind == "report"
    if not is_written:
        add(report_name(program.main), "report", None)
    if exe:
        add(exe, "exe", None, program.project.has_exe or bool(old_exes))
    for path in [each for each in added if each not in names and is_still_due(each, program)]:
        for name, file in added_files(path).items():
            if file not in [*old_exes, *[item.path for item in items.values()]]:
                add(name, "added", file)
    return list(items.values())


def made_exes(paths: Iterable[Path]) -> list[Path]:
    """Return the exes that we made. They may hold old code, so the zip gets a fresh one instead."""
    return [path for path in paths if path.suffix.lower() in ("", ".exe") and is_game_exe(path)]


def reports_of(program: Program, folders: Sequence[Path] = ()) -> list[Path]:
    """Return a program's reports, also those of an earlier main file. Blank ones come last."""
    remembered = [program.folder / program.project.report] if program.project.report else []
    own = [path for path in program.files.values() if path.suffix.lower() == ".docx"]
    found = remembered + find_reports(program.main, folders)
    found += [path for path in own if keywords_of(path)[0]]
    return sorted(filter(os.path.isfile, dict.fromkeys(found)), key=is_blank)


def is_still_due(added: Path, program: Program) -> bool:
    """Return whether an added file is expected. One elsewhere must not go missing unnoticed."""
    return os.path.exists(added) or program.folder not in added.parents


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
    return project._replace(
        left_out=tuple(sorted(left_out)), added=tuple(dict.fromkeys(added)), has_exe=has_exe
    )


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
        elif is_out_of_date(item.path, program):
            lines.append(text("hand_in.report_old", name=item.name))
        if item.path and has_questions_left(item.path):
            lines.append(text("hand_in.report_unfinished", name=item.name))
        if is_open(item.path or program.main.with_name(item.name)):
            lines.append(text("hand_in.report_open", name=item.name))
    return lines


def not_taken(program: Program, items: Iterable[Item] = ()) -> list[str]:
    """Return the warning, if one is needed, that names what lies beside a loose program."""
    if not program.is_loose:
        return []
    taken = {each.name for each in items} | {exe_name(program.main)}
    taken |= {path.name for path in reports_of(program)}
    names = [
        name
        for name in names_beside(program.folder, program.names)
        if name not in taken and not OURS.fullmatch(name) and not is_our_zip(program.folder / name)
    ]
    return [text("hand_in.not_taken", count=len(names), names=short_list(names))] if names else []
