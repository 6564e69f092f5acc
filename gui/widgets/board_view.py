"""One board on the canvas: the picture from Update, with a few layers around it."""

from __future__ import annotations

from common.theme import block_colour, mix
from engine.blocks import EMPTY, Cell, Grid, cells, letter_of
from engine.board import empty_grid, filled_cells
from engine.game import Game
from engine.matches.events import ghost_of
from engine.rules import Rules
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.tiles import GHOST, SOLID, Tiles, TileStyle, TileStyles, solid_styles

ROWS_ABOVE = 3  # rows shown above the board, so that a new block is seen at once
GLOW = (1, 0.28, 0.1)  # how strong the walls' colour is, from the inside out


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
        cell = (int(cell * canvas.zoom) + 0.01) / canvas.zoom  # whole pixels, as the tiles have
        corner = (room.middle[0] - cell * rules.width / 2, room.top)
        rows = range(-above, rules.height)
        self.tiles = Tiles(canvas, corner, rows, rules.width, cell, letters)
        self.box = self.tiles.box(0, 0, rules.height, rules.width)
        self.walls: list[int] = []
        self.wall_colour = ""
        self.draw_walls()

        self.has_ghost = False
        self.target: list[Cell] = []  # where the computer is heading; it replaces the ghost
        self.falling_colour = self.fixed_colour = ""  # "" leaves each letter its own colour
        self.grey_rows = 0  # at the end of a game, this many rows from the bottom are grey

    def paint(self, picture: Grid, game: Game) -> None:
        """Show a picture that Update has made. A later layer covers an earlier one.

        Tiles.paint, in tiles.py, then calls itemconfigure for each cell that has changed.
        """
        styles = self.ghost_layer(game)
        styles.update(self.above_the_board_layer(game))
        styles.update(self.picture_layer(picture, game))
        self.tiles.paint(self.greyed(styles))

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

    def greyed(self, styles: TileStyles) -> TileStyles:
        if not self.grey_rows:
            return styles
        first = self.rules.height - self.grey_rows
        grey = mix(self.canvas.theme.faint, self.canvas.theme.well, 0.55)
        return {
            **styles,
            **{at: styles[at]._replace(colour=grey) for at in styles if at[0] >= first},
        }

    def grey_out(self, share: float) -> None:
        """Turn a share of the rows grey, from the bottom up. 1 is all of them."""
        self.grey_rows = round(share * len(self.tiles.rows))
        self.tiles.paint(self.greyed(self.tiles.shown))

    def colour_walls(self, colour: str) -> None:
        """Give the walls a colour, which glows outwards."""
        if colour != self.wall_colour:
            self.wall_colour, back = colour, self.canvas.theme.back
            for item, strength in zip(self.walls, GLOW):
                self.canvas.itemconfigure(item, fill=mix(back, colour, strength))

    def draw_walls(self) -> None:
        """Draw the walls and the floor, and two more lines around them for a glow."""
        canvas, box, width = self.canvas, self.box, max(1, self.canvas.px(3))
        left, top, right, bottom = map(canvas.px, [box.left, box.top, box.right, box.bottom])
        for n in range(len(GLOW)):
            out = (n + 0.5) * width
            corners = [left - out, top, left - out, bottom + out, right + out, bottom + out]
            line = canvas.create_line([*corners, right + out, top], width=width, joinstyle="miter")
            colour = "" if n else canvas.theme.faint
            canvas.itemconfigure(line, fill=colour, tags=(self.tiles.tag, canvas.tag))
            self.walls.append(line)

    def draw_axes(self) -> None:
        """Number the rows and columns, for the inspector."""
        canvas, size = self.canvas, min(14, self.tiles.cell * 0.75)
        for x in self.tiles.rows:
            place = self.tiles.box(x, 0).replace(left=self.box.left - 28, width=22)
            canvas.write(place, str(x), size, canvas.theme.faint, "e", mono=True)
        for y in range(self.rules.width):
            place = self.tiles.box(self.rules.height, y).down(4)
            canvas.write(place, str(y), size, canvas.theme.faint, "center", mono=True)
