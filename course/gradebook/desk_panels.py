"""Show the two sides of the marking desk: a student's files, and the fields for their marks."""

from __future__ import annotations

import math
import os
import re
import shutil
import tempfile
import tkinter as tk
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from common.files import decode, file_errors, read_bytes
from common.texts import explain, printable, text
from common.writing import write_bytes
from course.checker.child_process import ChildProcess
from course.gradebook.book import Gradebook
from course.gradebook.grades import (
    CODE_MARK,
    COMMENT,
    LATE_DAYS,
    Grade,
    number_fields,
    read_comment,
    read_mark,
)
from course.gradebook.records import MarksRow, Version
from course.hints.failure import Failure
from course.submissions import project
from course.submissions.archives import long_path
from course.submissions.python_files import CodeFolder, Source, read_file
from course.submissions.unpack import Work
from course.support.jobs import finish
from course.support.other_programs import open_untrusted
from course.support.short_text import last_part, shortened
from course.support.source_files import MAX_BYTES
from course.support.widgets import TextField
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

REPORTS = (".docx", ".pdf", ".doc", ".wps", ".odt", ".pptx", ".html", ".md")
NAMES_A_REPORT = re.compile("report|报告", re.IGNORECASE)

SAVE_DELAY_MS = 300  # after the last key
ROW_HEIGHT, MAX_ROWS, COMMENT_HEIGHT, GAP = 30, 6, 84, 4


class StudentScreen(Screen):
    """A screen on which a teacher types, and can start one student's program."""

    has_focused_button = False
    is_for_typing = True
    button_size = 15

    def __init__(self, window: Window, book: Gradebook) -> None:
        super().__init__(window)
        self.book = book
        self.program: ChildProcess | None = None

    def start_program(self, kind: str, path: Path, task: list[Any] | None, top: Path) -> None:
        self.window.notify(text("feedback.opening"))
        assignment, settings = self.book.assignment, self.window.settings
        self.program = ChildProcess(kind, path, task, assignment, top, settings)

    def stop(self) -> None:
        if self.program:
            self.program.close()
            self.program = None

    def on_key(self, key: Key) -> None:
        if not key.is_repeat:
            self.buttons.press_hotkey(key.name)


def step_task(function: str, failure: Failure | None) -> list[Any]:
    """Return what Step must be told. It finds a failing case itself, unless that is hidden."""
    return [function, failure.for_teacher().case if failure and failure.hidden else None]


class File(NamedTuple):
    """One of a student's files."""

    work: Version
    name: str


class FilesPanel:
    """A student's files. They are only read: whatever opens or runs one gets a copy."""

    def __init__(self, canvas: ScaledCanvas, book: Gradebook, on_choose: Action) -> None:
        self.canvas, self.book, self.on_choose = canvas, book, on_choose
        self.copies = Path(tempfile.mkdtemp(prefix="tetris-lab-"))
        self.files: list[File | None] = []  # for each line of the list; None is a heading
        self.shown: File | None = None
        self.code: str | None = None  # of the shown file, if it is Python

    def load(self, row: MarksRow) -> None:
        """Show a row's files. If the shown one is among them, it stays."""
        self.row, self.files = row, []
        for work in reversed(row.works):
            if len(row.works) > 1:
                self.files.append(None)
            self.files += [File(work, name) for name in work.files]
        if not self.shown or self.shown not in self.files:
            self.shown = self.counted() or next(filter(None, self.files), None)

    def counted(self) -> File | None:
        work = self.row.counted_work()
        return File(work, self.row.file) if work and self.row.file in work.files else None

    def path_of(self, file: File) -> Path:
        return file.work.place_in(self.book.folder) / file.work.files[file.name]

    def choose(self, line: int) -> None:
        self.shown = self.files[line]
        self.on_choose()

    def show_next(self) -> None:
        lines = [line for line, file in enumerate(self.files) if file]
        later = [line for line in lines if line > self.files.index(self.shown)]
        if lines:
            self.choose((later or lines)[0])

    def draw_list(self, box: Box) -> None:
        works, counted, lines = list(enumerate(self.row.works, start=1)), self.counted(), []
        for file in self.files:
            if file:
                name = last_part(file.name.rpartition("/")[2], 14)
                lines.append((f"● {name}" if file == counted else name, True))
            else:
                number, work = works.pop()
                lines.append((text("desk.work", number=number, time=work.handed_in[5:16]), False))
        self.list_box = ListBox(self.canvas, box, self.choose)
        self.list_box.fill(lines)
        if self.shown:
            self.list_box.tree.selection_set(str(self.files.index(self.shown)))
            self.list_box.tree.see(str(self.files.index(self.shown)))

    def draw_shown(self, box: Box, text_size: int) -> None:
        name, view = box.rows([24, REST], gap=2)
        self.code, words = self.read_shown()
        if self.shown:
            self.canvas.write(name, self.shown.name[-70:], 15, self.canvas.theme.faint)
        if self.code is None:
            self.view = TextBox(self.canvas, view, 16, self.canvas.theme.card)
            self.view.add(words)
        else:
            self.view = code_box = CodeBox(self.canvas, view, text_size)
            code_box.set_source(printable(self.code))
            error = re.search(r"\d+", self.row.error or "")
            if error and self.code and self.shown == self.counted():  # where it fails to load
                line = int(error[0])
                code_box.text.tag_configure("error", background=self.canvas.theme.error_line)
                code_box.text.tag_add("error", f"{line}.0", f"{line + 1}.0")
                code_box.text.yview(f"{max(1, line - 8)}.0")
            else:  # begin below the starter's introduction
                comments = takewhile(lambda line: line[:1] in "#", self.code.split("\n"))
                code_box.text.yview(f"{len(list(comments)) + 1}.0")

    def read_shown(self) -> tuple[str | None, str]:
        """Return the shown file's code, or else None and the words to show in its place."""
        if not self.shown:
            return None, text("desk.no_files")
        name, path = self.shown.name, self.path_of(self.shown)
        try:
            data, code, _ = read_file(name, path)
        except Problem as problem:
            return None, explain(problem)
        with suppress(Problem):
            if data and len(data) < MAX_BYTES // 8 and name.lower().endswith((".txt", ".md")):
                return code, decode(data)
        return code, text("desk.not_python", file=name)

    def reports(self) -> list[File]:
        """Return the report if it is certain, and otherwise all the documents that it may be."""
        for work in self.row.works_to_try() + self.row.works[::-1]:
            documents = [File(work, name) for name in work.files if name.lower().endswith(REPORTS)]
            stated = [each for each in documents if each.name in self.stated_reports(work)]
            named = [each for each in documents if NAMES_A_REPORT.search(each.name.split("/")[-1])]
            opened = [each for each in documents if self.copy_of(each, "reports").exists()]
            if documents:
                return next((each for each in (stated, opened, named) if len(each) == 1), documents)
        return []

    def stated_reports(self, work: Version) -> list[str]:
        found = []
        for name in [name for name in work.files if name.split("/")[-1] == project.PROJECT_FILE]:
            with suppress(Problem):
                data = read_bytes(self.path_of(File(work, name)), project.MAX_BYTES)
                folder = name[: -len(project.PROJECT_FILE)]
                found.append(folder + project.parse_project(data).report)
        return found

    def copy_of(self, file: File, kind: str) -> Path:
        return self.book.copies_folder(kind, file.work) / file.work.files[file.name]

    def open_document(self, file: File, kind: str) -> None:
        """Open the teacher's own copy. It stays in the gradebook, with any notes in it."""
        copies = [self.copy_of(file, each) for each in (kind, "reports", "opened")]
        copy = next(filter(Path.exists, copies), copies[0])
        if not copy.exists():
            with file_errors(self.path_of(file)):
                long_path(copy).parent.mkdir(parents=True, exist_ok=True)
                write_bytes(long_path(copy), self.path_of(file).read_bytes())
        open_untrusted(copy)

    def runnable_copy(self) -> tuple[CodeFolder, Source, Work]:
        """Copy the work of the shown file if that is Python, and otherwise of the marked one."""
        file = self.shown if self.code is not None else self.counted()
        if not file:
            raise Problem("no_code")
        code = self.new_folder()
        finish(code.fill(file.work, file.work.place_in(self.book.folder)))
        if not (source := code.source_named(file.name)):
            raise Problem("no_such_file", file=self.path_of(file))
        return code, source, file.work

    def new_folder(self) -> CodeFolder:
        return CodeFolder(Path(tempfile.mkdtemp(dir=self.copies)))

    def close(self) -> None:
        shutil.rmtree(self.copies, ignore_errors=True)  # Windows cannot delete an open report


# The right side of the marking desk: the fields for one student's marks, and their total.


class MarksPanel:
    """The fields, and what each held when it was last saved. Typing saves by itself."""

    def __init__(self, screen: Screen, book: Gradebook, on_saved: Action) -> None:
        self.screen, self.book, self.on_saved = screen, book, on_saved
        self.canvas = canvas = screen.canvas
        self.assignment, self.slug = book.assignment, ""
        self.numbers = {each.name: each for each in number_fields(book.assignment)}
        self.fields = {name: Field(canvas, self.on_typing) for name in self.numbers}
        canvas.lasting_widgets += self.fields.values()
        self.comment = TextField(canvas)
        self.comment.bind("<<Modified>>", lambda event: self.on_typing())
        self.controls: list[tk.Widget] = [*self.fields.values(), self.comment]
        self.saved: dict[str, str] = {}  # so that only what was typed here is ever written
        self.shown: dict[str, Any] = {}  # the gradebook's values when last put in or saved
        self.accepted: dict[str, Any] = {}  # the values before the number that is being typed
        self.typing = ""  # names the saves of one value, so that one undo takes them all back

    @property
    def grade(self) -> Grade:
        return self.book.grade(self.book.row_with(self.slug))

    def typed(self) -> dict[str, str]:
        numbers = {name: field.get() for name, field in self.fields.items()}
        return {**numbers, COMMENT: self.comment.content()}

    def load(self, slug: str) -> None:
        self.slug = slug
        self.put_in([*self.fields, COMMENT])

    def put_in(self, names: list[str]) -> None:
        """Put the gradebook's values into these fields."""
        grade = self.grade
        for name in names:
            value = self.accepted[name] = self.shown[name] = grade.entered(name)
            if name == COMMENT:
                self.comment.set_content(grade.comment)
            else:
                self.fields[name].words.set("" if value is None else str(value))
            self.saved[name] = self.typed()[name]

    def follow_other_windows(self) -> bool:
        """Show what another window has entered for this student. Return whether there was any."""
        grade, typed = self.grade, self.typed()
        changed = [name for name in typed if grade.entered(name) != self.shown[name]]
        self.put_in([name for name in changed if typed[name] == self.saved[name]])
        return bool(changed)

    def focus_again(self, name: str) -> None:
        """Give the focus to a field, ready for the next mark."""
        if name == COMMENT:
            self.comment.focus_set()
        else:
            self.fields.get(name, next(iter(self.fields.values()))).begin()

    def is_typing_a_comment(self) -> bool:
        is_unsaved = self.comment.content() != self.saved[COMMENT]
        return bool(self.typing or is_unsaved or self.comment.edit("canredo"))

    def field_in_focus(self) -> str:
        focus = self.comment.focus_lastfor()
        return next((name for name, each in zip(self.typed(), self.controls) if each is focus), "")

    def on_typing(self) -> None:
        if self.comment.edit_modified():
            self.comment.edit_modified(False)  # or Tk would not tell us of the next change
        self.screen.after(SAVE_DELAY_MS, self.save_so_far)

    def save_so_far(self) -> None:
        self.save(is_final=False)

    def save(self, is_final: bool = True) -> bool:
        """Save what has been typed, and return whether all of it could be.

        A refused number puts back the earlier value, since its first digits may have been saved.
        """
        self.screen.cancel(self.save_so_far)
        typed, errors = self.typed(), []
        values: dict[str, Any] = {}
        for name in [name for name in typed if typed[name] != self.saved[name]]:
            words = typed[name].strip()
            try:
                if name == COMMENT or not words:
                    values[name] = read_comment(words) or None
                else:
                    values[name] = read_mark(self.numbers[name], words)
            except Problem as problem:
                errors.append(explain(problem))
                values[name] = self.grade.comment if name == COMMENT else self.accepted[name]
                typed[name] = "\0"
        try:
            if values:
                self.book.catch_up()
                if self.assignment.by_hand != self.book.assignment.by_hand:
                    self.put_in(list(values))
                    raise Problem("assignment_changed")
                self.typing = self.typing or os.urandom(4).hex()
                self.book.enter([(self.grade.row, values)], typing=self.typing)
                self.saved = typed
                self.shown.update({name: self.grade.entered(name) for name in values})
        except Problem as problem:
            errors.append(explain(problem))
        if is_final and not errors:
            self.accepted = {name: self.grade.entered(name) for name in typed}
            self.typing = ""
            self.comment.edit_reset()
        if errors:
            self.screen.window.notify("\n".join(errors))
        if values:
            self.on_saved()
        return not errors

    def add_to_comment(self, line: str) -> None:
        self.comment.insert("end", ("\n" if self.comment.content().strip() else "") + line)
        self.save()

    def draw(self, box: Box) -> tuple[Box, Box]:
        """Draw at the bottom of a box. Return the room above, and that for a button."""
        canvas, grade = self.canvas, self.grade
        columns = 1 if len(self.fields) <= MAX_ROWS else 2
        heights = [ROW_HEIGHT] * math.ceil(len(self.fields) / columns)
        above, *rows, heading, comment, self.total_box = box.rows(
            [REST, *heights, ROW_HEIGHT, COMMENT_HEIGHT, ROW_HEIGHT], GAP
        )
        places = [place for row in rows for place in row.columns(columns)]
        automatic = {CODE_MARK: grade.row.mark, LATE_DAYS: grade.site_late_days}
        for place, field in zip(places, number_fields(self.assignment)):
            label, entry = place.split([3, 1] if columns == 1 else [5, 3], GAP)
            words = shortened(field.label, 20 if columns == 1 else 10)
            most = f" / {field.most}" if field.name != LATE_DAYS and columns == 1 else ""
            canvas.write(label, words + most, 16)
            hint = automatic.get(field.name)
            self.fields[field.name].restyle(entry, 16, "" if hint is None else str(hint))
        label, beside = heading.columns([90, REST], GAP)
        canvas.write(label, text("column.comment"), 16)
        self.comment.restyle(comment, 15)
        self.draw_total()
        return above, beside

    def draw_total(self) -> None:
        grade, theme = self.grade, self.canvas.theme
        total = "–" if grade.total is None else f"{grade.shown_total} {grade.band or ''}".strip()
        left, right = self.total_box.split([3, 2], gap=0)
        with self.canvas.layer("total"):
            self.canvas.write(left, f"{text('column.total')}  {total}", 24, theme.accent, bold=True)
            if grade.penalty:
                words = text("desk.penalty", points=grade.penalty)
                self.canvas.write(right, words, 16, theme.warm, "e")

    def destroy(self) -> None:
        self.screen.cancel(self.save_so_far)
        for widget in self.controls:
            self.canvas.lasting_widgets.remove(widget)
            widget.destroy()
