"""The game's clock: like Tk's after(), but it can be paused and small delays do not add up.

Waiting "500 ms from now" again and again runs late, since each wait starts a little after the
last one ended. So every job has a deadline, and `now` stands at that deadline while it runs.
"""

from __future__ import annotations

import math
import tkinter as tk
from time import perf_counter
from typing import Callable, Hashable

from engine.game import Game

STALL_MS = 250  # later than this, the computer was asleep or busy: do not catch up
MAX_WORK_SECONDS = 0.03  # with more to do at once, the game slows down instead of freezing

Job = Callable[[], object]


class Clock:
    """Playing time in milliseconds, the jobs that are planned, and one after() for the next."""

    def __init__(self, widget: tk.Misc) -> None:
        self.widget = widget
        self.now = 0.0
        self.speed = 1.0
        self.origin = 0.0  # the real time, in seconds, at which playing time was 0
        self.is_running = False
        self.jobs: dict[Hashable, tuple[float, Job]] = {}  # name -> deadline and job
        self.timer: str | None = None

    def after(self, name: Hashable, ms: float, job: Job) -> None:
        """Plan a job. It replaces any other of the same name."""
        self.at(name, self.now + ms, job)

    def at(self, name: Hashable, deadline: float, job: Job) -> None:
        self.jobs[name] = (deadline, job)
        self.set_timer()

    def every(self, name: Hashable, ms: float, job: Job) -> None:
        def do_and_repeat() -> None:
            self.after(name, ms, do_and_repeat)
            job()

        self.after(name, ms, do_and_repeat)

    def cancel(self, name: Hashable) -> None:
        self.jobs.pop(name, None)
        self.set_timer()

    def catch_up(self) -> None:
        """Do the jobs that are due, in the order of their deadlines, and move `now` on."""
        present, began = self.read(), perf_counter()
        if present > self.next_deadline() + STALL_MS * self.speed:
            present = max(self.now, self.next_deadline())
            self.set_time(present)
        while self.is_running and self.next_deadline() <= present:
            name = min(self.jobs, key=lambda name: self.jobs[name][0])
            deadline, job = self.jobs.pop(name)
            self.now = max(self.now, deadline)
            job()
            if perf_counter() - began > MAX_WORK_SECONDS:
                present = self.now
                self.set_time(present)
        if self.is_running:
            self.now = max(self.now, present)
        self.set_timer()

    def start(self) -> None:
        if not self.is_running:
            self.is_running = True
            self.set_time(self.now)

    def stop(self) -> None:
        self.now = max(self.now, min(self.read(), self.next_deadline()))
        self.is_running = False
        self.set_timer()

    def set_speed(self, speed: float) -> None:
        self.catch_up()
        self.speed = speed
        self.set_time(self.now)

    def set_time(self, ms: float) -> None:
        self.now, self.origin = ms, perf_counter() - ms / 1000 / self.speed
        self.set_timer()

    def read(self) -> float:
        """Return the playing time by the real clock. `now` may be a little behind it."""
        return (perf_counter() - self.origin) * 1000 * self.speed if self.is_running else self.now

    def real_ms(self) -> float:
        """Return a time that knows no pause and no speed."""
        return perf_counter() * 1000

    def next_deadline(self) -> float:
        return min((deadline for deadline, _ in self.jobs.values()), default=math.inf)

    def set_timer(self) -> None:
        """Have exactly one after() for the next deadline, or none if nothing is to come."""
        if self.timer:
            self.widget.after_cancel(self.timer)
            self.timer = None
        if self.is_running and self.jobs:
            ms = (self.next_deadline() - self.read()) / self.speed
            self.timer = self.widget.after(min(60_000, max(1, math.ceil(ms))), self.catch_up)


class Gravity:
    """A deadline for each game. It knows nothing of levels: it asks the game how long to wait."""

    def __init__(self, games: list[Game], now: float) -> None:
        self.games = games
        self.deadlines = [now + game.wait_ms() for game in games]
        self.wait_numbers = [game.wait_number() for game in games]

    def players_due(self) -> tuple[int, ...]:
        """Games that are due at the same moment share one tick, so a duel can be a draw."""
        first = min(self.deadlines)
        return tuple(player for player, ms in enumerate(self.deadlines) if ms == first)

    def next_deadline(self, now: float, just_fell: tuple[int, ...]) -> float:
        """Return the earliest deadline. A wait restarts after a fall, or if the game says so."""
        for player, game in enumerate(self.games):
            if player in just_fell or game.wait_number() != self.wait_numbers[player]:
                self.deadlines[player] = now + game.wait_ms()
                self.wait_numbers[player] = game.wait_number()
        return min(self.deadlines)
