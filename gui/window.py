"""A window is a stack of screens. The screen on top is seen, and gets the keys.

A pause is a screen pushed on top of the game; resuming pops it off again.
"""

from __future__ import annotations

import tkinter as tk
from typing import Any, Callable, Dict

from common import texts
from common.saved.settings import CHOICES, Settings, next_choice, save_setting
from common.saved.store import Store
from common.saved.unfinished import UnfinishedGames
from common.theme import THEMES
from engine.matches.match import Match, Setup, start
from engine.matches.timeline import Timeline
from gui import system
from gui.input.keyboard import Key, Keyboard, use_input_method
from gui.sound.speaker import Speaker
from gui.widgets.box import HEIGHT, WIDTH, Box
from gui.widgets.buttons import Action, Buttons
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.notice import Notice
from gui.widgets.ttk_styles import set_ttk_styles

ScreenTable = Dict[str, Callable[..., Any]]


class Screen:
    """A canvas with buttons. A screen holds its state, and can draw itself afresh from it."""

    width, height = WIDTH, HEIGHT
    has_focused_button = True  # False where the arrow keys belong to the game
    is_for_typing = False  # True turns a Chinese input method on
    name = ""  # in app.py's table

    def __init__(self, window: Window) -> None:
        self.window = window
        self.canvas = ScaledCanvas(window.root, THEMES[window.settings.theme])
        self.buttons = Buttons(self.canvas, self.on_focus, self.has_focused_button)
        self.bind_mouse("<Motion>", self.buttons.hover)
        self.canvas.bind("<Leave>", lambda event: self.buttons.hover(-1, -1))
        self.bind_mouse("<Button-1>", self.on_click)

    def bind_mouse(self, sequence: str, handler: Callable[[float, float], None]) -> None:
        def in_units(event: tk.Event[Any]) -> None:
            if self.window.top is self:  # a covered screen ignores the mouse
                handler(event.x / self.canvas.zoom, event.y / self.canvas.zoom)

        self.canvas.bind(sequence, in_units)

    def redraw(self) -> None:
        """Start from a blank canvas. That is how language, theme and size change at once."""
        theme = THEMES[self.window.settings.theme]
        self.canvas.reset(self.width, self.height, self.window.zoom, theme)
        self.buttons.items.clear()
        self.draw()

    def draw_heading(self, words: str, leave: Action | None = None) -> None:
        """Draw a title at the top left, and the way back at the top right."""
        self.canvas.write(Box(40, 20, 740, 50), words, 30, bold=True)
        back = Box(810, 26, 150, 40)
        self.buttons.add(back, texts.text("back"), leave or self.window.pop, "Escape")

    # Each kind of screen replaces those of the following that it needs.

    def draw(self) -> None:
        raise NotImplementedError

    def on_key(self, key: Key) -> None:
        self.buttons.on_key(key)

    def takes_key(self, key: Key) -> bool:
        """Does this screen want H, M, F1 or F11, which otherwise do the same everywhere?"""
        return False

    def on_click(self, x: float, y: float) -> None:
        self.window.notice.hide_if_brief()
        self.buttons.click(x, y)

    def on_focus(self) -> None:
        """Another button has the focus."""

    def on_enter(self) -> None:
        """This screen is now on top."""

    def on_cover(self) -> None:
        """This screen is no longer on top."""

    def on_focus_lost(self) -> None:
        """The user has switched to another window."""

    def on_close(self) -> None:
        """This screen is about to go."""

    def save(self) -> None:
        """Write what would be lost if the program ended now."""

    def help_mode(self) -> str:
        """Return the mode that the help should be about, if this screen has one."""
        return ""


class Window:
    """The stack of screens, and what they share: settings, saved data, keyboard and sound."""

    def __init__(self, store: Store, settings: Settings, table: ScreenTable) -> None:
        self.root, self.zoom = system.create_root()
        self.first_zoom = self.zoom
        self.size = round(WIDTH * self.zoom), round(HEIGHT * self.zoom)  # in pixels
        self.store, self.settings, self.table = store, settings, table
        self.unfinished = UnfinishedGames(store)
        self.keyboard = Keyboard(self.root)
        self.speaker = Speaker()
        self.notice = Notice(self.root)
        self.screens: list[Screen] = []
        self.defaults = Setup()  # the seed and level from the command line
        self.record_to: str | None = None  # the file that --record names
        self.last_match: Match | None = None  # what --json prints
        self.remembered: dict[str, Any] = {}  # what one screen leaves for a later one
        self.title_start = ""  # tells a student's window from the Lab under it
        self.resize_timer = "none"
        self.is_closed = False
        self.redraw()

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def open(self, name: str, *arguments: Any, **options: Any) -> Any:
        """Show a screen by its name in app.py's table, and return it."""
        screen = self.table[name](self, *arguments, **options)
        screen.name = name
        self.push(screen)
        return screen

    def switch_to(self, name: str) -> Any:
        """Bring a screen to the top just as it was left, or open it if it is not open."""
        screen = next((each for each in self.screens if each.name == name), None)
        if not screen:
            return self.open(name)
        self.top.on_cover()
        self.screens.remove(screen)
        self.screens.append(screen)
        tk.Misc.tkraise(screen.canvas)
        self.enter_top()
        return screen

    def start_game(self, setup: Setup) -> Any:
        return self.open("game", Timeline(start(setup), []))

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.on_cover()
        self.screens.append(screen)
        tk.Misc.tkraise(screen.canvas)
        screen.redraw()
        self.enter_top()

    def pop(self) -> None:
        self.remove_top()
        if self.screens:
            self.enter_top()
        else:
            self.open("menu")

    def go_to_menu(self) -> None:
        while self.screens:
            self.remove_top()
        self.open("menu")

    def enter_top(self) -> None:
        self.root.focus_set()  # a widget on a covered screen must not get the keys
        self.set_typing(self.top.is_for_typing)
        self.notice.tkraise()
        self.top.on_enter()
        self.show_warnings()

    def remove_top(self) -> None:
        screen = self.screens.pop()
        try:
            screen.on_cover()
            screen.on_close()
        finally:
            screen.canvas.destroy()

    def redraw(self) -> None:
        texts.use(self.settings.language)
        self.root.title(self.title_start + texts.text("title"))
        self.root.configure(background=THEMES[self.settings.theme].back)
        set_ttk_styles(self.root, THEMES[self.settings.theme], self.zoom)
        for screen in self.screens:
            screen.redraw()

    def on_resize(self, event: tk.Event[Any]) -> None:
        """Dragging an edge sends many events, so draw only when they pause."""
        if event.widget is self.root and (event.width, event.height) != self.size:
            self.size = event.width, event.height
            zoom = max(system.MIN_ZOOM, min(event.width / WIDTH, event.height / HEIGHT))
            self.root.after_cancel(self.resize_timer)
            self.resize_timer = self.root.after(60, self.set_zoom, zoom)

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.redraw()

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
            self.root.after_cancel(self.resize_timer)
            self.root.quit()  # even if a student's code has opened another window
            self.root.destroy()

    # What screens ask for.

    def change_setting(self, name: str, value: Any) -> None:
        setattr(self.settings, name, value)
        save_setting(self.store, name, value)
        self.redraw()
        self.show_warnings()

    def step_setting(self, name: str, direction: int) -> None:
        """Change a setting to its next (+1) or previous (-1) choice."""
        value = next_choice(CHOICES[name], getattr(self.settings, name), direction)
        self.change_setting(name, value)

    def set_typing(self, is_typing: bool) -> None:
        use_input_method(self.root, is_typing)

    def play_sound(self, name: str | None) -> None:
        if name and not self.settings.muted:
            self.speaker.play(name)

    def toggle_sound(self) -> None:
        self.change_setting("muted", not self.settings.muted)

    def toggle_full_screen(self) -> None:
        self.root.attributes("-fullscreen", not self.root.attributes("-fullscreen"))

    def toggle_help(self) -> None:
        if type(self.top) is self.table["help"]:
            self.pop()
        else:
            modes = [screen.help_mode() for screen in self.screens if screen.help_mode()]
            self.open("help", modes[-1] if modes else "classic")

    def notify(self, words: str, is_brief: bool = True) -> None:
        """Show a line at the top. A brief one goes at the next key or click."""
        self.notice.show(words, THEMES[self.settings.theme], self.zoom, is_brief)

    def show_warnings(self) -> None:
        if self.store.warnings and not self.is_closed:
            self.notify("\n".join(map(texts.explain, self.store.warnings[:3])), is_brief=False)
            self.store.warnings.clear()
