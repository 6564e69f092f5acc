"""Draw a position for a lecture: click its cells, choose its blocks, and place the falling one."""

from __future__ import annotations

from functools import partial

from common.saved.bindings import key_table
from common.saved.positions import MAX_BLOCKS, MAX_KEYS, MAX_NAME, save_position, saved_positions
from common.saved.settings import next_choice
from common.texts import mode_title, text
from engine.blocks import Cell, cells
from engine.matches.modes import MODES, SOLO_MODES
from engine.matches.ready_positions import Position, position_timeline, without_landing
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.inspector.position_steps import open_position
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import Command
from gui.widgets.field import Field
from gui.window import Screen, Window

BOARD, RIGHT = Box(70, 76, 290, 572), Box(410, 0, 550, 44)
MOVES = {"a": "action.left", "d": "action.right", "w": "action.turn", "s": "action.down"}
CANCEL = Command("cancel", lambda: None, "Escape")


class PositionEditor(Screen):
    """The position so far, the one last saved, and what a drag of the mouse writes."""

    has_focused_button = False

    def __init__(self, window: Window, position: Position, name: str = "") -> None:
        super().__init__(window)
        self.position = self.saved = position
        self.saved_name = name
        self.mark, self.mouse = "#", (0.0, 0.0)
        self.field = Field(self.canvas, lambda: None, name)
        self.field.bind("<FocusIn>", lambda event: window.set_typing(True), add=True)
        self.field.bind("<FocusOut>", lambda event: window.set_typing(False), add=True)
        self.canvas.lasting_widgets.append(self.field)
        self.bind_mouse("<B1-Motion>", self.on_drag)

    def change(self, **parts: object) -> None:
        self.position = without_landing(self.position._replace(**parts))  # type: ignore[arg-type]
        self.paint()

    # The board.

    def cell_at(self, x: float, y: float) -> Cell | None:
        tiles = self.board.tiles
        under = [cell for cell in tiles.items if cell[0] >= 0 and tiles.box(*cell).contains(x, y)]
        return under[0] if under and under[0] not in cells(self.game.now_block) else None

    def rows(self) -> list[str]:
        rules, rows = self.game.rules, self.position.board
        return ["." * rules.width] * (rules.height - len(rows)) + rows

    def on_click(self, x: float, y: float) -> None:
        self.window.root.focus_set()
        cell, self.mouse = self.cell_at(x, y), (x, y)
        if cell:
            self.mark = "#" if self.rows()[cell[0]][cell[1]] == "." else "."
            self.write_cell(x, y)
        else:
            super().on_click(x, y)

    def on_drag(self, x: float, y: float) -> None:
        """A quick mouse jumps over cells, so go along the line from where it was."""
        (from_x, from_y), self.mouse = self.mouse, (x, y)
        steps = 1 + int(max(abs(x - from_x), abs(y - from_y)) / self.board.tiles.cell)
        for share in [n / steps for n in range(1, steps + 1)]:
            self.write_cell(from_x + share * (x - from_x), from_y + share * (y - from_y))

    def write_cell(self, x: float, y: float) -> None:
        if cell := self.cell_at(x, y):
            rows, (row, column) = self.rows(), cell
            rows[row] = rows[row][:column] + self.mark + rows[row][column + 1 :]
            if "." in rows[row]:
                self.change(board=rows)
            else:
                self.window.notify(text("editor.full_row"))

    # The blocks.

    def add_block(self, letter: str) -> None:
        self.change(blocks=(self.position.blocks + letter)[:MAX_BLOCKS])

    def remove_block(self) -> None:
        self.change(blocks=self.position.blocks[:-1])

    def move(self, game_key: str) -> None:
        self.change(keys=(self.position.keys + game_key)[:MAX_KEYS])

    def change_mode(self, direction: int) -> None:
        """What does not fit the other mode's board and blocks is cut off."""
        mode = next_choice(SOLO_MODES, self.position.mode, direction)
        rules, (_, board, blocks, *_) = MODES[mode].rules, self.position
        rows = [row[: rules.width].ljust(rules.width, ".") for row in board[-rules.height :]]
        rows = [row if "." in row else row[:-1] + "." for row in rows]
        self.position = Position(mode, rows, "".join(b for b in blocks if b in rules.letters), "")
        self.redraw()

    def on_key(self, key: Key) -> None:
        game_keys = key_table(self.window.settings.keys, MODES[self.position.mode])
        if self.field.has_focus() and key.name in ("Return", "Escape"):
            self.window.root.focus_set()
            if key.name == "Return":
                self.save_position()
        elif self.field.has_focus() and key.name not in ("F2", "ctrl+s"):
            return  # the field has had it
        elif key.name in game_keys and game_keys[key.name][1] in MOVES:
            self.move(game_keys[key.name][1])
        elif key.name in game_keys and game_keys[key.name][1] == " ":  # down, but not fixed
            self.move("s" * self.game.room_below())
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def takes_key(self, key: Key) -> bool:
        return self.field.has_focus() and len(key.name) == 1

    # Saving and leaving.

    def save_position(self) -> None:
        """Under a new name it is a new position. Another one is replaced only after asking."""
        name, others = self.field.get().strip(), saved_positions(self.window.store)
        if not name or len(name) > MAX_NAME:
            self.window.notify(
                text("editor.long_name" if name else "editor.no_name", most=MAX_NAME)
            )
            self.field.begin()
        elif name in others and name != self.saved_name:
            commands = [CANCEL, Command("editor.replace", partial(self.save_as, name))]
            words = text("editor.name_taken", name=name)
            self.window.push(Message(self.window, "save", words, commands))
        else:
            self.save_as(name)

    def save_as(self, name: str) -> None:
        save_position(self.window.store, name, self.position)
        self.saved, self.saved_name = self.position, name
        self.window.notify(text("editor.saved", name=name))
        self.window.show_warnings()

    def leave(self) -> None:
        if self.position == self.saved:
            self.window.pop()
            return
        commands = [CANCEL, Command("save", self.save_position)]
        commands.append(Command("discard", self.window.pop))
        self.window.push(Message(self.window, "unsaved", text("editor.unsaved"), commands))

    # Drawing.

    def draw(self) -> None:
        canvas, add, rules = self.canvas, self.buttons.add, MODES[self.position.mode].rules
        self.draw_heading(text("editor"), self.leave)
        self.board = BoardView(canvas, BOARD, rules, letters=True)
        self.board.draw_axes()
        for top, name in [(92, "cells"), (210, "blocks"), (372, "place"), (494, "name")]:
            canvas.write(RIGHT.down(top), text(f"editor.{name}"), 17, wrap=True)

        mode, clear = RIGHT.down(140).split([3, 2])
        value, adjust = mode_title(self.position.mode), self.change_mode
        add(mode, text("duel.rules"), partial(adjust, +1), value=value, adjust=adjust)
        add(clear, text("editor.clear"), partial(self.change, board=[]))
        for box, letter in zip(RIGHT.down(256).columns(len(rules.letters), gap=6), rules.letters):
            add(box, letter, partial(self.add_block, letter), size=22)
        add(RIGHT.down(308).split([3, 2])[1], text("editor.remove"), self.remove_block)
        *moves, again = RIGHT.down(420).columns(len(MOVES) + 1, gap=6)
        for box, game_key in zip(moves, MOVES):
            add(box, text(MOVES[game_key]), partial(self.move, game_key))
        add(again, text("editor.to_start"), partial(self.change, keys=""))
        self.field.restyle(RIGHT.down(538), 18)
        commands = [
            Command("editor.step", lambda: open_position(self.window, self.position), "F2"),
            Command("save", self.save_position, "ctrl+s"),
        ]
        self.buttons.add_commands(RIGHT.down(604).columns(2), commands)
        self.paint()

    def paint(self) -> None:
        match = position_timeline(self.position).last_match()
        self.game, theme = match.games[0], self.canvas.theme
        self.board.paint(match.rule_set.Update(self.game), self.game)
        with self.canvas.layer("blocks"):
            box, letters = RIGHT.down(308).split([3, 2])[0], " ".join(self.position.blocks)
            self.canvas.card(box, theme.well)
            colour = theme.warm if letters else theme.faint
            self.canvas.write(box.inset(12, 0), letters or text("editor.any"), 20, colour)
