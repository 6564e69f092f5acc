"""The second menu: every mode, and the positions, replays and the seed."""

from __future__ import annotations

from functools import partial

from common.replay_files import open_replay
from common.saved import scores
from common.saved.settings import next_choice
from common.saved.unfinished import SavedGame
from common.texts import mode_title, text, text_or
from engine.matches.modes import MODES
from engine.matches.timeline import Timeline
from gui.game.saving import GameSaver
from gui.widgets.best_table import draw_best
from gui.widgets.box import Box
from gui.widgets.file_dialog import REPLAYS, choose_file
from gui.window import Screen, Window

SOLO_MODES = [name for name, mode in MODES.items() if mode.players == 1 and not mode.is_demo]
DEMOS = [name for name, mode in MODES.items() if mode.is_demo]


def start_mode(window: Window, mode: str, level: int) -> None:
    window.start_game(window.defaults._replace(mode=mode, level=level))


def first_level(window: Window, mode: str) -> int:
    """Return the level from the command line, or the mode's highest if it has fewer."""
    return min(window.defaults.level, MODES[mode].top_level)


def continue_game(window: Window) -> None:
    """Load the game that was last left, and go on with it."""

    def play(timeline: Timeline) -> None:
        window.open("game", timeline, saver=GameSaver(window, is_continued=True))

    window.open("loading", window.unfinished.take(), play)


def about_unfinished(game: SavedGame) -> str:
    return text("menu.unfinished", mode=mode_title(game.mode), time=scores.time_text(game.ms))


class MenuBase(Screen):
    """A menu whose first button continues the unfinished game, if there is one."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.unfinished = window.unfinished.saved_game()
        self.is_stale = False

    def on_cover(self) -> None:
        self.is_stale = True

    def on_enter(self) -> None:
        """Draw again: a game may have been left or continued since, here or in another window."""
        if self.is_stale:
            before, self.unfinished = self.unfinished, self.window.unfinished.saved_game()
            if self.unfinished != before:
                self.buttons.focus = 0
            self.redraw()


class ModesScreen(MenuBase):
    """A button for each mode, and a card about the button that has the focus."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.levels = {name: first_level(window, name) for name in SOLO_MODES}
        self.demo = DEMOS[0]
        self.topics: list[str] = []  # for each button, what the card on the right is about

    def draw(self) -> None:
        window, seed = self.window, self.window.defaults.seed
        self.topics = ["continue"] if self.unfinished else []
        self.topics += [*SOLO_MODES, "duel", self.demo]
        for box, topic in zip(Box(40, 96, 470, 484).rows(len(self.topics), gap=8), self.topics):
            self.draw_game_button(box, topic)
        positions, replay, seed_box = Box(40, 600, 920, 52).columns(3)
        self.buttons.add(positions, text("positions"), partial(window.open, "positions"))
        self.buttons.add(replay, text("replay"), self.open_replay)
        words = text("seed") if seed is None else text("seed.is", seed=seed)
        self.buttons.add(seed_box, words, partial(window.open, "seed"))
        self.draw_heading(text("modes"))
        self.topics += ["positions", "replay", "seed", "back"]
        self.on_focus()

    def draw_game_button(self, box: Box, topic: str) -> None:
        add = partial(self.buttons.add, box, size=24, align="w")
        play = partial(start_mode, self.window, topic, self.levels.get(topic, 1))
        if topic == "continue":
            add(text("continue"), partial(continue_game, self.window))
        elif topic in SOLO_MODES:
            level = text("menu.level", level=self.levels[topic])
            add(mode_title(topic), play, value=level, adjust=partial(self.set_level, topic))
        elif topic in DEMOS:
            rules = mode_title(MODES[topic].rules_name)
            add(text("mode.demo"), play, value=rules, adjust=self.set_demo)
        else:
            add(text("mode.duel"), partial(self.window.open, "duel_setup"))

    def topic(self) -> str:
        return self.topics[self.buttons.focus or 0]

    def on_focus(self) -> None:
        canvas, topic = self.canvas, self.topic()
        with canvas.layer("about"):
            card = Box(530, 96, 430, 230 if topic in self.levels else 484)
            canvas.card(card)
            words = text_or("", f"about.{topic}")
            if self.unfinished and topic == "continue":
                words = about_unfinished(self.unfinished)
            canvas.write(card.inset(20, 18), words, 20, align="nw", wrap=True)
            if topic in self.levels:
                results = scores.best_results(self.window.store, topic)
                draw_best(canvas, Box(530, 334, 430, 246), topic, results)

    def help_mode(self) -> str:
        return self.topic() if self.topic() in MODES else "classic"

    def set_level(self, mode: str, direction: int) -> None:
        levels = range(1, MODES[mode].top_level + 1)
        self.levels[mode] = next_choice(levels, self.levels[mode], direction)
        self.redraw()

    def set_demo(self, direction: int) -> None:
        self.demo = next_choice(DEMOS, self.demo, direction)
        self.redraw()

    def open_replay(self) -> None:
        path = choose_file(self.window.root, "replay", REPLAYS)
        if path:
            self.window.open("loading", open_replay(path), partial(self.window.open, "replay"))
