"""Check files, each in a child process of its own, so that none can disturb another."""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from concurrent.futures.thread import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Iterator

from common.programs import own_command
from engine.matches.modes import SEVEN
from engine.problem import Problem
from lab.failure import Failure
from lab.student import read_source

TIMEOUT_SECONDS = 2.5  # seconds without a new result before the child is stopped
START_TIMEOUTS = 12  # times as long, for it to start on a slow machine
MAX_FILES = 2000
ENDINGS = (".py", ".py.txt")  # Notepad likes to add .txt


@dataclass
class Report:
    """The result of checking one file."""

    file: Path
    statuses: dict[str, str] = field(default_factory=dict)  # "pass", "fail" or "missing"
    failures: dict[str, Failure] = field(default_factory=dict)
    load_failure: Failure | None = None
    problem: Problem | None = None  # the file could not even be read
    has_memory_limit: bool = True

    @property
    def passed(self) -> int:
        return list(self.statuses.values()).count("pass")


def check_file(path: Path) -> Report:
    report = Report(path)
    try:
        read_source(path)
    except Problem as problem:
        report.problem = problem
    while not (report.problem or report.load_failure) and len(report.statuses) < len(SEVEN):
        check_remaining(report)
    report.statuses = {name: report.statuses.get(name, "fail") for name in SEVEN}
    return report


def check_remaining(report: Report) -> None:
    """Run a child. If it hangs or dies, the function at hand fails and the rest are left to do."""
    remaining = [name for name in SEVEN if name not in report.statuses]
    results = {name: (status, data) for name, status, data in run_child(report.file, remaining)}
    report.has_memory_limit = results.get("limits") != ("fail", None)
    for name in ["load", *remaining]:
        status, data = results.get(name, ("fail", Failure("stopped").to_data()))
        failure = Failure.from_data(data) if data else None
        if name == "load":
            report.load_failure = failure
        else:
            report.statuses[name] = status
            report.failures.update({name: failure} if failure else {})
        if name not in results or report.load_failure:
            return


def run_child(path: Path, functions: list[str]) -> list[Any]:
    """It works in an empty folder, with no keyboard, and whatever it prints goes nowhere."""
    nowhere = subprocess.DEVNULL
    folder = tempfile.mkdtemp(prefix="tetris-lab-")
    try:
        results, desk = Path(folder, "results"), Path(folder, "desk")
        results.touch()
        desk.mkdir()
        command = [*own_command(), "lab", "--lab-worker", os.path.abspath(path), str(results)]
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        with subprocess.Popen(
            command + functions,
            cwd=desk,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            creationflags=flags,
            start_new_session=True,
        ) as child:
            try:
                wait_while_it_progresses(child, results)
            finally:
                end_with_its_children(child)
        *whole_lines, _ = results.read_text(encoding="ascii").split("\n")
        return [json.loads(line) for line in whole_lines]
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # Windows cannot delete a folder that is in use


def end_with_its_children(child: subprocess.Popen[bytes]) -> None:
    """On Windows they are in the child's job, which ends with it. Elsewhere, in its group."""
    child.kill()
    if sys.platform != "win32":
        with suppress(OSError):  # none is left
            os.killpg(child.pid, signal.SIGKILL)


def wait_while_it_progresses(child: subprocess.Popen[bytes], results: Path) -> None:
    size = rounds = 0
    while True:
        try:
            child.wait(TIMEOUT_SECONDS)
            return
        except subprocess.TimeoutExpired:
            rounds, size_before, size = rounds + 1, size, len(results.read_bytes())
            if size == size_before and (size > 0 or rounds >= START_TIMEOUTS):
                return


def check_files(paths: list[Path]) -> Iterator[Report]:
    """Yield the reports in order, checking several files at a time."""
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        yield from pool.map(check_file, paths)


def find_files(places: list[Path]) -> list[Path]:
    """Return the given files, and the Python files in and under the given folders."""
    found: list[Path] = []
    for place in places:
        if os.path.isdir(place):
            count = len(found)
            for path in files_under(place):
                found.append(path)
                if len(found) > MAX_FILES:
                    raise Problem("too_many_files", file=place, most=MAX_FILES)
            if len(found) == count:
                raise Problem("no_python_files", file=place)
        else:
            found.append(existing_file(place))
    return list(dict.fromkeys(found))


def existing_file(path: Path) -> Path:
    for candidate in (path, Path(f"{path}.txt")):
        if os.path.exists(candidate):
            return candidate
    raise Problem("no_such_file", file=path)


def files_under(top: Path) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = sorted(name for name in subfolders if is_handed_in(Path(folder, name)))
        for name in sorted(names):
            if name.lower().endswith(ENDINGS) and not name.startswith("."):
                yield Path(folder, name)


def is_handed_in(folder: Path) -> bool:
    """Editors, zip programs and virtual environments leave folders that are nobody's work."""
    is_litter = folder.name.startswith(".") or folder.name in ("__pycache__", "__MACOSX")
    return not is_litter and not os.path.exists(folder / "pyvenv.cfg")
