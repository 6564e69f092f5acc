"""Make this process look like a Python that has just started, for a student's program to run in."""

from __future__ import annotations

import ast
import atexit
import builtins
import os
import site
import sys
import time
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from common.programs import project_file
from course.checker.program_files import (
    OUR_NAMES,
    has_own_engine,
    module_file,
    take_out_modules,
    tree_of,
)
from course.support import AS_PYTHON

OUR_FOLDER = str(project_file("common").parent)
MAX_TRACKER_SECONDS = 5
LOADED_AT_START = {  # Python has these before it runs a file, so no file can replace them
    "__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath",
    "site", "stat", "zipimport", *sys.builtin_module_names,
}  # fmt: skip


def become_plain_python(main: Path, first_folder: str, arguments: list[str]) -> dict[str, Any]:
    """Set up sys.path, sys.argv and the modules. Return the global names of a new __main__."""
    hidden = OUR_NAMES - (
        set() if has_own_engine(main, list(ast.walk(tree_of(main)))) else {"engine"}
    )
    loaded = {name for name in sys.modules if "." not in name} - LOADED_AT_START - OUR_NAMES
    take_out_modules(hidden | {name for name in loaded if module_file(Path(first_folder), name)})
    others = [each for each in dict.fromkeys(sys.path) if os.path.realpath(each) != OUR_FOLDER]
    sys.path[:] = [first_folder, *others, OUR_FOLDER]
    sys.meta_path.insert(0, WithoutOurModules(hidden))
    sys.argv, sys.dont_write_bytecode = arguments, True
    hide_the_exe(main)
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module).update(__builtins__=builtins, __annotations__={})
    return vars(module)


class WithoutOurModules:
    """A finder that looks for names such as gui and tools everywhere except in our own folder."""

    def __init__(self, names: set[str]) -> None:
        self.names = names

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        folders = list(sys.path)
        with suppress(ValueError):
            folders.remove(OUR_FOLDER)  # only once, since the student's file may lie there too
        if spec := PathFinder.find_spec(name, folders):
            return spec
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


class BundledSys:
    """What PyInstaller's importer sees as `sys`, once the real one no longer tells of the exe."""

    frozen, _MEIPASS = True, getattr(sys, "_MEIPASS", "")

    def __getattr__(self, name: str) -> Any:
        return getattr(sys, name)


def hide_the_exe(main: Path) -> None:
    """In the exe, add help() and exit(), and remove the signs by which a program detects an exe.

    Otherwise a program that is ready to be packed itself would look for its files among ours.
    """
    if hasattr(sys, "_MEIPASS"):
        os.environ[AS_PYTHON] = str(main)
        for name in ("pyimod02_importers", "pyimod03_ctypes"):
            if name in sys.modules:
                vars(sys.modules[name])["sys"] = BundledSys()
        del vars(sys)["_MEIPASS"], vars(sys)["frozen"]
        site.setquit()
        site.setcopyright()
        site.sethelper()
        atexit.register(wait_for_the_tracker)  # the first to be registered is the last to run


def wait_for_the_tracker() -> None:
    """Let multiprocessing's helper process end. It needs files that the exe is about to delete."""
    module = sys.modules.get("multiprocessing.resource_tracker")
    tracker: Any = getattr(module, "_resource_tracker", None)
    if sys.platform != "win32" and getattr(tracker, "_pid", None):
        give_up = time.monotonic() + MAX_TRACKER_SECONDS
        with suppress(OSError):
            os.close(tracker._fd)  # which tells it to end
            tracker._fd = None
            while not os.waitpid(tracker._pid, os.WNOHANG)[0] and time.monotonic() < give_up:
                time.sleep(0.02)
