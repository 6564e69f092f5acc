"""Divide the Lab into editor, output and results. The gaps between them can be dragged."""

from __future__ import annotations

from gui.widgets.box import Box
from gui.window import Screen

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
