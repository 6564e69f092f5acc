"""`tetris run FILE`: run a Python file as `python FILE` would, with this program's own Python."""

from __future__ import annotations

import builtins
import importlib
import linecache
import os
import runpy
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable

from cli.options import Options, allow_only
from course.hints.choose_for_syntax_errors import explain_syntax
from course.hints.describe import error_lines
from course.hints.failure import StudentError
from course.running.call_limits import CallLimits
from course.running.load_solution import compile_statements
from course.running.plain_python import become_plain_python
from course.running.quiet_windows import tkinter_if_installed
from course.support.arguments import AS_PYTHON
from course.support.source_files import existing_file, read_source
from engine.problem import Problem


def run_command(options: Options) -> int:
    allow_only(options, [], "run")
    if not options.words:
        raise Problem("needs_file", command="run")
    path = existing_file(Path(options.words[0]))
    return run_file(path, options.words[1:], has_keyboard=sys.stdin is not None)


def run_file(path: Path, arguments: list[str], has_keyboard: bool) -> int:
    """Run a file as __main__, and return the exit status."""
    file, source = os.path.abspath(path), read_source(Path(os.path.abspath(path)))
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    explain_tk_errors(file, source)
    names = become_plain_python(path.resolve(), str(path.resolve().parent), [str(path), *arguments])
    names.update(__file__=file, __cached__=None)
    if not has_keyboard:
        vars(builtins)["input"] = ask_in_a_dialog
    return run_main(
        lambda: exec(compile(source, file, "exec", dont_inherit=True), names), file, source
    )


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
        return run_main(lambda: exec(rest[0], names), "<string>", rest[0])
    return run_main(lambda: runpy.run_module(rest[0], None, "__main__", alter_sys=True), "", "")


def run_main(program: Callable[[], object], file: str, source: str) -> int:
    """Run a program. Hand an error to sys.excepthook, as Python does, and then add our hint."""
    try:
        program()
    except SystemExit:
        raise
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():  # leave out our own frames
            trace = trace.tb_next
        with suppress(Exception):
            sys.stdout.flush()
        has_own_hook = sys.excepthook is not sys.__excepthook__
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        if isinstance(error, KeyboardInterrupt):
            return 130
        if file and not has_own_hook:
            print_hint(error, file, source)
        return 1
    return 0


def print_hint(error: BaseException, file: str, source: str) -> None:
    """Print the student's line and a hint, under the traceback."""
    with suppress(Exception):  # their files may have replaced a module that choosing a hint needs
        if isinstance(error, SyntaxError) and error.filename == file:
            hint, facts = explain_syntax(error, source)
            explained = StudentError(hint, error.lineno or 0, facts=facts)
        else:
            given_lines = compile_statements(source, file)[1]
            explained = CallLimits(file, source, given_lines).translate(error)
        explained.message = ""  # the traceback has just shown it
        print("", *error_lines(explained, Path(file)), sep="\n", file=sys.stderr)


def explain_tk_errors(file: str, source: str) -> None:
    """Add our hint to an error in a key's or a timer's function, which Tk reports by itself."""
    if "tkinter" in source and (tk := tkinter_if_installed()):
        report = tk.Tk.report_callback_exception

        def report_and_explain(root: Any, kind: Any, error: BaseException, trace: Any) -> None:
            report(root, kind, error, trace)
            print_hint(error, file, source)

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
