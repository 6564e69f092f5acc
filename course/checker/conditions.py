"""Set up the conditions under which a student's code is checked, and stepped through."""

from __future__ import annotations

import _thread
import datetime
import os
import queue  # noqa: F401  (it keeps the real clock if it is imported first, so its timeouts work)
import random
import threading
import time
from contextlib import contextmanager
from itertools import count
from typing import Any, Callable, Iterator, NoReturn

from course.checker.call_limits import CLOCK, StopCall
from course.checker.stand_ins import replace_windows_and_sounds, tkinter_if_installed
from course.support.patches import Patches, returning

MAX_THREADS, THREAD_STACK_BYTES = 32, 2 * 1024 * 1024


@contextmanager
def check_conditions(has_real_clock: bool = False) -> Iterator[None]:
    """Let the code do the same every time, unseen and unheard.

    A computer player keeps the real clock, since it may use that to limit its own thinking time.
    """
    with Patches() as patches:
        replace_windows_and_sounds(patches)
        delay_threads(patches)
        fix_random_numbers(patches)
        if not has_real_clock:
            fix_clock(patches)
        yield


def delay_threads(patches: Patches) -> None:
    """Start a thread only when the program waits: for that thread, or for an event or a queue.

    A thread that works out a result is waited for. One that plays a sound, or makes the block fall
    by itself, is not. That would change the game at a moment that depends on the computer's speed.
    """
    start, join, wait = threading.Thread.start, threading.Thread.join, threading.Condition.wait
    delayed: list[threading.Thread] = []
    starting: set[int] = set()  # the threads that are starting another

    def delay(thread: threading.Thread) -> None:
        delayed.append(thread)

    def start_and_join(thread: threading.Thread, timeout: float | None = None) -> None:
        if thread in delayed:
            delayed.remove(thread)
            start_now([thread])
        if thread.ident:
            join(thread, timeout)

    def start_and_wait(condition: threading.Condition, timeout: float | None = None) -> bool:
        if threading.get_ident() not in starting:
            latest = delayed[-MAX_THREADS:]
            delayed.clear()
            start_now(latest)
        return wait(condition, timeout)

    def start_now(threads: list[threading.Thread]) -> None:
        for thread in threads:
            starting.add(threading.get_ident())  # start() waits too, until the thread is running
            try:
                start(thread)
            finally:
                starting.remove(threading.get_ident())

    patches.callback(threading.stack_size, threading.stack_size(THREAD_STACK_BYTES))
    patches.set(threading.Thread, "start", delay)
    patches.set(threading.Thread, "join", start_and_join)
    patches.set(threading.Condition, "wait", start_and_wait)
    patches.set(_thread, "start_new_thread", returning(0))


def hide_windows_while_loading(patches: Patches) -> None:
    """Hide any window that a file opens as it loads, and stop the code if it calls mainloop()."""
    if not (tk := tkinter_if_installed()):
        return
    open_window = tk.Tk.__init__

    def open_hidden(root: Any, *arguments: Any, **keywords: Any) -> None:
        open_window(root, *arguments, **keywords)
        root.withdraw()

    def no_main_loop(*arguments: Any) -> NoReturn:
        raise StopCall("main_loop", 0)

    patches.set(tk.Tk, "__init__", open_hidden)
    patches.set(tk.Misc, "mainloop", no_main_loop)
    patches.set(tk, "mainloop", no_main_loop)


# Fix the clock and the random numbers, so that one file always gets one and the same mark.


class FixedDatetime(datetime.datetime):
    """Takes the place of datetime.datetime, whose now() would read the real clock."""

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls.fromtimestamp(CLOCK.now(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    @classmethod
    def today(cls) -> Any:
        return cls.now()


def at_fixed_time(function: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda seconds=None: function(CLOCK.now() if seconds is None else seconds)


def fix_clock(patches: Patches) -> None:
    CLOCK.reset()
    clocks = {"time": CLOCK.now, "monotonic": CLOCK.read, "perf_counter": CLOCK.read}
    for name, read in clocks.items():
        patches.set(time, name, read)
        patches.set(time, f"{name}_ns", lambda read=read: int(read() * 1e9))
    for name in ("localtime", "gmtime", "ctime"):
        patches.set(time, name, at_fixed_time(getattr(time, name)))
    strftime, asctime = time.strftime, time.asctime
    patches.set(time, "strftime", lambda form, when=None: strftime(form, when or time.localtime()))
    patches.set(time, "asctime", lambda when=None: asctime(when or time.localtime()))
    patches.set(datetime, "datetime", FixedDatetime)


def fix_random_numbers(patches: Patches) -> None:
    """Seed the random module. Random(), seed() and os.urandom() get fixed seeds too."""
    seed, numbers, noise = random.Random.seed, count(1), random.Random(2)

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, next(numbers) if a is None else a, version)

    def repeatable_bytes(size: int) -> bytes:
        return bytes(noise.getrandbits(8) for _ in range(size))

    random.seed(1)
    patches.set(random.Random, "seed", repeatable_seed)
    patches.set(random, "seed", random.seed.__self__.seed)  # type: ignore[attr-defined]
    patches.set(random, "_urandom", repeatable_bytes)
    patches.set(os, "urandom", repeatable_bytes)
