"""The Lab's screen for handing in. The number and the name that are typed here are never stored."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import explain, text
from course.assignment.settings import Assignment
from course.hand_in.pack_exe import exe_name, write_exe
from course.hand_in.report_files import (
    find_reports,
    is_anothers,
    is_unedited,
    report_bytes,
    report_name,
    write_report,
)
from course.hand_in.students_zip import (
    Item,
    Review,
    item_warnings,
    items_of,
    review_job,
    student_named,
    ticked_part,
    write_zip,
)
from course.submissions.roster import Person
from course.submissions.unpack import free_name
from course.support.jobs import pause_if_waiting
from course.support.other_programs import open_document
from course.support.widgets import checkbox_image, move_focus
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.screens.loading import LoadingScreen, Steps
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.field import Field
from gui.widgets.file_dialog import choose_file
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window


def review_then(
    window: Window, main: Path, assignment: Assignment, on_done: Callable[[Review], object]
) -> None:
    """Review the program as it is on the disk now, while the window stays alive."""

    def steps() -> Steps:
        with closing(job := review_job(main, assignment)):
            while True:
                try:
                    pause_if_waiting(next(job))
                except StopIteration as end:
                    return end.value
                yield 0.5

    window.push(LoadingScreen(window, steps(), on_done, "lab.checking"))


def open_hand_in(window: Window, main: Path, assignment: Assignment) -> None:
    review_then(window, main, assignment, lambda review: window.push(HandInScreen(window, review)))


class HandInScreen(Screen):
    """What will go into the zip, the warnings, and a button for each of the three files."""

    has_focused_button = False
    is_for_typing = True
    button_size = 17

    def __init__(self, window: Window, review: Review) -> None:
        super().__init__(window)
        self.review, self.main = review, review.program.main
        self.fields = [Field(self.canvas, lambda: None) for _ in ("id", "name")]
        self.canvas.lasting_widgets += self.fields
        self.added: list[Path] = []
        self.ticks: dict[object, bool] = {}  # those that the student has changed
        self.list_items()
        self.news, self.has_failed, self.line = "", False, -1

    def on_enter(self) -> None:
        next((each for each in self.fields if not each.get()), self.fields[0]).focus_set()

    def student(self) -> Person:
        return Person(*[each.get().strip() for each in self.fields])

    def list_items(self) -> None:
        items = items_of(self.review.program, self.student(), self.added)
        self.items = [
            each._replace(is_ticked=self.ticks.get(each[:3], each.is_ticked)) for each in items
        ]

    def act(self, action: Callable[[], str]) -> None:
        """Do something, and show what it says it has done, or why it could not."""
        try:
            self.list_items()
            self.news, self.has_failed = action(), False
            self.list_items()
        except Problem as problem:
            self.news, self.has_failed = explain(problem), True
        self.redraw()
        self.window.enter_top()

    def after_review(self, action: Callable[[], str]) -> Action:
        """Return a button's action. Another program may have changed the files meanwhile."""

        def on_done(review: Review) -> None:
            self.review = review
            self.act(action)

        return partial(review_then, self.window, self.main, self.review.checked.assignment, on_done)

    def make_exe(self) -> str:
        path = self.main.with_name(exe_name(self.main))
        write_exe(ticked_part(self.review.program, self.items), path)
        return text("hand_in.exe_written", file=path)

    def make_report(self) -> str:
        """Write a report. If the student has written in the last one, this goes beside it."""
        folder, name = self.main.parent, report_name(self.main)
        edited = [each.name for each in find_reports(self.main) if not is_unedited(each)]
        path = folder / free_name(name, edited)
        write_report(path, report_bytes(*self.review[:2], self.student()))
        kept = "\n" + text("hand_in.report_kept", name=edited[0]) if edited else ""
        return text("hand_in.report_written", file=path) + kept

    def open_report(self) -> None:
        """Open the report that the student is writing, or else the latest."""
        own = [each for each in find_reports(self.main) if not is_anothers(each, self.student())]
        if reports := sorted(own, key=is_unedited):
            open_document(reports[0])
        else:
            self.after_review(self.make_and_open_report)()

    def make_and_open_report(self) -> str:
        news = self.make_report()
        open_document(find_reports(self.main)[0])
        return news

    def make_zip(self) -> str:
        student = student_named(*[each.get() for each in self.fields])
        file = write_zip(self.review, self.items, student, self.main.parent)
        return text("hand_in.zip_written", file=file)

    def add_file(self) -> None:
        endings = (".py", ".docx", ".doc", ".pdf", ".txt", ".png", ".jpg")
        if chosen := choose_file(
            self.window.root, "hand_in.add", endings, initialdir=self.main.parent
        ):
            items_of(self.review.program, self.student(), [Path(chosen)])  # it may not compile
            self.added.append(Path(chosen))
            self.act(str)

    def toggle(self, line: int) -> None:
        self.line, item = line, self.items[line]
        self.ticks[item[:3]] = not item.is_ticked
        self.items[line], self.news = item._replace(is_ticked=not item.is_ticked), ""
        self.redraw()

    def on_key(self, key: Key) -> None:
        is_typing = any(each.has_focus() for each in self.fields)
        if key.name in ("Tab", "shift+Tab", "Return"):
            move_focus(self.fields, -1 if key.name == "shift+Tab" else +1)
        elif key.name in ("Up", "Down"):
            step = 1 if key.name == "Down" else -1
            self.line = max(0, min(len(self.items) - 1, self.line + step))
            self.list_box.select(self.line)
            self.window.root.focus_set()
        elif key.name == "space" and not is_typing and self.line >= 0:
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
        commands = [
            Command("hand_in.exe", self.after_review(self.make_exe), "F6"),
            Command("hand_in.report", self.after_review(self.make_report), "F7"),
            Command("hand_in.open_report", self.open_report),
            Command("hand_in.zip", self.after_review(self.make_zip), "F5", MAIN),
        ]
        self.buttons.add_row(row, commands)

    def draw_files(self, box: Box) -> None:
        canvas, (label, card) = self.canvas, box.rows([24, REST], gap=2)
        canvas.write(label, text("hand_in.list"), 16, canvas.theme.faint)
        canvas.card(card)
        files, row = card.inset(8, 8).rows([REST, 36], gap=6)
        self.list_box = ListBox(canvas, files, self.toggle, "Large")
        self.list_box.fill([(item_text(each), True) for each in self.items])
        for number, item in enumerate(self.items):
            self.list_box.tree.item(str(number), image=checkbox_image(canvas, item.is_ticked))
        self.list_box.select(self.line if 0 <= self.line < len(self.items) else None)
        commands = [
            Command("hand_in.add", self.add_file),
            Command("marks.folder", partial(open_document, self.main.parent)),
        ]
        self.buttons.add_at_right(row, commands)

    def draw_messages(self, box: Box) -> None:
        theme = self.canvas.theme
        self.canvas.card(box)
        self.text_box = TextBox(self.canvas, box.inset(10, 10), 16, theme.card)
        if self.news:
            self.text_box.add(self.news + "\n\n", theme.bad if self.has_failed else theme.good)
        warnings = self.review.warnings + item_warnings(self.items, self.review.program)
        for warning in warnings:
            self.text_box.add(warning + "\n\n", theme.warm)
        self.text_box.add("" if self.review.warnings else text("hand_in.all_well") + "\n\n")
        self.text_box.add(text("hand_in.about"), theme.faint)


def item_text(item: Item) -> str:
    return text(f"hand_in.item.{item.kind}", name=item.name) if not item.path else item.name
