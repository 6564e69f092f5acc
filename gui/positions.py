"""The screen of ready positions, and the way to open a board file."""

from __future__ import annotations

from functools import partial

from common.board_files import load_board
from common.saved.bindings import ACTIONS, label
from common.saved.settings import stepped
from common.texts import mode_title, text
from engine.modes import MODES
from engine.ready_positions import POSITIONS, ready_timeline
from gui.board_view import BoardView
from gui.choose_file import BOARDS, choose_file
from gui.launch import launch, resume
from gui.menu import SOLO_MODES
from gui.page import Box
from gui.screen import Screen


class PositionsScreen(Screen):
    file_mode = "classic"  # the mode in which a board file is played

    def draw(self) -> None:
        *boxes, last = Box(40, 96, 400, 550).rows(len(POSITIONS) + 1, gap=8)
        for box, name in zip(boxes, POSITIONS):
            self.buttons.add(box, text(f"position.{name}"), partial(self.open, name), align="w")
        words, value = text("positions.open"), mode_title(self.file_mode)
        self.buttons.add(last, words, self.open_file, value=value, adjust=self.set_file_mode)
        self.draw_heading(text("positions"))
        self.on_focus()

    def advice(self, name: str) -> str:
        action = next(action for action, key in ACTIONS.items() if key == POSITIONS[name].try_key)
        return text(f"watch.{name}", key=label(self.app.settings.keys["solo"][action][0]))

    def on_focus(self) -> None:
        page, index = self.page, self.buttons.focus or 0
        with page.layer("preview"):
            if index >= len(POSITIONS):
                page.write(
                    Box(480, 100, 480, 540), text("positions.file"), 18, align="nw", wrap=True
                )
                return
            name = list(POSITIONS)[index]
            match = ready_timeline(name).last_match()
            game = match.games[0]
            board = BoardView(page, Box(470, 96, 240, 550), game.rules, self.app.settings.letters)
            board.paint(match.rule_set.Update(game), game)
            page.write(Box(734, 166, 226, 470), self.advice(name), 18, align="nw", wrap=True)

    def open(self, name: str) -> None:
        screen = resume(self.app, ready_timeline(name))
        screen.is_kept = False  # it must not push out a real unfinished game
        screen.step_through(self.advice(name))

    def set_file_mode(self, direction: int) -> None:
        self.file_mode = stepped(SOLO_MODES, self.file_mode, direction)
        self.redraw()

    def open_file(self) -> None:
        path = choose_file(self.app, "positions.open", BOARDS)
        if path:
            board = load_board(path, MODES[self.file_mode].rules)
            launch(self.app, self.app.defaults._replace(mode=self.file_mode, level=1, board=board))
