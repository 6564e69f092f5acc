"""The buttons of one screen, for mouse and keyboard."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple, Sequence

from common.saved.bindings import label
from common.texts import text
from gui.input.keyboard import Key
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas

Action = Callable[[], object]
Adjust = Callable[[int], object]  # called with -1 or +1
UP_DOWN = {
    "Up": -1,
    "KP_8": -1,
    "w": -1,
    "shift+Tab": -1,
    "Down": +1,
    "KP_2": +1,
    "s": +1,
    "Tab": +1,
}
LEFT_RIGHT = {"Left": -1, "KP_4": -1, "a": -1, "Right": +1, "KP_6": +1, "d": +1}
NAVIGATION = {*UP_DOWN, *LEFT_RIGHT, "space"}


class Command(NamedTuple):
    """What a plain button says and does."""

    name: str  # of its text in the language files
    action: Action
    hotkey: str = ""


class Button(NamedTuple):
    """A button that has been drawn."""

    box: Box
    card: int  # its canvas item
    words: str
    action: Action
    hotkey: str
    adjust: Adjust | None
    value_box: Box | None  # where the value and its arrows are


class Buttons:
    """A screen's buttons, and which has the focus. They are drawn, so none steals an arrow key."""

    def __init__(self, canvas: ScaledCanvas, on_focus: Action, always_has_focus: bool) -> None:
        self.canvas, self.on_focus, self.always_has_focus = canvas, on_focus, always_has_focus
        self.items: list[Button] = []
        self.focus = 0 if always_has_focus else None  # None: until the mouse is over a button

    def add_commands(self, boxes: list[Box], commands: Sequence[Command], **style: Any) -> None:
        for box, command in zip(boxes, commands):
            self.add(box, text(command.name), command.action, command.hotkey, **style)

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
        has_label: bool = True,  # False: the caller writes on it
    ) -> None:
        """Add a button. With `adjust` it has a value too, which Left and Right change."""
        canvas, inside, value_box = self.canvas, box.inset(12, 0), None
        card = canvas.card(box)
        if adjust:
            value_box = Box(box.right - 190, box.top, 190, box.height)
            canvas.write(value_box.inset(14, 0), "‹", 24, canvas.theme.accent, "w")
            canvas.write(value_box.inset(14, 0), "›", 24, canvas.theme.accent, "e")
            canvas.write(value_box.inset(28, 0), value, 16, canvas.theme.accent, "center")
            inside, align = inside.replace(width=value_box.left - inside.left), "w"
        elif hotkey:
            hint = canvas.write(inside, label(hotkey), 15, canvas.theme.faint, "e")
            inside, align = inside.replace(width=inside.width - canvas.extent(hint).width - 4), "w"
        canvas.write(inside, words if has_label else "", size, align=align)
        self.items.append(Button(box, card, words, action, hotkey, adjust, value_box))
        self.highlight(len(self.items) - 1)

    def highlight(self, index: int) -> None:
        theme, card = self.canvas.theme, self.items[index].card
        if index == self.focus:
            self.canvas.itemconfigure(card, fill=theme.chosen, outline=theme.accent)
        else:
            self.canvas.itemconfigure(card, fill=theme.card, outline=theme.edge)

    def set_focus(self, index: int | None) -> None:
        if index != self.focus:
            self.focus = index
            for each in range(len(self.items)):
                self.highlight(each)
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
        if key.name in LEFT_RIGHT and button.adjust:
            button.adjust(LEFT_RIGHT[key.name])
        elif key.name in UP_DOWN or key.name in LEFT_RIGHT:
            self.set_focus((index + {**UP_DOWN, **LEFT_RIGHT}[key.name]) % len(self.items))
        elif key.name in ("Return", "space") and not key.is_repeat:
            button.action()

    def index_at(self, x: float, y: float) -> int | None:
        for index, button in enumerate(self.items):
            if button.box.contains(x, y):
                return index
        return None

    def hover(self, x: float, y: float) -> None:
        index = self.index_at(x, y)
        if index is not None or not self.always_has_focus:
            self.set_focus(index)

    def click(self, x: float, y: float) -> None:
        index = self.index_at(x, y)
        if index is None:
            return
        self.set_focus(index)
        button = self.items[index]
        if button.adjust and button.value_box and x >= button.value_box.left:
            button.adjust(-1 if x < button.value_box.left + button.value_box.width / 3 else +1)
        else:
            button.action()
