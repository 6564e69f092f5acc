"""The live view: beside the running board, its grid and the code that has just run."""

from __future__ import annotations

from collections import deque
from functools import partial
from typing import Sequence

from common import source
from common.add_on import ADD_ON
from common.saved.bindings import sides_of
from common.texts import text
from engine.blocks import Grid
from engine.matches.events import Events
from engine.matches.match import TICK, Input, Match, play
from engine.tracing.stepper import record_new_game, record_picture
from engine.tracing.trace import Call, record
from gui.inspector.char_grid import CharGrid
from gui.inspector.outcome import call_text, outcome
from gui.inspector.source_view import SourceView, size_commands, where_defined
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import MAIN, PLAIN, QUIET, Command
from gui.widgets.panels import Label, block_card, titled_number
from gui.window import Screen

FUNCTIONS = ["InitGame", "GetPlayerInput", "BlockMove", "BlockRotate", "BlockDown"]
FUNCTIONS += ["GenerateBlock", "Update"]  # in the order of the assignment
MAX_CODE_SIZE = 23  # in larger type, a function would not fit
STAY_MS = 3000  # for so long, a mere fall does not replace what a key has shown
LEFT, RIGHT, BAR = Box(10, 8, 376, 620), Box(396, 8, 596, 620), Box(10, 636, 982, 38)


def is_plain_fall(call: Call) -> bool:
    return call.first.function == "BlockDown" and call.first.game.board == call.last.game.board


class LivePanel:
    """The latest calls in a running match, drawn on that match's screen."""

    def __init__(self, screen: Screen) -> None:
        source.require()
        self.screen, self.hidden = screen, ADD_ON.hidden_functions(screen.window)
        self.player = 0  # whose data is shown
        self.look: object = None  # what the widget with the source was made for
        self.forget_calls()

    def forget_calls(self) -> None:
        self.calls: deque[Call] = deque(maxlen=3)  # the latest first
        self.latest: dict[str, Call] = {}  # each function's latest call
        self.just_ran: set[str] = set()  # the functions that the input on show has called
        self.function = "Update"  # the one whose source is shown
        self.is_chosen, self.stays_until = False, 0

    def watch(self, match: Match, move: Input) -> list[Events]:
        """Play an input as usual, but note the calls that it leads to."""
        recording = record(lambda: play(match, move), match.games, every_line=False)
        if recording.error:
            raise recording.error
        calls = [call for call in recording.calls if call.first.player == self.player]
        moves = [call for call in calls if call.first.function.startswith("Block")] or calls
        for call in moves:
            if self.calls and is_plain_fall(call) and is_plain_fall(self.calls[0]):
                self.calls.popleft()  # or gravity would soon push out everything else
            self.calls.appendleft(call)
        is_news = moves and (move.key != TICK or not is_plain_fall(moves[-1]))
        takes_over = is_news or (moves and move.ms >= self.stays_until)
        for call in calls:  # the call that a key has shown stays for its time
            if takes_over or self.is_chosen or call.first.function != self.function:
                self.latest[call.first.function] = call
        if is_news or (takes_over and not self.is_chosen):
            self.just_ran = {"Update", *[call.first.function for call in calls]}
            self.function, self.is_chosen = moves[-1].first.function, False
            self.stays_until = move.ms + STAY_MS if is_news else 0
        return list(recording.result)

    def choose(self, function: str) -> None:
        """Show a function until the next key."""
        self.function, self.is_chosen = function, True
        self.paint_function()

    def choose_next(self, direction: int) -> None:
        self.choose(FUNCTIONS[(FUNCTIONS.index(self.function) + direction) % len(FUNCTIONS)])

    def show_other_player(self) -> None:
        self.player = 1 - self.player
        self.forget_calls()
        self.screen.redraw()

    # Drawing.

    def draw(self, match: Match, commands: Sequence[Command], is_frozen: bool) -> None:
        self.match = match
        self.draw_game(LEFT)
        self.draw_code(RIGHT)
        *boxes, other, size = BAR.split([5] * len(commands) + [5, 4])
        self.screen.buttons.add_commands(boxes[:1], commands, look=MAIN if is_frozen else PLAIN)
        self.screen.buttons.add_commands(boxes[1:], commands[1:])
        if is_frozen and len(match.games) == 1:  # there is room above the board
            canvas, place = self.screen.canvas, Box(LEFT.left, 130, self.boards[0].box.width, 50)
            canvas.write(place, text("pause.title"), 30, canvas.theme.accent, "center", bold=True)
        self.screen.buttons.add_row(size, size_commands(self.screen.window))
        if len(match.games) == 2:
            name = text(f"side.{sides_of(match.mode)[self.player]}")
            self.screen.buttons.add(other, name, self.show_other_player, "F3", size=17)

    def draw_game(self, box: Box) -> None:
        canvas, settings, games = self.screen.canvas, self.screen.window.settings, self.match.games
        top, below = box.cut_top(104, gap=6)
        score, place, blocks = top.split([6, 5, 5])
        self.score = titled_number(canvas, score.down(4), "game.score", 44, canvas.theme.warm)
        canvas.write(place.replace(height=28), "now_block", 15, canvas.theme.faint)
        self.place = Label(canvas, place.cut_top(28, gap=0)[1].replace(height=64), 24)
        (self.next_block,) = block_card(canvas, blocks, "next_block", 1, letters=True)
        boards, grid = below.split([17, 21], gap=8)
        self.grid = CharGrid(canvas, grid, games[0].rules)
        rooms = boards.inset(3, 4).rows(len(games), gap=14)
        if len(games) == 1:  # it stands on the same floor as the grid
            rules = games[0].rules
            height = min(rooms[0].height, rooms[0].width / rules.width * (rules.height + 3))
            rooms = [rooms[0].cut_bottom(height)[0]]
        self.boards = [BoardView(canvas, room, games[0].rules, letters=True) for room in rooms]
        for board in self.boards:
            board.has_ghost = settings.ghost

    def draw_code(self, box: Box) -> None:
        screen, size = self.screen, min(MAX_CODE_SIZE, self.screen.window.settings.text_size + 2)
        tabs, rest = box.cut_top(58, gap=2)
        self.heading, rest = rest.cut_top(56, gap=2)
        self.history, code = rest.cut_bottom(44, gap=4)
        upper, lower = tabs.rows(2, gap=2)
        self.tabs = dict(zip(FUNCTIONS, upper.columns(4, gap=4) + lower.columns(4, gap=4)))
        for name, place in self.tabs.items():
            screen.buttons.add(place, name, partial(self.choose, name), has_label=False, look=QUIET)
        hint = lower.columns(4, gap=4)[-1]
        screen.canvas.write(hint, "PgUp  PgDn", 15, screen.canvas.theme.faint, "center")
        self.draw_source(code, size)

    def draw_source(self, box: Box, size: int) -> None:
        """Keep the widget if it can stay: X11 loses keys that wait for a destroyed one."""
        canvas = self.screen.canvas
        if self.look != (size, canvas.theme, canvas.zoom):
            self.look = (size, canvas.theme, canvas.zoom)
            while canvas.lasting_widgets:
                canvas.lasting_widgets.pop().destroy()
            self.source = SourceView(canvas, box, size, is_large=True, hidden=self.hidden)
            self.source.text.tag_configure("code", lmargin2=canvas.px(44))
            canvas.lasting_widgets.append(self.source)
        self.on_show: object = None

    def paint(self, match: Match, pictures: list[Grid]) -> None:
        self.match = match
        for board, picture, game in zip(self.boards, pictures, match.games):
            board.paint(picture, game)
        game = match.games[self.player]
        self.grid.paint(pictures[self.player], game)
        self.score.paint(str(game.score))
        self.place.paint(f"x = {game.now_block.x}\ny = {game.now_block.y}")
        self.next_block.paint(next(iter(game.previews()), []))
        self.paint_function()

    def call_to_show(self) -> Call | None:
        """No input calls InitGame or Update, so those two are run again on a copy."""
        if self.function == "Update":
            game = self.match.games[self.player]
            calls = record_picture(self.match, game, every_line=False).calls
        elif self.function == "InitGame" and "InitGame" not in self.latest:
            calls = record_new_game(self.match, every_line=False).calls
        else:
            calls = []
        if calls:
            self.latest[self.function] = calls[-1]
        return self.latest.get(self.function)

    def paint_function(self) -> None:
        canvas, theme, call = self.screen.canvas, self.screen.canvas.theme, self.call_to_show()
        if call:
            file, line, ran = call.first.file, call.first.line, call.lines
        else:
            (file, line), ran = where_defined(getattr(self.match.rule_set, self.function)), set()
        if (file, line, ran) != self.on_show:
            self.on_show = (file, line, ran)
            self.source.show_call(file, line, ran)
        with canvas.layer("live"):
            for name, place in self.tabs.items():
                colour = theme.accent if name in self.just_ran else theme.faint
                if name == self.function:
                    canvas.card(place, theme.accent)
                    colour = theme.back
                canvas.write(place.inset(3, 0), name, 16, colour, "center", bold=True)
            words, is_bad = describe(call) if call else (text("live.not_yet"), False)
            colour = theme.bad if is_bad else theme.warm
            canvas.write(self.heading, words, 22, colour, bold=True, wrap=True)
            others = [each for each in self.calls if each is not call]
            for place, other in zip(self.history.rows(2, gap=0), others):
                canvas.write(place, describe(other)[0], 16, theme.faint)


def describe(call: Call) -> tuple[str, bool]:
    words, is_bad = outcome(call)
    return text("outcome", call=call_text(call.first), words=words), is_bad
