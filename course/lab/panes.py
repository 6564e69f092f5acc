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
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Action, Command
from gui.widgets.canvas import ScaledCanvas
from gui.window import Screen, Window

MIN_LEFT, MIN_RIGHT, MIN_EDITOR, MIN_OUTPUT, GAP = 560, 330, 110, 50, 8
ROW = 30  # the height of a row of buttons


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
        self.bar, below = self.screen.box.inset(10, 10).rows([38, REST], gap=6)
        left, self.results = below.columns([REST, right], GAP)
        self.tabs, left = left.rows([ROW, REST], gap=2)
        left, self.status = left.rows([REST, ROW], gap=4)
        output = max(height * 0.18, self.output_wanted)
        output = height * self.dragged["down"] if "down" in self.dragged else output
        most = left.height - tool_rows * (ROW + 4) - GAP - MIN_EDITOR
        above, self.output = left.rows([REST, max(MIN_OUTPUT, min(output, most))], GAP)
        self.editor, *self.tools = above.rows([REST] + [ROW] * tool_rows, gap=4)
        self.gaps = {
            "across": self.results.replace(left=left.right, width=GAP),
            "down": self.output.replace(top=self.output.top - GAP, height=GAP),
        }

    def draw_grips(self) -> None:
        canvas = self.screen.canvas
        for name, gap in self.gaps.items():
            grip = gap.centred(2, 48) if name == "across" else gap.centred(48, 2)
            canvas.rectangle(grip, canvas.theme.faint)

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


def draw_status(
    screen: Screen, row: Box, session: Session, offer_draft: Action, offer_project: Action
) -> Box:
    """Draw the folder, which a click opens, and any buttons. Return the place for "Not saved"."""
    links = [] if session.folder else [Command("lab.make_project", offer_project)]
    if session.document.offered:
        links.append(Command("lab.draft_button", offer_draft))
    if session.assignment.task or terms(session.assignment):
        links.append(Command("lab.task", partial(show_task, screen.window, session.assignment)))
    place, unsaved = screen.buttons.add_at_right(row, links).columns([REST, 90], gap=6)
    folder = session.folder or session.document.path.parent
    screen.buttons.add(place, text("marks.folder"), partial(open_document, folder), has_label=False)
    words = last_part(str(folder), int(place.width / 9))
    screen.canvas.write(place.inset(8, 0), words, screen.button_size, screen.canvas.theme.faint)
    return unsaved


def draw_unsaved(canvas: ScaledCanvas, box: Box, session: Session) -> None:
    with canvas.layer("unsaved"):
        if session.is_changed:
            canvas.write(box, text("unsaved"), 14, canvas.theme.warm, "center")
