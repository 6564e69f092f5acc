"""How soon the exe's window is up, and how soon it makes a student's files (Linux)."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Iterator

from tools import build_exe, outside, wine
from tools.environment import ROOT
from tools.made_up_class import solution


def default_build(is_windows: bool) -> Path:
    """Build the game as a plain `pyinstaller` command does."""
    places = [
        "--specpath=build/default",
        "--distpath=build/default",
        "--workpath=build/default/work",
    ]
    arguments = ["--clean", "--onefile", "--windowed", "--name=plain", *places, "tetris.py"]
    build_exe.pyinstaller(arguments, wine.EXE_PYTHON if is_windows else None)
    return ROOT / "build" / "default" / ("plain.exe" if is_windows else "plain")


def seconds_to_window(command: list[str], environment: dict[str, str]) -> float:
    began, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen(
        [*command, "--json"], env=environment, stdout=pipe, stderr=pipe
    ) as process:
        window = outside.wait_for_window(process)
        seconds = time.perf_counter() - began
        outside.focus(window)
        outside.final_state(process)
    return seconds


def compare(system: str, starter: list[str], files: list[Path], environment: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as home:
        environment = {**environment, "TETRIS_HOME": home}
        rounds = [
            [seconds_to_window([*starter, str(f)], environment) for f in files] for _ in range(9)
        ]
    ours, plain = (median(times) for times in zip(*rounds))
    sizes = [f"{file.stat().st_size / 1e6:.1f} MB" for file in files]
    figures = f"{sizes[0]}, {ours:.2f} s; default build {sizes[1]}, {plain:.2f} s"
    return f"exe to window, {system}: {figures}; ratio {ours / plain:.2f}"


def compare_under_wine(files: list[Path]) -> str:
    with wine.wine_prefix(wine.WORK / "prefix") as environment:
        return compare("Wine", ["wine"], files, environment)


def handing_in() -> Iterator[str]:
    """Time the commands that make a student's files, beside a check, all with the Linux exe."""
    exe = build_exe.build(windows=False, win7=False, folder=False)
    commands = {"check": [], "exe": ["--out", "game"], "report": ["--out", "report.docx"]}

    def seconds(name: str) -> float:
        began = time.perf_counter()
        command = [str(exe), "lab", name, "mine.py", *commands[name]]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mine.py").write_text(solution(), encoding="utf-8")
        rounds = [list(map(seconds, commands)) for _ in range(7)]
    check, *others = (median(times) for times in zip(*rounds))
    for name, own in zip(list(commands)[1:], others):
        yield f"lab {name}: {own:.2f} s; lab check {check:.2f} s; ratio {own / check:.1f}"


def exes() -> Iterator[str]:
    files = [build_exe.build(windows=False, win7=False, folder=False), default_build(False)]
    yield compare("Linux", [], files, dict(os.environ))
    files = [build_exe.build(windows=True, win7=False, folder=False), default_build(True)]
    yield compare_under_wine(files)
