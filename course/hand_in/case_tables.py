"""Write the report's tables of tests, from what the check has really seen."""

from __future__ import annotations

from common.texts import text
from course.assignment.cases import build
from course.assignment.functions import FUNCTIONS
from course.assignment.game_state import State, state_of
from course.checker.report_and_mark import Report
from course.checker.report_text import load_error, picture_row, points_text
from course.hand_in.word_file import paragraph, paragraphs, table
from course.hints import describe
from course.hints.failure import Failure
from engine.rules import Rules

MAX_ROWS = 12  # of a board


def tests_section(report: Report) -> str:
    if lines := load_error(report):
        return paragraphs(
            [line.replace(str(report.file), report.file.name) for line in lines], "Normal"
        )
    parts = [
        paragraph(text("report.tests.about", passed=report.passed, total=len(report.statuses)))
    ]
    headings = text("report.tests.columns").split("|")
    for name, status in report.statuses.items():
        facts = {"status": text(f"status.{status}"), "points": points_text(report, name)}
        parts.append(paragraph(text("report.tests.function", name=name, **facts), "Heading2"))
        if status == "missing":
            parts.append(paragraph(text("report.tests.missing")))
        else:
            parts.append(table([27, 21, 21, 22, 9], headings, rows_of(report, name)))
    return "".join(parts)


def rows_of(report: Report, function: str) -> list[list[str]]:
    """Return a row for each group of cases: its first failure, or else a case that passed."""
    lost = report.lost.get(function, {})
    if function in report.failures and not lost:  # it hung
        lost = dict.fromkeys(FUNCTIONS[function].groups, report.failures[function])
    rows = []
    for group in FUNCTIONS[function].groups:
        same = [
            each
            for each in FUNCTIONS[function].groups
            if group in lost and lost.get(each) == lost[group]
        ]
        if same[:1] in ([], [group]):  # one failure may have cost several groups
            names = [text(f"group.{each}") for each in same or [group]]
            case = lost.get(group) or report.passed_cases.get(function, {}).get(group)
            rows.append(row_of(function, names, case, group in lost))
    return rows


def row_of(function: str, groups: list[str], result: Failure | None, has_failed: bool) -> list[str]:
    verdict = (
        paragraph(text("status.fail"), "CellFailure")
        if has_failed
        else paragraph(text("status.pass"), "Cell")
    )
    if not result:
        as_asked = paragraphs([text("report.tests.as_asked")])
        return [paragraphs(groups), "", paragraphs(groups), as_asked, verdict]
    pictures = describe.pictures(function, result)
    rows = rows_that_matter(pictures, result.rules)
    before = state_of(build(result.case, result.rules)) if result.case else {}
    states = {"before": before, "expected": result.expected, "actual": result.actual}
    cells = {
        name: board(picture, rows, result.rules)
        + paragraphs(changed_numbers(states[name], states), "Board")
        for name, picture in pictures.items()
    }
    facts = describe.facts(result) if has_failed else []
    if has_failed and not facts:
        facts = [describe.hint_text(result)]
    case = paragraphs([*groups, describe.call_description(function, result, "lab.case")])
    expected = cells.get("expected") or paragraphs([text("report.tests.as_assigned")])
    return [
        case,
        cells.get("before", ""),
        expected,
        cells.get("actual", "") + paragraphs(facts),
        verdict,
    ]


def changed_numbers(state: State, states: dict[str, State]) -> list[str]:
    """Return a state's score and so on, where those are not the same in all three states."""
    return [
        f"{name} = {state[name]}"
        for name in ("score", "lines", "is_over")
        if name in state
        and any(each.get(name, state[name]) != state[name] for each in states.values())
    ]


def rows_that_matter(pictures: dict[str, describe.Picture], rules: Rules) -> list[int]:
    """Return the rows of the falling block and of every change, with those next to them."""
    all_pictures = list(pictures.values())
    wrong = {x for x, _ in describe.wrong_cells(pictures)}
    falling = {x for each in all_pictures for x, y in each if each[x, y] == describe.FALLING}
    changed = {x for each in all_pictures for (x, _), _ in each.items() ^ all_pictures[0].items()}
    near = {x + step for x in wrong | falling | changed for step in (-1, 1) if x + step >= 0}
    ranked = [x for rows in (falling, wrong, changed, near) for x in sorted(rows, reverse=True)]
    rows = [x for x in dict.fromkeys(ranked) if -5 <= x <= rules.height]
    return sorted(rows[:MAX_ROWS]) or [rules.height - 1]


def board(picture: describe.Picture, rows: list[int], rules: Rules) -> str:
    lines = []
    for above, x in zip([rows[0] - 1, *rows], rows):
        lines += ["   :"] * (x > above + 1) + [f"{x:2} {picture_row(picture, x, rules)}"]
    return paragraphs(lines, "Board")
