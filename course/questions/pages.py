"""Write the pages to print: one sheet of questions for each student, and the answer key."""

from __future__ import annotations

import re
from itertools import groupby
from math import ceil
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple, Sequence

from common.files import file_errors
from common.line_breaks import console_width
from common.texts import text, text_or
from common.writing import check_output, write_files
from course.assignment.handout import title_of
from course.assignment.settings import Assignment
from course.questions import wording
from course.questions.ask import QuestionSet
from course.questions.question import Board, Line, Question, listings_of
from course.support.web_pages import Html, board, page, table, tag
from engine.blocks import Cell
from engine.rules import Rules

FILES = ("questions.html", "answers.html")
OUR_PAGE = re.compile(r"<!DOCTYPE html>\s*<!-- Classroom Tetris -->")
PAPER = Html("<style>@page { size: A4 }</style>")

# A sheet's sizes are all in em, so that one font size makes it fit the paper.
STYLE = """<style>
@page { size: A4; margin: 10mm } body { max-width: 190mm; padding: 0 }
.sheet { break-after: page; break-inside: avoid; line-height: 1.3 }
.sheet:last-child { break-after: auto } @media screen { .sheet { margin-bottom: 4em } }
.sheet h1 { font-size: 1.3em } .sheet p { margin: .15em 0 } .notes { font-size: .85em }
.sheet h3 { margin: .4em 0 0; padding-top: .2em; border-top: 1px solid #4d5872 }
.listings { columns: 2; column-gap: 1.5em }
.changed { white-space: pre-wrap; font-family: Consolas, "DejaVu Sans Mono", monospace }
.code { font: .85em/1.25 Consolas, "DejaVu Sans Mono", monospace; break-inside: avoid }
.code i { display: inline-block; width: 4ch; text-indent: 0; font-style: normal; color: #4d5872 }
.code span { white-space: pre-wrap }
.questions { display: flex; flex-wrap: wrap; column-gap: 1.5em }
.questions section { flex: 1 1 100% } .questions .half { flex-basis: 45% }
.sheet figure { margin: 0 .2em 0 0; line-height: 1.1 } .sheet svg { width: 100%; font-size: .75px }
.sheet svg path:first-child { stroke: #a3aec4; stroke-width: .04 }
.sheet .beside { margin-left: .4em; max-width: 72% } .sheet .blank { margin-top: .7em }
.sheet p.blank { white-space: pre-line; line-height: 1.6 }
.sheet h3 .blank { float: right; margin: 0; font-weight: normal }
</style>"""
HEIGHT, WIDTH = 770, 538  # of the printed area, in points
CELL, LETTER, CODE_LETTER = 0.9, 0.58, 0.52  # widths in em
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


# Lay one student's code and questions out so that they fill one sheet of A4, and no more.


def sheet_html(
    student: str, title: str, questions: Sequence[Question], rules: Rules, reason: str
) -> Html:
    """Return a sheet. `reason` is printed if there are no questions."""
    advice = tag("b", text("question.as_printed") if questions else reason)
    parts = [tag("h1", student), tag("p", title, " · ", advice)]
    if questions:
        code = [
            part
            for lines, numbers in listings_of(questions).items()
            for part in listing_html(lines, numbers, questions[int(numbers[0]) - 1].kind)
        ]
        asked = [question_html(each, n, rules) for n, each in enumerate(questions, start=1)]
        notes = [tag("p", each) for each in notes_of(questions, rules)]
        parts += [tag("div", *notes, style="notes"), tag("div", *code, style="listings")]
        parts += [tag("div", *asked, style="questions")]
    fitting = (n for n in FONT_SIZES if n * sheet_height(questions, rules, WIDTH / n) < HEIGHT)
    size = next(fitting, FONT_SIZES[-1])
    return Html(f'<div class="sheet" style="font-size: {size}pt">{"".join(parts)}</div>')


def notes_of(questions: Sequence[Question], rules: Rules) -> list[str]:
    unlisted = wording.unlisted_functions(questions, rules)
    return [wording.legend(rules), text("question.also").join(unlisted[:-1]), *unlisted[-1:]]


def listing_html(lines: Sequence[Line], numbers: list[str], kind: str) -> list[Html]:
    """Return a heading and the lines. The rest of a long line is indented more than its start."""
    heading = "question.broken_code_for" if kind == "repair" else "question.code_for"
    parts = [tag("h3", text(heading, numbers=text("marks.comma").join(numbers)))]
    for number, code in wording.numbered(lines):
        hang = 4 + hanging_indent(code)
        gap = "margin-top: .4em; " if begins_function(code) else ""
        gap += "break-after: avoid; " if code.endswith(":") or not number else ""
        code = code.replace('" "', '"\xa0"')
        start = f'<div class="code" style="{gap}padding-left: {hang}ch; text-indent: -{hang}ch">'
        parts.append(Html(f"{start}{tag('i', number)}{tag('span', code)}</div>"))
    return parts


def begins_function(code: str) -> bool:
    return code.lstrip().startswith("def ")


def hanging_indent(code: str) -> int:
    return min(len(code) - len(code.lstrip()) + 6, 22)


def question_html(question: Question, number: int, rules: Rules) -> Html:
    """Put the boards beside the words, or under them if they are choices."""
    boards, rows = wording.captioned_boards(question, rules)
    case, title = question.position.case, wording.title(question, number)
    figures = [
        board_html(caption, each, rows, rules, None if n else (case.x, case.y))
        for n, (caption, each) in enumerate(boards.items())
    ]
    lines = (
        "\n".join(wording.paragraphs(question, rules)).replace("game, ", "game,\xa0").split("\n")
    )
    words = [tag("p", each, style="changed" if each.startswith(" ") else "") for each in lines]
    if question.has_choices:
        heading = tag("h3", title, tag("span", blank_for(question), style="blank"))
        return tag("section", heading, *words, *figures)
    return tag(
        "section",
        tag("h3", title),
        tag("div", *figures, style="beside"),
        *words,
        tag("p", blank_for(question), style="blank"),
        style="half" if is_half(question) else "",
    )


def is_half(question: Question) -> bool:
    return not question.boards and question.kind != "repair"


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
    return Html(figure.replace("<figure", f'<figure style="width: {board_width(rules):.1f}em"'))


def board_width(rules: Rules) -> float:
    return (rules.width + 3.2) * CELL


# A page without scripts cannot measure itself, so its height is estimated, generously and in em.


def sheet_height(questions: Sequence[Question], rules: Rules, width: float) -> float:
    half = width / 2 - 0.75
    notes = sum(line_count(each, width / 0.85) for each in notes_of(questions, rules))
    code, asked = 4.0, 0.0
    for listing in listings_of(questions):
        code += 2
        for _, row in wording.numbered(listing):
            letters, indent = int(half / CODE_LETTER) - 4, " " * hanging_indent(row)
            as_wide = "".join("xx" if console_width(each) > 1 else each for each in row)
            code += 1.07 * len(wrap(as_wide, letters, subsequent_indent=indent))
            code += 0.35 * begins_function(row)
    for are_halves, group in groupby(questions, is_half):
        heights = [question_height(each, rules, half if are_halves else width) for each in group]
        in_a_row = 2 if are_halves else 1
        asked += sum(max(heights[n : n + in_a_row]) for n in range(0, len(heights), in_a_row))
    return 5.3 + 1.15 * notes + code / 2 + asked


def question_height(question: Question, rules: Rules, width: float) -> float:
    boards, rows = wording.captioned_boards(question, rules)
    words, one = "\n".join(wording.paragraphs(question, rules)), board_width(rules) + 0.2
    across = max(1, int(width * (1 if question.has_choices else 0.72) / one))
    figures = ((len(rows) + 2.2) * CELL + 1.4) * ceil(len(boards) / across)
    if question.has_choices:
        return 2.4 + 1.3 * line_count(words, width) + figures
    beside = width - min(len(boards), across) * one - 0.4
    return 2 + max(figures, 1.8 + 1.3 * line_count(f"{words}\n{blank_for(question)}", beside))


def line_count(words: str, width: float) -> int:
    return sum(ceil(console_width(line) * LETTER / max(width, 4)) for line in words.split("\n"))
