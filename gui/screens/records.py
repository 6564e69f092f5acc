"""The records: the best results of every mode, with their replays."""

from __future__ import annotations

from common.texts import mode_title, text
from engine.matches.modes import SOLO_MODES
from gui.game.records_table import draw_records, watch
from gui.widgets.box import Box
from gui.widgets.file_dialog import REPLAYS, choose_file
from gui.window import Screen


class RecordsScreen(Screen):
    """A column for each mode, and a way to open any other replay."""

    def draw(self) -> None:
        self.buttons.is_grid = True
        footer, tables = Box(40, 96, 920, 556).cut_bottom(48, gap=24)
        for column, mode in zip(tables.columns(len(SOLO_MODES), gap=12), SOLO_MODES):
            heading, table = column.cut_top(40, gap=4)
            self.canvas.write(heading, mode_title(mode), 22, bold=True)
            draw_records(self, table, mode)
        advice, button = footer.split([2, 1])
        self.canvas.write(advice, text("best.advice"), 17, self.canvas.theme.faint)
        self.buttons.add(button, text("replay.open"), self.open_file)
        self.draw_heading(text("records"))

    def open_file(self) -> None:
        if path := choose_file(self.window.root, "replay", REPLAYS):
            watch(self.window, path)
