"""Find the project that a file lies in, list the project's files, and keep its file up to date."""

from __future__ import annotations

import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from common.files import file_errors, read_bytes
from common.writing import write_bytes
from course.checker.program_files import program_sources
from course.submissions.archives import without_clutter
from course.submissions.project import MAX_BYTES, OUR_ZIP, Project, parse_project, project_bytes
from course.support import PROJECT_FILE
from course.support.source_files import write_new
from engine.problem import Problem

MAX_FILES = 2000  # in a project, with its folders
CODE_ENDINGS = (".py", ".pyw", ".py.txt")
NOT_A_ZIP = (OSError, ValueError, RuntimeError, zipfile.BadZipFile)
COMMON_FOLDERS = {"desktop", "documents", "downloads", "桌面", "文档", "下载"}
OURS = re.compile(  # the Lab's backups, and this program with its saved data
    rf"(?i).*\.(other|unsaved|old)-\d+\.(pyw?|txt|docx)|.*\.\d+\.tmp|tetris\.exe|tetris-data|{PROJECT_FILE}"
)


def holds_everything(folder: Path) -> bool:
    """Return whether people keep all kinds of files in a folder, so that it is never a project.

    A project file can get onto a Desktop when somebody unpacks a zip there.
    """
    folder = Path(os.path.abspath(folder))
    is_home = folder == Path(os.path.expanduser("~"))
    return is_home or folder == folder.parent or folder.name.lower() in COMMON_FOLDERS


def project_folder(path: Path) -> Path | None:
    """Return the nearest project that a file or a folder lies in. None means that it is loose."""
    path = Path(os.path.abspath(path))
    for folder in [path, *path.parents]:
        if holds_everything(folder):
            break
        if os.path.isfile(folder / PROJECT_FILE):
            return folder
    return None


def name_in(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def read_project(folder: Path) -> Project:
    """Return what a folder's project file says. Without one, nothing is stated."""
    if not os.path.exists(path := folder / PROJECT_FILE):
        return Project("")
    with file_errors(path):
        return parse_project(read_bytes(path, MAX_BYTES))


def change_project(folder: Path, **fields: Any) -> None:
    """Set some fields of a folder's project file, which is made if there is none."""
    old = read_project(folder)
    new = old._replace(id="", name="", **fields)
    if new != old:
        write_bytes(folder / PROJECT_FILE, project_bytes(new))


def start_project(main: Path, content: str) -> None:
    """Write a new file, and make its folder a project of which it is the main file."""
    if holds_everything(main.parent):
        raise Problem("not_a_project", file=main.parent)
    with file_errors(main.parent):
        main.parent.mkdir(exist_ok=True)
    write_new(main, content)
    change_project(main.parent, main=main.name)


def main_file(folder: Path) -> Path:
    """Return a folder's main file: the stated one, main.py, or the only one that none imports."""
    for name in (read_project(folder).main, "main.py"):
        if os.path.isfile(folder / name):
            return folder / name
    files = code_files(folder)
    imported = {path for file in files for path in list(program_sources(file))[1:]}
    found = [file for file in files if file not in imported]
    if not files:
        raise Problem("no_python_files", file=folder)
    if len(found) != 1:
        choices = ", ".join(name_in(folder, file) for file in (found or files)[:10])
        raise Problem("which_main", file=folder, choices=choices)
    return found[0]


def code_files(folder: Path) -> list[Path]:
    """Return the Python files that a project hands in."""
    left_out = read_project(folder).left_out
    names = [name for name in project_names(folder) if name.lower().endswith(CODE_ENDINGS)]
    return [folder / name for name in names if name not in left_out]


def project_names(folder: Path) -> list[str]:
    """Return the names of all of a project's files. An empty folder's name ends with "/"."""
    if holds_everything(folder):
        raise Problem("not_a_project", file=folder)
    names: list[str] = []
    places = [""]
    for place in places:  # the list grows as we go
        with file_errors(folder / place):
            inside = sorted(os.listdir(folder / place))
        if place and not inside:
            names.append(place)
        for name in without_clutter(inside):
            path = folder / place / name
            if OURS.fullmatch(name):
                continue
            if os.path.isdir(path) and not is_environment(path):
                places.append(f"{place}{name}/")
            elif os.path.isfile(path) and not is_our_zip(path):
                names.append(place + name)
            if len(names) + len(places) > MAX_FILES:
                raise Problem("project_too_big", file=folder, most=MAX_FILES)
    return sorted(names)


def is_environment(folder: Path) -> bool:
    """Return whether a folder holds a Python that venv or conda has installed."""
    return any(os.path.exists(folder / name) for name in ("pyvenv.cfg", "conda-meta"))


def is_our_zip(path: Path) -> bool:
    if path.suffix.lower() == ".zip":
        with suppress(*NOT_A_ZIP), zipfile.ZipFile(path) as archive:
            return archive.comment == OUR_ZIP
    return False
