"""The Lab screen: make or open a file, see how it does, and go on to play it."""

from __future__ import annotations

from concurrent.futures import Future
from concurrent.futures.thread import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from common.programs import open_in_editor
from common.texts import text
from engine.matches.modes import SEVEN
from gui.input.keyboard import Key
from gui.lab.failure_view import draw_failure, inspect_failure
from gui.lab.student_game import play_student
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.file_dialog import PROGRAMS, choose_file
from gui.widgets.text_box import TextBox
from gui.window import Screen, Window
from lab import describe
from lab.runner import Report, check_file
from lab.starter import write_starter

POLL_MS = 200
DETAILS = Box(320, 150, 650, 510)


def stamp(path: Path) -> tuple[int, int] | None:
    """Return something that changes whenever the file is saved."""
    try:
        return path.stat().st_mtime_ns, path.stat().st_size
    except OSError:
        return None


class LabScreen(Screen):
    """A student's file, its latest report, and the check that is under way."""

    def __init__(self, window: Window, report: Report | None = None) -> None:
        super().__init__(window)
        self.report, self.file = report, report.file if report else None
        self.checked_stamp = stamp(self.file) if self.file else None
        self.worker = ThreadPoolExecutor(1)  # the window stays alive during a check
        self.check: Future[Report] | None = None
        self.chosen = SEVEN[0]
        self.poll_timer = "none"

    # Watching the file.

    def on_enter(self) -> None:
        self.poll()

    def on_cover(self) -> None:
        self.window.root.after_cancel(self.poll_timer)

    def on_close(self) -> None:
        self.worker.shutdown(wait=False)

    def poll(self) -> None:
        self.on_cover()
        self.poll_timer = self.window.root.after(POLL_MS, self.poll)
        if self.check and self.check.done():
            finished, self.check = self.check, None
            self.show_report(finished.result())
        if self.file and not self.check and stamp(self.file) != self.checked_stamp:
            self.checked_stamp = stamp(self.file)
            self.check = self.worker.submit(check_file, self.file)
            self.redraw()

    def show_report(self, report: Report) -> None:
        """Turn to the first function that fails or, if none does, to the next one to write."""
        self.report, statuses = report, report.statuses
        self.chosen = min(SEVEN, key=lambda name: ("fail", "missing", "pass").index(statuses[name]))
        self.redraw()

    def play(self) -> None:
        if self.report:
            play_student(self.window, self.report)

    def open(self, path: Path) -> None:
        self.file, self.report, self.check, self.checked_stamp = path, None, None, (0, 0)
        self.poll()

    # The buttons.

    def new_file(self) -> None:
        path = choose_file(self.window.root, "lab.new", PROGRAMS, "my_tetris.py", may_replace=False)
        if path:
            write_starter(Path(path))
            self.open(Path(path))

    def open_file(self) -> None:
        path = choose_file(self.window.root, "lab.open", PROGRAMS)
        if path:
            self.open(Path(path))

    def choose(self, name: str) -> None:
        self.chosen = name
        self.redraw()

    # Drawing.

    def draw(self) -> None:
        canvas, report = self.canvas, None if self.check else self.report
        actions: list[tuple[str, Action, str]] = [
            ("lab.new", self.new_file, "n"),
            ("lab.open", self.open_file, "o"),
        ]
        if self.file:
            actions.append(("lab.edit", partial(open_in_editor, self.file), "e"))
        if report:
            actions.append(("lab.play", self.play, "p"))
            if self.chosen in report.failures and report.failures[self.chosen].case:
                inspect = partial(inspect_failure, self.window, report, self.chosen)
                actions.append(("lab.inspect", inspect, "F2"))
        for box, (name, action, hotkey) in zip(Box(30, 88, 940, 46).columns(5), actions):
            self.buttons.add(box, text(name), action, hotkey, size=17)
        self.draw_progress()
        self.draw_heading(f"{text('lab')}   {self.file.name if self.file else ''}")
        canvas.card(DETAILS)
        self.draw_details()

    def draw_progress(self) -> None:
        canvas, statuses = self.canvas, self.report.statuses if self.report else {}
        colours = {
            "pass": canvas.theme.good,
            "fail": canvas.theme.bad,
            "missing": canvas.theme.faint,
        }
        *boxes, last = Box(30, 150, 276, 510).rows(len(SEVEN) + 1, gap=8)
        for box, segment, name in zip(boxes, last.columns(len(SEVEN), gap=4), SEVEN):
            status = statuses.get(name, "missing")
            mark = "› " if name == self.chosen else ""
            self.buttons.add(box, mark + name, partial(self.choose, name), size=17, align="w")
            words = text(f"status.{status}") if statuses else ""
            canvas.write(box.inset(12, 0), words, 16, colours[status], "e", bold=True)
            colour = canvas.theme.edge if status == "missing" else colours[status]
            canvas.rectangle(segment.replace(top=last.bottom - 14, height=14), colour)
        words = text("lab.progress", passed=list(statuses.values()).count("pass"), total=len(SEVEN))
        canvas.write(last.replace(height=36), text("lab.checking") if self.check else words, 18)

    def draw_details(self) -> None:
        report, name, inside = self.report, self.chosen, DETAILS.inset(18, 14)
        if report and name in report.failures:
            self.text_box = draw_failure(self.canvas, inside, name, report.failures[name])
            return
        if not report:
            lines = [text("lab.checking" if self.file else "lab.welcome")]
        elif report.passed == len(SEVEN):
            lines = [text("lab.all_pass")]
        else:
            state = text(f"lab.is_{report.statuses[name]}", name=name)
            lines = describe.load_error(report) or [text(f"does.{name}"), state]
        self.text_box = TextBox(self.canvas, inside, 19, self.canvas.theme.card)
        self.text_box.add("\n\n".join(lines))

    def on_key(self, key: Key) -> None:
        if key.name in ("Up", "Down") or not self.text_box.on_key(key):
            super().on_key(key)
