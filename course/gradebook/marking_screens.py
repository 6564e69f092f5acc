"""Start a marking from a window, and ask the teacher before a gradebook is changed."""

from __future__ import annotations

from pathlib import Path
from typing import Callable

from common.texts import text
from course.assignment.assignment_form import AssignmentForm
from course.assignment.settings import ASSIGNMENT_FILES, Assignment, load_assignment
from course.gradebook.book import Gradebook, next_undo, take_back
from course.gradebook.mark_class import Marking
from course.submissions.class_screens import ClassForm, run_with_progress
from course.submissions.results_folder import RUN_FILE
from course.support.asking import Answers, OpenQuestion
from course.support.widgets import ChoiceDialog
from gui.dialogs import Message
from gui.widgets.buttons import MAIN, Action, Command
from gui.window import Window


def with_answers(window: Window, action: Callable[[Answers], object], answers: Answers) -> None:
    """Try an action. Whenever it has a question, ask that, and try again with the answer."""
    try:
        action(answers)
    except OpenQuestion as question:
        topic, values = question.topic, list(question.choices)

        def go_on(number: int) -> None:
            with_answers(window, action, {**answers, topic: values[number]})

        title = f"ask.{question.name}"
        about = text(f"{title}.about", **question.facts)
        window.push(ChoiceDialog(window, title, list(question.choices.values()), go_on, about))


def confirm(window: Window, title: str, words: str, yes: str, action: Action) -> None:
    """Say what an action would do. If the teacher agrees, do it and show the screen afresh."""

    def go_on() -> None:
        action()
        window.enter_top()

    commands = [Command(yes, go_on, "Return", MAIN), Command("cancel", lambda: None, "Escape")]
    window.push(Message(window, title, words, commands))


def confirm_undo(window: Window, book: Gradebook) -> None:
    undo = next_undo(book)
    confirm(window, "marks.undo", undo.words, "marks.undo", lambda: take_back(book, undo))


def start_marking(window: Window, marking: Marking, show: Action) -> None:
    def start(answers: Answers) -> None:
        marking.ask_first(answers)
        run_with_progress(window, marking.run, show, marking.warnings)

    with_answers(window, start, {})


def change_assignment(window: Window, book: Gradebook) -> None:
    """Show the gradebook's assignment in the form, and mark again with what comes back."""

    def use(assignment: Assignment) -> None:
        start_marking(window, Marking(None, None, assignment, book.folder), window.pop)

    form = AssignmentForm(window, use)
    form.fill_in(book.assignment)
    window.push(form)


class MarkForm(ClassForm):
    """A ClassForm with extra rows for the assignment and an earlier year."""

    out_ending = "class.marks"
    row_count = 5

    def __init__(self, window: Window, gradebook: Path | None = None) -> None:
        """`gradebook` is the one whose table lies under this form, to add work to."""
        super().__init__(window)
        self.gradebook = gradebook
        if gradebook:
            self.paths["out"], self.is_out_chosen = gradebook, True
        elif file := window.remembered.get("assignment_file"):
            self.paths["assignment"] = file

    def draw(self) -> None:
        self.draw_first_rows()
        self.draw_file_row(2, "assignment", ASSIGNMENT_FILES)
        self.draw_file_row(3, "earlier", ())
        self.draw_last_row("marks.add" if self.gradebook else "teacher.mark", self.start)

    def nothing_chosen(self, name: str) -> str:
        is_kept = self.gradebook and name in ("roster", "assignment", "earlier")
        return "class.kept" if is_kept else super().nothing_chosen(name)

    def start(self) -> None:
        """Mark. A gradebook that exists can also take only a roster or an assignment."""
        file, roster, out = map(self.paths.get, ("assignment", "roster", "out"))
        earlier = self.paths.get("earlier")
        needs_no_work = out and (out / RUN_FILE).exists() and (file or roster or earlier)
        export = self.paths.get("export") if needs_no_work else self.export()
        assignment = load_assignment(file) if file else None
        marking = Marking(export, roster, assignment, self.paths["out"])
        if earlier:
            marking.compare_with(earlier)
        start_marking(self.window, marking, self.show_table)

    def show_table(self) -> None:
        if self.paths["out"] == self.gradebook:
            self.window.pop()
        else:
            self.window.open("gradebook", self.paths["out"])
