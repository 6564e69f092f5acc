"""Limit a process's memory on Windows, with a job object. Import this on Windows only."""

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


def join_limited_job(max_bytes: int) -> bool:
    """Limit the memory of this process and its children, and make them end when it does.

    Return whether that worked. Windows 7 refuses if the process is already in another job.
    """
    limit_each_process, end_all_with_this_one = 0x100, 0x2000
    limits = JobLimits(flags=limit_each_process | end_all_with_this_one, process_memory=max_bytes)
    job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, None))
    is_set = kernel32.SetInformationJobObject(job, 9, ctypes.byref(limits), ctypes.sizeof(limits))
    return bool(is_set and kernel32.AssignProcessToJobObject(job, wintypes.HANDLE(-1)))
