"""The settings: a form of ttk widgets, with a row for each field of Settings."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Any, NamedTuple

from common.add_on import ADD_ON
from common.saved.settings import CHOICES
from common.texts import language_name, text, text_or
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.buttons import LEFT_RIGHT, UP_DOWN
from gui.widgets.tiles import GHOST, Tiles, TileStyle, fill, solid_styles
from gui.window import Screen, Window

SAMPLE = ["  TTT ", "   T  ", "      ", "      ", "      ", "I     ", "I    L", "IOO  L", "IOO LL"]
SAMPLE_GHOST = [(6, 2), (6, 3), (6, 4), (7, 3)]


def value_text(name: str, value: Any) -> str:
    if name == "language":
        return language_name(value)
    if isinstance(value, bool):
        return text("yes" if value else "no")
    if isinstance(value, str):
        return text_or(value, f"{name}.{value}")
    return text_or(str(value), f"value.{name}", value=value)


class Row(NamedTuple):
    """One line of the form."""

    setting: str  # "" for the button that opens the keys
    frame: ttk.Frame
    control: ttk.Widget
    variable: tk.StringVar | None = None  # Tk forgets a variable that Python does not hold


class SettingsScreen(Screen):
    """The form's rows, which of them is chosen, and a sample board beside them."""

    has_focused_button = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.rows: list[Row] = []
        self.chosen = 0

    def draw(self) -> None:
        self.draw_heading(text("settings"))
        form = ttk.Frame(self.canvas, style="Form.TFrame")
        form.columnconfigure(0, weight=1)
        names = [name for name in CHOICES if name != "games_only" or ADD_ON.menu]
        self.rows = [self.setting_row(form, name) for name in names] + [self.keys_row(form)]
        for number, row in enumerate(self.rows):
            row.frame.grid(row=number, column=0, sticky="nsew", pady=self.canvas.px(2))
            form.rowconfigure(number, weight=1, uniform="rows")
            row.control.bind("<Button-1>", partial(self.choose, number))
            # The window sees a key before the widget does, so the arrows work as in the menu.
            row.control.bindtags((str(self.window.root), *row.control.bindtags()[:2], "all"))
        self.canvas.put_widget(form, Box(40, 80, 600, 586))
        self.choose(self.chosen)
        self.draw_sample()

    def new_frame(self, form: ttk.Frame) -> ttk.Frame:
        frame = ttk.Frame(form, padding=(self.canvas.px(12), 2))
        frame.columnconfigure(0, weight=1)
        frame.columnconfigure(1, minsize=self.canvas.px(190))
        frame.rowconfigure(0, weight=1)
        return frame

    def setting_row(self, form: ttk.Frame, name: str) -> Row:
        frame, value = self.new_frame(form), getattr(self.window.settings, name)
        variable = tk.StringVar(frame, value_text(name, value))
        choices = {value_text(name, choice): choice for choice in CHOICES[name]}

        def on_change(*event: object) -> None:
            self.chosen = [row.setting for row in self.rows].index(name)
            self.window.change_setting(name, choices[variable.get()])

        control: ttk.Widget
        if isinstance(value, bool):
            control = ttk.Checkbutton(frame, variable=variable, textvariable=variable)
            control.configure(onvalue=text("yes"), offvalue=text("no"), command=on_change)
            control.configure(image=self.switch_image(value), compound="left")
        else:
            control = ttk.Combobox(frame, textvariable=variable, values=list(choices), width=1)
            control.configure(state="readonly", style="Form.TCombobox", font=self.canvas.font(17))
            control.bind("<<ComboboxSelected>>", on_change)
        ttk.Label(frame, text=text_or(name, f"setting.{name}")).grid(row=0, column=0, sticky="w")
        control.grid(row=0, column=1, sticky="ew")
        return Row(name, frame, control, variable)

    def switch_image(self, is_on: bool) -> tk.PhotoImage:
        """Return the picture of a switch. Tk's own mark is a cross, which reads as "no"."""
        px, theme = self.canvas.px, self.canvas.theme
        if ("switch", is_on) not in self.canvas.images:
            image, knob = tk.PhotoImage(master=self.canvas, width=px(56), height=px(24)), 25 * is_on
            fill(image, theme.accent if is_on else theme.edge, 0, 0, px(49), px(24))
            fill(image, theme.card, px(knob + 3), px(3), px(knob + 21), px(21))
            self.canvas.images["switch", is_on] = image
        return self.canvas.images["switch", is_on]

    def keys_row(self, form: ttk.Frame) -> Row:
        frame = self.new_frame(form)
        button = ttk.Button(
            frame, text=text("keys.open"), command=partial(self.window.open, "keys")
        )
        button.grid(row=0, column=0, columnspan=2, sticky="nsew")
        return Row("", frame, button)

    def choose(self, number: int, event: object = None) -> None:
        """Highlight a row, and give it the keyboard."""
        self.chosen = number % len(self.rows)
        for row in self.rows:
            look = "Chosen" if row is self.rows[self.chosen] else "Row"
            for widget in [row.frame, *row.frame.winfo_children()]:
                if not isinstance(widget, ttk.Combobox):
                    widget["style"] = f"{look}.{widget.winfo_class()}"
        if self.window.top is self:
            self.rows[self.chosen].control.focus_set()

    def on_enter(self) -> None:
        self.choose(self.chosen)

    def on_key(self, key: Key) -> None:
        name = self.rows[self.chosen].setting
        is_pressed = key.name in ("Return", "space") and not key.is_repeat
        if key.name in UP_DOWN:
            self.choose(self.chosen + UP_DOWN[key.name])
        elif name and (key.name in LEFT_RIGHT or is_pressed):
            self.window.step_setting(name, LEFT_RIGHT.get(key.name, +1))
        elif is_pressed:
            self.window.open("keys")
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)

    def draw_sample(self) -> None:
        settings = self.window.settings
        styles = solid_styles([list(row) for row in SAMPLE])
        if settings.ghost:
            styles.update(dict.fromkeys(SAMPLE_GHOST, TileStyle(GHOST, styles[0, 2].colour)))
        Tiles(self.canvas, (690, 150), range(len(SAMPLE)), 6, 44, settings.letters).paint(styles)
