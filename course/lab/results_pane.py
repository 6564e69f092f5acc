"""Choose what the right side of the Lab shows: an error, a player's games, or the check."""

from __future__ import annotations

from functools import partial
from typing import Callable, NamedTuple

from common.texts import text
from course.checker.report_text import load_error
from course.contest.games import BLOCKS, QUICK_SEED, failure_lines_of_player, sample_scores
from course.hints import describe
from course.lab.results_view import draw_card, draw_details, draw_functions, draw_links
from course.lab.run_actions import RunActions
from course.lab.session import Session
from engine.classic import Update
from gui.widgets.board_view import BoardView
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Action, Buttons, Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

SCORES_HEIGHT = 176


class ResultActions(NamedTuple):
    """What the buttons among the results can do."""

    choose: Callable[[str], None]  # a function
    save_and_check: Action
    toggle_checks: Action
    runs: RunActions
    practise: Callable[[str], None]  # one function, or "" for all

    def guide(self) -> None:
        self.runs.window.switch_to("guide")

    def chapter(self, function: str) -> None:
        self.runs.window.switch_to("guide").go_to_chapter(function)


def draw_results(
    buttons: Buttons, box: Box, session: Session, chosen: str, actions: ResultActions
) -> TextBox:
    if session.crash:
        show_variables = partial(actions.runs.show_crash, session.crash)
        words = draw_crash(buttons, box, session.crash.stop.message, show_variables)
    elif session.is_plain_program:
        words = draw_plain_program(buttons, box, session, actions)
    elif session.is_player:
        words = draw_games(buttons, box, session, chosen, actions)
    else:
        words = draw_check(buttons, box, session, chosen, actions)
    if session.report and session.report.file != session.main.path and not session.crash:
        name = session.name_of(session.report.file)
        words.add(text("lab.found_in", file=name) + "\n", buttons.canvas.theme.faint, at="1.0")
    if session.broken and not session.syntax_error:
        warning = text(
            "lab.broken", file=session.name_of(session.broken[0]), line=session.broken[1]
        )
        words.add(f"{warning}\n\n", buttons.canvas.theme.bad, at="1.0")
    if session.message:
        words.add(f"{session.message}\n\n", buttons.canvas.theme.warm, at="1.0")
    return words


def draw_crash(buttons: Buttons, box: Box, message: str, show_variables: Action) -> TextBox:
    """Draw the error with which Run has failed. Saving brings the check's results back."""
    theme, (facts, _, hint) = buttons.canvas.theme, message.rpartition("\n")
    room = draw_card(buttons, box, [Command("lab.variables", show_variables)])
    words = TextBox(buttons.canvas, room, 16, theme.card)
    words.add(text("lab.run_failed") + "\n\n", theme.bad)
    words.add(facts + "\n\n")
    words.add(hint, theme.warm)
    return words


def draw_plain_program(
    buttons: Buttons, box: Box, session: Session, actions: ResultActions
) -> TextBox:
    theme, is_off = buttons.canvas.theme, session.are_checks_off
    links = [Command("lab.checks_on", actions.toggle_checks)] if is_off else []
    room = draw_card(buttons, box, [*links, Command("guide", actions.guide)])
    words = TextBox(buttons.canvas, room, 16, theme.card)
    words.add(text("lab.running") + "\n\n" if session.program else "", theme.warm)
    if error := session.syntax_error:
        words.add("\n".join(describe.facts(error)) + "\n")
        words.add(describe.hint(error) + "\n\n", theme.warm)
    words.add(text("lab.checks_are_off" if is_off else "lab.plain_program"))
    return words


def draw_games(
    buttons: Buttons, box: Box, session: Session, chosen: str, actions: ResultActions
) -> TextBox:
    def play(count: int, are_new: bool) -> None:
        session.trials.use_games(count, are_new)
        actions.save_and_check()

    count, other_count = len(session.trials.seeds), session.trials.other_count()
    chapter = Command("player.chapter", partial(actions.chapter, chosen), "F3")
    games = [
        Command("player.five" if count == 1 else "player.one", partial(play, other_count, False)),
        Command("player.new_seeds", partial(play, count, True)),
    ]
    box = draw_links(buttons, box, [chapter])
    box = draw_links(buttons, box, games)
    return draw_player(buttons.canvas, box, session)


def question_offers(session: Session, chosen: str, actions: ResultActions) -> list[Command]:
    """Offer questions about a function that passes, and the defence once they all do."""
    report = session.report
    name = chosen if report and report.statuses[chosen] == "pass" else session.newly_passed
    if not report or not name:
        return []
    if report.is_all_right:
        return [
            Command("question.offer_short", partial(actions.practise, name)),
            Command("question.practise", partial(actions.practise, "")),
        ]
    return [Command("", partial(actions.practise, name), words=text("question.offer", name=name))]


def draw_check(
    buttons: Buttons, box: Box, session: Session, chosen: str, actions: ResultActions
) -> TextBox:
    report = session.report
    box = draw_links(buttons, box, question_offers(session, chosen, actions))
    progress, guide = draw_functions(
        buttons, box, session.assignment, report, chosen, actions.choose
    )
    buttons.canvas.write(progress, session.progress(), 14, align="center", bold=True)
    buttons.add(guide, text("guide"), actions.guide, "F3")
    links: list[Command] = []
    if report and not load_error(report):
        if report.statuses[chosen] != "pass" and chosen not in session.assignment.own_tasks:
            links.append(Command("lab.chapter", partial(actions.chapter, chosen)))
        if report.statuses[chosen] != "missing" and session.assignment.record(chosen).cases:
            links.append(Command("lab.cases", partial(actions.runs.choose_case, session, chosen)))
    return draw_details(buttons, box, session.assignment, report, chosen, links)


# Draw the Lab's results for a computer player: its score, the samples' scores, and its board.


def draw_player(canvas: ScaledCanvas, box: Box, session: Session) -> TextBox:
    theme, played, report = canvas.theme, session.trials.shown, session.report
    scores, details = box.rows([SCORES_HEIGHT, REST], gap=6)
    draw_scores(canvas, scores, session)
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
        colour = theme.warm if game.is_over else theme.good
        text_box.add(text(ending, number=number, rows=game.lines), colour)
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
