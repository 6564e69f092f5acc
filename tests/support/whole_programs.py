"""Students' programs with dialogs, data files and modules of their own. Each has a main.py."""

import json

from own_solution import DATA, RIGHT, SEVEN, change

OVER = "        game.is_over = True\n"
NEW_GAME = "    game = Game(seed)\n"
CHOICE = 'game.random.choice("IJLOSTZ")'
PICTURE, MOVE = "    return picture\n", "def BlockMove(game, dy):\n"


def with_best(top):
    """Return the right solution, which needs a value BEST that the given lines work out."""
    return top + "\n" + change(NEW_GAME, NEW_GAME + "    game.best = BEST\n")


# For `lab check main.py` and for marking, with a display and without, from source and from the exe.
CHECK = {
    "dialog_at_game_over": ("100, and no dialog appears", {
        "main.py": "from tkinter import messagebox\n" + change(OVER, OVER + '        messagebox.showinfo("", "Over")\n')}),
    "reads_a_file": ("100", {
        "main.py": change(NEW_GAME, NEW_GAME + '    game.best = int(open("best.txt").read())\n'), "best.txt": "12\n"}),
    "writes_a_file": ("100, and scores.txt is still as it was", {
        "main.py": "import os\n" + change(OVER, OVER + (
            '        with open(os.path.join(os.path.dirname(__file__), "scores.txt"), "a") as file:\n'
            "            print(game.score, file=file)\n")), "scores.txt": "7\n"}),
    "own_engine_file": ("100", {"main.py": "from engine import *\n", "engine.py": RIGHT}),
    "own_gui_folder": ("100", {"main.py": "from gui.data import *\n" + SEVEN, "gui/data.py": DATA}),
    "block_from_the_clock": ("one and the same mark, twenty times running", {
        "main.py": "import time\n" + change(CHOICE, '"IJLOSTZ"[int(time.time() * 1000000) % 7]')}),
    "seeds_from_the_clock": ("one and the same mark, twenty times running", {
        "main.py": "import random, time\nrandom.seed(time.time())\n" + change(CHOICE, '"IJLOSTZ"[random.randint(0, 15) % 7]')}),
    "standard_modules": ("100, from the exe too", {
        "main.py": "import platform, sqlite3, configparser, shelve, uuid, wave\n" + RIGHT}),
    "draws_with_turtle": ("100", {
        "main.py": "import turtle\npen = turtle.Turtle()\nturtle.Screen().tracer(0)\n"
                   + change(PICTURE, "    pen.clear()\n    pen.goto(0, 0)\n    turtle.forward(pen.xcor())\n" + PICTURE)}),
    "asks_tk_for_a_font": ("100", {
        "main.py": with_best("import tkinter, tkinter.font\nroot = tkinter.Tk()\n"
                             "BEST = tkinter.font.nametofont('TkDefaultFont').actual()['size']")}),
    "parses_its_arguments": ("100", {
        "main.py": with_best("import argparse\nparser = argparse.ArgumentParser()\n"
                             "parser.add_argument('--best', default=0)\nBEST = parser.parse_args().best")}),
    "finds_its_folder": ("100", {
        "main.py": with_best("import os, sys\nBEST = open(os.path.join(sys.path[0], 'best.txt')).read()\n"
                             "BEST += open(os.path.join(os.path.dirname(sys.argv[0]), 'best.txt')).read()"),
        "best.txt": "3\n"}),
    "saves_in_many_ways": ("100", {
        "main.py": "import ctypes, os, shutil, sqlite3, subprocess\n" + change(OVER, OVER + (
            "        with sqlite3.connect('scores.db') as scores:\n"
            "            scores.execute('create table if not exists scores (score)')\n"
            "        open(os.path.expanduser('~/best.txt'), 'w').close()\n"
            "        shutil.copy2(__file__, 'copy.py')\n"
            "        subprocess.run(['powershell', '-c', '[console]::beep()'], check=True)\n"
            "        ctypes.windll.user32.MessageBeep(0)\n"))}),
    "three_hundred_elifs": ("100", {
        "main.py": change(MOVE, MOVE + "    if dy == 2:\n        n = 2\n"
                          + "".join(f"    elif dy == {n}:\n        n = {n}\n" for n in range(3, 303)))}),
}

# For `tetris run main.py`: the output and the exit status are those of `python main.py`.
RUN = {
    "engine_package": {"main.py": "from engine.board import NAME\nprint(NAME)\n",
                       "engine/__init__.py": "", "engine/board.py": "NAME = 'mine'\n"},
    "tools_folder": {"main.py": "from tools.draw import NAME\nprint(NAME)\n", "tools/draw.py": "NAME = 'mine'\n"},
    "own_numbers_file": {"main.py": "import numbers\nprint(numbers.NAME)\n", "numbers.py": "NAME = 'mine'\n"},
    "thread_outlives_main": {
        "main.py": "import threading, scores\nscores.best = 900\n"
                   "threading.Timer(0.3, lambda: print(__import__('scores').best)).start()\n", "scores.py": "best = 0\n"},
    "saves_at_exit": {"main.py": "import atexit, pickle, scores\nkept = scores.Table()\n"
                                 "atexit.register(lambda: print(len(pickle.dumps(kept)) > 0))\n", "scores.py": "class Table: pass\n"},
    "own_excepthook": {"main.py": "import sys\nsys.excepthook = lambda *a: print('my hook')\n1 / 0\n"},
    "site_builtins": {"main.py": "print(callable(help), dir(__builtins__)[0])\nexit(code=0)\n"},
    "second_script": {"main.py": "import subprocess, sys\nsubprocess.run([sys.executable, 'level2.py'])\n",
                      "level2.py": "print('level two')\n"},
}

RUN.update({
    "own_json_file": {"main.py": "import json\nprint(json.NAME)\n", "json.py": "NAME = 'mine'\n"},
    "no_module_of_ours": {"main.py": "try:\n    import gui\nexcept ImportError as error:\n    print(error)\n"},
    "exits_with_words": {"main.py": "import sys\nprint(sys.argv[1:])\nsys.exit('bye')\n"},
    "a helper process": {"main.py": "import multiprocessing\nprint(multiprocessing.get_context('spawn').Lock().acquire())\n"},
    "processes": {"main.py": "import multiprocessing\ndef double(n): return 2 * n\nif __name__ == '__main__':\n"
                             "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
                             "        print(pool.map(double, [1, 2]))\n"},
    "database_and_sound": {"main.py": "import io, sqlite3, wave\nprint(sqlite3.connect(':memory:').execute('select 6 * 7').fetchall())\n"
                                      "with wave.open(io.BytesIO(), 'wb') as w:\n    w.setparams((1, 1, 8000, 0, 'NONE', ''))\n"},
})
RUN_ARGUMENTS = ["--level", "3", "-v", "a b"]


def notebook(*cells):
    return json.dumps({"nbformat": 4, "cells": [{"cell_type": "code", "source": cell} for cell in cells]})


# Jupyter runs them all, so each gets 100.
NOTEBOOKS = {
    "1001_a.ipynb": notebook("! pip list\n" + DATA, SEVEN),
    "1002_b.ipynb": notebook(DATA, SEVEN, "def scratch(x)\n    return x"),
    "1003_c.ipynb": notebook(DATA, "random.choice?\n" + SEVEN),
    "1004_d.ipynb": notebook(DATA, SEVEN + "t = %timeit -o InitGame(1)"),
    "1005_e.ipynb": notebook(DATA, SEVEN, "def wrap(a, n):\n    return (a\n            %n)"),
}


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def files_in(folder):
    """Return every file's text, to compare with what write_files() was given."""
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}
