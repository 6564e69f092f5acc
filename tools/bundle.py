"""What tetris.spec needs: what to leave out of the exe, and its icon, version and licences."""

from __future__ import annotations

import importlib.metadata
import json
import pkgutil
import shutil
import struct
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path, PurePosixPath

from common import VERSION
from course.support.our_files import ARCHIVE, file_names
from course.support.student_modules import NOT_IN_EXE
from gui.widgets.icon import icon_squares

ROOT = Path(__file__).resolve().parent.parent
GAME_FILES = {"engine": "*.py"}  # read as text
COURSE_FILES = {
    "course/assignment/templates": "*.py",
    "engine/computer": "drops.py",
    "examples": "one_file.py",
    "examples/players": "*.py",
    "course/submissions": "*.txt",
    "course/languages": "*.txt",
}
if any((ROOT / "common" / "languages").glob("*.txt")):  # somebody has added a language
    GAME_FILES["common/languages"] = "*.txt"
IS_FOR_WINDOWS_7 = sys.platform == "win32" and sys.version_info < (3, 9)
C_RUNTIME = {"ucrtbase.dll", "vcruntime140.dll", "api-ms-win-crt-runtime-l1-1-0.dll"}

# A one-file exe unpacks its libraries at every start, so each one left out makes it quicker.
TEST_MODULES = ("_test", "_xx", "xx", "_ctypes_test", "__phello", "__hello", "antigravity")
TCL_ENCODINGS = {"cp936", "cp1252", "gb2312", "gb2312-raw", "euc-cn", "symbol"}
UNUSED_TCL = ("tzdata", "msgs", "demos", "images", "http", "opt0.", "tcltest", "tdbc", "sqlite")
# Every Linux desktop has these, and its own fontconfig is the one that understands its fonts.
# libexpat is bundled, because the desktop's may be too old for our Python's pyexpat.
DESKTOP_LIBRARIES = (
    "libX11.", "libXau.", "libXdmcp.", "libXext.", "libXrender.", "libxcb.", "libbsd.", "libmd.",
    "libfontconfig.", "libfreetype.", "libpng", "libbrotli", "libuuid.", "libz.",
)  # fmt: skip


def course_modules() -> list[str]:
    """Return the course's modules. They are imported by name, so PyInstaller cannot find them."""
    files = [
        path.relative_to(ROOT).with_suffix("") for path in (ROOT / "course").rglob("[a-z]*.py")
    ]
    names = sorted(".".join(path.parts) for path in files)
    return [name for name in names if sys.platform == "win32" or "windows" not in name]


def standard_modules() -> list[str]:
    """Return this Python's standard modules with their submodules, apart from NOT_IN_EXE."""
    home = Path(sysconfig.get_path("stdlib"))
    names = [
        each.name
        for each in pkgutil.iter_modules([str(home / "lib-dynload"), str(home.parent / "DLLs")])
    ]
    for module in pkgutil.iter_modules([str(home)]):
        files = (
            (home / module.name).rglob("*.py")
            if module.ispkg and module.name not in NOT_IN_EXE
            else []
        )
        names += [
            module.name,
            *[".".join(f.relative_to(home).with_suffix("").parts) for f in files],
        ]
    return sorted(name for name in names if is_bundled(name))


def is_bundled(name: str) -> bool:
    top, *rest = name.split(".")
    is_left_out = top in NOT_IN_EXE or top.startswith(TEST_MODULES) or top == "sitecustomize"
    return not is_left_out and not {"test", "tests", "__init__", "__main__"} & set(rest)


def is_needed(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.suffix == ".enc":
        return path.stem in TCL_ENCODINGS
    if path.as_posix() == "_tk_data/msgs/zh_cn.msg":  # the words of Tk's own file dialog
        return sys.platform == "linux"
    if path.parts[0].startswith(("_tcl_data", "_tk_data", "tcl8")):
        return not any(part.startswith(UNUSED_TCL) for part in path.parts)
    if path.name.startswith(("api-ms-win-", "ucrtbase")):
        return IS_FOR_WINDOWS_7
    return path.suffix == ".dll" or not path.name.startswith(DESKTOP_LIBRARIES)


def write_guide(folder: Path) -> Path:
    """Pack the pages and the source that the guide shows. The exe compresses the whole of it."""
    with zipfile.ZipFile(folder / ARCHIVE, "w", strict_timestamps=False) as archive:
        for name in file_names():
            archive.write(ROOT / name, name)
    return folder / ARCHIVE


def check_c_runtime(names: list[str]) -> None:
    """Stop a build for Windows 7 that lacks the C runtime. Windows 10 has its own."""
    missing = C_RUNTIME - {name.lower() for name in names}
    if IS_FOR_WINDOWS_7 and missing:
        sys.exit(
            f"The exe would not start on Windows 7 without {', '.join(sorted(missing))}. "
            "Put the Windows SDK's folder Redist/ucrt/DLLs/x86 (or x64) on PATH."
        )


def icon_picture(size: int) -> bytes:
    """Return one size of an .ico file: a bitmap from the bottom row up, and an empty mask."""
    rows = [[b""] * size for _ in range(size)]
    for colour, (left, top, right, bottom) in icon_squares(size):
        for row in rows[top:bottom]:
            row[left:right] = [bytes.fromhex(colour[1:])[::-1] + b"\xff"] * (right - left)
    header = struct.pack("<IiiHH24x", 40, size, 2 * size, 1, 32)
    mask = bytes(size * 4 * ((size + 31) // 32))
    return header + b"".join(b"".join(row) for row in reversed(rows)) + mask


def icon_file() -> bytes:
    pictures = {size: icon_picture(size) for size in (16, 32, 48, 64)}
    index, offset = struct.pack("<HHH", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in pictures.items():
        index += struct.pack("<BBBBHHII", size, size, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures.values())


def version_file() -> str:
    numbers = (*map(int, VERSION.split(".")), 0)
    facts = {
        "FileDescription": "Classroom Tetris",
        "ProductName": "Classroom Tetris",
        "FileVersion": VERSION,
        "ProductVersion": VERSION,
        "OriginalFilename": "tetris.exe",
        "LegalCopyright": "MIT licence",
    }
    strings = ", ".join(f"StringStruct({name!r}, {value!r})" for name, value in facts.items())
    return (
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]),"
        "VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )


def licences(bundled: list[Path], has_course: bool) -> str:
    """Return our licence, and those of Python, Tcl/Tk, PyInstaller and each bundled library."""
    home = Path(sys.base_prefix)
    python = [*home.glob("LICENSE*.txt"), *home.glob("lib/python3*/LICENSE.txt")]
    python += Path("/usr/share/doc").glob(f"python3.{sys.version_info.minor}/copyright")
    if not python:
        sys.exit(f"Python's licence text is not in {home}, and the exe has to carry it.")
    pyinstaller = importlib.metadata.files("pyinstaller") or []
    found = {"Classroom Tetris": ROOT / "LICENSE", "Python": python[0]}
    found["PyInstaller"] = next(Path(str(f.locate())) for f in pyinstaller if "COPYING" in f.name)
    if has_course:  # the wheels of xlutils and xlwt lack their licence texts
        found["xlrd, xlutils and xlwt"] = ROOT / "tools" / "xls_licences.txt"
    libraries = [path for path in bundled if path.suffix == ".dll" or ".so" in path.name]
    from_conda = conda_licences(home, libraries)
    others = [path for path in libraries if not from_conda or home not in path.parents]
    found.update({**from_conda, **debian_licences(others)})
    texts = {name: path.read_text("utf-8", "replace") for name, path in found.items()}
    return "\n\n".join(f"{'=' * 20} {name} {'=' * 20}\n\n{words}" for name, words in texts.items())


def conda_licences(home: Path, libraries: list[Path]) -> dict[str, Path]:
    names, found = {path.name.lower() for path in libraries}, {}
    for licence in (home / "conda-meta").glob("*.licence"):
        package = json.loads(licence.with_suffix(".json").read_text(encoding="utf-8"))
        if names & {PurePosixPath(file).name.lower() for file in package["files"]}:
            found[package["name"]] = licence
    return found


def debian_licences(libraries: list[Path]) -> dict[str, Path]:
    if not shutil.which("dpkg"):
        return {}
    patterns = [f"*/{path.name}" for path in libraries]
    owners = subprocess.run(["dpkg", "-S", *patterns], capture_output=True, text=True).stdout
    packages = sorted({line.split(":")[0] for line in owners.splitlines()})
    files = {name: Path("/usr/share/doc", name, "copyright") for name in packages}
    return {name: path for name, path in files.items() if path.exists()}
