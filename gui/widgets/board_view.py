"""One board on the canvas: the picture from Update, with a few layers around it."""

from __future__ import annotations

from common.theme import FLASH, block_colour
from engine.blocks import EMPTY, Cell, Grid, cells, letter_of
from engine.board import empty_grid, filled_cells
from engine.game import Game
from engine.matches.events import ghost_of
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import GHOST, SOLID, Tiles, TileStyle, TileStyles, solid_styles

ROWS_ABOVE = 3  # rows shown above the board, so that a new block is seen at once


def rows_above(game: Game) -> Grid:
    """Return the fixed cells above the board. Only the modern rules have any."""
    return (empty_grid(ROWS_ABOVE, game.rules.width) + game.rows_above())[-ROWS_ABOVE:]


class BoardView:
    """The tiles of one board, and the choices of how to colour them."""

    def __init__(
        self, canvas: ScaledCanvas, room: Box, rules: Rules, letters: bool, above: int = ROWS_ABOVE
    ) -> None:
        """Draw an empty board, as large as fits, in the middle of the room."""
        self.canvas, self.rules = canvas, rules
        cell = min(room.width / rules.width, room.height / (rules.height + above))
        corner = (room.middle[0] - cell * rules.width / 2, room.top)
        rows = range(-above, rules.height)
        self.tiles = Tiles(canvas, corner, rows, rules.width, cell, letters)
        self.box = self.tiles.box(0, 0, rules.height, rules.width)
        self.draw_walls()

        self.has_ghost = False
        self.target: list[Cell] = []  # where the computer is heading; it replaces the ghost
        self.falling_colour = self.fixed_colour = ""  # "" leaves each letter its own colour
        self.offset = 0  # pixels by which a shake has moved the board

    def paint(self, picture: Grid, game: Game) -> None:
        """Show a picture that Update has made. A later layer covers an earlier one.

        Tiles.paint, in tiles.py, then calls itemconfigure for each cell that has changed.
        """
        styles = self.ghost_layer(game)
        styles.update(self.above_the_board_layer(game))
        styles.update(self.picture_layer(picture, game))
        self.tiles.paint(styles)

    def picture_layer(self, picture: Grid, game: Game) -> TileStyles:
        """Return a tile for each filled cell of the picture. No other layer fills a cell."""
        styles = {}
        for x, y in filled_cells(picture):
            char = picture[x][y]
            colour = self.falling_colour if game.board[x][y] == EMPTY else self.fixed_colour
            if not colour or char == "#":  # rows that an opponent pushed in stay grey
                colour = block_colour(char)
            styles[x, y] = TileStyle(SOLID, colour, char)
        return styles

    def ghost_layer(self, game: Game) -> TileStyles:
        """Return the outline of where the falling block will land."""
        if self.target and not game.is_over:
            return dict.fromkeys(self.target, TileStyle(GHOST, self.canvas.theme.text))
        if self.has_ghost and not game.is_over:
            colour = self.falling_colour or block_colour(letter_of(game.now_block))
            return dict.fromkeys(cells(ghost_of(game)), TileStyle(GHOST, colour))
        return {}

    def above_the_board_layer(self, game: Game) -> TileStyles:
        """Return the cells above row 0, which are in no picture."""
        styles, now = solid_styles(rows_above(game), top=-ROWS_ABOVE), game.now_block
        if not game.is_over:
            falling = solid_styles(now.block, now.x, now.y, self.falling_colour)
            styles.update({(x, y): falling[x, y] for x, y in falling if x < 0})
        return styles

    def flash(self, rows: tuple[int, ...]) -> None:
        """Light up these rows, and no others."""
        with self.canvas.layer(f"flash-{self.tiles.tag}"):
            for x in rows:
                self.canvas.rectangle(self.tiles.box(x, 0, 1, self.rules.width), FLASH)

    def shift(self, units: float) -> None:
        """Move the whole board up or down from its place."""
        pixels = self.canvas.px(units)
        self.canvas.move(self.tiles.tag, 0, pixels - self.offset)
        self.offset = pixels

    def draw_walls(self) -> None:
        canvas, box = self.canvas, self.box
        left, right, bottom = box.left - 2, box.right + 1, box.bottom + 1
        points = map(canvas.px, [left, box.top, left, bottom, right, bottom, right, box.top])
        walls = canvas.create_line(list(points), fill=canvas.theme.faint, width=canvas.px(3))
        canvas.itemconfigure(walls, joinstyle="miter", tags=(self.tiles.tag, canvas.tag))

    def draw_axes(self) -> None:
        """Number the rows and columns, for the inspector."""
        canvas, size = self.canvas, min(14, self.tiles.cell * 0.75)
        for x in self.tiles.rows:
            place = self.tiles.box(x, 0).replace(left=self.box.left - 28, width=22)
            canvas.write(place, str(x), size, canvas.theme.faint, "e", mono=True)
        for y in range(self.rules.width):
            place = self.tiles.box(self.rules.height, y).down(4)
            canvas.write(place, str(y), size, canvas.theme.faint, "center", mono=True)
