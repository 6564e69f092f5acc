"""Write the pages to print: one sheet of questions for each student, and the answer key."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple, Sequence

from common.files import file_errors
from common.texts import text
from common.writing import check_output, write_files
from course.assignment.handout import title_of
from course.assignment.settings import Assignment
from course.questions import wording
from course.questions.ask import QuestionSet
from course.questions.question import Question
from course.questions.sheet_layout import STYLE, sheet_html
from course.support.web_pages import Html, page, table, tag

FILES = ("questions.html", "answers.html")
OUR_PAGE = re.compile(r"<!DOCTYPE html>\s*<!-- Classroom Tetris -->")
PAPER = Html("<style>@page { size: A4 }</style>")


class Sheet(NamedTuple):
    """One student's questions."""

    student: str
    found: QuestionSet

    def questions(self) -> list[Question]:
        """Leave out a repair if the right line stands on the same sheet."""
        questions = self.found.questions
        return [one for one in questions if not any(each.gives_away(one) for each in questions)]


def check_folder(folder: Path) -> None:
    """Make the folder, and refuse it if another program's files have our names."""
    with file_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name in FILES:
        check_output(folder / name, OUR_PAGE)


def write_pages(folder: Path, sheets: Sequence[Sheet], assignment: Assignment, seed: int) -> None:
    """Write both files or neither, so that a key never belongs to other questions."""
    check_folder(folder)
    title = text("question.sheet", title=title_of(assignment), seed=seed)
    questions = [
        sheet_html(each.student, title, each.questions(), assignment.rules, each.found.reason)
        for each in sheets
    ]
    key_title = text("question.key_title", title=title_of(assignment), seed=seed)
    key = [tag("h1", key_title), tag("p", text("question.key")), *map(key_html, sheets)]
    pages = [page(key_title, Html(STYLE), *questions), page(key_title, PAPER, *key)]
    write_files({folder / name: html.encode() for name, html in zip(FILES, pages)})


def key_html(sheet: Sheet) -> Html:
    rows = [
        (wording.title(question, number), tag("b", wording.answer_text(question)))
        for number, question in enumerate(sheet.questions(), start=1)
    ]
    answers = table([], rows) if rows else ""
    left_out = text("question.left_out") if len(rows) < len(sheet.found.questions) else ""
    return tag("section", tag("h3", sheet.student), answers, tag("p", sheet.found.reason, left_out))
