"""The menu."""

from __future__ import annotations

from functools import partial

from common import texts
from common.replay_files import open_replay
from common.saved import scores
from common.saved.settings import next_choice
from common.texts import mode_title, text, text_or
from engine.blocks import EMPTY
from engine.matches.modes import MODES
from engine.matches.timeline import Timeline
from gui.game.saving import GameSaver
from gui.widgets.best_table import draw_best
from gui.widgets.box import Box
from gui.widgets.buttons import Action
from gui.widgets.file_dialog import REPLAYS, choose_file
from gui.widgets.tiles import Tiles, solid_styles
from gui.window import Screen, Window

LOGO = ["III.JJJ.TTT.ZZ..LLL.OOO",
        ".I..J....T..Z.Z..L..O..",
        ".I..JJ...T..ZZ...L..OOO",
        ".I..J....T..Z.Z..L....O",
        ".I..JJJ..T..Z.Z.LLL.OOO"]  # fmt: skip
SOLO_MODES = [name for name, mode in MODES.items() if mode.players == 1 and not mode.is_demo]
DEMOS = [name for name, mode in MODES.items() if mode.is_demo]


class MenuScreen(Screen):
    """The buttons that start everything, and a card about the one that has the focus."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.levels = {
            name: min(window.defaults.level, MODES[name].top_level) for name in SOLO_MODES
        }
        self.demo = DEMOS[0]
        self.unfinished = window.unfinished.saved_game()
        self.topics: list[str] = []  # for each button, what the card on the right is about

    def draw(self) -> None:
        canvas, window = self.canvas, self.window
        logo = Tiles(canvas, (247, 30), range(-len(LOGO), 0), len(LOGO[0]), 22, letters=False)
        logo.paint(solid_styles([list(row.replace(".", EMPTY)) for row in LOGO], top=-len(LOGO)))
        canvas.write(Box(40, 150, 920, 36), text("menu.subtitle"), 18, canvas.theme.faint, "center")

        self.topics = ["continue"] if self.unfinished else []
        self.topics += [*SOLO_MODES, "duel", self.demo]
        for box, topic in zip(Box(40, 206, 470, 384).rows(len(self.topics), gap=8), self.topics):
            self.draw_game_button(box, topic)
        others: dict[str, Action] = {
            "guide": partial(window.open, "guide"),
            "lab": partial(window.open, "lab"),
            "teacher": partial(window.open, "teacher"),
            "positions": partial(window.open, "positions"),
            "replay": self.open_replay,
            "seed": partial(window.open, "seed"),
            "settings": partial(window.open, "settings"),
            "help": window.toggle_help,
            "language": partial(window.step_setting, "language", +1),
            "quit": window.close,
        }
        labels = {topic: text(topic) for topic in others}
        labels["language"] = texts.language_name(next_language())
        if window.defaults.seed is not None:
            labels["seed"] = text("seed.is", seed=window.defaults.seed)
        widths = [canvas.measure(canvas.font(18), f"{labels[topic][:12]}MM") for topic in others]
        for box, topic in zip(Box(40, 610, 920, 46).split(widths, gap=5), others):
            self.buttons.add(box, labels[topic], others[topic], size=17)
        self.topics += others
        self.on_focus()

    def draw_game_button(self, box: Box, topic: str) -> None:
        add = partial(self.buttons.add, box, size=24, align="w")
        if topic == "continue":
            add(text("continue"), self.load_unfinished)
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
            add(text("mode.duel"), partial(self.window.open, "duel_setup"))

    def topic(self) -> str:
        return self.topics[self.buttons.focus or 0]

    def on_focus(self) -> None:
        canvas, topic = self.canvas, self.topic()
        with canvas.layer("about"):
            card = Box(530, 206, 430, 180 if topic in self.levels else 384)
            canvas.card(card)
            words = text_or("", f"about.{topic}")
            if self.unfinished and topic == "continue":
                mode, time = self.unfinished.mode, scores.time_text(self.unfinished.ms)
                words = text("menu.unfinished", mode=mode_title(mode), time=time)
            canvas.write(card.inset(20, 18), words, 18, align="nw", wrap=True)
            if topic in self.levels:
                results = scores.best_results(self.window.store, topic)
                draw_best(canvas, Box(530, 394, 430, 196), topic, results)

    def help_mode(self) -> str:
        return self.topic() if self.topic() in MODES else "classic"

    def set_level(self, mode: str, direction: int) -> None:
        levels = range(1, MODES[mode].top_level + 1)
        self.levels[mode] = next_choice(levels, self.levels[mode], direction)
        self.redraw()

    def set_demo(self, direction: int) -> None:
        self.demo = next_choice(DEMOS, self.demo, direction)
        self.redraw()

    def play_mode(self, mode: str) -> None:
        level = self.levels.get(mode, 1)
        self.window.start_game(self.window.defaults._replace(mode=mode, level=level))

    def load_unfinished(self) -> None:
        self.window.open("loading", self.window.unfinished.take(), self.continue_game)

    def continue_game(self, timeline: Timeline) -> None:
        self.window.open("game", timeline, saver=GameSaver(self.window, is_continued=True))

    def on_enter(self) -> None:
        """Another window may have left a game, or continued this one."""
        before, self.unfinished = self.unfinished, self.window.unfinished.saved_game()
        if self.unfinished != before:
            self.buttons.focus = 0
            self.redraw()

    def open_replay(self) -> None:
        path = choose_file(self.window.root, "replay", REPLAYS)
        if path:
            self.window.open("loading", open_replay(path), partial(self.window.open, "replay"))


def next_language() -> str:
    return str(next_choice(texts.LANGUAGES, texts.language, +1))
