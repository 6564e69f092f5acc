"""Show the form in which a teacher creates or edits an assignment."""

from __future__ import annotations

import tkinter as tk
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import ttk

from common import texts
from common.saved.settings import next_choice
from common.texts import text
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.handout import write_assignment
from course.assignment.settings import (
    ASSIGNMENT_FILES,
    DEFAULT,
    WEIGHTS,
    Assignment,
    load_assignment,
    make_assignment,
    read_value,
)
from course.support.other_programs import open_document
from engine.problem import Problem
from engine.rules import CLASSIC
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.file_dialog import choose_file
from gui.widgets.tiles import fill
from gui.window import Screen, Window

TEXT_FIELDS = ("title", "height", "width", "row_points", "clear_points")


class AssignmentForm(Screen):
    """The form's screen. Its values are in Tk variables, so they survive a redraw."""

    has_focused_button = False
    is_for_typing = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.language = texts.language
        self.typed = {name: tk.StringVar(self.canvas) for name in (*TEXT_FIELDS, *FUNCTIONS)}
        choices = (*CLASSIC.letters, *FUNCTIONS, *HELPERS, "show_model")
        self.ticked = {name: tk.BooleanVar(self.canvas) for name in choices}
        self.fill_in(DEFAULT)
        if file := window.remembered.get("assignment_file"):
            with suppress(Problem):  # the file may have been moved
                self.fill_in(load_assignment(file))

    def fill_in(self, assignment: Assignment) -> None:
        """Set every field of the form from an assignment."""
        values = {**assignment._asdict(), **WEIGHTS, **assignment.marks}
        for name, words in self.typed.items():
            words.set(str(values[name]))
        chosen = [*assignment.blocks, *assignment.marks, *assignment.withhold]
        for name, tick in self.ticked.items():
            tick.set(name in chosen or (name == "show_model" and assignment.show_model))

    def read(self) -> Assignment:
        """Return the assignment in the form. A bad value raises a Problem that names its field."""
        ticked = [name for name, tick in self.ticked.items() if tick.get()]
        settings = {name: self.read_field(name) for name in TEXT_FIELDS}
        letters = "".join(letter for letter in CLASSIC.letters if letter in ticked)
        settings["blocks"] = read_value("blocks", letters)
        settings["withhold"] = tuple(name for name in HELPERS if name in ticked)
        settings["show_model"] = "show_model" in ticked
        marks = {
            name: read_value(name, self.typed[name].get()) for name in FUNCTIONS if name in ticked
        }
        return make_assignment(settings, marks)

    def read_field(self, name: str) -> object:
        try:
            return read_value(name, self.typed[name].get())
        except Problem as problem:  # name the field by its label, not by its name in the file
            facts = {**problem.facts, "setting": text(f"form.{name}")}
            raise Problem(problem.name, **facts) from None

    def open_file(self) -> None:
        if name := choose_file(self.window.root, "lab.open", ASSIGNMENT_FILES):
            self.fill_in(load_assignment(name))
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

    def takes_key(self, key: Key) -> bool:
        return len(key.name) == 1

    def on_key(self, key: Key) -> None:
        """Handle Tab and the hotkeys. The focused widget has already received the key."""
        if key.name in ("Tab", "shift+Tab"):
            focus = self.window.root.focus_lastfor()
            place = self.controls.index(focus) if focus in self.controls else -1
            place += 1 if key.name == "Tab" else -1
            self.controls[place % len(self.controls)].event_generate("<<TraverseIn>>")
            self.controls[place % len(self.controls)].focus_set()
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def draw(self) -> None:
        self.draw_heading(text("teacher.set"))
        self.controls: list[tk.Misc] = []
        left, right = Box(40, 84, 920, 36).columns(2, gap=40)
        for row, name in enumerate(TEXT_FIELDS):
            label, field = left.down(44 * row).split([2, 3] if name == "title" else [4, 1])
            self.canvas.write(label, text(f"form.{name}"), 17)
            self.add_entry(field, name)
        self.canvas.write(left.down(220), text("form.blocks"), 17)
        for box, letter in zip(left.down(256).columns(7, gap=6), CLASSIC.letters):
            self.add_checkbox(box, letter, letter)

        self.canvas.write(right, text("form.marks"), 17)
        rows = right.down(38).replace(height=260).rows(len(FUNCTIONS), gap=4)
        for box, name in zip(rows, FUNCTIONS):
            tick, weight = box.split([4, 1])
            self.add_checkbox(tick, name, name)
            self.add_entry(weight, name)

        whole = Box(40, 392, 920, 34)
        self.canvas.write(whole, text("form.withhold"), 17)
        boxes = whole.down(36).columns(4, gap=6) + whole.down(76).columns(4, gap=6)
        for box, name in zip(boxes, HELPERS):
            self.add_checkbox(box, name, name)
        self.add_checkbox(whole.down(130), "show_model", text("form.show_model"))
        self.canvas.write(whole.down(164), text("form.public"), 15, self.canvas.theme.faint)

        language, load, save = Box(40, 610, 920, 46).split([5, 2, 4])
        value, adjust = texts.language_name(self.language), self.change_language
        self.buttons.add(
            language, text("form.language"), partial(adjust, 1), value=value, adjust=adjust
        )
        self.buttons.add(load, text("lab.open"), self.open_file)
        self.buttons.add(save, text("form.save"), self.write_files, "ctrl+s")

    def add_entry(self, box: Box, name: str) -> None:
        entry = ttk.Entry(self.canvas, textvariable=self.typed[name], style="Form.TEntry")
        entry.configure(font=self.canvas.font(17))
        self.canvas.put_widget(entry, box)
        self.controls.append(entry)

    def add_checkbox(self, box: Box, name: str, words: str) -> None:
        tick = ttk.Checkbutton(self.canvas, text=words, style="Form.TCheckbutton")
        images = (checkbox_image(self.canvas, False), "selected", checkbox_image(self.canvas, True))
        tick.configure(variable=self.ticked[name], image=images, compound="left")  # type: ignore[call-overload]
        self.canvas.put_widget(tick, box)
        self.controls.append(tick)


def checkbox_image(canvas: ScaledCanvas, is_on: bool) -> tk.PhotoImage:
    """Draw a checkbox with a tick. Tk's own has a cross, which looks like "no"."""
    px, theme = canvas.px, canvas.theme
    if ("tick", is_on) not in canvas.images:
        image = tk.PhotoImage(master=canvas, width=px(24), height=px(20))
        fill(image, theme.accent if is_on else theme.faint, 0, 0, px(20), px(20))
        if is_on:
            for left in range(3, 15):
                top = 13 - abs(left - 7)
                fill(image, theme.card, px(left), px(top - 1), px(left + 2), px(top + 2))
        else:
            fill(image, theme.well, px(1), px(1), px(19), px(19))
        canvas.images["tick", is_on] = image
    return canvas.images["tick", is_on]
