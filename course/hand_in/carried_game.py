"""Start the student's game that this exe carries, and show nothing of our own."""

from __future__ import annotations

import importlib
import json
import os
import stat
import sys
import zipfile
import zlib
from contextlib import nullcontext, suppress
from pathlib import Path

from cli import console
from cli.options import use_language
from common.files import file_errors
from common.launch import launch
from common.programs import project_file
from common.saved.store import data_folder
from common.writing import write_bytes
from course.checker.consoles import lacks_console, own_console, terminal_command
from course.checker.run_script import PLAIN, Explanation, Hooks, run_file
from course.support import CARRIED_GAME

CARRIED_LIST = ".carried.json"  # in the game's folder: the checksum of each file as it was carried
IN_A_TERMINAL = "TETRIS_IN_A_TERMINAL"


class ErrorDialogs(Hooks):
    """Shows each different error once, since there is no console to print it in."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.shown: set[tuple[str, int]] = set()

    def on_error(self, error: BaseException | None, explanation: Explanation) -> None:
        if explanation[:2] not in self.shown:
            self.shown.add((explanation.file, explanation.line))
            root = importlib.import_module("tkinter").Tk()
            root.withdraw()
            dialogs = importlib.import_module("tkinter.messagebox")
            dialogs.showerror(self.title, "\n\n".join(explanation.lines), parent=root)
            root.destroy()


def start_game(arguments: list[str]) -> int:
    with zipfile.ZipFile(project_file(CARRIED_GAME)) as archive:
        about = json.loads(archive.comment)
        use_language(about["language"])
        if about["is_console"] and is_output_lost() and sys.platform == "linux":
            os.environ.update({IN_A_TERMINAL: "1", "PYINSTALLER_RESET_ENVIRONMENT": "1"})
            return launch([*terminal_command(), sys.executable]).wait()
        folder = Path(os.path.abspath(data_folder()), "games", about["id"])
        with file_errors(folder):
            unpack(archive, folder)
    main = folder / about["main"]
    os.chdir(main.parent)
    if about["is_console"]:
        with own_console() if lacks_console() or IN_A_TERMINAL in os.environ else nullcontext():
            return run_file(main, arguments, has_keyboard=True)
    if sys.stdout is console.unseen:  # or we would show all that was printed, at the end
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    hooks = ErrorDialogs(main.stem) if is_output_lost() else PLAIN
    return run_file(main, arguments, has_keyboard=False, hooks=hooks)


def is_output_lost() -> bool:
    """Return whether we were started by a double click, with no terminal, pipe or file."""
    if sys.platform == "win32":
        return lacks_console()
    mode = os.fstat(1).st_mode
    return not (os.isatty(1) or stat.S_ISFIFO(mode) or stat.S_ISREG(mode))


def unpack(archive: zipfile.ZipFile, folder: Path) -> None:
    """Bring a folder up to date. A data file that the game has written, such as a score, stays."""
    carried = {item.filename: item.CRC for item in archive.infolist() if not item.is_dir()}
    for name in set(archive.namelist()) - set(carried):
        (folder / name).mkdir(parents=True, exist_ok=True)
    before: dict[str, int] = {}
    with suppress(OSError, ValueError, KeyError):
        before = json.loads((folder / CARRIED_LIST).read_bytes())["files"]
    for name in {**before, **carried}:
        path = folder / name
        present = zlib.crc32(path.read_bytes()) if path.is_file() else None
        is_code = name.lower().endswith((".py", ".pyw", ".py.txt"))
        if present == carried.get(name) or not (is_code or present in (None, before.get(name))):
            continue
        if name in carried:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_bytes(path, archive.read(name))
        else:
            path.unlink()
    write_bytes(folder / CARRIED_LIST, json.dumps({"version": 1, "files": carried}).encode())
