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
from course.checker.child_process import ChildProcess
from course.checker.mark import Report, next_function_to_fix
from course.gradebook.book import Gradebook
from course.gradebook.grades import CODE_MARK
from course.gradebook.records import MarksRow
from course.lab.results_view import draw_details, draw_functions
from course.submissions.python_files import CodeFolder, Source, imported_by
from course.submissions.unpack import Work
from course.support.editor import Editor
from course.support.short_text import shortened
from course.support.source_files import encode_source, parse, read_source
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.window import Screen, Window

POLL_MS, MAX_COLONS = 30, 20
BEGINS_A_BLOCK = re.compile(r"\s*(def|class|if|elif|else|for|while|try|except|finally|with)\b")


def error_line(lines: list[str]) -> int:
    """Return the line of the first syntax error, or the number after the last line."""
    try:
        parse("\n".join(lines), "")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", 0) or 0
    return len(lines) + 1


def add_missing_colons(code: str) -> tuple[str, list[int]]:
    """Return the code with a colon at the end of each line that lacks only that, and those lines.

    >>> add_missing_colons('if c == "#"  # full\\n    pass\\nelse：\\n    pass')
    ('if c == "#":  # full\\n    pass\\nelse:\\n    pass', [1, 3])
    """
    lines = code.split("\n")
    mended: list[int] = []
    while len(mended) < MAX_COLONS and 0 < (number := error_line(lines)) <= len(lines):
        line, tries = lines[number - 1], []
        for end in re.finditer(r"[：;；]?(?=\s*(#|$))", line) if BEGINS_A_BLOCK.match(line) else []:
            with_colon = f"{line[: end.start()]}:{line[end.end() :]}"
            tries.append([*lines[: number - 1], with_colon, *lines[number:]])
        better = [each for each in tries if error_line(each) not in (0, number)]
        if not better:
            break
        lines, mended = better[0], [*mended, number]
    return "\n".join(lines), sorted(mended)


class MendScreen(Screen):
    """An editor with the Lab's results beside it. The mended text is kept for the next visit."""

    has_focused_button = False
    is_for_typing = True
    button_size = 15

    def __init__(
        self,
        window: Window,
        book: Gradebook,
        row: MarksRow,
        code: CodeFolder,
        source: Source,
        work: Work,
    ) -> None:
        super().__init__(window)
        self.book, self.row, self.source, self.top = book, row, source, code.folder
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
        self.program: ChildProcess | None = None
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

    def stop(self) -> None:
        if self.program:
            self.program.close()
            self.program = None

    def start(self, kind: str) -> None:
        """Start the copy in a child process. `kind` is "play" or "step"."""
        self.stop()
        if self.editor.content() != self.content:
            self.check_again()
        self.window.notify(text("feedback.opening"))
        path, settings = self.checked.path, self.window.settings
        self.program = ChildProcess(
            kind, path, [self.chosen], self.book.assignment, self.top, settings
        )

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

    def on_key(self, key: Key) -> None:
        if not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def draw(self) -> None:
        canvas, report = self.canvas, self.report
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
            self.buttons, results, self.book.assignment, report, self.chosen, self.choose
        )
        marks = {"mend.automatic": self.row.mark, "mend.mended": report.mark if report else "…"}
        for box, (name, mark) in zip((before, after), marks.items()):
            words = text(name, mark="–" if mark is None else mark)
            canvas.write(box, words, 15, align="center", bold=True)
        self.text_box = draw_details(
            self.buttons,
            results,
            self.book.assignment,
            report,
            self.chosen,
            [],
            is_for_student=False,
        )
