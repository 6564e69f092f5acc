"""The screen on which a student practises. Nothing is stored, and no mark changes."""

from __future__ import annotations

from random import Random

from common.texts import text
from course.questions import wording
from course.questions.ask import QuestionSet, Subject, questions_job
from course.questions.question import FULL_SET, KINDS
from course.questions.question_screen import ANSWER, BOTTOM, MIDDLE, TOP, QuestionScreen, Turn
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.text_box import TextBox
from gui.window import Window


class PracticeScreen(QuestionScreen):
    """A mixed set of questions, or two about one function, and then what to look at again."""

    def __init__(self, window: Window, subject: Subject, function: str = "") -> None:
        super().__init__(window, subject)
        self.function = function
        self.start_set()

    def start_set(self) -> None:
        rng, self.turns = Random(), []
        kinds = rng.sample(KINDS, 2) if self.function else FULL_SET
        self.start(questions_job(self.subject, rng.random(), kinds, self.function), self.use_set)

    def use_set(self, found: QuestionSet) -> None:
        """One question about a short function is enough, and needs no apology."""
        super().use_set(found._replace(reason="") if self.function and found.questions else found)

    def again(self) -> None:
        self.start_set()
        self.show()

    def judge(self, turn: Turn, result: tuple[bool, str]) -> None:
        """End the question, so that nobody can go on guessing. Only a repair may be retried."""
        super().judge(turn, result)
        turn.is_revealed |= turn.question.kind != "repair"

    def go_on(self) -> None:
        self.place += 1
        self.show()

    def draw(self) -> None:
        commands, turn = self.draw_turn(), self.turn
        heading = self.buttons.add_at_right(TOP, [Command("back", self.window.pop, "Escape")])
        title_box, count_box = heading.inset(4, 0).columns([REST, 100])
        title = text("question.practise")
        if turn:
            title = wording.title(turn.question, self.place + 1)
            self.canvas.write(count_box, f"{self.place + 1} / {len(self.turns)}", 18, align="e")
            if turn.is_revealed:
                commands.append(Command("question.next", self.go_on, "Return", MAIN))
        elif self.turns:
            self.draw_summary()
            commands = [Command("question.again", self.again, "F5", MAIN)]
        self.canvas.write(title_box, title, 24, bold=True)
        self.buttons.add_at_right(BOTTOM, commands)

    def draw_summary(self) -> None:
        theme, turns = self.canvas.theme, self.turns
        place = MIDDLE.replace(height=ANSWER.bottom - MIDDLE.top)
        self.canvas.card(place)
        self.text_box = box = TextBox(self.canvas, place.inset(16, 16), 21, theme.card)
        right = sum(each.is_right for each in turns)
        box.add(text("question.result", right=right, total=len(turns)) + "\n\n")
        for number, turn in enumerate(turns, start=1):
            words = text("question.right" if turn.is_right else "question.wrong")
            colour = theme.good if turn.is_right else theme.bad
            box.add(f"{wording.title(turn.question, number)}    {words}\n", colour)
        missed = [each.question.position.function for each in turns if not each.is_right]
        names = dict.fromkeys(missed)
        advice = text("question.look_again", names=text("marks.comma").join(names))
        box.add(f"\n{advice}\n" if names else "", theme.warm)
        box.add("\n" + text("question.no_mark"), theme.faint)
