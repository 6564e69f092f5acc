"""`tetris run FILE`: run a Python file as `python FILE` would, with this program's own Python."""

from __future__ import annotations

import builtins
import importlib.util
import linecache
import sys
import traceback
from pathlib import Path
from types import ModuleType, TracebackType
from typing import Callable

from cli.options import Options, allow_only
from course.hints.describe import error_lines
from course.hints.failure import StudentError
from course.hints.for_syntax_errors import explain_syntax
from course.running.call_limits import CallLimits
from course.running.import_context import imports_from
from course.running.load_solution import compile_statements
from course.support.source_files import existing_file, read_source
from engine.problem import Problem


def run_command(options: Options) -> int:
    allow_only(options, [], "run")
    if not options.words:
        raise Problem("needs_file", command="run")
    path = existing_file(Path(options.words[0]))
    return run_file(path, options.words[1:], has_keyboard=sys.stdin is not None)


def run_file(path: Path, arguments: list[str], has_keyboard: bool) -> int:
    """Return the exit status. An error is printed as Python prints it, and then explained."""
    file, source = str(path.resolve()), read_source(path.resolve())
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__, sys.argv = file, [str(path), *arguments]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # the exe has neither
    if not has_keyboard:
        vars(builtins)["input"] = ask_in_a_dialog

    def show_error(kind: object, error: BaseException, trace: TracebackType | None) -> None:
        print_error(error, file, source)

    explain_tk_errors(source, show_error)
    with imports_from(path.resolve().parent, is_first=True):
        try:
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            print_error(error, file, source)
            return 1
    return 0


def print_error(error: BaseException, file: str, source: str) -> None:
    """Print the traceback from the student's first frame on, and then a hint."""
    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename != file:
        trace = trace.tb_next  # the frames before the student's are ours, or Tk's
    sys.stdout.flush()
    traceback.print_exception(type(error), error, trace)
    if isinstance(error, SyntaxError) and error.filename == file:
        hint, facts = explain_syntax(error, source)
        explained = StudentError(hint, error.lineno or 0, facts=facts)
    else:
        explained = CallLimits(file, source, compile_statements(source, file)[1]).translate(error)
    explained.message = ""  # the traceback has just shown it
    print("", *error_lines(explained, Path(file)), sep="\n", file=sys.stderr)


def explain_tk_errors(source: str, show_error: Callable[..., None]) -> None:
    """Send errors in key and timer callbacks to `show_error`. Tk would report them itself."""
    if "tkinter" in source and importlib.util.find_spec("_tkinter"):
        importlib.import_module("tkinter").Tk.report_callback_exception = staticmethod(show_error)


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
