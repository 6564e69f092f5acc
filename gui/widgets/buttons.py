"""The buttons of one screen, for mouse and keyboard."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple, Sequence

from common.saved.bindings import label
from common.texts import text
from gui.input.keyboard import Key
from gui.widgets.box import REST, Box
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
MORE_OR_LESS = {"plus": +1, "minus": -1}
PLAIN, MAIN, QUIET = "plain", "main", "quiet"  # a main button stands out, a quiet one recedes
GAP, PADDING, HOTKEY_SIZE = 6, 12, 15  # between the buttons of a row, and beside a button's words


class Command(NamedTuple):
    """What a button or a line of a menu says and does."""

    name: str  # of its text in the language files
    action: Action
    hotkey: str = ""
    look: str = PLAIN
    words: str = ""  # shown in place of the named text, for words that are put together

    def title(self) -> str:
        return self.words or text(self.name)


class Button(NamedTuple):
    """A button that has been drawn."""

    box: Box
    card: int  # its canvas item
    label: int | None  # the item of its words, unless the caller has written them
    words: str
    action: Action
    hotkey: str
    adjust: Adjust | None
    value_box: Box | None  # where the value and its arrows are
    look: str


class Buttons:
    """A screen's buttons, and which has the focus. They are drawn, so none steals an arrow key."""

    def __init__(
        self, canvas: ScaledCanvas, on_focus: Action, always_has_focus: bool, size: float
    ) -> None:
        self.canvas, self.on_focus, self.always_has_focus = canvas, on_focus, always_has_focus
        self.size = size  # of the type
        self.items: list[Button] = []
        self.in_menus: list[Command] = []  # they have no button, but their hotkeys work
        self.focus = 0 if always_has_focus else None  # None: until the mouse is over a button
        self.is_grid = False  # True: an arrow key goes to the nearest button that lies that way

    def clear(self) -> None:
        self.items.clear()
        self.in_menus.clear()

    def add_row(self, box: Box, commands: Sequence[Command]) -> None:
        """Fill a row with buttons. Each gets the width of its words, and a share of the rest."""
        widths = [self.width_for(command) for command in commands]
        spare = box.width - sum(widths) - GAP * (len(widths) - 1)
        boxes = box.columns([width + spare / len(widths) for width in widths], GAP)
        self.add_commands(boxes, commands)

    def add_at_right(self, box: Box, commands: Sequence[Command]) -> Box:
        """Put buttons at the right end of a row, as wide as their words. Return the rest of it."""
        rest, *boxes = box.columns([REST, *map(self.width_for, commands)], GAP)
        self.add_commands(boxes, commands)
        return rest

    def width_for(self, command: Command) -> float:
        canvas = self.canvas
        pixels = canvas.measure(canvas.font(self.size, command.look == MAIN), command.title())
        if command.hotkey:
            pixels += canvas.measure(canvas.font(HOTKEY_SIZE), f"  {label(command.hotkey)}")
        return pixels / canvas.zoom + 2 * PADDING + 4

    def add_commands(self, boxes: list[Box], commands: Sequence[Command], **style: Any) -> None:
        for box, command in zip(boxes, commands):
            options = {"look": command.look, **style}
            self.add(box, command.title(), command.action, command.hotkey, **options)

    def add(
        self,
        box: Box,
        words: str,
        action: Action,
        hotkey: str = "",
        *,
        value: str = "",
        adjust: Adjust | None = None,
        size: float = 0,  # 0: that of the screen's other buttons
        align: str = "center",
        has_label: bool = True,  # False: the caller writes on it
        look: str = PLAIN,
        value_box: Box | None = None,
    ) -> None:
        """Add a button. With `adjust` it has a value too, which Left and Right change."""
        canvas, theme, inside = self.canvas, self.canvas.theme, box.inset(PADDING, 0)
        card, item = canvas.card(box), None
        colour = {PLAIN: theme.text, MAIN: theme.back, QUIET: theme.faint}[look]
        if adjust:
            value_box = value_box or Box(box.right - 190, box.top, 190, box.height)
            self.draw_value(value_box, value)
            inside, align = inside.replace(width=value_box.left - inside.left), "w"
        elif hotkey and look == QUIET:  # with no frame around them, the two must stand together
            canvas.write(inside, label(hotkey), HOTKEY_SIZE, colour, bold=True)
            inside, align = inside.replace(left=inside.left + 38, width=inside.width - 30), "w"
        elif hotkey and has_label:
            faint = theme.back if look == MAIN else theme.faint
            hint = canvas.write(inside, label(hotkey), HOTKEY_SIZE, faint, "e")
            inside, align = inside.replace(width=inside.width - canvas.extent(hint).width - 4), "w"
        if has_label:
            item = canvas.write(inside, words, size or self.size, colour, align, bold=look == MAIN)
        self.items.append(Button(box, card, item, words, action, hotkey, adjust, value_box, look))
        self.highlight(len(self.items) - 1)

    def draw_value(self, box: Box, value: str) -> None:
        """Write a value between the signs of the keys that change it."""
        canvas, accent = self.canvas, self.canvas.theme.accent
        for sign, side in zip("−+" if self.is_grid else "‹›", "we"):
            canvas.write(box.inset(14, 0), sign, 18, accent, side, bold=True)
        canvas.write(box.inset(28, 0), value, 15, accent, "center")

    def highlight(self, index: int) -> None:
        theme, button, has_focus = self.canvas.theme, self.items[index], index == self.focus
        if button.look == MAIN:
            fill, outline = theme.accent, theme.text if has_focus else theme.accent
        elif has_focus:
            fill, outline = theme.chosen, theme.accent
        else:
            fill, outline = ("", "") if button.look == QUIET else (theme.card, theme.edge)
        width = max(1, self.canvas.px(2 if has_focus else 1))
        self.canvas.itemconfigure(button.card, fill=fill, outline=outline, width=width)

    def set_focus(self, index: int | None) -> None:
        if index != self.focus:
            self.focus = index
            for each in range(len(self.items)):
                self.highlight(each)
            self.on_focus()

    def press_hotkey(self, name: str) -> bool:
        choices: list[Button | Command] = [*self.items, *self.in_menus]
        for choice in choices:
            if choice.hotkey == name:
                choice.action()
                return True
        return False

    def on_key(self, key: Key) -> None:
        if (not key.is_repeat and self.press_hotkey(key.name)) or not self.items:
            return
        index = (self.focus or 0) % len(self.items)
        button = self.items[index]
        if key.name in MORE_OR_LESS and button.adjust:
            button.adjust(MORE_OR_LESS[key.name])
        elif self.is_grid and key.name in NAVIGATION - {"Tab", "shift+Tab", "space"}:
            self.go_towards(button.box, LEFT_RIGHT.get(key.name, 0), UP_DOWN.get(key.name, 0))
        elif key.name in LEFT_RIGHT and button.adjust:
            button.adjust(LEFT_RIGHT[key.name])
        elif key.name in UP_DOWN or key.name in LEFT_RIGHT:
            self.set_focus((index + {**UP_DOWN, **LEFT_RIGHT}[key.name]) % len(self.items))
        elif key.name in ("Return", "space") and not key.is_repeat:
            button.action()

    def go_towards(self, start: Box, across: int, down: int) -> None:
        """Give the focus to the nearest button on one side of a box, if there is one."""
        distances = {}
        for index, button in enumerate(self.items):
            box = button.box
            is_in_row = box.top < start.bottom and start.top < box.bottom
            x, y = box.middle[0] - start.middle[0], box.middle[1] - start.middle[1]
            if (x * across > 0) if is_in_row else (y * down > 0):
                distances[index] = (round(abs(y)), abs(x))
        if distances:
            self.set_focus(min(distances, key=lambda index: distances[index]))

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
        if button.adjust and button.value_box and button.value_box.contains(x, y):
            button.adjust(-1 if x < button.value_box.left + button.value_box.width / 3 else +1)
        else:
            button.action()
