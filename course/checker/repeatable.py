"""Fix the clock and the random numbers, so that one file always gets one and the same mark."""

from __future__ import annotations

import datetime
import os
import queue  # noqa: F401  (it keeps the real clock if it is imported first, so its timeouts work)
import random
import time
from itertools import count
from typing import Any, Callable

from course.support.patches import Patches

START = 1_790_000_000.0  # seconds since 1970: a day in September 2026
LONGEST_STEP = 0.0002  # seconds between two readings of the clock


class Clock:
    """A clock that moves only when it is read, or when the program sleeps."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.seconds, self.steps = 0.0, random.Random(1)

    def read(self) -> float:
        """Return the seconds since the start. The steps are uneven, like a real clock's."""
        self.seconds += self.steps.uniform(LONGEST_STEP / 10, LONGEST_STEP)
        return self.seconds

    def now(self) -> float:
        return START + self.read()


CLOCK = Clock()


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
    for name, read in [
        ("time", CLOCK.now),
        ("monotonic", CLOCK.read),
        ("perf_counter", CLOCK.read),
    ]:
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
