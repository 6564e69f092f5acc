"""The screen of ready positions, and the way to open a board file."""

from __future__ import annotations

from functools import partial

from common.board_files import load_board
from common.saved.bindings import ACTIONS, label
from common.saved.settings import next_choice
from common.texts import mode_title, text
from engine.matches.modes import MODES
from engine.matches.ready_positions import POSITIONS, ready_timeline
from gui.game.saving import GameSaver
from gui.screens.menu import SOLO_MODES
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.file_dialog import BOARDS, choose_file
from gui.window import Screen


class PositionsScreen(Screen):
    """A button for each ready position, and a picture of the one that has the focus."""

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
        return text(f"watch.{name}", key=label(self.window.settings.keys["solo"][action][0]))

    def on_focus(self) -> None:
        canvas, index = self.canvas, self.buttons.focus or 0
        with canvas.layer("preview"):
            if index >= len(POSITIONS):
                canvas.write(
                    Box(480, 100, 480, 540), text("positions.file"), 18, align="nw", wrap=True
                )
                return
            name = list(POSITIONS)[index]
            match = ready_timeline(name).last_match()
            game = match.games[0]
            board = BoardView(
                canvas, Box(470, 96, 240, 550), game.rules, self.window.settings.letters
            )
            board.paint(match.rule_set.Update(game), game)
            canvas.write(Box(734, 166, 226, 470), self.advice(name), 18, align="nw", wrap=True)

    def open(self, name: str) -> None:
        saver = GameSaver(self.window, can_continue=False)
        self.window.open("game", ready_timeline(name), saver=saver).step_through(self.advice(name))

    def set_file_mode(self, direction: int) -> None:
        self.file_mode = next_choice(SOLO_MODES, self.file_mode, direction)
        self.redraw()

    def open_file(self) -> None:
        path = choose_file(self.window.root, "positions.open", BOARDS)
        if path:
            board = load_board(path, MODES[self.file_mode].rules)
            setup = self.window.defaults._replace(mode=self.file_mode, level=1, board=board)
            self.window.start_game(setup)
