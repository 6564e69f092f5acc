"""Show the screens that marking and the contest share. First, the form that starts them."""

from __future__ import annotations

import tkinter as tk
from contextlib import closing
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Any, Callable, Generic, Sequence, TypeVar

from common.line_breaks import console_width
from common.texts import printable, text
from course.submissions.results_folder import Column, table_of
from course.support.jobs import Job, Progress, pause_if_waiting
from course.support.short_text import last_part
from engine.problem import Problem
from gui.dialogs import Message
from gui.input.keyboard import Key
from gui.screens.loading import LoadingScreen, Steps
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Action, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.file_dialog import choose_file, choose_folder
from gui.widgets.text_box import SCROLLBAR, TextBox
from gui.window import Screen, Window

ZIP_FILES, ROSTER_FILES = (".zip",), (".csv", ".xlsx", ".xls", ".txt")

Line = TypeVar("Line")

MAX_COLUMN, MIN_LAST_COLUMN, PADDING = 150, 60, 14  # in units
STEPS = {"Up": -1, "Down": +1, "Prior": -15, "Next": +15, "Home": -(10**6), "End": 10**6}


class ClassForm(Screen):
    """A form for choosing paths: "export", "roster", "out", and any that a subclass adds."""

    out_ending = ""  # the name of the text that ends the suggested results folder's name
    row_count = 4

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.paths: dict[str, Path] = {}
        self.is_out_chosen = False

    def choose(self, name: str, endings: tuple[str, ...] = ()) -> None:
        """Ask for a file with one of these extensions, or for a folder if none is given."""
        root, title = self.window.root, f"class.{name}"
        chosen = choose_file(root, title, endings) if endings else choose_folder(root, title)
        if chosen:
            self.paths[name] = path = Path(chosen)
            self.is_out_chosen |= name == "out"
            if name == "export" and not self.is_out_chosen:
                stem = path.stem if endings else path.name
                self.paths["out"] = path.parent / f"{stem}-{text(self.out_ending)}"
            self.redraw()

    def forget(self, name: str) -> None:
        self.paths.pop(name, None)
        self.redraw()

    def export(self) -> Path:
        """Return the chosen folder or zip file of submissions. Raise Problem if there is none."""
        if "export" not in self.paths:
            raise Problem("choose_class")
        return self.paths["export"]

    def nothing_chosen(self, name: str) -> str:
        """Return the name of the text for a row in which nothing has been chosen."""
        return f"class.{name}.none"

    def draw_first_rows(self) -> None:
        """Draw the first two rows: the submissions and the roster."""
        archive = Command("class.zip", partial(self.choose, "export", ZIP_FILES))
        self.draw_row(0, "export", archive, Command("class.folder", partial(self.choose, "export")))
        self.draw_file_row(1, "roster", ROSTER_FILES)

    def draw_file_row(self, number: int, name: str, endings: tuple[str, ...]) -> None:
        choose = Command("class.choose", partial(self.choose, name, endings))
        self.draw_row(number, name, choose, Command("class.none", partial(self.forget, name)))

    def draw_last_row(self, title: str, start: Action) -> None:
        """Draw the row for the results folder, the heading and the buttons."""
        folder = Command("class.folder", partial(self.choose, "out"))
        self.draw_row(self.row_count - 1, "out", folder)
        note, button = self.form_rows()[-1].columns([REST, 250], gap=30)
        self.buttons.add(button, text("class.start"), start, "F5", look=MAIN)
        self.draw_heading(text(title))
        self.canvas.write(note, text("class.confined"), 15, self.canvas.theme.faint, wrap=True)

    def form_rows(self) -> list[Box]:
        """Return the places of the choices, and of the button that starts."""
        return self.body.rows([REST] * self.row_count + [52], gap=30 if self.row_count < 5 else 10)

    def draw_row(self, number: int, name: str, *commands: Command, words: str = "") -> None:
        canvas, (heading, row) = self.canvas, self.form_rows()[number].rows([REST, 54], gap=4)
        canvas.write(heading, f"{number + 1}. {text(f'class.{name}')}", 19, bold=True)
        place, *buttons = row.split([9, 2, 2])
        canvas.card(place, canvas.theme.well)
        chosen = words or str(self.paths.get(name, ""))
        colour = canvas.theme.warm if chosen else canvas.theme.faint
        shown = last_part(chosen, 109) or text(self.nothing_chosen(name))
        canvas.write(place.inset(12, 2), shown, 16, colour, wrap=True)
        self.buttons.add_commands(buttons, commands)


def run_with_progress(
    window: Window, job: Callable[[Progress], Job[Any]], show: Action, warnings: list[str]
) -> None:
    """Run a job with a progress bar, then show its results and any warnings."""
    share_done = 0.0

    def on_progress(done: int, total: int, student: str) -> None:
        nonlocal share_done
        share_done, screen.words = done / total, f"{done} / {total}   {student}"

    def steps() -> Steps:
        with closing(job(on_progress)) as running:
            for state in running:
                pause_if_waiting(state)
                yield share_done

    def on_done(result: None) -> None:
        show()
        if warnings:
            window.push(Message(window, "summary.eye", "\n\n".join(warnings)))

    screen = LoadingScreen(window, steps(), on_done, "class.working")
    window.push(screen)


# The screen that shows a folder of results as a table. The marks and the ranking use it.


class TableScreen(Screen, Generic[Line]):
    """A screen with a table, and under it the notes on the selected row."""

    has_focused_button = False
    button_size = 16

    def __init__(self, window: Window, rows: list[Line]) -> None:
        super().__init__(window)
        self.rows = rows
        self.table = Table(self.canvas, self.show_notes, self.open_row)

    @property
    def chosen(self) -> Line:
        return self.rows[self.table.chosen or 0]

    def draw_table(self, box: Box, notes: Box) -> None:
        self.text_box = TextBox(self.canvas, notes, 15, self.canvas.theme.back)
        self.fill_table()
        self.table.restyle(box)

    def fill_table(self) -> None:
        headings, *cells = table_of(self.rows, self.columns())
        shown = [number for number, row in enumerate(self.rows) if self.is_shown(row)]
        self.table.fill(headings, cells, shown)

    def show_notes(self) -> None:
        notes = "" if self.table.chosen is None else self.notes()
        self.text_box.replace_text(notes, show_end=False)

    def on_key(self, key: Key) -> None:
        if not self.table.on_key(key) and not self.text_box.on_key(key) and not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    # A subclass supplies these.

    def is_shown(self, row: Line) -> bool:
        return True

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def notes(self) -> str:
        """Return the text under the table, which is about the chosen row."""
        raise NotImplementedError

    def open_row(self) -> None:
        """Open the selected row. Enter or a double click calls this."""
        raise NotImplementedError


# A table widget. Clicking a heading sorts by that column.


def cell_text(cell: object) -> str:
    return "" if cell is None else printable(" ".join(str(cell).split()))


def sort_key(cell: object) -> tuple[int, Any]:
    """Return the key for sorting a cell: missing numbers, then numbers, words and empty texts."""
    if isinstance(cell, str):
        return (2 if cell else 3), cell
    return (0, 0) if cell is None else (1, cell)


class Table(tk.Frame):
    """A sortable table. It is kept during a redraw, so it stays sorted and scrolled."""

    def __init__(
        self, canvas: ScaledCanvas, on_choose: Callable[[], object], on_open: Callable[[], object]
    ) -> None:
        super().__init__(canvas)
        self.canvas, self.on_choose = canvas, on_choose
        self.headings: Sequence[object] = []
        self.rows: Sequence[Sequence[object]] = []
        self.shown: list[int] = []  # the indexes of the rows that a filter lets through, in order
        self.sorted_by, self.is_reversed = -1, False
        self.tree = tree = ttk.Treeview(self, show="headings", takefocus=0)
        scrollbar = ttk.Scrollbar(self, command=tree.yview)
        tree.configure(style="Small.Treeview", selectmode="browse", yscrollcommand=scrollbar.set)
        scrollbar.pack(side="right", fill="y")
        tree.pack(fill="both", expand=True)
        tree.bind("<<TreeviewSelect>>", lambda event: on_choose())
        tree.bind("<Double-1>", lambda event: tree.identify_row(event.y) and on_open())
        tree.bind("<FocusIn>", lambda event: self.winfo_toplevel().focus_set())
        canvas.lasting_widgets.append(self)

    @property
    def chosen(self) -> int | None:
        """Return the index that the selected row had before any sorting."""
        return int(self.tree.selection()[0]) if self.tree.selection() else None

    def fill(
        self, headings: Sequence[object], rows: Sequence[Sequence[object]], shown: list[int]
    ) -> None:
        """Show some of these rows. Only cells that have changed are written again."""
        tree, chosen = self.tree, self.chosen
        if (len(headings), len(rows)) != (len(self.headings), len(self.rows)):
            tree.delete(*map(str, range(len(self.rows))))
            tree.configure(columns=[f"c{number}" for number in range(len(headings))])
            for number in range(len(rows)):
                tree.insert("", "end", str(number))
            self.rows, self.sorted_by = [[]] * len(rows), min(self.sorted_by, len(headings) - 1)
        for number, (row, old) in enumerate(zip(rows, self.rows)):
            for column, cell in enumerate(row if row != old else []):
                tree.set(str(number), f"c{column}", cell_text(cell))  # Tcl would parse a whole row
        self.headings, self.rows, self.shown = headings, rows, shown
        self.put_in_order()
        self.select(chosen)

    def restyle(self, box: Box) -> None:
        """Make each column as wide as its heading and its cells need. The last takes the rest."""
        canvas, headings = self.canvas, self.headings
        canvas.put_widget(self, box)
        widths = [self.needed_width(number) for number in range(len(headings) - 1)]
        rest = canvas.px(box.width - SCROLLBAR) - sum(widths)
        widths.append(max(canvas.px(MIN_LAST_COLUMN), rest))
        for number, width in enumerate(widths):
            self.tree.column(f"c{number}", width=width, stretch=False, anchor="w")
        self.write_headings()

    def needed_width(self, column: int) -> int:
        canvas = self.canvas
        longest = max((cell_text(row[column]) for row in self.rows), key=console_width, default="")
        cell = min(canvas.measure(canvas.font(15), longest), canvas.px(MAX_COLUMN))
        heading = canvas.measure(canvas.font(14), f"▲{self.headings[column]}")
        return max(cell + canvas.px(PADDING), heading + canvas.px(PADDING / 2))

    def write_headings(self) -> None:
        arrow = "▼" if self.is_reversed else "▲"
        for number, words in enumerate(self.headings):
            title = f"{arrow}{words}" if number == self.sorted_by else str(words)
            command = partial(self.sort, number)
            self.tree.heading(f"c{number}", text=title, anchor="w", command=command)

    def sort(self, column: int) -> None:
        self.is_reversed = column == self.sorted_by and not self.is_reversed
        self.sorted_by = column
        self.put_in_order()
        self.write_headings()
        self.select(None)

    def put_in_order(self) -> None:
        if self.sorted_by >= 0:
            keys = [sort_key(row[self.sorted_by]) for row in self.rows]
            self.shown = sorted(sorted(self.shown), key=keys.__getitem__, reverse=self.is_reversed)
        self.tree.set_children("", *map(str, self.shown))

    def select(self, row: int | None) -> None:
        """Select a row, or the first one if that row is not shown."""
        selection = [row] if row in self.shown else self.shown[:1]
        self.tree.selection_set(list(map(str, selection)))
        if selection:
            self.tree.see(str(selection[0]))
        self.on_choose()

    def on_key(self, key: Key) -> bool:
        """Move the selection, or sort by another column. Return whether the key was used."""
        if key.name in STEPS and self.chosen is not None:
            place = self.shown.index(self.chosen) + STEPS[key.name]
            self.select(self.shown[max(0, min(place, len(self.shown) - 1))])
        elif key.name in ("Left", "Right"):
            self.sort((self.sorted_by + (1 if key.name == "Right" else -1)) % len(self.headings))
        return key.name in (*STEPS, "Left", "Right")
