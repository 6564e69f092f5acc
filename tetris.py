"""Classroom Tetris. Run  python tetris.py  to play, or add --help.

This file only reads the command line and chooses what to start.
The game itself is in engine/classic.py.
"""

from __future__ import annotations

import importlib
import os
import sys


def find_modules() -> None:
    """Tell Python where our folders are, and add the course if its folder is there."""
    here = os.path.dirname(os.path.abspath(__file__))
    installed = os.path.join(here, "classroom_tetris")  # pip puts gui/, cli/ and the rest in there
    sys.path.insert(0, installed if os.path.isdir(installed) else here)
    # A student's random.py beside this file must not hide Python's own.
    sys.path.insert(0, os.path.dirname(os.__file__))
    try:
        # By name, so that a plain `pyinstaller tetris.py` does not take half of the course along.
        importlib.import_module("course.table")
    except ModuleNotFoundError as error:
        if error.name not in ("course", "course.table"):
            raise


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return the exit status."""
    find_modules()
    from cli import console
    from cli.options import parse
    from common.add_on import ADD_ON
    from common.texts import explain
    from engine.problem import Problem

    arguments = sys.argv[1:] if arguments is None else arguments
    console.prepare()
    try:
        if (status := ADD_ON.take_over(arguments)) is not None:
            return status
        from cli import commands  # only now: a child process would start more slowly

        options = parse(arguments)
        return commands.choose(options)(options)
    except Problem as problem:
        console.complain(explain(problem))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # whoever was reading, such as `head`, has had enough
        console.stop_printing()
        return 0
    finally:
        console.finish()


if __name__ == "__main__":
    sys.exit(main())
