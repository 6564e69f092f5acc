"""Show the flowchart of the function at the cursor, laid out as it is for the report."""

from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Literal

from common.texts import printable, text
from course.hand_in.code_facts import Function, functions_in
from course.hand_in.contents import checked_tree
from course.hand_in.flowchart import FONT_SIZE, Point, Shape, flowchart
from engine.problem import Problem
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN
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
        self.view = view = tk.Canvas(canvas, background=theme.well, highlightthickness=0)
        scrollbar = ttk.Scrollbar(canvas, command=view.yview)
        canvas.put_widget(view, box)
        canvas.put_widget(scrollbar, side)
        for arrow in chart.arrows:
            points = [(x * self.scale, y * self.scale) for x, y in arrow]
            view.create_line(points, arrow="last", fill=theme.faint, width=max(1, canvas.px(1.5)))
        for shape in chart.shapes:
            self.draw_shape(shape)
        width, margin = canvas.px(box.width), canvas.px(14)
        left = (chart.width * self.scale - width) / 2
        bottom = max(canvas.px(box.height) - margin, chart.height * self.scale + margin)
        view.configure(scrollregion=(left, -margin, left + width, bottom))
        view.configure(yscrollcommand=scrollbar.set)
        view.xview_moveto(0)
        view.yview_moveto(0)
        view.bind(
            "<MouseWheel>", lambda event: view.yview_scroll(-1 if event.delta > 0 else 1, "units")
        )
        view.bind("<Button-4>", lambda event: view.yview_scroll(-1, "units"))
        view.bind("<Button-5>", lambda event: view.yview_scroll(+1, "units"))

    def draw_shape(self, shape: Shape) -> None:
        theme, kind = self.canvas.theme, shape.node.kind
        box = Box(*[each * self.scale for each in shape.box])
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
