"""A Windows Python under Wine, for building and testing the Windows exe on Linux."""

from __future__ import annotations

import ctypes
import json
import os
import select
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from tools.display import display
from tools.environment import REQUIREMENTS, ROOT, need, own_python

WORK = ROOT / "build" / "wine"
EXE_PYTHON = "3.13"  # the exe runs students' files, so it must know the syntax of their Python
EXE_PACKAGES = ("pyinstaller", "xlrd", "xlutils", "xlwt")  # what a build needs
MAX_SILENT_SECONDS = 600
# pip looks at this system, not the target, to decide on these, so they are named.
WINDOWS_PACKAGES = ["pefile", "pywin32-ctypes", "colorama"]
OLD_PYTHON_PACKAGES = ["importlib-metadata<8.6", "zipp<3.21", "setuptools<75.4", "packaging<25"]
ADDR_NO_RANDOMIZE = 0x0040000


def windows_path(path: Path) -> str:
    return f"Z:{path.resolve()}"


@contextmanager
def wine_prefix(folder: Path) -> Iterator[dict[str, str]]:
    """Yield the environment of a Windows 10 kept in this folder. Afterwards, shut it down."""
    need("wine", "sudo apt install wine wine64")
    # With random addresses, about one of Wine's processes in 4,000 has its heap where Windows keeps
    # its shared data, and fails to start. The programs that we start inherit this setting.
    ctypes.CDLL(None).personality(ADDR_NO_RANDOMIZE)
    with display() as has_display:
        if not has_display:
            sys.exit("Wine needs a display. Install one with: sudo apt install xvfb")
        environment = {
            **os.environ,
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "LC_ALL": "C.UTF-8",
            # Without winedbg a crash ends the process, and opens no dialog that nobody sees.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d",
        }
        folder.mkdir(parents=True, exist_ok=True)
        try:
            if not (folder / "drive_c").exists():
                run(["wineboot", "-i"], environment)
                run(["winecfg", "-v", "win10"], environment)
                subprocess.call(["wineserver", "-w"], env=environment)
            keep_running(environment)
            yield environment
        finally:
            subprocess.call(["wineserver", "-k"], env=environment)  # this prefix's server only
            subprocess.call(["wineserver", "-w"], env=environment)  # or it takes the next one along


def keep_running(environment: dict[str, str]) -> None:
    """Keep Wine up between programs, or each would wait for it. It must not inherit a pipe."""
    nowhere = subprocess.DEVNULL
    for command in (["wineserver", "-p120"], ["wine", "cmd", "/c", "exit"]):
        subprocess.run(command, env=environment, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def run(command: list[str], environment: dict[str, str], is_shown: bool = False) -> tuple[int, str]:
    """Return a Windows program's exit status and output. Under Wine that must go to a pipe."""
    output = b""
    with subprocess.Popen(
        ["wine", *command],
        env=environment,
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for data in output_of(process):
            output += data
            if is_shown:
                os.write(1, data)
    return process.returncode, output.decode("utf-8", "replace")


def output_of(process: subprocess.Popen[bytes]) -> Iterator[bytes]:
    """Yield what a process prints until it ends, even if a child of it still holds the pipe."""
    assert process.stdout
    pipe, silent_seconds = process.stdout.fileno(), 0
    while silent_seconds < MAX_SILENT_SECONDS:
        has_ended = process.poll() is not None
        if select.select([pipe], [], [], 1)[0]:
            if not (data := os.read(pipe, 65536)):
                return
            silent_seconds = 0
            yield data
        elif has_ended:
            return
        else:
            silent_seconds += 1
    process.kill()
    yield f"\nStopped: it has printed nothing for {MAX_SILENT_SECONDS} seconds.\n".encode()


def windows_python(version: str) -> Path:
    """Return the folder of a Windows Python from conda-forge that has our tools in it."""
    folder = WORK / f"python{version}"
    if version == "3.8":
        pins = pins_of(*EXE_PACKAGES) + WINDOWS_PACKAGES + OLD_PYTHON_PACKAGES
    else:
        for_tests = ("pytest==", "hypothesis", "openpyxl", "python-docx")
        pins = pins_of(*EXE_PACKAGES, *for_tests) + WINDOWS_PACKAGES
    stamp = folder / "installed.txt"
    recipe = f"{pins} with the original _tkinter.pyd"
    if stamp.exists() and stamp.read_text() == recipe:
        return folder
    print(f"Fetching Python {version} for Windows ...", flush=True)
    fetch_from_conda(folder, ["--platform", "win-64", f"python={version}", "tk=8.6"])
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Windows cannot tell it from Lib
    restore_tkinter(folder)
    (folder / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # optional, and it crashes in Wine 8
    target = ["--platform", "win_amd64", "--python-version", version, "--only-binary=:all:"]
    place = ["--no-compile", "--upgrade", "--target", str(folder / "Lib" / "site-packages")]
    subprocess.run([own_python(), "-m", "pip", "install", "-q", *target, *place, *pins], check=True)
    stamp.write_text(recipe)
    return folder


def pins_of(*tools: str) -> list[str]:
    return [pin for pin in REQUIREMENTS.read_text().split("\n") if pin.startswith(tools)]


def fetch_from_conda(folder: Path, arguments: list[str]) -> None:
    """Make this folder afresh, with packages from conda-forge and their licences."""
    need("micromamba", "conda install -c conda-forge micromamba (or see mamba.readthedocs.io)")
    shutil.rmtree(folder, ignore_errors=True)
    create = ["micromamba", "create", "-q", "-y", "-p", str(folder), "-c", "conda-forge"]
    if subprocess.call([*create, *arguments]):
        sys.exit("micromamba could not fetch Python from conda-forge. Is there a network?")
    keep_licences(folder)


def restore_tkinter(folder: Path) -> None:
    """Undo micromamba's edit of _tkinter.pyd.

    It writes the install path into the file. A long path shifts the rest of the file, and Python
    then crashes as it starts Tcl. The untouched file finds Tcl at any path.
    """
    (listing,) = (folder / "conda-meta").glob("python-3*.json")
    package = Path(json.loads(listing.read_text(encoding="utf-8"))["extracted_package_dir"])
    (folder / "DLLs" / "_tkinter.pyd").unlink()  # it may be a hard link into conda's cache
    shutil.copy(package / "DLLs" / "_tkinter.pyd", folder / "DLLs")


def keep_licences(folder: Path) -> None:
    """conda leaves licence texts in its cache. Put each beside its package's list of files."""
    for listing in (folder / "conda-meta").glob("*.json"):
        package = json.loads(listing.read_text(encoding="utf-8"))
        files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
        plain = [path for path in files if path.suffix.lower() not in (".docx", ".rtf")]
        texts = [path.read_bytes() for path in plain if path.is_file()]
        listing.with_suffix(".licence").write_bytes(b"\n".join(texts))


def run_python(version: str, arguments: list[str], is_shown: bool = False) -> tuple[int, str]:
    folder = windows_python(version)
    with wine_prefix(WORK / f"prefix{os.environ.get('TEST_HALF', '')}") as environment:
        environment["WINEPATH"] = windows_path(folder / "Library" / "bin")
        return run([str(folder / "python.exe"), "-u", *arguments], environment, is_shown)


if __name__ == "__main__":  # python -m tools.wine -m pytest
    sys.exit(run_python(EXE_PYTHON, sys.argv[1:], is_shown=True)[0])
