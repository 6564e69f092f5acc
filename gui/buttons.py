"""The buttons of one screen, for mouse and keyboard."""

from __future__ import annotations

from typing import Callable, NamedTuple

from common.saved.bindings import label
from gui.keyboard import Key
from gui.page import Box, Page

Action = Callable[[], object]
Adjust = Callable[[int], object]  # called with -1 or +1
MOVES = {"Up": -1, "KP_8": -1, "w": -1, "Down": +1, "KP_2": +1, "s": +1, "Tab": +1}
MOVES["shift+Tab"] = -1
TURNS = {"Left": -1, "KP_4": -1, "a": -1, "Right": +1, "KP_6": +1, "d": +1}


class Button(NamedTuple):
    box: Box
    card: int
    words: str
    action: Action
    hotkey: str
    adjust: Adjust | None
    dial: Box | None  # where the value and its arrows are


class Buttons:
    def __init__(self, page: Page, on_focus: Action) -> None:
        self.page, self.on_focus = page, on_focus
        self.items: list[Button] = []
        self.focus: int | None = 0  # None: no button is lit until the mouse is over one

    def add(
        self,
        box: Box,
        words: str,
        action: Action,
        hotkey: str = "",
        *,
        value: str = "",
        adjust: Adjust | None = None,
        size: float = 18,
        align: str = "center",
    ) -> None:
        """Add a button. With `adjust` it has a value too, which Left and Right change."""
        page, inside, dial = self.page, box.inset(12, 0), None
        card = page.card(box)
        if adjust:
            dial = Box(box.right - 190, box.top, 190, box.height)
            page.write(dial.inset(14, 0), "‹", 24, page.theme.accent, "w")
            page.write(dial.inset(14, 0), "›", 24, page.theme.accent, "e")
            page.write(dial.inset(28, 0), value, 16, page.theme.accent, "center")
            inside, align = inside.but(width=dial.left - inside.left), "w"
        elif hotkey:
            hint = page.write(inside, label(hotkey), 15, page.theme.faint, "e")
            inside, align = inside.but(width=inside.width - page.extent(hint).width - 4), "w"
        page.write(inside, words, size, align=align)
        self.items.append(Button(box, card, words, action, hotkey, adjust, dial))
        self.light(len(self.items) - 1)

    def light(self, index: int) -> None:
        theme, card = self.page.theme, self.items[index].card
        if index == self.focus:
            self.page.itemconfigure(card, fill=theme.chosen, outline=theme.accent)
        else:
            self.page.itemconfigure(card, fill=theme.card, outline=theme.edge)

    def set_focus(self, index: int | None) -> None:
        if index != self.focus:
            self.focus = index
            for each in range(len(self.items)):
                self.light(each)
            self.on_focus()

    def press_hotkey(self, name: str) -> bool:
        for button in self.items:
            if button.hotkey == name:
                button.action()
                return True
        return False

    def on_key(self, key: Key) -> None:
        if (not key.is_repeat and self.press_hotkey(key.name)) or not self.items:
            return
        index = (self.focus or 0) % len(self.items)
        button = self.items[index]
        if key.name in TURNS and button.adjust:
            button.adjust(TURNS[key.name])
        elif key.name in MOVES or key.name in TURNS:
            self.set_focus((index + {**MOVES, **TURNS}[key.name]) % len(self.items))
        elif key.name in ("Return", "space") and not key.is_repeat:
            button.action()

    def index_at(self, x: float, y: float) -> int | None:
        for index, button in enumerate(self.items):
            if (
                button.box.left <= x <= button.box.right
                and button.box.top <= y <= button.box.bottom
            ):
                return index
        return None

    def click(self, x: float, y: float) -> None:
        index = self.index_at(x, y)
        if index is None:
            return
        self.set_focus(index)
        button = self.items[index]
        if button.adjust and button.dial and x >= button.dial.left:
            button.adjust(-1 if x < button.dial.left + button.dial.width / 3 else +1)
        else:
            button.action()
