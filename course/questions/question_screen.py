"""The screen that asks one question at a time. Practice and the defence both build on it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import partial
from typing import Any, Callable

from common.tasks import Task
from common.texts import text
from course.questions import wording
from course.questions.ask import QuestionSet, Subject, mend_job
from course.questions.question import LETTERS, Line, Question
from course.questions.question_view import Listing, draw_boards
from course.running.child_process import ChildProcess, start_program
from course.support.jobs import Job
from course.support.short_text import shortened
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.field import Field
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

POLL_MS, MAX_TYPED = 30, 300
CODE = Box(10, 56, 480, 522)  # with the notes under it
SHORT_LISTING = 12  # lines, which leave the notes more room
ASKED, ANSWER = Box(498, 56, 492, 522), Box(10, 586, 980, 38)
BOTTOM = Box(10, 632, 980, 38)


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

    def __init__(self, window: Window, subject: Subject) -> None:
        super().__init__(window)
        self.subject, self.place, self.reason, self.timer = subject, 0, "", "none"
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
        self.canvas.after_cancel(self.timer)
        if self.work and self.work.step():
            result, self.work = self.work.result, None
            self.on_done(result)
            self.show()
        elif self.work:
            self.timer = self.canvas.after(POLL_MS, self.poll)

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

    def on_cover(self) -> None:
        self.canvas.after_cancel(self.timer)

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

    def move_choice(self, turn: Turn, direction: int) -> None:
        lines = turn.question.shown_lines()
        place = lines.index(turn.chosen) + direction if turn.chosen else 0
        self.choose_line(lines[place % len(lines)])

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
        task = json.dumps(self.turn.question._replace(listing=(), boards=(), broken="")._asdict())
        path, assignment, _ = self.subject
        self.program = start_program("question", path, task, assignment, self.window.settings)

    def takes_key(self, key: Key) -> bool:
        return len(key.name) == 1

    def on_key(self, key: Key) -> None:
        turn = self.turn
        if turn and key.name in ("Up", "Down") and turn.question.kind == "repair":
            self.move_choice(turn, -1 if key.name == "Up" else +1)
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
            canvas.write(Box(100, 150, 800, 300), words, 22, align="center", wrap=True)
            return []
        question = turn.question
        code_box = CODE.replace(height=320 if len(question.listing) <= SHORT_LISTING else 420)
        notes_box = CODE.replace(top=code_box.bottom + 6, height=CODE.bottom - code_box.bottom - 6)
        self.listing = Listing(canvas, code_box, question.shown_lines(), self.choose_line)
        if question.kind in ("trace", "change") or (question.edits and turn.is_revealed):
            self.listing.mark(question.line)
        elif turn.chosen:
            self.listing.mark(turn.chosen)
        self.text_box = TextBox(canvas, notes_box, 14, canvas.theme.back)
        notes = [wording.legend(rules)] * bool(wording.captioned_boards(question, rules)[0])
        self.text_box.add(
            "\n".join(notes + wording.unlisted_functions([question], rules)), canvas.theme.faint
        )
        canvas.card(ASKED)
        *given, asked = wording.paragraphs(question, rules)
        room = ASKED.inset(10, 6)
        for words in [*given, *asked.split("\n")]:
            colour, is_code = "" if words in given else canvas.theme.warm, words.startswith(" ")
            place, size = room.replace(height=104), 17 if is_code else 19
            item = canvas.write(place, words, size, colour, "nw", mono=is_code, wrap=True)
            used = canvas.extent(item).height + 3
            room = room.replace(top=room.top + used, height=room.height - used)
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
            canvas.write(
                ANSWER.inset(4, -4), f"{said} {answer}".strip(), 22, colour, bold=True, wrap=True
            )
            return
        entry, button, verdict = ANSWER.split([34, 14, 50], gap=8)
        if question.kind == "repair" and not turn.chosen:
            canvas.write(ANSWER.inset(4, 0), text("question.click_line"), 19, colour)
            return
        if question.has_choices:
            for box, letter in zip(ANSWER.replace(width=480).columns(len(LETTERS)), LETTERS):
                self.buttons.add(box, letter, partial(self.choose_board, letter), size=20)
        else:
            if question.kind == "repair":
                entry, button, verdict = ANSWER.split([48, 14, 36], gap=8)
            self.field.restyle(entry, 18)
            self.field.configure(font=canvas.font(17, mono=True))
            self.buttons.add(button, text("question.check"), self.check, "Return", size=17)
        canvas.write(verdict.inset(0, -6), turn.verdict, 19, colour, wrap=True)
