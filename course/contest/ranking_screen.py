"""The screen that shows a contest's ranking. It can replay a game, or start a duel."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.replay_files import open_replay
from common.texts import text
from course.contest.ranking import RankingRow, load_contest, ranking_columns
from course.results.results_folder import latest_result_file
from course.results.rows import Column
from course.results.table_screen import TableScreen
from course.support.other_programs import open_document
from engine.matches.match import FILES_SEAT, Setup
from engine.matches.timeline import Timeline
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.window import Window


def start_duel(window: Window, folder: Path, pair: list[RankingRow]) -> None:
    setup = Setup("duel", window.defaults.seed, seats=(FILES_SEAT, FILES_SEAT))
    files = [latest_result_file(folder, "contest", entry.code) for entry in pair]
    window.open("file_game", setup, files, list(map(str, pair)))


class RankingScreen(TableScreen[RankingRow]):
    """The table of a contest's entries, with buttons for a replay and a duel."""

    def __init__(self, window: Window, folder: Path) -> None:
        entries, self.seed = load_contest(folder)
        self.challenger: RankingRow | None = None
        self.folder = folder
        super().__init__(window, entries)

    def draw(self) -> None:
        self.draw_heading(f"{text('race.table')}  ·  {text('seed.is', seed=self.seed)}")
        self.draw_table(Box(20, 80, 960, 446), notes=Box(20, 532, 960, 82))
        commands = [
            Command("race.watch", self.open_row, "Return"),
            Command("race.second" if self.challenger else "race.challenge", self.duel, "d"),
            Command("marks.folder", partial(open_document, self.folder)),
        ]
        self.buttons.add_commands(Box(20, 622, 960, 44).columns(3), commands)

    def columns(self) -> list[Column]:
        *numbers, notes, percent = ranking_columns(self.rows)
        return [*numbers, percent, notes]

    def notes(self) -> str:
        if self.challenger:
            return text("race.pick", name=self.challenger)
        return "\n".join([str(self.chosen), *self.chosen.notes.values()])

    def open_row(self) -> None:
        if self.chosen.code:
            steps = open_replay(self.folder / self.chosen.replay())
            self.window.open("loading", steps, self.show_replay)

    def show_replay(self, timeline: Timeline) -> None:
        for snapshot in timeline.snapshots:
            snapshot.names = (str(self.chosen), "")
        self.window.open("replay", timeline)

    def duel(self) -> None:
        """Choose the selected player for a duel. The second choice starts the duel."""
        if self.chosen.code:
            first, self.challenger = self.challenger, None if self.challenger else self.chosen
            self.redraw()
            if first:
                start_duel(self.window, self.folder, [first, self.chosen])
