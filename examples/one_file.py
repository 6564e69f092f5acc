"""A whole game of Tetris in one file. It needs nothing but Python.

Run it:  python one_file.py

The first half is the rules: seven functions over a grid of characters. They never draw.
The second half is the window: it draws, and never decides a move.

A grid is a list of rows, and " " is an empty cell. x is the ROW, and y is the column.

Things to try
    1. Give the T block another colour: change COLOURS.
    2. Make the game faster: change SPEEDS.
    3. Outline the place where the block will land. drop_distance says how far down that is.
    4. Keep the best score in a file, and show it beside the board.
"""

from __future__ import annotations

import tkinter as tk
from random import Random
from tkinter import messagebox
from typing import List

Grid = List[List[str]]

HEIGHT, WIDTH = 20, 10
EMPTY = " "
SHAPES = {
    "I": ["    ", "    ", "IIII", "    "],
    "J": ["    ", "J   ", "JJJ ", "    "],
    "L": ["    ", "  L ", "LLL ", "    "],
    "O": ["    ", " OO ", " OO ", "    "],
    "S": ["    ", " SS ", "SS  ", "    "],
    "T": ["    ", "TTT ", " T  ", "    "],
    "Z": ["    ", "ZZ  ", " ZZ ", "    "],
}
POINTS = [0, 1, 4, 7, 10]  # for removing 0, 1, 2, 3 or 4 rows at once
LEVEL_SCORES = [0, 10, 50, 100]  # the score at which each level begins
SPEEDS = [500, 400, 300, 200]  # milliseconds a row, at each level


class BlockType:
    """A block's own 4x4 grid, and where its top left corner is on the board."""

    def __init__(self, block: Grid, x: int, y: int) -> None:
        self.block = block
        self.x = x
        self.y = y


class Game:
    """Everything that one game remembers."""

    now_block: BlockType  # InitGame deals these two
    next_block: BlockType

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)
        self.board = [[EMPTY] * WIDTH for _ in range(HEIGHT)]
        self.score = 0
        self.lines = 0
        self.is_over = False


# The seven functions.


def InitGame(seed: int | None = None) -> Game:
    """Return a new game. The same seed always deals the same blocks."""
    game = Game(seed)
    game.now_block = GenerateBlock(game)
    game.next_block = GenerateBlock(game)
    return game


def GetPlayerInput(game: Game, key: str) -> None:
    """Call the function that a key stands for."""
    if key == "a":
        BlockMove(game, -1)
    elif key == "d":
        BlockMove(game, +1)
    elif key == "w":
        BlockRotate(game)
    elif key == "s":
        BlockDown(game)
    elif key == " " and not game.is_over:
        game.now_block.x += drop_distance(game.board, game.now_block)
        BlockDown(game)  # it cannot fall any further, so this fixes it


def BlockMove(game: Game, dy: int) -> None:
    """Shift the falling block one column: -1 is left, +1 is right."""
    now = game.now_block
    moved = BlockType(now.block, now.x, now.y + dy)
    if not game.is_over and not is_blocked(game.board, moved):
        game.now_block = moved


def BlockRotate(game: Game) -> None:
    """Turn the falling block a quarter turn anticlockwise."""
    now = game.now_block
    grid = []
    for i in range(4):
        grid.append([now.block[j][3 - i] for j in range(4)])  # a column becomes a row
    turned = BlockType(grid, now.x, now.y)
    if not game.is_over and not is_blocked(game.board, turned):
        game.now_block = turned


def BlockDown(game: Game) -> None:
    """Lower the falling block one row. If it cannot fall, it lands."""
    if game.is_over:
        return
    now = game.now_block
    lower = BlockType(now.block, now.x + 1, now.y)
    if not is_blocked(game.board, lower):
        game.now_block = lower
        return

    # Four spare rows on top hold the cells that stick out. A clear may bring them down.
    tall = [[EMPTY] * WIDTH for _ in range(4)] + game.board
    for x, y, letter in cells(now):
        tall[x + 4][y] = letter
    kept = [row for row in tall if EMPTY in row]
    count = len(tall) - len(kept)
    game.board = kept[-HEIGHT:]
    game.lines += count
    game.score += POINTS[count]

    top = min(x for x, y, letter in cells(now))
    if top + count < 0:  # even after the clear, the block sticks out at the top
        game.is_over = True
    else:
        game.now_block = game.next_block
        game.next_block = GenerateBlock(game)


def GenerateBlock(game: Game) -> BlockType:
    """Return a new block, just above the middle of the board."""
    letter = game.random.choice(list(SHAPES))
    grid = [list(row) for row in SHAPES[letter]]
    return BlockType(grid, -3, (WIDTH - 4) // 2)


def Update(game: Game) -> Grid:
    """Return the picture: a copy of the board, with the falling block in it."""
    picture = [list(row) for row in game.board]
    if not game.is_over:
        for x, y, letter in cells(game.now_block):
            if x >= 0:
                picture[x][y] = letter
    return picture


# Their helpers.


def cells(block: BlockType) -> list[tuple[int, int, str]]:
    """Return the row, the column and the letter of each cell that a block covers."""
    covered = []
    for i in range(4):
        for j in range(4):
            if block.block[i][j] != EMPTY:
                covered.append((block.x + i, block.y + j, block.block[i][j]))
    return covered


def is_blocked(board: Grid, block: BlockType) -> bool:
    """Is any cell of the block beyond a wall, below the floor or on a filled cell?"""
    for x, y, _ in cells(block):
        if y < 0 or y >= WIDTH or x >= HEIGHT:
            return True
        if x >= 0 and board[x][y] != EMPTY:  # above the board there is always room
            return True
    return False


def drop_distance(board: Grid, block: BlockType) -> int:
    """Return how many rows a block can fall before it lands."""
    rows = 0
    while not is_blocked(board, BlockType(block.block, block.x + rows + 1, block.y)):
        rows += 1
    return rows


def level_of(score: int) -> int:
    """Return the level that a score has earned. The first is 1."""
    return len([needed for needed in LEVEL_SCORES if score >= needed])


# The window.

SIZE = 28  # pixels a cell
SIDE = (WIDTH + 1) * SIZE  # where the column beside the board begins
BACKGROUND, WELL, LINES, TEXT = "#1c2232", "#0a0d14", "#181e2c", "#eef1f8"
COLOURS = {
    "I": "#22bfe0",
    "J": "#4f7df5",
    "L": "#f58f29",
    "O": "#f0c929",
    "S": "#4cc25a",
    "T": "#b065e8",
    "Z": "#ef5359",
}
KEYS = {"left": "a", "right": "d", "up": "w", "down": "s", "space": " "}
HELP = f"""Fill a row and it goes. One row scores {POINTS[1]}, and four at once score {POINTS[4]}.

A, D or Left, Right: move
W or Up: rotate
S or Down: soft drop
Space: hard drop
P: pause
R: restart, when paused or at the end"""


class Window:
    """One game on a Canvas, with its keys and its timer."""

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        root.title("Tetris")
        root.resizable(False, False)
        self.canvas = tk.Canvas(root, width=SIDE + 5 * SIZE, height=HEIGHT * SIZE)
        self.canvas.configure(background=BACKGROUND, highlightthickness=0)
        self.canvas.pack()
        root.bind("<KeyPress>", self.on_key)
        self.game = InitGame()
        self.is_paused = False
        self.paint()
        root.after(SPEEDS[0], self.on_tick)

    def on_key(self, event: tk.Event[tk.Misc]) -> None:
        key = event.keysym.lower()
        if key in ("h", "f1"):
            self.is_paused = True
            self.paint()
            messagebox.showinfo("Help", HELP, parent=self.root)
        elif key == "p":
            self.is_paused = not self.is_paused
        elif key == "r" and (self.is_paused or self.game.is_over):
            self.game = InitGame()
            self.is_paused = False
        elif not self.is_paused:
            GetPlayerInput(self.game, KEYS.get(key, key))
        self.paint()

    def on_tick(self) -> None:
        """Gravity. Only this asks for the next tick, so there are never two timers."""
        if not self.is_paused:
            BlockDown(self.game)
            self.paint()
        self.root.after(SPEEDS[level_of(self.game.score) - 1], self.on_tick)

    def paint(self) -> None:
        """Draw everything afresh."""
        game = self.game
        self.canvas.delete("all")
        self.draw_grid(Update(game), 0, 0)
        self.draw_text(SIDE, SIZE, "Next", 18)
        self.draw_grid(game.next_block.block, SIDE, 2 * SIZE)
        numbers = f"Score\n{game.score}\n\nLevel\n{level_of(game.score)}\n\nLines\n{game.lines}"
        self.draw_text(SIDE, 7 * SIZE, numbers, 22)
        self.draw_text(SIDE, (HEIGHT - 2) * SIZE, "P  Pause\nH  Help", 16)
        if game.is_over:
            self.draw_banner("Game over\nR plays again")
        elif self.is_paused:
            self.draw_banner("Paused\nP goes on")

    def draw_grid(self, grid: Grid, left: int, top: int) -> None:
        for x, row in enumerate(grid):
            for y, letter in enumerate(row):
                across, down = left + y * SIZE, top + x * SIZE  # the column goes across
                corners = (across, down, across + SIZE, down + SIZE)
                self.canvas.create_rectangle(corners, fill=COLOURS.get(letter, WELL), outline=LINES)

    def draw_text(self, left: int, top: int, words: str, size: int) -> None:
        font = ("Helvetica", -size, "bold")  # a negative size is in pixels
        self.canvas.create_text(left, top, text=words, font=font, fill=TEXT, anchor="nw")

    def draw_banner(self, words: str) -> None:
        top = (HEIGHT // 2 - 2) * SIZE
        self.canvas.create_rectangle(0, top, WIDTH * SIZE, top + 4 * SIZE, fill=BACKGROUND)
        self.draw_text(SIZE, top + SIZE, words, 24)


if __name__ == "__main__":
    window = Window(tk.Tk())
    window.root.mainloop()
