"""Draw the Lab's results for a computer player: its score, the samples' scores, and its board."""

from __future__ import annotations

from common.texts import text
from course.checker.report_text import load_error
from course.contest.games import BLOCKS, QUICK_SEED, failure_lines_of_player, sample_scores
from course.hints import describe
from course.lab.session import Session
from engine.classic import Update
from gui.widgets.board_view import BoardView
from gui.widgets.box import Box
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

SCORES_HEIGHT = 176


def draw_player(canvas: ScaledCanvas, box: Box, session: Session) -> TextBox:
    theme, played, report = canvas.theme, session.trials.shown, session.report
    draw_scores(canvas, box.replace(height=SCORES_HEIGHT), session)
    details = box.replace(top=box.top + SCORES_HEIGHT + 6, height=box.height - SCORES_HEIGHT - 6)
    canvas.card(details)
    words, board = details.inset(6, 6).split([5, 3], gap=0)
    is_fine = played and not played.failure
    text_box = TextBox(canvas, words if is_fine else details.inset(6, 6), 15, theme.card)
    if not (played and report):
        text_box.add("\n".join(load_error(report)) if report else "")
        return text_box
    game, number = played.match.games[0], played.position["number"]
    if played.failure:
        *facts, hint = failure_lines_of_player(report, played.failure, number)
        text_box.add("\n".join(facts) + "\n")
        text_box.add(hint, theme.warm)
    else:
        ending = "player.full" if game.is_over else "player.lasted"
        text_box.add(
            text(ending, number=number, rows=game.lines), theme.warm if game.is_over else theme.good
        )
        text_box.add("\n\n" + text("player.advice"), theme.faint)
        view = BoardView(canvas, board.inset(6, 6), game.rules, letters=False, above=0)
        view.paint(Update(game), game)
    for note in report.notes:
        text_box.add("\n\n" + "\n".join(describe.note_lines(note)), theme.faint)
    return text_box


def draw_scores(canvas: ScaledCanvas, box: Box, session: Session) -> None:
    """Draw a bar for the player's score, for its previous version's, and for the samples'."""
    theme, trials, scores = canvas.theme, session.trials, {}
    canvas.card(box)
    heading, *rows = box.inset(12, 8).rows(5, gap=5)
    title = text(
        "player.scores" if len(trials.seeds) == 1 else "player.median", seed=trials.seeds[0]
    )
    canvas.write(heading, text("player.playing") if session.check else title, 16, bold=True)
    if trials.games:
        scores[text("player.yours")], earlier = trials.medians()
        scores.update({} if earlier is None else {text("player.earlier"): earlier})
        samples = sample_scores.items() if trials.seeds == [QUICK_SEED] else []
        scores.update(sorted(samples, key=lambda each: each[1]))
    if len(trials.games) > 1:
        each = "  ".join(str(game.score) for game in trials.games)
        canvas.write(rows[-1], text("player.each", scores=each), 15, theme.faint)
    for row, (name, score) in zip(rows, scores.items()):
        label, track, number = row.split([6, 8, 2], gap=6)
        colour = theme.warm if row is rows[0] else theme.faint
        canvas.write(label, name, 15, colour)
        canvas.rectangle(track.inset(0, 6), theme.well)
        canvas.rectangle(track.inset(0, 6).replace(width=track.width * score / BLOCKS), colour)
        canvas.write(number, str(score), 17, colour, "e", bold=True)
