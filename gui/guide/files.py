"""The files that the guide can show: the pages, their pictures and the program's source.

The exe has them in one zip file, because it unpacks each of its files at every start.
"""

from __future__ import annotations

import io
import zipfile
from functools import lru_cache
from pathlib import Path

from common.files import decode
from common.programs import IS_EXE

TOP = Path(__file__).resolve().parents[2]
ARCHIVE = "guide.zip"
SOURCE_FOLDERS = ["engine", "examples", "gui", "common", "lab", "cli"]
PATTERNS = ["tetris.py", *[f"{folder}/**/*.py" for folder in SOURCE_FOLDERS]]
PATTERNS += ["docs/**/*.md", "docs/guide/images/*.png"]


@lru_cache(maxsize=None)
def archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO((TOP / ARCHIVE).read_bytes()))


@lru_cache(maxsize=None)
def file_names() -> list[str]:
    """Return names such as "engine/classic.py"."""
    if IS_EXE:
        return archive().namelist()
    paths = [path for pattern in PATTERNS for path in sorted(TOP.glob(pattern))]
    return [path.relative_to(TOP).as_posix() for path in paths]


def source_names() -> list[str]:
    return [name for name in file_names() if name.endswith(".py")]


def file_bytes(name: str) -> bytes:
    return archive().read(name) if IS_EXE else (TOP / name).read_bytes()


def file_text(name: str) -> str:
    return decode(file_bytes(name))
