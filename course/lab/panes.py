"""Divide the Lab into editor, output and results. The gaps between them can be dragged."""

from __future__ import annotations

from functools import partial

from common.texts import text
from course.assignment.handout import terms
from course.assignment.settings import Assignment
from course.lab.session import Session
from course.support.other_programs import open_document
from course.support.short_text import last_part
from gui.dialogs import Message
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.canvas import ScaledCanvas
from gui.window import Screen, Window

MIN_LEFT, MIN_RIGHT, MIN_EDITOR, MIN_OUTPUT, GAP = 560, 330, 110, 50, 8
TOP, ROW = 54, 30  # where the panes begin, and the height of a row of buttons


class Panes:
    """The sizes of the panes, in units, and the gap that is being dragged."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.dragged: dict[str, float] = screen.window.remembered.setdefault("panes", {})  # shares
        self.output_wanted = 0.0  # the height that a program's output would fill
        self.dragging = ""
        self.gaps: dict[str, Box] = {}
        screen.bind_mouse("<B1-Motion>", self.on_drag)
        screen.bind_mouse("<ButtonRelease-1>", self.on_release)

    def arrange(self, tool_rows: int) -> None:
        width, height = self.screen.width, self.screen.height
        right = max(
            MIN_RIGHT, min(width * self.dragged.get("across", 0.364), width - MIN_LEFT - 28)
        )
        self.results = Box(width - 10 - right, TOP, right, height - TOP - 10)
        left = Box(10, TOP, self.results.left - GAP - 10, ROW - 2)
        self.tabs, self.status = left, left.replace(top=height - 30, height=26)
        room = self.status.top - left.bottom - tool_rows * (ROW + 4) - GAP - 4
        output = max(height * 0.18, self.output_wanted)
        output = height * self.dragged["down"] if "down" in self.dragged else output
        output = max(MIN_OUTPUT, min(output, room - MIN_EDITOR))
        self.editor = left.replace(top=left.bottom, height=room - output)
        self.tools = [
            left.replace(top=self.editor.bottom + 4 + n * (ROW + 4), height=ROW)
            for n in range(tool_rows)
        ]
        self.output = left.replace(top=self.status.top - 4 - output, height=output)
        self.gaps = {
            "across": self.results.replace(left=left.right, width=GAP),
            "down": self.output.replace(top=self.output.top - GAP, height=GAP),
        }

    def draw_grips(self) -> None:
        canvas = self.screen.canvas
        for name, gap in self.gaps.items():
            x, y = gap.middle
            canvas.rectangle(
                Box(x - 1, y - 24, 2, 48) if name == "across" else Box(x - 24, y - 1, 48, 2),
                canvas.theme.faint,
            )

    def gap_at(self, x: float, y: float) -> str:
        return next((name for name, gap in self.gaps.items() if gap.contains(x, y)), "")

    def on_motion(self, x: float, y: float) -> None:
        cursors = {"across": "sb_h_double_arrow", "down": "sb_v_double_arrow", "": ""}
        self.screen.canvas.configure(cursor=cursors[self.gap_at(x, y)])

    def on_drag(self, x: float, y: float) -> None:
        screen = self.screen
        if self.dragging:
            across = (screen.width - 10 - x - GAP / 2) / screen.width
            down = (self.output.bottom - y - GAP / 2) / screen.height
            self.dragged[self.dragging] = across if self.dragging == "across" else down
            screen.redraw()

    def on_release(self, x: float, y: float) -> None:
        self.dragging = ""


# Draw the row at the bottom of the Lab: the folder, the task, and whether all is saved.


def show_task(window: Window, assignment: Assignment) -> None:
    parts = [assignment.title, assignment.task, *terms(assignment)]
    window.push(Message(window, "lab.task", "\n\n".join(filter(None, parts))))


def draw_status(screen: Screen, row: Box, session: Session, offer_draft: Action) -> Box:
    """Draw the folder, which a click opens, and any buttons. Return the place for "Not saved"."""
    links: dict[str, tuple[Action, int]] = {}
    if session.assignment.task or terms(session.assignment):
        links["lab.task"] = partial(show_task, screen.window, session.assignment), 96
    if session.document.offered:
        links["lab.draft_button"] = offer_draft, 186
    for name, (action, width) in links.items():
        row = row.replace(width=row.width - width - 6)
        screen.buttons.add(
            row.replace(left=row.right + 6, width=width), text(name), action, size=14
        )
    row, folder = row.replace(width=row.width - 96), session.document.path.parent
    screen.buttons.add(row, text("marks.folder"), partial(open_document, folder), has_label=False)
    words = last_part(str(folder), int(row.width / 8.5))
    screen.canvas.write(row.inset(8, 0), words, 14, screen.canvas.theme.faint)
    return row.replace(left=row.right + 6, width=90)


def draw_unsaved(canvas: ScaledCanvas, box: Box, session: Session) -> None:
    with canvas.layer("unsaved"):
        if session.is_changed:
            canvas.write(box, text("unsaved"), 14, canvas.theme.warm, "center")
