"""The form in which a teacher chooses the players and starts a contest."""

from __future__ import annotations

from functools import partial

from course.contest.ranking import Contest
from course.results.class_form import ClassForm, run_with_progress
from gui.widgets.buttons import Command


class ContestForm(ClassForm):
    """A ClassForm with an extra row for the seed."""

    out_ending = "class.contest"

    def draw(self) -> None:
        self.draw_first_rows()
        seed, choose = self.window.defaults.seed, partial(self.window.open, "seed")
        self.draw_row(
            2, "seed", Command("class.choose", choose), words="" if seed is None else str(seed)
        )
        self.draw_last_row("teacher.contest", self.start)

    def on_enter(self) -> None:
        self.redraw()  # the seed may have changed

    def start(self) -> None:
        roster, seed = self.paths.get("roster"), self.window.defaults.seed
        self.run_contest(Contest([self.export()], roster, seed, self.paths["out"]))

    def run_contest(self, contest: Contest) -> None:
        """Run a contest with a progress bar, and then open its race."""
        show = partial(self.window.open, "race", contest.output.folder)
        run_with_progress(self.window, contest.run, show, contest.warnings)
