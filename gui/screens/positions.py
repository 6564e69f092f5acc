"""The list of positions, ready and saved, and the way to open a board file."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from common.board_files import load_board
from common.saved.positions import delete_position, saved_positions
from common.saved.settings import next_choice
from common.texts import explain, mode_title, text
from engine.matches.modes import MODES, SOLO_MODES
from engine.matches.ready_positions import POSITIONS, Position, position_timeline
from engine.problem import Problem
from gui.dialogs import Message
from gui.game.saving import GameSaver
from gui.input.keyboard import Key
from gui.inspector.position_steps import ready_advice
from gui.screens.position_editor import PositionEditor
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.file_dialog import BOARDS, choose_file
from gui.widgets.list_box import ListBox
from gui.window import Screen, Window


class Row(NamedTuple):
    """A line of the list: a position, or with None a heading."""

    title: str
    position: Position | None = None
    advice: str = ""  # only a ready position has any


class PositionsScreen(Screen):
    """The list, the row that is chosen, and the mode in which a board file is played."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.chosen, self.file_mode = 1, "classic"

    def on_enter(self) -> None:
        self.redraw()  # the editor may have saved one

    def draw(self) -> None:
        self.rows = [Row(text("positions.ready"))]
        for name, position in POSITIONS.items():
            advice = ready_advice(self.window, name)
            self.rows.append(Row(text(f"position.{name}"), position, advice))
        if not POSITIONS:  # somebody has made the board too small for them
            self.rows.append(Row(text("positions.empty"), Position("classic", [], "", ""), " "))
        if saved := saved_positions(self.window.store):
            self.rows += [Row(text("positions.saved")), *[Row(*each) for each in saved.items()]]
        self.list_box = ListBox(self.canvas, Box(40, 96, 380, 440), self.choose, "Large")
        self.list_box.fill([(row.title, bool(row.position)) for row in self.rows])

        commands = [
            Command("editor.step", self.step_through, "Return"),
            Command("positions.edit", self.edit, "e"),
            Command("positions.delete", self.ask_to_delete, "Delete"),
        ]
        self.buttons.add_commands(Box(690, 492, 270, 154).rows(3, gap=8), commands)
        new, file = Box(40, 546, 380, 100).rows(2, gap=8)
        self.buttons.add(new, text("positions.new"), self.new, "n")
        words, value = text("positions.open"), mode_title(self.file_mode)
        self.buttons.add(file, words, self.open_file, value=value, adjust=self.set_file_mode)
        self.draw_heading(text("positions"))
        self.choose(min(self.chosen, len(self.rows) - 1))

    def choose(self, number: int) -> None:
        self.chosen = number
        self.list_box.select(number)
        self.buttons.set_focus(0)
        self.on_focus()

    def on_key(self, key: Key) -> None:
        if key.name in ("Up", "Down"):
            self.list_box.step(-1 if key.name == "Up" else +1)
        else:  # Enter presses the button that has the focus, as Space does
            super().on_key(key._replace(name="space") if key.name == "Return" else key)

    def on_focus(self) -> None:
        canvas, row = self.canvas, self.rows[self.chosen]
        with canvas.layer("preview"):
            is_on_file = self.buttons.items[self.buttons.focus or 0].adjust
            words = (
                text("positions.file", width=MODES[self.file_mode].rules.width)
                if is_on_file
                else row.advice
            )
            try:
                match = position_timeline(self.position).last_match()
                game, letters = match.games[0], self.window.settings.letters
                board = BoardView(canvas, Box(436, 96, 240, 550), game.rules, letters)
                board.paint(match.rule_set.Update(game), game)
            except Problem as problem:  # somebody has edited positions.json
                words = explain(problem)
            canvas.write(Box(690, 166, 270, 316), words, 18, align="nw", wrap=True)

    @property
    def position(self) -> Position:
        position = self.rows[self.chosen].position
        assert position
        return position

    def step_through(self) -> None:
        """Open the step view over a game. F5 plays that game on, and Esc comes back to the list."""
        timeline, saver = position_timeline(self.position), GameSaver(self.window, False)
        game = self.window.open_game(timeline, saver=saver)
        game.step_through(self.rows[self.chosen].advice)
        steps: Any = self.window.top
        steps.try_key = self.position.try_key
        steps.offer_way_back(game.leave)

    def open_ready(self, name: str) -> None:
        self.choose(1 + list(POSITIONS).index(name))
        self.step_through()

    def new(self) -> None:
        self.window.push(PositionEditor(self.window, Position("classic", [], "", "")))

    def edit(self) -> None:
        """A ready position stays as it is: the editor gets a copy without a name."""
        row = self.rows[self.chosen]
        position_timeline(self.position)  # if it is damaged, say so here
        self.window.push(
            PositionEditor(self.window, self.position, "" if row.advice else row.title)
        )

    def ask_to_delete(self) -> None:
        row = self.rows[self.chosen]
        if row.advice:
            self.window.notify(text("positions.only_saved"))
            return
        commands = [Command("cancel", lambda: None, "Escape")]
        commands.append(Command("positions.delete", partial(self.delete, row.title)))
        words = text("positions.sure", name=row.title)
        self.window.push(Message(self.window, "positions.delete", words, commands))

    def delete(self, name: str) -> None:
        delete_position(self.window.store, name)
        self.window.enter_top()

    def set_file_mode(self, direction: int) -> None:
        self.file_mode, focus = (
            next_choice(SOLO_MODES, self.file_mode, direction),
            self.buttons.focus,
        )
        self.redraw()
        self.buttons.set_focus(focus)

    def open_file(self) -> None:
        path = choose_file(self.window.root, "positions.open", BOARDS)
        if path:
            board = load_board(path, MODES[self.file_mode].rules)
            setup = self.window.defaults._replace(mode=self.file_mode, level=1, board=board)
            self.window.start_game(setup)
