"""The Lab's screen: the editor on the left, and the results of the check on the right.

The student's code never runs in this process. session.py starts child processes for it.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.texts import text
from course.assignment.functions import FUNCTIONS
from course.assignment.handout import terms
from course.assignment.player_starter import player_starter
from course.assignment.settings import default_assignment
from course.assignment.starter import starter_text
from course.contest.games import QUICK_SEED
from course.lab.document import read_for_editing
from course.lab.draft_dialog import DraftDialog
from course.lab.drafts import detach_drafts, latest_file
from course.lab.editor import Editor, FindBar
from course.lab.player_results import draw_player
from course.lab.results_view import draw_details, draw_functions
from course.lab.session import Session
from course.support.other_programs import open_in_editor
from course.support.source_files import write_new
from engine.matches.match import Setup
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.inspector.live import add_size_buttons
from gui.widgets.box import Box
from gui.widgets.buttons import Action, Command
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

BUSY_POLL_MS, POLL_MS = 30, 250
TOP_ROW, EDITOR = Box(10, 10, 980, 38), Box(10, 82, 608, 440)
TOOLS, OUTPUT = Box(10, 527, 608, 30), Box(10, 562, 608, 108)
FILE_NAME, OFFER, TASK = Box(12, 54, 310, 26), Box(326, 53, 190, 26), Box(522, 53, 96, 26)


class LabScreen(Screen):
    """The screen for one Session. Its editor and find bar are kept during a redraw."""

    has_focused_button = False
    is_for_typing = True

    def __init__(self, window: Window, path: Path | None = None) -> None:
        super().__init__(window)
        self.session: Session | None = None
        self.chosen = next(iter(FUNCTIONS))
        self.timer = "none"
        self.shortcuts: dict[str, Action] = {"s": self.save_and_check, "f": self.find}
        self.shortcuts.update(n=self.new_file, o=self.open_file, e=self.edit_outside)
        self.editor = Editor(self.canvas, self.on_edit, self.shortcuts)
        self.editor.text.bind("<Expose>", self.on_first_shown)
        self.find_bar = FindBar(self.canvas, self.editor)
        self.canvas.lasting_widgets += [self.editor, self.find_bar]
        try:
            if latest := path or latest_file(window.store):
                self.start_session(latest)
        except Problem as problem:  # it was on a USB stick, perhaps
            window.store.warn(problem)

    def start_session(self, path: Path, is_new: bool = False) -> None:
        self.end_session()
        if is_new:
            detach_drafts(self.window.store, path)
        self.session = Session(path, self.window.store)
        self.chosen = self.session.function_to_show("")
        document = self.session.document
        self.editor.set_content(document.base, can_undo=False)
        if document.is_changed:  # Ctrl+Z goes back from a restored draft to the file
            self.editor.set_content(document.text, can_undo=True)
            self.editor.go_to(1)

    def end_session(self) -> None:
        if self.session:
            self.read_editor()
            self.session.close()
            self.session = None

    def read_editor(self) -> None:
        """Copy the editor's text into the document."""
        if self.session:
            self.session.document.text = self.editor.content()

    # Watching the file, the check and the running program.

    def on_enter(self) -> None:
        self.focus_editor()
        self.schedule_poll()

    def focus_editor(self) -> None:
        if self.session and self.window.top is self:
            self.editor.text.focus_set()

    def on_first_shown(self, event: object) -> None:
        """A new window takes the focus when it appears, so the editor must ask for it again."""
        self.editor.text.unbind("<Expose>")
        self.focus_editor()

    def on_cover(self) -> None:
        self.canvas.after_cancel(self.timer)
        self.save()

    def save(self) -> None:
        """Store unsaved work as a draft. The student's file is not written."""
        self.read_editor()
        if self.session:
            self.session.document.remember()

    def on_close(self) -> None:
        self.end_session()

    def schedule_poll(self) -> None:
        self.canvas.after_cancel(self.timer)
        is_busy = self.session and self.session.check
        self.timer = self.canvas.after(BUSY_POLL_MS if is_busy else POLL_MS, self.poll)

    def poll(self) -> None:
        """Show what has changed in the file, the check or the running program."""
        self.schedule_poll()
        if not self.session:
            return
        self.read_editor()
        changes = self.session.poll()
        if "text" in changes:
            self.editor.set_content(self.session.document.text, can_undo=True)
        if "report" in changes:
            self.show_report(self.session)
        if changes == {"output"}:
            self.output.replace_text(self.session.output(self.chosen), show_end=True)
        elif changes:
            self.redraw()
        self.window.show_warnings()

    def on_edit(self) -> None:
        self.read_editor()
        self.draw_file_name()

    def show_report(self, session: Session) -> None:
        """Show the result of the function at the cursor if it fails, or else of the next to fix."""
        self.chosen = session.function_to_show(self.editor.function_at_cursor())
        line = session.report.error_line(self.chosen) if session.report else 0
        self.editor.mark_error(line)
        if line and not session.document.is_changed:  # do not scroll while the student types
            self.editor.text.see(f"{line}.0")

    # The buttons.

    def on_key(self, key: Key) -> None:
        """Handle shortcuts and hotkeys. If the editor has the focus, it has had the key already."""
        if key.is_repeat or (key.name == "ctrl+c" and self.copy_selection()):
            return
        if key.name.startswith("ctrl+") and key.name[5:] in self.shortcuts:
            self.shortcuts[key.name[5:]]()
        elif not self.session or key.name in ("Escape", "F2", "F3", "F4", "F5", "F6"):
            super().on_key(key)

    def copy_selection(self) -> bool:
        """Copy the text selected in a box of results or output. Return whether there is any."""
        boxes = [box for box in self.canvas.winfo_children() if isinstance(box, TextBox)]
        selected = [box for box in boxes if box.text.tag_ranges("sel")]
        for box in selected[:1] if self.window.root.focus_get() is self.window.root else []:
            box.copy()
        return bool(selected)

    def takes_key(self, key: Key) -> bool:
        return self.session is not None and len(key.name) == 1

    def new_file(self) -> None:
        starter = starter_text(default_assignment(self.window.store.folder))
        root = self.window.root
        name = choose_file(root, "lab.new", PROGRAMS, "my_tetris.py", may_replace=False)
        self.open(name, new_text=starter)

    def new_player(self) -> None:
        name = choose_file(self.window.root, "lab.new_player", PROGRAMS, "my_player.py", False)
        self.open(name, new_text=player_starter())

    def copy_file(self) -> None:
        """Continue in a copy of the file. The original stays as it is, with any unsaved work."""
        assert self.session
        name, content = f"{self.session.document.path.stem}_copy.py", self.editor.content()
        self.open(choose_file(self.window.root, "lab.copy", PROGRAMS, name, False), content)

    def open_file(self) -> None:
        self.open(choose_file(self.window.root, "lab.open", PROGRAMS))

    def open(self, name: str, new_text: str | None = None) -> None:
        """Open a file. If `new_text` is given, first create the file with that text."""
        if self.window.is_closed:
            return
        try:
            if name and new_text is not None:
                write_new(Path(name), new_text)
            if name:
                read_for_editing(Path(name), self.window.store)  # if it fails, keep the open file
                self.start_session(Path(name), is_new=new_text is not None)
        finally:
            self.redraw()
            self.window.enter_top()

    def offer_draft(self) -> None:
        """Show the newest of the drafts that were not restored."""
        assert self.session
        session, (key, draft) = self.session, next(iter(self.session.document.offered.items()))

        def use() -> None:
            session.take_draft(key)
            self.editor.set_content(session.document.text, can_undo=True)
            self.redraw()

        def discard() -> None:
            session.discard_draft(key)
            self.redraw()

        self.window.push(DraftDialog(self.window, draft, self.editor.content(), use, discard))

    def save_and_check(self) -> None:
        if self.session:
            self.read_editor()
            self.session.save()
            self.editor.mark_error(0)
            self.schedule_poll()
            self.redraw()

    def start(self, kind: str) -> None:
        """Start "run", "play" or "step" in a child process."""
        if self.session and self.session.is_player and kind != "step":
            self.save_and_check()
            self.window.open("file_game", Setup("demo", QUICK_SEED), [self.session.document.path])
        elif self.session:
            self.read_editor()
            self.session.start(kind, self.chosen, self.window.settings)
            self.schedule_poll()
            self.redraw()

    def stop(self) -> None:
        if self.session:
            self.session.stop()
            self.redraw()

    def edit_outside(self) -> None:
        """Save the file, and open it in an external editor."""
        if self.session:
            self.save_and_check()
            open_in_editor(self.session.document.path)

    def find(self) -> None:
        if self.session:
            self.find_bar.begin()

    def choose(self, name: str) -> None:
        """Show a function's result, and move the cursor to that function."""
        assert self.session
        report = self.session.report
        self.chosen, error_line = name, report.error_line(name) if report else 0
        self.editor.mark_error(error_line)
        for line in self.editor.def_lines(name)[-1:]:
            self.editor.go_to(line)
        if error_line:
            self.editor.text.see(f"{error_line}.0")
        self.editor.text.focus_set()
        self.redraw()

    def go_to_function(self, name: str) -> None:
        """Show a function, or the place to add it. The guide's links call this."""
        if self.session and name in self.session.assignment.marks and not self.session.is_player:
            self.choose(name)
        elif name:
            self.select_function(name)

    def select_function(self, name: str) -> None:
        if self.session:
            self.editor.select_function(name)

    def go_to_lines(self, code: str) -> None:
        if self.session and not self.editor.select_lines(code):
            self.window.notify(text("lab.no_such_lines"))

    def show_task(self) -> None:
        assert self.session
        assignment = self.session.assignment
        parts = [assignment.title, assignment.task, *terms(assignment)]
        self.window.push(Message(self.window, "lab.task", "\n\n".join(filter(None, parts))))

    def read_chapter(self) -> None:
        self.window.switch_to("guide").go_to_chapter(self.chosen)

    # Drawing.

    def text_size(self) -> int:
        return self.window.settings.text_size - 3

    def draw(self) -> None:
        if not self.session:
            self.draw_welcome()
            return
        canvas, session = self.canvas, self.session
        if self.chosen not in session.assignment.marks:
            self.chosen = session.function_to_show("")
        commands = [
            Command("lab.new", self.new_file),
            Command("lab.new_player", self.new_player),
            Command("lab.open", self.open_file),
            Command("save", self.save_and_check, "ctrl+s"),
            Command("lab.run", partial(self.start, "run"), "F5"),
            Command("lab.play", partial(self.start, "play"), "F6"),
            Command("lab.inspect", partial(self.start, "step"), "F2"),
            Command("lab.stop", self.stop, "F4"),
            Command("back", self.window.pop, "Escape"),
        ]
        widths = [102, 122, 84, 126, 90, 90, 124, 92, 102]
        self.buttons.add_commands(TOP_ROW.split(widths, gap=6), commands, size=15)
        self.draw_file_name()
        if session.document.offered:
            self.buttons.add(OFFER, text("lab.draft_button"), self.offer_draft, size=14)
        if session.assignment.task or terms(session.assignment):
            self.buttons.add(TASK, text("lab.task"), self.show_task, size=14)
        self.editor.restyle(self.text_size())
        canvas.put_widget(self.editor, EDITOR)

        find, words, copy, outside, size = TOOLS.split([112, 110, 126, 134, 102], gap=6)
        tools = [Command("lab.find", self.find, "ctrl+f"), Command("lab.copy", self.copy_file)]
        tools.append(Command("lab.edit", self.edit_outside))
        self.buttons.add_commands([find, copy, outside], tools, size=15)
        self.find_bar.restyle(words, 15)
        add_size_buttons(self, size, has_hotkeys=False)

        self.output = TextBox(canvas, OUTPUT, 14, canvas.theme.card, mono=True)
        self.output.replace_text(session.output(self.chosen), show_end=session.has_program_output)
        self.text_box = self.draw_results(session)
        if session.message:
            self.text_box.add(f"{session.message}\n\n", canvas.theme.warm, at="1.0")

    def draw_results(self, session: Session) -> TextBox:
        canvas = self.canvas
        if session.is_player:
            box = draw_player(canvas, session)
            self.buttons.add(
                Box(626, 640, 364, 30), text("player.chapter"), self.read_chapter, "F3", size=15
            )
            return box
        progress, guide = draw_functions(
            self.buttons, session.assignment, session.report, self.chosen, self.choose
        )
        canvas.write(progress, session.progress(), 14, align="center", bold=True)
        self.buttons.add(guide, text("guide"), partial(self.window.switch_to, "guide"), "F3")
        return draw_details(self.buttons, session.report, self.chosen, self.read_chapter)

    def draw_file_name(self) -> None:
        if self.session:
            document, theme = self.session.document, self.canvas.theme
            note = text("unsaved") if document.is_changed else ""
            with self.canvas.layer("name"):
                box = FILE_NAME
                name = self.canvas.write(box.replace(width=200), document.path.name, 16, bold=True)
                left = self.canvas.extent(name).right + 12
                self.canvas.write(
                    box.replace(left=left, width=box.right - left), note, 14, theme.warm
                )

    def draw_welcome(self) -> None:
        self.editor.place_forget()
        self.find_bar.place_forget()
        commands = [
            Command("lab.new", self.new_file, "n"),
            Command("lab.new_player", self.new_player),
            Command("lab.open", self.open_file, "o"),
            Command("guide", partial(self.window.switch_to, "guide"), "F3"),
        ]
        self.buttons.add_commands(Box(40, 96, 920, 50).columns(4), commands)
        self.draw_heading(text("lab"))
        self.canvas.card(Box(40, 166, 920, 480))
        self.text_box = TextBox(self.canvas, Box(60, 186, 880, 440), 20, self.canvas.theme.card)
        self.text_box.add(text("lab.welcome"))
