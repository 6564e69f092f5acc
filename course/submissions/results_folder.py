"""Define a table of results, and write its folder at the end. Never overwrite an edited file.

Its run.json lists the files that we wrote, with their checksums, and holds the table of results.
"""

from __future__ import annotations

import json
import os
import shutil
import tempfile
import zlib
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple, Sequence, TypeVar

from common.files import DISK_FULL, MB, file_errors, read_json
from common.texts import text
from common.writing import rename_over, write_bytes
from course.submissions.archives import long_path, without_junk
from course.submissions.python_files import CodeFolder, Source, short_list
from course.submissions.roster import Person
from course.submissions.unpack import numbered, safe_name
from course.support.other_programs import mark_untrusted
from course.support.source_files import encode_source
from course.support.spreadsheets import csv_bytes, workbook_bytes
from engine.problem import Problem

RUN_FILE, MAX_RUN_BYTES = "run.json", 256 * MB
VERSIONS = {"marks": 3, "contest": 2}
WAITING_FOLDER = ".tetris-new"  # inside the results, for new files until all have been written
STUDENTS_FOLDERS = ("work/", "code/")  # a virus scanner may hold or remove a file in these
SCANNER_SECONDS = 5

Row = TypeVar("Row", bound="StudentRow")


def read_run(folder: Path, kind: str) -> dict[str, Any]:
    """Read the run.json of a results folder. `kind` is "marks" or "contest"."""
    data = read_json(folder / RUN_FILE, MAX_RUN_BYTES) if (folder / RUN_FILE).exists() else None
    if not isinstance(data, dict) or data.get("format") != f"classroom-tetris {kind}":
        raise Problem("not_a_run", file=folder)
    if data.get("version") not in range(1, VERSIONS[kind] + 1):
        raise Problem("newer_file", file=folder, found=data.get("version"), known=VERSIONS[kind])
    return data


def latest_result_file(folder: Path, kind: str, name: str) -> Path:
    """Return the path of a file of the latest run. It was renamed if an older file was kept."""
    renamed = read_run(folder, kind).get("renamed")
    return folder / str(renamed.get(name, name) if isinstance(renamed, dict) else name)


class ResultsFolder:
    """A results folder. New files wait in a temporary folder until publish() is called."""

    def __init__(self, folder: Path, kind: str, not_inside: list[Path]) -> None:
        self.folder, self.kind, self.top = folder, kind, long_path(folder)
        self.files: dict[str, int] = {}  # with their checksums
        self.lasting: dict[str, Path] = {}  # new files that no later run will replace or remove
        self.lasting_folders: dict[str, Path] = {}
        self.lost: list[str] = []  # students' files that could not be saved
        if {path.resolve() for path in not_inside} & {folder.resolve(), *folder.resolve().parents}:
            raise Problem("out_in_class", file=folder)
        with file_errors(folder):
            self.refuse_other_files()
            nearest = next(filter(Path.exists, [folder, *folder.parents]))
            probe = nearest / f".tetris-{os.urandom(6).hex()}"
            open(probe, "xb").close()  # on Windows, tempfile tries for hours if access is denied
            probe.unlink()

    def refuse_other_files(self) -> None:
        """Refuse a folder that is not empty, unless it holds results of this kind."""
        if os.path.lexists(self.folder) and not self.folder.is_dir():
            raise Problem("file_exists")
        if (self.folder / RUN_FILE).exists():
            read_run(self.folder, self.kind)
        elif self.folder.exists() and not (self.folder / WAITING_FOLDER).exists():  # after a crash
            for path in self.folder.iterdir():
                if path.is_dir() or without_junk([path.name]):
                    raise Problem("out_not_empty", found=path.name)

    def refuse_open_files(self) -> None:
        """Refuse to begin a long run while one of the tables is open in Excel."""
        for name in self.earlier_run().get("files", {}):
            path = self.folder / name
            if "/" not in name and path.exists() and not can_write(path):
                raise Problem("still_open", file=self.folder, document=name)

    def earlier_run(self) -> dict[str, Any]:
        return read_run(self.folder, self.kind) if (self.folder / RUN_FILE).exists() else {}

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """Yield the temporary folder in which the work is done."""
        with file_errors(text("marks.temporary_folder")):
            folder = Path(tempfile.mkdtemp(prefix="tetris-class-"))
        self.stage = long_path(folder / "new")
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)  # Windows cannot delete a file in use

    def add(self, name: str, data: bytes) -> None:
        """Write a file to the temporary folder, and remember its checksum."""
        with file_errors(self.stage):
            (self.stage / name).parent.mkdir(parents=True, exist_ok=True)
            (self.stage / name).write_bytes(data)
        self.files[name] = zlib.crc32(data)

    def add_text(self, name: str, content: str) -> None:
        is_code = name.endswith(".py")
        self.add(name, encode_source(content, b"") if is_code else content.encode(errors="replace"))

    def add_code(self, slug: str, best: Source, code: CodeFolder) -> str:
        """Add a file and all in its folder, so that it can be run again. Return its name."""
        folder = best.path.parent
        for path in [path for path in code.files if folder in path.parents]:
            with self.may_lose(name := f"code/{slug}/{path.relative_to(folder).as_posix()}"):
                self.add(name, path.read_bytes())
        return f"code/{slug}/{best.path.name}"

    def add_lasting(self, name: str, data: bytes) -> None:
        self.add(name, data)
        self.lasting[name] = self.stage / name
        del self.files[name]

    def add_lasting_folder(self, name: str, files: Path) -> None:
        """Add a folder of files, which must stay in the temporary folder until publish()."""
        self.lasting_folders[name] = files = long_path(files)
        for path in filter(Path.is_file, files.rglob("*")):
            self.lasting[f"{name}/{path.relative_to(files).as_posix()}"] = path

    def lasting_folder(self, name: str) -> Path:
        """Return where a lasting folder is now, whether or not it has been published."""
        waiting = self.lasting_folders.get(name, self.stage / name)
        return waiting if waiting.exists() else self.top / name

    @contextmanager
    def may_lose(self, name: str) -> Iterator[None]:
        """Go on without one of a student's files if it cannot be read or moved."""
        try:
            yield
        except OSError as error:
            if error.errno in DISK_FULL or not name.startswith(STUDENTS_FOLDERS):
                raise
            self.lost.append(name)
            self.lasting.pop(name, None)
            self.files.pop(name, None)

    def add_tables(self, stem: str, table: Sequence[Sequence[object]]) -> None:
        """Add a table twice: as a CSV file and as an Excel workbook."""
        self.add(f"{stem}.csv", csv_bytes(table))
        self.add(f"{stem}.xlsx", workbook_bytes(table))

    def publish(
        self, facts: dict[str, object], is_outdated: Callable[[str], bool] = lambda name: True
    ) -> list[str]:
        """Put the new files in their places, and remove outdated ones. Return the warnings.

        All that needs room on the disk is done first, so a full disk leaves the earlier run whole.
        """
        waiting, is_new = self.top / WAITING_FOLDER, not self.folder.exists()
        new_files = {**self.lasting, **{name: self.stage / name for name in self.files}}
        try:
            with file_errors(self.folder):
                waiting.mkdir(parents=True, exist_ok=True)
                copies = {name: waiting / str(number) for number, name in enumerate(new_files)}
                for name, path in new_files.items():
                    with self.may_lose(name):
                        shutil.copyfile(path, copies[name])
                renamed = self.replace_files(copies, facts, is_outdated)
        finally:
            shutil.rmtree(waiting, ignore_errors=True)
            with suppress(OSError):
                if is_new:
                    self.folder.rmdir()  # if it is still empty
        warnings = [text("marks.kept", file=name, other=other) for name, other in renamed.items()]
        return warnings + [text("marks.file_lost", file=name) for name in self.lost]

    def replace_files(
        self, copies: dict[str, Path], facts: dict[str, object], is_outdated: Callable[[str], bool]
    ) -> dict[str, str]:
        """Move the new files to their places. Return those that had to get another name.

        A crash at any point leaves a run.json whose lasting files are all there.
        """
        run = self.earlier_run()
        earlier, renamed = dict(run.get("files", {})), dict(run.get("renamed", {}))
        unfinished = dict(run.get("unfinished", {}))  # files that a crash may have left unwritten
        names = {"files": {**self.files, **earlier}, "unfinished": {**unfinished, **self.files}}
        first_run_file = self.folder / WAITING_FOLDER / RUN_FILE
        self.write_run(first_run_file, {**facts, **names, "renamed": renamed, "made_from": {}})
        for name in list(self.lasting):
            with self.may_lose(name):
                self.move(copies[name], name)
        rename_over(first_run_file, self.folder / RUN_FILE)
        first_names = {other: name for name, other in renamed.items()}
        for name, checksum in list(earlier.items()):
            first_name = first_names.get(name, name)
            if first_name in self.files or is_outdated(first_name):
                renamed.pop(first_name, None)
                if self.remove(name, {checksum, unfinished.get(name)}):
                    del earlier[name]
        newly_renamed = {}
        for name, checksum in list(self.files.items()):
            target = next(each for each in numbered(name) if not os.path.lexists(self.top / each))
            if target != name:
                newly_renamed[name] = target
            with self.may_lose(name):
                self.move(copies[name], target)
                earlier[target] = checksum
        left = {name: unfinished[name] for name in unfinished if name not in self.files}
        names = {"files": earlier, "renamed": {**renamed, **newly_renamed}, "unfinished": left}
        self.write_run(self.folder / RUN_FILE, {**facts, **names})
        return newly_renamed

    def move(self, copy: Path, name: str) -> None:
        (self.top / name).parent.mkdir(parents=True, exist_ok=True)
        rename_over(copy, self.top / name, SCANNER_SECONDS)
        if name.startswith(STUDENTS_FOLDERS):
            mark_untrusted(self.top / name)

    def remove(self, name: str, checksums: set[object]) -> bool:
        """Delete a file unless it is open or was edited. Return whether it is gone."""
        path = self.top / name
        if not is_inside(self.top, name):
            return True
        if not can_write(path) or zlib.crc32(path.read_bytes()) not in checksums:
            return False
        with suppress(OSError):
            path.unlink()
            for folder in list(Path(name).parents)[:-1]:
                (self.top / folder).rmdir()  # if it is empty
        return not path.exists()

    def write_run(self, path: Path, facts: dict[str, object]) -> None:
        data = {"format": f"classroom-tetris {self.kind}", "version": VERSIONS[self.kind], **facts}
        write_bytes(path, json.dumps(data).encode())


def is_inside(folder: Path, name: str) -> bool:
    """Return whether a name is that of an existing file inside the folder."""
    return (folder / name).is_file() and folder.resolve() in (folder / name).resolve().parents


def can_write(path: Path) -> bool:
    """Return whether a file can be written. On Windows it cannot while Excel has it open."""
    try:
        open(path, "r+b").close()
    except OSError:
        return False
    return True


# Define the rows and columns of a table of results.


STORED_AS = {"slug": "page", "former_slugs": "former_pages"}  # their names in run.json


@dataclass
class StudentRow:
    """The fields that a row of marks and a row of a contest both have."""

    person: Person
    slug: str  # names their files and folders in the results; no other row has it
    notes: dict[str, str] = field(default_factory=dict)
    code: str = ""  # where their file is in the folder of results; "" if they have none
    fingerprint: str = ""  # of that code

    @property
    def is_checked(self) -> bool:
        """Return False if our own program failed on this student's work."""
        return "not_checked" not in self.notes

    def to_data(self) -> dict[str, Any]:
        """Return the row as one flat dictionary, as run.json stores it."""
        data = {STORED_AS.get(name, name): value for name, value in vars(self).items()}
        del data["person"]
        return {**self.person._asdict(), **data}

    @classmethod
    def from_data(cls: type[Row], data: dict[str, Any]) -> Row:
        names = {stored: name for name, stored in STORED_AS.items()}
        rest = {names.get(stored, stored): value for stored, value in data.items()}
        person = Person(**{name: rest.pop(name) for name in Person._fields if name in rest})
        return cls(person, **rest)


def new_slug(person: Person, taken: set[str]) -> str:
    """Return a name for a student's files and folders that no other has, and add it to `taken`."""
    stem = safe_name("_".join(filter(None, [person.id, person.name])))
    slug, numbers = stem, count(2)
    while slug.casefold() in taken or slug.lower() == "starter":
        slug = f"{stem}_{next(numbers)}"
    taken.add(slug.casefold())
    return slug


def flag_copies(rows: Sequence[StudentRow], ours: dict[str, str]) -> None:
    """Note each row whose code is the same as a classmate's, or as ours.

    `ours` has the note for each of our own fingerprints.
    """
    same_code = defaultdict(list)
    for row in rows:
        if row.fingerprint:
            same_code[row.fingerprint].append(row)
    for code, group in same_code.items():
        for row in group:
            row.notes.pop("model_copy", None)
            row.notes.pop("same_as", None)
            if code in ours:
                row.notes["model_copy"] = ours[code]
            if others := [str(other.person) for other in group[:7] if other is not row]:
                facts = {"who": short_list(others), "count": len(group) - 1}
                row.notes["same_as"] = text("note.same_as", **facts)


class Column(NamedTuple):
    """One column of the CSV file, the workbook and the table on the screen."""

    heading: str
    value: Callable[[Any], object]  # takes a row and returns its cell


def person_columns() -> list[Column]:
    return [Column(text(f"column.{name}"), attrgetter(f"person.{name}")) for name in Person._fields]


def table_of(rows: Sequence[object], columns: list[Column]) -> list[list[object]]:
    """Return the headings, and then the cells of each row."""
    headings: list[object] = [column.heading for column in columns]
    return [headings, *[[column.value(row) for column in columns] for row in rows]]
