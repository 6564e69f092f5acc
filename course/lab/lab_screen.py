"""The Lab's screen: the editor on the left, and the results of the check on the right.

The student's code never runs in this process. session.py starts child processes for it.
"""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.texts import text
from course.assignment.handout import terms
from course.hand_in.flowchart_screen import FlowchartScreen, function_at
from course.hand_in.hand_in_screen import open_hand_in
from course.lab.document import latest_file
from course.lab.file_actions import DraftDialog, FileActions
from course.lab.results_pane import draw_results
from course.lab.run_actions import RunActions
from course.lab.session import Session
from course.lab.workbench import Workbench
from course.support.editor import Editor
from course.support.other_programs import open_document, open_in_editor
from course.support.short_text import last_part
from course.support.widgets import more, underline
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.inspector.source_view import size_commands
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

MIN_LEFT, MIN_RIGHT, MIN_EDITOR, MIN_OUTPUT, GAP = 560, 330, 110, 50, 8
ROW = 30  # the height of a row of buttons
MAX_TAB_WIDTH = 190


class LabScreen(Workbench):
    """The Lab's layout, keys and buttons."""

    text_box: TextBox  # the words of the results, or of the welcome
    has_focused_button = False
    is_for_typing = True
    button_size = 15

    def __init__(self, window: Window, path: Path | None = None) -> None:
        super().__init__(window)
        self.files, self.runs, self.panes = FileActions(self), RunActions(self), Panes(self)
        self.is_replacing = False
        self.shortcuts = {"s": self.save_and_check, "f": self.find_bar.begin, "h": self.replace}
        self.shortcuts.update(n=self.files.new_file, o=self.files.open_file, e=self.edit_outside)
        self.menu = [
            Command("edit.replace", self.replace, "ctrl+h"),
            Command("edit.breakpoint", self.toggle_breakpoint, "F9"),
            Command("lab.flowchart", self.show_flowchart, "F7"),
        ]
        self.canvas.bind("<Expose>", self.on_first_shown)
        try:
            if latest := path or latest_file(window.store):
                self.files.open_path(latest, None, as_main=False)
        except Problem as problem:  # it was on a USB stick, perhaps
            window.store.warn(problem)

    def on_first_shown(self, event: object) -> None:
        """A new window takes the focus when it appears, so the editor must ask for it again."""
        self.canvas.unbind("<Expose>")
        self.focus_editor()

    def poll(self) -> None:
        if self.opened:
            super().poll()
            self.runs.show_stop(self.session)
            is_asked = self.files.asked is self.session
            if self.session.lost_main and not is_asked and self.window.top is self:
                self.files.ask_for_main()

    # The keys, the mouse and the buttons.

    def on_key(self, key: Key) -> None:
        """Handle shortcuts and hotkeys. If the editor has the focus, it has had the key already."""
        if key.is_repeat:
            return
        if key.name == "ctrl+c":
            has_keys = self.window.root.focus_get() is self.window.root  # and no editor or field
            if has_keys and self.text_box.text.tag_ranges("sel"):
                self.text_box.copy()
        elif not self.opened and key.name not in ("ctrl+n", "ctrl+o"):
            super().on_key(key)
        elif key.name.startswith("ctrl+") and key.name[5:] in self.shortcuts:
            self.shortcuts[key.name[5:]]()
        elif key.name == "F9":
            self.toggle_breakpoint()
        elif key.name == "F3" and not self.session.is_player:
            self.window.switch_to("guide")
        elif key.name in ("Escape", "F2", "F3", "F4", "F5", "F6", "F7"):
            super().on_key(key)

    def takes_key(self, key: Key) -> bool:
        return self.opened is not None and len(key.name) == 1

    def on_click(self, x: float, y: float) -> None:
        self.panes.dragging = self.panes.gap_at(x, y)
        super().on_click(x, y)

    def offer_draft(self) -> None:
        """Show the newest of the drafts that were not restored."""
        session, (key, draft) = self.session, next(iter(self.session.document.offered.items()))
        use = partial(self.change_files, partial(session.take_draft, key))
        discard = partial(self.change_files, partial(session.discard_draft, key))
        self.window.push(DraftDialog(self.window, draft, self.editor.content(), use, discard))

    def edit_outside(self) -> None:
        """Save the file, and open it in an external editor."""
        self.save_and_check()
        open_in_editor(self.session.document.path)

    def replace(self) -> None:
        """Show the row for replacing, and go to the search field."""
        self.is_replacing = True
        self.redraw()
        self.find_bar.begin()

    def toggle_replace(self) -> None:
        if self.is_replacing:
            self.is_replacing = False
            self.redraw()
            self.focus_editor()
        else:
            self.replace()

    def replace_all(self) -> None:
        self.window.notify(text("edit.replaced", count=self.find_bar.replace_all()))
        self.focus_editor()

    def toggle_breakpoint(self) -> None:
        self.editor.toggle_breakpoint("insert")

    def show_flowchart(self) -> None:
        source, name = self.editor.content(), self.session.document.path.name
        line = self.editor.def_line_at_cursor() or self.editor.line_at("insert")
        self.window.push(FlowchartScreen(self.window, function_at(source, name, line), source))

    def hand_in(self) -> None:
        self.save_and_check()
        if self.session.lost_main:
            self.files.ask_for_main()
        else:
            self.files.offer_project_once(
                lambda: open_hand_in(self.window, self.session.main.path, self.session.assignment)
            )

    def show_task(self) -> None:
        assignment = self.session.assignment
        parts = [assignment.title, assignment.task, *terms(assignment)]
        self.window.push(Message(self.window, "lab.task", "\n\n".join(filter(None, parts))))

    # Drawing.

    def draw(self) -> None:
        for widget in self.canvas.lasting_widgets:
            if not self.opened or (isinstance(widget, Editor) and widget is not self.editor):
                widget.place_forget()
        if not self.opened:
            self.draw_welcome()
            return
        session, panes = self.session, self.panes
        if self.chosen not in session.assignment.marks:
            self.chosen = session.function_to_show("")
        panes.arrange(1 + self.is_replacing, self.output_wanted)
        self.buttons.add_row(panes.bar, self.commands(session))
        self.draw_tabs(panes.tabs)
        self.editor.restyle(self.window.settings.text_size - 3)
        self.canvas.put_widget(self.editor, panes.editor)
        self.draw_tools(*panes.tools)
        self.draw_status(panes.status)
        self.text_box = draw_results(self, self.runs, panes.results)
        self.output.restyle(panes.output)
        self.show_output()

    def draw_welcome(self) -> None:
        """Draw the Lab while it has no file: the ways to get one, and what to do then."""
        commands = [
            Command("lab.new", self.files.new_file, "n", MAIN),
            Command("lab.empty", self.files.new_empty_file),
            Command("lab.new_player", self.files.new_player),
            Command("lab.open", self.files.open_file, "o"),
            Command("guide", partial(self.window.switch_to, "guide"), "F3"),
        ]
        row, card = self.body.rows([46, REST], gap=16)
        self.buttons.add_row(row, commands)
        self.draw_heading(text("lab"))
        self.canvas.card(card)
        self.text_box = TextBox(self.canvas, card.inset(20, 20), 20, self.canvas.theme.card)
        self.text_box.add(text("lab.welcome"))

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

    def draw_tabs(self, row: Box) -> None:
        """Draw the tabs. The main file has a star, and the last button makes a new file."""
        session, buttons = self.session, self.buttons
        count, theme = len(session.documents), self.canvas.theme
        width = min(MAX_TAB_WIDTH, (row.width - 36) / count)
        *tabs, plus = row.columns([width - 3] * count + [34], gap=3)
        for tab, document in zip(tabs, session.documents):
            name = session.name_of(document.path)
            buttons.add(tab, name, partial(self.show_document, document), has_label=False)
            star = "★ " if document is session.main and count > 1 else ""
            words = star + last_part(name, int(width / 9) - len(star))
            colour = theme.text if document is session.document else theme.faint
            self.canvas.write(tab.inset(4, 0), words, buttons.size, colour, "center")
            if document is session.document:
                underline(self.canvas, tab, theme.accent)
        buttons.add(plus, text("lab.empty"), self.files.new_empty_file, has_label=False)
        self.canvas.write(plus, "+", 18, align="center")

    def draw_tools(self, row: Box, second_row: Box | None = None) -> None:
        field, buttons = row.columns(2, gap=6)
        self.find_bar.restyle(field, 15, text("lab.find"))
        sizes = size_commands(self.window, has_hotkeys=False)
        self.buttons.add_row(buttons, [Command("edit.replace", self.toggle_replace), *sizes])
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

    def draw_status(self, row: Box) -> None:
        """Draw the folder, which a click opens, any buttons, and whether all is saved."""
        session, buttons = self.session, self.buttons
        links = [] if session.folder else [Command("lab.make_project", self.files.offer_project)]
        if session.document.offered:
            links.append(Command("lab.draft_button", self.offer_draft))
        if session.assignment.task or terms(session.assignment):
            links.append(Command("lab.task", self.show_task))
        place, self.unsaved_box = buttons.add_at_right(row, links).columns([REST, 90], gap=6)
        folder = session.folder or session.document.path.parent
        buttons.add(place, text("marks.folder"), partial(open_document, folder), has_label=False)
        words = last_part(str(folder), int(place.width / 9))
        self.canvas.write(place.inset(8, 0), words, self.button_size, self.canvas.theme.faint)
        self.draw_unsaved()


class Panes:
    """The sizes of the panes, in units. The gaps between them can be dragged."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.dragged: dict[str, float] = screen.window.remembered.setdefault("panes", {})  # shares
        self.dragging = ""
        self.gaps: dict[str, Box] = {}
        screen.bind_mouse("<Motion>", self.on_motion)
        screen.bind_mouse("<B1-Motion>", self.on_drag)
        screen.bind_mouse("<ButtonRelease-1>", self.on_release)

    def arrange(self, tool_rows: int, output_wanted: float) -> None:
        """Divide the screen, and draw a grip in each gap."""
        width, height = self.screen.width, self.screen.height
        right = min(width * self.dragged.get("across", 0.364), width - MIN_LEFT - 28)
        self.bar, below = self.screen.box.inset(10, 10).rows([38, REST], gap=6)
        left, self.results = below.columns([REST, max(MIN_RIGHT, right)], GAP)
        self.tabs, left = left.rows([ROW, REST], gap=2)
        left, self.status = left.rows([REST, ROW], gap=4)
        output = max(height * 0.18, output_wanted)
        output = height * self.dragged["down"] if "down" in self.dragged else output
        most = left.height - tool_rows * (ROW + 4) - GAP - MIN_EDITOR
        above, self.output = left.rows([REST, max(MIN_OUTPUT, min(output, most))], GAP)
        self.editor, *self.tools = above.rows([REST] + [ROW] * tool_rows, gap=4)
        self.gaps = {
            "across": self.results.replace(left=left.right, width=GAP),
            "down": self.output.replace(top=self.output.top - GAP, height=GAP),
        }
        canvas = self.screen.canvas
        for name, gap in self.gaps.items():
            grip = gap.centred(2, 48) if name == "across" else gap.centred(48, 2)
            canvas.rectangle(grip, canvas.theme.faint)

    def gap_at(self, x: float, y: float) -> str:
        return next((name for name, gap in self.gaps.items() if gap.contains(x, y)), "")

    def on_motion(self, x: float, y: float) -> None:
        self.screen.buttons.hover(x, y)
        cursors = {"across": "sb_h_double_arrow", "down": "sb_v_double_arrow", "": ""}
        self.screen.canvas.configure(cursor=cursors[self.gap_at(x, y)])

    def on_drag(self, x: float, y: float) -> None:
        screen = self.screen
        if self.dragging:
            across = (screen.width - 10 - x - GAP / 2) / screen.width
            down = (self.output.bottom - y - GAP / 2) / screen.height
            self.dragged[self.dragging] = across if self.dragging == "across" else down
            screen.redraw()

    def on_release(self, x: float, y: float) -> None:
        self.dragging = ""
