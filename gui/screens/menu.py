"""The first screen: play, do the assignment, or teach. modes.py has the other ways to play."""

from __future__ import annotations

from functools import partial

from common import texts
from common.add_on import ADD_ON
from common.saved.settings import next_choice
from common.texts import mode_title, text
from engine.blocks import EMPTY, shape_grid
from gui.screens.modes import (
    SOLO_MODES,
    MenuBase,
    about_unfinished,
    continue_game,
    first_level,
    start_mode,
)
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.tiles import Tiles, solid_styles

LOGO = ["III.JJJ.TTT.ZZ..LLL.OOO",
        ".I..J....T..Z.Z..L..O..",
        ".I..JJ...T..ZZ...L..OOO",
        ".I..J....T..Z.Z..L....O",
        ".I..JJJ..T..Z.Z.LLL.OOO"]  # fmt: skip
ICONS = "TLS"  # a block for each of the large buttons


class MenuScreen(MenuBase):
    """A large button for each way in, and a row of small ones."""

    def draw(self) -> None:
        canvas, window = self.canvas, self.window
        logo = Tiles(canvas, (247, 30), range(-len(LOGO), 0), len(LOGO[0]), 22, letters=False)
        logo.paint(solid_styles([list(row.replace(".", EMPTY)) for row in LOGO], top=-len(LOGO)))
        canvas.write(Box(40, 150, 920, 36), text("menu.subtitle"), 18, canvas.theme.faint, "center")

        first, *others = Box(100, 206, 800, 378).rows(3, gap=12)
        play, modes = first.split([5, 2], gap=12) if ADD_ON.menu else (first, others[0])
        self.draw_play_button(play)
        self.buttons.add(modes, text("modes.open"), partial(window.open, "modes"), size=20)
        for box, icon, name in zip(others, ICONS[1:], ADD_ON.menu):
            title, about = text(f"menu.{name}"), text(f"about.{name}")
            self.draw_large_button(box, icon, title, about, partial(window.open, name))

        settings, about_keys, language, close = Box(100, 604, 800, 46).columns(4, gap=12)
        self.buttons.add(settings, text("settings"), partial(window.open, "settings"))
        self.buttons.add(about_keys, text("help"), window.toggle_help)
        other_language = texts.language_name(next_choice(texts.LANGUAGES, texts.language, +1))
        self.buttons.add(language, other_language, partial(window.step_setting, "language", +1))
        self.buttons.add(close, text("quit"), window.close)

    def draw_play_button(self, box: Box) -> None:
        """This is the first button, so Enter starts a game or continues one."""
        window, mode = self.window, SOLO_MODES[0]
        if self.unfinished:
            title, about = text("continue"), about_unfinished(self.unfinished)
            action = partial(continue_game, window)
        else:
            title, about = text("menu.play"), text("about.play", mode=mode_title(mode))
            action = partial(start_mode, window, mode, first_level(window, mode))
        self.draw_large_button(box, ICONS[0], title, about, action)

    def draw_large_button(
        self, box: Box, icon: str, title: str, about: str, action: Action
    ) -> None:
        canvas = self.canvas
        self.buttons.add(box, title, action, has_label=False)
        block = [row for row in shape_grid(icon) if icon in row]
        corner = (box.left + 28, box.middle[1] - 24)
        Tiles(canvas, corner, range(-2, 0), 4, 24, letters=False).paint(solid_styles(block, top=-2))
        words = Box(box.left + 128, box.top + 14, box.width - 144, 44)
        canvas.write(words, title, 30, bold=True)
        canvas.write(
            words.down(48).replace(height=50), about, 17, canvas.theme.faint, "nw", wrap=True
        )
