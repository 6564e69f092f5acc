"""Find the file that has a student's functions, and check it.

Marking, the Lab, `lab check` and the hand-in all use check_best(), so they give the same mark.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Iterable

from course.assignment.settings import ASSIGNMENT_IN_COMMENTS, DEFAULT, Assignment
from course.checker.check_file import check_file_job
from course.checker.mark import Report, mark_to_compare
from course.checker.program_files import program_sources
from course.submissions.project_folder import code_files, name_in, project_folder
from course.submissions.python_files import (
    MAX_FILES_TRIED,
    Source,
    candidates_among,
    counting_in_project,
    importers_of,
)
from course.support.jobs import Job
from course.support.source_files import read_source
from engine.problem import Problem


def check_best(
    candidates: list[Source],
    sources: list[Source],
    assignment: Assignment,
    top: Path | None,
    is_own: bool = False,
) -> Job[tuple[Source, Report]]:
    """Check the candidates, and then the other sources that import them. Return the best one."""
    first, reports = candidates[:MAX_FILES_TRIED], {}
    for source in first + importers_of(first, sources):
        reports[source] = yield from check_file_job(source.path, assignment, top, is_own)
        if reports[source].mark == 100:
            break
    best = max(reports, key=lambda source: mark_to_compare(reports[source]))
    return best, reports[best]


# Do the same with a program where its author keeps it.


def check_program(main: Path, assignment: Assignment, others: Iterable[Path] = ()) -> Job[Report]:
    """Check the functions of the program that a main file starts, or of the other files."""
    candidates, sources = own_candidates(main, assignment, others)
    top = top_of(main, candidates[0].path)
    _, report = yield from check_best(candidates, sources, assignment, top, is_own=True)
    report.main = main
    return report


def own_candidates(
    main: Path, assignment: Assignment, others: Iterable[Path] = ()
) -> tuple[list[Source], list[Source]]:
    """Return the files that may have the functions, and all that count, as marking chooses them."""
    if folder := project_folder(main):
        with suppress(Problem):  # the hand-in says what is wrong with the project
            others = code_files(folder)
    first, *rest = sources_of(main, others)
    sources = counting_in_project(first, [first, *rest], assignment.marks)
    found = candidates_among(sources, assignment.marks, first)
    return found or sources[:1], sources


def sources_of(main: Path, others: Iterable[Path]) -> list[Source]:
    """Return a main file, even if it cannot be read, the files that it imports, and the others."""
    codes = {main: "", **program_sources(main)}
    for path in others:
        with suppress(Problem):
            codes[path] = read_source(path)
    return [Source(name_in(main.parent, path), path, code) for path, code in codes.items()]


def top_of(main: Path, checked: Path) -> Path | None:
    """Return the folder that a checked file may read, if that is more than its own."""
    return project_folder(main) or (None if checked.parent == main.parent else main.parent)


def assignment_file(main: Path) -> Path:
    """Return the file of a program that was made from the starter, or else the main file."""
    for source in sources_of(main, []) + own_candidates(main, DEFAULT)[0]:
        if ASSIGNMENT_IN_COMMENTS.search(source.code + "\n"):
            return source.path
    return main
