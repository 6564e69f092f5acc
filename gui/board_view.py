"""One board on the Canvas: the picture from Update, the ghost, and the room above the rim."""

from __future__ import annotations

from common.theme import FLASH, block_colour
from engine.blocks import EMPTY, Grid, cells, letter_of
from engine.board import copy_block, empty_grid
from engine.events import ghost_of
from engine.game import Game
from engine.rules import Rules
from gui.page import Box, Page
from gui.tiles import FLAT, GHOST, SOLID, Look, Looks, Tiles

SKY = 3  # rows shown above the rim, so that a new block is seen at once


def with_sky(picture: Grid, game: Game) -> Grid:
    """Return the picture with SKY more rows on top: empty, unless the rules keep cells there."""
    return (empty_grid(SKY, game.rules.width) + game.rows_above())[-SKY:] + picture


class BoardView:
    def __init__(self, page: Page, room: Box, rules: Rules, letters: bool) -> None:
        """Draw an empty board, as large as fits, in the middle of the room."""
        self.page, self.rules = page, rules
        cell = min(room.width / rules.width, room.height / (rules.height + SKY))
        corner = (room.middle[0] - cell * rules.width / 2, room.top)
        self.tiles = Tiles(page, corner, range(-SKY, rules.height), rules.width, cell, letters)
        self.box = self.tiles.box(0, 0, rules.height, rules.width)
        left, top, right, bottom = self.box.left, self.box.top, self.box.right, self.box.bottom
        rim = [left - 2, top, left - 2, bottom + 1, right + 1, bottom + 1, right + 1, top]
        walls = page.create_line([page.px(n) for n in rim], fill=page.theme.faint, width=page.px(3))
        page.itemconfigure(walls, joinstyle="miter", tags=(self.tiles.tag, page.tag))

        self.has_ghost = False
        self.falling_colour = self.fixed_colour = ""  # "" leaves each letter its own colour
        self.flashing: tuple[int, ...] = ()
        self.marks: Looks = {}  # shown where the board is empty, such as the computer's target
        self.rows: Grid = empty_grid(SKY + rules.height, rules.width)  # as last painted
        self.overlay: Looks = {}  # and what lay on top of them
        self.extras: object = None  # and what that was made from
        self.jolt = 0

    def paint(self, picture: Grid, game: Game) -> None:
        """Change only the cells that differ from the last picture."""
        rows = with_sky(picture, game)
        extras = (
            copy_block(game.now_block),
            game.is_over,
            self.falling_colour,
            self.flashing,
            self.marks,
        )
        if (rows, extras) == (self.rows, self.extras):
            return  # in a duel, a key leaves the other board as it was
        self.extras = extras
        overlay = self.overlay_of(picture, game)
        changed = {place for place, _ in overlay.items() ^ self.overlay.items()}
        for x, (row, old) in enumerate(zip(rows, self.rows), start=-SKY):
            if row != old:
                changed.update([(x, y) for y, char in enumerate(row) if char != old[y]])
                old[:] = row
        for x, y in changed & self.tiles.tiles.keys():
            self.tiles.show((x, y), overlay.get((x, y)) or self.fixed_look(rows[x + SKY][y]))
        self.overlay = overlay

    def fixed_look(self, char: str) -> Look | None:
        if char == EMPTY:
            return None
        is_players = self.fixed_colour and char != "#"  # rows that were pushed in stay grey
        return Look(SOLID, self.fixed_colour if is_players else block_colour(char), char)

    def overlay_of(self, picture: Grid, game: Game) -> Looks:
        """Return what Update's picture lacks: the ghost, the block above the rim, and flashes."""
        looks: Looks = {}
        if not game.is_over:
            letter = letter_of(game.now_block) or "#"
            colour = self.falling_colour or block_colour(letter)
            ghost = cells(ghost_of(game)) if self.has_ghost else []
            outlines = {**dict.fromkeys(ghost, Look(GHOST, colour)), **self.marks}
            looks = {
                (x, y): look for (x, y), look in outlines.items() if x < 0 or picture[x][y] == EMPTY
            }
            for x, y in cells(game.now_block):
                if x < 0 or self.falling_colour:
                    looks[x, y] = Look(SOLID, colour, letter)
        for x in self.flashing:
            flash = Look(FLAT, FLASH)
            looks.update({(x, y): flash for y in range(self.rules.width)})
        return looks

    def set_jolt(self, units: float) -> None:
        """Shift the whole board up or down from its place."""
        pixels = self.page.px(units)
        self.page.move(self.tiles.tag, 0, pixels - self.jolt)
        self.jolt = pixels

    def draw_axes(self) -> None:
        """Number the rows and columns, for the inspector and the lab."""
        page, size = self.page, min(14, self.tiles.cell * 0.75)
        for x in self.tiles.rows:
            place = self.tiles.box(x, 0).but(left=self.box.left - 28, width=22)
            page.write(place, str(x), size, page.theme.faint, "e", mono=True)
        for y in range(self.rules.width):
            place = self.tiles.box(self.rules.height, y).down(4)
            page.write(place, str(y), size, page.theme.faint, "center", mono=True)
