"""Keep the Lab's editors and its output pane in step with the session, and move between lines."""

from __future__ import annotations

import tkinter as tk
from pathlib import Path
from typing import Any, Callable, Literal

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.checker.consoles import WAITING_FOR_INPUT
from course.lab.document import Document
from course.lab.output_pane import OutputPane
from course.lab.session import Session
from course.questions.ask import Subject
from course.questions.practice_screen import PracticeScreen
from course.submissions.find_functions import top_of
from course.support.editing import one_undo_step
from course.support.editor import Editor
from course.support.widgets import RoomyScreen
from engine.problem import Problem
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.field import Field
from gui.widgets.text_places import find_all
from gui.window import Window

BUSY_POLL_MS, POLL_MS = 30, 250
MAX_OUTPUT_HEIGHT = 430  # to which the pane grows by itself: a board and a few lines


class Workbench(RoomyScreen):
    """The part of the Lab that its buttons act on. LabScreen adds the buttons and the layout."""

    unsaved_box: Box  # the place of the words "Not saved"
    shortcuts: dict[str, Action]  # for Ctrl and a letter
    menu: list[Command]  # for the right mouse button in an editor

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.opened: Session | None = None  # None until there is a file
        self.chosen = next(iter(FUNCTIONS))  # the function whose result is shown
        self.find_bar = FindBar(self.canvas, lambda: self.editor)
        self.output = OutputPane(self.canvas, self.type_line)
        self.output_wanted = 0.0  # the height that a program's output would fill

    @property
    def session(self) -> Session:
        assert self.opened
        return self.opened

    @property
    def editor(self) -> Editor:
        """Return the editor of the file that is shown."""
        return self.editor_of(self.session.document)

    def editor_of(self, document: Document) -> Editor:
        """Return a file's editor, which has its own cursor, undo history and breakpoints."""
        editor: Editor = document.editor or self.new_editor(document)
        document.editor = editor
        return editor

    def new_editor(self, document: Document) -> Editor:
        editor = Editor(self.canvas, self.on_edit, self.shortcuts)
        editor.menu_extras = self.menu
        editor.numbers.bind("<Button-1>", lambda event: editor.toggle_breakpoint(f"@0,{event.y}"))
        editor.set_content(document.base, can_undo=False)
        if document.is_changed:  # Ctrl+Z goes back from a restored draft to the file
            editor.set_content(document.text, can_undo=True)
            editor.go_to(1)
        return editor

    def redraw(self) -> None:
        """Keep the fields and the open files' editors. Those of closed files are destroyed."""
        editors = map(self.editor_of, self.session.documents if self.opened else [])
        fields = self.find_bar, self.find_bar.replacement
        self.canvas.lasting_widgets = [self.output, *fields, *editors]
        super().redraw()

    def on_files_changed(self) -> None:
        if not self.window.is_closed:
            self.redraw()
            self.window.enter_top()

    def on_enter(self) -> None:
        self.focus_editor()
        self.schedule_poll()

    def focus_editor(self) -> None:
        if self.opened and self.window.top is self:
            is_asked = self.session.can_type and self.output.shown.endswith(WAITING_FOR_INPUT)
            (self.output if is_asked else self.editor).text.focus_set()

    def on_cover(self) -> None:
        self.save()

    def save(self) -> None:
        """Store unsaved work as a draft. The student's files are not written."""
        if self.opened:
            self.session.remember()

    def on_close(self) -> None:
        self.close_files()

    def close_files(self) -> None:
        if self.opened:
            self.session.close()
            self.opened = None

    # Watching the files, the check and the running program.

    def schedule_poll(self) -> None:
        if self.opened:
            is_busy = self.session.check or self.session.can_type
            self.after(BUSY_POLL_MS if is_busy else POLL_MS, self.poll)

    def poll(self) -> None:
        """Show what has changed in the files, the check or the running program."""
        self.schedule_poll()
        session = self.session
        shown, changes = session.document, session.poll()
        if "report" in changes and not session.crash:
            self.show_report()
        if "crash" in changes and session.crash and not session.is_changed:  # not while they type
            self.show_line(*session.crash.moment[:2], is_error=True)
        if changes == {"output"}:
            self.show_output()
        elif changes:
            self.redraw()
        has_stopped = "stopped" in changes and self.window.root.focus_lastfor() is self.output.text
        if has_stopped or session.document is not shown:
            self.focus_editor()
        self.window.show_warnings()

    def on_edit(self) -> None:
        if self.opened:
            self.draw_unsaved()
            if self.output_wanted:
                self.show_output()

    def draw_unsaved(self) -> None:
        with self.canvas.layer("unsaved"):
            if self.session.is_changed:
                colour = self.canvas.theme.warm
                self.canvas.write(self.unsaved_box, text("unsaved"), 14, colour, "center")

    def show_report(self) -> None:
        """Show the result of the function at the cursor if it fails, or else of the next to fix."""
        session = self.session
        self.chosen = session.function_to_show(self.editor.function_at_cursor())
        line = session.report.error_line(self.chosen) if session.report else 0
        line = 0 if session.is_plain_program and not session.syntax_error else line
        self.mark_error(line)
        if line and session.checked and not session.is_changed:  # not while the student types
            session.document = session.checked if session.syntax_error else session.document
            self.editor_of(session.checked).text.see(f"{line}.0")
        if session.broken and not session.syntax_error and not session.is_changed:
            self.show_line(str(session.broken[0]), session.broken[1], is_error=True)

    def mark_error(self, line: int) -> None:
        """Mark a line of the file that has been checked, and none in any other file."""
        checked = self.session.checked
        for document in self.session.documents:
            self.editor_of(document).mark_error(line if document is checked else 0)

    def show_output(self) -> None:
        """Update the pane. It grows with a program's output, and takes the keys for input."""
        session = self.session
        output, was_shown = session.output(self.chosen), self.output.shown
        self.output.show(output, session.can_type, show_end=bool(session.program_output))
        if output != was_shown and output.endswith(WAITING_FOR_INPUT):
            self.focus_editor()
        wanted = max(self.output_wanted, min(MAX_OUTPUT_HEIGHT, self.output.needed_height()))
        is_editing = session.is_changed and not session.program
        wanted = 0 if session.program_output is None or session.crash or is_editing else wanted
        if wanted != self.output_wanted:
            self.output_wanted = wanted
            self.redraw()
            self.output.text.see("end" if session.program_output else "1.0")

    def type_line(self, line: str) -> None:
        if self.session.program:
            self.session.program.type_line(line)

    def show_line(self, file: str, line: int, is_error: bool = False) -> None:
        """Show a line of one of the program's files."""
        try:
            self.session.document = self.session.add(Path(file))
        except Problem as problem:
            self.window.store.warn(problem)
        else:
            self.editor.go_to(max(1, line))
            self.editor.mark_error(line if is_error else 0)
        self.redraw()
        self.focus_editor()

    # What several buttons do.

    def show_document(self, document: Document) -> None:
        self.session.document = document
        self.on_files_changed()

    def change_files(self, change: Action) -> None:
        try:
            change()
        finally:
            self.on_files_changed()

    def toggle_checks(self) -> None:
        self.mark_error(0)
        self.change_files(self.session.toggle_checks)

    def save_and_check(self) -> None:
        self.session.save()
        self.on_started()

    def on_started(self) -> None:
        """A check or a program has started or stopped."""
        if self.session.check or self.session.can_type:
            self.mark_error(0)
        self.schedule_poll()
        self.redraw()

    def choose(self, name: str) -> None:
        """Show a function's result, and move the cursor to that function, in whichever file."""
        session, report = self.session, self.session.report
        self.chosen, error_line = name, report.error_line(name) if report else 0
        checked = session.checked or session.main
        session.document = checked if error_line else self.home_of(name, checked)
        session.crash = None
        self.mark_error(error_line)
        for line in self.editor.def_lines(name)[-1:]:
            self.editor.go_to(line)
        if error_line:
            self.editor.text.see(f"{error_line}.0")
        self.redraw()
        self.editor.text.focus_set()

    def home_of(self, name: str, likely: Document) -> Document:
        """Return the open file that defines a function. If none or several do, prefer `likely`."""
        documents = [likely, *self.session.documents]
        return next((each for each in documents if self.editor_of(each).def_lines(name)), likely)

    def practise(self, function: str) -> None:
        self.save_and_check()
        self.session.newly_passed, path = "", self.session.functions_file()
        top = top_of(self.session.main.path, path)
        subject = Subject(path, self.session.assignment, path.name, top)
        self.window.push(PracticeScreen(self.window, subject, function))

    # The guide's links call these three.

    def go_to_function(self, name: str) -> None:
        """Show a function, or the place to add it."""
        if self.opened and name in self.session.assignment.marks and not self.session.is_player:
            self.choose(name)
        elif name:
            self.select_function(name)

    def select_function(self, name: str) -> None:
        if self.opened:
            self.show_document(self.home_of(name, self.session.document))
            self.editor.select_function(name)

    def go_to_lines(self, code: str) -> None:
        if self.opened and not self.editor.select_lines(code):
            self.window.notify(text("lab.no_such_lines"))


class FindBar(Field):
    """A search field. Typing finds the nearest match, and Enter finds the next."""

    def __init__(self, canvas: ScaledCanvas, editor: Callable[[], Editor]) -> None:
        """`editor` returns the editor that is shown."""
        super().__init__(canvas, lambda: self.find(">="))
        self.editor = editor
        self.replacement = Field(canvas, lambda: None)
        self.bind("<Return>", lambda event: self.find(">"))
        self.replacement.bind("<Return>", lambda event: self.replace_one())
        for field in (self, self.replacement):
            field.bind("<Escape>", self.back_to_editor)
            field.bind("<Tab>", self.to_other_field)

    def find(self, comparison: Literal[">", ">="]) -> None:
        is_found = self.editor().find(self.words.get(), comparison)
        self.configure(foreground=self.canvas.theme.text if is_found else self.canvas.theme.bad)

    def matches(self) -> list[tuple[str, str]]:
        """Return the matches that have the same letter case: to Python, x is not X."""
        text, words = self.editor().text, self.get()
        return [match for match in find_all(text, words) if text.get(*match) == words]

    def replace_one(self) -> None:
        """Replace the selected match, and go to the next."""
        text = self.editor().text
        selected = tuple(map(str, text.tag_ranges("sel")))
        if selected in self.matches():
            with one_undo_step(text):
                text.replace(selected[0], selected[1], self.replacement.get())
            self.find(">=")
        else:
            self.find(">" if selected else ">=")

    def replace_all(self) -> int:
        text, matches = self.editor().text, self.matches()
        with one_undo_step(text):
            for start, end in reversed(matches):
                text.replace(start, end, self.replacement.get())
        return len(matches)

    def to_other_field(self, event: tk.Event[Any]) -> str:
        is_replacing = self.replacement.winfo_ismapped()
        (self.replacement if event.widget is self and is_replacing else self).begin()
        return "break"

    def back_to_editor(self, event: tk.Event[Any]) -> str:
        self.editor().text.focus_set()
        return "break"
