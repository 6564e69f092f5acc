"""List the standard modules that a student's program may import."""

from __future__ import annotations

# What a beginner often imports. A hint suggests these, and the self-test imports them.
STUDENT_MODULES = [
    "abc", "argparse", "array", "bisect", "collections", "colorsys", "copy", "csv", "dataclasses",
    "datetime", "decimal", "doctest", "enum", "fractions", "functools", "heapq", "io", "itertools",
    "json", "logging", "math", "operator", "os", "pathlib", "pickle", "pprint", "queue", "random",
    "re", "statistics", "string", "sys", "textwrap", "threading", "time", "typing", "unittest",
    "tkinter.colorchooser", "tkinter.filedialog", "tkinter.font", "tkinter.messagebox",
    "tkinter.scrolledtext", "tkinter.simpledialog", "tkinter.ttk", "turtle",
]  # fmt: skip

# The exe has every standard module except these. OpenSSL alone would make it half as large again.
NOT_IN_EXE = [
    "ssl", "_ssl", "_hashlib", "test", "idlelib", "turtledemo", "lib2to3", "distutils", "ensurepip",
    "venv", "pydoc_data", "readline", "curses", "_curses", "_curses_panel", "msilib", "_msi",
    "_wmi", "nis", "_gdbm", "_dbm",
]  # fmt: skip
