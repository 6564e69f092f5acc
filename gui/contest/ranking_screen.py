"""The table of a contest. From it, a game can be watched and any two players can meet."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from common.programs import open_document
from common.replay_files import open_replay
from common.texts import text
from engine.matches.match import FILES_SEAT, Setup
from engine.matches.timeline import Timeline
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.table import Table
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window
from lab.contest.games import GAMES
from lab.contest.ranking import Entry, load_contest, table_of
from lab.marking.output import newest


def start_duel(window: Window, folder: Path, pair: list[Entry]) -> None:
    setup = Setup("duel", window.defaults.seed, seats=(FILES_SEAT, FILES_SEAT))
    files = [newest(folder, "contest", entry.code) for entry in pair]
    window.open("file_game", setup, files, list(map(str, pair)), in_copies=True)


class RankingScreen(Screen):
    """A contest's entries, and the one that waits for an opponent."""

    has_focused_button = False

    def __init__(self, window: Window, folder: Path) -> None:
        self.folder = folder
        self.entries, self.seed = load_contest(folder)
        super().__init__(window)
        self.challenger: Entry | None = None
        self.table = Table(self.canvas, table_of(self.entries)[1:], self.show_notes, self.watch)

    @property
    def chosen(self) -> Entry:
        return self.entries[self.table.chosen]

    def draw(self) -> None:
        self.draw_heading(f"{text('race.table')}  ·  {text('seed.is', seed=self.seed)}")
        widths = [60, 135, 150, 80, *[72] * GAMES, 40]
        self.table.restyle(Box(20, 80, 960, 446), table_of([])[0], widths)
        self.text_box = TextBox(self.canvas, Box(20, 532, 960, 82), 15, self.canvas.theme.back)
        commands = [
            Command("race.watch", self.watch, "Return"),
            Command("race.second" if self.challenger else "race.challenge", self.duel, "d"),
            Command("marks.folder", partial(open_document, self.folder)),
        ]
        self.buttons.add_commands(Box(20, 622, 960, 44).columns(3), commands)
        self.show_notes()

    def show_notes(self) -> None:
        words = "\n".join([str(self.chosen), *self.chosen.notes.values()])
        if self.challenger:
            words = text("race.pick", name=self.challenger)
        self.text_box.replace_text(words, False)

    def watch(self) -> None:
        if self.chosen.code:
            steps = open_replay(self.folder / self.chosen.replay())
            self.window.open("loading", steps, self.show_replay)

    def show_replay(self, timeline: Timeline) -> None:
        for snapshot in timeline.snapshots:
            snapshot.names = (str(self.chosen), "")
        self.window.open("replay", timeline)

    def duel(self) -> None:
        if self.chosen.code:
            first, self.challenger = self.challenger, None if self.challenger else self.chosen
            self.redraw()
            if first:
                start_duel(self.window, self.folder, [first, self.chosen])

    def on_key(self, key: Key) -> None:
        if not self.table.on_key(key) and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)
