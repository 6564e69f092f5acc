"""Run the command `lab questions`, for one file or for a gradebook."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from cli import console
from cli.options import Options, allow_only, refuse, whole_number
from common.texts import text
from course.checker.retries import OUR_ERROR_STATUS
from course.gradebook.book import Gradebook
from course.gradebook.defence import FOLDER, ClassQuestions
from course.hand_in.commands import assignment_of
from course.questions import wording
from course.questions.ask import Subject, questions_job
from course.questions.pages import FILES, Sheet, write_pages
from course.questions.question import Question
from course.results.class_run import with_progress
from course.submissions.find_files import existing_code
from course.support.jobs import finish
from course.support.source_files import read_source
from engine.rules import Rules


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
    for row in book.rows if options.json else []:
        for question in made.sheets[row.page].found.questions:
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
