"""The screen that shows a gradebook as a table, and what is still to do in it."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import explain, text
from course.assignment.handout import title_of
from course.assignment.settings import ASSIGNMENT_FILES, load_assignment
from course.gradebook.book import Gradebook
from course.gradebook.defence import FOLDER, ClassQuestions
from course.gradebook.desk_screen import DeskScreen
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.fill_site import fill_site
from course.gradebook.grades import Grade, progress_line
from course.gradebook.mark_class import Marking
from course.gradebook.publish import is_published, reason_names, refresh
from course.questions.pages import FILES
from course.submissions.class_screens import ROSTER_FILES, ClassForm, TableScreen, run_with_progress
from course.submissions.results_folder import Column, latest_result_file, person_columns
from course.support.jobs import finish
from course.support.other_programs import open_document
from course.support.short_text import shortened
from course.support.widgets import ChoiceDialog, more, underline
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.field import Field
from gui.widgets.file_dialog import choose_file
from gui.window import Window

MAX_PART_COLUMNS = 3  # more parts share one column, to leave room for the notes
FILTERS: dict[str, Callable[[Grade], object]] = {
    "all": lambda grade: True,
    "to_do": lambda grade: grade.total is None and (grade.row.works or grade.entries),
    "look": Grade.needs_a_look,
    "absent": lambda grade: "absent" in grade.row.notes,
}


def to_do(grade: Grade) -> str:
    """Return what a student is waiting for: a look, some marks, or work from them."""
    missing = text("marks.comma").join(grade.missing()) if FILTERS["to_do"](grade) else ""
    parts = [reason_names(grade), missing and text("marks.missing", parts=missing)]
    return " · ".join(filter(None, [*parts, grade.row.notes.get("absent")]))


class MarksScreen(TableScreen[Grade]):
    """The table of a class, with filters, and the buttons that work on the whole gradebook."""

    is_for_typing = True

    def __init__(self, window: Window, folder: Path) -> None:
        self.book, self.filter = Gradebook(folder), "all"
        super().__init__(window, self.book.grades())
        self.field = Field(self.canvas, self.fill_table)
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.rows = self.book.grades()
        self.draw_heading(shortened(title_of(self.book.assignment), 60))
        filters, table, notes, row = self.body.rows([34, REST, 72, 44], gap=6)
        *boxes, search = filters.columns([REST] * len(FILTERS) + [116], gap=6)
        for number, (box, name) in enumerate(zip(boxes, FILTERS), start=5):
            count = sum(bool(FILTERS[name](grade)) for grade in self.rows)
            words = f"{text(f'marks.filter.{name}')}  {count}"
            self.buttons.add(box, words, partial(self.use_filter, name), f"F{number}")
            if name == self.filter:
                underline(self.canvas, box, self.canvas.theme.accent)
        self.field.restyle(search, 15, text("marks.find"))
        self.draw_table(table, notes)
        rare = [
            Command("marks.workbook", partial(self.open_result, "marks.xlsx")),
            Command("marks.summary", partial(self.open_result, "summary.html")),
            Command("marks.folder", partial(self.open_result, "")),
            Command("question.print", self.print_questions),
        ]
        commands = [
            Command("marks.add", lambda: self.window.push(MarkForm(self.window, self.book.folder))),
            Command("marks.enter", partial(self.use_file, "marks.enter", enter_sheet)),
            Command("marks.fill", partial(self.use_file, "marks.fill", fill_site)),
            more(self.buttons, rare),
            Command("marks.desk", self.open_row, "Return", MAIN),
        ]
        self.buttons.add_row(row, commands)

    def columns(self) -> list[Column]:
        def part_column(part: str) -> Column:
            return Column(shortened(part, 12), lambda grade: grade.by_hand[part])

        parts = list(map(part_column, self.book.assignment.by_hand))
        if len(parts) > MAX_PART_COLUMNS:
            heading = text("marks.by_hand")
            parts = [Column(heading, lambda grade: sum(filter(None, grade.by_hand.values())))]
        return [
            *person_columns(),
            Column(text("marks.code"), lambda grade: grade.code_mark),
            *parts,
            Column(text("marks.late"), lambda grade: grade.late_days or None),
            Column(text("column.total"), lambda grade: grade.total),
            Column(text("marks.to_do"), to_do),
        ]

    def is_shown(self, grade: Grade) -> bool:
        words = self.field.get().strip().casefold()
        is_found = not words or words in f"{grade.person} {to_do(grade)}".casefold()
        return is_found and bool(FILTERS[self.filter](grade))

    def use_filter(self, name: str) -> None:
        self.filter = name
        self.redraw()

    def notes(self) -> str:
        grade = self.chosen
        lines = [f"{grade.person}  {grade.row.file or ''}", grade.remarks(), grade.comment]
        return "\n".join(filter(None, lines))

    def takes_key(self, key: Key) -> bool:
        return self.field.has_focus() and len(key.name) == 1

    def on_key(self, key: Key) -> None:
        if key.name == "ctrl+f":
            self.field.begin()
        elif self.field.has_focus() and key.name == "Escape":
            self.field.end()
        elif not (self.field.has_focus() and key.name in ("Left", "Right", "Home", "End")):
            super().on_key(key)

    # Keeping the screen and the files up to date.

    def on_enter(self) -> None:
        self.update_files()
        self.redraw()

    def on_close(self) -> None:
        self.update_files()

    def update_files(self, even_if_published: bool = False) -> None:
        """Write the tables and pages. The marks are safe, so a failure is only a notice."""
        try:
            self.book.catch_up()
            if even_if_published or not is_published(self.book):
                warnings = finish(refresh(self.book.folder))
                self.book.catch_up()
                if warnings:
                    self.window.notify("\n".join(warnings[:3]))
        except Problem as problem:
            self.window.notify(explain(problem))

    # The buttons.

    def open_row(self) -> None:
        if self.table.chosen is not None:
            slugs = [self.rows[number].row.slug for number in self.table.shown]
            desk = DeskScreen(self.window, self.book, slugs, self.chosen.row.slug, self.select)
            self.window.push(desk)

    def select(self, slug: str) -> None:
        """Select the student at whom the desk was left."""
        numbers = [number for number in self.table.shown if self.rows[number].row.slug == slug]
        if numbers:
            self.table.select(numbers[0])

    def open_result(self, name: str) -> None:
        self.update_files(even_if_published=name == "marks.xlsx")
        open_document(latest_result_file(self.book.folder, "marks", name))

    def print_questions(self) -> None:
        """Write a sheet of questions for each student and the key, and offer to open them."""
        folder = self.book.folder / FOLDER
        made = ClassQuestions(self.book, 0, folder)

        def show() -> None:
            questions, answers = (folder / name for name in FILES)
            words = [text("question.written", questions=questions, answers=answers), *made.warnings]
            commands = [
                Command("question.open_sheets", partial(open_document, questions)),
                Command("marks.folder", partial(open_document, folder)),
                Command("ok", lambda: None, "Escape"),
            ]
            self.window.push(Message(self.window, "question.ready", "\n\n".join(words), commands))

        run_with_progress(self.window, made.run, show, [])

    def use_file(self, title: str, action: Callable[[Gradebook, Path, str], list[str]]) -> None:
        """Ask for a sheet to enter or a site's file to fill in, and for the column if need be."""

        def act(column: str) -> None:
            try:
                self.book.catch_up()
                lines = [*action(self.book, Path(file), column), progress_line(self.book.grades())]
            except Problem as problem:
                names = problem.facts.get("names")
                if not isinstance(names, list) or not names:
                    raise
                dialog = f"marks.{problem.name}"
                self.window.push(ChoiceDialog(self.window, dialog, names, lambda n: act(names[n])))
                return
            commands = [Command("ok", lambda: None, "Escape")]
            if action is fill_site:
                commands.append(
                    Command("marks.folder", partial(open_document, self.book.folder / "upload"))
                )
            self.window.push(Message(self.window, f"{title}.done", "\n\n".join(lines), commands))

        if file := choose_file(self.window.root, title, ROSTER_FILES):
            act("")


# The form in which a teacher chooses what to mark, and starts the marking.


class MarkForm(ClassForm):
    """A ClassForm with an extra row for the assignment."""

    out_ending = "class.marks"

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
        self.draw_last_row("marks.add" if self.gradebook else "teacher.mark", self.start)

    def nothing_chosen(self, name: str) -> str:
        is_kept = self.gradebook and name in ("roster", "assignment")
        return "class.kept" if is_kept else super().nothing_chosen(name)

    def start(self) -> None:
        file = self.paths.get("assignment")
        assignment = load_assignment(file) if file else None
        marking = Marking(self.export(), self.paths.get("roster"), assignment, self.paths["out"])
        run_with_progress(self.window, marking.run, self.show_table, marking.warnings)

    def show_table(self) -> None:
        if self.paths["out"] == self.gradebook:
            self.window.pop()
        else:
            self.window.open("gradebook", self.paths["out"])
