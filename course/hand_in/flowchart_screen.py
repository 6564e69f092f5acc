"""Show the flowchart of the function at the cursor, and ask which ones go into the report."""

from __future__ import annotations

import tkinter as tk
from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Callable, Literal

from common.texts import printable, text
from course.hand_in.code_facts import Function, all_functions, functions_in, own_functions
from course.hand_in.contents import checked_tree
from course.hand_in.flowchart import FONT_SIZE, Point, Shape, flowchart
from course.hand_in.report import charted
from course.hand_in.report_files import is_unedited, read_report
from course.hand_in.students_zip import Review
from course.support.widgets import checkbox_image
from engine.problem import Problem
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import REST
from gui.widgets.buttons import MAIN, Command
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import SCROLLBAR, SCROLLS
from gui.window import Screen, Window

MAX_SCALE = 1.8  # units for a point
OUTLINES: dict[str, list[Point]] = {  # the corners, as shares of the box's width and height
    "decision": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "loop": [(0.2, 0), (0.8, 0), (1, 0.5), (0.8, 1), (0.2, 1), (0, 0.5)],
    "step": [(0, 0), (1, 0), (1, 1), (0, 1)],
    "end": [(0.1, 0), (0.9, 0), (0.97, 0.15), (1, 0.5), (0.97, 0.85), (0.9, 1),
            (0.1, 1), (0.03, 0.85), (0, 0.5), (0.03, 0.15)],
}  # fmt: skip


def function_at(source: str, file: str, line: int) -> Function:
    """Return the innermost function that a line belongs to."""
    functions = functions_in(checked_tree(source, file).body, file)
    around = [each for each in functions if each.node.lineno <= line <= (each.node.end_lineno or 0)]
    if not around:
        raise Problem("no_function_here")
    return around[-1]


class FlowchartScreen(Screen):
    """One flowchart, in full, which scrolls."""

    has_focused_button = False

    def __init__(self, window: Window, function: Function, source: str) -> None:
        super().__init__(window)
        self.function, self.source = function, source

    def on_key(self, key: Key) -> None:
        if key.name in SCROLLS:
            self.view.yview("scroll", *SCROLLS[key.name])
        elif key.name == "Escape" or (key.name == "F7" and not key.is_repeat):
            self.window.pop()

    def draw(self) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        self.draw_heading(text("chart.title", name=self.function.name), look=MAIN)
        box, side = self.body.columns([REST, SCROLLBAR], gap=0)
        chart = flowchart(self.function.node, self.source)
        self.scale = min(MAX_SCALE, (box.width - 20) / chart.width) * canvas.zoom
        chart = chart.scaled(self.scale)
        self.view = view = tk.Canvas(canvas, background=theme.well, highlightthickness=0)
        scrollbar = ttk.Scrollbar(canvas, command=view.yview)
        canvas.put_widget(view, box)
        canvas.put_widget(scrollbar, side)
        for arrow in chart.arrows:
            view.create_line(arrow, arrow="last", fill=theme.faint, width=max(1, canvas.px(1.5)))
        for shape in chart.shapes:
            self.draw_shape(shape)
        width, margin = canvas.px(box.width), canvas.px(14)
        left = (chart.width - width) / 2
        bottom = max(canvas.px(box.height) - margin, chart.height + margin)
        view.configure(scrollregion=(left, -margin, left + width, bottom))
        view.configure(yscrollcommand=scrollbar.set)
        view.xview_moveto(0)
        view.yview_moveto(0)
        scroll = partial(view.yview_scroll, what="units")
        view.bind("<MouseWheel>", lambda event: scroll(-1 if event.delta > 0 else +1))
        view.bind("<Button-4>", lambda event: scroll(-1))
        view.bind("<Button-5>", lambda event: scroll(+1))

    def draw_shape(self, shape: Shape) -> None:
        theme, kind, box = self.canvas.theme, shape.node.kind, shape.box
        if kind in OUTLINES:
            outline = OUTLINES[kind]
            corners = [(box.left + x * box.width, box.top + y * box.height) for x, y in outline]
            colours = {"decision": theme.warm, "loop": theme.accent, "end": theme.good}
            colour, width = colours.get(kind, theme.faint), self.canvas.px(2)
            self.view.create_polygon(corners, fill=theme.card, outline=colour, width=width)
        font = self.canvas.font(int(FONT_SIZE * self.scale) / self.canvas.zoom, mono=True)
        words = printable("\n".join(shape.lines))
        side: Literal["left", "center"] = "left" if kind == "step" else "center"
        self.view.create_text(box.middle, text=words, font=font, fill=theme.text, justify=side)


class ChartsDialog(Dialog):
    """The student's functions, each with a tick. A newly ticked one goes after the others."""

    width, height = 720, 600
    has_focused_button = False

    def __init__(
        self, window: Window, path: Path, review: Review, on_choose: Callable[[list[str]], object]
    ) -> None:
        """`path` is the report's. `on_choose` is not called if the student cancels."""
        names, is_chosen = [], False
        with suppress(Problem):  # there may be no report yet
            record = read_report(path).record
            if record.is_chosen or not is_unedited(path):
                names, is_chosen = record.charts, record.is_chosen
        program, checked, _ = review
        self.ticked = [each.full_name for each in charted(program, checked, names, is_chosen)]
        self.functions = own_functions(all_functions(program), checked.assignment)
        self.on_choose, self.line = on_choose, 0
        super().__init__(window)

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
            image = checkbox_image(self.canvas, each.full_name in self.ticked)
            self.list_box.tree.item(str(number), image=image)
        self.list_box.select(self.line if self.functions else None)
        with self.canvas.layer("about"):
            words = text("chart.choose.about", count=len(self.ticked))
            self.canvas.write(self.about, words, 17, self.canvas.theme.faint, wrap=True)

    def toggle(self, line: int) -> None:
        self.line, name = line, self.functions[line].full_name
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
