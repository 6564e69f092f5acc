"""Show the form in which a teacher creates or edits an assignment."""

from __future__ import annotations

import tempfile
import tkinter as tk
from collections import defaultdict
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from tkinter import ttk
from typing import Any, Callable

from common import texts
from common.files import file_errors
from common.saved.settings import next_choice
from common.texts import text
from course.assignment.functions import FUNCTIONS, HELPERS
from course.assignment.handout import write_assignment
from course.assignment.own_functions import defined_names
from course.assignment.own_page import READY, cases_page, with_ready
from course.assignment.settings import (
    ASSIGNMENT_FILES,
    DEFAULT,
    HINT_LEVELS,
    MAX_OWN,
    MAX_PARTS,
    WEIGHTS,
    Assignment,
    add_part,
    load_assignment,
    make_assignment,
    read_task,
    read_value,
    read_weight,
    require_answers,
    value_text,
)
from course.support.editor import Editor
from course.support.other_programs import open_document
from course.support.source_files import read_source
from course.support.widgets import TextField, checkbox, move_focus
from engine.problem import Problem
from engine.rules import CLASSIC
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, PLAIN, Adjust, Command
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.window import Screen, Window

ROW, OWN_WEIGHT, MAX_LISTED = 36, 10, 12  # a field's height; a new function's weight; its list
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
        self.page = 2 if use else 1
        canvas = self.canvas
        self.editor = Editor(canvas, self.on_edit, {})  # for the teacher's own functions
        self.editor.text.configure(wrap="char")  # a task is often one long line
        canvas.lasting_widgets.append(self.editor)
        self.own_file = self.saved_source = ""  # its file's name, and the text that is in that
        self.task = TextField(canvas)
        fields = (*CODE_FIELDS, *TERMS_FIELDS, *PART_FIELDS)
        self.typed = {name: tk.StringVar(canvas) for name in fields}
        choices = (*CLASSIC.letters, *HELPERS, "show_model")
        self.ticked = {name: tk.BooleanVar(canvas) for name in choices}
        # A teacher's function may have any name, so the functions are kept apart from the settings.
        self.asked: dict[str, tk.BooleanVar] = defaultdict(lambda: tk.BooleanVar(canvas))
        self.weights: dict[str, tk.StringVar] = defaultdict(
            lambda: tk.StringVar(canvas, str(OWN_WEIGHT))
        )
        self.fill_in(DEFAULT)
        if file := window.remembered.get("assignment_file"):
            with suppress(Problem):  # the file may have been moved
                self.fill_in(load_assignment(file))

    def fill_in(self, assignment: Assignment) -> None:
        """Set every field of the form from an assignment."""
        self.fill_editor(assignment.functions, assignment.own_source)
        self.own_names = defined_names(self.own_source())
        values = assignment._asdict()
        values.update(zip(PART_FIELDS, chain(*assignment.by_hand.items())))
        for name, words in self.typed.items():
            words.set(value_text(values.get(name, "")))
        self.hints = assignment.hints
        self.task.set_content(assignment.task)
        for name in [*FUNCTIONS, *self.own_names]:
            self.weights[name].set(str(assignment.marks.get(name, WEIGHTS.get(name, OWN_WEIGHT))))
            self.asked[name].set(name in assignment.marks)
        for name, tick in self.ticked.items():
            tick.set(name in [*assignment.blocks, *assignment.withhold])
        self.ticked["show_model"].set(assignment.show_model)

    def read(self) -> Assignment:
        """Return the assignment in the form. A bad value raises a Problem that names its field."""
        self.find_own_names()
        ticked = [name for name, tick in self.ticked.items() if tick.get()]
        settings: dict[str, Any] = {"hints": self.hints, "by_hand": {}}
        for name in (*CODE_FIELDS, *TERMS_FIELDS):
            try:
                settings[name] = read_value(name, self.typed[name].get())
            except Problem as problem:
                problem.facts["setting"] = text(f"form.{name}")  # not its name in the file
                raise
        parts = [self.typed[name].get().strip() for name in PART_FIELDS]
        for name, points in zip(parts[::2], parts[1::2]):
            if name or points:
                add_part(settings["by_hand"], name, points)
        settings["task"] = read_task(self.task.content())
        letters = "".join(letter for letter in CLASSIC.letters if letter in ticked)
        settings["blocks"] = read_value("blocks", letters)
        settings["withhold"] = tuple(name for name in HELPERS if name in ticked)
        settings["show_model"] = "show_model" in ticked
        asked = [name for name in [*FUNCTIONS, *self.own_names] if self.asked[name].get()]
        marks = {name: read_weight(name, self.weights[name].get()) for name in asked}
        if self.own_names:
            settings.update(functions=self.own_file, own_source=self.own_source())
        try:
            return make_assignment(settings, marks)
        except Problem as problem:
            if isinstance(line := problem.facts.get("line"), int) and line > 0:
                content = self.editor.content()
                line += len(content) - len(content.lstrip("\n"))  # the source has no blank start
                self.editor.go_to(line)
                self.editor.mark_error(line)
            raise

    def open_file(self) -> None:
        if name := choose_file(self.window.root, "lab.open", ASSIGNMENT_FILES):
            self.fill_in(require_answers(load_assignment(name)))
            self.redraw()
        self.window.enter_top()

    def write_files(self) -> None:
        assignment = self.read()
        name = choose_file(self.window.root, "form.save", ASSIGNMENT_FILES, "assignment.ini")
        if name:
            files = write_assignment(Path(name), assignment, self.language, self.saved_source)
            self.saved_source = assignment.own_source
            self.window.remembered["assignment_file"] = files[0]
            words = text("form.saved", file=files[0], starter=files[1].name, page=files[2].name)
            if assignment.own:
                words += "\n\n" + text("own.saved", file=load_assignment(files[0]).functions)
            show = Command("form.show", partial(open_document, files[2]))
            commands = [Command("ok", self.window.pop, "Escape"), show]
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
        """Free the variables now, or the garbage collector might call Tk from another thread."""
        for variables in (self.typed, self.ticked, self.asked, self.weights):
            variables.clear()

    def leave(self) -> None:
        """Go back a page, or close the form. Ask before unsaved functions are lost."""
        if self.page == 3:
            self.turn_page(1)
        elif self.own_source() in ("", self.saved_source):
            self.window.pop()
        else:
            discard = Command("own.discard", self.window.pop)
            commands = [Command("cancel", lambda: None, "Escape"), discard]
            self.window.push(Message(self.window, "teacher.set", text("own.unsaved"), commands))

    def on_enter(self) -> None:
        if self.page == 3:
            self.editor.text.focus_set()

    def turn_page(self, page: int) -> None:
        self.page = page
        self.redraw()
        self.window.enter_top()

    # The teacher's own functions.

    def fill_editor(self, file_name: str, source: str) -> None:
        self.own_file, self.saved_source = file_name, source
        self.editor.set_content(source, can_undo=False)

    def own_source(self) -> str:
        content = self.editor.content().strip("\n")
        return content + "\n" if content.strip() else ""

    def find_own_names(self) -> None:
        """List the teacher's functions. Tick each new one that begins with a capital."""
        names = defined_names(self.own_source())
        for name in names:
            if name not in self.own_names:
                self.asked[name].set(name[0].isupper())
        self.own_names = names

    def on_edit(self) -> None:
        self.editor.mark_error(0)
        if defined_names(self.own_source()) != self.own_names:
            self.redraw()

    def add_ready(self, name: str) -> None:
        with texts.speaking(self.language):
            self.editor.set_content(with_ready(self.own_source(), name), can_undo=True)
        self.on_edit()
        self.editor.go_to(self.editor.def_lines(name)[-1])
        self.editor.text.focus_set()

    def open_own_file(self) -> None:
        """Add the text of a Python file."""
        if name := choose_file(self.window.root, "own.open", PROGRAMS):
            source = read_source(Path(name)).strip("\n") + "\n"
            if self.own_source():
                self.editor.text.insert("end", "\n\n" + source)
                self.editor.text.see("end")
            else:
                self.fill_editor(Path(name).name, source)
            self.on_edit()
        self.window.enter_top()

    def show_cases(self) -> None:
        """Run the teacher's functions, and open a page with all their cases and results."""
        self.redraw()
        if not (assignment := self.read()).own:
            raise Problem("own_count", found=0, most=MAX_OWN)
        path = Path(self.pages_folder.name, "cases.html")
        with file_errors(path):
            path.write_bytes(cases_page(assignment).encode(errors="replace"))
        open_document(path)

    @cached_property
    def pages_folder(self) -> tempfile.TemporaryDirectory[str]:
        """Return a folder that goes with the program, since its page has the hidden cases."""
        return tempfile.TemporaryDirectory(prefix="tetris-cases-")

    # Drawing.

    def draw(self) -> None:
        page = self.page
        self.find_own_names()
        self.editor.place_forget()
        self.draw_heading(text(f"form.page{page}"), self.leave)
        self.controls: list[tk.Misc] = []
        self.task.place_forget()
        form, row = self.body.rows([REST, 46], gap=18)
        {1: self.draw_code_settings, 2: self.draw_terms, 3: self.draw_own_functions}[page](form)
        commands = [
            Command("lab.open", self.open_file),
            Command(f"form.leave_page{page}", partial(self.turn_page, 2 if page == 1 else 1), "F6"),
            Command("form.save", self.write_files, "ctrl+s", MAIN),
        ]
        if page == 3:
            commands[0] = Command("own.open", self.open_own_file)
        if use := self.use:
            commands[-1] = commands[-1]._replace(look=PLAIN)
            commands.append(Command("form.use", lambda: use(self.read()), "F5", MAIN))
            self.buttons.add_at_right(row, commands)
            return
        language = self.buttons.add_at_right(row, commands)
        value = texts.language_name(self.language)
        self.add_choice(language, "form.language", value, self.change_language)

    def draw_own_functions(self, form: Box) -> None:
        left, right = form.split([3, 1], gap=20)
        ready, editor, note = left.rows([ROW, REST, 40], gap=8)
        commands = [Command(f"own.add.{name}", partial(self.add_ready, name)) for name in READY]
        self.buttons.add_row(ready, commands)
        self.editor.restyle(15)
        self.canvas.put_widget(self.editor, editor)
        self.canvas.write(note, text("own.about"), 15, self.canvas.theme.faint, wrap=True)
        self.controls.append(self.editor.text)
        heading, names, show = right.rows([ROW, REST, 46], gap=8)
        self.canvas.write(heading, text("own.marks"), 17)
        listed = sorted(self.own_names, key=lambda name: not self.asked[name].get())
        for row, name in zip(names.rows(MAX_LISTED, gap=3), listed):
            self.add_function(row, name, [7, 2])
        self.buttons.add(show, text("own.show"), self.show_cases, "F7")

    def add_function(self, row: Box, name: str, shares: list[int]) -> None:
        tick, weight = row.split(shares)
        self.add_checkbox(tick, name, self.asked[name])
        self.add_entry(weight, self.weights[name])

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
            self.add_entry(name_box, self.typed[f"part {number}"])
            self.add_entry(points_box, self.typed[f"points {number}"])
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
            self.add_checkbox(box, letter, self.ticked[letter])

        heading, *rows, own = right.rows(len(FUNCTIONS) + 2, gap=4)
        canvas.write(heading, text("form.marks"), 17)
        for row, name in zip(rows, FUNCTIONS):
            self.add_function(row, name, [4, 1])
        count = sum(self.asked[name].get() for name in self.own_names)
        self.buttons.add(own, text("own.page", count=count), partial(self.turn_page, 3), "F4")

        canvas.write(withhold, text("form.withhold"), 17)
        boxes = [box for row in helpers.rows(2, gap=6) for box in row.columns(4, gap=6)]
        for box, name in zip(boxes, HELPERS):
            self.add_checkbox(box, name, self.ticked[name])
        self.add_checkbox(model, text("form.show_model"), self.ticked["show_model"])
        canvas.write(note, text("form.public"), 15, canvas.theme.faint)

    def add_choice(self, box: Box, name: str, value: str, adjust: Adjust) -> None:
        self.buttons.add(box, text(name), partial(adjust, +1), value=value, adjust=adjust)

    def add_labelled_entry(self, row: Box, name: str, shares: list[int]) -> None:
        label, entry = row.split(shares)
        self.canvas.write(label, text(f"form.{name}"), 17)
        self.add_entry(entry, self.typed[name])

    def add_entry(self, box: Box, words: tk.StringVar) -> None:
        entry = ttk.Entry(self.canvas, textvariable=words, style="Form.TEntry")
        entry.configure(font=self.canvas.font(17))
        self.canvas.put_widget(entry, box)
        self.controls.append(entry)

    def add_checkbox(self, box: Box, words: str, is_on: tk.BooleanVar) -> None:
        self.controls.append(checkbox(self.canvas, box, words, is_on))
