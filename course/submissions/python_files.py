"""Find the Python code in a student's files and notebooks, and make a copy that can be run."""

from __future__ import annotations

import hashlib
import json
import re
import textwrap
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Iterable, NamedTuple
from unicodedata import normalize

from common.files import KB, MB, decode, file_errors, read_bytes
from common.source import FILES
from common.texts import explain, text
from course.checker.program_files import program_sources
from course.submissions import project
from course.submissions.unpack import ARCHIVE, Work, free_place
from course.support import PROJECT_FILE
from course.support.jobs import BUSY, Job
from course.support.source_files import MAX_BYTES, PARSING, decode_source, encode_source
from engine.problem import Problem

MAX_FILES_TRIED, MAX_NOTEBOOK = 10, 32 * MB
MAX_CODE = 32 * MB  # of one student, all of which is kept in memory
MAX_DATA_FILE = 32 * MB  # a larger file is not there when the student's code is checked
PYTHON_NAME = re.compile(r"(.*?)\.(?:pyw?|ipynb)(?:\.txt|\.py)*", re.I)
PYTHON_LINE = re.compile(r"(?m)^(?:def \w+ *[(（]|from [\w.]+ import |import \w+$)")
STARTS_ITSELF = re.compile(r"__main__|mainloop\(|^\w+\(\)", re.MULTILINE)
DOCUMENT = re.compile(r"\A\s*(?:<|\{\\rtf|%PDF)|^```", re.MULTILINE)
NO_CHECKS_LINE = "# tetris: no checks"
NO_CHECKS = re.compile(rf"(?m)^{NO_CHECKS_LINE} *$")

MAX_COMMANDS = 100  # in one cell
COMMAND = re.compile(r"(\s*)(?:[%!?].*|[\w.*%]+\s*\?\??\s*)")  # %pip, !ls, print?
RUN_COMMAND = re.compile(r"%run\s+(?:-i\s+)?(?:\./)?([^\W\d]\w*)(?:\.py)?\s*")  # %run helpers.py
ASSIGNED_COMMAND = re.compile(r"(\s*[\w., ]+=)\s*[%!].*")  # files = !ls


class Source(NamedTuple):
    """A Python file that a student submitted."""

    name: str  # the name that the student gave it, with its folders
    path: Path  # in the temporary folder
    code: str
    skipped_cells: tuple[int, ...] = ()  # of a notebook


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


class CodeFolder:
    """A temporary copy of a student's work that Python can run, and the code that is in it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: list[Source] = []
        self.files: list[Path] = []  # all that have been saved, with the data files
        self.others: list[str] = []  # the names of files that hold no Python
        self.projects: dict[str, project.Project] = {}  # by their folders, such as "" or "week5/"
        self.problem_notes: list[str] = []
        self.is_whole = True  # False if a file could not be reached, as when a scanner holds it

    def fill(self, work: Work, originals: Path) -> Job[None]:
        """Copy a student's files from the folder that holds them. Code becomes plain .py files."""
        self.problem_notes += work.problems
        for name, stored in work.files.items():
            if name.rpartition("/")[2] == PROJECT_FILE:
                with suppress(Problem):  # then the files are taken as loose ones
                    data = read_bytes(originals / stored, project.MAX_BYTES)
                    self.projects[name[: -len(PROJECT_FILE)]] = project.parse_project(data)
        for name, stored in work.files.items():
            yield BUSY
            try:
                self.add(name, originals / stored)
            except Problem as problem:
                if problem.name == "disk_full":
                    raise
                self.is_whole &= problem.name not in ("no_such_file", "file_error")
                problem.facts.pop("file", None)
                self.problem_notes.append(f"{name}: {explain(problem)}")

    def add(self, name: str, original: Path) -> None:
        data, code, skipped_cells = read_file(name, original)
        if name.startswith(tuple(self.projects)) and not PYTHON_NAME.fullmatch(name):
            code = None
        if code and len(code) + sum(len(each.code) for each in self.sources) > MAX_CODE:
            raise Problem("too_big", most=MAX_CODE // KB)
        *folders, file = name.split("/")
        named = PYTHON_NAME.fullmatch(file)
        if data is not None and not named:
            self.save([*folders, file], data)
        if code is not None:
            stem = named[1] if named else file.rsplit(".", 1)[0]
            place = self.save([*folders, f"{stem}.py"], encode_source(code, like=b""))
            self.sources.append(Source(name, place, code, skipped_cells))
        elif not ARCHIVE.fullmatch(file):  # an archive that was kept has its own note
            self.others.append(name)

    def save(self, path: list[str], data: bytes) -> Path:
        with file_errors(self.folder):
            place = free_place(self.folder, path, keeps_names=bool(self.projects))
            place.write_bytes(data)
        self.files.append(place)
        return place

    def source_named(self, name: str) -> Source | None:
        return next((source for source in self.sources if source.name == name), None)

    def stated_mains(self) -> dict[str, Source]:
        """Return the main file of each project by the project's folder, the outermost first."""
        mains = {}
        for folder in sorted(self.projects, key=len):
            if main := self.source_named(normalize("NFC", folder + self.projects[folder].main)):
                mains[folder] = main
        return mains

    def program_of(self, source: Source) -> Source:
        """Return the file that starts the program. Only for loose files is that a guess."""
        for folder, main in reversed(self.stated_mains().items()):
            if source.name.startswith(folder):
                return main
        outside = [each for each in self.sources if imports_package_of(each, source)]
        files = [source, *importers_of([source], self.sources), *outside]
        return next((each for each in files if STARTS_ITSELF.search(each.code)), source)

    def counting(self, functions: Iterable[str]) -> list[Source]:
        """Return the files that may get the mark: all loose ones, and some of each project's."""
        sources = self.sources
        for folder, main in self.stated_mains().items():
            if main in sources:  # or else it is a backup inside another project
                inside = [each for each in sources if each.name.startswith(folder)]
                unused = set(inside) - set(counting_in_project(main, inside, functions))
                sources = [each for each in sources if each not in unused]
        return sources

    def candidates(self, functions: Iterable[str]) -> list[Source]:
        """Return the files that may define these functions. If none does, one shows why."""
        main = list(self.stated_mains().values())[:1]
        found = candidates_among(self.counting(functions), functions, *main)
        if found or any(map(is_project_file, self.sources)):
            return found
        return main or sorted(self.sources, key=lambda source: -len(source.code))[:1]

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

    def close(self) -> None:
        """Free the memory that the lines of these files have taken since their check."""
        for source in self.sources:
            FILES.pop(str(source.path), None)


def counting_in_project(
    main: Source, sources: list[Source], functions: Iterable[str]
) -> list[Source]:
    """Return the program that a main file starts, or all files if it has none of the functions.

    A main file whose checks are off is a copy with extras, so the other files count then too.
    """
    paths = {main.path}
    program = [main]
    for source in program:  # the list grows as we go
        if error_line(source.code):  # its imports can only be read as words
            for other in imported_by(source, sources):
                paths.update(program_sources(other.path))
        elif source is main:
            paths.update(program_sources(main.path))
        program += [each for each in sources if each.path in paths and each not in program]
    is_the_work = candidates_among(program, functions) and not NO_CHECKS.search(main.code)
    return [each for each in sources if each in program] if is_the_work else sources


def candidates_among(
    sources: list[Source], functions: Iterable[str], main: Source | None = None
) -> list[Source]:
    """Return the files that may define these functions, the most likely first."""
    student_files = [source for source in sources if not is_project_file(source)]
    defines = re.compile(rf"(?m)^[ \t]*(?:def +|(?=\w+ *=))({'|'.join(functions)})\b")
    counts = {source: len(set(defines.findall(source.code))) for source in student_files}
    found = [source for source in student_files[::-1] if counts[source]]
    found.sort(key=lambda source: (-counts[source], source is not main))
    if len(found) > 1 and counts[found[0]] < len(list(functions)):  # spread over several files?
        found += importers_of(found[:MAX_FILES_TRIED], sources)
    by_code: dict[str, Source] = {}  # of files with the same code, the first is enough
    for source in found[:200]:
        by_code.setdefault(source.code, source)
    return list(by_code.values())


def importers_of(candidates: list[Source], sources: list[Source]) -> list[Source]:
    """Return the other files that import one of these. A package works only through those."""
    others = [each for each in sources if each not in candidates]
    found = [each for each in others if imported_by(each, candidates)]
    return [each for each in found if not is_project_file(each)][:MAX_FILES_TRIED]


def imported_by(source: Source, others: list[Source]) -> list[Source]:
    """Return the files among `others` that `source` imports."""
    names = imported_words(source)
    near = [other for other in others if source.path.parent in other.path.parents]
    return [other for other in near if other is not source and other.path.stem in names]


def imports_package_of(source: Source, other: Source) -> bool:
    packages = [folder for folder in other.path.parents if folder.parent == source.path.parent]
    return bool(packages) and packages[0].name in imported_words(source)


def imported_words(source: Source) -> set[str]:
    lines = re.findall(r"(?m)^[ \t]*(?:from|import) .*", source.code)
    return set(re.findall(r"\w+", " ".join(lines)))


def short_list(names: list[str]) -> str:
    """Join the first five names with commas, and add "…" if there are more."""
    return ", ".join([*names[:5], "…"] if len(names) > 5 else names)


def read_file(name: str, path: Path) -> tuple[bytes | None, str | None, tuple[int, ...]]:
    """Return a file's bytes unless it is very large, its code if it has any, and skipped cells."""
    is_named = bool(PYTHON_NAME.fullmatch(name))
    max_code = MAX_NOTEBOOK if ".ipynb" in name.lower() else MAX_BYTES
    with file_errors(path):
        if not is_named and path.stat().st_size > MAX_DATA_FILE:
            return None, None, ()
    data = read_bytes(path, max_code if is_named else MAX_DATA_FILE)
    try:
        content = decode_source(data) if len(data) <= max_code else ""
        sign_of_notebook = '"cells"' if is_named else '"cell_type"'  # a saved board has cells too
        if content.lstrip().startswith("{") and sign_of_notebook in content:
            return (data, *notebook_code(decode(data)))
    except Problem:
        if is_named:
            raise
        return data, None, ()
    is_python = is_named or (PYTHON_LINE.search(content) and not DOCUMENT.search(content))
    return data, content if is_python else None, ()


# Read the code of a Jupyter notebook as Jupyter runs it: one cell at a time.


def notebook_code(content: str) -> tuple[str, tuple[int, ...]]:
    """Return the joined code cells, and the numbers of those that are skipped as invalid."""
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell.get("cell_type") == "code"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Problem("damaged", error=error) from None
    codes = [cell_code(source.replace("\r\n", "\n")) for source in sources]
    skipped = tuple(number for number, code in enumerate(codes, start=1) if code is None)
    return "\n\n".join(code for code in codes if code is not None) + "\n", skipped


def cell_code(cell: str) -> str | None:
    """Return a cell as Python, or None. Only a line that Python rejects is ever changed.

    >>> print(cell_code("!pip list\\nx = (7\\n%2)"))
    pass  # !pip list
    x = (7
    %2)
    """
    lines = (textwrap.dedent(cell) if error_line(cell) else cell).split("\n")
    for _ in range(MAX_COMMANDS):
        number = error_line("\n".join(lines))
        if not number:
            return "\n".join(lines)
        line = lines[number - 1]
        if found := RUN_COMMAND.fullmatch(line):
            lines[number - 1] = f"from {found[1]} import *  # {line.strip()}"
        elif found := COMMAND.fullmatch(line):
            lines[number - 1] = f"{found[1]}pass  # {line.strip()}"
        elif found := ASSIGNED_COMMAND.fullmatch(line):
            lines[number - 1] = f"{found[1]} None  # {line.strip()}"
        else:
            break
    return None


def error_line(code: str) -> int:
    """Return the number of the line at which Python rejects some code, or 0 if it accepts it."""
    with PARSING, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(code, "cell", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            return min(getattr(error, "lineno", 0) or 1, code.count("\n") + 1)
    return 0
