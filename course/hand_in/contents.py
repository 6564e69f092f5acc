"""Find all the files of a student's program, and none of the others that lie beside it."""

from __future__ import annotations

import ast
import os
import re
from itertools import islice
from pathlib import Path
from typing import Iterable, Iterator, NamedTuple

from common.files import MB, file_errors, read_bytes
from course.hand_in.file_names import ANY, Names, names_in
from course.running.program_files import program_sources
from course.support.source_files import read_source
from course.support.syntax_tree import parse
from engine.problem import Problem

MAX_FILES, MAX_BYTES = 2000, 100 * MB
DATA_FILE = re.compile(
    r"(?i)[^*\n]*\w\.(png|gif|ppm|jpe?g|bmp|ico|wav|mp3|ogg|txt|json|csv|dat|ini|db|ttf)"
)
CLUTTER = re.compile(r"(?i)(^|/)(\.|__pycache__|thumbs\.db$|desktop\.ini$)|\.exe$")
OUTSIDE = re.compile(r"[A-Za-z]:/|~?/|(.*/)?\.\.(/|$)")


class Program(NamedTuple):
    """A main file and all that it needs. Each name is relative to its folder, and has "/"."""

    main: Path
    sources: dict[str, str]  # the text of each Python file, the main one first
    trees: dict[str, ast.Module]
    data: list[str]
    missing: list[str]  # named in the code, but not there
    outside: list[str]  # named in the code by a path that leads out of the folder

    @property
    def files(self) -> dict[str, Path]:
        return {name: self.main.parent / name for name in [*self.sources, *self.data]}


def find_program(main: Path) -> Program:
    """Return a program. Raise Problem if it has a syntax error, or is over a limit."""
    main = Path(os.path.abspath(main))
    read_source(main)
    found = program_sources(main)
    sources = {path.relative_to(main.parent).as_posix(): code for path, code in found.items()}
    trees = {name: checked_tree(code, name) for name, code in sources.items()}
    names = names_in(list(trees.values()))
    known = {os.path.normcase(name) for name in sources}
    used = {os.path.normcase(name): name for name in used_files(main.parent, names)}
    data = sorted(name for key, name in used.items() if key not in known)
    needed = sorted(filter(DATA_FILE.fullmatch, names.all))
    outside = [name for name in needed if OUTSIDE.match(name) and not is_part_of(name, names.all)]
    there = {Path(name).name.lower() for name in [*data, *outside, *names.optional]}
    missing = [name for name in needed if Path(name).name.lower() not in there and ": " not in name]
    program = Program(main, sources, trees, data, missing, outside)
    check_limits(program.files.values())
    return program


def checked_tree(code: str, name: str) -> ast.Module:
    try:
        compile(tree := parse(code, name), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason, line = getattr(error, "msg", str(error)), getattr(error, "lineno", None) or 1
        raise Problem("syntax_first", file=name, line=line, reason=reason) from None
    return tree


def is_part_of(name: str, names: set[str]) -> bool:
    """Return whether a name such as "/a.png" is only what is added to the name of a folder."""
    return name[0] == "/" and any(
        other == name[1:] or other.endswith(name) for other in names - {name}
    )


def used_files(folder: Path, names: Names) -> Iterator[str]:
    """Yield the files in and under a folder that these names stand for."""
    for name in sorted(names.all | names.folders):
        top, _, last = name.rpartition("/")
        if OUTSIDE.match(name) or re.search('[\0-\x1f:"<>|?]', name) or len(name) > 200:
            continue
        paths: Iterable[Path] = []
        if ANY not in name and os.path.isfile(folder / name):
            paths = [folder / name] if "." in last or name in names.opened else []
        elif ANY not in name and name.strip("./") and name in names.folders:
            paths = (folder / name).rglob(ANY) if os.path.isdir(folder / name) else []
        elif ANY in name and top and ANY not in name.split("/")[0]:
            paths = folder.glob(name.replace("[", "[[]"))
        elif ANY in name and not top and re.search(r"\.\w+$", name):
            paths = files_like(folder, name, names.all)
        with file_errors(folder / top):
            for path in islice(filter(os.path.isfile, paths), MAX_FILES + 1):
                if not CLUTTER.search(relative := path.relative_to(folder).as_posix()):
                    yield relative


def files_like(folder: Path, name: str, strings: set[str]) -> Iterator[Path]:
    """Yield the files that fit a name such as "*.png", beside the main file.

    That may be a Desktop full of photos. So the unknown part must be one of the program's own
    strings, one character, or a small number.
    """
    pattern = re.compile("(.+?)".join(map(re.escape, name.split(ANY))), re.I)
    known = {each.lower() for each in strings}
    for file in os.listdir(folder):
        parts = found.groups() if (found := pattern.fullmatch(file)) else []
        if parts and all(p.lower() in known or re.fullmatch(r"[A-Za-z]|\d\d?", p) for p in parts):
            yield folder / file


def check_limits(paths: Iterable[Path]) -> None:
    sizes = {}
    for path in paths:
        with file_errors(path):
            sizes[path] = path.stat().st_size
    if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_BYTES:
        largest = max(sizes, key=lambda path: sizes[path])
        raise Problem("program_too_big", files=MAX_FILES, size=MAX_BYTES // MB, largest=largest)


def read_all(files: dict[str, Path]) -> dict[str, bytes]:
    check_limits(files.values())
    return {name: read_bytes(path, MAX_BYTES) for name, path in files.items()}
