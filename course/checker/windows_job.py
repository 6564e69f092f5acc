"""Limit a child's memory, and end it with its parent. Import this on Windows only."""

from __future__ import annotations

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

kernel32 = ctypes.windll.kernel32


class JobLimits(ctypes.Structure):
    """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION. A size has 32 or 64 bits, like Python."""

    _fields_ = [
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("process_count", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("other_memory_sizes", ctypes.c_size_t * 3),
    ]


def open_job(name: str, max_bytes: int = 0) -> wintypes.HANDLE | None:
    """Open or make a job. When its last handle is closed, Windows ends all its processes."""
    limit_each_process, end_all_on_close = 0x100, 0x2000
    flags = end_all_on_close | (limit_each_process if max_bytes else 0)
    limits = JobLimits(flags=flags, process_memory=max_bytes)
    job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, name))
    is_set = kernel32.SetInformationJobObject(job, 9, ctypes.byref(limits), ctypes.sizeof(limits))
    return job if is_set else None


def join_limited_job(name: str, max_bytes: int) -> bool:
    """Join the job that the parent holds open, and limit its memory. Return whether that worked.

    Windows 7 refuses if the process is already in another job.
    """
    job = open_job(name, max_bytes)
    has_joined = bool(job and kernel32.AssignProcessToJobObject(job, wintypes.HANDLE(-1)))
    kernel32.CloseHandle(job)  # now only the parent has it open, so it ends when the parent does
    return has_joined
