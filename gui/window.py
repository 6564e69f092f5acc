"""A window is a stack of screens. The screen on top is seen, and gets the keys.

A pause is a screen pushed on top of the game; resuming pops it off again.
"""

from __future__ import annotations

import tkinter as tk
from typing import Any, Callable

from common import texts
from common.add_on import ADD_ON
from common.saved.settings import CHOICES, Settings, next_choice, save_setting
from common.saved.store import Store
from common.saved.unfinished import UnfinishedGames
from common.theme import THEMES, dimmed
from engine.matches.match import Match, Setup, start
from engine.matches.timeline import Timeline
from gui import system
from gui.input.keyboard import Key, Keyboard, use_input_method
from gui.sound.speaker import Speaker
from gui.widgets.box import HEIGHT, REST, WIDTH, Box
from gui.widgets.buttons import PLAIN, Action, Buttons
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.notice import Notice

# X11 sends a key to the widget under the mouse, and loses it if that is destroyed first. So a
# closed screen lives on for this long, until the keys that were waiting have been handled.
CLOSING_MS = 1000


class Screen:
    """A canvas with buttons. A screen holds its state, and can draw itself afresh from it."""

    width, height = WIDTH, HEIGHT
    has_focused_button = True  # False where the arrow keys belong to the game
    is_for_typing = False  # True turns a Chinese input method on, and takes the letter keys
    has_widgets = True  # False where all is drawn on the canvas
    is_dialog = False  # True leaves the screen behind it in sight, dimmed
    fills_window = False  # True gives it the window's own shape, in place of 1000 by 680
    button_size = 18  # of the type on its buttons
    name = ""  # by which it was opened

    def __init__(self, window: Window) -> None:
        self.window = window
        self.canvas = ScaledCanvas(window.root, THEMES[window.settings.theme])
        self.buttons = Buttons(
            self.canvas, self.on_focus, self.has_focused_button, self.button_size
        )
        self.timers: dict[Action, str] = {}  # each action that waits, with Tk's name for its timer
        self.undim: Action | None = None  # while it lies behind a dialog
        self.bind_mouse("<Motion>", self.buttons.hover)
        self.canvas.bind("<Leave>", lambda event: self.buttons.hover(-1, -1))
        self.bind_mouse("<Button-1>", self.on_click)

    def bind_mouse(self, sequence: str, handler: Callable[[float, float], None]) -> None:
        def in_units(event: tk.Event[Any]) -> None:
            if self.window.top is self:  # a covered screen ignores the mouse
                handler(event.x / self.canvas.zoom, event.y / self.canvas.zoom)

        self.canvas.bind(sequence, in_units)

    def after(self, ms: int, action: Action) -> None:
        """Call an action later, once. Asking again for the same action replaces the first request.

        Only the top screen has timers: they are cancelled when it is covered or closed.
        """
        self.cancel(action)
        if self.window.screens[-1:] == [self]:
            self.timers[action] = self.canvas.after(ms, action)

    def cancel(self, action: Action) -> None:
        if action in self.timers:
            self.canvas.after_cancel(self.timers.pop(action))

    def cancel_timers(self) -> None:
        for action in list(self.timers):
            self.cancel(action)

    def redraw(self) -> None:
        """Start from a blank canvas. That is how language, theme and size change at once."""
        window, was_dimmed = self.window, bool(self.undim)
        self.set_dimmed(False)
        if self.has_widgets:
            window.style_widgets()
        self.width, self.height = self.size()
        self.canvas.reset(self.width, self.height, self.zoom(), THEMES[window.settings.theme])
        self.buttons.clear()
        self.draw()
        self.set_dimmed(was_dimmed)

    def set_dimmed(self, is_dimmed: bool) -> None:
        if is_dimmed and not self.undim:
            from gui.widgets.dimming import dim  # only now: it would slow every start down

            self.undim = dim(self.canvas)
        elif self.undim and not is_dimmed:
            self.undim()
            self.undim = None

    def zoom(self) -> float:
        """Return the pixels in a unit."""
        return self.window.zoom

    def size(self) -> tuple[int, int]:
        """Return the width and the height, in units."""
        if not self.fills_window:
            return type(self).width, type(self).height
        across, down = (int(pixels / self.zoom()) for pixels in self.window.size)
        return max(WIDTH, across), max(HEIGHT, down)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def body(self) -> Box:
        """The room under the heading, inside the margins."""
        return self.box.inset(40, 24).cut_top(50)[1]

    def draw_heading(self, words: str, leave: Action | None = None, look: str = PLAIN) -> None:
        """Draw a title at the top left, and the way back at the top right."""
        title, back = self.box.inset(40, 26).replace(height=40).columns([REST, 150], gap=30)
        self.canvas.write(title, words, 30, bold=True)
        self.buttons.add(back, texts.text("back"), leave or self.window.pop, "Escape", look=look)

    # Each kind of screen replaces those of the following that it needs.

    def draw(self) -> None:
        raise NotImplementedError

    def on_key(self, key: Key) -> None:
        self.buttons.on_key(key)

    def takes_key(self, key: Key) -> bool:
        """Does this screen want H, M, F1 or F11, which otherwise do the same everywhere?"""
        return self.is_for_typing and len(key.name) == 1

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

    def help_setup(self) -> Setup | None:
        """Return the game that the help should be about, if this screen has one."""
        return None


class Window:
    """The stack of screens, and what they share: settings, saved data, keyboard and sound."""

    def __init__(
        self, store: Store, settings: Settings, find_screen: Callable[[str], Callable[..., Screen]]
    ) -> None:
        self.root, self.zoom = system.create_root()
        self.first_zoom = self.zoom
        self.size = round(WIDTH * self.zoom), round(HEIGHT * self.zoom)  # in pixels
        self.store, self.settings, self.find_screen = store, settings, find_screen
        self.table = dict(ADD_ON.screens)  # more screens by name, such as the course's
        self.backdrop = tk.Frame(self.root)  # it hides the screens that are not in sight
        self.backdrop.place(relwidth=1, relheight=1)
        self.unfinished = UnfinishedGames(store)
        self.keyboard = Keyboard(self.root)
        self.speaker = Speaker()
        texts.use(settings.language)
        self.notice = Notice(self.root, self.zoom)
        self.ttk_look: object = None  # what ttk's styles were last set for
        self.screens: list[Screen] = []
        self.closed: dict[ScaledCanvas, str] = {}  # out of sight, each with the timer of its end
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
        """Show a screen by its name, and return it. find_screen.py has the names."""
        make_screen = self.table.get(name) or self.find_screen(name)
        screen = make_screen(self, *arguments, **options)
        screen.name = name
        self.push(screen)
        return screen

    def switch_to(self, name: str) -> Any:
        """Bring a screen to the top just as it was left, or open it if it is not open."""
        screen = next((each for each in self.screens if each.name == name), None)
        if not screen:
            return self.open(name)
        self.cover_top()
        self.screens.remove(screen)
        self.screens.append(screen)
        self.enter_top()
        return screen

    def start_game(self, setup: Setup) -> Any:
        return self.open_game(Timeline(start(setup), []))

    def open_game(self, timeline: Timeline, **options: Any) -> Any:
        """Show the right screen for a match: a duel, a demo, or a game for one player."""
        mode = timeline.beginning.mode
        name = "duel" if mode.players == 2 else "demo" if mode.is_demo else "game"
        return self.open(name, timeline, **options)

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.cover_top()
        self.screens.append(screen)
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

    def cover_top(self) -> None:
        self.top.on_cover()
        self.top.cancel_timers()

    def enter_top(self) -> None:
        self.root.focus_set()  # a widget on a covered screen must not get the keys
        self.set_typing(self.top.is_for_typing)
        self.arrange()
        self.top.on_enter()
        self.show_warnings()

    def arrange(self) -> None:
        """Show the top screen. If it is a dialog, show what lies behind it too, dimmed."""
        whole = [number for number, screen in enumerate(self.screens) if not screen.is_dialog]
        in_sight, back = self.screens[max(whole, default=0) :], THEMES[self.settings.theme].back
        self.backdrop["background"] = dimmed(back) if len(in_sight) > 1 else back
        self.backdrop.tkraise()
        for screen in in_sight:
            screen.set_dimmed(screen is not self.top)
            tk.Misc.tkraise(screen.canvas)
        self.notice.tkraise()

    def remove_top(self) -> None:
        screen = self.screens.pop()
        screen.cancel_timers()
        try:
            screen.on_cover()
            screen.on_close()
        finally:
            screen.canvas.place_forget()
            self.closed[screen.canvas] = self.root.after(CLOSING_MS, self.destroy, screen.canvas)
            if self.screens and not self.is_closed:
                self.arrange()

    def destroy(self, *canvases: ScaledCanvas) -> None:
        for canvas in canvases:
            self.root.after_cancel(self.closed.pop(canvas))
            canvas.destroy()

    def redraw(self) -> None:
        texts.use(self.settings.language)
        self.root.title(self.title_start + texts.text("title"))
        for screen in self.screens:
            screen.redraw()
        self.arrange()

    def style_widgets(self) -> None:
        from gui.widgets.ttk_styles import set_ttk_styles  # only now: the game itself needs no ttk

        look = (self.settings.theme, self.settings.language, self.zoom)
        if look != self.ttk_look:
            self.ttk_look = look
            set_ttk_styles(self.root, THEMES[self.settings.theme], self.zoom)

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
            self.destroy(*self.closed)
            self.root.after_cancel(self.resize_timer)
            self.root.update_idletasks()  # or ttk would finish a change of style with no window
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
        if self.top.name == "help":
            self.pop()
        else:
            setups = [setup for screen in self.screens if (setup := screen.help_setup())]
            self.open("help", setups[-1] if setups else Setup())

    def notify(self, words: str, is_brief: bool = True) -> None:
        """Show a line at the top. A brief one goes at the next key or click."""
        self.notice.show(words, THEMES[self.settings.theme], self.zoom, is_brief)

    def show_warnings(self) -> None:
        if self.store.warnings and not self.is_closed:
            self.notify("\n".join(map(texts.explain, self.store.warnings[:3])), is_brief=False)
            self.store.warnings.clear()
