"""The assignment's numbers. In a starter, writer.py puts the number itself in place of the name."""

HEIGHT = 20
WIDTH = 10
LETTERS = "IJLOSTZ"
START_Y = 3
ROW_POINTS = 3
CLEAR_POINTS = -2
CELL_PIXELS = 28
