"""Take the place of what a confined program cannot have: other programs, windows and sounds.

A stand-in accepts any call, returns at once, and gives an answer that the program can go on with.
So such extras cost no marks, and a check behaves in the same way on every computer.
"""

from __future__ import annotations

import ctypes
import dis
import importlib
import io
import os
import subprocess
import sys
from contextlib import suppress
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Any, Callable, Iterator, NoReturn

from course.checker.call_limits import StopCall
from course.checker.consoles import CLEAR
from course.support.patches import Patches, returning


class Anything(int):
    """An answer that does as a number, a text, a collection or a function, with any attribute.

    >>> ANYTHING["size"] * 2, "Size " + ANYTHING.get("size"), list(ANYTHING)
    (2, 'Size 1', [])
    >>> left, top, right, bottom = ANYTHING
    """

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self

    __getitem__ = __call__

    def __setitem__(self, key: Any, value: Any) -> None:
        """Keep nothing."""

    def __len__(self) -> int:
        return 0

    def __bool__(self) -> bool:
        return False

    def __iter__(self) -> Iterator[Any]:
        """Give a loop no items, and give `a, b = ...` as many as it has names."""
        frame = sys._getframe(1)
        operation, count = frame.f_code.co_code[frame.f_lasti : frame.f_lasti + 2]
        return iter([self] * count if dis.opname[operation] == "UNPACK_SEQUENCE" else [])

    def __add__(self, other: Any) -> Any:
        return "1" + other if isinstance(other, str) else 1 + other

    def __radd__(self, other: Any) -> Any:
        return other + "1" if isinstance(other, str) else other + 1


ANYTHING: Any = Anything(1)


# Other programs, and the system's libraries. These are replaced wherever code is confined.


class NoProgram(subprocess.Popen):  # type: ignore[type-arg]
    """A program that is never started. It seems to end at once, well, and without any output."""

    def __init__(self, args: Any, *others: Any, **options: Any) -> None:
        is_text = any(map(options.get, ("text", "encoding", "errors", "universal_newlines")))
        stream: Any = io.StringIO if is_text else io.BytesIO
        self.stdin, self.stdout, self.stderr = stream(), stream(), stream()
        self.args, self.pid, self.returncode, self.nothing = args, 0, 0, stream().read()

    def communicate(self, *arguments: Any, **keywords: Any) -> Any:
        return self.nothing, self.nothing

    wait = poll = send_signal = terminate = kill = returning(0)


class NoLibrary:
    """Takes the place of a library that ctypes would load, such as user32."""

    _func_flags_ = 0

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        """Load nothing."""

    def __getattr__(self, name: str) -> Any:
        return ANYTHING


def run_no_command(command: Any) -> int:
    """Replace os.system. Clearing a console still works."""
    with suppress(Exception):
        if str(command).strip().lower() in ("cls", "clear") and sys.stdout.isatty():
            print(CLEAR, end="", flush=True)
    return 0


def replace_programs_and_libraries() -> None:
    """Replace Windows's libraries on Linux too, so that a program gets the same mark there."""
    vars(subprocess)["Popen"] = NoProgram
    vars(os).update(system=run_no_command, startfile=returning(None))
    vars(ctypes).update(dict.fromkeys(["CDLL", "WinDLL", "OleDLL"], NoLibrary))
    vars(ctypes).update(dict.fromkeys(["cdll", "windll", "oledll"], NoLibrary()))


# Windows and sounds. These are replaced during a check.
#
# The program's tkinter is real, and so is Tcl with its variables, but Tk is not loaded. Tcl calls
# `unknown` for each command that it does not have. That remembers a widget's options, and answers
# all else with 1. Where tkinter expected more than a number or a text, the program gets ANYTHING.

TK_STAND_IN = """
foreach command {after update vwait exec socket open file glob source load cd interp} {
    rename $command {}
}
proc unknown {args} {
    lassign $args first second third
    set widget [expr {[string index $first 0] eq "." ? $first : $second}]
    if {$second eq "cget"} {
        return $::options($widget,$third) ;# an error, and so ANYTHING, if it was never set
    }
    if {$second eq "get" && [info exists ::options($widget,-values)]} {
        return [lindex $::options($widget,-values) 0]
    }
    if {$widget eq $second || $second eq "configure"} {
        foreach {name value} [lrange $args 2 end] {set ::options($widget,$name) $value}
    }
    return [string index 10 0] ;# a text, which tkinter turns into a number where it wants one
}
"""
TK_MODULES = ["tkinter", "tkinter.ttk", "tkinter.font"]
DIALOG_ANSWERS = {"askstring": "Player", "askinteger": 1, "askfloat": 1.0}


def tkinter_if_installed() -> Any:
    try:
        return importlib.import_module("tkinter")
    except ImportError:
        return None


def replace_windows_and_sounds(patches: Patches) -> None:
    """Put the stand-ins in place. A dialog is answered with No, or with the name "Player"."""
    patches.set_module("winsound", SilentWinsound("winsound"))
    patches.set_module("msvcrt", NoKeyboard("msvcrt"))
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_VIDEODRIVER="dummy")  # for pygame
    if not (tk := tkinter_if_installed()):
        return
    for module in map(importlib.import_module, TK_MODULES):
        for owner in [each for each in vars(module).values() if is_widget_class(each, module)]:
            forgive_methods(patches, owner)
    patches.set(sys.modules["tkinter.font"], "families", returning(ANYTHING))
    start_tcl = tk.Tk.__init__

    def start_without_tk(root: Any, *arguments: Any, **keywords: Any) -> None:
        start_tcl(root, useTk=False)
        root.tk.eval(f"set tk_version {tk._tkinter.TK_VERSION}\n{TK_STAND_IN}")
        root._loadtk()

    patches.set(tk.Tk, "__init__", start_without_tk)
    patches.set(tk, "_default_root", None)  # or their widgets would appear in a window of ours
    patches.set(tk.Misc, "mainloop", returning(None))
    patches.set(tk, "mainloop", returning(None))
    patches.set(importlib.import_module("tkinter.commondialog").Dialog, "show", returning(""))
    for name, answer in DIALOG_ANSWERS.items():
        patches.set(importlib.import_module("tkinter.simpledialog"), name, returning(answer))
    turtle = ModuleType("turtle")  # the real one is slow to import, so it waits until it is used
    vars(turtle)["__getattr__"] = lambda name: getattr(turtle_without_a_screen(), name)
    patches.set_module("turtle", turtle)


def is_widget_class(value: Any, module: ModuleType) -> bool:
    """Return whether something is a class of this module that talks to Tk. Variables need no Tk."""
    is_its_class = isinstance(value, type) and value.__module__ == module.__name__
    return is_its_class and not value.__name__.endswith(("Var", "Variable", "EventType"))


def forgive_methods(patches: Patches, owner: type) -> None:
    for name, method in list(vars(owner).items()):
        if isinstance(method, FunctionType) and (name[0] != "_" or name == "__getitem__"):
            patches.set(owner, name, forgiving(method))
        elif name == "__init__":  # such as that of a font which Tk is said not to have
            patches.set(owner, name, suppressing(sys.modules["tkinter"].TclError, method))


def suppressing(error: type[Exception], method: Callable[..., None]) -> Callable[..., None]:
    def call(*arguments: Any, **keywords: Any) -> None:
        with suppress(error):
            method(*arguments, **keywords)

    return call


def forgiving(method: Callable[..., Any]) -> Callable[..., Any]:
    """Return a method that gives ANYTHING where the answer 1 makes no sense."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            result = method(*arguments, **keywords)
        except Exception as error:
            assert error.__traceback__
            if not error.__traceback__.tb_next:  # the method does not take these arguments
                raise
            return ANYTHING
        is_collection = isinstance(result, (tuple, list, dict)) and method.__name__ != "cget"
        return ANYTHING if is_collection else result

    return call


@lru_cache(maxsize=None)
def turtle_without_a_screen() -> ModuleType:
    """Return the turtle module, with turtles that know where they are but draw nothing."""
    del sys.modules["turtle"]
    turtle: Any = importlib.import_module("turtle")

    class Turtle(turtle.TNavigator):  # type: ignore[misc]
        """Each method that is not about moving does nothing."""

        _pen, _screen = None, ANYTHING

        def __init__(self, *arguments: Any, **keywords: Any) -> None:
            super().__init__()

        __getattr__ = NoLibrary.__getattr__

    turtle.Turtle = turtle.RawTurtle = turtle.Pen = turtle.RawPen = Turtle
    turtle.Screen = turtle.TurtleScreen = ANYTHING
    return sys.modules["turtle"]


class SilentWinsound(ModuleType):
    """Takes the place of winsound, on every system. Each constant is 0, and no function sounds."""

    __all__ = [
        "Beep", "PlaySound", "MessageBeep", "SND_ALIAS", "SND_ASYNC", "SND_FILENAME", "SND_LOOP",
        "SND_MEMORY", "SND_NODEFAULT", "SND_NOSTOP", "SND_NOWAIT", "SND_PURGE", "MB_OK",
        "MB_ICONASTERISK", "MB_ICONEXCLAMATION", "MB_ICONHAND", "MB_ICONQUESTION",
    ]  # fmt: skip

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return 0 if name.isupper() else returning(None)


class NoKeyboard(SilentWinsound):
    """Takes the place of msvcrt. No key has been pressed, and waiting for one stops the call."""

    __all__ = ["kbhit", "getch", "getwch", "getche", "getwche"]

    def getch(self) -> NoReturn:
        raise StopCall("input", 0)

    getwch = getche = getwche = getch
