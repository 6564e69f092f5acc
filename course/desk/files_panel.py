"""The left side of the marking desk: the list of a student's files, and the one that is shown."""

from __future__ import annotations

import shutil
import tempfile
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from common.files import decode, file_errors
from common.texts import explain, printable, text
from course.gradebook.marks_row import MarksRow
from course.submissions.python_files import CodeFolder, read_file
from course.submissions.unpack import Work, free_place
from course.support.jobs import finish
from course.support.other_programs import open_document
from course.support.short_text import last_part
from course.support.source_files import MAX_BYTES
from engine.problem import Problem
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.code_box import CodeBox
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox

LIST, NAME, VIEW = Box(10, 92, 180, 396), Box(198, 88, 494, 24), Box(196, 114, 496, 556)
REPORTS = (".docx", ".pdf", ".doc", ".wps", ".odt", ".pptx", ".html", ".md")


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
            self.files += [None] * (len(row.works) > 1) + [File(work, name) for name in work.files]
        self.shown = self.counted() or next(filter(None, self.files), None)

    def counted(self) -> File | None:
        work = self.row.counted_work()
        return File(work, self.row.file) if work and self.row.file in work.files else None

    def path_of(self, file: File) -> Path:
        return self.gradebook / file.work.folder / file.work.files[file.name]

    def choose(self, line: int) -> None:
        self.shown = self.files[line]
        self.on_choose()

    def show_next(self) -> None:
        lines = [line for line, file in enumerate(self.files) if file]
        later = [line for line in lines if line > self.files.index(self.shown)]
        if lines:
            self.choose((later or lines)[0])

    def draw(self, text_size: int) -> None:
        numbers, counted, lines = iter(range(len(self.row.works), 0, -1)), self.counted(), []
        for file in self.files:
            name = (
                "● " * (file == counted) + last_part(file.name.rpartition("/")[2], 16)
                if file
                else ""
            )
            lines.append((name or text("desk.work", number=next(numbers)), bool(file)))
        self.list_box = ListBox(self.canvas, LIST, self.choose)
        self.list_box.fill(lines)
        self.code, words = self.read_shown()
        if self.shown:
            self.list_box.tree.selection_set(str(self.files.index(self.shown)))
            self.list_box.tree.see(str(self.files.index(self.shown)))
            self.canvas.write(NAME, self.shown.name[-70:], 15, self.canvas.theme.faint)
        if self.code is None:
            self.view = TextBox(self.canvas, VIEW, 16, self.canvas.theme.card)
            self.view.add(words)
        else:
            self.view = code_box = CodeBox(self.canvas, VIEW, text_size)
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
            open_document(copy)

    def runnable_copy(self, work: Work) -> CodeFolder:
        code = CodeFolder(self.new_folder())
        finish(code.fill(work, self.gradebook / work.folder))
        return code

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.copies))

    def close(self) -> None:
        shutil.rmtree(self.copies, ignore_errors=True)  # Windows cannot delete an open report
