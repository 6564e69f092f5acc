"""The menu. Each other screen is imported when it is first opened, so the window is up sooner."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from common import texts
from common.replay_files import open_replay
from common.saved import scores
from common.saved.settings import stepped
from common.texts import mode_title, text, text_or
from engine.blocks import EMPTY
from engine.match import Setup
from engine.modes import MODES
from gui.best_table import draw_best
from gui.buttons import Action
from gui.choose_file import REPLAYS, choose_file
from gui.loading import load
from gui.page import Box
from gui.screen import Screen
from gui.tiles import Tiles, solid_looks

if TYPE_CHECKING:
    from gui.app import App

LOGO = ["III.JJJ.TTT.ZZ..LLL.OOO",
        ".I..J....T..Z.Z..L..O..",
        ".I..JJ...T..ZZ...L..OOO",
        ".I..J....T..Z.Z..L....O",
        ".I..JJJ..T..Z.Z.LLL.OOO"]  # fmt: skip
SOLO_MODES = [name for name, mode in MODES.items() if mode.players == 1 and not mode.is_demo]
DEMOS = [name for name, mode in MODES.items() if mode.is_demo]


class MenuScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.levels = {name: min(app.defaults.level, MODES[name].top_level) for name in SOLO_MODES}
        self.demo = DEMOS[0]
        self.unfinished = app.unfinished.left_game()
        self.topics: list[str] = []  # for each button, what the card on the right is about

    def draw(self) -> None:
        page, app = self.page, self.app
        logo = Tiles(page, (247, 30), range(-len(LOGO), 0), len(LOGO[0]), 22, letters=False)
        logo.paint(solid_looks([list(row.replace(".", EMPTY)) for row in LOGO], top=-len(LOGO)))
        page.write(Box(40, 150, 920, 36), text("menu.subtitle"), 18, page.theme.faint, "center")

        self.topics = ["continue"] if self.unfinished else []
        self.topics += [*SOLO_MODES, "duel", self.demo]
        for box, topic in zip(Box(40, 206, 470, 384).rows(len(self.topics), gap=8), self.topics):
            self.draw_game_button(box, topic)
        others: dict[str, Action] = {
            "positions": self.open_positions,
            "replay": self.open_replay,
            "lab": self.open_lab,
            "settings": app.show_settings,
            "help": app.show_help,
            "language": lambda: app.change("language", next_language()),
            "quit": app.close,
        }
        for box, topic in zip(Box(40, 610, 920, 46).columns(len(others), gap=8), others):
            is_language = topic == "language"
            words = texts.load(next_language())["language.name"] if is_language else text(topic)
            self.buttons.add(box, words, others[topic])
        self.topics += others
        self.on_focus()

    def draw_game_button(self, box: Box, topic: str) -> None:
        add = partial(self.buttons.add, box, size=24, align="w")
        if topic == "continue":
            add(text("continue"), self.resume)
        elif topic in SOLO_MODES:
            level = text("menu.level", level=self.levels[topic])
            play = partial(self.play_mode, topic)
            add(mode_title(topic), play, value=level, adjust=partial(self.set_level, topic))
        elif topic in DEMOS:
            rules = mode_title(MODES[topic].rules_name)
            add(
                text("mode.demo"), partial(self.play_mode, topic), value=rules, adjust=self.set_demo
            )
        else:
            add(text("mode.duel"), self.open_duel)

    def topic(self) -> str:
        return self.topics[self.buttons.focus or 0]

    def on_focus(self) -> None:
        page, topic = self.page, self.topic()
        with page.layer("about"):
            card = Box(530, 206, 430, 180 if topic in self.levels else 384)
            page.card(card)
            words = text_or("", f"about.{topic}")
            if self.unfinished and topic == "continue":
                mode, time = self.unfinished.mode, scores.clock(self.unfinished.ms)
                words = text("menu.unfinished", mode=mode_title(mode), time=time)
            page.write(card.inset(20, 18), words, 18, align="nw", wrap=True)
            if topic in self.levels:
                results = scores.best_results(self.app.store, topic)
                draw_best(page, Box(530, 394, 430, 196), topic, results)

    def help_mode(self) -> str:
        return self.topic() if self.topic() in MODES else "classic"

    def set_level(self, mode: str, direction: int) -> None:
        levels = range(1, MODES[mode].top_level + 1)
        self.levels[mode] = stepped(levels, self.levels[mode], direction)
        self.redraw()

    def set_demo(self, direction: int) -> None:
        self.demo = stepped(DEMOS, self.demo, direction)
        self.redraw()

    def play_mode(self, mode: str) -> None:
        self.play(self.app.defaults._replace(mode=mode, level=self.levels.get(mode, 1)))

    def play(self, setup: Setup) -> None:
        from gui.launch import launch

        launch(self.app, setup)

    def resume(self) -> None:
        from gui.launch import resume

        load(self.app, self.app.unfinished.take(), partial(resume, self.app, is_continued=True))

    def on_enter(self) -> None:
        """Another window may have left a game, or continued this one."""
        before, self.unfinished = self.unfinished, self.app.unfinished.left_game()
        if self.unfinished != before:
            self.buttons.focus = 0
            self.redraw()

    def open_duel(self) -> None:
        from gui.duel_setup import DuelSetup

        self.app.push(DuelSetup(self.app, self.play))

    def open_positions(self) -> None:
        from gui.positions import PositionsScreen

        self.app.push(PositionsScreen(self.app))

    def open_replay(self) -> None:
        from gui.replay_screen import ReplayScreen

        path = choose_file(self.app, "replay", REPLAYS)
        if path:
            load(
                self.app,
                open_replay(path),
                lambda found: self.app.push(ReplayScreen(self.app, found)),
            )

    def open_lab(self) -> None:
        from gui.lab_screen import LabScreen

        self.app.push(LabScreen(self.app))


def next_language() -> str:
    return str(stepped(texts.LANGUAGES, texts.language, +1))
