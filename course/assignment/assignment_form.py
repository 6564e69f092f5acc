"""Show the form in which a teacher creates or edits an assignment."""

from __future__ import annotations

import tkinter as tk
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from tkinter import ttk
from typing import Callable

from common import texts
from common.saved.settings import next_choice
from common.texts import text
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.handout import write_assignment
from course.assignment.settings import (
    ASSIGNMENT_FILES,
    DEFAULT,
    HINT_LEVELS,
    MAX_PARTS,
    WEIGHTS,
    Assignment,
    add_part,
    load_assignment,
    make_assignment,
    read_task,
    read_value,
    value_text,
)
from course.support.other_programs import open_document
from course.support.widgets import TextField, checkbox, move_focus
from engine.problem import Problem
from engine.rules import CLASSIC
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, PLAIN, Adjust, Command
from gui.widgets.file_dialog import choose_file
from gui.window import Screen, Window

ROW = 36  # the height of a field
CODE_FIELDS = ("title", "height", "width", "row_points", "clear_points")
TERMS_FIELDS = ("deadline", "late_per_day", "late_most", "decimals", "bands")
PART_FIELDS = [f"{kind} {number}" for number in range(MAX_PARTS) for kind in ("part", "points")]


class AssignmentForm(Screen):
    """The form's screen. Its values are in Tk variables, so they survive a redraw."""

    has_focused_button = False
    is_for_typing = True
    button_size = 16

    def __init__(self, window: Window, use: Callable[[Assignment], None] | None = None) -> None:
        """`use` takes the assignment for an open gradebook. Without it, the form writes files."""
        super().__init__(window)
        self.language, self.use = texts.language, use
        self.is_on_second_page = bool(use)
        self.task = TextField(self.canvas)
        fields = (*CODE_FIELDS, *TERMS_FIELDS, *FUNCTIONS, *PART_FIELDS)
        self.typed = {name: tk.StringVar(self.canvas) for name in fields}
        choices = (*CLASSIC.letters, *FUNCTIONS, *HELPERS, "show_model")
        self.ticked = {name: tk.BooleanVar(self.canvas) for name in choices}
        self.fill_in(DEFAULT)
        if file := window.remembered.get("assignment_file"):
            with suppress(Problem):  # the file may have been moved
                self.fill_in(load_assignment(file))

    def fill_in(self, assignment: Assignment) -> None:
        """Set every field of the form from an assignment."""
        values = {**assignment._asdict(), **WEIGHTS, **assignment.marks}
        values.update(zip(PART_FIELDS, chain(*assignment.by_hand.items())))
        for name, words in self.typed.items():
            words.set(value_text(values.get(name, "")))
        self.hints = assignment.hints
        self.task.set_content(assignment.task)
        chosen = [*assignment.blocks, *assignment.marks, *assignment.withhold]
        for name, tick in self.ticked.items():
            tick.set(name in chosen or (name == "show_model" and assignment.show_model))

    def read(self) -> Assignment:
        """Return the assignment in the form. A bad value raises a Problem that names its field."""
        ticked = [name for name, tick in self.ticked.items() if tick.get()]
        settings = {name: self.read_field(name) for name in (*CODE_FIELDS, *TERMS_FIELDS)}
        settings.update(hints=self.hints, by_hand=self.read_parts())
        settings["task"] = read_task(self.task.content())
        letters = "".join(letter for letter in CLASSIC.letters if letter in ticked)
        settings["blocks"] = read_value("blocks", letters)
        settings["withhold"] = tuple(name for name in HELPERS if name in ticked)
        settings["show_model"] = "show_model" in ticked
        marks = {
            name: read_value(name, self.typed[name].get()) for name in FUNCTIONS if name in ticked
        }
        return make_assignment(settings, marks)

    def read_parts(self) -> dict[str, int]:
        parts: dict[str, int] = {}
        typed = [self.typed[name].get().strip() for name in PART_FIELDS]
        for name, points in zip(typed[::2], typed[1::2]):
            if name or points:
                add_part(parts, name, points)
        return parts

    def read_field(self, name: str) -> object:
        try:
            return read_value(name, self.typed[name].get())
        except Problem as problem:  # name the field by its label, not by its name in the file
            facts = {**problem.facts, "setting": text(f"form.{name}")}
            raise Problem(problem.name, **facts) from None

    def open_file(self) -> None:
        if name := choose_file(self.window.root, "lab.open", ASSIGNMENT_FILES):
            self.fill_in(load_assignment(name))
            self.redraw()
        self.window.enter_top()

    def write_files(self) -> None:
        assignment = self.read()
        name = choose_file(self.window.root, "form.save", ASSIGNMENT_FILES, "assignment.ini")
        if name:
            files = write_assignment(Path(name), assignment, self.language)
            self.window.remembered["assignment_file"] = files[0]
            words = text("form.saved", file=files[0], starter=files[1].name, page=files[2].name)
            commands = [Command("form.show", partial(open_document, files[2]))]
            commands.insert(0, Command("ok", self.window.pop, "Escape"))
            self.window.push(Message(self.window, "teacher.set", words, commands))

    def change_language(self, direction: int) -> None:
        self.language = next_choice(texts.LANGUAGES, self.language, direction)
        self.redraw()

    def change_hints(self, direction: int) -> None:
        self.hints = next_choice(HINT_LEVELS, self.hints, direction)
        self.redraw()

    def on_key(self, key: Key) -> None:
        """Handle Tab and the hotkeys. The focused widget has already received the key."""
        if key.name in ("Tab", "shift+Tab"):
            move_focus(self.controls, 1 if key.name == "Tab" else -1)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def on_close(self) -> None:
        self.typed.clear()  # now, or the garbage collector might call Tk from another thread
        self.ticked.clear()

    def turn_page(self) -> None:
        self.is_on_second_page = not self.is_on_second_page
        self.redraw()
        self.window.enter_top()

    def draw(self) -> None:
        page = 2 if self.is_on_second_page else 1
        self.draw_heading(text(f"form.page{page}"))
        self.controls: list[tk.Misc] = []
        self.task.place_forget()
        form, row = self.body.rows([REST, 46], gap=18)
        if self.is_on_second_page:
            self.draw_terms(form)
        else:
            self.draw_code_settings(form)
        commands = [
            Command("lab.open", self.open_file),
            Command(f"form.leave_page{page}", self.turn_page, "F6"),
            Command("form.save", self.write_files, "ctrl+s", MAIN),
        ]
        if use := self.use:
            commands[-1] = commands[-1]._replace(look=PLAIN)
            commands.append(Command("form.use", lambda: use(self.read()), "F5", MAIN))
            self.buttons.add_at_right(row, commands)
            return
        language = self.buttons.add_at_right(row, commands)
        value = texts.language_name(self.language)
        self.add_choice(language, "form.language", value, self.change_language)

    def draw_terms(self, form: Box) -> None:
        """Draw the second page: the deadline, the hints, the task and the parts marked by hand."""
        canvas, (left, right) = self.canvas, form.split([3, 2], gap=40)
        *rows, hints, heading, task = left.rows([ROW] * (len(TERMS_FIELDS) + 2) + [REST], gap=8)
        for row, name in zip(rows, TERMS_FIELDS):
            self.add_labelled_entry(row, name, [1, 2] if name == "bands" else [5, 3])
        self.add_choice(hints, "form.hints", text(f"form.hints.{self.hints}"), self.change_hints)
        canvas.write(heading, text("form.task"), 17)
        self.task.restyle(task, 16)
        self.controls.append(self.task)

        heading, parts, note = right.rows([ROW, REST, 40], gap=6)
        canvas.write(heading, text("form.by_hand"), 17)
        for number, row in enumerate(parts.rows(MAX_PARTS, gap=6)):
            name_box, points_box = row.split([4, 1])
            self.add_entry(name_box, f"part {number}")
            self.add_entry(points_box, f"points {number}")
        canvas.write(note, text("form.rest"), 15, canvas.theme.faint, wrap=True)

    def draw_code_settings(self, form: Box) -> None:
        canvas = self.canvas
        above, withhold, helpers, model, note = form.rows([REST, ROW, 74, ROW, 22], gap=8)
        left, right = above.columns(2, gap=40)
        *rows, heading, letters = left.rows(len(CODE_FIELDS) + 2, gap=8)
        for row, name in zip(rows, CODE_FIELDS):
            self.add_labelled_entry(row, name, [2, 3] if name == "title" else [4, 1])
        canvas.write(heading, text("form.blocks"), 17)
        for box, letter in zip(letters.columns(len(CLASSIC.letters), gap=6), CLASSIC.letters):
            self.add_checkbox(box, letter, letter)

        heading, *rows = right.rows(len(FUNCTIONS) + 1, gap=4)
        canvas.write(heading, text("form.marks"), 17)
        for row, name in zip(rows, FUNCTIONS):
            tick, weight = row.split([4, 1])
            self.add_checkbox(tick, name, name)
            self.add_entry(weight, name)

        canvas.write(withhold, text("form.withhold"), 17)
        boxes = [box for row in helpers.rows(2, gap=6) for box in row.columns(4, gap=6)]
        for box, name in zip(boxes, HELPERS):
            self.add_checkbox(box, name, name)
        self.add_checkbox(model, "show_model", text("form.show_model"))
        canvas.write(note, text("form.public"), 15, canvas.theme.faint)

    def add_choice(self, box: Box, name: str, value: str, adjust: Adjust) -> None:
        self.buttons.add(box, text(name), partial(adjust, +1), value=value, adjust=adjust)

    def add_labelled_entry(self, row: Box, name: str, shares: list[int]) -> None:
        label, entry = row.split(shares)
        self.canvas.write(label, text(f"form.{name}"), 17)
        self.add_entry(entry, name)

    def add_entry(self, box: Box, name: str) -> None:
        entry = ttk.Entry(self.canvas, textvariable=self.typed[name], style="Form.TEntry")
        entry.configure(font=self.canvas.font(17))
        self.canvas.put_widget(entry, box)
        self.controls.append(entry)

    def add_checkbox(self, box: Box, name: str, words: str) -> None:
        self.controls.append(checkbox(self.canvas, box, words, self.ticked[name]))
