"""Put a question into words, for the screen, the printed page and the terminal."""

from __future__ import annotations

import json
import re
from itertools import groupby
from typing import NamedTuple, Sequence
from unicodedata import normalize

from common.texts import has, text, text_or
from course.assignment.cases import call_text
from course.assignment.functions import HELPERS, signature
from course.assignment.settings import numbers
from course.questions.question import LETTERS, Board, Call, Line, Question
from course.questions.runs import board_before
from engine.blocks import Cell
from engine.rules import Rules


class Picture(NamedTuple):
    """A board of a question, ready to be drawn."""

    caption: str
    board: Board
    rows: range
    corner: Cell | None  # of the falling block's own grid, if that is shown


def title(question: Question, number: int) -> str:
    kind = text(f"question.kind.{question.kind}")
    return text("question.title", number=number, kind=kind, name=question.position.function)


def calls_text(position: Call) -> str:
    """Return a position's calls in their order.

    >>> calls_text(Call("BlockMove", None, [[-1], [-1], [1]]))
    'BlockMove(game, -1) 2 times, then BlockMove(game, 1) once'
    """
    if position.is_new:
        return call_text(position.function, position.case)
    parts = []
    for arguments, same in groupby(position.calls):
        call = f"{position.function}({', '.join(['game', *map(json.dumps, arguments)])})"
        count = len(list(same))
        name = "question.times" if count > 1 else "question.once"
        parts.append(text(name, call=call, count=count))
    return text("question.then").join(parts)


def line_name(question: Question, line: Line) -> str:
    return text("question.line_of" if question.has_files else "question.line", **line._asdict())


def paragraphs(question: Question, rules: Rules) -> list[str]:
    """Return what a question says: the position and the calls, and then what it asks."""
    function, case, _ = question.position
    if question.task:
        return [" ".join(question.task.split()), text("question.ask.repair_alone")]
    if case.name == "start":
        task = text_or(text(f"does.{function}"), f"question.task.{function}", **numbers(rules))
        return [task, text("question.ask.repair_alone")]
    uses_score = case.has_block and any("score" in line.code for line in question.listing)
    has_score = uses_score or shows_scores(question) or question.form == "score"
    given = [
        text("question.block", letter=case.letter, x=case.x, y=case.y) if case.has_block else "",
        text("question.score", score=case.score) if has_score else "",
        text("question.calls", calls=calls_text(question.position)),
    ]
    ending = "_picture" if question.position.returns_picture and question.boards else ""
    asked = text(
        f"question.ask.{question.form}{ending}",
        line=line_name(question, question.line),
        expression=question.expression,
        code=question.edits[0].code.strip() if question.edits else "",
    )
    return [" ".join(filter(None, given)).replace("。 ", "。"), asked]


def shows_scores(question: Question) -> bool:
    return any(each.score != question.position.case.score for each in question.boards)


def pictures(question: Question, rules: Rules) -> list[Picture]:
    """Return the board before the calls, and then any others.

    All show the rows of the block's own grid and of every filled cell, down to the floor.
    """
    if question.task or not question.position.has_board:
        return []
    case = question.position.case
    before = board_before(case, rules)
    used = [case.x, case.x + 3]
    used += [x for board in [before, *question.boards] for x, y in board.fixed + board.falling]
    rows = range(min(used), max(used) + 1 if case.x < 0 else rules.height)
    corner = (case.x, case.y) if case.has_block else None
    found = [Picture(text("lab.before"), before, rows, corner)]
    is_repair = question.kind == "repair"
    names = [text("question.should"), text("question.does")] if is_repair else list(LETTERS)
    for name, board in zip(names, question.boards):
        with_score = text("question.with_score", name=name, score=board.score)
        found.append(Picture(with_score if shows_scores(question) else name, board, rows, None))
    return found


def legend(questions: Sequence[Question], rules: Rules) -> str:
    """Return how to read the questions' boards, or "" if they have none."""
    cases = [each.position.case for each in questions if pictures(each, rules)]
    name = "question.legend" if any(case.has_block for case in cases) else "question.legend_board"
    return text(name, height=rules.height, width=rules.width) if cases else ""


def unlisted_functions(questions: Sequence[Question], rules: Rules) -> list[str]:
    """Return a line about each of the assignment's functions that is used but not listed."""
    code = "\n".join(line.code for each in questions for line in each.shown_lines())
    used = set(re.findall(r"(\w+)\(", code)) - set(re.findall(r"(?:def|class) (\w+)", code))
    lines = [
        f"{signature(name)}: " + text_or(text(f"starter.helper.{name}"), f"question.helper.{name}")
        for name in HELPERS
        if name in used
    ]
    if "BlockType" in used:
        lines.append("BlockType(block, x, y): " + text("question.helper.BlockType"))
    unbroken = "\n".join(line.code for q in questions if q.kind != "repair" for line in q.listing)
    called = dict.fromkeys(name for each in questions for name in each.trusted)
    trusted = [name for name in called if f"def {name}(" not in unbroken]
    lines += [
        f"{signature(name)}: " + text(f"question.helper.{name}", **numbers(rules))
        for name in trusted
        if has(f"question.helper.{name}")  # their rules cannot be guessed
    ]
    return [*lines, text("question.trusted", names=", ".join(trusted))] if trusted else lines


def answer_text(question: Question) -> str:
    if question.kind == "repair":
        line = line_name(question, question.line)
        return text("question.repair_answer", line=line, code=question.answer)
    if question.form == "place":
        return "x = {}, y = {}".format(*question.answer.split(", "))
    return question.answer


def is_right(question: Question, typed: str) -> bool:
    """Compare a typed answer. Only its numbers count, or else its letter.

    >>> question = Question("predict", "place", None, None, "17, -1")
    >>> [is_right(question, each) for each in ("x = 17，y = －1", "(17,-1)", "17 1", "17.0.1")]
    [True, True, False, False]
    """
    typed = normalize("NFKC", typed).replace("−", "-").strip().upper()
    if question.has_choices:
        return typed == question.answer
    return re.findall(r"-?\d+", typed) == re.findall(r"-?\d+", question.answer)


def numbered(lines: Sequence[Line]) -> list[tuple[str, str]]:
    """Return each line's number and code. A file's name comes above its lines."""
    rows = []
    for file, group in groupby(lines, lambda line: line.file):
        rows += [("", f"# {file}"), *[(str(n), code.expandtabs(4)) for _, n, code in group]]
    return rows


def board_text(picture: Picture, rules: Rules) -> str:
    caption, board, rows, _ = picture
    marks = {**dict.fromkeys(board.fixed, "#"), **dict.fromkeys(board.falling, "@")}
    lines = [caption, "     " + "".join(str(y % 10) for y in range(rules.width))]
    for x in range(rows.start, rows.stop + 1):
        empty = {y: "." for y in range(rules.width) if x in range(max(0, rows.start), rows.stop)}
        row = "".join(marks.get((x, y), empty.get(y, " ")) for y in range(-1, rules.width + 1))
        lines += [f"{x:3} {row}".rstrip()] if x in rows or row.strip() else []
    return "\n".join(lines)


def plain_text(question: Question, rules: Rules) -> str:
    """Return the whole question as text, with its code and its boards."""
    boards = [board_text(each, rules) for each in pictures(question, rules)]
    parts = [
        "\n".join(f"{number:>4}  {code}" for number, code in numbered(question.shown_lines())),
        "\n".join(unlisted_functions([question], rules)),
        "\n".join(paragraphs(question, rules)),
        *boards,
        text("question.marks", height=rules.height) if boards else "",
    ]
    return "\n\n".join(filter(None, parts))
