"""Find the file that counts among a student's work, check it, and note any doubt about its mark."""

from __future__ import annotations

import ast
import hashlib
import json
import re
import sys
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.assignment.settings import Assignment, assignment_in_comments, rounded
from course.assignment.starter import starter_text
from course.checker.check_file import start_up_error
from course.checker.mark import Report
from course.checker.report_text import load_error
from course.checker.statements import digests_of
from course.gradebook.records import MarksRow
from course.hints import describe
from course.hints.choose_from_source import SYNTAX_ERROR
from course.submissions.find_functions import check_best
from course.submissions.match_students import is_named_after_classmate
from course.submissions.python_files import CodeFolder, Source, error_line, short_list
from course.submissions.results_folder import ResultsFolder
from course.submissions.roster import Roster
from course.support.jobs import Job
from course.support.our_files import file_bytes, source_names
from course.support.short_text import shortened
from course.support.source_files import is_stub, parse
from engine.problem import Problem

CHECKER_FILES = re.compile(  # those that can change a mark or its hints
    r"""engine/(\w+|tracing/type_checks)\.py
    |course/(assignment|checker|hints)/(?!assignment_form|own_page|commands|handout|run_script|draw_board)
    |course/submissions/(python_files|find_functions|project\.|unpack|match_students)
    |course/support/(source_files|patches)
    |course/gradebook/check_work""",
    re.VERBOSE,
)
RESULT_FIELDS = (
    "mark", "counted", "file", "program", "code", "functions", "points", "error", "doubts",
    "mistakes", "fingerprint", "digests", "is_for_other_assignment", "details",
)  # fmt: skip
OTHER_NAMES = ("near_name", "is_method", "is_nested")  # the hints for a function that is misplaced


@lru_cache(maxsize=None)
def checker_digest() -> str:
    """Return a digest of our own code that can change a mark, and of Python's version."""
    files = [file_bytes(name) for name in sorted(source_names()) if CHECKER_FILES.match(name)]
    code = b"".join(files).replace(b"\r", b"")
    return hashlib.sha256(code).hexdigest() + str(sys.version_info[:2])


def stamp_of(row: MarksRow, assignment: Assignment, checker: str) -> str:
    facts = [work.digest for work in row.works], row.chosen, assignment.checked_part(), checker
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def check_work(
    row: MarksRow, assignment: Assignment, roster: Roster, output: ResultsFolder, folder: Path
) -> Job[None]:
    """Replace a row's results. If the latest work has no code, the one before it counts."""
    blank, stamp = MarksRow(row.person, row.slug), stamp_of(row, assignment, checker_digest())
    vars(row).update({name: getattr(blank, name) for name in RESULT_FIELDS}, stamp=stamp)
    row.notes = {kind: row.notes[kind] for kind in row.notes if kind == "not_on_roster"}
    for number, work in enumerate(row.works_to_try()):
        with closing(CodeFolder(folder / f"code{number}")) as code:
            yield from code.fill(work, output.lasting_folder(work.folder))
            row.stamp = row.stamp if code.is_whole else "partly"  # so the next marking tries again
            chosen = code.source_named(row.chosen[1]) if row.chosen[1:] else None
            candidates = [chosen] if chosen else own_candidates(row, code, assignment, roster)
            if not candidates:
                if "classmates_file" in row.doubts:
                    row.notes.setdefault("unreadable", text("note.only_classmates"))
                row.notes = {**code.notes(None, []), **row.notes}
                continue
            sources = [] if chosen else code.counting(assignment.marks)
            best, report = yield from check_best(candidates, sources, assignment, code.folder)
            row.notes = {**code.notes(best, candidates), **row.notes}
            if number:
                row.notes["unreadable"] += " " + text("note.earlier_counts")
            program = code.program_of(best)
            row.counted, row.program = work.folder, program.name
            row.code = output.add_code(row.slug, best, code)
            record_report(row, best, report, output)
            note_classmates_project(row, code, roster)
            is_known = row.error or (program is best and report.starts_well)
            if not is_known and row.is_checked and "syntax_error" not in row.doubts:
                yield from try_starting(row, program, code.folder)
            return


def own_candidates(
    row: MarksRow, code: CodeFolder, assignment: Assignment, roster: Roster
) -> list[Source]:
    """Return the files to try. One named after a classmate counts only if there is no other.

    One in a classmate's folder never counts, unless the teacher chooses it.
    """

    def is_theirs(name: str) -> bool:
        return is_named_after_classmate(name, row.person, roster)

    candidates = code.candidates(assignment.marks)
    theirs = [each for each in candidates if is_theirs(each.name)]
    if theirs and row.is_on_roster:
        files = short_list([source.name for source in theirs])
        row.doubts["classmates_file"] = text("note.classmates", files=files)
        candidates = [each for each in candidates if not is_theirs(each.name.rpartition("/")[0])]
    return [source for source in candidates if source not in theirs] or candidates


def note_classmates_project(row: MarksRow, code: CodeFolder, roster: Roster) -> None:
    """Raise a doubt if a project file names another student of the roster."""
    for stated in code.projects.values() if row.is_on_roster else []:
        if is_named_after_classmate(f"{stated.id}_{stated.name}.py", row.person, roster):
            who = shortened(f"{stated.id} {stated.name}", 80)
            row.doubts["classmates_file"] = text("note.classmates_project", who=who)


def record_report(row: MarksRow, source: Source, report: Report, output: ResultsFolder) -> None:
    row.mark, row.file, row.functions = report.mark, source.name, report.statuses
    row.digests = digests_of(source.code, report.assignment)
    if report.error_log:
        row.notes["not_checked"] = text("note.not_checked", log=report.error_log)
        return
    row.points = {name: rounded(report.points(name)) for name in report.statuses}
    row.error = " ".join(load_error(report)).replace(str(report.file), row.file) or None
    if report.notes:
        lines = ", ".join(str(note.line) for note in report.notes)
        row.notes["outside_functions"] = text("note.outside", lines=lines)
    row.doubts.update(doubts_about(report, source.code, row.error))
    row.fingerprint, row.details = report.fingerprint, f"checks/{row.slug}-{row.stamp}.json"
    output.add_lasting(row.details, json.dumps(report.to_data()).encode())
    for function, failure in report.failures.items():
        case = failure.case.name if failure.case and failure.hint == "steps" else ""
        row.mistakes.append([function, failure.hint, case])
    with suppress(Problem):
        theirs = assignment_in_comments(source.code) or report.assignment
        ours = report.assignment.for_students().checked_part()
        row.is_for_other_assignment = theirs.for_students().checked_part() != ours


def doubts_about(report: Report, code: str, error: str | None) -> dict[str, str]:
    """Return why a teacher might give this file another mark than the checker has."""
    failures = [report.load_failure, *report.failures.values()]
    if any(each and each.hint == "nonsense" for each in failures):
        return {"disturbs_the_check": text("note.disturbs_the_check")}
    if error:
        return {"syntax_error" if SYNTAX_ERROR.search(error) else "does_not_start": error}
    doubts = {}
    for each in [*report.notes, *report.failures.values()]:
        if each.hint == "fenced":
            doubts["refused"] = text("note.refused", error=each.message)
    if hidden := [name for name, each in report.failures.items() if each.hint == "hidden_case"]:
        doubts["hidden_cases"] = text("note.hidden_cases", names=", ".join(hidden))
    for note in report.notes:  # in a file that it imports
        if SYNTAX_ERROR.match(note.message):
            doubts["syntax_error"] = " ".join(describe.facts(note))
    if any(failure.hint == "given_missing" for failure in report.failures.values()):
        doubts["given_missing"] = text("note.given_missing")
    misplaced = [name for name, why in report.reasons.items() if why.hint in OTHER_NAMES]
    if misplaced:
        doubts["other_names"] = text("note.other_names", names=", ".join(misplaced))
    elif set(report.statuses.values()) == {"missing"} and not doubts:
        if own := own_function_names(code):
            doubts["other_names"] = text("note.own_names", names=short_list(own))
        else:
            doubts["nothing_written"] = text("note.nothing_written")
    return doubts


def own_function_names(code: str) -> list[str]:
    """Return the names of the functions and methods in a file that are not from the starter."""
    given = {*re.findall(r"def (\w+)", starter_text()), *FUNCTIONS, "remove_full_rows", "__init__"}
    functions = [node for node in ast.walk(parse(code, "")) if isinstance(node, ast.FunctionDef)]
    return [node.name for node in functions if node.name not in given and not is_stub(node)]


def try_starting(row: MarksRow, program: Source, top: Path) -> Job[None]:
    line = error_line(program.code)
    error = f"{program.name}:{line}: SyntaxError" if line else ""
    if error := error or (yield from start_up_error(program.path, top)):
        row.doubts["does_not_start"] = text("note.does_not_start", error=error)
