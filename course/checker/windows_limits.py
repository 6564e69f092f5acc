"""Limit, measure and confine a child process with Windows's means. Import this on Windows only."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import wintypes

assert sys.platform == "win32"

kernel32, advapi32 = ctypes.windll.kernel32, ctypes.windll.advapi32
THIS_PROCESS = wintypes.HANDLE(-1)
LOW_INTEGRITY = "S-1-16-4096"
LOW_LABEL = "S:(ML;OICI;NW;;;LW)"  # for a folder and all that is in it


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


def open_job(name: str, max_bytes: int = 0, is_alone: bool = False) -> wintypes.HANDLE | None:
    """Open or make a job. When its last handle is closed, Windows ends all its processes."""
    limit_count, limit_memory, end_all_on_close = 0x8, 0x100, 0x2000
    flags = end_all_on_close | (limit_memory if max_bytes else 0) | (limit_count if is_alone else 0)
    limits = JobLimits(flags=flags, process_count=1, process_memory=max_bytes)
    job = wintypes.HANDLE(kernel32.CreateJobObjectW(None, name))
    is_set = kernel32.SetInformationJobObject(job, 9, ctypes.byref(limits), ctypes.sizeof(limits))
    return job if is_set else None


def join_limited_job(name: str, max_bytes: int, is_alone: bool) -> bool:
    """Join the job that the parent holds open, and limit its memory. Return whether that worked.

    A process that `is_alone` cannot start others. Windows 7 refuses if the process
    is already in another job.
    """
    job = open_job(name, max_bytes, is_alone)
    has_joined = bool(job and kernel32.AssignProcessToJobObject(job, THIS_PROCESS))
    kernel32.CloseHandle(job)  # now only the parent has it open, so it ends when the parent does
    return has_joined


def cpu_seconds(name: str) -> float:
    """Return the CPU time of a job's processes. Wine does not count it, and gives 0."""
    job = wintypes.HANDLE(kernel32.OpenJobObjectW(4, False, name))  # only to query
    counts = (ctypes.c_int64 * 6)()  # JOBOBJECT_BASIC_ACCOUNTING_INFORMATION: user, kernel, ...
    kernel32.QueryInformationJobObject(job, 1, counts, ctypes.sizeof(counts), None)
    kernel32.CloseHandle(job)
    return int(counts[0] + counts[1]) / 10**7


def write_only_in(folder: str) -> bool:
    """Lower this process to low integrity, and one folder with it. Return whether that worked.

    A process cannot change what has a higher level than its own, and cannot raise its level again.
    """
    folders = [top for top, _, _ in os.walk(folder)]
    if not (all(map(label_low, folders)) and lower_this_process()):
        return False
    for each in folders:  # if this fails, the check ends without a mark, and not with a wrong one
        open(os.path.join(each, "probe"), "x").close()
        os.remove(os.path.join(each, "probe"))
    return True


def label_low(folder: str) -> bool:
    descriptor, labels = ctypes.c_void_p(), ctypes.c_void_p()
    is_there, is_default = wintypes.BOOL(), wintypes.BOOL()
    advapi32.ConvertStringSecurityDescriptorToSecurityDescriptorW(
        LOW_LABEL, 1, ctypes.byref(descriptor), None
    )
    if not descriptor or not advapi32.GetSecurityDescriptorSacl(
        descriptor, ctypes.byref(is_there), ctypes.byref(labels), ctypes.byref(is_default)
    ):
        return False
    to_relabel, share_all, existing, a_folder = 0xA0000, 7, 3, 0x2000000
    opened = wintypes.HANDLE(
        kernel32.CreateFileW(folder, to_relabel, share_all, None, existing, a_folder, None)
    )
    a_file, only_the_label = 1, 0x10
    error = advapi32.SetSecurityInfo(opened, a_file, only_the_label, None, None, None, labels)
    kernel32.CloseHandle(opened)
    return not error


class MandatoryLabel(ctypes.Structure):
    """Windows's TOKEN_MANDATORY_LABEL."""

    _fields_ = [("level", ctypes.c_void_p), ("attributes", wintypes.DWORD)]


def lower_this_process() -> bool:
    token, level = wintypes.HANDLE(), ctypes.c_void_p()
    query_and_adjust, is_integrity, integrity_level = 0x88, 0x20, 25
    if not advapi32.OpenProcessToken(THIS_PROCESS, query_and_adjust, ctypes.byref(token)):
        return False
    advapi32.ConvertStringSidToSidW(LOW_INTEGRITY, ctypes.byref(level))
    label = MandatoryLabel(level, is_integrity)
    size = ctypes.sizeof(label) + advapi32.GetLengthSid(level)
    is_lowered = advapi32.SetTokenInformation(token, integrity_level, ctypes.byref(label), size)
    kernel32.CloseHandle(token)
    return bool(is_lowered)
