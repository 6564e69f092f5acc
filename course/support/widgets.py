"""Provide the widgets and dialogs that only the course's screens need."""

from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Callable, Sequence

from common.saved.bindings import label
from common.texts import printable, text
from gui.dialogs import Dialog
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Buttons, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.field import Field
from gui.widgets.list_box import ListBox
from gui.widgets.text_box import TextBox, style_text
from gui.widgets.tiles import fill
from gui.window import Screen, Window


class TextField(tk.Text):
    """Several lines to type in. It is kept during a redraw, with what has been typed."""

    def __init__(self, canvas: ScaledCanvas) -> None:
        super().__init__(canvas, undo=True, wrap="word")
        self.canvas = canvas
        canvas.lasting_widgets.append(self)
        # A Text would keep these keys for itself. Send them to the screen, as an Entry does.
        # Never bind them again: Python 3.15 would delete the window's handler with the old script.
        to_screen = f"{self.winfo_toplevel().bind('<KeyPress>')}\nbreak"
        for sequence in ("<Tab>", "<<PrevWindow>>", "<Prior>", "<Next>"):
            self.bind(sequence, to_screen)

    def restyle(self, box: Box, size: float) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        style_text(self, canvas, canvas.font(size), theme.well)
        self.configure(insertbackground=theme.text, highlightthickness=1)
        self.configure(highlightbackground=theme.edge, highlightcolor=theme.accent)
        canvas.put_widget(self, box)

    def content(self) -> str:
        return self.get("1.0", "end-1c")

    def set_content(self, content: str) -> None:
        self.replace("1.0", "end", printable(content))
        self.edit_reset()


def move_focus(controls: Sequence[tk.Misc], direction: int) -> None:
    """Give the focus to the next (+1) or the previous (-1) control."""
    focus = controls[0].focus_lastfor()
    place = (controls.index(focus) if focus in controls else -1) + direction
    controls[place % len(controls)].event_generate("<<TraverseIn>>")
    controls[place % len(controls)].focus_set()


def underline(canvas: ScaledCanvas, button: Box, colour: str) -> None:
    """Mark one of a row of buttons, such as the tab that is open."""
    canvas.rectangle(button.inset(4, 0).cut_bottom(3)[0], colour)


def checkbox(canvas: ScaledCanvas, box: Box, words: str, is_on: tk.BooleanVar) -> tk.Widget:
    tick = ttk.Checkbutton(canvas, text=words, style="Form.TCheckbutton")
    images = (checkbox_image(canvas, False), "selected", checkbox_image(canvas, True))
    tick.configure(variable=is_on, image=images, compound="left")  # type: ignore[call-overload]
    canvas.put_widget(tick, box)
    return tick


def checkbox_image(canvas: ScaledCanvas, is_on: bool) -> tk.PhotoImage:
    """Draw a checkbox with a tick. Tk's own has a cross, which looks like "no"."""
    px, theme = canvas.px, canvas.theme
    if ("tick", is_on) not in canvas.images:
        image = tk.PhotoImage(master=canvas, width=px(24), height=px(20))
        fill(image, theme.accent if is_on else theme.faint, 0, 0, px(20), px(20))
        if is_on:
            for left in range(3, 15):
                top = 13 - abs(left - 7)
                fill(image, theme.card, px(left), px(top - 1), px(left + 2), px(top + 2))
        else:
            fill(image, theme.well, px(1), px(1), px(19), px(19))
        canvas.images["tick", is_on] = image
    return canvas.images["tick", is_on]


# A dialog that asks which of several things is meant.


class ChoiceDialog(Dialog):
    """A list to choose from. Typing narrows it."""

    width, height = 720, 560
    has_focused_button = False
    is_for_typing = True

    def __init__(
        self,
        window: Window,
        title: str,
        choices: list[str],
        on_choose: Callable[[int], object],
        about: str = "",
    ) -> None:
        """`on_choose` is called with the index of the choice. `about` explains the question."""
        super().__init__(window)
        self.about = about
        self.title, self.choices, self.on_choose = title, choices, on_choose
        self.field = Field(self.canvas, self.fill_list)
        self.canvas.lasting_widgets.append(self.field)

    def draw(self) -> None:
        self.draw_frame(text(self.title))
        above, choices, row = self.body.rows([130 if self.about else 34, REST, 46])
        if self.about:
            self.text_box = TextBox(self.canvas, above, 17, self.canvas.theme.back)
            self.text_box.add(self.about)
        else:
            self.field.restyle(above, 16, text("marks.find"))
        self.list_box = ListBox(self.canvas, choices, self.select)
        self.list_box.tree.bind("<Double-1>", lambda event: self.accept())
        commands = [
            Command("ok", self.accept, "Return", MAIN),
            Command("cancel", self.window.pop, "Escape"),
        ]
        self.buttons.add_commands(row.centred(440, row.height).columns(2), commands)
        self.fill_list()

    def fill_list(self) -> None:
        words = self.field.get().strip().casefold()
        self.shown = [n for n, choice in enumerate(self.choices) if words in choice.casefold()]
        self.list_box.fill([(self.choices[number], True) for number in self.shown])
        self.select(None if self.about else 0)  # Enter must not answer a question by accident

    def select(self, line: int | None) -> None:
        self.line = line
        self.list_box.select(line if self.shown else None)

    def accept(self) -> None:
        if self.shown and self.line is not None:
            self.window.pop()
            self.on_choose(self.shown[self.line])

    def on_enter(self) -> None:
        if not self.about:
            self.field.focus_set()

    def on_key(self, key: Key) -> None:
        if key.name in ("Up", "Down"):
            self.list_box.step(1 if key.name == "Down" else -1)
        elif not key.is_repeat:
            self.buttons.press_hotkey(key.name)


# A menu that pops up at the mouse.


def pop_up(canvas: ScaledCanvas, commands: Sequence[Command]) -> tk.Menu:
    """Show a menu. It belongs to the window, so a redraw of the screen does not close it."""
    root, theme = canvas.winfo_toplevel(), canvas.theme
    menu = tk.Menu(root, name="pop_up", tearoff=False, font=canvas.font(15))  # replaces the last
    menu.configure(background=theme.edge, foreground=theme.text, relief="solid", borderwidth=1)
    menu.configure(activebackground=theme.chosen, activeforeground=theme.text)
    menu.configure(activeborderwidth=canvas.px(6))  # this is what spaces the lines
    for command in commands:
        key = label(command.hotkey) if command.hotkey else ""
        menu.add_command(label=command.title(), command=command.action, accelerator=key)
    menu.update_idletasks()
    (x, y), height = root.winfo_pointerxy(), menu.winfo_reqheight()
    # Tk would push a menu up until it fits. Letting go of the mouse would then choose a line.
    bottom = min(root.winfo_screenheight(), root.winfo_rooty() + root.winfo_height())
    menu.tk_popup(x, y - height if y + height > bottom else y)
    return menu


def more(buttons: Buttons, commands: Sequence[Command]) -> Command:
    """Return the command "More…", which pops up these commands. Their hotkeys work without it."""
    buttons.in_menus += commands
    return Command("lab.more", partial(pop_up, buttons.canvas, commands))


# A screen that uses a larger window to show more, where the others grow larger.


class RoomyScreen(Screen):
    """Its `width` and `height` follow the window. They are never less than those of a Screen."""

    fills_window = True

    def zoom(self) -> float:
        return min(self.window.zoom, self.window.first_zoom)
