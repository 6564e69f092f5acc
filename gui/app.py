"""The window: a stack of screens, of which the top one gets the keys.

Screens are imported when they are first shown, so that the window is up sooner.
"""

from __future__ import annotations

import tkinter as tk
from contextlib import suppress
from typing import Any

from common import texts
from common.saved.settings import Settings, save_setting
from common.saved.store import Store
from common.saved.unfinished import UnfinishedGames
from common.texts import explain, printable, text
from common.theme import THEMES, Theme
from engine.match import Match, Setup
from engine.problem import Problem
from gui import window
from gui.keyboard import Keyboard
from gui.notice import Notice
from gui.page import HEIGHT, WIDTH
from gui.screen import Message, Screen
from gui.sound import Speaker


class App:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.unfinished = UnfinishedGames(store)
        self.defaults = Setup()  # the seed and level from the command line
        self.record_to: str | None = None
        self.last_match: Match | None = None  # what --json prints
        self.root, self.zoom = window.create()
        self.screens: list[Screen] = []
        self.keyboard = Keyboard(self.root)
        self.speaker = Speaker()
        self.is_closed = False
        self.notice: Notice | None = None
        self.resize_timer = "none"

        self.root.bind("<KeyPress>", self.on_press)
        self.root.bind_all("<Control-q>", lambda event: self.close())  # even in a file dialog
        self.root.bind("<FocusOut>", self.on_focus_out)
        self.root.bind("<Configure>", self.on_resize)
        self.root.protocol("WM_DELETE_WINDOW", self.close)
        self.root.protocol("WM_SAVE_YOURSELF", self.save)  # Windows is logging off
        self.root.tk.createcommand("::tk::mac::Quit", self.close)  # Cmd+Q, the Dock, logging out
        self.root.report_callback_exception = self.on_error
        self.redraw()

    @property
    def theme(self) -> Theme:
        return THEMES[self.settings.theme]

    # The stack of screens.

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.screens[-1].on_cover()
        self.screens.append(screen)
        tk.Misc.tkraise(screen.page)
        if self.notice:
            self.notice.tkraise()
        screen.redraw()
        screen.on_enter()
        self.show_warnings()

    def pop(self) -> None:
        self.remove_top()
        if self.screens:
            self.screens[-1].on_enter()
        else:
            self.go_home()
        self.show_warnings()

    def go_home(self) -> None:
        from gui.menu import MenuScreen

        while self.screens:
            self.remove_top()
        self.push(MenuScreen(self))

    def remove_top(self) -> None:
        screen = self.screens.pop()
        try:
            screen.on_cover()
            screen.on_close()
        finally:
            screen.page.destroy()

    def redraw(self) -> None:
        texts.use(self.settings.language)
        self.root.title(text("title"))
        self.root.configure(background=self.theme.back)
        for screen in self.screens:
            screen.redraw()

    def save(self) -> None:
        for screen in self.screens:
            screen.save()
        self.store.write_unsaved()

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        try:
            while self.screens:
                self.remove_top()
        finally:
            self.store.write_unsaved()
            self.unfinished.close()
            self.speaker.close()
            window.destroy(self.root)

    # What screens ask for.

    def change(self, name: str, value: Any) -> None:
        setattr(self.settings, name, value)
        save_setting(self.store, name, value)
        self.redraw()
        self.show_warnings()

    def sound(self, name: str) -> None:
        if not self.settings.muted:
            self.speaker.play(name)

    def toggle_sound(self) -> None:
        self.change("muted", not self.settings.muted)

    def show_help(self) -> None:
        from gui.help import HelpScreen

        if isinstance(self.screens[-1], HelpScreen):
            self.pop()
        else:
            self.push(HelpScreen(self, self.screens[-1].help_mode()))

    def show_settings(self) -> None:
        from gui.settings_screen import SettingsScreen

        self.push(SettingsScreen(self))

    def notify(self, words: str) -> None:
        """Show a line at the bottom for a while, without stopping anything."""
        if self.notice:
            self.notice.destroy()
        self.notice = Notice(self.screens[-1].page, printable(words))

    def show_warnings(self) -> None:
        if self.store.warnings:
            self.notify("\n".join(explain(problem) for problem in self.store.warnings[:3]))
            self.store.warnings.clear()

    # What Tk tells us.

    def on_press(self, event: tk.Event[Any]) -> None:
        key = self.keyboard.press(event)
        everywhere = {
            "F1": self.show_help,
            "h": self.show_help,
            "m": self.toggle_sound,
            "F11": lambda: window.toggle_full_screen(self.root),
        }
        if key.name == "ctrl+q":
            self.close()
        elif key.name not in everywhere or self.screens[-1].takes_every_key:
            self.screens[-1].on_key(key)
        elif not key.is_repeat:
            everywhere[key.name]()

    def on_focus_out(self, event: tk.Event[Any]) -> None:
        if event.widget is self.root and self.screens:
            self.keyboard.forget()
            self.screens[-1].on_blur()

    def on_resize(self, event: tk.Event[Any]) -> None:
        """Dragging an edge sends many events; draw when they pause."""
        if event.widget is self.root:
            zoom = min(event.width / WIDTH, event.height / HEIGHT)
            self.root.after_cancel(self.resize_timer)
            if zoom != self.zoom:
                self.resize_timer = self.root.after(60, self.set_zoom, zoom)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = max(zoom, window.LEAST_ZOOM)
        self.redraw()

    def on_error(self, kind: type[BaseException], error: BaseException, trace: Any) -> None:
        """Bad input gets its explanation. Anything else is our bug: log it, and go to the menu."""
        if isinstance(error, Problem) and not self.is_closed:
            self.push(Message(self, "error.problem", explain(error)))
            return
        log = self.store.log(error)
        if self.is_closed:
            return
        while self.screens:
            with suppress(Exception):  # the screen that failed may fail again as it closes
                self.remove_top()
        self.go_home()
        words = text("error.words", error=repr(error)[:300], log=log)
        self.push(Message(self, "error.title", words))
