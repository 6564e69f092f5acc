"""Find the students' files among the names and folders that a teacher gives."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterator

from course.submissions.archives import without_junk
from course.support.source_files import existing_file
from engine.problem import Problem

MAX_FILES = 2000
ENDINGS = (".py", ".py.txt")  # Notepad often adds .txt
ARCHIVES = (".zip", ".rar", ".7z")


def existing_code(path: Path) -> Path:
    """Return a file that is to be read as Python. Only marking opens archives and notebooks."""
    if path.suffix.lower() in (*ARCHIVES, ".ipynb"):
        raise Problem("use_mark", file=existing_file(path))
    return existing_file(path)


def find_files(places: list[Path], skipped: list[Path]) -> list[Path]:
    """Return the given files and the Python files under the given folders.

    The other files in those folders are appended to `skipped`.
    """
    found: list[Path] = []
    for place in places:
        if os.path.isdir(place):
            count = len(found)
            for path in files_under(place):
                (found if path.name.lower().endswith(ENDINGS) else skipped).append(path)
                if len(found) > MAX_FILES:
                    raise Problem("too_many_files", file=place, most=MAX_FILES)
            if len(found) == count:
                raise Problem("no_python_files", file=place)
        else:
            found.append(existing_code(place))
    return list(dict.fromkeys(found))


def files_under(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and its subfolders, and any folder that is empty."""
    try:
        paths = [folder / name for name in without_junk(sorted(os.listdir(folder)))]
    except OSError:  # it cannot be read, so it is skipped
        paths = []
    yield from [path for path in paths if not path.is_dir()] if paths else [folder]
    for subfolder in [path for path in paths if path.is_dir() and not path.is_symlink()]:
        yield from files_under(subfolder)
