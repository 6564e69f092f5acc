"""The screen that shows a gradebook as a table, and what is still to do in it."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import text
from course.assignment.handout import title_of
from course.gradebook import publish
from course.gradebook.book import Gradebook
from course.gradebook.defence import FOLDER, ClassQuestions
from course.gradebook.desk_screen import POLL_MS, DeskScreen
from course.gradebook.enter_sheet import enter_sheet
from course.gradebook.fill_site import fill_site
from course.gradebook.grades import REMOVED, Grade, progress_line
from course.gradebook.marking_screens import (
    MarkForm,
    change_assignment,
    confirm,
    confirm_undo,
    with_answers,
)
from course.questions.pages import FILES
from course.submissions.class_run import warning_about
from course.submissions.class_screens import ROSTER_FILES, TableScreen, run_with_progress
from course.submissions.results_folder import Column, latest_result_file
from course.support.asking import Answers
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
    parts = [publish.reason_names(grade), missing and text("marks.missing", parts=missing)]
    absent = "" if grade.is_absent else grade.row.notes.get("absent")
    return " · ".join(filter(None, [*parts, absent]))


class MarksScreen(TableScreen[Grade]):
    """The table of a class, with filters, and the buttons that work on the whole gradebook."""

    is_for_typing = True

    def __init__(self, window: Window, folder: Path) -> None:
        self.book, self.filter = Gradebook(folder), "all"
        self.class_name: str | None = None  # None: all classes
        self.damage = self.book.damage()
        super().__init__(window, self.book.grades())
        self.field = Field(self.canvas, self.fill_table)
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.rows = self.book.grades()
        has_classes = len({grade.row.class_name for grade in self.rows}) > 1
        self.draw_heading(shortened(title_of(self.book.assignment), 32 if has_classes else 60))
        if has_classes:
            words = text("marks.all_classes") if self.class_name is None else self.class_name or "–"
            place = self.box.inset(40, 26).replace(height=40).columns([REST, 220, 150])[1]
            self.buttons.add(place, shortened(words, 18), self.choose_class, "F9")
        filters, table, notes, row = self.body.rows([34, REST, 72, 44], gap=6)
        *boxes, search = filters.columns([REST] * len(FILTERS) + [116], gap=6)
        for number, (box, name) in enumerate(zip(boxes, FILTERS), start=5):
            count = sum(bool(FILTERS[name](g)) for g in self.rows if self.is_in_class(g))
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
            Command("marks.for_assistant", self.write_sheet),
            Command("marks.change", partial(change_assignment, self.window, self.book)),
            Command("marks.remove", self.remove),
            Command("marks.undo", lambda: confirm_undo(self.window, self.book), "ctrl+z"),
        ]
        commands = [
            Command("marks.add", lambda: self.window.push(MarkForm(self.window, self.book.folder))),
            Command("marks.enter", partial(self.use_file, "marks.enter", enter_sheet)),
            Command("marks.fill", partial(self.use_file, "marks.fill", fill_site)),
            more(self.buttons, rare),
            Command("marks.desk", self.open_row, "Return", MAIN),
        ]
        if self.filter == "absent":
            commands[-1] = Command("marks.settle_absent", self.settle_absent, "", MAIN)
            self.buttons.in_menus.append(Command("marks.desk", self.open_row, "Return"))
        self.buttons.add_row(row, commands)

    def columns(self) -> list[Column]:
        def part_column(part: str) -> Column:
            return Column(shortened(part, 12), lambda grade: grade.by_hand[part])

        parts = list(map(part_column, self.book.assignment.by_hand))
        if len(parts) > MAX_PART_COLUMNS:
            heading = text("marks.by_hand")
            parts = [Column(heading, lambda grade: sum(filter(None, grade.by_hand.values())))]
        return [
            *publish.student_columns(self.book),
            Column(text("marks.code"), lambda grade: grade.code_mark),
            *parts,
            Column(text("marks.late"), lambda grade: grade.late_days or None),
            *publish.total_columns(self.book),
            Column(text("marks.to_do"), to_do),
        ]

    def is_shown(self, grade: Grade) -> bool:
        words = self.field.get().strip().casefold()
        is_found = not words or words in f"{grade.person} {to_do(grade)}".casefold()
        return is_found and self.is_in_class(grade) and bool(FILTERS[self.filter](grade))

    def is_in_class(self, grade: Grade) -> bool:
        return self.class_name in (None, grade.row.class_name)

    def choose_class(self) -> None:
        names = [None, *sorted({grade.row.class_name for grade in self.rows})]
        words = [text("marks.all_classes") if name is None else name or "–" for name in names]

        def use(number: int) -> None:
            self.class_name = names[number]
            self.redraw()

        self.window.push(ChoiceDialog(self.window, "column.class", words, use))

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
        self.after(0, self.poll)

    def poll(self) -> None:
        """Tell of any damage, once. Then keep showing what other windows change."""
        before = self.book.revision, self.book.entries.lines
        with suppress(Problem):  # the next action will tell
            self.book.catch_up()
        if before != (self.book.revision, self.book.entries.lines):
            self.redraw()
        self.after(2 * POLL_MS, self.poll)
        if self.damage:
            words, self.damage = "\n\n".join(self.damage), []
            self.window.push(Message(self.window, "summary.eye", words))

    def on_close(self) -> None:
        self.update_files()

    def update_files(self, even_if_published: bool = False) -> None:
        if warnings := publish.update_files(self.book, even_if_published):
            self.window.notify("\n".join(warnings[:3]))

    # The buttons.

    def open_row(self) -> None:
        if self.table.chosen is not None:
            slugs = [self.rows[number].row.slug for number in self.table.shown]
            desk = DeskScreen(self.window, self.book, slugs, self.chosen.row.slug, self.select)
            self.window.push(desk)

    def select(self, slug: str) -> None:
        """Select the student at whom the desk was left."""
        for number in self.table.shown:
            if self.rows[number].row.slug == slug:
                self.table.select(number)

    def open_result(self, name: str) -> None:
        self.update_files(even_if_published=bool(name))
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

    def write_sheet(self) -> None:
        """Write a sheet for an assistant, with the students who are in the table now."""
        root, name = self.window.root, f"{text('marks.sheet_name')}.xlsx"
        if file := choose_file(root, "marks.for_assistant", (".xlsx",), name):
            self.book.catch_up()
            rows = [self.book.row_with(self.rows[number].row.slug) for number in self.table.shown]
            publish.write_assistants_sheet(self.book, list(map(self.book.grade, rows)), Path(file))
            self.window.notify(text("grades.sheet_written", count=len(rows), file=Path(file).name))

    def settle_absent(self) -> None:
        grades = list(filter(self.is_in_class, self.book.unsettled_absent()))
        if not grades:
            raise Problem("nobody_absent")
        waiting = [row.person for row in self.book.listed() if not row.is_on_roster]
        lines = warning_about("marks.settle_absent.about", [grade.person for grade in grades])
        words = "\n\n".join(lines + warning_about("marks.waiting", waiting))
        settle = partial(self.book.settle_absent, grades)
        confirm(self.window, "marks.settle_absent", words, "ok", settle)

    def remove(self) -> None:
        """Hide the chosen student, or all who are in the table now, such as a wrong class."""
        if self.table.chosen is None:
            return
        groups = [[self.chosen], [self.rows[number] for number in self.table.shown]]
        choices = [text("marks.remove.one", who=self.chosen.person)]
        choices.append(text("marks.remove.all", count=len(groups[1])))

        def remove(number: int) -> None:
            self.book.enter([(grade.row, {REMOVED: True}) for grade in groups[number]])
            self.class_name = None
            self.on_enter()

        about = text("marks.remove.about")
        self.window.push(ChoiceDialog(self.window, "marks.remove", choices, remove, about))

    def use_file(
        self, title: str, action: Callable[[Gradebook, Path, str, Answers], list[str]]
    ) -> None:
        """Ask for a sheet to enter or a table to fill in, and then for all that is in doubt."""

        def act(column: str, answers: Answers) -> None:
            self.book.catch_up()
            lines = action(self.book, Path(file), column, answers)
            commands = [Command("ok", lambda: None, "Escape")]
            if action is fill_site:
                ask_again = partial(with_answers, self.window, partial(act, "?"), {})
                commands.append(Command("marks.other_column", ask_again))
                upload = self.book.folder / "upload"
                commands.append(Command("marks.folder", partial(open_document, upload)))
            words = "\n\n".join([*lines, progress_line(self.book.grades())])
            self.window.push(Message(self.window, f"{title}.done", words, commands))

        if file := choose_file(self.window.root, title, ROSTER_FILES):
            with_answers(self.window, partial(act, ""), {})
