"""Find the students' files among the names and folders that a teacher gives."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Iterator

from engine.problem import Problem

MAX_FILES = 2000
ENDINGS = (".py", ".py.txt")  # Notepad likes to add .txt
ARCHIVES = (".zip", ".rar", ".7z")


def find_files(places: list[Path], passed_over: list[Path]) -> list[Path]:
    """Return the given files and the Python files under the given folders, and note the rest."""
    found: list[Path] = []
    for place in places:
        if os.path.isdir(place):
            count = len(found)
            for path in files_under(place):
                (found if path.name.lower().endswith(ENDINGS) else passed_over).append(path)
                if len(found) > MAX_FILES:
                    raise Problem("too_many_files", file=place, most=MAX_FILES)
            if len(found) == count:
                raise Problem("no_python_files", file=place)
        elif place.suffix.lower() in ARCHIVES:
            raise Problem("use_mark", file=existing_file(place))
        else:
            found.append(existing_file(place))
    return list(dict.fromkeys(found))


def existing_file(path: Path) -> Path:
    for candidate in (path, Path(f"{path}.txt")):
        if os.path.exists(candidate):
            return candidate
    raise Problem("no_such_file", file=path)


def files_under(top: Path) -> Iterator[Path]:
    """Yield the files that are not hidden, and the folders that are empty."""
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if is_handed_in(Path(folder, name)))
        shown = [Path(folder, name) for name in sorted(names) if not name.startswith(".")]
        yield from shown if shown or subfolders else [Path(folder)]


def is_handed_in(folder: Path) -> bool:
    """Editors, zip programs and virtual environments leave folders that are nobody's work."""
    is_litter = folder.name.startswith(".") or folder.name in ("__pycache__", "__MACOSX")
    return not is_litter and not os.path.exists(folder / "pyvenv.cfg")
