"""Read folders and zip files in the same way. Never create a file with a name from an archive."""

from __future__ import annotations

import io
import os
import re
import sys
import unicodedata
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Callable, NamedTuple

from common.files import KB, decode
from course.support.source_files import existing_file
from engine.problem import Problem

UTF_8_FLAG = 0x800
# Systems, editors and virtual environments create these. They are not a student's work.
JUNK = {
    "__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini",
}  # fmt: skip
# A project keeps its other names that begin with a dot, since its program may read them.
CLUTTER = re.compile(
    r"(?i)\.(git|hg|svn|idea|vs|vscode|venv|ds_store|ipynb_checkpoints|\w+_cache)|(\._|\.~|~\$).*"
)
VENV_FOLDERS = {"bin", "include", "lib", "lib64", "scripts", "share"}

ENDINGS = (".py", ".py.txt")  # Notepad often adds .txt
ARCHIVES = (".zip", ".rar", ".7z")


class Item(NamedTuple):
    """A file, which can be opened, or a folder, which can be listed."""

    name: str
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    listing: Callable[[], list[Any]] = list
    site_name: str = ""  # its name in the export, if a course site has renamed it


def without_junk(names: list[str]) -> list[str]:
    """Filter the names in one folder, keeping those that may be a student's work.

    >>> without_junk(["a.py", ".git", "__pycache__", "Lib", "pyvenv.cfg"])
    ['a.py', 'pyvenv.cfg']
    """
    return [name for name in without_clutter(names) if not name.startswith(".")]


def without_clutter(names: list[str]) -> list[str]:
    """Filter the names in one folder of a project.

    >>> without_clutter([".best", ".git", ".mypy_cache", "._a.py", "~$report.docx"])
    ['.best']
    """
    if "pyvenv.cfg" in names:  # a virtual environment; the student's scripts may be beside it
        names = [name for name in names if name.lower() not in VENV_FOLDERS]
    return [name for name in names if name.lower() not in JUNK and not CLUTTER.fullmatch(name)]


def contents(folder: Item, with_dots: bool = False) -> list[Item]:
    """Return the items in a folder, sorted by name and without junk files."""
    items: list[Item] = folder.listing()
    wanted = set((without_clutter if with_dots else without_junk)([item.name for item in items]))
    return sorted((item for item in items if item.name in wanted), key=lambda item: item.name)


def long_path(path: Path) -> Path:
    """Return a path under which Windows allows more than 260 characters. Never show it."""
    name = os.path.abspath(path)
    if sys.platform != "win32" or name.startswith("\\\\?\\"):
        return path
    return Path("\\\\?\\UNC" + name[1:] if name.startswith("\\\\") else "\\\\?\\" + name)


def item_at(path: Path) -> Item:
    """Return the Item for a file or folder on the disk."""
    name = unicodedata.normalize("NFC", decode_names([os.fsencode(path.name)])[0])
    path, size = long_path(path), 0
    if os.path.isdir(path):
        return Item(name, listing=partial(list_folder, path))
    with suppress(OSError):  # it has just gone. Opening it will tell its owner, and nobody else.
        size = os.path.getsize(path)
    return Item(name, size, lambda: open(path, "rb"))  # noqa: SIM115


def list_folder(path: Path) -> list[Item]:
    """List the regular files and the subfolders of a folder.

    A symbolic link could lead to another student's work, and a device or a pipe might never end.
    """
    with os.scandir(path) as found:
        not_links = [each for each in found if not each.is_symlink()]
    return [item_at(Path(each.path)) for each in not_links if each.is_dir() or each.is_file()]


def decode_names(names: list[bytes]) -> list[str]:
    """Decode file names, all at once: a short GBK name by itself can look like UTF-8.

    >>> decode_names(["学平".encode("gbk"), "作业".encode("gbk")])
    ['学平', '作业']
    """
    lines = b"".join(re.sub(rb"[\0\r\n]", b"_", name) + b"\n" for name in names)
    try:
        return decode(lines).split("\n")[:-1]
    except Problem:  # the zip format's own encoding has a character for every byte
        return lines.decode("cp437").split("\n")[:-1]


def open_zip(file: IO[bytes], max_listing: int) -> Item:
    """Open a zip file as a folder. Refuse it if its list of files is over `max_listing` bytes."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 66 * KB))
    last_record = file.read().rpartition(b"PK\5\6")[2]
    try:
        if zipfile.is_zipfile(file) and int.from_bytes(last_record[8:12], "little") > max_listing:
            raise Problem("zip_too_long")
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError, OSError):
        raise Problem("not_a_zip") from None
    return Item("", listing=partial(list_tree, tree_of(archive)))


def tree_of(archive: zipfile.ZipFile) -> dict[str, Any]:
    """Return a dictionary of a zip file's Items, with another dictionary for each folder.

    A folder's key ends with /, so a file may have the same name.
    """
    unmarked = [info for info in archive.infolist() if not info.flag_bits & UTF_8_FLAG]
    names = dict(zip(unmarked, decode_names([i.orig_filename.encode("cp437") for i in unmarked])))
    top: dict[str, Any] = {}
    for info in archive.infolist():
        tree, name = top, unicodedata.normalize("NFC", names.get(info, info.orig_filename))
        *folders, last = name.replace("\\", "/").split("/")
        for folder in folders[:100]:
            if folder not in ("", ".", ".."):
                tree = tree.setdefault(folder + "/", {})
        if last:
            opener = partial(open_member, archive, info)
            tree[f"{last}\0{info.header_offset}"] = Item(last, info.file_size, opener)
    return top


def open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    """Open a file inside a zip. Refuse a password or an unusual compression method."""
    if info.flag_bits & 1:
        raise Problem("has_password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Problem("odd_zip")
    return archive.open(info)


def list_tree(tree: dict[str, Any]) -> list[Item]:
    """Return the Items in one folder of the tree that tree_of() built."""
    return [
        Item(name[:-1], listing=partial(list_tree, each)) if isinstance(each, dict) else each
        for name, each in tree.items()
    ]


def existing_code(path: Path) -> Path:
    """Return a file that is to be read as Python. Only marking opens archives and notebooks."""
    if path.suffix.lower() in (*ARCHIVES, ".ipynb"):
        raise Problem("use_mark", file=existing_file(path))
    return existing_file(path)
