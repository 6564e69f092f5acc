"""Write a copy of our exe that carries a student's program. carried_game.py starts it.

PyInstaller's one-file exe ends with an archive: files, a table of contents, and a "cookie" that
says where the table is. The last cookie counts. So we add one file, a longer table and a cookie.
"""

from __future__ import annotations

import hashlib
import json
import os
import platform
import shlex
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from common import texts
from common.files import file_errors, refuse_folder
from common.programs import IS_EXE, project_file
from common.writing import write_bytes
from course.checker.program_files import program_sources
from course.hand_in.code_facts import is_console_program
from course.hand_in.contents import Program, read_all
from course.support import CARRIED_GAME
from course.support.zip_bytes import zip_bytes
from engine.problem import Problem

MAGIC = b"MEI\x0c\x0b\x0a\x0b\x0e"
COOKIE = struct.Struct("!8sIIII64s")  # magic, archive's length, table's offset and length, Python
ENTRY = struct.Struct("!IIIIBc")  # its own length, offset, packed size, size, is packed, kind
ENDING = ".exe" if sys.platform == "win32" else ""


def can_pack() -> bool:
    """Return whether this is a one-file exe. Only that unpacks itself into a folder _MEI…"""
    return bool(IS_EXE) and project_file(CARRIED_GAME).parent.name.startswith("_MEI")


def exe_name(main: Path) -> str:
    return f"{main.stem}{'_game' if main.stem.lower() == 'tetris' else ''}{ENDING}"


def write_exe(program: Program, out: Path) -> None:
    """Write the exe. It replaces no file but an exe that was made in this way."""
    data = exe_bytes(program)
    refuse_folder(out)
    with file_errors(out):
        if out.exists() and not is_game_exe(out):
            raise Problem("other_kind")
    write_bytes(out, data)
    with suppress(OSError):  # a USB stick has no permissions
        out.chmod(0o755)


def is_game_exe(path: Path) -> bool:
    if not path.is_file():
        return False
    with file_errors(path), open(path, "rb") as file:
        file.seek(max(0, path.stat().st_size - COOKIE.size - 64))
        end = file.read()
    return MAGIC in end and CARRIED_GAME.encode() in end


def exe_bytes(program: Program) -> bytes:
    if not can_pack():
        raise Problem("needs_one_file", command=pyinstaller_command(program), folder=program.folder)
    with file_errors(sys.executable):
        ours = Path(sys.executable).read_bytes()
    return with_checksum(with_file(ours, CARRIED_GAME, game_archive(program)))


def game_archive(program: Program) -> bytes:
    """Return the program as a zip file. Its comment says how to start it."""
    origin = os.fsencode(platform.node() + os.path.normcase(program.main))
    about = {
        "main": program.project.main,
        "id": hashlib.sha256(origin).hexdigest()[:12],  # the same for every build of one game
        "is_console": is_console_program(program),
        "language": texts.language,
    }
    return zip_bytes(read_all(carried_files(program)), json.dumps(about).encode())


def carried_files(program: Program) -> dict[str, Path]:
    """Return the ticked files, without the reports and the exes that were made from them."""
    files = {}
    for name, path in program.files.items():
        is_ticked = name == program.project.main or name not in program.project.left_out
        if is_ticked and path.suffix.lower() != ".docx" and not is_game_exe(path):
            files[name] = path
    return files


def with_file(exe: bytes, name: str, content: bytes) -> bytes:
    """Return an exe that also unpacks this file as it starts."""
    cookie_at = exe.rindex(MAGIC)
    _, length, table_at, table_length, *python = COOKIE.unpack_from(exe, cookie_at)
    start = cookie_at + COOKIE.size - length  # of the archive; all offsets count from here
    entry_length = (ENTRY.size + len(name)) // 16 * 16 + 16
    entry = ENTRY.pack(entry_length, len(exe) - start, len(content), len(content), 0, b"x")
    entry = (entry + name.encode()).ljust(entry_length, b"\0")
    table = exe[start + table_at :][:table_length] + entry
    table_at = len(exe) + len(content) - start
    cookie = COOKIE.pack(MAGIC, table_at + len(table) + COOKIE.size, table_at, len(table), *python)
    return exe + content + table + cookie


def with_checksum(exe: bytes) -> bytes:
    """Correct the checksum in a Windows exe's header. Virus scanners distrust a wrong one."""
    if not exe.startswith(b"MZ"):
        return exe
    at = struct.unpack_from("<I", exe, 0x3C)[0] + 88
    before, after = exe[:at], exe[at + 4 :]
    # The sum of all 16-bit words, with each carry added back in, is this remainder.
    total = int.from_bytes(before + after, "little") % 0xFFFF or 0xFFFF
    return before + struct.pack("<I", total + len(exe)) + after


def pyinstaller_command(program: Program) -> str:
    """Return the command that packs this program, to be run in its folder."""
    words = ["pyinstaller", "--onefile"]
    if not is_console_program(program):
        words.append("--windowed")
    imported = program_sources(program.main)
    for name, path in carried_files(program).items():
        if path not in imported and path.is_file():
            words += ["--add-data", f"{name}{os.pathsep}{Path(name).parent.as_posix()}"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join([*words, program.project.main])
