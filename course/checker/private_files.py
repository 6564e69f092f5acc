"""Let a program see only its own files, while everything that it writes goes to temporary copies.

Nothing is copied in advance, since the program may lie among 10,000 other files. A file is copied
when the program first changes it, and from then on the program sees only the copy.
"""

from __future__ import annotations

import builtins
import dbm
import glob
import importlib
import io
import os
import pathlib
import re
import shutil
import sys
from contextlib import suppress
from itertools import chain
from typing import Any, Callable, Iterable
from urllib.parse import unquote, urlsplit

WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | getattr(os, "O_TEMPORARY", 0)
DEVICES = {"/dev/null", "/dev/tty", "/dev/urandom", r"\\.\nul", r"\\.\con"}  # they keep nothing
READERS: list[Any] = [os.stat, os.lstat, os.access, os.path.exists, os.path.isfile, os.path.isdir]
WRITERS: list[Any] = [os.remove, os.unlink, os.mkdir, os.rmdir, os.truncate, os.chmod, os.utime]
DATABASE_ENDINGS = ("", ".db", ".dat", ".dir", ".pag", ".bak")  # of the files that shelve uses
real_open, real_stat, real_scandir, real_mkdir = open, os.stat, os.scandir, os.mkdir


class Places:
    """Some files and folders. `path in places` is true for each, and for all inside them."""

    def __init__(self, paths: Iterable[str]) -> None:
        both = [each for path in paths for each in (path, os.path.realpath(path))]
        self.names = list(dict.fromkeys(map(full_name, both)))
        self.starts = tuple(os.path.join(name, "") for name in self.names)

    def __contains__(self, path: Any) -> bool:
        name = full_name(path)
        return name in DEVICES or os.path.join(name, "").startswith(self.starts)

    def has_real(self, path: Any) -> bool:
        """Return whether a path is inside, and is not a link that leads out."""
        return path in self and (full_name(path) in DEVICES or os.path.realpath(path) in self)

    def leads_here(self, path: Any) -> bool:
        """Return whether a path is inside, or is a folder on the way to one of the places."""
        way = os.path.join(full_name(path), "")
        return path in self or any(start.startswith(way) for start in self.starts)


class Copies:
    """The files that the program has changed, each with the path of its temporary copy."""

    def __init__(self, visible: Places, temporary_folder: str) -> None:
        self.visible = visible  # all else seems not to exist, so it is the same on every computer
        self.top = os.path.join(os.path.normcase(temporary_folder), "")
        self.files: dict[str, str] = {}  # deleting a file deletes its copy, and keeps this entry
        self.folders: dict[str, str] = {}  # for each real folder, the one that holds its copies

    def for_reading(self, path: Any) -> Any:
        """Return the path from which a file should be read."""
        return self.files.get(full_name(path), path) if self.files else path

    def for_looking(self, path: Any) -> Any:
        """Return the path at which to look for a file's size or kind, or for whether it exists."""
        path = self.for_reading(path)
        is_seen = not full_name(path) or self.visible.leads_here(path)
        return path if is_seen else os.path.join(self.top, "nothing")

    def for_writing(self, path: Any) -> Any:
        """Return the path of a file's copy. The first call makes the copy."""
        name = full_name(path)
        if not name or os.path.join(name, "").startswith(self.top) or name in DEVICES:
            return path
        if name not in self.files:
            folder = self.folder_for(os.path.dirname(name))
            copy = os.path.join(folder, os.path.basename(os.path.abspath(os.fsdecode(path))))
            if os.path.isdir(name):
                os.makedirs(copy, exist_ok=True)
            elif os.path.isfile(name):
                shutil.copyfile(name, copy)
            self.files[name] = copy
        return self.files[name]

    def folder_for(self, name: str) -> str:
        if name in self.visible:
            real_stat(self.for_reading(name))  # without the folder, fail as the real call would
        if name not in self.folders:
            self.folders[name] = os.path.join(self.top, "temp", f"copies-{len(self.folders)}")
            real_mkdir(self.folders[name])
        return self.folders[name]

    def entries(self, path: Any = ".") -> Any:
        """List a folder as os.scandir does, with the new files and without the deleted ones."""
        name = full_name(path)
        if name not in self.folders:
            if name and name not in self.visible and self.visible.leads_here(name):
                return Entries([])  # it exists, as the way to a place, but shows nothing
            with suppress(FileNotFoundError):  # the program has made this folder itself
                if os.path.isdir(path):
                    return real_scandir(path)
            return real_scandir(self.for_reading(path))
        found: list[Any] = [CopyEntry(path, each) for each in real_scandir(self.folders[name])]
        with suppress(FileNotFoundError):  # the program has made this folder itself
            found += [each for each in real_scandir(path) if full_name(each) not in self.files]
        return Entries(sorted(found, key=lambda each: each.name))


class CopyEntry:
    """A copy's entry in a folder, with the path by which the program knows it."""

    def __init__(self, folder: Any, entry: os.DirEntry[str]) -> None:
        self.entry, self.path = entry, os.path.join(os.fsdecode(folder), entry.name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.entry, name)

    def __fspath__(self) -> str:
        return self.path


class Entries(chain):  # type: ignore[type-arg]
    """An iterator of entries that can be used in a `with` statement, like that of os.scandir."""

    def __enter__(self) -> Entries:
        return self

    def close(self, *details: object) -> None:
        """Do nothing, since nothing is open."""

    __exit__ = close


def full_name(path: Any) -> str:
    """Return the one name by which we know a file, or "" for an open file's number."""
    if not isinstance(path, (str, bytes, os.PathLike)):
        return ""
    return os.path.normcase(os.path.abspath(os.fsdecode(path)))


def database_file(database: Any) -> str:
    """Return the file that SQLite would open, or "" if the database is only in memory.

    >>> database_file("file:///C:/my%20game/a.db?mode=rwc"), database_file("file::memory:")
    ('C:/my game/a.db', '')
    """
    name = os.fsdecode(database)
    if name.startswith("file:"):
        name = re.sub(r"^/(?=\w:)", "", unquote(urlsplit(name).path))
    return "" if name == ":memory:" else name


def redirected(function: Callable[..., Any], choose: Callable[[Any], Any]) -> Callable[..., Any]:
    """Return a function that first replaces its path with the one that `choose` returns."""

    def call(path: Any, *arguments: Any, **keywords: Any) -> Any:
        if keywords.get("dir_fd") is None:  # or else the path starts at a folder that is open
            path = choose(path)
        return function(path, *arguments, **keywords)

    return call


def file_functions(copies: Copies) -> dict[Any, Callable[..., Any]]:
    """Return Python's functions for files, each with the function that takes its place."""
    read, write = copies.for_reading, copies.for_writing
    os_open, os_replace, os_rename, dbm_open = os.open, os.replace, os.rename, dbm.open

    def open_file(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        choose = write if set(mode) & set("wax+") else read
        return real_open(choose(file), mode, *arguments, **keywords)

    def open_low_level(path: Any, flags: int, *arguments: Any, **keywords: Any) -> Any:
        opener = redirected(os_open, write if flags & WRITE_FLAGS else read)
        return opener(path, flags, *arguments, **keywords)

    def open_shelf(file: Any, *arguments: Any, **keywords: Any) -> Any:
        first, *_ = [write(os.fsdecode(file) + ending) for ending in DATABASE_ENDINGS]
        return dbm_open(first, *arguments, **keywords)

    def remove_tree(path: Any, ignore_errors: bool = False, *others: Any, **more: Any) -> None:
        with suppress(OSError if ignore_errors else ()):  # type: ignore[arg-type]
            for name in os.listdir(path):
                inside = os.path.join(path, name)
                (remove_tree if os.path.isdir(inside) else os.remove)(inside)
            os.rmdir(path)

    return {
        **{function: redirected(function, copies.for_looking) for function in READERS},
        **{function: redirected(function, write) for function in WRITERS},
        real_open: open_file,
        os_open: open_low_level,
        dbm_open: open_shelf,
        shutil.rmtree: remove_tree,
        os_replace: lambda src, dst, **_: os_replace(write(src), write(dst)),
        os_rename: lambda src, dst, **_: os_rename(write(src), write(dst)),
        os.scandir: copies.entries,
        os.listdir: lambda path=".": [each.name for each in copies.entries(path)],
    }


def keep_files_private(visible: Places, temporary_folder: str) -> None:
    """Send all writing outside the temporary folder to copies inside it."""
    copies = Copies(visible, temporary_folder)
    replacements = file_functions(copies)
    owners: list[Any] = [builtins, io, os, os.path, shutil, dbm]
    owners.append(getattr(pathlib, "_normal_accessor", os))  # until 3.10, pathlib has its own
    owners.append(getattr(glob, "_StringGlobber", os))  # from 3.13 on, Path.glob has its own
    for owner in owners:
        for name in dir(owner):
            function = getattr(owner, name)
            if callable(function) and function in replacements:
                ours = replacements[function]
                setattr(owner, name, staticmethod(ours) if isinstance(owner, type) else ours)
    vars(os)["listxattr"] = lambda *arguments, **keywords: []  # shutil.copy2 asks for these
    if sys.platform == "win32":  # or shutil.copy2 would let Windows open the files
        vars(sys.modules["_winapi"]).pop("CopyFile2", None)

    with suppress(ImportError):  # SQLite opens its files itself, in C
        sqlite = importlib.import_module("_sqlite3")
        connect = sqlite.connect

        def connect_to_copy(database: Any, *arguments: Any, **keywords: Any) -> Any:
            if file := database_file(database):
                copy, query = copies.for_writing(file), str(database).partition("?")[2]
                is_uri = str(database).startswith("file:")
                database = f"{pathlib.Path(full_name(copy)).as_uri()}?{query}" if is_uri else copy
            return connect(database, *arguments, **keywords)

        vars(sqlite)["connect"] = connect_to_copy
