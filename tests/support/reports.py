"""A program to hand in, and a function with every way out of a `try`."""

from own_solution import RIGHT

SCORES = "def best():\n    return open('best.txt').read() + '</w:t>&\\x01\x0c'\n"
FILES = {
    "main.py": "import scores\n" + RIGHT,
    "scores.py": SCORES,
    "best.txt": "7",
    "other.py": RIGHT,
}
WAYS_OUT = """
import sys
from sys import exit as leave
go_down = BlockDown


def load(game, name):
    #注释没有空格
    try:
        if not name:
            raise ValueError  # goes to the except below, not to the end
        return open(name).read()  # goes through the finally
    except (ValueError,
            OSError):
        sys.exit(1)  # nothing follows, but for the finally
    finally:
        go_down(game)  # a call of BlockDown
"""
