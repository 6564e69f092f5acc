"""Show the Lab's screen for handing in. The number and name last only as long as the window."""

from __future__ import annotations

import os
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, Callable
from weakref import WeakKeyDictionary

from common.texts import explain, text
from course.assignment.settings import Assignment
from course.hand_in import students_zip
from course.hand_in.contents import find_program
from course.hand_in.flowchart_screen import ChartsDialog
from course.hand_in.pack_exe import exe_name, write_exe
from course.hand_in.report_files import report_path, save_report
from course.hand_in.students_zip import Item, Packed, Review, pack_job, review_program, with_ticks
from course.submissions.project import Project
from course.submissions.project_folder import change_project, name_in
from course.submissions.roster import Person
from course.support.jobs import Job, pause_if_waiting
from course.support.other_programs import open_document
from course.support.widgets import checkbox_image, move_focus
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.screens.loading import LoadingScreen, Steps
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.field import Field
from gui.widgets.file_dialog import choose_file
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window

TYPED: WeakKeyDictionary[Window, dict[Path, Person]] = WeakKeyDictionary()  # by program's folder


def wait_for(window: Window, job: Job[Any], on_done: Callable[[Any], object]) -> None:
    """Do a job while the window stays alive."""

    def steps() -> Steps:
        with closing(job):
            while True:
                try:
                    pause_if_waiting(next(job))
                except StopIteration as end:
                    return end.value
                yield 0.5

    window.push(LoadingScreen(window, steps(), on_done, "lab.checking"))


def open_hand_in(window: Window, main: Path, assignment: Assignment) -> None:
    job = review_program(find_program(main), assignment)
    wait_for(window, job, lambda review: window.push(HandInScreen(window, review)))


class HandInScreen(Screen):
    """What will go into the zip, the warnings, and a button for each of the three files."""

    has_focused_button = False
    is_for_typing = True
    button_size = 17

    def __init__(self, window: Window, review: Review) -> None:
        super().__init__(window)
        self.review, self.program = review, review.program
        student = TYPED.setdefault(window, {}).get(self.program.folder, Person("", ""))
        self.fields = [Field(self.canvas, lambda: None, typed) for typed in student[:2]]
        self.canvas.lasting_widgets += self.fields
        self.news, self.has_failed, self.line = "", False, -1
        self.list_items()

    def on_enter(self) -> None:
        next((each for each in self.fields if not each.get()), self.fields[0]).focus_set()

    def on_close(self) -> None:
        TYPED[self.window][self.program.folder] = self.student()
        super().on_close()

    def student(self) -> Person:
        return Person(*[each.get().strip() for each in self.fields])

    def list_items(self) -> None:
        self.items = students_zip.items_of(self.program, self.student())
        self.rows = rows_of(self.items)

    def remember(self, project: Project) -> None:
        """Use these ticks from now on. Those of a loose file last only as long as this screen."""
        if not self.program.is_loose:
            names = ("left_out", "added", "report", "has_exe")
            change_project(self.program.folder, **{name: getattr(project, name) for name in names})
        self.program = self.program._replace(project=project)

    def act(self, action: Callable[[], str]) -> None:
        """Do something, and show what it says it has done, or why it could not."""
        try:
            self.list_items()
            self.has_failed = False
            self.news = action()
            self.find_files()
        except Problem as problem:
            self.news, self.has_failed = explain(problem), True
        self.redraw()
        self.window.enter_top()

    def find_files(self) -> None:
        found = find_program(self.program.main)
        self.program = found._replace(project=self.program.project) if found.is_loose else found
        self.list_items()

    def after_review(self, action: Callable[[], str]) -> None:
        """Check the files again, which another program may have changed, and then act."""

        def on_done(review: Review) -> None:
            self.review = review
            self.act(action)

        self.find_files()
        wait_for(self.window, review_program(self.program, self.review.checked.assignment), on_done)

    def make_exe(self) -> str:
        path = self.program.folder / exe_name(self.program.main)
        write_exe(self.program, path)
        exes = [each for each in self.items if each.kind == "exe"]
        self.remember(with_ticks(self.program.project, exes, True))
        return text("hand_in.exe_written", file=path)

    def report_path(self) -> Path:
        return report_path(self.program, self.student())

    def make_report(self, charts: list[str] | None = None, then_open: bool = False) -> str:
        path = self.report_path()
        news = save_report(path, self.review.program, self.review.checked, self.student(), charts)
        self.remember(self.program.project._replace(report=name_in(self.program.folder, path)))
        if then_open:
            open_document(self.report_path())
        return news

    def choose_charts(self) -> None:
        def on_choose(charts: list[str]) -> None:
            self.after_review(partial(self.make_report, charts))

        self.window.push(ChartsDialog(self.window, self.report_path(), self.review, on_choose))

    def open_report(self) -> None:
        if self.report_path().exists():
            open_document(self.report_path())
        else:
            self.after_review(partial(self.make_report, then_open=True))

    def make_zip(self) -> None:
        def job() -> Job[Packed]:
            self.review = yield from review_program(self.program, self.review.checked.assignment)
            return (yield from pack_job(self.review, self.items, student, self.program.folder))

        student, self.news = students_zip.student_named(*[each.get() for each in self.fields]), ""
        self.find_files()
        self.redraw()
        wait_for(self.window, job(), self.ask_before_losing)

    def ask_before_losing(self, packed: Packed) -> None:
        write = partial(self.act, partial(self.write_zip, packed))
        if lost := students_zip.lost_names(packed):
            words = text("hand_in.would_lose", name=packed.path.name, names="\n".join(lost))
            commands = [
                Command("hand_in.keep_zip", lambda: None, "Escape", MAIN),
                Command("hand_in.replace_zip", write),
            ]
            self.window.push(Message(self.window, "hand_in.fewer_files", words, commands))
        else:
            write()

    def write_zip(self, packed: Packed) -> str:
        students_zip.write_zip(packed)
        self.review = self.review._replace(warnings=packed.warnings)
        self.has_failed = packed.loses_marks
        return packed.news

    def add_file(self) -> None:
        endings = (".py", ".docx", ".doc", ".pdf", ".txt", ".png", ".jpg")
        folder, project = self.program.folder, self.program.project
        if chosen := choose_file(self.window.root, "hand_in.add", endings, initialdir=folder):
            path = Path(chosen)
            name = name_in(folder, path) if folder in path.parents else str(path)  # it may be moved
            self.remember(project._replace(added=(*project.added, name)))
            self.list_items()
            items = [each for each in self.items if each.path == path]
            self.remember(with_ticks(self.program.project, items, True))
            self.after_review(lambda: "")

    def toggle(self, line: int) -> None:
        """Tick or untick a file, or all that is in a folder."""
        self.line, items = line, list(self.rows.values())[line]
        self.remember(with_ticks(self.program.project, items, not all(i.is_ticked for i in items)))
        self.list_items()
        if any(each.kind in ("program", "added") for each in items):
            self.review = self.review._replace(warnings=[text("hand_in.ticks_changed")])
        self.news, scrolled = "", self.list_box.tree.yview()[0]
        self.redraw()
        self.list_box.tree.yview_moveto(scrolled)

    def on_key(self, key: Key) -> None:
        is_typing = any(each.has_focus() for each in self.fields)
        if key.name in ("Tab", "shift+Tab", "Return"):
            move_focus(self.fields, -1 if key.name == "shift+Tab" else +1)
        elif key.name in ("Up", "Down"):
            step = 1 if key.name == "Down" else -1
            self.line = max(0, min(len(self.rows) - 1, self.line + step))
            self.list_box.select(self.line)
            self.window.root.focus_set()
        elif key.name == "space" and not is_typing and 0 <= self.line < len(self.rows):
            self.toggle(self.line)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def draw(self) -> None:
        canvas = self.canvas
        self.draw_heading(text("hand_in"))
        above, row = self.body.rows([REST, 46], gap=16)
        left, messages = above.split([4, 3], gap=16)
        student, files = left.rows([64, REST], gap=14)
        for field, name, box in zip(self.fields, ("id", "name"), student.columns(2)):
            label, entry = box.rows([24, REST], gap=2)
            canvas.write(label, text(f"column.{name}"), 16, canvas.theme.faint)
            field.restyle(entry, 18)
        self.draw_files(files)
        self.draw_messages(messages)
        report = "hand_in.update_report" if os.path.exists(self.report_path()) else "hand_in.report"
        commands = [
            Command("hand_in.exe", partial(self.after_review, self.make_exe), "F6"),
            Command(report, partial(self.after_review, self.make_report), "F7"),
            Command("hand_in.charts", self.choose_charts),
            Command("hand_in.open_report", self.open_report),
            Command("hand_in.zip", self.make_zip, "F5", MAIN),
        ]
        self.buttons.add_row(row, commands)

    def draw_files(self, box: Box) -> None:
        canvas, (label, card) = self.canvas, box.rows([24, REST], gap=2)
        canvas.write(label, text("hand_in.list"), 16, canvas.theme.faint)
        canvas.card(card)
        files, row = card.inset(8, 8).rows([REST, 36], gap=6)
        self.list_box = ListBox(canvas, files, self.toggle, "Large")
        main, tree = self.program.project.main, self.list_box.tree
        self.list_box.fill([(row_text(*row, main), True) for row in self.rows.items()])
        numbers = {name: str(number) for number, name in enumerate(self.rows)}
        for name, items in self.rows.items():
            image = checkbox_image(canvas, any(each.is_ticked for each in items))
            tree.item(numbers[name], image=image, open=True)
            for folder in ways_to(name)[-2:-1]:  # indent it under its folder, if it has one
                tree.move(numbers[name], numbers[folder], len(self.rows))
        self.list_box.select(self.line if 0 <= self.line < len(self.rows) else None)
        commands = [
            Command("hand_in.add", self.add_file),
            Command("marks.folder", partial(open_document, self.program.folder)),
        ]
        self.buttons.add_at_right(row, commands)

    def draw_messages(self, box: Box) -> None:
        theme = self.canvas.theme
        self.canvas.card(box)
        self.text_box = TextBox(self.canvas, box.inset(10, 10), 16, theme.card)
        warnings = self.review.warnings + students_zip.item_warnings(self.items, self.program)
        if self.news:
            colour = theme.text if warnings else theme.good
            self.text_box.add(self.news + "\n\n", theme.bad if self.has_failed else colour)
        for warning in warnings:
            self.text_box.add(warning + "\n\n", theme.warm)
        self.text_box.add("" if warnings else text("hand_in.all_well") + "\n\n")
        ticked = [each for each in self.items if each.is_ticked]
        if not any(each.kind == "exe" or each.name.lower().endswith(".exe") for each in ticked):
            self.text_box.add(text("hand_in.no_exe") + "\n\n")
        self.text_box.add(text("hand_in.about"), theme.faint)


# Arrange the files as a tree of folders.


def rows_of(items: list[Item]) -> dict[str, list[Item]]:
    """Return each file and folder with its items. A folder comes just before what is in it."""
    rows: dict[str, list[Item]] = {}
    for item in items:
        for name in ways_to(item.name):
            rows.setdefault(name, []).append(item)
    places = {name: number for number, name in enumerate(rows)}
    order = sorted(rows, key=lambda name: [places[each] for each in ways_to(name)])
    return {name: rows[name] for name in order}


def ways_to(name: str) -> list[str]:
    """Return the folders that a name lies in, and then the name.

    >>> ways_to("art/big/a.png"), ways_to("saves/")
    (['art/', 'art/big/', 'art/big/a.png'], ['saves/'])
    """
    return [name[: at + 1] for at, char in enumerate(name[:-1]) if char == "/"] + [name]


def row_text(name: str, items: list[Item], main: str) -> str:
    """Return the words beside a tick. The main file gets a star."""
    words, ticked = name[name.rfind("/", 0, -1) + 1 :], sum(each.is_ticked for each in items)
    if 0 < ticked < len(items):
        return text("hand_in.item.some", name=words, ticked=ticked, count=len(items))
    if not items[0].path:
        return text(f"hand_in.item.{items[0].kind}", name=words)
    return f"{words} ★" if name == main else words
