"""Provide small tools that know nothing about the assignment. Read jobs.py first.

jobs.py             work that waits for a child process, without freezing the window
source_files.py     reading, parsing and writing a student's Python file
our_files.py        our own pages and source, also inside the exe
read_tables.py      reading CSV files and workbooks; spreadsheets.py writes new ones
fill_tables.py      setting cells in a teacher's own table
asking.py           asking the teacher, where a wrong guess would cost somebody
web_pages.py        building HTML pages
widgets.py          the widgets that only the course needs
editor.py           the editor for Python, with the keys of editing.py
arguments.py        the course's own rules for the command line
student_modules.py  the standard modules that a student may import

other_programs.py, patches.py, short_text.py and zip_bytes.py are a few lines each.
"""

AS_PYTHON = "TETRIS_AS_PYTHON"  # this variable is set for everything that `tetris run` starts
PROJECT_FILE = "tetris-project.json"  # no dot at the start: course sites drop such files
CARRIED_GAME = "game.zip"  # a student's own exe unpacks this among our files
