"""The few things that must be asked of Windows itself. Import this on Windows only."""

from __future__ import annotations

import ctypes
import locale
import os
import sys
from contextlib import suppress
from ctypes import wintypes

assert sys.platform == "win32"

windll = ctypes.windll
kernel32, user32 = windll.kernel32, windll.user32


def user_language() -> str:
    return locale.windows_locale.get(kernel32.GetUserDefaultUILanguage(), "en")


def ask_for_real_pixels() -> None:
    """Unless this comes before Tk(), Windows enlarges the window and blurs it."""
    with suppress(OSError, AttributeError):  # Windows 7 has no shcore
        if windll.shcore.SetProcessDpiAwareness(1) == 0:
            return
    user32.SetProcessDPIAware()


def use_input_method(window_id: int, is_wanted: bool) -> None:
    """Give a window the user's input method, or none. Other windows are not affected."""
    the_default_one = 0x10 if is_wanted else 0
    windll.imm32.ImmAssociateContextEx(wintypes.HWND(window_id), None, the_default_one)


def message_box(title: str, message: str, seconds: int = 0) -> None:
    """Show a message until it is dismissed or, if they are given, the seconds have passed."""
    if seconds:
        user32.MessageBoxTimeoutW(None, message, title, 0, 0, seconds * 1000)
    else:
        user32.MessageBoxW(None, message, title, 0)


def attach_console() -> bool:
    """Join the console that started us. In a one-file exe it belongs to our grandparent."""
    return bool(kernel32.AttachConsole(-1) or kernel32.AttachConsole(parent_of(os.getppid())))


def parent_of(process_id: int) -> int:
    process = wintypes.HANDLE(kernel32.OpenProcess(0x1000, False, process_id))  # only to query
    basics = (ctypes.c_size_t * 6)()  # PROCESS_BASIC_INFORMATION: the parent's id comes last
    windll.ntdll.NtQueryInformationProcess(process, 0, basics, ctypes.sizeof(basics), None)
    kernel32.CloseHandle(process)
    return int(basics[5])
