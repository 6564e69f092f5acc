"""The screen on which a student practises. Nothing is stored, and no mark changes."""

from __future__ import annotations

from random import Random

from common.texts import text
from course.questions import wording
from course.questions.ask import QuestionSet, Subject, questions_job
from course.questions.question import FULL_SET, KINDS
from course.questions.question_screen import BOTTOM, QuestionScreen, Turn
from gui.widgets.box import Box
from gui.widgets.buttons import Command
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
        title = text("question.practise")
        if turn:
            title = f"{wording.title(turn.question, self.place + 1)}"
            self.canvas.write(
                Box(690, 10, 150, 38), f"{self.place + 1} / {len(self.turns)}", 18, align="e"
            )
            commands += [Command("question.next", self.go_on, "Return")] if turn.is_revealed else []
        elif self.turns:
            self.draw_summary()
            commands = [Command("question.again", self.again, "F5")]
        self.canvas.write(Box(12, 8, 670, 40), title, 24, bold=True)
        self.buttons.add(Box(860, 10, 130, 38), text("back"), self.window.pop, "Escape", size=17)
        self.buttons.add_commands(BOTTOM.columns(4)[-len(commands) :], commands, size=17)

    def draw_summary(self) -> None:
        theme, turns = self.canvas.theme, self.turns
        self.text_box = box = TextBox(self.canvas, Box(10, 56, 980, 566), 21, theme.card)
        right = sum(each.is_right for each in turns)
        box.add(text("question.result", right=right, total=len(turns)) + "\n\n")
        for number, turn in enumerate(turns, start=1):
            words = text("question.right" if turn.is_right else "question.wrong")
            box.add(
                f"{wording.title(turn.question, number)}    {words}\n",
                theme.good if turn.is_right else theme.bad,
            )
        names = dict.fromkeys(
            each.question.position.function for each in turns if not each.is_right
        )
        advice = text("question.look_again", names=text("marks.comma").join(names))
        box.add(f"\n{advice}\n" if names else "", theme.warm)
        box.add("\n" + text("question.no_mark"), theme.faint)
