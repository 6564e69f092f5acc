"""The screen that asks one question at a time. Practice and the defence both build on it."""

from __future__ import annotations

import tkinter as tk
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any, Callable

from common.tasks import Task
from common.texts import printable, text
from course.checker.child_process import ChildProcess
from course.hints.describe import FALLING, FIXED
from course.hints.draw_board import draw_board
from course.questions import wording
from course.questions.ask import QuestionSet, Subject, mend_job
from course.questions.question import LETTERS, Line, Question
from course.support.jobs import Job
from course.support.short_text import shortened
from engine.rules import Rules
from gui.input.keyboard import Key
from gui.widgets.box import REST, SCREEN, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.field import Field
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

POLL_MS, MAX_TYPED = 30, 300
TOP, MIDDLE, ANSWER, BOTTOM = SCREEN.inset(10, 10).rows([38, REST, 38, 38], gap=8)
CODE, ASKED = MIDDLE.columns([480, REST], gap=8)  # the notes are under the code
SHORT_LISTING = 12  # lines, which leave the notes more room

MAX_CELL, CAPTION, NUMBERS = 26, 24, 24  # the room for a caption, and for the rows' numbers
SIZES = range(22, 14, -1)


@dataclass
class Turn:
    """A question, and how far the student has got with it."""

    question: Question
    typed: str = ""
    chosen: Line | None = None  # the line that they are mending
    verdict: str = ""
    is_right: bool = False
    is_revealed: bool = False


class QuestionScreen(Screen):
    """The code on the left, the question on the right, and the answer under them."""

    has_focused_button = False
    is_for_typing = True
    button_size = 17

    def __init__(self, window: Window, subject: Subject) -> None:
        super().__init__(window)
        self.subject, self.place, self.reason = subject, 0, ""
        self.turns: list[Turn] = []
        self.work: Task[bool, Any] | None = None  # a child is making questions or checking a mend
        self.program: ChildProcess | None = None  # the step view
        self.field = Field(self.canvas, self.on_typing)
        self.canvas.lasting_widgets.append(self.field)

    @property
    def turn(self) -> Turn | None:
        return self.turns[self.place] if self.place < len(self.turns) else None

    # Waiting for a child process.

    def start(self, job: Job[Any], on_done: Callable[[Any], object]) -> None:
        if self.work:
            self.work.cancel()
        self.work, self.on_done = Task(job), on_done

    def poll(self) -> None:
        if self.work and self.work.step():
            result, self.work = self.work.result, None
            self.on_done(result)
            self.show()
        elif self.work:
            self.after(POLL_MS, self.poll)

    def use_set(self, found: QuestionSet) -> None:
        self.turns, self.place, self.reason = list(map(Turn, found.questions)), 0, found.reason
        if found.reason and self.turns:
            self.window.notify(found.reason)

    def show(self) -> None:
        """Draw the present question, and wait for any work that has been started."""
        self.field.words.set(self.turn.typed if self.turn else "")
        self.redraw()
        self.focus()
        self.poll()

    def focus(self) -> None:
        (self.field if self.field.place_info() else self.window.root).focus_set()
        self.field.icursor("end")

    def on_enter(self) -> None:
        self.show()

    def on_close(self) -> None:
        if self.work:
            self.work.cancel()
        self.stop_program()

    def stop_program(self) -> None:
        if self.program:
            self.program.close()
            self.program = None

    # Answering.

    def on_typing(self) -> None:
        if self.turn:
            self.turn.typed = self.field.get()[:MAX_TYPED]

    def choose_line(self, line: Line) -> None:
        turn = self.turn
        if turn and turn.question.kind == "repair" and not turn.is_revealed and not self.work:
            if line != turn.chosen:
                turn.chosen, turn.typed, turn.verdict = line, line.code.strip(), ""
            self.show()

    def choose_board(self, letter: str) -> None:
        if self.turn and not self.turn.is_revealed:
            self.turn.typed = letter
            self.check()

    def check(self) -> None:
        turn = self.turn
        if not turn or turn.is_revealed or self.work or not turn.typed.strip():
            return
        if turn.question.kind != "repair":
            is_right = wording.is_right(turn.question, turn.typed)
            wrong = text("question.not_that", typed=shortened(turn.typed.strip(), 20))
            self.judge(turn, (is_right, text("question.right") if is_right else wrong))
        elif turn.chosen:
            indent = turn.chosen.code[: -len(turn.chosen.code.lstrip())]
            mend = turn.chosen._replace(code=indent + " ".join(turn.typed.strip().splitlines()))
            turn.verdict = text("lab.checking")
            self.start(mend_job(self.subject, turn.question, mend), partial(self.judge, turn))
        self.show()

    def judge(self, turn: Turn, result: tuple[bool, str]) -> None:
        turn.is_right, turn.verdict = result
        turn.is_revealed = turn.is_right

    def reveal(self) -> None:
        if self.turn and not self.work:
            self.turn.is_revealed = True
            self.show()

    def show_run(self) -> None:
        """Open the question's run in the step view, which is a window of its own."""
        assert self.turn
        self.stop_program()
        self.window.notify(text("feedback.opening"))
        task = self.turn.question._replace(listing=(), boards=(), broken="")._asdict()
        path, assignment, top = self.subject.path, self.subject.assignment, self.subject.top
        self.program = ChildProcess("question", path, task, assignment, top, self.window.settings)

    def on_key(self, key: Key) -> None:
        turn = self.turn
        if turn and key.name in ("Up", "Down") and turn.question.kind == "repair":
            lines, step = turn.question.shown_lines(), -1 if key.name == "Up" else +1
            place = lines.index(turn.chosen) + step if turn.chosen else 0
            self.choose_line(lines[place % len(lines)])
        elif key.name in ("Up", "Down") and turn:
            self.listing.on_key(key)
        elif turn and turn.question.has_choices and key.name.upper() in list(LETTERS):
            self.choose_board(key.name.upper())
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    # Drawing.

    def draw_turn(self) -> list[Command]:
        """Draw the question, or say why there is none. Return the commands that it has now."""
        canvas, turn, rules = self.canvas, self.turn, self.subject.assignment.rules
        self.field.place_forget()
        if not turn:
            words = text("question.making") if self.work else self.reason
            canvas.write(MIDDLE.centred(800, 300), words, 22, align="center", wrap=True)
            return []
        question = turn.question
        height = 320 if len(question.listing) <= SHORT_LISTING else 420
        code_box, notes_box = CODE.rows([height, REST], gap=6)
        self.listing = Listing(canvas, code_box, question.shown_lines(), self.choose_line)
        if question.kind in ("trace", "change") or (question.edits and turn.is_revealed):
            self.listing.mark(question.line)
        elif turn.chosen:
            self.listing.mark(turn.chosen)
        self.text_box = TextBox(canvas, notes_box, 14, canvas.theme.back)
        notes = [wording.legend([question], rules), *wording.unlisted_functions([question], rules)]
        self.text_box.add("\n".join(notes).strip(), canvas.theme.faint)
        canvas.card(ASKED)
        *given, asked = wording.paragraphs(question, rules)
        room = ASKED.inset(10, 6)
        for words in [*given, *asked.split("\n")]:
            colour, is_code = "" if words in given else canvas.theme.warm, words.startswith(" ")
            place, size = room.replace(height=104), 17 if is_code else 19
            item = canvas.write(place, words, size, colour, "nw", mono=is_code, wrap=True)
            _, room = room.cut_top(canvas.extent(item).height, gap=3)
        draw_boards(canvas, room, question, rules)
        self.draw_answer(turn)
        if turn.is_revealed:
            return [Command("question.show_me", self.show_run, "F2")]
        return [Command("question.reveal", self.reveal, "F3")]

    def draw_answer(self, turn: Turn) -> None:
        canvas, question = self.canvas, turn.question
        colour = canvas.theme.good if turn.is_right else canvas.theme.warm
        if turn.is_revealed:
            answer = text("question.answer", answer=wording.answer_text(question))
            said = turn.verdict if turn.is_right or question.kind != "repair" else ""
            words = f"{said} {answer}".strip()
            canvas.write(ANSWER.inset(4, -4), words, 22, colour, bold=True, wrap=True)
            return
        width = CODE.width if question.kind == "repair" else CODE.width - 158
        entry, button, verdict = ANSWER.columns([width, 150, REST], gap=8)
        if question.kind == "repair" and not turn.chosen:
            canvas.write(ANSWER.inset(4, 0), text("question.click_line"), 19, colour)
            return
        if question.has_choices:
            for box, letter in zip(ANSWER.replace(width=CODE.width).columns(len(LETTERS)), LETTERS):
                self.buttons.add(box, letter, partial(self.choose_board, letter))
        else:
            self.field.restyle(entry, 18)
            self.field.configure(font=canvas.font(17, mono=True))
            self.buttons.add(button, text("question.check"), self.check, "Return", look=MAIN)
        canvas.write(verdict.inset(0, -6), turn.verdict, 19, colour, wrap=True)


# Draw a question on a screen: its listing, and its boards.


class Listing(CodeBox):
    """Some lines with their own numbers, as large as they fit. A click reports its line."""

    def __init__(
        self, canvas: ScaledCanvas, box: Box, lines: list[Line], on_click: Callable[[Line], None]
    ) -> None:
        rows = wording.numbered(lines)
        longest = max(len(code) for _, code in rows) + 7
        largest = min(box.height / len(rows) / 1.3, box.width / longest / 0.6)
        super().__init__(canvas, box, next((size for size in SIZES if size < largest), SIZES[-1]))
        self.lines, self.on_click = lines, on_click
        self.line_rows = [row for row, (number, _) in enumerate(rows, start=1) if number]
        self.set_source(printable("\n".join(code for _, code in rows)), has_numbers=False)
        self.text.configure(state="normal")
        for row, (number, _) in enumerate(rows, start=1):
            self.text.insert(f"{row}.0", f"{number:>3} ", ("code", "layout"))
        self.text.configure(state="disabled")
        self.text.tag_configure("current", background=canvas.theme.chosen)
        self.text.tag_raise("sel")
        self.text.bind("<ButtonRelease-1>", self.on_release)

    def on_release(self, event: tk.Event[Any]) -> None:
        row = int(self.text.index(f"@{event.x},{event.y}").split(".")[0])
        if row in self.line_rows:
            self.on_click(self.lines[self.line_rows.index(row)])

    def mark(self, line: Line) -> None:
        row = self.line_rows[[each[:2] for each in self.lines].index(line[:2])]
        self.text.tag_add("current", f"{row}.0", f"{row + 1}.0")
        self.text.update_idletasks()
        self.text.see(f"{row}.0")


def draw_boards(canvas: ScaledCanvas, box: Box, question: Question, rules: Rules) -> None:
    """Draw the board before the calls, and then any others, as large as they fit."""
    if not (pictures := wording.pictures(question, rules)):
        return
    count, rows = len(pictures), pictures[0].rows

    def cell_with(columns: int) -> float:
        tall = (box.height / ceil(count / columns) - CAPTION - 16) / (len(rows) + 1)
        return min(MAX_CELL, (box.width / columns - NUMBERS) / (rules.width + 1), tall)

    columns = max(range(count, 0, -1), key=cell_with)
    cell, lines = cell_with(columns), ceil(count / columns)
    used = box.replace(height=lines * ((len(rows) + 1) * cell + CAPTION + 16))
    places = [each for line in used.rows(lines, 0) for each in line.columns(columns, 0)]
    places = [places[0], *places[len(places) - count + 1 :]]  # a gap comes after the first
    for number, (place, picture) in enumerate(zip(places, pictures)):
        colour = canvas.theme.warm if number else canvas.theme.faint
        above = place.replace(height=CAPTION - 2)
        canvas.write(above, picture.caption, 17, colour, "center", bold=True)
        left = place.middle[0] - (rules.width * cell - NUMBERS + cell) / 2
        draw_one(canvas, Box(left, place.top + CAPTION, cell, cell), picture, rules)


def draw_one(canvas: ScaledCanvas, first: Box, picture: wording.Picture, rules: Rules) -> None:
    """Draw a board as the Lab does, with the columns' numbers, dots and the block's own grid."""
    _, board, rows, corner = picture
    cell, theme = first.width, canvas.theme

    def place(x: int, y: int) -> Box:
        return first.replace(left=first.left + y * cell, top=first.top + (x - rows.start) * cell)

    marks = {**dict.fromkeys(board.fixed, FIXED), **dict.fromkeys(board.falling, FALLING)}
    is_below = any(x == rows.stop for x, y in marks)
    draw_board(canvas, first, range(rows.start, rows.stop + is_below), marks, set(), rules)
    for x, y in board.falling:
        canvas.rectangle(place(x, y).inset(cell * 0.35, cell * 0.35), "black")
    if corner:
        grid = place(*corner).replace(width=4 * cell, height=4 * cell)
        canvas.itemconfigure(canvas.rectangle(grid, "", theme.text), dash=(3, 3))
    below = rows.stop + (is_below or bool(corner and corner[0] + 4 > rows.stop))
    for y in range(0, rules.width, ceil((11 if rules.width <= 10 else 16) / cell)):
        number = place(below, y).replace(height=16).inset(-4, 0)
        canvas.write(number, str(y), 12, theme.faint, "center")
