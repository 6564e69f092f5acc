"""Confine a student's code: it reads Python and its own files, and changes nothing that lasts.

There are three layers. Each stops what gets past the one before it.

1. Stand-ins keep an ordinary program working: what it writes goes to copies (private_files.py), and
   the programs and system libraries that it calls do nothing (stand_ins.py).
2. An audit hook refuses all else that Python reports, with an error that has a plain hint.
3. The process gives up its rights: on Linux with Landlock, and on Windows with low integrity and a
   job object. Only this layer holds against code that attacks the first two, and on Windows it
   stops neither reading nor the network.
"""

from __future__ import annotations

import ctypes
import os
import re
import signal
import site
import struct
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Callable

from common.files import MB
from common.programs import IS_EXE, project_file
from common.texts import text
from course.checker.private_files import (
    WRITE_FLAGS,
    Places,
    database_file,
    full_name,
    keep_files_private,
)
from course.checker.program_files import OUR_PACKAGES
from course.checker.stand_ins import replace_programs_and_libraries
from course.hints.failure import Refused

MAX_MEMORY, MAX_SHOWN_MEMORY = 512 * MB, 2048 * MB - 1
MAX_FILE = 64 * MB  # that confined code writes

# The environment variables that Python and the exe need, and those that a window needs too.
FOR_PYTHON = r"""SYSTEMROOT|SYSTEMDRIVE|WINDIR|LANG|LANGUAGE|LC_\w+|TZ|TERM|(DY)?LD_LIBRARY_PATH
    |PYTHON(HOME|UTF8|PYCACHEPREFIX)|(TCL|TK)_LIBRARY|_PYI_\w+|_MEIPASS2|TETRIS_HOME"""
FOR_A_WINDOW = "DISPLAY|XAUTHORITY|XMODIFIERS"

READS = ("os.listdir", "os.scandir", "os.listxattr", "os.getxattr")
CHANGES = (
    "os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.chown",
    "os.chflags", "os.utime", "os.setxattr", "os.removexattr",
)  # fmt: skip
ALWAYS_REFUSED = (
    "subprocess.Popen", "_posixsubprocess.fork_exec", "os.system", "os.exec", "os.spawn",
    "os.posix_spawn", "os.fork", "os.forkpty", "os.startfile", "os.kill", "os.killpg",
    "os.link", "os.symlink", "resource.setrlimit", "resource.prlimit",
    "socket.connect", "socket.bind", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo",
    "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo",
    "_winapi.CreateProcess", "_winapi.OpenProcess", "_winapi.CreateFile", "_winapi.CreateFileW",
    "_winapi.CreateJunction", "_winapi.CreateNamedPipe", "_winapi.CopyFile2",
    "winreg.OpenKey", "winreg.CreateKey", "winreg.SetValue", "winreg.DeleteKey",
    "winreg.DeleteValue", "winreg.QueryValue", "winreg.ConnectRegistry",
    "sqlite3.enable_load_extension", "cpython.PyInterpreterState_New", "ctypes.call_function",
)  # fmt: skip
OUR_SYSTEM_CALLS = {"common.windows", "course.checker.windows_console"}  # for a window or a console


def confined_environment(folder: Path, has_window: bool) -> dict[str, str]:
    """Return the environment of a confined child. Its user has no name, and an empty home."""
    needed = re.compile(f"{FOR_PYTHON}|{FOR_A_WINDOW}" if has_window else FOR_PYTHON, re.VERBOSE)
    kept = {name: value for name, value in os.environ.items() if needed.fullmatch(name)}
    if has_window and sys.platform == "linux":
        kept.setdefault("XAUTHORITY", os.path.expanduser("~/.Xauthority"))
    if site.ENABLE_USER_SITE and not IS_EXE:  # where `pip install --user` puts packages
        kept["PYTHONUSERBASE"] = site.getuserbase()
    python = Places([sys.prefix, sys.base_prefix])  # Anaconda finds its libraries through PATH
    return {
        **kept,
        "PATH": os.pathsep.join(each for each in os.get_exec_path() if each in python),
        **dict.fromkeys(["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"], str(folder / "user")),
        **dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(folder / "temp")),
        **dict.fromkeys(["USER", "USERNAME"], "player"),
    }


def limit_resources(folder: Path, is_shown: bool, is_confined: bool) -> bool:
    """Limit this process's memory. Return whether the system accepted that."""
    max_bytes = MAX_SHOWN_MEMORY if is_shown else MAX_MEMORY
    if sys.platform == "win32":
        from course.checker.windows_limits import join_limited_job

        return join_limited_job(folder.name, max_bytes, is_alone=is_confined)
    else:
        import resource

        signal.signal(signal.SIGIO, lambda *details: os._exit(1))  # see end_with_this_process
        try:
            if is_confined:
                resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE, MAX_FILE))
            resource.setrlimit(resource.RLIMIT_AS, (max_bytes, max_bytes))
        except (ValueError, OSError):  # macOS may refuse
            return False
        return True


def confine(folder: Path, own_files: list[str], has_window: bool) -> bool:
    """Confine this process for good. Return whether the system enforces that too.

    Call this before any thread starts: Landlock holds only for this thread and for later ones.
    """
    environment = confined_environment(folder, has_window)
    os.environ.clear()
    os.environ.update(environment)
    sys.dont_write_bytecode = True
    python, own, writable = Places(python_files()), Places(own_files), Places([str(folder)])
    is_enforced = give_up_rights([*python.names, *own.names], str(folder), has_window)
    keep_files_private(Places([*python.names, *own.names, str(folder)]), str(folder))
    replace_programs_and_libraries()
    add_audit_hook(python, own, writable)
    return is_enforced


def python_files() -> list[str]:
    """Return the places of Python's modules and of ours. The rest of our folder may hold marks."""
    if IS_EXE:
        return [sys.executable, str(project_file(""))]
    modules = list(sys.path)
    for our_folder in (project_file("tetris.py").parent, project_file("")):
        modules = [each for each in modules if Path(each).resolve() != our_folder]
    ours = [import_module(name).__path__[0] for name in OUR_PACKAGES]
    return [*modules, *site.getsitepackages(), *ours]


def add_audit_hook(python: Places, own: Places, writable: Places) -> None:
    """Have Python ask us before it touches anything outside this process."""

    def may_write(path: Any) -> bool:
        return writable.has_real(path)

    def may_read(path: Any) -> bool:
        return isinstance(path, int) or path in python or own.has_real(path) or may_write(path)

    def may_open(path: Any, mode: Any, flags: int) -> bool:
        return may_write(path) if flags & WRITE_FLAGS and full_name(path) else may_read(path)

    def is_our_call(*values: Any) -> bool:
        modules = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(None))
        return not OUR_SYSTEM_CALLS.isdisjoint(modules)

    rules: dict[str, Callable[..., bool]] = {
        **dict.fromkeys(ALWAYS_REFUSED, lambda *values: False),
        **dict.fromkeys(READS, lambda path, *others: may_read(path or ".")),
        **dict.fromkeys(CHANGES, lambda path, *others: may_write(path)),
        **dict.fromkeys(["ctypes.dlopen", "ctypes.dlsym", "ctypes.dlsym/handle"], is_our_call),
        "open": may_open,
        "os.truncate": lambda path, size: isinstance(path, int) or may_write(path),
        "os.rename": lambda old, new, *others: may_write(old) and may_write(new),
        "sqlite3.connect": lambda name: not database_file(name) or may_write(database_file(name)),
        "import": lambda name, library, *others: library is None or library in python,
    }

    def on_event(event: str, values: tuple[Any, ...]) -> None:
        if event in rules and not rules[event](*values):
            what = values[0] if event in ("open", *READS, *CHANGES) else event
            is_network = event.startswith("socket.")
            raise Refused(text("lab.refused", what=text("lab.network") if is_network else what))

    sys.addaudithook(on_event)


def give_up_rights(readable: list[str], folder: str, has_window: bool) -> bool:
    if sys.platform == "win32":
        from course.checker.windows_limits import write_only_in

        return write_only_in(folder)
    else:
        return sys.platform == "linux" and use_landlock(readable, folder, has_window)


# Linux's Landlock. The numbers are those of `man 7 landlock`.

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446  # the system calls
NO_NEW_PRIVILEGES = 38  # for prctl()
EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER = 1, 2, 4, 8
MAKE_DEVICES_AND_LINKS = 1 << 6 | 1 << 9 | 1 << 11 | 1 << 12
USE_LOCAL_SOCKETS = 1 << 16
BIND_AND_CONNECT_TCP = 3
ABSTRACT_SOCKETS, SIGNALS = 1, 2
SYSTEM_FILES = [
    "/usr", "/lib", "/lib64", "/nix/store", "/etc/ld.so.cache", "/etc/localtime", "/dev/urandom",
    "/etc/fonts", "/var/cache/fontconfig",
]  # fmt: skip


def use_landlock(readable: list[str], folder: str, has_window: bool) -> bool:
    """Allow reading some places and writing one folder, and nothing else. No program can start."""
    system = ctypes.CDLL(None)
    version = system.syscall(CREATE_RULESET, None, ctypes.c_size_t(0), 1)
    if version < 1:
        return False
    files = 2 ** (12 + min(version, 3)) - 1  # each of the first three versions knows one more right
    if version >= 9 and not has_window:  # a window needs the display's socket
        files |= USE_LOCAL_SOCKETS
    has_remote_display = bool(os.environ.get("DISPLAY", ":").partition(":")[0])
    network = BIND_AND_CONNECT_TCP if version >= 4 and not has_remote_display else 0
    scopes = (SIGNALS if has_window else SIGNALS | ABSTRACT_SOCKETS) if version >= 6 else 0
    handled = struct.pack("QQQ", files, network, scopes)
    ruleset = system.syscall(CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)

    libraries = [os.path.join(each, "lib") for each in (sys.prefix, sys.base_prefix)]
    for name in ("LD_LIBRARY_PATH", "TCL_LIBRARY", "TK_LIBRARY", "XAUTHORITY"):
        libraries += os.environ.get(name, "").split(":")
    allowed = dict.fromkeys([*readable, *SYSTEM_FILES, *libraries], READ_FILE | READ_FOLDER)
    allowed.update(dict.fromkeys(["/dev/null", "/dev/tty"], READ_FILE | WRITE_FILE))
    allowed[folder] = files & ~(EXECUTE | MAKE_DEVICES_AND_LINKS | USE_LOCAL_SOCKETS)
    for path, rights in allowed.items():
        with suppress(OSError):  # this system does not have it
            opened = os.open(path, getattr(os, "O_PATH", 0))
            rights = rights if os.path.isdir(path) else rights & ~READ_FOLDER
            system.syscall(ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, opened), 0)
            os.close(opened)
    system.prctl(NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    is_restricted = system.syscall(RESTRICT_SELF, ruleset, 0) == 0
    system.close(ruleset)
    return bool(is_restricted)
