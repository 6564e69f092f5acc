"""List the standard modules that a student's program may import."""

from __future__ import annotations

# What a beginner may import. The exe bundles these, and the self-test checks that it does.
STUDENT_MODULES = [
    "abc", "argparse", "array", "bisect", "collections", "colorsys", "copy", "csv", "dataclasses",
    "datetime", "decimal", "doctest", "enum", "fractions", "functools", "heapq", "io", "itertools",
    "json", "logging", "math", "operator", "os", "pathlib", "pickle", "pprint", "queue", "random",
    "re", "statistics", "string", "sys", "textwrap", "threading", "time", "typing", "unittest",
    "tkinter.colorchooser", "tkinter.filedialog", "tkinter.font", "tkinter.messagebox",
    "tkinter.scrolledtext", "tkinter.simpledialog", "tkinter.ttk", "turtle",
]  # fmt: skip
