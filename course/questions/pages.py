"""Write the pages to print: one sheet of questions for each student, and the answer key."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple, Sequence

from common.files import file_errors
from common.texts import text, text_or
from common.writing import check_output, write_files
from course.assignment.handout import title_of
from course.assignment.settings import Assignment
from course.questions import wording
from course.questions.ask import QuestionSet
from course.questions.question import Line, Question, listings_of
from course.support.web_pages import Html, board, page, table, tag
from engine.rules import Rules

FILES = ("questions.html", "answers.html")
OUR_PAGE = re.compile(r"<!DOCTYPE html>\s*<!-- Classroom Tetris -->")
PAPER = Html("<style>@page { size: A4 }</style>")

# No type is smaller than 10 points, not even the numbers of a board, whose cells are 1 em wide.
STYLE = """<style>
@page { size: A4; margin: 10mm } body { max-width: 190mm; padding: 0 }
.sheet { break-after: page; font-size: 10pt; line-height: 1.25 }
.sheet:last-child { break-after: auto } @media screen { .sheet { margin-bottom: 4em } }
.sheet table { width: 100%; margin: 0; table-layout: fixed } .sheet tr { break-inside: auto }
.sheet td { padding: 0; border: 0; white-space: normal }
.sheet h1 { font-size: 1.3em } .sheet p { margin: .15em 0 }
.sheet h3 { margin: .4em 0 0; padding-top: .2em; border-top: 1px solid #4d5872; font-size: 1em }
.listings { columns: 2; column-gap: 1.5em }
.changed { white-space: pre-wrap; font-family: Consolas, "DejaVu Sans Mono", monospace }
.code { font: 1em/1.2 Consolas, "DejaVu Sans Mono", monospace; break-inside: avoid }
.code i { display: inline-block; width: 4ch; text-indent: 0; font-style: normal; color: #4d5872 }
.sheet .code span { white-space: pre-wrap; display: inline; margin: 0 }
.sheet td b { white-space: normal }
.questions { display: flex; flex-wrap: wrap; column-gap: 1.5em }
.questions section { flex: 1 1 100%; break-inside: avoid }
.questions .half { flex-basis: 45% }
.sheet figure { margin: 0 .1em 0 0; line-height: 1.1 } .sheet figcaption { font-size: 1em }
.sheet svg { width: 100%; font-size: 1px; overflow: visible }
.sheet svg path:first-child { stroke: #a3aec4; stroke-width: .04 }
.sheet .beside { margin-left: .4em; max-width: 77% } .sheet .blank { margin-top: .7em }
.choices { clear: both } .sheet p.blank { white-space: pre-line; line-height: 1.6 }
.sheet h3 .blank { float: right; margin: 0; font-weight: normal }
</style>"""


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


# Lay one student's code and questions out on A4. Most need two pages.


def sheet_html(
    student: str, title: str, questions: Sequence[Question], rules: Rules, reason: str
) -> Html:
    """Return a sheet. `reason` is printed if there are no questions."""
    advice = tag("b", text("question.as_printed") if questions else reason)
    parts = [tag("p", title, " · ", advice)]
    if questions:
        code = []
        for lines, numbers in listings_of(questions).items():
            code += listing_html(lines, numbers, questions[int(numbers[0]) - 1].kind)
        asked = [question_html(each, n, rules) for n, each in enumerate(questions, start=1)]
        unlisted = wording.unlisted_functions(questions, rules)
        legend, also = wording.legend(questions, rules), text("question.also")
        notes = [tag("p", each) for each in [legend, also.join(unlisted[:-1]), *unlisted[-1:]]]
        parts += [tag("div", *notes, style="notes"), tag("div", *code, style="listings")]
        parts += [tag("div", *asked, style="questions")]
    heading = tag("thead", tag("tr", tag("td", tag("h1", student))))  # it is on every page
    body = tag("tbody", tag("tr", tag("td", *parts)))
    return tag("div", tag("table", heading, body), style="sheet")


def listing_html(lines: Sequence[Line], numbers: list[str], kind: str) -> list[Html]:
    """Return a heading and the lines. The rest of a long line is indented more than its start."""
    heading = "question.broken_code_for" if kind == "repair" else "question.code_for"
    parts = [tag("h3", text(heading, numbers=text("marks.comma").join(numbers)))]
    for number, code in wording.numbered(lines):
        hang = 4 + min(len(code) - len(code.lstrip()) + 6, 22)  # the number's width, and the indent
        gap = "margin-top: .4em; " if code.lstrip().startswith("def ") else ""
        gap += "break-after: avoid; " if code.endswith(":") or not number else ""
        code = code.replace('" "', '"\xa0"')
        start = f'<div class="code" style="{gap}padding-left: {hang}ch; text-indent: -{hang}ch">'
        parts.append(Html(f"{start}{tag('i', number)}{tag('span', code)}</div>"))
    return parts


def question_html(question: Question, number: int, rules: Rules) -> Html:
    """Put the boards beside the words, or under them if they are choices."""
    title = wording.title(question, number)
    figures = [board_html(each, rules) for each in wording.pictures(question, rules)]
    said = "\n".join(wording.paragraphs(question, rules)).replace("game, ", "game,\xa0")
    lines = said.split("\n")
    words = [tag("p", each, style="changed" if each.startswith(" ") else "") for each in lines]
    blank = text_or(text("question.blank"), f"question.blank.{question.form}")
    if question.has_choices:
        heading = tag("h3", title, tag("span", blank, style="blank"))
        before = tag("div", figures[0], style="beside")
        return tag("section", heading, before, *words, tag("div", *figures[1:], style="choices"))
    parts = [tag("div", *figures, style="beside"), *words, tag("p", blank, style="blank")]
    is_small = not question.boards and question.kind != "repair"
    return tag("section", tag("h3", title), *parts, style="half" if is_small else "")


def board_html(picture: wording.Picture, rules: Rules) -> Html:
    """Draw a board. Dots mark the falling block on paper without colours; a frame is its grid."""
    caption, shown, rows, corner = picture
    letters = {**dict.fromkeys(shown.fixed, "#"), **dict.fromkeys(shown.falling, "I")}
    marks = [
        f'<circle cx="{y + 0.5}" cy="{x + 0.5}" r=".22" fill="#000"/>' for x, y in shown.falling
    ]
    if corner:
        dashes = 'fill="none" stroke="#000" stroke-width=".1" stroke-dasharray=".3 .2"'
        marks.append(f'<rect x="{corner[1]}" y="{corner[0]}" width="4" height="4" {dashes}/>')
    has_floor = rows.stop == rules.height
    figure = board(caption, letters, rows, rules.width, marks="".join(marks), has_floor=has_floor)
    return Html(figure.replace("<figure", f'<figure style="width: {rules.width + 3.2:.1f}em"'))
