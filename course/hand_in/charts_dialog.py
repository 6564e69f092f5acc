"""Ask which functions get a flowchart in the report."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Callable

from common.texts import text
from course.checker.mark import Report
from course.hand_in.code_facts import Function, all_functions, own_functions
from course.hand_in.contents import Program
from course.hand_in.report import chart_name
from course.hand_in.report_files import (
    charted,
    is_unedited,
    read_report,
)
from course.support.widgets import checkbox_image
from engine.problem import Problem
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.list_box import ListBox
from gui.window import Window


def choose_flowcharts(
    window: Window,
    path: Path,
    program: Program,
    checked: Report,
    on_choose: Callable[[list[str]], object],
) -> None:
    """Ask which functions get a flowchart. `on_choose` is not called if the student cancels."""
    names, is_chosen = [], False
    with suppress(Problem):  # there may be no report yet
        record = read_report(path).record
        if record.is_chosen or not is_unedited(path):
            names, is_chosen = record.charts, record.is_chosen
    ticked = [chart_name(each) for each in charted(program, checked, names, is_chosen)]
    functions = own_functions(all_functions(program), checked.assignment)
    window.push(ChartsDialog(window, functions, ticked, on_choose))


class ChartsDialog(Dialog):
    """The student's functions, each with a tick. A newly ticked one goes after the others."""

    width, height = 720, 600
    has_focused_button = False

    def __init__(
        self,
        window: Window,
        functions: list[Function],
        ticked: list[str],
        on_choose: Callable[[list[str]], object],
    ) -> None:
        super().__init__(window)
        self.functions, self.ticked, self.on_choose = functions, ticked, on_choose
        self.line = 0

    def draw(self) -> None:
        self.draw_frame(text("chart.choose"))
        self.about, choices, row = self.body.rows([48, REST, 46])
        self.list_box = ListBox(self.canvas, choices, self.toggle, "Large")
        rows = [f"{each.name}   ({each.file}:{each.node.lineno})" for each in self.functions]
        self.list_box.fill([(each, True) for each in rows])
        commands = [
            Command("ok", self.closing(partial(self.on_choose, self.ticked)), "Return", MAIN),
            Command("cancel", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(row.centred(440, row.height).columns(2), commands)
        self.paint()

    def paint(self) -> None:
        for number, each in enumerate(self.functions):
            image = checkbox_image(self.canvas, chart_name(each) in self.ticked)
            self.list_box.tree.item(str(number), image=image)
        self.list_box.select(self.line if self.functions else None)
        with self.canvas.layer("about"):
            words = text("chart.choose.about", count=len(self.ticked))
            self.canvas.write(self.about, words, 17, self.canvas.theme.faint, wrap=True)

    def toggle(self, line: int) -> None:
        self.line, name = line, chart_name(self.functions[line])
        if name in self.ticked:
            self.ticked.remove(name)
        else:
            self.ticked.append(name)
        self.paint()

    def on_key(self, key: Key) -> None:
        if key.name in ("Up", "Down"):
            step = 1 if key.name == "Down" else -1
            self.line = max(0, min(len(self.functions) - 1, self.line + step))
            self.paint()
        elif key.name == "space" and self.functions:
            self.toggle(self.line)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)
