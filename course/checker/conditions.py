"""Set up the conditions under which a student's code is checked, and stepped through."""

from __future__ import annotations

import importlib
import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, Iterator, NoReturn

from course.checker.call_limits import StopCall
from course.checker.private_files import keep_files_private
from course.checker.repeatable import fix_clock, fix_random_numbers
from course.support.patches import Patches, returning

MAX_THREADS, THREAD_STACK_BYTES = 32, 2 * 1024 * 1024

# Tcl calls `unknown` for a command that it does not have. 1 will do as a size, a number or a text.
TK_STAND_IN = """
foreach command {after update vwait} {rename $command {}}
proc unknown {args} {
    if {[lindex $args 1] in {bbox coords}} {return {0 0 1 1}}
    if {[lindex $args 1] in {children find gettags curselection slaves}} {return {}}
    if {[set at [lsearch -exact $args -values]] > 0} {  # a drop-down list shows its first choice
        foreach name [lrange $args 0 1] {set ::choice($name) [lindex $args $at+1 0]}
    }
    set name [lindex $args 0]
    if {[lindex $args 1] eq "get" && [info exists ::choice($name)]} {return $::choice($name)}
    return 1
}
"""
SOUND_PLAYER = re.compile(r"(aplay|afplay|paplay|pw-play|play|ffplay|mpg123|say|espeak)\b")
DIALOG_ANSWERS = {"askstring": "Player", "askinteger": 1, "askfloat": 1.0}


@contextmanager
def check_conditions(
    file: Path, temporary_folder: str, has_real_clock: bool = False
) -> Iterator[None]:
    """Let the code see what it sees under Run, but leave no trace, and do the same every time.

    A computer player keeps the real clock, since it may use that to limit its own thinking time.
    """
    with Patches() as patches:
        patches.callback(os.chdir, os.getcwd())
        os.chdir(file.parent)
        silence_windows(patches)
        silence_sounds_and_programs(patches, temporary_folder)
        limit_threads(patches)
        fix_random_numbers(patches)
        if not has_real_clock:
            fix_clock(patches)
        keep_files_private(patches, temporary_folder)
        yield


def limit_threads(patches: Patches) -> None:
    """Let a thread do nothing while many others are still running.

    A check lands hundreds of blocks a second. A thread for each one would use up the memory.
    """
    start = threading.Thread.start

    def start_or_skip(thread: threading.Thread) -> None:
        if threading.active_count() > MAX_THREADS:
            vars(thread)["run"] = lambda: None
        start(thread)

    patches.callback(threading.stack_size, threading.stack_size(THREAD_STACK_BYTES))
    patches.set(threading.Thread, "start", start_or_skip)


# Make a program's windows, dialogs and sounds do nothing, and return at once.
#
# Its tkinter is real, but Tk is not loaded: every Tk command goes to the stand-in below. So the
# program behaves in the same way with a display and without one.


def tkinter_if_installed() -> Any:
    try:
        return importlib.import_module("tkinter")
    except ImportError:
        return None


def silence_windows(patches: Patches) -> None:
    """Replace Tk. A question is answered with No, and a request for a name with "Player"."""
    if not (tk := tkinter_if_installed()):
        return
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
    if sys.platform == "win32":
        from common.windows import user32

        patches.set(user32, "MessageBoxW", returning(1))
        patches.set(user32, "MessageBoxA", returning(1))


class SilentWinsound(ModuleType):
    """Takes the place of winsound, on every system. Each constant is 0, and no function sounds."""

    __all__ = ["Beep", "PlaySound", "MessageBeep", "SND_ASYNC", "SND_FILENAME", "SND_LOOP"]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return 0 if name.isupper() else returning(None)


def silence_sounds_and_programs(patches: Patches, temporary_folder: str) -> None:
    """Play no sound, and run no shell command. Other programs start in the temporary folder."""
    patches.callback(sys.modules.pop, "winsound", None)
    sys.modules["winsound"] = SilentWinsound("winsound")
    os.environ.update(SDL_AUDIODRIVER="dummy", SDL_VIDEODRIVER="dummy")  # for pygame
    patches.set(os, "system", returning(0))
    patches.set(os, "startfile", returning(None))
    start_process = subprocess.Popen.__init__

    def start_elsewhere(process: Any, args: Any, *others: Any, **keywords: Any) -> None:
        if keywords.get("shell") or SOUND_PLAYER.match(str(args).strip("[('\"")):
            args, keywords["shell"] = "exit 0", True
        start_process(process, args, *others, **{**keywords, "cwd": temporary_folder})

    patches.set(subprocess.Popen, "__init__", start_elsewhere)


def hide_windows_while_loading(patches: Patches) -> None:
    """Hide any window that a file opens as it loads, and stop the code if it calls mainloop()."""
    if not (tk := tkinter_if_installed()):
        return
    open_window = tk.Tk.__init__

    def open_hidden(root: Any, *arguments: Any, **keywords: Any) -> None:
        open_window(root, *arguments, **keywords)
        root.withdraw()

    def no_main_loop(*arguments: Any) -> NoReturn:
        raise StopCall("main_loop", 0)

    patches.set(tk.Tk, "__init__", open_hidden)
    patches.set(tk.Misc, "mainloop", no_main_loop)
    patches.set(tk, "mainloop", no_main_loop)
