"""Draw the Lab's results for a computer player: its score, the samples' scores, and its board."""

from __future__ import annotations

from common.texts import text
from course.checker.report_text import load_error
from course.contest.games import BLOCKS, PlayedGame, failure_lines_of_player, sample_scores
from course.hints import describe
from course.lab.session import Session
from engine.classic import Update
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

SCORES, DETAILS = Box(626, 56, 364, 150), Box(626, 212, 364, 423)


def draw_player(canvas: ScaledCanvas, session: Session) -> TextBox:
    theme, played, report = canvas.theme, session.played, session.report
    draw_scores(canvas, played, text("player.playing" if session.check else "player.scores"))
    canvas.card(DETAILS)
    words, board = DETAILS.inset(6, 6).split([5, 3], gap=0)
    is_fine = played and not played.failure
    box = TextBox(canvas, words if is_fine else DETAILS.inset(6, 6), 15, theme.card)
    if not (played and report):
        box.add("\n".join(load_error(report)) if report else "")
        return box
    game, number = played.match.games[0], played.position["number"]
    if played.failure:
        *facts, hint = failure_lines_of_player(report, played.failure, number)
        box.add("\n".join(facts) + "\n")
        box.add(hint, theme.warm)
    else:
        ending = "player.full" if game.is_over else "player.lasted"
        box.add(
            text(ending, number=number, rows=game.lines), theme.warm if game.is_over else theme.good
        )
        box.add("\n\n" + text("player.advice"), theme.faint)
        view = BoardView(canvas, board.inset(6, 6), game.rules, letters=False, above=0)
        view.paint(Update(game), game)
    for note in report.notes:
        box.add("\n\n" + "\n".join(describe.note_lines(note)), theme.faint)
    return box


def draw_scores(canvas: ScaledCanvas, played: PlayedGame | None, title: str) -> None:
    theme = canvas.theme
    canvas.card(SCORES)
    heading, *rows = SCORES.inset(12, 8).rows(4, gap=5)
    canvas.write(heading, title, 16, bold=True)
    scores = {text("player.yours"): played.score} if played else {}
    scores.update(sorted(sample_scores.items(), key=lambda each: each[1]) if played else [])
    for row, (name, score) in zip(rows, scores.items()):
        label, track, number = row.split([6, 8, 2], gap=6)
        colour = theme.warm if row is rows[0] else theme.faint
        canvas.write(label, name, 15, colour)
        canvas.rectangle(track.inset(0, 6), theme.well)
        canvas.rectangle(track.inset(0, 6).replace(width=track.width * score / BLOCKS), colour)
        canvas.write(number, str(score), 17, colour, "e", bold=True)
