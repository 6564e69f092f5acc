"""The smallest playable Tetris: the seven functions, one Canvas and one timer.

Run it:  python examples/tiny_window.py

Things to try
    1. Make the cells larger: change SIZE.
    2. Give the T block another colour: change COLOURS.
    3. Let the Enter key drop the block too: add "return" to KEYS.
    4. Show the number of removed rows, self.game.lines, in the title.
    5. Make the blocks fall twice as fast: in tick, wait for round(...) // 2 milliseconds.
"""

from __future__ import annotations

import sys
import tkinter as tk
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))  # the folder that has engine/ in it

from engine import BlockDown, GetPlayerInput, InitGame, Update

SIZE = 28  # pixels a cell
COLOURS = {" ": "black", "I": "cyan", "J": "royal blue", "L": "orange",
           "O": "yellow", "S": "green", "T": "purple", "Z": "red"}  # fmt: skip
KEYS = {"left": "a", "right": "d", "up": "w", "down": "s", "space": " "}


class TinyWindow:
    """One game, and a square on the Canvas for each of its cells."""

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self.game = InitGame()
        rows, columns = len(self.game.board), len(self.game.board[0])
        self.canvas = tk.Canvas(root, width=columns * SIZE, height=rows * SIZE)
        self.canvas.pack()

        # Make every square once. From now on only their colours change.
        self.squares = {}
        for x in range(rows):
            for y in range(columns):
                left, top = y * SIZE, x * SIZE  # the column goes across, the row goes down
                self.squares[x, y] = self.canvas.create_rectangle(
                    left, top, left + SIZE, top + SIZE
                )

        root.bind("<KeyPress>", self.on_key)
        self.tick()

    def paint(self) -> None:
        picture = Update(self.game)
        for (x, y), square in self.squares.items():
            self.canvas.itemconfigure(square, fill=COLOURS.get(picture[x][y], "grey"))
        ending = " - game over" if self.game.is_over else ""
        self.root.title(f"Tetris: {self.game.score}{ending}")

    def on_key(self, event: tk.Event[tk.Misc]) -> None:
        name = event.keysym.lower()
        GetPlayerInput(self.game, KEYS.get(name, name))
        self.paint()

    def tick(self) -> None:
        """Gravity. after() asks Tk to call us again later, and returns at once."""
        BlockDown(self.game)
        self.paint()
        if not self.game.is_over:
            self.root.after(round(self.game.wait_ms()), self.tick)


if __name__ == "__main__":
    window = TinyWindow(tk.Tk())
    window.root.mainloop()
