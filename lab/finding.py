"""Find the students' files among the names and folders that a teacher gives."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterator

from engine.problem import Problem

MAX_FILES = 2000
ENDINGS = (".py", ".py.txt")  # Notepad likes to add .txt


def find_files(places: list[Path]) -> list[Path]:
    """Return the given files, and the Python files in and under the given folders."""
    found: list[Path] = []
    for place in places:
        if os.path.isdir(place):
            count = len(found)
            for path in files_under(place):
                found.append(path)
                if len(found) > MAX_FILES:
                    raise Problem("too_many_files", file=place, most=MAX_FILES)
            if len(found) == count:
                raise Problem("no_python_files", file=place)
        else:
            found.append(existing_file(place))
    return list(dict.fromkeys(found))


def existing_file(path: Path) -> Path:
    for candidate in (path, Path(f"{path}.txt")):
        if os.path.exists(candidate):
            return candidate
    raise Problem("no_such_file", file=path)


def files_under(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if is_handed_in(Path(folder, name)))
        for name in sorted(names):
            if name.lower().endswith(ENDINGS) and not name.startswith("."):
                yield Path(folder, name)


def is_handed_in(folder: Path) -> bool:
    """Editors, zip programs and virtual environments leave folders that are nobody's work."""
    is_litter = folder.name.startswith(".") or folder.name in ("__pycache__", "__MACOSX")
    return not is_litter and not os.path.exists(folder / "pyvenv.cfg")
