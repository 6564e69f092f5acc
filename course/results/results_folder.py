"""Write the results folder, only after all the work is done. Never overwrites an edited file.

Its run.json lists the files that we wrote, with their checksums, and holds the table of results.
"""

from __future__ import annotations

import json
import os
import shutil
import tempfile
import zlib
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, Iterator, Sequence

from common.files import MB, file_errors, read_json
from common.texts import text
from common.writing import rename_over, write_bytes
from course.submissions.archives import is_junk
from course.submissions.python_files import Source, Unpacker
from course.support.source_files import encode_source
from course.support.spreadsheets import csv_bytes, workbook_bytes
from engine.problem import Problem

RUN_FILE, VERSION = "run.json", 1
WAITING_FOLDER = ".tetris-new"  # inside the results, for new files until all have been written


def read_run(folder: Path, kind: str) -> dict[str, Any]:
    """Read the run.json of a results folder. `kind` is "marks" or "contest"."""
    data = read_json(folder / RUN_FILE, 64 * MB) if (folder / RUN_FILE).exists() else None
    if not isinstance(data, dict) or data.get("format") != f"classroom-tetris {kind}":
        raise Problem("not_a_run", file=folder)
    if data.get("version") != VERSION:
        raise Problem("newer_file", file=folder, found=data.get("version"), known=VERSION)
    return data


def latest_result_file(folder: Path, kind: str, name: str) -> Path:
    """Return the path of a file of the latest run. It was renamed if an older file was kept."""
    renamed = read_run(folder, kind).get("renamed")
    return folder / str(renamed.get(name, name) if isinstance(renamed, dict) else name)


class ResultsFolder:
    """A results folder. New files wait in a temporary folder until publish() is called."""

    def __init__(self, folder: Path, kind: str, not_inside: list[Path]) -> None:
        self.folder, self.kind = folder, kind
        self.files: dict[str, int] = {}  # with their checksums
        if {path.resolve() for path in not_inside} & {folder.resolve(), *folder.resolve().parents}:
            raise Problem("out_in_class", file=folder)
        with file_errors(folder):
            for name in self.earlier_files():
                if "/" not in name and not can_write(folder / name):
                    raise Problem("still_open", document=name)
            check_writable(next(filter(Path.exists, [folder, *folder.parents])))

    def earlier_files(self) -> dict[str, int]:
        """Return an earlier run's files and checksums. Refuse a folder that has other files."""
        if os.path.lexists(self.folder) and not self.folder.is_dir():
            raise Problem("file_exists")
        known: Any = {}
        with suppress(Problem):
            known = {**dict(read_run(self.folder, self.kind).get("files", {})), RUN_FILE: 0}
        found = {}
        for path in self.folder.rglob("*"):
            name = path.relative_to(self.folder).as_posix()
            is_ignored = name.startswith(WAITING_FOLDER) or (is_junk(path.name) and path.is_file())
            is_our_folder = path.is_dir() and not path.is_symlink() and known
            if name in known:
                found[name] = known[name]
            elif not (is_ignored or is_our_folder):
                raise Problem("out_not_empty", found=name)
        return found

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """Yield the temporary folder in which the work is done."""
        with file_errors(text("marks.temporary_folder")):
            folder = Path(tempfile.mkdtemp(prefix="tetris-class-"))
        self.stage = folder / "new"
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

    def add_code(self, page: str, best: Source, unpacker: Unpacker) -> str:
        """Add a file and all in its folder, so that it can be run again. Return its name."""
        folder = best.path.parent
        for path in [path for path in unpacker.files if folder in path.parents]:
            self.add(f"code/{page}/{path.relative_to(folder).as_posix()}", path.read_bytes())
        return f"code/{page}/{best.path.name}"

    def add_tables(self, stem: str, table: Sequence[Sequence[object]]) -> None:
        """Add a table twice: as a CSV file and as an Excel workbook."""
        self.add(f"{stem}.csv", csv_bytes(table))
        self.add(f"{stem}.xlsx", workbook_bytes(table))

    def publish(self, facts: dict[str, object]) -> list[str]:
        """Replace the earlier run's files, except open or edited ones. Return the warnings.

        All that needs room on the disk is done first, so a full disk leaves the earlier run whole.
        """
        waiting, is_new = self.folder / WAITING_FOLDER, not self.folder.exists()
        try:
            with file_errors(self.folder):
                waiting.mkdir(parents=True, exist_ok=True)
                for number, name in enumerate(self.files):
                    shutil.copyfile(self.stage / name, waiting / str(number))
                renamed = self.replace_files(waiting, facts)
        finally:
            shutil.rmtree(waiting, ignore_errors=True)
            with suppress(OSError):
                if is_new:
                    self.folder.rmdir()  # if it is still empty
        return [text("marks.kept", file=name, other=other) for name, other in renamed.items()]

    def replace_files(self, waiting: Path, facts: dict[str, object]) -> dict[str, str]:
        """Move the numbered new files to their places. Return those that got another name."""
        earlier: dict[str, int] = {}
        with suppress(Problem):  # a file that was added during the run is not touched
            earlier = dict(read_run(self.folder, self.kind)["files"])
        earlier = {n: crc for n, crc in earlier.items() if is_inside(self.folder, n)}
        self.write_run({**facts, "files": {**self.files, **earlier}})  # in case of a crash
        kept = {name: crc for name, crc in earlier.items() if not self.remove(name, crc)}
        renamed, written = {}, {}
        for number, (name, checksum) in enumerate(self.files.items()):
            target = self.free_name(name)
            if target != name:
                renamed[name] = target
            (self.folder / target).parent.mkdir(parents=True, exist_ok=True)
            rename_over(waiting / str(number), self.folder / target)
            written[target] = checksum
        self.write_run({**facts, "files": {**kept, **written}, "renamed": renamed})
        return renamed

    def remove(self, name: str, checksum: int) -> bool:
        """Delete a file unless it is open or was edited. Return whether it is gone."""
        path = self.folder / name
        if not can_write(path) or zlib.crc32(path.read_bytes()) != checksum:
            return False
        with suppress(OSError):
            path.unlink()
            for folder in list(Path(name).parents)[:-1]:
                (self.folder / folder).rmdir()  # if it is empty
        return not path.exists()

    def free_name(self, name: str) -> str:
        """Return the name, with a number such as " (2)" added if that file exists."""
        stem, ending = os.path.splitext(name)
        names = (f"{stem} ({n}){ending}" if n > 1 else name for n in count(1))
        return next(each for each in names if not os.path.lexists(self.folder / each))

    def write_run(self, facts: dict[str, object]) -> None:
        data = {"format": f"classroom-tetris {self.kind}", "version": VERSION, **facts}
        write_bytes(self.folder / RUN_FILE, json.dumps(data).encode())


def check_writable(folder: Path) -> None:
    """Make and remove a file. On Windows, tempfile would try for hours if access is denied."""
    probe = folder / f".tetris-{os.urandom(6).hex()}"
    open(probe, "xb").close()
    probe.unlink()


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
