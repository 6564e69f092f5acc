"""The first screen: a card for each way to play, and small buttons for the rest."""

from __future__ import annotations

from functools import partial

from common import texts
from common.add_on import ADD_ON
from common.saved import scores
from common.saved.settings import next_choice
from common.texts import mode_title, text, text_or
from engine.matches.match import HUMAN, SEATS, Setup
from engine.matches.modes import MODES, SOLO_MODES
from engine.matches.timeline import Timeline
from gui.game.saving import GameSaver
from gui.widgets.box import Box
from gui.widgets.buttons import MAIN, QUIET, Action, Adjust
from gui.widgets.tiles import draw_picture
from gui.window import Screen, Window

DEMOS = [name for name, mode in MODES.items() if mode.is_demo]
LOGO = ["III.JJJ.TTT.ZZ..LLL.OOO",
        ".I..J....T..Z.Z..L..O..",
        ".I..JJ...T..ZZ...L..OOO",
        ".I..J....T..Z.Z..L....O",
        ".I..JJJ..T..Z.Z.LLL.OOO"]  # fmt: skip
PICTURES = {  # the rows of each card's picture; a mode that has none gets the first
    "classic":  "...TTT.... ....T..... .......... I.......OO I.SS...LOO ISS..LLLZZ",
    "mini":     "...OO.. ...OO.. ....... J...... JJJ..OO IIII.OO",
    "modern":   "....T..... ...TTT.... .......... JJJS....OO LLJttt.IOO LZZZtSSIJJ",
    "sprint":   ".........I .........I JJ.......I JOOSS.LL.I JOOTSSZL.. LLTTTZZL..",
    "two":      ".JJ.....L.. .JJ...LLL.. ........... J.........L JJ.J..LL.LL JJJ...#.#.#",
    "computer": "..JJJJJJJ.. .J.......J. .J.I...I.J. .J.......J. .J..III..J. ..JJJJJJJ..",
    "demo":     "...SS..... ..SS...... .......... .......ss. OO.J..ssLL OOJJJTT.LL",
    "records":  "O.OOOOO.O O.OOOOO.O .OOOOOOO. ...OOO... ....L.... ..LLLLL..",
}  # fmt: skip


class MenuScreen(Screen):
    """The cards, the choices made on them, and the game that can be continued."""

    has_widgets = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.buttons.is_grid = True
        self.levels = {
            name: min(window.defaults.level, MODES[name].top_level) for name in SOLO_MODES
        }
        self.demo = DEMOS[0]
        self.unfinished = window.unfinished.saved_game()
        self.topics: list[str] = []  # what each button is about
        self.is_stale = False

    def draw(self) -> None:
        """The first button continues or starts a game, so that is what Enter does."""
        self.topics = []
        header, rest = Box(36, 22, 928, 642).cut_top(72, gap=18)
        footer, rest = rest.cut_bottom(36, gap=8)
        entries = [] if self.window.settings.games_only else ADD_ON.menu
        course, rest = rest.cut_bottom(42 if entries else 0, gap=0)
        self.about, cards = rest.cut_bottom(46, gap=0)
        upper, lower = cards.rows(2, gap=12)

        self.draw_header(header)
        for box, mode in zip(upper.columns(len(SOLO_MODES), gap=12), SOLO_MODES):
            self.draw_mode(box, mode)
        self.draw_other_cards(lower.columns(4, gap=12))
        for box, name in zip(course.inset(235, 0).columns(2, gap=12), entries):
            self.topics.append(name)
            self.buttons.add(box, text(f"menu.{name}"), partial(self.window.open, name), size=15)
        self.draw_footer(footer)
        self.on_focus()

    def draw_header(self, box: Box) -> None:
        canvas, (left, right) = self.canvas, box.columns(2, gap=12)
        draw_picture(canvas, LOGO, (left.left + 161, left.middle[1]))
        if not self.unfinished:
            canvas.write(right, text("menu.subtitle"), 15, canvas.theme.faint, "e")
            return
        self.topics.append("continue")
        button, game = right.inset(0, 6), self.unfinished
        self.buttons.add(button, text("continue"), self.continue_game, has_label=False, look=MAIN)
        words = f"{mode_title(game.mode)}   {scores.time_text(game.ms)}"
        canvas.write(button.inset(20, 0), text("continue"), 18, canvas.theme.back, bold=True)
        canvas.write(button.inset(20, 0), words, 15, canvas.theme.back, "e")

    def draw_mode(self, box: Box, mode: str) -> None:
        best = scores.best_results(self.window.store, mode)[:1]
        record = ""
        if best:
            name = scores.tidy_name(best[0]["name"])
            record = text("menu.best", best=scores.result_text(mode, best[0]), name=name).strip()
        play = partial(self.start, mode, self.levels[mode])
        level = text("menu.level", level=self.levels[mode])
        self.draw_card(box, mode, play, record, level, partial(self.change_level, mode))

    def draw_other_cards(self, boxes: list[Box]) -> None:
        window, wins = self.window, scores.wins(self.window.store)
        left, right = wins.get("left", 0), wins.get("right", 0)
        tally = text("menu.tally", left=left, right=right) if left or right else ""
        beaten = [text("menu.beaten", who=text(f"player.{seat}")) for seat in SEATS if seat in wins]
        rules = mode_title(MODES[self.demo].rules_name)
        two, computer, demo, records = boxes
        self.draw_card(two, "two", partial(window.open, "duel_setup", HUMAN), tally)
        against = partial(window.open, "duel_setup", SEATS[1])
        self.draw_card(computer, "computer", against, "".join(beaten[-1:]))
        watch = partial(self.start, self.demo, 1)
        self.draw_card(demo, "demo", watch, None, rules, self.change_demo)
        self.draw_card(records, "records", partial(window.open, "records"), None)

    def draw_card(
        self,
        box: Box,
        topic: str,
        action: Action,
        record: str | None,  # "" if there is none yet, and None if there never is one
        value: str = "",
        adjust: Adjust | None = None,
    ) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        words, picture = box.inset(8, 8).cut_bottom(84, gap=4)
        title, best, choice = words.rows(3, gap=0)
        name = mode_title(topic) if topic in SOLO_MODES else text(f"menu.{topic}")
        self.topics.append(topic)
        self.buttons.add(
            box, name, action, value=value, adjust=adjust, value_box=choice, has_label=False
        )
        canvas.card(picture, theme.well)
        draw_picture(canvas, PICTURES.get(topic, PICTURES["classic"]).split(), picture.middle)
        canvas.write(title, name, 18, align="center", bold=True)
        if record is not None:
            colour = theme.warm if record else theme.faint
            canvas.write(best, record or text("best.none"), 15, colour, "center")

    def draw_footer(self, box: Box) -> None:
        window, seed = self.window, self.window.defaults.seed
        other_language = texts.language_name(next_choice(texts.LANGUAGES, texts.language, +1))
        actions: dict[str, Action] = {
            "settings": partial(window.open, "settings"),
            "help": window.toggle_help,
            "positions": partial(window.open, "positions"),
            "seed": partial(window.open, "seed"),
            "language": partial(window.step_setting, "language", +1),
            "quit": window.close,
        }
        words = {"language": other_language}
        if seed is not None:
            words["seed"] = text("seed.is", seed=seed)
        for place, topic in zip(box.columns(len(actions)), actions):
            self.topics.append(topic)
            label = words.get(topic) or text(topic)
            self.buttons.add(place, label, actions[topic], size=15, look=QUIET)

    def topic(self) -> str:
        """Return what the button that has the focus is about."""
        topic = self.topics[(self.buttons.focus or 0) % len(self.topics)]
        return self.demo if topic == "demo" else topic

    def on_focus(self) -> None:
        topic = self.topic()
        sizes = MODES[topic].rules._asdict() if topic in MODES else {}
        with self.canvas.layer("about"):
            words = text_or("", f"about.{topic}", **sizes)
            self.canvas.write(self.about, words, 15, align="center")

    def on_cover(self) -> None:
        self.is_stale = True

    def on_enter(self) -> None:
        """Draw again: a game may have been left or continued since, here or in another window."""
        if self.is_stale:
            before, self.unfinished = self.unfinished, self.window.unfinished.saved_game()
            if self.unfinished != before:
                self.buttons.focus = 0
            self.redraw()

    def help_setup(self) -> Setup:
        duels = {"two": Setup("duel"), "computer": Setup("duel", seats=(HUMAN, SEATS[1]))}
        return Setup(self.topic()) if self.topic() in MODES else duels.get(self.topic(), Setup())

    # What the buttons do.

    def start(self, mode: str, level: int) -> None:
        self.window.start_game(self.window.defaults._replace(mode=mode, level=level))

    def continue_game(self) -> None:
        def play(timeline: Timeline) -> None:
            self.window.open_game(timeline, saver=GameSaver(self.window, is_continued=True))

        self.window.open("loading", self.window.unfinished.take(), play)

    def change_level(self, mode: str, direction: int) -> None:
        levels = range(1, MODES[mode].top_level + 1)
        self.levels[mode] = next_choice(levels, self.levels[mode], direction)
        self.redraw()

    def change_demo(self, direction: int) -> None:
        self.demo = next_choice(DEMOS, self.demo, direction)
        self.redraw()
