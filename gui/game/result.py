"""The end of a game: the final board, with the result beside it."""

from __future__ import annotations

import time

from common.replay_files import save_replay
from common.saved import scores
from common.saved.bindings import key_table
from common.texts import text
from common.theme import PLAYER_COLOURS
from engine.matches.match import HUMAN, Match
from gui.dialogs import Question
from gui.game.play_screen import PlayScreen
from gui.game.player_view import (
    MARGIN,
    about_match,
    draw_board,
    number_text,
    player_name,
    solo_room,
    solo_sides,
)
from gui.game.records_table import draw_records
from gui.input.keyboard import Key
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.buttons import QUIET, Command
from gui.widgets.file_dialog import REPLAYS, choose_file
from gui.widgets.panels import draw_table, titled_number
from gui.window import Screen, Window

REST_MS = 700


def statistics(match: Match, player: int) -> list[tuple[str, str]]:
    """Return the names and values of how a player has played: pace, and clears by size."""
    game, locks = match.games[player], match.locks[player]
    rows = [
        (text(f"panel.{name}"), number_text(name, game, locks, match.ms))
        for name in ("rows", "pace")
    ]
    sizes = {1, 2, 3, 4} | {size for who, size in match.clears if who == player}
    for size in sorted(sizes):
        name = text(f"clears.{size}") if size <= 4 else text("best.rows", rows=size)
        rows.append((name, str(match.clears[player, size])))
    return rows


class ResultScreen(Screen):
    """A finished game, and the buttons that every end screen has."""

    fills_window = True

    def __init__(self, window: Window, game: PlayScreen) -> None:
        super().__init__(window)
        self.game, self.match = game, game.match
        self.last_drop_ms = game.clock.real_ms()

    def draw_final_board(self, room: Box, player: int) -> BoardView:
        board = draw_board(self.canvas, room, self.match, self.window.settings, player)
        board.paint(self.game.picture(self.match.games[player]), self.match.games[player])
        return board

    def draw_buttons(self, box: Box, again: str, more: list[Command]) -> None:
        """Fill a box from its top: the main buttons, then the quiet ones, and last the seed."""
        commands = [Command(again, self.again, "r"), *more]
        commands.append(Command("menu", self.game.leave, "Escape"))
        quiet = [Command("result.inspect", self.inspect, "F2")]
        if self.game.saver.has_replay:
            quiet.append(Command("result.watch", self.watch, "F3"))
            quiet.append(Command("result.save", self.save_as, "F4"))
        upper, lower = box.cut_top(52 * len(commands) - 8, gap=8)
        self.buttons.add_commands(upper.rows(len(commands), gap=8), commands)
        lower, seed = lower.cut_top(30 * len(quiet), gap=2)
        self.buttons.add_commands(lower.rows(len(quiet), gap=0), quiet, size=15, look=QUIET)
        faint = self.canvas.theme.faint
        self.canvas.write(seed.inset(12, 0).replace(height=28), about_match(self.match), 15, faint)

    def on_key(self, key: Key) -> None:
        """Game keys press no button here, because a player may still be hammering them."""
        game_keys = key_table(self.window.settings.keys, self.match.mode, self.match.setup.seats)
        if key.name == "F5" and not key.is_repeat:  # as in the game
            self.inspect()
        elif key.name == "Return" and key.name in game_keys:  # it counts after a short rest
            before, self.last_drop_ms = self.last_drop_ms, self.game.clock.real_ms()
            if self.last_drop_ms - before > REST_MS:
                super().on_key(key)
        elif key.name not in game_keys or (key.name in ("Up", "Down") and not key.is_repeat):
            super().on_key(key)

    def again(self) -> None:
        self.game.restart()
        self.window.pop()

    def inspect(self) -> None:
        if self.game.saver.has_replay:
            self.game.history()  # if it is too long, say so while this screen is still here
        self.window.remove_top()
        self.game.step_through()

    def watch(self) -> None:
        self.window.open("replay", self.game.history())

    def save_as(self) -> None:
        name = f"{self.match.setup.mode}-{time.strftime('%Y%m%d-%H%M%S')}.json"
        path = choose_file(self.window.root, "result.save", REPLAYS, new_name=name)
        if path:
            save_replay(path, self.match)
            self.window.notify(text("result.saved", file=path))


class SoloResult(ResultScreen):
    """The board where it was. On its right is the score, and on its left the rest."""

    def __init__(self, window: Window, game: PlayScreen) -> None:
        super().__init__(window, game)
        self.mode, self.result_id = self.match.setup.mode, game.saver.result_id
        self.place = scores.place_of(window.store, self.mode, self.result_id)
        window.play_sound("cheer" if self.place == 1 else None)

    def draw(self) -> None:
        canvas, theme, game = self.canvas, self.canvas.theme, self.match.games[0]
        left, right = solo_sides(self.box, self.draw_final_board(solo_room(self.box), 0))
        has_won = game.rules.is_goal(game.lines)
        numbers = {"score": str(game.score), "time": scores.time_text(self.match.ms)}
        numbers["rows"] = number_text("rows", game, 0, 0)
        main = "time" if has_won else "rows" if game.rules.goal else "score"
        other = "score" if has_won else "time"

        title, rest = right.cut_top(40)
        canvas.write(title, text("result.finished" if has_won else "result.over"), 30, bold=True)
        number, rest = rest.cut_top(104)
        titled_number(canvas, number, text(f"panel.{main}"), 64, theme.warm).paint(numbers[main])
        place, rest = rest.cut_top(76)
        self.draw_place(place)
        more = [Command("result.name", self.ask_for_name, "n")] if self.place else []
        self.draw_buttons(rest.down(30), "result.again", more)

        grade = game.rules.grade(game.score)
        rows = [(text("panel.grade"), grade) if grade else (text("panel.level"), str(game.level))]
        rows += [(text(f"panel.{other}"), numbers[other]), *statistics(self.match, 0)]
        table, rest = left.cut_top(260)
        draw_table(canvas, table, rows, 17)
        if not self.match.mode.is_demo:
            heading, records = rest.cut_top(36, gap=0)
            canvas.write(heading, text("best.title"), 15, theme.faint)
            draw_records(self, records, self.mode, self.result_id)

    def draw_place(self, box: Box) -> None:
        """Say what the result has earned, or else what there is to beat."""
        canvas, theme = self.canvas, self.canvas.theme
        results = scores.best_results(self.window.store, self.mode)
        upper, lower = box.cut_top(44, gap=0)
        if self.place and results:
            words = text("result.record" if self.place == 1 else "result.place", place=self.place)
            canvas.write(upper, words, 30, theme.good, bold=True)
            names = [each["name"] for each in results if each["id"] == self.result_id]
            canvas.write(lower, scores.tidy_name("".join(names)), 22)
        elif results:
            words = text("menu.best", best=scores.result_text(self.mode, results[0]), name="")
            canvas.write(upper, words, 22, theme.faint)

    def ask_for_name(self) -> None:
        window, store = self.window, self.window.store

        def accept(typed: str) -> str:
            if len(typed) > scores.MAX_NAME:
                return text("editor.long_name", most=scores.MAX_NAME)
            scores.give_name(store, self.mode, self.result_id, scores.tidy_name(typed))
            self.buttons.focus = 0  # so that the next Enter plays again
            self.redraw()
            return ""

        window.push(Question(window, "name", scores.latest_name(store), accept))


class DuelResult(ResultScreen):
    """The two boards, and between them the winner and how each side has played."""

    def __init__(self, window: Window, game: PlayScreen, tally: list[int]) -> None:
        super().__init__(window, game)
        self.tally, winner = tally, self.match.winner
        if isinstance(winner, int) and self.match.setup.seats[winner] == HUMAN:
            window.play_sound("cheer")

    def draw(self) -> None:
        canvas, match, winner = self.canvas, self.match, self.match.winner
        left, middle, right = self.box.inset(self.width / 2 - 484, MARGIN).split([4, 5, 4], gap=22)
        for player, column in enumerate([left, right]):
            label, room = column.cut_bottom(38, gap=2)
            self.draw_final_board(room, player)
            colour = PLAYER_COLOURS[player]
            canvas.write(label, player_name(match, player), 22, colour, "center", bold=True)

        title, rest = middle.inset(0, 12).cut_top(44, gap=0)
        words, colour = text("duel.draw"), ""
        if isinstance(winner, int):
            name, colour = player_name(match, winner), PLAYER_COLOURS[winner]
            words = text("duel.you_win" if name == text("player.you") else "duel.winner", name=name)
        canvas.write(title, words, 30, colour, "center", bold=True)
        tally, rest = rest.cut_top(84)
        canvas.write(tally, "{} : {}".format(*self.tally), 64, align="center", bold=True)
        table, rest = rest.cut_top(250)
        self.draw_comparison(table)
        self.draw_buttons(rest, "duel.rematch", [])

    def draw_comparison(self, box: Box) -> None:
        canvas, match = self.canvas, self.match
        first, second = (
            {text("panel.score"): str(game.score), **dict(statistics(match, player))}
            for player, game in enumerate(match.games)
        )
        canvas.card(box)
        *rows, last = box.inset(14, 8).rows(len({**first, **second}) + 1, gap=0)
        for row, name in zip(rows, {**first, **second}):
            canvas.write(row, first.get(name, "0"), 17, bold=True)
            canvas.write(row, name, 15, canvas.theme.faint, "center")
            canvas.write(row, second.get(name, "0"), 17, align="e", bold=True)
        words = f"{text('panel.time')}  {scores.time_text(match.ms)}"
        canvas.write(last, words, 15, canvas.theme.faint, "center")
