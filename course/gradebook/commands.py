"""Run the commands `lab mark`, `lab grades` and `lab questions`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from cli import console
from cli.options import Options, allow_only, refuse, whole_number
from common.line_breaks import console_width, padded
from common.texts import text
from course.assignment.settings import load_assignment
from course.checker.child_process import OUR_ERROR_STATUS
from course.gradebook.book import Gradebook, next_undo, take_back
from course.gradebook.defence import FOLDER, ClassQuestions
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.fill_site import fill_site
from course.gradebook.grades import Grade, progress_line
from course.gradebook.mark_class import Marking
from course.gradebook.publish import reason_names, update_files, write_assistants_sheet
from course.hand_in.commands import assignment_of
from course.questions import wording
from course.questions.ask import Subject, questions_job
from course.questions.pages import FILES, Sheet, write_pages
from course.questions.question import Question
from course.submissions.archives import existing_code
from course.submissions.class_run import exit_status, warning_about, with_progress
from course.support.jobs import finish
from course.support.source_files import read_source
from engine.problem import Problem
from engine.rules import Rules


def mark(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["assignment", "roster", "out", "earlier"], "lab mark")
    if not options.out:
        raise Problem("needs_out")
    roster = Path(options.roster) if options.roster else None
    assignment = load_assignment(options.assignment) if options.assignment else None
    marking = Marking(paths[0], roster, assignment, Path(options.out))
    if options.earlier:
        marking.compare_with(Path(options.earlier))
    with_progress(marking.run)
    for grade in marking.book.grades() if options.json else []:
        print(json.dumps(grade.for_json()))
    for warning in marking.warnings:
        console.complain(warning)
    print(marking.summary_line(), file=sys.stderr if options.json else sys.stdout)
    return exit_status(marking.rows)


def grades(options: Options, paths: list[Path]) -> int:
    """Enter or undo, fill in a table, or list the totals. No student's code runs."""
    allow_only(options, ["enter", "fill", "column", "sheet", "undo", "absent"], "lab grades")
    if not options.enter and not options.fill:
        refuse(options, ["column"], "lab grades")
    book, messages = Gradebook(paths[0]), sys.stderr if options.json else sys.stdout
    has_action = any([options.undo, options.enter, options.absent, options.fill, options.sheet])
    for warning in book.damage():
        console.complain(warning)
    if options.undo:
        refuse(options, ["enter", "absent"], "lab grades --undo")
        print(take_back(book, next_undo(book)), file=messages)
    if options.enter:
        part = "" if options.fill else options.column or ""
        print(*enter_sheet(book, Path(options.enter), part, {}), sep="\n", file=messages)
    if options.absent:
        absent = book.unsettled_absent()
        book.settle_absent(absent)
        lines = warning_about("grades.settled_absent", [grade.person for grade in absent])
        print(*lines or [text("problem.nobody_absent")], file=messages)
    if options.fill:
        lines = fill_site(book, Path(options.fill), options.column or "", {})
        print(*lines, sep="\n", file=messages)
    for warning in update_files(book, even_if_published=not (options.json or has_action)):
        console.complain(warning)
    if options.sheet:
        write_assistants_sheet(book, book.grades(), Path(options.sheet))
        words = text("grades.sheet_written", count=len(book.listed()), file=options.sheet)
        print(words, file=messages)
    if options.json:
        print(*[json.dumps(grade.for_json()) for grade in book.grades()], sep="\n")
    elif not has_action:
        print_totals(book.grades())
    print(progress_line(book.grades()), file=messages)
    return 0


def print_totals(grades: list[Grade]) -> None:
    width = max([0, *[console_width(str(grade.person)) for grade in grades]])
    for grade in grades:
        total = "-" if grade.total is None else grade.shown_total
        notes = "  ".join(filter(None, [grade.band, reason_names(grade)]))
        print(f"{padded(str(grade.person), width)}  {total:>6}  {notes}".rstrip())


# Run the command `lab questions`, for one file or for a gradebook.


def questions(options: Options, paths: list[Path]) -> int:
    allow_only(options, ["seed", "out", "assignment"], "lab questions")
    seed = 0 if options.seed is None else whole_number("--seed", options.seed)
    out = Path(options.out) if options.out else None
    return (for_a_class if paths[0].is_dir() else for_a_file)(options, paths[0], seed, out)


def for_a_file(options: Options, path: Path, seed: int, out: Path | None) -> int:
    path = existing_code(path)
    read_source(path)
    assignment = assignment_of(options, path)
    found = finish(questions_job(Subject(path, assignment, path.name), seed))
    if out and found.questions:
        write_pages(out, [Sheet(path.name, found)], assignment, seed)
        print_files(out, options)
    if options.json:
        for question in found.questions:
            print(json.dumps(for_json(question, assignment.rules)))
    elif not out:
        print_questions(found.questions, assignment.rules)
    if found.reason:
        console.complain(f"{path}: {found.reason}")
    return OUR_ERROR_STATUS if found.is_our_error else 0 if found.questions else 1


def for_a_class(options: Options, folder: Path, seed: int, out: Path | None) -> int:
    refuse(options, ["assignment"], "lab questions")
    book, out = Gradebook(folder), out or (None if options.json else folder / FOLDER)
    made = ClassQuestions(book, seed, out)
    with_progress(made.run)
    for row in book.listed() if options.json else []:
        for question in made.sheets[row.slug].found.questions:
            print(json.dumps({**row.person._asdict(), **for_json(question, book.assignment.rules)}))
    for warning in made.warnings:
        console.complain(warning)
    if out:
        print_files(out, options)
    return OUR_ERROR_STATUS if any(each.found.is_our_error for each in made.sheets.values()) else 0


def print_files(out: Path, options: Options) -> None:
    words = text("question.written", questions=out / FILES[0], answers=out / FILES[1])
    print(words, file=sys.stderr if options.json else sys.stdout)


def print_questions(questions: list[Question], rules: Rules) -> None:
    """Print the questions, and only then their answers."""
    for number, question in enumerate(questions, start=1):
        print(f"== {wording.title(question, number)}\n\n{wording.plain_text(question, rules)}\n")
    for number, question in enumerate(questions, start=1):
        print(f"{number}. {text('question.answer', answer=wording.answer_text(question))}")


def for_json(question: Question, rules: Rules) -> dict[str, object]:
    return {
        "kind": question.kind,
        "function": question.position.function,
        "file": question.line.file,
        "line": question.line.number,
        "question": wording.plain_text(question, rules),
        "answer": question.answer,
        **({"broken": question.broken} if question.broken else {}),
    }
