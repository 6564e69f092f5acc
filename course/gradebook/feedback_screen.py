"""The screen that shows a student's code and results as the Lab does, for handling an appeal."""

from __future__ import annotations

import shutil
import tempfile
from functools import partial
from pathlib import Path

from common.files import file_errors
from common.tasks import Task
from common.texts import text
from course.assignment.settings import Assignment
from course.checker.check_file import check_file_job
from course.checker.report_and_mark import Report, next_function_to_fix
from course.checker.report_text import mark_line
from course.gradebook.marks_table import MarksRow
from course.lab.results_view import draw_details, draw_functions
from course.results.results_folder import latest_result_file
from course.running.child_process import ChildProcess, start_program
from course.support.other_programs import open_document
from course.support.source_files import read_source
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.code_box import CodeBox
from gui.window import Screen, Window

POLL_MS = 30


class FeedbackScreen(Screen):
    """A screen that checks a copy of the marked file again. The same file gets the same results."""

    has_focused_button = False

    def __init__(self, window: Window, folder: Path, row: MarksRow, assignment: Assignment) -> None:
        self.row, self.assignment = row, assignment
        self.page = latest_result_file(folder, "marks", f"feedback/{row.page}.html")
        marked = latest_result_file(folder, "marks", row.code)
        self.source = read_source(marked)
        self.copy = Path(tempfile.mkdtemp(prefix="tetris-lab-"))
        with file_errors(marked):
            self.file = shutil.copytree(marked.parent, self.copy / "code") / marked.name
        super().__init__(window)
        self.check = Task(check_file_job(self.file, assignment))
        self.report: Report | None = None
        self.program: ChildProcess | None = None
        self.chosen = next_function_to_fix({name: row.functions[name] for name in assignment.marks})
        self.timer = "none"

    def on_enter(self) -> None:
        if not self.check.step():
            self.timer = self.canvas.after(POLL_MS, self.on_enter)
        elif not self.report:
            self.report = self.check.result
            self.redraw()

    def on_cover(self) -> None:
        self.canvas.after_cancel(self.timer)

    def on_close(self) -> None:
        self.check.cancel()
        self.stop()
        shutil.rmtree(self.copy, ignore_errors=True)

    def stop(self) -> None:
        if self.program:
            self.program.close()
            self.program = None

    def start(self, kind: str) -> None:
        """Start the student's code in a child process. `kind` is "play" or "step"."""
        self.stop()
        self.window.notify(text("feedback.opening"))
        settings = self.window.settings
        self.program = start_program(kind, self.file, self.chosen, self.assignment, settings)

    def choose(self, name: str) -> None:
        self.chosen = name
        self.redraw()

    def on_key(self, key: Key) -> None:
        if not self.code.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def draw(self) -> None:
        canvas, report = self.canvas, self.report
        canvas.write(Box(12, 10, 390, 38), str(self.row.person), 22, bold=True)
        commands = [
            Command("lab.inspect", partial(self.start, "step"), "F2"),
            Command("lab.play", partial(self.start, "play"), "F6"),
            Command("feedback.page", partial(open_document, self.page)),
            Command("back", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(Box(410, 10, 580, 38).columns(4, gap=6), commands, size=16)
        canvas.write(Box(12, 54, 604, 26), self.row.file or "", 16, canvas.theme.faint)
        self.draw_code()
        mark, _ = draw_functions(self.buttons, self.assignment, report, self.chosen, self.choose)
        words = mark_line(self.row.mark)
        canvas.write(mark.replace(width=2 * mark.width), words, 17, align="center", bold=True)
        self.text_box = draw_details(self.buttons, report, self.chosen, read=None)

    def draw_code(self) -> None:
        """Show the chosen function, with the line of its error marked."""
        self.code = CodeBox(self.canvas, Box(10, 82, 608, 588), self.window.settings.text_size - 3)
        self.code.set_source(self.source)
        lines = self.code.text
        lines.yview(lines.search(f"def {self.chosen}", "end", backwards=True) or "1.0")
        if line := self.report and self.report.error_line(self.chosen):
            lines.tag_configure("error", background=self.canvas.theme.error_line)
            lines.tag_add("error", f"{line}.0", f"{line + 1}.0")
            lines.update_idletasks()
            lines.see(f"{line}.0")
