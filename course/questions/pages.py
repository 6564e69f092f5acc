"""Write the pages to print: one sheet of questions for each student, and the answer key."""

from __future__ import annotations

import re
from math import ceil
from pathlib import Path
from typing import NamedTuple, Sequence

from common.files import file_errors
from common.line_breaks import console_width
from common.texts import text, text_or
from common.writing import check_output, write_files
from course.assignment.handout import title_of
from course.assignment.settings import Assignment
from course.questions import wording
from course.questions.ask import QuestionSet
from course.questions.question import Board, Line, Question
from course.support.web_pages import Html, board, page, table, tag
from engine.blocks import Cell
from engine.rules import Rules

FILES = ("questions.html", "answers.html")
OUR_PAGE = re.compile(r"<!DOCTYPE html>\s*<!-- Classroom Tetris -->")
# A sheet's sizes are all in em, so that one font size makes it fit the paper.
STYLE = """<style>
@page { size: A4; margin: 10mm } body { max-width: 190mm; padding: 0 }
.sheet { break-after: page; break-inside: avoid; line-height: 1.3 }
.sheet:last-child { break-after: auto } @media screen { .sheet { margin-bottom: 4em } }
.sheet h1 { font-size: 1.3em } .sheet p { margin: .15em 0 } .sheet h3 { margin: 0 }
.sheet h3, .notes { border-top: 1px solid #a3aec4; padding-top: .2em } .notes { font-size: .85em }
.halves { display: grid; grid-template-columns: 44% 54%; gap: 2%; margin: .4em 0 }
.sheet section { padding-bottom: .5em; display: flow-root } .asked { white-space: pre-wrap }
.sheet figure { margin: 0 .2em 0 0; line-height: 1.1 } .sheet svg { height: auto }
.choices { clear: both } .sheet .beside { margin-left: .4em } .sheet .blank { margin-top: .7em }
.code { font: .85em/1.25 Consolas, "DejaVu Sans Mono", monospace; white-space: pre-wrap;
        word-break: break-all; display: grid; grid-template-columns: 2.6em 1fr }
.code span { padding-left: 2em; text-indent: -2em } .code i { font-style: normal; color: #4d5872 }
</style>"""
PAGE_HEIGHT, CODE_WIDTH, QUESTION_WIDTH = 770, 237, 290  # in points
CELL = 0.72  # in em
FONT_SIZES = [size / 4 for size in range(40, 19, -1)]  # in points, the largest first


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
    questions = [sheet_html(each, title, assignment.rules) for each in sheets]
    key_title = text("question.key_title", title=title_of(assignment), seed=seed)
    key = [tag("h1", key_title), tag("p", text("question.key")), *map(key_html, sheets)]
    pages = [page(key_title, Html(STYLE), *questions), page(key_title, *key)]
    write_files({folder / name: html.encode() for name, html in zip(FILES, pages)})


def key_html(sheet: Sheet) -> Html:
    rows = [
        (wording.title(question, number), tag("b", wording.answer_text(question)))
        for number, question in enumerate(sheet.questions(), start=1)
    ]
    answers = table([], rows) if rows else ""
    left_out = text("question.left_out") if len(rows) < len(sheet.found.questions) else ""
    return tag("section", tag("h3", sheet.student), answers, tag("p", sheet.found.reason, left_out))


def listings_of(questions: Sequence[Question]) -> dict[tuple[Line, ...], list[str]]:
    """Return each different listing, with the numbers of the questions that use it."""
    listings: dict[tuple[Line, ...], list[str]] = {}
    for number, question in enumerate(questions, start=1):
        listings.setdefault(tuple(question.shown_lines()), []).append(str(number))
    return listings


def notes_of(questions: Sequence[Question], rules: Rules) -> list[str]:
    return [
        wording.legend(rules),
        text("question.also").join(wording.unlisted_functions(questions)),
    ]


def sheet_html(sheet: Sheet, title: str, rules: Rules) -> Html:
    questions = sheet.questions()
    parts = [tag("h1", sheet.student), tag("p", title, style="faint")]
    if questions:
        code = [listing_html(*each) for each in listings_of(questions).items()]
        asked = [question_html(each, n, rules) for n, each in enumerate(questions, start=1)]
        notes = [tag("p", each) for each in notes_of(questions, rules)]
        parts += [tag("div", *notes, style="notes")]
        parts += [tag("div", tag("div", *code), tag("div", *asked), style="halves")]
    else:
        parts += [tag("p", sheet.found.reason)]
    fitting = (size for size in FONT_SIZES if sheet_height(questions, rules, size) < PAGE_HEIGHT)
    size = next(fitting, FONT_SIZES[-1])
    return Html(f'<div class="sheet" style="font-size: {size}pt">{"".join(parts)}</div>')


def listing_html(lines: Sequence[Line], numbers: list[str]) -> Html:
    rows = [
        part for n, code in wording.numbered(lines) for part in (tag("i", n), tag("span", code))
    ]
    heading = text("question.code_for", numbers=text("marks.comma").join(numbers))
    return tag("section", tag("h3", heading), tag("div", *rows, style="code"))


def question_html(question: Question, number: int, rules: Rules) -> Html:
    boards, rows = wording.captioned_boards(question, rules)
    case = question.position.case
    figures = [
        board_html(caption, each, rows, rules, None if n else (case.x, case.y))
        for n, (caption, each) in enumerate(boards.items())
    ]
    return tag(
        "section",
        tag("h3", wording.title(question, number)),
        tag("div", *figures[:1], style="beside"),
        *[tag("p", each, style="asked") for each in wording.paragraphs(question, rules)],
        tag("p", blank_for(question), style="blank"),
        tag("div", *figures[1:], style="choices"),
    )


def blank_for(question: Question) -> str:
    return text_or(text("question.blank"), f"question.blank.{question.form}")


def board_html(caption: str, shown: Board, rows: range, rules: Rules, corner: Cell | None) -> Html:
    """Draw a board. Dots mark the falling block on paper without colours; a frame is its grid."""
    letters = {**dict.fromkeys(shown.fixed, "#"), **dict.fromkeys(shown.falling, "I")}
    marks = [
        f'<circle cx="{y + 0.5}" cy="{x + 0.5}" r=".22" fill="#000"/>' for x, y in shown.falling
    ]
    if corner:
        dashes = 'fill="none" stroke="#000" stroke-width=".1" stroke-dasharray=".3 .2"'
        marks.append(f'<rect x="{corner[1]}" y="{corner[0]}" width="4" height="4" {dashes}/>')
    has_floor = rows.stop == rules.height
    figure = board(caption, letters, rows, rules.width, marks="".join(marks), has_floor=has_floor)
    return Html(figure.replace("<svg ", f'<svg style="width: {board_width(rules):.1f}em" '))


def board_width(rules: Rules) -> float:
    return (rules.width + 3.2) * CELL


def sheet_height(questions: Sequence[Question], rules: Rules, size: float) -> float:
    """Estimate a sheet's height in points, generously. Without scripts a page cannot measure it."""

    def lines(words: str, em_per_letter: float, points: float) -> int:
        room = max(1, points / size / em_per_letter)
        return sum(ceil(console_width(line) / room) for line in words.split("\n"))

    notes = sum(
        lines(each, 0.48, CODE_WIDTH + QUESTION_WIDTH) for each in notes_of(questions, rules)
    )
    code = 0.0
    for listing in listings_of(questions):
        room = CODE_WIDTH - 4 * size
        code += 2.2 + 1.07 * sum(lines(row, 0.52, room) for _, row in wording.numbered(listing))
    asked, width = 0.0, board_width(rules) + 0.4
    for question in questions:
        boards, rows = wording.captioned_boards(question, rules)
        figure = (len(rows) + 2.2) * CELL + 1.3 if boards else 0
        words = "\n".join([*wording.paragraphs(question, rules), blank_for(question)])
        written = 1.3 * lines(words, 0.6, QUESTION_WIDTH - width * size * bool(boards)) + 1.2
        across = max(1, int(QUESTION_WIDTH / size / width))
        asked += 2.2 + max(written, figure) + figure * ceil(len(question.boards) / across)
    return size * (5 + 1.15 * notes + max(code, asked))
