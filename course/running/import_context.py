"""Set up the import path and hide tkinter windows while a student's file loads."""

from __future__ import annotations

import importlib
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Iterator, NoReturn

from course.running.call_limits import StopCall

PACKAGES = ("cli", "common", "course", "gui")


@contextmanager
def imports_from(folder: Path, is_first: bool = False) -> Iterator[None]:
    """Let the file import other files in its folder, even one named like a package of ours.

    Unless `is_first`, the standard library and `engine` are searched before that folder. It may
    hold a whole class's files, and one of them may be called random.py.
    """
    ours = [*PACKAGES, "engine"] if is_first else PACKAGES
    clashes = [name for name in ours if (folder / f"{name}.py").exists()]
    hidden = {n: sys.modules.pop(n) for n in list(sys.modules) if n.split(".")[0] in clashes}
    before = set(sys.modules)
    sys.path.insert(0 if is_first or clashes else len(sys.path), str(folder))
    sys.dont_write_bytecode = True
    sys.path_importer_cache.pop(str(folder), None)  # Python caches the folder's list of files
    try:
        yield
    finally:
        for name in set(sys.modules) - before:  # so that the next load reads the files again
            if Path(getattr(sys.modules[name], "__file__", None) or ".").parent == folder:
                del sys.modules[name]
        sys.modules.update(hidden)
        if clashes and str(folder) in sys.path:
            sys.path.remove(str(folder))


@contextmanager
def hidden_tkinter(source: str) -> Iterator[None]:
    """Hide any window that the file opens, and stop the code if it calls mainloop()."""
    tk: Any = None
    if "tkinter" in source or "turtle" in source:
        with suppress(ImportError):
            tk = importlib.import_module("tkinter")
    if tk is None:
        yield
        return
    originals = tk.Tk.__init__, tk.Misc.mainloop, tk.mainloop

    def hidden_window(root: Any, *arguments: Any, **keywords: Any) -> None:
        originals[0](root, *arguments, **keywords)
        root.withdraw()

    def no_main_loop(*arguments: Any) -> NoReturn:
        raise StopCall("main_loop", 0)

    tk.Tk.__init__, tk.Misc.mainloop, tk.mainloop = hidden_window, no_main_loop, no_main_loop
    try:
        yield
    finally:
        tk.Tk.__init__, tk.Misc.mainloop, tk.mainloop = originals
