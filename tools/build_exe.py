"""Build the game as one file, dist/tetris or dist/tetris.exe."""

from __future__ import annotations

import argparse
import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from tools import wine
from tools.environment import ROOT, need, own_python

MAX_BYTES = 14_000_000
IS_NEW_ENOUGH = sys.version_info[:2] >= tuple(map(int, wine.EXE_PYTHON.split(".")))
TOO_OLD = f"""\
This is Python {sys.version.split()[0]}, and the exe needs {wine.EXE_PYTHON} or later.
The exe runs students' files with the Python that built it, and would give 0 to newer syntax.
Run this command with a newer Python. On Linux, installing micromamba is enough: it fetches one.
The builds with --game-only and --win7 do not need a newer Python."""


def fetches_python() -> bool:
    """Return whether a build for this system uses conda-forge's Python instead of this one."""
    return not IS_NEW_ENOUGH and sys.platform == "linux" and bool(shutil.which("micromamba"))


def linux_python() -> str:
    """Return a Python from conda-forge that has PyInstaller in it."""
    folder = ROOT / "build" / "linux-python"
    python, stamp = str(folder / "bin" / "python"), folder / "installed.txt"
    # The default Tk has no Xft, so it draws jagged letters and no Chinese.
    packages = [f"python={wine.EXE_PYTHON}", "tk=8.6.*=xft*"]
    pins = wine.pins_of(*wine.EXE_PACKAGES)
    recipe = f"{packages} and {pins} in {folder}"  # conda's files work at one path only
    if not (stamp.exists() and stamp.read_text(encoding="utf-8") == recipe):
        print(f"Fetching Python {wine.EXE_PYTHON} for Linux ...", flush=True)
        wine.fetch_from_conda(folder, packages)
        use_system_time_zones(folder)
        subprocess.run([python, "-m", "pip", "install", "-q", *pins], check=True)
        stamp.write_text(recipe, encoding="utf-8")
    return python


def use_system_time_zones(folder: Path) -> None:
    """Make zoneinfo look in /usr/share. conda's own folder is not there when the exe runs."""
    for path in folder.glob(f"lib/python{wine.EXE_PYTHON}/_sysconfigdata__*.py"):
        conda_zones = bytes(folder / "share" / "zoneinfo")
        path.write_bytes(path.read_bytes().replace(conda_zones, b"/usr/share/zoneinfo"))


def pyinstaller(arguments: list[str], wine_python: str | None) -> None:
    """Run PyInstaller here or, given a Python version, under Wine."""
    os.environ["PYTHONNODEBUGRANGES"] = "1"  # smaller code; the exe has no source to point into
    if wine_python:
        status, log = wine.run_python(wine_python, ["-m", "PyInstaller", "-y", *arguments])
    else:
        python = linux_python() if fetches_python() else own_python()
        command = [python, "-m", "PyInstaller", "-y", *arguments]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
        status, log = done.returncode, done.stdout + done.stderr
    if status or "Library not found" in log:  # that warning means an exe that will not start
        sys.exit(f"{log}\nThe build failed.")


def check_prerequisites(is_under_wine: bool, is_for_windows_7: bool, game_only: bool) -> None:
    if is_under_wine:
        if sys.platform != "linux":
            sys.exit("A Windows exe is built on Windows, or on Linux under Wine.")
        need("wine", "sudo apt install wine wine64")
        return
    if is_for_windows_7 and sys.version_info[:2] != (3, 8):
        sys.exit(
            "Windows 7 needs Python 3.8. Install it, and run: py -3.8 tools/build_exe.py --win7"
        )
    if fetches_python():
        if not ctypes.util.find_library("Xft"):
            sys.exit("Xft is missing. Install it with: sudo apt install libxft2")
    elif not (IS_NEW_ENOUGH or is_for_windows_7 or game_only):
        sys.exit(TOO_OLD)
    elif not importlib.util.find_spec("_tkinter"):
        sys.exit("tkinter is missing. Install it with: sudo apt install python3-tk")
    if sys.platform == "linux":
        need("objdump", "sudo apt install binutils")


def build(windows: bool, win7: bool, folder: bool, game_only: bool = False) -> Path:
    is_under_wine = (windows or win7) and sys.platform != "win32"
    check_prerequisites(is_under_wine, win7, game_only)
    flavour = "win7" if win7 else "windows" if is_under_wine else "native"
    variants = [name for name, is_on in [("--folder", folder), ("--game-only", game_only)] if is_on]
    dist = Path("dist", "win7" if win7 else "", "game-only" if game_only else "")
    work = Path("build", flavour + "".join(variants))
    arguments = ["--clean", "--distpath", str(dist), "--workpath", str(work), "tools/tetris.spec"]
    version = ("3.8" if win7 else wine.EXE_PYTHON) if is_under_wine else None
    print("Building; this takes a minute or two ...", flush=True)
    pyinstaller([*arguments, "--", *variants] if variants else arguments, version)

    name = "tetris.exe" if is_under_wine or sys.platform == "win32" else "tetris"
    shutil.copy(ROOT / work / "tetris" / "LICENSES.txt", ROOT / dist / f"{name}.LICENSES.txt")
    return ROOT / dist / ("tetris-folder" if folder else "") / name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--windows", action="store_true", help="on Linux: build under Wine")
    parser.add_argument("--win7", action="store_true", help="with Python 3.8, into dist/win7")
    parser.add_argument("--folder", action="store_true", help="a folder instead of one file")
    parser.add_argument("--game-only", action="store_true", help="no course; into dist/game-only")
    options = parser.parse_args()
    exe = build(options.windows, options.win7, options.folder, options.game_only)
    files = [path for path in exe.parent.rglob("*") if path.is_file()] if options.folder else [exe]
    size = sum(path.stat().st_size for path in files)
    print(f"{exe.relative_to(ROOT)}  {size / 1e6:.2f} MB in {len(files)} file(s)")
    print(f"SHA-256  {hashlib.sha256(exe.read_bytes()).hexdigest()}")
    if size > MAX_BYTES and not options.folder:
        print(f"That is more than the {MAX_BYTES / 1e6} MB that it should be.")


if __name__ == "__main__":
    main()
