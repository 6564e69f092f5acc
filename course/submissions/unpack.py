"""Unpack all that a student has handed in. The files are not changed in any way."""

from __future__ import annotations

import hashlib
import os
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import IO, Container, Iterator, Sequence
from unicodedata import normalize

from common.files import DISK_FULL, MB
from common.texts import explain
from course.submissions.archives import Item, contents, long_path, open_zip
from course.submissions.names import shared_start
from course.submissions.project import MAX_BYTES, PROJECT_FILE, parse_project
from course.submissions.sites import RECEIPT
from course.support.jobs import BUSY, Job
from engine.problem import Problem

# The limits are for one student. Virtual environments do not count towards MAX_FILES.
MAX_FILES, MAX_FOLDERS_DEEP, MAX_ZIPS_DEEP = 5000, 30, 4
MAX_UNPACKED, MAX_LISTING = 1024 * MB, 20 * MB
MAX_NAME_LENGTH, MAX_FOLDERS_LENGTH = 50, 80  # characters; Windows needs short paths
MAX_KEPT_PATH, MAX_NAME_BYTES = 140, 255  # characters of a path in a project; bytes of a name
FORBIDDEN = re.compile(r'[\0-\x1f\x7f\ud800-\udfff<>:"/\\|?*]')
ARCHIVE = re.compile(r".*\.(zip|rar|7z|tar|t?gz|xz|bz2)", re.I)
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.I)  # by Windows


@dataclass
class Work:
    """What a student handed in at one time."""

    files: dict[str, str] = field(default_factory=dict)  # the student's name for each, and ours
    problems: list[str] = field(default_factory=list)  # what could not be unpacked
    digest: str = ""  # of all the names and contents
    folder: str = ""  # where the gradebook keeps the files
    key: str = ""  # of the Submission, if it matched nobody

    def place_in(self, gradebook: Path) -> Path:
        return long_path(gradebook / self.folder)


def safe_name(name: str) -> str:
    """Turn a name into a file name that is valid on every operating system.

    >>> safe_name("../a:b"), safe_name("CON.py"), safe_name(".."), safe_name("a" * 99 + ".py")[-5:]
    ('_.._a_b', '_CON.py', '_', 'aa.py')
    """
    name = FORBIDDEN.sub("_", name)
    ending = os.path.splitext(name)[1][:8]
    if len(name) > MAX_NAME_LENGTH:
        name = name[: MAX_NAME_LENGTH - len(ending)] + ending
    name = name.rstrip(". ")
    return f"_{name}" if not name or name[0] in ".-~ " or RESERVED.match(name) else name


def can_keep(path: Sequence[str]) -> bool:
    """Return whether every operating system takes a path just as it is.

    >>> can_keep(["art", ".best"]), can_keep(["..", "a.py"]), can_keep(["nul.txt"])
    (True, False, False)
    """
    longest = max(len(name.encode(errors="replace")) for name in path)
    is_short = len("/".join(path)) <= MAX_KEPT_PATH and longest <= MAX_NAME_BYTES
    is_odd = [FORBIDDEN.search(n) or RESERVED.match(n) or n[-1:] in ". " for n in path]
    return is_short and not any(is_odd)


def free_place(top: Path, path: Sequence[str], keeps_names: bool = False) -> Path:
    """Make folders like the student's own, and return an unused path in them for a file."""
    folders = [safe_name(folder) for folder in path[:-1]]
    if len("/".join(folders)) > MAX_FOLDERS_LENGTH:
        folders = [safe_name(folder[:24]) for folder in folders[-3:]]
    place, numbers = top.joinpath(*folders, safe_name(path[-1])), count(1)
    if keeps_names and can_keep(path):
        place = top.joinpath(*path)
    while place.exists() or any(folder.is_file() for folder in place.parents):
        place = top / f"_{next(numbers)}" / place.name
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def numbered(name: str) -> Iterator[str]:
    """Yield a file's name, and then that name with " (2)", " (3)" and so on before its ending."""
    stem, ending = os.path.splitext(name)
    return (f"{stem} ({n}){ending}" if n > 1 else name for n in count(1))


def free_name(name: str, taken: Container[str]) -> str:
    return next(each for each in numbered(name) if each not in taken)


def is_project(items: list[Item]) -> bool:
    """Return whether a folder's items are a project file, and the main file that it names."""
    for item in items:
        if item.name == PROJECT_FILE and item.open:
            with suppress(Exception), item.open() as file:  # it may be damaged in any way
                main = parse_project(file.read(MAX_BYTES + 1)).main
                return normalize("NFC", main).partition("/")[0] in [each.name for each in items]
    return False


class Unpacker:
    """Unpacks one student's files into a folder, and records what could not be read."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.work = long_path(folder), Work()
        self.digests: dict[str, str] = {}
        self.count = self.size = 0

    def unpack(self, items: list[Item]) -> Job[Work]:
        """Unpack all the items. The name of a single outer folder or zip is left out of paths."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for item in items:
            is_wrapper = len(items) == 1 and (not item.open or ARCHIVE.fullmatch(item.name))
            path = () if is_wrapper or not item.name else (item.name,)
            yield from self.unpack_item(item, path, 0)
        self.digests.pop(RECEIPT, None)  # it changes with the student's grade
        shared = len(shared_start(self.digests, "/"))
        files = sorted((name[shared:].lstrip("/"), each) for name, each in self.digests.items())
        self.work.digest = hashlib.sha256(ascii(files).encode()).hexdigest()[:16]
        return self.work

    def unpack_item(
        self, item: Item, path: tuple[str, ...], zips: int, in_project: bool = False
    ) -> Job[None]:
        """Unpack a file, folder or archive. `zips` counts the archives that it is inside.

        In a project, an archive or a name that begins with a dot is a data file like any other.
        """
        if self.count > MAX_FILES or self.size > MAX_UNPACKED:
            return
        yield BUSY
        try:
            self.count_towards_limits(files=1)
            if len(path) > MAX_FOLDERS_DEEP or zips > MAX_ZIPS_DEEP:
                raise Problem("too_deep", zips=MAX_ZIPS_DEEP, folders=MAX_FOLDERS_DEEP)
            if not item.open:
                items = contents(item, with_dots=True)
                in_project = in_project or is_project(items)
                for inner in items:
                    if in_project or not inner.name.startswith("."):
                        yield from self.unpack_item(inner, (*path, inner.name), zips, in_project)
                return
            self.count_towards_limits(size=item.size)
            with item.open() as file:
                if ARCHIVE.fullmatch(item.name) and not in_project:
                    yield from self.unpack_archive(file, item.name, path, zips)
                else:
                    yield from self.keep(file, path or (item.name,))
        except Exception as error:  # a damaged archive can raise anything; the run must go on
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                raise  # that is not the student's fault
            reason = getattr(error, "strerror", None) or error  # without the teacher's path
            problem = error if isinstance(error, Problem) else Problem("damaged", error=reason)
            self.work.problems.append(f"{'/'.join(path) or item.name}: {explain(problem)}")

    def count_towards_limits(self, files: int = 0, size: int = 0) -> None:
        """Add to the totals of files and bytes. Raise Problem if one is over its limit."""
        self.count, self.size = self.count + files, self.size + size
        if self.count > MAX_FILES or self.size > MAX_UNPACKED:
            raise Problem("too_much", files=MAX_FILES, size=MAX_UNPACKED // MB)

    def unpack_archive(
        self, file: IO[bytes], name: str, path: tuple[str, ...], zips: int
    ) -> Job[None]:
        """Unpack an archive. If any of it cannot be unpacked, keep the archive itself as well."""
        problems = len(self.work.problems)
        with tempfile.TemporaryFile(dir=self.folder) as copy:
            while data := file.read(MB):
                copy.write(data)
                yield BUSY
            try:
                folder = open_zip(copy, MAX_LISTING)
            except Problem as problem:
                self.work.problems.append(f"{'/'.join(path) or name}: {explain(problem)}")
            else:
                yield from self.unpack_item(folder, path, zips + 1)
            if len(self.work.problems) > problems and not zips:
                copy.seek(0)
                yield from self.keep(copy, path or (name,))

    def keep(self, file: IO[bytes], path: tuple[str, ...]) -> Job[None]:
        place, digest = free_place(self.folder, path), hashlib.sha256()
        with open(place, "wb") as kept:
            while data := file.read(MB):
                kept.write(data)
                digest.update(data)
                yield BUSY
        name = free_name("/".join(path), self.work.files)
        self.work.files[name] = place.relative_to(self.folder).as_posix()
        self.digests[name] = digest.hexdigest()
