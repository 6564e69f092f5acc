"""The Lab's screen: the editor on the left, and the results of the check on the right.

The student's code never runs in this process. session.py starts child processes for it.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.checker.consoles import WAITING_FOR_INPUT
from course.hand_in.flowchart_screen import FlowchartScreen, function_at
from course.hand_in.hand_in_screen import open_hand_in
from course.lab.document import Document, latest_file
from course.lab.file_actions import DraftDialog, FileActions, draw_welcome
from course.lab.output_pane import OutputPane
from course.lab.panes import Panes, draw_status, draw_unsaved
from course.lab.results_pane import ResultActions, draw_results
from course.lab.run_actions import RunActions
from course.lab.session import Session
from course.lab.tabs import FindBar, Tabs
from course.questions.ask import Subject
from course.questions.practice_screen import PracticeScreen
from course.submissions.find_functions import top_of
from course.support.editor import Editor
from course.support.other_programs import open_in_editor
from course.support.widgets import RoomyScreen, more
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.inspector.source_view import size_commands
from gui.widgets.box import Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.text_box import TextBox
from gui.window import Window

BUSY_POLL_MS, POLL_MS = 30, 250
MAX_OUTPUT_HEIGHT = 430  # to which the pane grows by itself: a board and a few lines


class LabScreen(RoomyScreen):
    """The screen for one Session. Its editors, fields and output are kept during a redraw."""

    has_focused_button = False
    is_for_typing = True
    button_size = 15

    def __init__(self, window: Window, path: Path | None = None) -> None:
        super().__init__(window)
        self.chosen, self.is_replacing = next(iter(FUNCTIONS)), False
        self.files = files = FileActions(window, lambda: self.tabs.read(), self.on_files_changed)
        self.shortcuts: dict[str, Action] = {
            "s": self.save_and_check,
            "f": self.find,
            "h": self.replace,
        }
        self.shortcuts.update(n=files.new_file, o=files.open_file, e=self.edit_outside)
        menu = [
            Command("edit.replace", self.replace, "ctrl+h"),
            Command("edit.breakpoint", self.toggle_breakpoint, "F9"),
            Command("lab.flowchart", self.show_flowchart, "F7"),
        ]
        self.tabs = Tabs(self.canvas, self.on_edit, self.shortcuts, menu)
        self.runs = RunActions(window, self.tabs, self.on_started, self.show_line)
        self.find_bar = FindBar(self.canvas, lambda: self.editor)
        self.output, self.panes = OutputPane(self.canvas, self.type_line), Panes(self)
        self.bind_mouse("<Motion>", self.on_motion)
        self.canvas.bind("<Expose>", self.on_first_shown)
        try:
            if latest := path or latest_file(window.store):
                files.open_path(latest, None, as_main=False)
        except Problem as problem:  # it was on a USB stick, perhaps
            window.store.warn(problem)

    @property
    def session(self) -> Session | None:
        return self.files.session

    @property
    def editor(self) -> Editor:
        """Return the editor of the file that is shown."""
        assert self.session
        return self.editor_of(self.session.document)

    def editor_of(self, document: Document) -> Editor:
        self.tabs.follow(self.session.documents if self.session else [])
        return self.tabs.editors[document]

    def on_files_changed(self) -> None:
        if not self.window.is_closed:
            self.redraw()
            self.window.enter_top()

    # Watching the files, the check and the running program.

    def on_enter(self) -> None:
        super().on_enter()
        self.focus_editor()
        self.schedule_poll()

    def focus_editor(self) -> None:
        if self.session and self.window.top is self:
            is_asked = self.session.can_type and self.output.shown.endswith(WAITING_FOR_INPUT)
            (self.output if is_asked else self.editor).text.focus_set()

    def on_first_shown(self, event: object) -> None:
        """A new window takes the focus when it appears, so the editor must ask for it again."""
        self.canvas.unbind("<Expose>")
        self.focus_editor()

    def on_cover(self) -> None:
        super().on_cover()
        self.save()

    def save(self) -> None:
        """Store unsaved work as a draft. The student's files are not written."""
        if self.session:
            self.tabs.read()
            self.session.remember()

    def on_close(self) -> None:
        super().on_close()
        self.files.close()

    def schedule_poll(self) -> None:
        is_busy = self.session and (self.session.check or self.session.can_type)
        self.after(BUSY_POLL_MS if is_busy else POLL_MS, self.poll)

    def poll(self) -> None:
        """Show what has changed in the files, the check or the running program."""
        self.schedule_poll()
        if not (session := self.session):
            return
        self.tabs.read()
        shown, changes = session.document, session.poll()
        if "text" in changes:
            self.tabs.write()
        if "report" in changes and not session.crash:
            self.show_report(session)
        if "crash" in changes and session.crash and not session.is_changed:  # not while they type
            self.show_line(*session.crash.moment[:2], is_error=True)
        if changes == {"output"}:
            self.show_output(session)
        elif changes:
            self.redraw()
        has_stopped = "stopped" in changes and self.window.root.focus_lastfor() is self.output.text
        if has_stopped or session.document is not shown:
            self.focus_editor()
        self.window.show_warnings()
        self.runs.show_stop(session)
        if session.lost_main and self.files.asked is not session and self.window.top is self:
            self.files.ask_for_main()

    def on_edit(self) -> None:
        self.tabs.read()
        self.draw_unsaved()
        if self.session and self.panes.output_wanted:
            self.show_output(self.session)

    def show_report(self, session: Session) -> None:
        """Show the result of the function at the cursor if it fails, or else of the next to fix."""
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
        assert self.session
        checked = self.session.checked
        for document in self.session.documents:
            self.editor_of(document).mark_error(line if document is checked else 0)

    def show_output(self, session: Session) -> None:
        """Update the pane. It grows with a program's output, and takes the keys for input."""
        output, was_shown = session.output(self.chosen), self.output.shown
        self.output.show(output, session.can_type, show_end=session.has_program_output)
        if output != was_shown and output.endswith(WAITING_FOR_INPUT):
            self.focus_editor()
        wanted = max(self.panes.output_wanted, min(MAX_OUTPUT_HEIGHT, self.output.needed_height()))
        is_editing = session.is_changed and not session.program
        wanted = 0 if session.program_output is None or session.crash or is_editing else wanted
        if wanted != self.panes.output_wanted:
            self.panes.output_wanted = wanted
            self.redraw()
            self.output.text.see("end" if session.has_program_output else "1.0")

    def type_line(self, line: str) -> None:
        if self.session and self.session.program:
            self.session.program.type_line(line)

    def show_line(self, file: str, line: int, is_error: bool = False) -> None:
        """Show a line of one of the program's files."""
        assert self.session
        try:
            self.session.document = self.session.add(Path(file))
        except Problem as problem:
            self.window.store.warn(problem)
        else:
            self.editor.go_to(max(1, line))
            self.editor.mark_error(line if is_error else 0)
        self.redraw()
        self.focus_editor()

    # The keys, the mouse and the buttons.

    def on_key(self, key: Key) -> None:
        """Handle shortcuts and hotkeys. If the editor has the focus, it has had the key already."""
        if key.is_repeat or (key.name == "ctrl+c" and self.copy_selection()):
            return
        if key.name.startswith("ctrl+") and key.name[5:] in self.shortcuts:
            self.shortcuts[key.name[5:]]()
        elif key.name == "F9" and self.session:
            self.toggle_breakpoint()
        elif key.name == "F3" and self.session and not self.session.is_player:
            self.window.switch_to("guide")
        elif not self.session or key.name in ("Escape", "F2", "F3", "F4", "F5", "F6", "F7"):
            super().on_key(key)

    def copy_selection(self) -> bool:
        """Copy the text selected in the box of results. Return whether there is any."""
        boxes = [box for box in self.canvas.winfo_children() if isinstance(box, TextBox)]
        selected = [box for box in boxes if box.text.tag_ranges("sel")]
        for box in selected[:1] if self.window.root.focus_get() is self.window.root else []:
            box.copy()
        return bool(selected)

    def takes_key(self, key: Key) -> bool:
        return self.session is not None and len(key.name) == 1

    def on_motion(self, x: float, y: float) -> None:
        self.buttons.hover(x, y)
        self.panes.on_motion(x, y)

    def on_click(self, x: float, y: float) -> None:
        self.panes.dragging = self.panes.gap_at(x, y)
        super().on_click(x, y)

    def show_document(self, document: Document) -> None:
        assert self.session
        self.session.document = document
        self.on_files_changed()

    def change_files(self, change: Action) -> None:
        self.tabs.read()
        try:
            change()
        finally:
            self.tabs.write()
            self.on_files_changed()

    def toggle_checks(self) -> None:
        assert self.session
        self.mark_error(0)
        self.change_files(self.session.toggle_checks)

    def offer_draft(self) -> None:
        """Show the newest of the drafts that were not restored."""
        assert self.session
        session, (key, draft) = self.session, next(iter(self.session.document.offered.items()))
        use, discard = (
            partial(self.change_files, partial(each, key))
            for each in (session.take_draft, session.discard_draft)
        )
        self.window.push(DraftDialog(self.window, draft, self.editor.content(), use, discard))

    def save_and_check(self) -> None:
        if self.session:
            self.tabs.read()
            self.session.save()
            self.on_started()

    def on_started(self) -> None:
        """A check or a program has started or stopped."""
        assert self.session
        if self.session.check or self.session.can_type:
            self.mark_error(0)
        self.schedule_poll()
        self.redraw()

    def edit_outside(self) -> None:
        """Save the file, and open it in an external editor."""
        if self.session:
            self.save_and_check()
            open_in_editor(self.session.document.path)

    def find(self) -> None:
        if self.session:
            self.find_bar.begin()

    def replace(self) -> None:
        """Show or hide the row for replacing."""
        if self.session:
            self.is_replacing = not self.is_replacing
            self.redraw()
            self.find_bar.begin() if self.is_replacing else self.focus_editor()

    def replace_all(self) -> None:
        self.window.notify(text("edit.replaced", count=self.find_bar.replace_all()))
        self.focus_editor()

    def toggle_breakpoint(self) -> None:
        self.editor.toggle_breakpoint("insert")

    def choose(self, name: str) -> None:
        """Show a function's result, and move the cursor to that function, in whichever file."""
        assert self.session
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
        assert self.session
        documents = [likely, *self.session.documents]
        return next((each for each in documents if self.editor_of(each).def_lines(name)), likely)

    def show_flowchart(self) -> None:
        assert self.session
        source, name = self.editor.content(), self.session.document.path.name
        line = self.editor.def_line_at_cursor() or self.editor.line_at("insert")
        self.window.push(FlowchartScreen(self.window, function_at(source, name, line), source))

    def hand_in(self) -> None:
        assert self.session
        self.save_and_check()
        if self.session.lost_main:
            self.files.ask_for_main()
        else:
            self.files.offer_project_once(self.open_hand_in)

    def open_hand_in(self) -> None:
        assert self.session
        open_hand_in(self.window, self.session.main.path, self.session.assignment)

    def practise(self, function: str) -> None:
        assert self.session
        self.save_and_check()
        self.session.newly_passed, path = "", self.session.functions_file()
        top = top_of(self.session.main.path, path)
        subject = Subject(path, self.session.assignment, path.name, top)
        self.window.push(PracticeScreen(self.window, subject, function))

    # The guide's links call these three.

    def go_to_function(self, name: str) -> None:
        """Show a function, or the place to add it."""
        if self.session and name in self.session.assignment.marks and not self.session.is_player:
            self.choose(name)
        elif name:
            self.select_function(name)

    def select_function(self, name: str) -> None:
        if self.session:
            self.show_document(self.home_of(name, self.session.document))
            self.editor.select_function(name)

    def go_to_lines(self, code: str) -> None:
        if self.session and not self.editor.select_lines(code):
            self.window.notify(text("lab.no_such_lines"))

    # Drawing.

    def draw(self) -> None:
        self.tabs.follow(self.session.documents if self.session else [])
        for widget in self.canvas.lasting_widgets:
            if not self.session or (isinstance(widget, Editor) and widget is not self.editor):
                widget.place_forget()
        if not (session := self.session):
            self.text_box = draw_welcome(self, self.files)
            return
        if self.chosen not in session.assignment.marks:
            self.chosen = session.function_to_show("")
        panes = self.panes
        panes.arrange(tool_rows=1 + self.is_replacing)
        panes.draw_grips()
        self.buttons.add_row(panes.bar, self.commands(session))
        self.tabs.draw(
            self.buttons, panes.tabs, session, self.show_document, self.files.new_empty_file
        )
        self.editor.restyle(self.window.settings.text_size - 3)
        self.canvas.put_widget(self.editor, panes.editor)
        self.draw_tools(*panes.tools)
        self.unsaved_box = draw_status(
            self, panes.status, session, self.offer_draft, self.files.offer_project
        )
        self.draw_unsaved()
        actions = ResultActions(
            self.choose, self.save_and_check, self.toggle_checks, self.runs, self.practise
        )
        self.text_box = draw_results(self.buttons, panes.results, session, self.chosen, actions)
        self.output.restyle(panes.output)
        self.show_output(session)

    def commands(self, session: Session) -> list[Command]:
        return [
            Command("save", self.save_and_check, "ctrl+s", MAIN),
            Command("lab.run", partial(self.runs.run, session, "debug"), "F5"),
            Command("lab.play", partial(self.runs.play, session), "F6"),
            Command("lab.inspect", lambda: self.runs.step(session, self.chosen), "F2"),
            Command("lab.stop", partial(self.runs.stop, session), "F4"),
            Command("lab.hand_in", self.hand_in),
            more(self.buttons, self.rare_commands(session)),
            Command("back", self.window.pop, "Escape"),
        ]

    def rare_commands(self, session: Session) -> list[Command]:
        checks = "lab.checks_on" if session.are_checks_off else "lab.checks_off"
        commands = [
            Command("lab.new", self.files.new_file, "ctrl+n"),
            Command("lab.new_player", self.files.new_player),
            Command("lab.open", self.files.open_file, "ctrl+o"),
            Command("lab.copy", self.files.copy_file),
            Command("lab.edit", self.edit_outside, "ctrl+e"),
            Command("lab.console", partial(self.runs.run, session, "console")),
            Command(checks, self.toggle_checks),
            Command("lab.flowchart", self.show_flowchart, "F7"),
            Command("question.practise", partial(self.practise, "")),
        ]
        if session.document is not session.main:
            make_main = partial(session.make_main, session.document)
            commands.append(Command("lab.make_main", partial(self.change_files, make_main)))
            commands.append(Command("lab.close", partial(self.change_files, session.close_shown)))
        return commands

    def draw_tools(self, row: Box, second_row: Box | None = None) -> None:
        field, buttons = row.columns(2, gap=6)
        self.find_bar.restyle(field, 15, text("lab.find"))
        sizes = size_commands(self.window, has_hotkeys=False)
        self.buttons.add_row(buttons, [Command("edit.replace", self.replace), *sizes])
        if second_row:
            field, buttons = second_row.columns(2, gap=6)
            self.find_bar.replacement.restyle(field, 15, text("edit.with"))
            commands = [
                Command("edit.replace_one", self.find_bar.replace_one),
                Command("edit.replace_all", self.replace_all),
            ]
            self.buttons.add_row(buttons, commands)
        else:
            self.find_bar.replacement.place_forget()

    def draw_unsaved(self) -> None:
        if self.session:
            draw_unsaved(self.canvas, self.unsaved_box, self.session)
