"""Find all the files of a student's program: its project, or what a loose file is seen to use."""

from __future__ import annotations

import ast
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from common.files import MB, file_errors, read_bytes
from course.assignment.starter import is_player
from course.checker.program_files import program_sources
from course.hand_in.loose_file import lacking_files, names_in, seen_names
from course.submissions.project import Project
from course.submissions.project_folder import (
    CODE_ENDINGS,
    MAX_FILES,
    name_in,
    project_folder,
    project_names,
    read_project,
)
from course.support.source_files import parse, read_source
from engine.problem import Problem

MAX_BYTES = 100 * MB


class Program(NamedTuple):
    """A main file and all that belongs to it."""

    main: Path
    sources: dict[str, str]  # each Python file, named from the main file's folder. That is first.
    trees: dict[str, ast.Module]
    folder: Path
    names: list[str]  # of all the files, from `folder`. An empty folder's name ends with "/".
    project: Project  # a loose file has one too, which is not stored
    is_loose: bool
    lacks: dict[str, str]  # a name in the code, and why no such file is taken: see lacking_files()

    @property
    def files(self) -> dict[str, Path]:
        return {name: self.folder / name for name in self.names}

    @property
    def is_for_contest(self) -> bool:
        return is_player(self.sources[self.main.name])


def find_program(main: Path, folder: Path | None = None) -> Program:
    """Return a program. `folder` is taken as its project, even without a project file.

    Raise Problem if the main file, or one that it imports, has a syntax error.
    """
    main = Path(os.path.abspath(main))
    read_source(main)
    sources = {name_in(main.parent, path): code for path, code in program_sources(main).items()}
    trees = {name: checked_tree(code, name) for name, code in sources.items()}
    named = names_in(list(trees.values()))
    if not (folder := folder or project_folder(main)):
        names = seen_names(main.parent, list(sources), named)
        lacks = lacking_files(named, names)
        return Program(main, sources, trees, main.parent, names, Project(main.name), True, lacks)
    folder = Path(os.path.abspath(folder))
    project = read_project(folder)._replace(main=name_in(folder, main))
    imported = [name_in(folder, main.parent / name) for name in sources]
    names = list(dict.fromkeys([*imported, *project_names(folder)]))
    for name in names[len(imported) :]:
        if name.lower().endswith(CODE_ENDINGS) and name not in project.left_out:
            with suppress(Problem):  # an unfinished script is handed in all the same
                code, key = read_source(folder / name), name_in(main.parent, folder / name)
                trees[key], sources[key] = checked_tree(code, key), code
    lacks = {name: why for name, why in lacking_files(named, names).items() if why != "listed"}
    for name in list(lacks):
        if name.startswith("../") and name_in(folder, main.parent / name) in names:
            del lacks[name]  # it lies above the main file, but in the project
    return Program(main, sources, trees, folder, names, project, False, lacks)


def imported_part(program: Program, *tested: Path) -> Program:
    """Return a program without the Python files that neither its main file nor these import."""
    paths = [path for start in (program.main, *tested) for path in program_sources(start)]
    folder = program.main.parent
    names = [name_in(folder, path) for path in paths if path.anchor == folder.anchor]
    sources = {name: code for name, code in program.sources.items() if name in names}
    return program._replace(sources=sources, trees={name: program.trees[name] for name in sources})


def checked_tree(code: str, name: str) -> ast.Module:
    try:
        compile(tree := parse(code, name), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason, line = getattr(error, "msg", str(error)), getattr(error, "lineno", None) or 1
        raise Problem("syntax_first", file=name, line=line, reason=reason) from None
    return tree


def read_all(files: dict[str, Path]) -> dict[str, bytes]:
    """Return the content of each file. Raise Problem if they are over a limit together."""
    sizes = {}
    for path in [path for name, path in files.items() if not name.endswith("/")]:
        with file_errors(path):
            sizes[path] = path.stat().st_size
    if len(sizes) > MAX_FILES or sum(sizes.values()) > MAX_BYTES:
        largest = max(sizes, key=lambda path: sizes[path])
        raise Problem("program_too_big", files=MAX_FILES, size=MAX_BYTES // MB, largest=largest)
    contents = {path: read_bytes(path, MAX_BYTES) for path in sizes}
    return {name: contents.get(path, b"") for name, path in files.items()}
