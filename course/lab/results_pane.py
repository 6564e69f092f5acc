"""Choose what the right side of the Lab shows: an error, a player's games, or the check."""

from __future__ import annotations

from functools import partial

from common.texts import text
from course.checker.report_text import load_error
from course.contest.games import BLOCKS, GAMES, QUICK_SEED, failure_lines_of_player, sample_scores
from course.hints import describe
from course.lab.results_view import draw_card, draw_details, draw_functions, draw_links
from course.lab.run_actions import RunActions
from course.lab.session import Session
from course.lab.workbench import Workbench
from engine.classic import Update
from gui.widgets.board_view import BoardView
from gui.widgets.box import REST, Box
from gui.widgets.buttons import Command
from gui.widgets.canvas import ScaledCanvas
from gui.widgets.text_box import TextBox

SCORES_HEIGHT = 176


def draw_results(lab: Workbench, runs: RunActions, box: Box) -> TextBox:
    session, theme = lab.session, lab.canvas.theme
    if session.crash:  # saving brings the check's results back
        link = Command("lab.variables", partial(runs.show_crash, session.crash))
        words = TextBox(lab.canvas, draw_card(lab.buttons, box, [link]), 16, theme.card)
        facts, _, hint = session.crash.message.rpartition("\n")
        words.add(text("lab.run_failed") + "\n\n", theme.bad)
        words.add(facts + "\n\n")
        words.add(hint, theme.warm)
    elif session.is_plain_program:
        words = draw_plain_program(lab, box)
    elif session.is_player:
        words = draw_player(lab.canvas, draw_player_links(lab, box), session)
    else:
        words = draw_check(lab, runs, box)
    if session.report and session.report.file != session.main.path and not session.crash:
        name = session.name_of(session.report.file)
        words.add(text("lab.found_in", file=name) + "\n", theme.faint, at="1.0")
    if session.broken and not session.syntax_error:
        file, line = session.broken
        warning = text("lab.broken", file=session.name_of(file), line=line)
        words.add(f"{warning}\n\n", theme.bad, at="1.0")
    if session.message:
        words.add(f"{session.message}\n\n", theme.warm, at="1.0")
    return words


def open_chapter(lab: Workbench) -> None:
    lab.window.switch_to("guide").go_to_chapter(lab.chosen)


def draw_plain_program(lab: Workbench, box: Box) -> TextBox:
    session, theme, is_off = lab.session, lab.canvas.theme, lab.session.are_checks_off
    links = [Command("lab.checks_on", lab.toggle_checks)] if is_off else []
    links.append(Command("guide", partial(lab.window.switch_to, "guide")))
    words = TextBox(lab.canvas, draw_card(lab.buttons, box, links), 16, theme.card)
    words.add(text("lab.running") + "\n\n" if session.program else "", theme.warm)
    if error := session.syntax_error:
        words.add("\n".join(describe.facts(error)) + "\n")
        words.add(describe.hint(error) + "\n\n", theme.warm)
    words.add(text("lab.checks_are_off" if is_off else "lab.plain_program"))
    return words


def question_offers(lab: Workbench) -> list[Command]:
    """Offer questions about a function that passes, and the defence once they all do."""
    report, chosen = lab.session.report, lab.chosen
    name = chosen if report and report.statuses[chosen] == "pass" else lab.session.newly_passed
    if not report or not name:
        return []
    practise, practise_all = partial(lab.practise, name), partial(lab.practise, "")
    if not report.is_all_right:
        return [Command("", practise, words=text("question.offer", name=name))]
    return [Command("question.offer_short", practise), Command("question.practise", practise_all)]


def draw_check(lab: Workbench, runs: RunActions, box: Box) -> TextBox:
    session, buttons, chosen = lab.session, lab.buttons, lab.chosen
    report, assignment = session.report, session.assignment
    box = draw_links(buttons, box, question_offers(lab))
    progress, guide = draw_functions(buttons, box, assignment, report, chosen, lab.choose)
    lab.canvas.write(progress, session.progress(), 14, align="center", bold=True)
    buttons.add(guide, text("guide"), partial(lab.window.switch_to, "guide"), "F3")
    links: list[Command] = []
    if report and not load_error(report):
        if report.statuses[chosen] != "pass" and chosen not in assignment.own_tasks:
            links.append(Command("lab.chapter", partial(open_chapter, lab)))
        if report.statuses[chosen] != "missing" and assignment.record(chosen).cases:
            links.append(Command("lab.cases", partial(runs.choose_case, session, chosen)))
    return draw_details(buttons, box, assignment, report, chosen, links)


# Draw the Lab's results for a computer player: its score, the samples' scores, and its board.


def draw_player_links(lab: Workbench, box: Box) -> Box:
    """Draw the buttons at the bottom of a box, and return the room above them."""

    def play(count: int, are_new: bool) -> None:
        lab.session.trials.use_games(count, are_new)
        lab.save_and_check()

    count = len(lab.session.trials.seeds)
    name, other_count = ("player.five", GAMES) if count == 1 else ("player.one", 1)
    other_games = Command(name, partial(play, other_count, False))
    new_seeds = Command("player.new_seeds", partial(play, count, True))
    chapter = Command("player.chapter", partial(open_chapter, lab), "F3")
    box = draw_links(lab.buttons, box, [chapter])
    return draw_links(lab.buttons, box, [other_games, new_seeds])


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
    title = "player.scores" if len(trials.seeds) == 1 else "player.median"
    title = "player.playing" if session.check else title
    canvas.write(heading, text(title, seed=trials.seeds[0]), 16, bold=True)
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
