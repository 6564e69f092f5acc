"""The screen for one student's oral defence: five questions, and the mark for it."""

from __future__ import annotations

import re
from functools import partial
from itertools import count

from common.texts import text
from course.gradebook.book import Gradebook
from course.gradebook.desk_panels import MarksPanel
from course.gradebook.grades import or_dash, part_field
from course.gradebook.records import MarksRow
from course.questions import wording
from course.questions.ask import QuestionSet, Subject, questions_job
from course.questions.question_screen import BOTTOM, CODE, TOP, QuestionScreen, Turn
from course.support.short_text import shortened
from course.support.widgets import underline
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.field import Field
from gui.window import Window

NAMES_A_DEFENCE = re.compile("defen[cs]e|oral|viva|答辩|口试", re.IGNORECASE)
QUESTION_KEYS = {"Prior": -1, "Next": +1}


class DefenceScreen(QuestionScreen):
    """The questions are those of the student's printed sheet. Answers show only when asked for."""

    def __init__(self, window: Window, book: Gradebook, row: MarksRow, subject: Subject) -> None:
        super().__init__(window, subject)
        self.row, self.rounds, self.parts = row, count(1), list(book.assignment.by_hand)
        self.part = max(self.parts[::-1], key=lambda p: bool(NAMES_A_DEFENCE.search(p)), default="")
        self.marks = MarksPanel(self, book, self.draw_total)
        self.marks.load(row.slug)
        self.start(questions_job(subject, 0), self.use_set)

    def go_to(self, place: int) -> None:
        if self.marks.save():
            self.place = place % len(self.turns)
            self.show()

    def ask_another(self) -> None:
        """Replace the present question with a new one of its kind."""

        def use(found: QuestionSet) -> None:
            shown = [each.question.line for each in self.turns]
            for question in sorted(found.questions, key=lambda each: each.line in shown)[:1]:
                self.turns[place] = Turn(question)
            if not found.questions:
                self.window.notify(found.reason)

        if self.turn and not self.work:
            place, kinds = self.place, [self.turn.question.kind] * 2
            self.start(questions_job(self.subject, f"another {next(self.rounds)}", kinds), use)
            self.show()

    # The mark.

    def choose_part(self) -> None:
        if self.marks.save():
            self.part = self.parts[(self.parts.index(self.part) + 1) % len(self.parts)]
            self.redraw()
            self.mark_field().begin()

    def mark_field(self) -> Field:
        return self.marks.fields[part_field(self.part)]

    def is_marking(self) -> bool:
        return bool(self.part) and self.mark_field().has_focus()

    def save(self) -> None:
        self.marks.save()

    def on_focus_lost(self) -> None:
        self.save()

    def on_cover(self) -> None:
        self.save()

    def focus(self) -> None:
        """Leave the mark's field, or the student's next answer would be typed into it."""
        if self.marks.save():
            super().focus()

    def poll(self) -> None:
        """Let the teacher go on typing a mark when new questions arrive."""
        was_marking = self.is_marking()
        super().poll()
        if was_marking:
            self.mark_field().focus_set()

    def on_key(self, key: Key) -> None:
        if key.name in QUESTION_KEYS and self.turns:
            self.go_to(self.place + QUESTION_KEYS[key.name])
        elif self.is_marking() and key.name in ("Return", "Tab", "Escape"):
            if self.marks.save():
                self.window.pop() if key.name == "Escape" else self.focus()
        elif key.name == "Tab" and self.part:
            self.mark_field().begin()
        elif not (self.is_marking() and len(key.name) == 1):
            super().on_key(key)

    # Drawing.

    def draw(self) -> None:
        canvas, turn = self.canvas, self.turn
        commands = self.draw_turn()
        heading = self.buttons.add_at_right(TOP, [Command("back", self.window.pop, "Escape")])
        person, title, numbers = heading.columns([270, REST, 240])
        canvas.write(person, shortened(str(self.row.person), 28), 20, bold=True)
        if turn:
            canvas.write(title, wording.title(turn.question, self.place + 1), 20)
            name = "question.wait" if self.work else "question.another"
            commands.append(Command(name, self.ask_another, "F5"))
            if not any(button.look == MAIN for button in self.buttons.items):  # such as Check
                commands[0] = commands[0]._replace(look=MAIN)
        for place, (box, each) in enumerate(zip(numbers.columns(5, gap=6), self.turns)):
            self.buttons.add(box, str(place + 1), partial(self.go_to, place))
            if place == self.place:
                underline(canvas, box, canvas.theme.accent)
            elif each.is_right:
                underline(canvas, box, canvas.theme.good)
        left, right = BOTTOM.columns([CODE.width, REST], gap=8)
        self.buttons.add_row(left, commands)
        self.draw_mark(right)

    def draw_mark(self, row: Box) -> None:
        if not self.part:
            words = text("question.no_part")
            self.canvas.write(row.inset(0, -4), words, 15, self.canvas.theme.faint, wrap=True)
            return
        label, entry, self.total_box = row.split([5, 2, 3])
        words = f"{shortened(self.part, 16)} / {self.marks.assignment.by_hand[self.part]}"
        self.buttons.add(label, words, self.choose_part, "F6" if len(self.parts) > 1 else "")
        for field in self.marks.fields.values():
            field.place_forget()
        self.mark_field().restyle(entry, 18, "Tab")
        self.draw_total()

    def draw_total(self) -> None:
        words = f"{text('column.total')}  {or_dash(self.marks.grade.total)}"
        with self.canvas.layer("total"):
            self.canvas.write(self.total_box, words, 20, self.canvas.theme.accent, "e", bold=True)
