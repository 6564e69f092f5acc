"""Show the two sides of the marking desk. On the left are a student's files."""

from __future__ import annotations

import math
import shutil
import tempfile
import tkinter as tk
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, Callable, NamedTuple

from common.files import decode, file_errors
from common.texts import explain, printable, text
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
from course.gradebook.records import MarksRow
from course.submissions.python_files import CodeFolder, read_file
from course.submissions.unpack import Work, free_place
from course.support.jobs import finish
from course.support.other_programs import open_untrusted
from course.support.short_text import last_part, shortened
from course.support.source_files import MAX_BYTES
from course.support.widgets import TextField
from engine.problem import Problem
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox
from gui.window import Screen

REPORTS = (".docx", ".pdf", ".doc", ".wps", ".odt", ".pptx", ".html", ".md")

SAVE_DELAY_MS = 300  # after the last key
ROW_HEIGHT, MAX_ROWS, COMMENT_HEIGHT, GAP = 30, 6, 84, 4


class File(NamedTuple):
    """One of a student's files."""

    work: Work
    name: str


class FilesPanel:
    """A student's files. They are only read: whatever opens or runs one gets a temporary copy."""

    def __init__(self, canvas: ScaledCanvas, gradebook: Path, on_choose: Action) -> None:
        self.canvas, self.gradebook, self.on_choose = canvas, gradebook, on_choose
        self.copies = Path(tempfile.mkdtemp(prefix="tetris-lab-"))
        self.files: list[File | None] = []  # for each line of the list; None is a heading
        self.shown: File | None = None
        self.code: str | None = None  # of the shown file, if it is Python

    def load(self, row: MarksRow) -> None:
        self.row, self.files = row, []
        for work in reversed(row.works):
            if len(row.works) > 1:
                self.files.append(None)
            self.files += [File(work, name) for name in work.files]
        self.shown = self.counted() or next(filter(None, self.files), None)

    def counted(self) -> File | None:
        work = self.row.counted_work()
        return File(work, self.row.file) if work and self.row.file in work.files else None

    def path_of(self, file: File) -> Path:
        return file.work.place_in(self.gradebook) / file.work.files[file.name]

    def choose(self, line: int) -> None:
        self.shown = self.files[line]
        self.on_choose()

    def show_next(self) -> None:
        lines = [line for line, file in enumerate(self.files) if file]
        later = [line for line in lines if line > self.files.index(self.shown)]
        if lines:
            self.choose((later or lines)[0])

    def draw_list(self, box: Box) -> None:
        numbers, counted, lines = iter(range(len(self.row.works), 0, -1)), self.counted(), []
        for file in self.files:
            if file:
                name = last_part(file.name.rpartition("/")[2], 16)
                lines.append((f"● {name}" if file == counted else name, True))
            else:
                lines.append((text("desk.work", number=next(numbers)), False))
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
            comments = takewhile(lambda line: line[:1] in "#", self.code.split("\n"))
            code_box.text.yview(f"{len(list(comments)) + 1}.0")  # below the starter's introduction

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

    def mark_line(self, line: int) -> None:
        self.view.text.tag_configure("error", background=self.canvas.theme.error_line)
        self.view.text.tag_add("error", f"{line}.0", f"{line + 1}.0")
        self.view.text.yview(f"{max(1, line - 8)}.0")

    def document(self) -> File | None:
        """Return the shown file if it is not Python, and otherwise the student's report."""
        files = [file for file in self.files if file]
        reports = (file for end in REPORTS for file in files if file.name.lower().endswith(end))
        return self.shown if self.code is None else next(reports, None)

    def open_document(self) -> None:
        if file := self.document():
            with file_errors(self.path_of(file)):
                copy = free_place(self.new_folder(), file.name.split("/")[-1:])
                shutil.copyfile(self.path_of(file), copy)
            open_untrusted(copy)

    def runnable_copy(self, work: Work) -> CodeFolder:
        code = CodeFolder(self.new_folder())
        finish(code.fill(work, work.place_in(self.gradebook)))
        return code

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.copies))

    def close(self) -> None:
        shutil.rmtree(self.copies, ignore_errors=True)  # Windows cannot delete an open report


# The right side of the marking desk: the fields for one student's marks, and their total.


class MarksPanel:
    """The fields, and what each held when it was last saved. Typing saves by itself."""

    def __init__(self, screen: Screen, book: Gradebook, on_saved: Callable[[str], object]) -> None:
        """`on_saved` is called with "" after each save, or with the reason why it failed."""
        self.screen, self.book, self.on_saved = screen, book, on_saved
        self.canvas = canvas = screen.canvas
        self.assignment, self.slug = book.assignment, ""
        self.fields = {
            each.name: Field(canvas, self.on_typing) for each in number_fields(book.assignment)
        }
        canvas.lasting_widgets += self.fields.values()
        self.comment = TextField(canvas)
        self.comment.bind("<<Modified>>", lambda event: self.on_typing())
        self.controls: list[tk.Widget] = [*self.fields.values(), self.comment]
        self.saved: dict[str, str] = {}  # so that only what was typed here is ever written
        self.accepted: dict[str, Any] = {}  # the values before the number that is being typed

    @property
    def grade(self) -> Grade:
        return self.book.grade(self.book.row_with(self.slug))

    def typed(self) -> dict[str, str]:
        numbers = {name: field.get() for name, field in self.fields.items()}
        return {**numbers, COMMENT: self.comment.content()}

    def load(self, slug: str) -> None:
        self.slug = slug
        grade = self.grade
        for name, field in self.fields.items():
            field.words.set("" if grade.entered(name) is None else str(grade.entered(name)))
        self.comment.set_content(grade.comment)
        self.saved, self.entries = self.typed(), grade.entries
        self.accepted = {name: grade.entered(name) for name in self.saved}

    def follow_other_windows(self) -> bool:
        """Show what another window has entered for this student. Return whether there was any."""
        self.book.entries.read_new_lines()
        is_changed = self.entries != self.grade.entries and self.typed() == self.saved
        if is_changed:
            self.load(self.slug)
        return is_changed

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
        typed, values, errors = self.typed(), {}, []
        numbers = {each.name: each for each in number_fields(self.assignment)}
        for name in [name for name in typed if typed[name] != self.saved[name]]:
            try:
                words = typed[name].strip()
                values[name] = (
                    read_mark(numbers[name], words)
                    if words and name in numbers
                    else read_comment(words) or None
                )
            except Problem as problem:
                errors.append(explain(problem))
                values[name] = self.accepted[name] if name in numbers else self.grade.comment
                typed[name] = "\0"
        try:
            if values:
                self.book.catch_up()
                was_up_to_date = self.entries == self.grade.entries
                self.book.enter([(self.grade.row, values)])
                self.saved, self.entries = typed, self.grade.entries if was_up_to_date else {}
        except Problem as problem:
            errors.append(explain(problem))
        if is_final and not errors:
            self.accepted = {name: self.grade.entered(name) for name in typed}
        if values:
            self.on_saved("\n".join(errors))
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
        total = "–" if grade.total is None else grade.total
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
