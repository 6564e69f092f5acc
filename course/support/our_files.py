"""List and read the program's own files: the pages, their pictures and the source.

The exe has them in one zip file, because it unpacks each of its files at every start.
"""

from __future__ import annotations

import io
import zipfile
from functools import lru_cache

from common.files import decode
from common.programs import IS_EXE, project_file

ARCHIVE = "guide.zip"
SOURCE_FOLDERS = ["engine", "examples", "gui", "common", "cli", "course"]
PATTERNS = [(folder, "**/*.py") for folder in SOURCE_FOLDERS]
PATTERNS += [("docs", "**/*.md"), ("docs", "guide/images/*.png")]


@lru_cache(maxsize=None)
def archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(project_file(ARCHIVE).read_bytes()))


@lru_cache(maxsize=None)
def file_names() -> list[str]:
    """Return the names of all the files, such as "engine/classic.py"."""
    if IS_EXE:
        return archive().namelist()
    names = ["tetris.py"]
    for folder, pattern in PATTERNS:
        top = project_file(f"{folder}/")
        paths = sorted(top.glob(pattern))
        names += [f"{folder}/{path.relative_to(top).as_posix()}" for path in paths]
    return names


def source_names() -> list[str]:
    return [name for name in file_names() if name.endswith(".py")]


def file_bytes(name: str) -> bytes:
    return archive().read(name) if IS_EXE else project_file(name).read_bytes()


def file_text(name: str) -> str:
    return decode(file_bytes(name))
