"""`tetris run FILE`: run a Python file as `python FILE` would, with this program's own Python."""

from __future__ import annotations

import ast
import builtins
import importlib
import linecache
import os
import runpy
import sys
import traceback
from contextlib import nullcontext, suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import CodeType, ModuleType, TracebackType
from typing import Any, Callable, NamedTuple

from cli.options import Options, allow_only, use_language
from common.programs import project_file
from common.source import line_of
from common.texts import text
from course.checker.call_limits import CallLimits
from course.checker.consoles import lacks_console, own_console
from course.checker.load_solution import compile_statements, hide_the_exe, syntax_error
from course.checker.program_files import (
    OUR_NAMES,
    has_own_engine,
    module_file,
    program_sources,
    take_out_modules,
    tree_of,
)
from course.checker.stand_ins import tkinter_if_installed
from course.hints import describe
from course.hints.choose_for_windows import silent_window_mistake, wrong_handler
from course.hints.failure import StudentError, failure_of
from course.support import AS_PYTHON
from course.support.source_files import existing_file, read_source
from engine.problem import Problem

OURS = ("course.checker.", "course.lab.")  # their frames are left out of a traceback
OUR_FOLDER = str(project_file("common").parent)
LOADED_AT_START = {  # Python has these before it runs a file, so no file can replace them
    "__main__", "abc", "codecs", "encodings", "genericpath", "io", "ntpath", "os", "posixpath",
    "site", "stat", "zipimport", *sys.builtin_module_names,
}  # fmt: skip
LIBRARIES = (
    os.path.dirname(os.__file__),
    *[os.path.join(OUR_FOLDER, name, "") for name in OUR_NAMES - {"tests", "examples"}],
)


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
    file = os.path.abspath(path)
    source = read_source(Path(file))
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


def act_as_python(arguments: list[str]) -> int:
    """Do what `python` does with these arguments. In the exe, sys.executable is the exe itself."""
    use_language(None)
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
        while trace and is_our_frame(trace):
            trace = trace.tb_next
        last = trace
        while last and last.tb_next and not is_our_frame(last.tb_next):
            last = last.tb_next
        if last and isinstance(error, OSError):  # the rest is our confinement, if there is any
            last.tb_next = None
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


def is_our_frame(trace: TracebackType) -> bool:
    return str(trace.tb_frame.f_globals.get("__name__")).startswith(OURS)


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


# Make this process look like a Python that has just started.


def become_plain_python(main: Path, first_folder: str, arguments: list[str]) -> dict[str, Any]:
    """Set up sys.path, sys.argv and the modules. Return the global names of a new __main__."""
    uses_our_engine = not has_own_engine(main, list(ast.walk(tree_of(main))))
    hidden = OUR_NAMES - {"engine"} if uses_our_engine else OUR_NAMES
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


# Explain why a whole program has failed, at the right line of the right file.


class Explanation(NamedTuple):
    """Where a program has failed, and what to tell its author."""

    file: str
    line: int
    lines: list[str]  # the place, Python's message and the hint


def is_students_file(file: str, main: Path) -> bool:
    """Return whether a file lies in the program's folder, and is neither ours nor a library's."""
    is_library = file.startswith((*LIBRARIES, "<")) or "site-packages" in file
    folder = os.path.join(os.path.realpath(main.parent), "")
    is_beside = os.path.isabs(file) and os.path.realpath(file).startswith(folder)
    return file == str(main) or (is_beside and not is_library)


def explain_run(error: BaseException | None, main: Path) -> Explanation | None:
    """Explain an error, or without one a mistake that makes a program end at once."""
    if error:
        return explanation(*find_error(error, main), main)
    if "tkinter" in sys.modules:
        for path, source in program_sources(main).items():
            if mistake := silent_window_mistake(source):
                return explanation(str(path), mistake, main)
    return None


def find_error(error: BaseException, main: Path) -> tuple[str, StudentError]:
    if isinstance(error, SyntaxError) and is_students_file(file := error.filename or "", main):
        return file, syntax_error(error, read_source(Path(file)))
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [file for file in reversed(files) if is_students_file(file, main)]
    if not own:
        for path, source in program_sources(main).items():
            if mistake := wrong_handler(error, source):
                return str(path), mistake
    for file in dict.fromkeys([*own, str(main)]):  # pass over a file in which only given code ran
        source = read_source(Path(file))
        found = CallLimits(file, source, compile_statements(source, file)[1]).translate(error)
        if found.line:
            break
    return file, found


def explanation(file: str, error: StudentError, main: Path) -> Explanation:
    facts = {"line": error.line, "source": line_of(file, error.line).strip()[:200]}
    place = text("lab.line", **facts)
    if file != str(main):
        place = text("lab.line_in", file=os.path.basename(file), **facts)
    message = " ".join(error.message.split())
    hint = describe.hint(failure_of(error, file))
    return Explanation(file, error.line, [place, message, hint] if message else [place, hint])
