"""Unpack a student's submission into a temporary folder, and find the Python code in it."""

from __future__ import annotations

import hashlib
import re
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import Iterable, NamedTuple

from common.files import DISK_FULL, KB, MB, decode
from common.source import FILES
from common.texts import explain, text
from course.submissions.archives import Item, contents, open_zip
from course.submissions.notebooks import is_notebook, notebook_code
from course.support.jobs import BUSY, Job
from course.support.source_files import MAX_BYTES, decode_source, encode_source
from engine.problem import Problem

# The limits are for one student. Virtual environments do not count towards MAX_FILES.
MAX_FILES, MAX_FOLDERS_DEEP, MAX_ZIPS_DEEP, MAX_FILES_TRIED = 5000, 30, 4, 10
MAX_UNPACKED, MAX_NOTEBOOK, MAX_LISTING = 1024 * MB, 32 * MB, 20 * MB
MAX_DATA_FILE = 32 * MB  # a larger file is not there when the student's code is checked
MAX_FOLDERS_LENGTH = 80  # characters; Windows needs short paths
ARCHIVE = re.compile(r".*\.(zip|rar|7z|tar|t?gz|xz|bz2)", re.I)
PYTHON_NAME = re.compile(r"(.*?)\.(?:pyw?|ipynb)(?:\.txt|\.py)*", re.I)
PYTHON_LINE = re.compile(r"(?m)^(?:def \w+ *[(（]|from [\w.]+ import |import \w+$)")
DOCUMENT = re.compile(r"\A\s*(?:<|\{\\rtf|%PDF)|^```", re.MULTILINE)
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.I)  # by Windows


class Source(NamedTuple):
    """A Python file that a student submitted."""

    name: str  # the name that the student gave it, with its folders
    path: Path  # in the temporary folder
    code: str
    skipped_cells: tuple[int, ...] = ()  # of a notebook


def safe_name(name: str) -> str:
    """Turn a name into a file name that is valid on every operating system.

    >>> safe_name("../a:b"), safe_name("CON.py"), safe_name("..")
    ('_.._a_b', '_CON.py', '_')
    """
    name = re.sub(r'[\0-\x1f\x7f\ud800-\udfff<>:"/\\|?*]', "_", name)[:50].rstrip(". ")
    return f"_{name}" if not name or name[0] in ".-~ " or RESERVED.match(name) else name


@lru_cache(maxsize=None)
def own_files() -> dict[str, str]:
    """Return the names of this project's own files, by the digest of their code."""
    lines = Path(__file__).with_name("own_files.txt").read_text(encoding="utf-8").splitlines()
    return {line[:16]: line[17:] for line in lines if not line.startswith("#")}


def digest(code: str) -> str:
    """Return a short hash of some code. The amount of white space does not change it."""
    return hashlib.sha256(" ".join(code.split()).encode(errors="replace")).hexdigest()[:16]


def is_project_file(source: Source) -> bool:
    """Return whether a file is a copy of one of this project's own files.

    A file from examples/ or tests/ counts only if it is still in that folder.
    """
    name = own_files().get(digest(source.code), "")
    return source.name.endswith(name) if name.startswith(("tests/", "examples/")) else bool(name)


class Unpacker:
    """Extracts one student's Python files, and records what could not be read."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: list[Source] = []
        self.files: list[Path] = []  # all that have been saved, with the data files
        self.others: list[str] = []  # the names of files that hold no Python
        self.problem_notes: list[str] = []
        self.count = self.size = 0

    def unpack(self, items: list[Item]) -> Job[None]:
        """Extract all the items. The name of a single outer folder or zip is left out of paths."""
        for item in items:
            is_wrapper = len(items) == 1 and (not item.open or ARCHIVE.fullmatch(item.name))
            yield from self.unpack_item(
                item, () if is_wrapper or not item.name else (item.name,), 0
            )

    def unpack_item(self, item: Item, path: tuple[str, ...], zips: int) -> Job[None]:
        """Extract a file, folder or archive. `zips` counts the archives that it is inside."""
        if self.count > MAX_FILES or self.size > MAX_UNPACKED:
            return
        yield BUSY
        try:
            self.count_towards_limits(files=1)
            if len(path) > MAX_FOLDERS_DEEP or zips > MAX_ZIPS_DEEP:
                raise Problem("too_deep", zips=MAX_ZIPS_DEEP, folders=MAX_FOLDERS_DEEP)
            if not item.open:
                for inner in contents(item):
                    yield from self.unpack_item(inner, (*path, inner.name), zips)
            elif ARCHIVE.fullmatch(item.name):
                yield from self.unpack_archive(item, path, zips)
            else:
                self.unpack_file(item, path or (item.name,))
        except Exception as error:  # a damaged archive can raise anything; the run must go on
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                raise  # that is not the student's fault
            problem = error if isinstance(error, Problem) else Problem("damaged", error=error)
            self.problem_notes.append(f"{'/'.join(path) or item.name}: {explain(problem)}")

    def count_towards_limits(self, files: int = 0, size: int = 0) -> None:
        """Add to the totals of files and bytes. Raise Problem if one is over its limit."""
        self.count, self.size = self.count + files, self.size + size
        if self.count > MAX_FILES or self.size > MAX_UNPACKED:
            raise Problem("too_much", files=MAX_FILES, size=MAX_UNPACKED // MB)

    def unpack_archive(self, item: Item, path: tuple[str, ...], zips: int) -> Job[None]:
        assert item.open
        self.count_towards_limits(size=item.size)
        with item.open() as packed, tempfile.TemporaryFile(dir=self.folder) as copy:
            while data := packed.read(MB):
                copy.write(data)
                yield BUSY
            yield from self.unpack_item(open_zip(copy, MAX_LISTING), path, zips + 1)

    def unpack_file(self, item: Item, path: tuple[str, ...]) -> None:
        """Save a file in the temporary folder: as Python, or as data that the code may read."""
        assert item.open
        named = PYTHON_NAME.fullmatch(item.name)
        max_code = MAX_NOTEBOOK if ".ipynb" in item.name.lower() else MAX_BYTES
        if named and item.size > max_code:
            raise Problem("too_big", most=max_code // KB)
        code = None
        if item.size <= MAX_DATA_FILE:
            self.count_towards_limits(size=item.size)
            with item.open() as file:
                data = file.read(MAX_DATA_FILE)
            if len(data) <= max_code:
                code, skipped_cells = extract_code(data, is_named=bool(named))
            if not named:
                self.save(path, safe_name(item.name), data)
        if code is None:
            self.others.append("/".join(path))
            return
        self.count_towards_limits(size=30 * len(code))  # it stays in memory
        stem = safe_name(named[1] if named else item.name.rsplit(".", 1)[0])
        place = self.save(path, f"{stem}.py", encode_source(code, like=b""))
        self.sources.append(Source("/".join(path), place, code, skipped_cells))

    def save(self, path: tuple[str, ...], name: str, data: bytes) -> Path:
        """Write a file into folders like the student's own, and return where it is."""
        folders = [safe_name(folder) for folder in path[:-1]]
        if len("/".join(folders)) > MAX_FOLDERS_LENGTH:
            folders = [safe_name(folder[:24]) for folder in folders[-3:]]
        place = self.folder.joinpath(*folders, name)
        if place.exists() or any(folder.is_file() for folder in place.parents):
            place = self.folder / f"_{self.count}" / name
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(data)
        self.files.append(place)
        return place

    def candidates(self, functions: Iterable[str]) -> list[Source]:
        """Return the files that may define these functions, the most likely first."""
        student_files = [source for source in self.sources if not is_project_file(source)]
        defines = re.compile(rf"(?m)^[ \t]*(?:def +|(?=\w+ *=))({'|'.join(functions)})\b")
        counts = {source: len(set(defines.findall(source.code))) for source in student_files}
        found = sorted(filter(counts.get, student_files[::-1]), key=lambda source: -counts[source])
        if len(found) > 1 and counts[found[0]] < len(list(functions)):  # spread over several files?
            found += self.importers_of(found[:MAX_FILES_TRIED])
        if not found and len(student_files) == len(self.sources):
            found = sorted(student_files, key=lambda source: -len(source.code))[:1]
        return [source for n, source in enumerate(found[:200]) if is_new_code(source, found[:n])]

    def importers_of(self, candidates: list[Source]) -> list[Source]:
        """Return the other files that import one of these. A package works only through those."""
        others = [each for each in self.sources if each not in candidates]
        found = [each for each in others if imported_by(each, candidates)]
        return [each for each in found if not is_project_file(each)][:MAX_FILES_TRIED]

    def notes(self, best: Source | None, candidates: list[Source]) -> dict[str, str]:
        """Return the notes for the teacher about these files, once the best one is known."""
        notes, problem_notes = {}, self.problem_notes[:3]
        others = [source.name for source in candidates if source is not best]
        if best and others:
            notes["several_files"] = text("note.several", file=best.name, files=short_list(others))
        elif not best and self.sources:
            problem_notes.append(text("note.only_ours"))
        elif not best and self.others:
            problem_notes.append(text("note.no_python", files=short_list(self.others)))
        if best and best.skipped_cells:
            cells = short_list(list(map(str, best.skipped_cells)))
            notes["skipped_cells"] = text("note.skipped_cells", cells=cells)
        if problem_notes or not best:
            notes["unreadable"] = " ".join(problem_notes) or text("note.empty")
        return notes

    def clean_up(self) -> None:
        for source in self.sources:
            FILES.pop(str(source.path), None)
        shutil.rmtree(self.folder, ignore_errors=True)


def is_new_code(source: Source, earlier: list[Source]) -> bool:
    """Return whether no earlier file has the same code."""
    return all(source.code != other.code for other in earlier)


def imported_by(source: Source, others: list[Source]) -> list[Source]:
    """Return the files among `others` that `source` imports."""
    lines = re.findall(r"(?m)^[ \t]*(?:from|import) .*", source.code)
    names = set(re.findall(r"\w+", " ".join(lines)))
    near = [other for other in others if source.path.parent in other.path.parents]
    return [other for other in near if other is not source and other.path.stem in names]


def short_list(names: list[str]) -> str:
    """Join the first five names with commas, and add "…" if there are more."""
    return ", ".join(names[:5] + ["…"] * (len(names) > 5))


def extract_code(data: bytes, is_named: bool) -> tuple[str | None, tuple[int, ...]]:
    """Return the code in a text file or a notebook, or None, and a notebook's skipped cells."""
    try:
        content = decode_source(data)
    except Problem:
        if is_named:
            raise
        return None, ()
    if is_notebook(content):
        return notebook_code(decode(data))
    is_python = PYTHON_LINE.search(content) and not DOCUMENT.search(content)
    return content if is_named or is_python else None, ()
