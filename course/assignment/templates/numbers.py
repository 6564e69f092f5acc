"""Define the assignment's numbers. starter.py replaces each name with its value."""

HEIGHT = 20
WIDTH = 10
LETTERS = "IJLOSTZ"
START_Y = 3
ROW_POINTS = 3
CLEAR_POINTS = -2
CELL_PIXELS = 28
