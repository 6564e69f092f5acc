"""The screen that shows a contest's ranking. It can replay a game, or start a duel."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from random import Random

from common.replay_files import open_replay
from common.texts import text
from common.theme import BLOCK_COLOURS
from course.contest.ranking import Contest, RankingRow, load_contest, ranking_columns
from course.submissions.class_screens import ClassForm, TableScreen, run_with_progress
from course.submissions.results_folder import Column, latest_result_file
from course.support.other_programs import open_document
from engine.blocks import SHAPES, BlockType, cells, shape_grid
from engine.matches.match import FILES_SEAT, Setup
from engine.matches.timeline import Timeline
from gui.widgets.box import REST, Box
from gui.widgets.buttons import MAIN, Command
from gui.widgets.canvas import ScaledCanvas
from gui.window import Screen, Window

MEDALS = ["#f0c929", "#b9c2d6", "#d98a4a"]
STEP_HEIGHTS = (330, 250, 190)  # of the podium, from the first place to the third
FRAME_MS, PIECES, REVEAL_FRAMES, LAST_FRAME = 33, 50, 36, 600
MAX_NAMES = 5  # on one step


def start_duel(window: Window, folder: Path, pair: list[RankingRow]) -> None:
    setup = Setup("duel", window.defaults.seed, seats=(FILES_SEAT, FILES_SEAT))
    files = [latest_result_file(folder, "contest", entry.code) for entry in pair]
    window.open("file_game", setup, files, list(map(str, pair)))


class RankingScreen(TableScreen[RankingRow]):
    """The table of a contest's entries, with buttons for a replay and a duel."""

    def __init__(self, window: Window, folder: Path) -> None:
        entries, self.seed = load_contest(folder)
        self.challenger: RankingRow | None = None
        self.folder = folder
        super().__init__(window, entries)

    def draw(self) -> None:
        self.draw_heading(f"{text('race.table')}  ·  {text('seed.is', seed=self.seed)}")
        table, notes, row = self.body.rows([REST, 82, 44], gap=6)
        self.draw_table(table, notes)
        commands = [
            Command("marks.folder", partial(open_document, self.folder)),
            Command("race.second" if self.challenger else "race.challenge", self.duel, "d"),
            Command("race.watch", self.open_row, "Return", MAIN),
        ]
        self.buttons.add_row(row, commands)

    def columns(self) -> list[Column]:
        *numbers, notes, percent = ranking_columns(self.rows)
        return [*numbers, percent, notes]

    def notes(self) -> str:
        if self.challenger:
            return text("race.pick", name=self.challenger)
        return "\n".join([str(self.chosen), *self.chosen.notes.values()])

    def open_row(self) -> None:
        if self.chosen.code:
            steps = open_replay(self.folder / self.chosen.replay())
            self.window.open("loading", steps, self.show_replay)

    def show_replay(self, timeline: Timeline) -> None:
        for snapshot in timeline.snapshots:
            snapshot.names = (str(self.chosen), "")
        self.window.open("replay", timeline)

    def duel(self) -> None:
        """Choose the selected player for a duel. The second choice starts the duel."""
        if self.chosen.code:
            first, self.challenger = self.challenger, None if self.challenger else self.chosen
            self.redraw()
            if first:
                start_duel(self.window, self.folder, [first, self.chosen])


# The form in which a teacher chooses the players and starts a contest.


class ContestForm(ClassForm):
    """A ClassForm with an extra row for the seed."""

    out_ending = "class.contest"

    def draw(self) -> None:
        self.draw_first_rows()
        seed, choose = self.window.defaults.seed, partial(self.window.open, "seed")
        words = "" if seed is None else str(seed)
        self.draw_row(2, "seed", Command("class.choose", choose), words=words)
        self.draw_last_row("teacher.contest", self.start)

    def on_enter(self) -> None:
        self.redraw()  # the seed may have changed

    def start(self) -> None:
        roster, seed = self.paths.get("roster"), self.window.defaults.seed
        self.run_contest(Contest([self.export()], roster, seed, self.paths["out"]))

    def run_contest(self, contest: Contest) -> None:
        """Run a contest with a progress bar, and then open its race."""
        show = partial(self.window.open, "race", contest.output.folder)
        run_with_progress(self.window, contest.run, show, contest.warnings)


# The podium screen: the three winners, with blocks that fall like confetti.


def write_name(canvas: ScaledCanvas, box: Box, name: str, size: float, align: str) -> None:
    """Write a name, cut short if it is too long. A smaller font could not be read from far away."""
    shown, font = name[:40], canvas.font(size, bold=True)
    while len(shown) > 2 and canvas.measure(font, shown) > canvas.px(box.width):
        shown = shown[:-2] + "…"
    canvas.write(box, shown, size, align=align, bold=True)


class PodiumScreen(Screen):
    """An animation that reveals the best players, from third place to first."""

    has_focused_button = False

    def __init__(self, window: Window, folder: Path, entries: list[RankingRow]) -> None:
        super().__init__(window)
        self.folder, self.players = folder, [entry for entry in entries if entry.code]
        steps = [[entry for entry in self.players if entry.rank == rank] for rank in (1, 2, 3)]
        self.places = [step for step in steps if step]  # tied players share a step
        self.frame = 0
        self.fall_speeds: dict[str, int] = {}  # each piece's tag, and its speed in pixels per frame

    def hidden_places(self) -> int:
        """Return how many places have not been revealed yet."""
        return max(0, len(self.places) - self.frame // REVEAL_FRAMES)

    def on_enter(self) -> None:
        hidden = self.hidden_places()
        self.frame += 1
        if hidden != self.hidden_places():
            self.window.play_sound("clear2" if self.hidden_places() else "clear4")
            self.redraw()
        for tag, pixels in self.fall_speeds.items():
            self.canvas.move(tag, 0, pixels)
        if self.frame < LAST_FRAME:
            self.after(FRAME_MS, self.on_enter)

    def draw(self) -> None:
        canvas, window, folder = self.canvas, self.window, self.folder
        self.fall_speeds = {}
        if not self.hidden_places() and self.frame < LAST_FRAME / 3:
            self.draw_confetti()
        title, podium, row = self.box.inset(85, 24).rows([70, REST, 44], gap=16)
        second, first, third = podium.columns(3)
        canvas.write(title, text("race.winners"), 44, align="center", bold=True)
        for place, (entry, *tied) in enumerate(self.places):
            column = (first, second, third)[entry.rank - 1]
            step, _ = column.cut_bottom(STEP_HEIGHTS[entry.rank - 1])
            rank, score, _ = step.rows([116, 50, REST], gap=0)
            canvas.card(step, MEDALS[entry.rank - 1])
            canvas.write(rank, str(entry.rank), 84, "#121826", "center", bold=True)
            if place >= self.hidden_places():
                self.draw_names([entry, *tied], step)
                words = text("race.points", score=entry.score)
                canvas.write(score, words, 30, "#121826", "center", bold=True)
        commands = [
            Command("race.table", lambda: window.push(RankingScreen(window, folder)), "t", MAIN),
            Command("back", window.pop, "Escape"),
        ]
        if len(self.players) > 1:
            final = partial(start_duel, window, folder, self.players[:2])
            commands.insert(0, Command("race.final", final, "d"))
        self.buttons.add_commands(row.columns(3), commands)

    def draw_names(self, entries: list[RankingRow], step: Box) -> None:
        names = list(map(str, entries))
        if len(names) > MAX_NAMES:
            names[MAX_NAMES - 1 :] = [text("race.more", count=len(names) - MAX_NAMES + 1)]
        size = 38 if len(names) == 1 else 22
        for line, name in enumerate(reversed(names), start=1):
            box = step.replace(top=step.top - 8 - line * 1.4 * size, height=1.4 * size)
            write_name(self.canvas, box, name, size, "center")

    def draw_confetti(self) -> None:
        rng = Random(1)
        for number in range(PIECES):
            letter, side = rng.choice(list(SHAPES)), rng.randint(9, 16)
            left, top = rng.uniform(-20, 980), rng.uniform(-1100, -60)
            with self.canvas.layer(f"piece{number}"):
                for x, y in cells(BlockType(shape_grid(letter), 0, 0)):
                    square = Box(left + y * side, top + x * side, side - 1, side - 1)
                    self.canvas.rectangle(square, BLOCK_COLOURS[letter])
            self.fall_speeds[f"piece{number}"] = max(1, self.canvas.px(rng.uniform(5, 11)))
