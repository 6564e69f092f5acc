"""The screen on which a teacher mends a copy of a student's file, and sees what it would get."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial

from common.files import file_errors
from common.tasks import Task
from common.texts import text
from common.writing import write_bytes
from course.checker.check_file import check_file_job
from course.checker.mark import Report, next_function_to_fix
from course.gradebook.desk_panels import FilesPanel, StudentScreen, step_task
from course.gradebook.grades import CODE_MARK, or_dash
from course.lab.results_view import draw_details, draw_functions
from course.submissions.python_files import error_line, imported_by
from course.support.editor import Editor
from course.support.short_text import shortened
from course.support.source_files import encode_source, read_source
from engine.problem import Problem
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.window import Window

POLL_MS, MAX_COLONS = 30, 20
BEGINS_A_BLOCK = re.compile(r"\s*(def|class|if|elif|else|for|while|try|except|finally|with)\b")


def add_missing_colons(code: str) -> tuple[str, list[int]]:
    """Return the code with a colon at the end of each line that lacks only that, and those lines.

    >>> add_missing_colons('if c == "#"  # full\\n    pass\\nelse：\\n    pass')
    ('if c == "#":  # full\\n    pass\\nelse:\\n    pass', [1, 3])
    """
    mended: list[int] = []
    while len(mended) < MAX_COLONS and (number := error_line(code)):
        lines, tries = code.split("\n"), []
        line = lines[number - 1]
        for end in re.finditer(r"[：;；]?(?=\s*(#|$))", line) if BEGINS_A_BLOCK.match(line) else []:
            lines[number - 1] = f"{line[: end.start()]}:{line[end.end() :]}"
            tries.append("\n".join(lines))
        better = [each for each in tries if error_line(each) != number]
        if not better:
            break
        code, mended = better[0], [*mended, number]
    return code, sorted(mended)


class MendScreen(StudentScreen):
    """An editor with the Lab's results beside it. The mended text is kept for the next visit."""

    def __init__(self, window: Window, files: FilesPanel) -> None:
        book, row, (code, source, work) = files.book, files.row, files.runnable_copy()
        super().__init__(window, book)
        self.row, self.source, self.top = row, source, code.folder
        counted = code.source_named(row.file or "")
        self.checked = counted if counted and imported_by(counted, [source]) else source
        self.kept = book.copies_folder("mended", work) / source.path.relative_to(code.folder)
        self.editor = Editor(self.canvas, lambda: None, {"s": self.check_again})
        self.canvas.lasting_widgets.append(self.editor)
        content, self.colons = add_missing_colons(source.code)
        with suppress(Problem):
            content, self.colons = read_source(self.kept), []
        self.editor.set_content(source.code, can_undo=False)
        self.editor.set_content(content, can_undo=True)
        self.editor.go_to(max(1, min(self.colons, default=0) - 3))
        self.report: Report | None = None
        self.chosen = next(iter(book.assignment.marks))
        self.start_check()

    def start_check(self) -> None:
        self.content, self.report = self.editor.content(), None
        write_bytes(self.source.path, encode_source(self.content, like=b""))
        self.check = Task(check_file_job(self.checked.path, self.book.assignment, self.top))

    def check_again(self) -> None:
        self.check.cancel()
        self.colons = []
        self.start_check()
        self.redraw()
        self.on_enter()

    def on_enter(self) -> None:
        self.editor.text.focus_set()
        if not self.check.step():
            self.after(POLL_MS, self.on_enter)
        elif not self.report:
            self.report = self.check.result
            self.chosen = next_function_to_fix(self.report.statuses, self.chosen)
            self.show_error()

    def on_cover(self) -> None:
        self.save()

    def save(self) -> None:
        """Keep the mended text in the gradebook, apart from the student's own files."""
        if self.editor.content() != self.source.code or self.kept.exists():
            try:
                with file_errors(self.kept):
                    self.kept.parent.mkdir(parents=True, exist_ok=True)
                write_bytes(self.kept, encode_source(self.editor.content(), like=b""))
            except Problem as problem:
                self.window.store.warn(problem)

    def on_close(self) -> None:
        self.check.cancel()
        self.stop()

    def start(self, kind: str) -> None:
        """Start the copy in a child process. `kind` is "play" or "step"."""
        self.stop()
        if self.editor.content() != self.content:
            self.check_again()
        failure = self.report.failures.get(self.chosen) if self.report else None
        self.start_program(kind, self.checked.path, step_task(self.chosen, failure), self.top)

    def use_mark(self) -> None:
        """Enter the copy's mark as the code mark, if it is that of the text on the screen."""
        if self.editor.content() != self.content:
            self.check_again()
        elif self.report and self.report.mark is not None:
            self.book.enter([(self.book.row_with(self.row.slug), {CODE_MARK: self.report.mark})])
            self.window.pop()

    def choose(self, name: str) -> None:
        self.chosen = name
        for line in self.editor.def_lines(name)[-1:]:
            self.editor.go_to(line)
        self.show_error()

    def show_error(self) -> None:
        report = self.report if self.checked is self.source else None
        line = report.error_line(self.chosen) if report else 0
        self.editor.mark_error(line)
        if line:
            self.editor.text.see(f"{line}.0")
        self.redraw()

    def draw(self) -> None:
        canvas, report, assignment = self.canvas, self.report, self.book.assignment
        top, below = self.box.inset(10, 10).rows([38, REST], gap=8)
        left, results = below.columns([REST, 364], gap=8)
        note, editor = left.rows([24, REST], gap=2)
        commands = [
            Command("mend.check", self.check_again, "F5"),
            Command("lab.inspect", partial(self.start, "step"), "F2"),
            Command("lab.play", partial(self.start, "play"), "F6"),
            Command("mend.use", self.use_mark, "F7", MAIN),
            Command("back", self.window.pop, "Escape"),
        ]
        person = self.buttons.add_at_right(top, commands)
        canvas.write(person, shortened(str(self.row.person), 28), 20, bold=True)
        words = text("mend.copy", file=shortened(self.source.name, 30))
        if self.colons:
            words = text("mend.colons", lines=", ".join(map(str, self.colons[:8])))
        canvas.write(note, words, 15, canvas.theme.warm)
        self.editor.restyle(self.window.settings.text_size - 3)
        canvas.put_widget(self.editor, editor)
        before, after = draw_functions(
            self.buttons, results, assignment, report, self.chosen, self.choose
        )
        automatic = text("mend.automatic", mark=or_dash(self.row.mark))
        mended = text("mend.mended", mark=or_dash(report.mark) if report else "…")
        canvas.write(before, automatic, 15, align="center", bold=True)
        canvas.write(after, mended, 15, align="center", bold=True)
        self.text_box = draw_details(
            self.buttons, results, assignment, report, self.chosen, [], is_for_student=False
        )
