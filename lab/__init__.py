"""Checks a student's version of the seven functions, and lets them play it.

Read cases.py first, then checks.py, judge.py and groups.py. assignment.py is what a teacher sets.
runner.py starts worker.py in a process of its own, in which the student's code is checked.
session.py is what the Lab screen talks to. starter/ writes the file that a student begins with, and
explain/ finds the words for what went wrong. marking/ and contest/ are built on all that.
"""

# What a beginner may import. The exe bundles these, and the self-test checks that it does.
STUDENT_MODULES = [
    "abc", "argparse", "array", "bisect", "collections", "colorsys", "copy", "csv", "dataclasses",
    "datetime", "decimal", "doctest", "enum", "fractions", "functools", "heapq", "io", "itertools",
    "json", "logging", "math", "operator", "os", "pathlib", "pickle", "pprint", "queue", "random",
    "re", "statistics", "string", "sys", "textwrap", "threading", "time", "typing", "unittest",
    "tkinter.colorchooser", "tkinter.filedialog", "tkinter.font", "tkinter.messagebox",
    "tkinter.scrolledtext", "tkinter.simpledialog", "tkinter.ttk", "turtle",
]  # fmt: skip
