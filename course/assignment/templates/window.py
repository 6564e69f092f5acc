"""Show the starter's window, using plain functions. To run it with our seven functions:

python -m course.assignment.templates.window
"""

from __future__ import annotations

import tkinter as tk

from course.assignment.templates.numbers import CELL_PIXELS, HEIGHT, WIDTH
from engine import *  # noqa: F403
from engine import BlockDown, Game, GetPlayerInput, InitGame, Update

SIZE = CELL_PIXELS
WAIT_MS = 500
COLOURS = {" ": "black", "I": "cyan", "J": "royal blue",
           "L": "orange", "O": "yellow", "S": "green",
           "T": "purple", "Z": "red"}  # fmt: skip
KEYS = {"left": "a", "right": "d", "up": "w", "down": "s",
        "space": " "}  # fmt: skip
ORDER = ["Update", "BlockMove", "BlockRotate", "GenerateBlock",
         "InitGame", "BlockDown", "GetPlayerInput"]  # fmt: skip
SCORE_WORDS = "Score: "
OVER_WORDS = "Game over"
NEXT_WORDS = "Next, write this function:"


def first_missing() -> str:
    """Return the first function that uses no name at all, as one that says only `pass`."""
    for name in ORDER:
        function = globals().get(name)
        if function is None or not function.__code__.co_names:
            return name
    return ""


def write(canvas: tk.Canvas, row: float, words: str) -> None:
    """Write some words across the canvas, at the height of a row."""
    canvas.create_text(WIDTH * SIZE / 2, row * SIZE, text=words,
                       fill="white", font=("", -18),
                       width=WIDTH * SIZE, justify="center")  # fmt: skip


def paint(canvas: tk.Canvas, game: Game) -> None:
    """Clear the canvas, and draw a square for each cell of the picture."""
    canvas.delete("all")
    picture = Update(game)
    for x in range(len(picture)):
        for y in range(len(picture[x])):
            left, top = y * SIZE, (x + 1) * SIZE
            colour = COLOURS.get(picture[x][y], "grey")
            canvas.create_rectangle(
                left, top, left + SIZE, top + SIZE,
                fill=colour, outline="grey15")  # fmt: skip
    write(canvas, 0.5, SCORE_WORDS + str(game.score))
    if game.is_over:
        canvas.create_rectangle(0, 4 * SIZE, WIDTH * SIZE,
                                6 * SIZE, fill="black")  # fmt: skip
        write(canvas, 5, OVER_WORDS)


def on_key(canvas: tk.Canvas, game: Game, key_name: str) -> None:
    """Hand a key to the game."""
    name = key_name.lower()
    GetPlayerInput(game, KEYS.get(name, name))
    paint(canvas, game)


def tick(canvas: tk.Canvas, game: Game) -> None:
    """Let the block fall, and ask Tk to call this again later."""
    BlockDown(game)
    paint(canvas, game)
    if not game.is_over:
        canvas.after(WAIT_MS, tick, canvas, game)


def main() -> None:
    """Open the window."""
    root = tk.Tk()
    root.title("Tetris")
    canvas = tk.Canvas(root, width=WIDTH * SIZE,
                       height=HEIGHT * SIZE + SIZE,
                       background="grey15", highlightthickness=0)  # fmt: skip
    canvas.pack()
    if first_missing():
        write(canvas, 5, NEXT_WORDS + "\n" + first_missing())
    else:
        game = InitGame(None)
        root.bind("<KeyPress>",
                  lambda e: on_key(canvas, game, e.keysym))  # fmt: skip
        tick(canvas, game)
    root.focus_force()
    root.mainloop()


if __name__ == "__main__":
    main()
