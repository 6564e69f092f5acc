"""`tetris run FILE`: run a Python file as `python FILE` would, with this program's own Python."""

from __future__ import annotations

import builtins
import importlib
import linecache
import os
import runpy
import sys
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any, Callable

from cli.options import Options, allow_only
from course.running.consoles import lacks_console, own_console
from course.running.explain_run import Explanation, explain_run
from course.running.plain_python import become_plain_python
from course.running.program_files import program_sources
from course.running.quiet_windows import tkinter_if_installed
from course.support.arguments import AS_PYTHON
from course.support.source_files import existing_file, read_source
from engine.problem import Problem

OURS = ("course.running.", "course.debugger.")  # their frames are left out of a traceback


class Hooks:
    """The places at which the Lab's debugger joins in."""

    def compile(self, source: str, file: str) -> CodeType:
        return compile(source, file, "exec", dont_inherit=True)

    def on_error(self, error: BaseException | None, explanation: Explanation) -> None:
        """Called after a hint has been printed."""


PLAIN = Hooks()


def run_command(options: Options) -> int:
    allow_only(options, [], "run")
    if not options.words:
        raise Problem("needs_file", command="run")
    path = existing_file(Path(options.words[0]))
    with own_console() if lacks_console() else nullcontext():
        return run_file(path, options.words[1:], has_keyboard=sys.stdin is not None)


def run_file(path: Path, arguments: list[str], has_keyboard: bool, hooks: Hooks = PLAIN) -> int:
    """Run a file as __main__, and return the exit status."""
    file, source = os.path.abspath(path), read_source(Path(os.path.abspath(path)))
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    print_hint = partial(print_hint_for, Path(file), hooks)
    explain_tk_errors(Path(file), print_hint)
    names = become_plain_python(path.resolve(), str(path.resolve().parent), [str(path), *arguments])
    names.update(__file__=file, __cached__=None)
    if not has_keyboard:
        vars(builtins)["input"] = ask_in_a_dialog
    status = run_main(lambda: exec(hooks.compile(source, file), names), print_hint)
    if status == 0:
        print_hint(None)
    return status


def act_as_python(options: Options) -> int:
    """Do what `python` does with these arguments. In the exe, sys.executable is the exe itself."""
    arguments = [options.command, *options.words] if options.command else []
    while arguments and arguments[0].startswith("-") and arguments[0] not in ("-c", "-m"):
        del arguments[: 2 if arguments[0] in ("-X", "-W") else 1]  # such as -u; they are ignored
    if not arguments:
        print("Python", sys.version.split()[0])
        return 0
    first, *rest = arguments
    if first not in ("-c", "-m") or not rest:
        return run_file(Path(first), rest, has_keyboard=sys.stdin is not None)
    names = become_plain_python(Path(os.environ[AS_PYTHON]), os.getcwd(), [first, *rest[1:]])
    if first == "-c":
        return run_main(lambda: exec(rest[0], names))
    return run_main(lambda: runpy.run_module(rest[0], None, "__main__", alter_sys=True))


def run_main(
    program: Callable[[], object], print_hint: Callable[[BaseException], object] = id
) -> int:
    """Run a program. Hand an error to sys.excepthook, as Python does, and then add our hint."""
    try:
        program()
    except SystemExit:
        raise
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals.get("__name__", "").startswith(OURS):
            trace = trace.tb_next
        with suppress(Exception):
            sys.stdout.flush()
        has_own_hook = sys.excepthook is not sys.__excepthook__
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        if isinstance(error, KeyboardInterrupt):
            return 130
        if not has_own_hook:
            print_hint(error)
        return 1
    return 0


def print_hint_for(main: Path, hooks: Hooks, error: BaseException | None) -> None:
    """Print the student's line and a hint. Without an error, look for a silent mistake."""
    with suppress(Exception):  # their files may have replaced a module that choosing a hint needs
        if found := explain_run(error, main):
            place, *_, hint = found.lines  # the traceback has just shown Python's message
            print("", place, hint, sep="\n", file=sys.stderr, flush=True)
            hooks.on_error(error, found)


def explain_tk_errors(main: Path, print_hint: Callable[[BaseException], None]) -> None:
    """Add our hint to an error in a key's or a timer's function, which Tk reports by itself."""
    uses_tk = any("tkinter" in code for code in program_sources(main).values())
    if uses_tk and (tk := tkinter_if_installed()):
        report = tk.Tk.report_callback_exception

        def report_and_explain(root: Any, kind: Any, error: BaseException, trace: Any) -> None:
            report(root, kind, error, trace)
            print_hint(error)

        tk.Tk.report_callback_exception = report_and_explain


def ask_in_a_dialog(prompt: object = "") -> str:
    """Ask for text in a dialog. This replaces input() when there is no console."""
    root = importlib.import_module("tkinter").Tk()
    root.withdraw()
    dialogs = importlib.import_module("tkinter.simpledialog")
    answer: str | None = dialogs.askstring("input()", str(prompt), parent=root)
    root.destroy()
    if answer is None:
        sys.exit()
    print(f"{prompt}{answer}")
    return answer
