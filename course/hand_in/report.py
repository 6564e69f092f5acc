"""Write the text of a student's report: known facts, tables of tests, and headings for the rest."""

from __future__ import annotations

import ast
from itertools import count

from common.texts import text
from course.assignment.cases import State, build, state_of
from course.assignment.functions import FUNCTIONS, signature
from course.assignment.handout import title_of
from course.assignment.settings import Assignment, numbers
from course.assignment.starter import is_player
from course.checker.mark import Report
from course.checker.report_text import load_error, picture_row, points_text
from course.hand_in.code_facts import Function, all_functions, called_by, fields_of, own_functions
from course.hand_in.contents import Program
from course.hand_in.flowchart import flowchart
from course.hand_in.word_file import ROOM, figure, paragraph, paragraphs, table
from course.hints import describe
from course.hints.failure import Failure
from course.submissions.roster import Person
from course.support.short_text import shortened
from engine.rules import Rules

MAX_ROWS = 12  # of a board


def report_body(program: Program, checked: Report, student: Person) -> str:
    """Return the report as Word's XML."""
    assignment, functions = checked.assignment, all_functions(program)
    own = own_functions(functions, assignment)
    is_assignment = not is_player(program.sources[program.main.name])
    sections = {
        "task": task(assignment) if is_assignment else prompt("task"),
        "design": prompt("design"),
        "data": data_structures(program, assignment),
        "functions": call_table(own, functions),
        "flowcharts": flowcharts(own, program),
        "tests": tests_section(checked) if is_assignment else prompt("tests"),
        "screenshots": prompt("screenshots"),
        "problems": prompt("problems"),
        "conclusions": prompt("conclusions"),
    }
    parts = [cover(assignment, student)]
    for number, (name, xml) in enumerate(sections.items(), start=1):
        heading = f"{number}  {text(f'report.{name}')}"
        parts += [paragraph(heading, "Heading1", on_new_page=number == 1), xml]
    parts.append(paragraph(text("report.source"), "Heading1", on_new_page=True))
    for name, code in program.sources.items():
        lines = [
            f"{n:4}  {line.expandtabs(4)}" for n, line in enumerate(code.rstrip().split("\n"), 1)
        ]
        parts += [paragraph(name, "Heading2"), paragraphs(lines, "Code")]
    return "".join(parts)


def cover(assignment: Assignment, student: Person) -> str:
    blank = "_" * 18
    lines = [
        text("report.name", name=student.name or blank),
        text("report.id", id=student.id or blank),
    ]
    title = paragraph(title_of(assignment), "Title") + paragraph(
        text("report.subtitle"), "Subtitle"
    )
    return title + paragraphs(lines, "Cover")


def prompt(section: str) -> str:
    return paragraph(text(f"report.{section}.prompt"), "Prompt") + paragraph()


def task(assignment: Assignment) -> str:
    words = assignment.task or text("report.task.default", **numbers(assignment.rules))
    rows = [
        [paragraph(signature(name), "CellCode"), paragraph(text(f"does.{name}"), "Cell")]
        for name in assignment.marks
    ]
    return paragraphs(words.split("\n"), "Normal") + table(
        [1, 2], text("report.task.columns").split("|"), rows
    )


def data_structures(program: Program, assignment: Assignment) -> str:
    """Return a table of the assignment's data, and one of the program's classes and variables."""
    given = [
        line.split("|")
        for line in text("report.data.given", **numbers(assignment.rules)).split("\n")
    ]
    rows = [[paragraph(name, "CellCode"), paragraph(words, "Cell")] for name, words in given]
    own = {}
    for file, tree in program.trees.items():
        lines = program.sources[file].split("\n")
        for node in tree.body:
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            if isinstance(node, ast.ClassDef):
                name, words = f"class {node.name}", ", ".join(fields_of(node))
            elif isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(targets[0], ast.Name):
                code = " ".join(line.strip() for line in lines[node.lineno - 1 : node.end_lineno])
                name, words = targets[0].id, shortened(code.partition("=")[2].strip(), 150)
            else:
                continue
            own[file, name] = [
                paragraph(each, "CellCode") for each in (name, words, f"{file}:{node.lineno}")
            ]
    xml = table([1, 3], text("report.data.given_columns").split("|"), rows)
    return xml + (
        table([5, 10, 5], text("report.data.columns").split("|"), list(own.values())) if own else ""
    )


def call_table(own: list[Function], functions: list[Function]) -> str:
    calls = {each: called_by(each, functions) for each in functions}

    def names(found: list[Function]) -> str:
        return paragraph(
            ", ".join(each.name if each in own else f"{each.name}*" for each in found), "CellCode"
        )

    rows = [
        [
            paragraphs([each.name, f"{each.file}:{each.node.lineno}"], "CellCode"),
            names(calls[each]),
            names([other for other in functions if each in calls[other]]),
        ]
        for each in own
    ]
    headings = text("report.functions.columns").split("|")
    return paragraph(text("report.functions.about")) + table([3, 4, 4], headings, rows)


def flowcharts(own: list[Function], program: Program) -> str:
    parts, shape_numbers = [], count(1)
    for number, each in enumerate(own, start=1):
        chart = flowchart(each.node, program.sources[each.file], *ROOM)
        facts = {"number": number, "name": each.name, "file": each.file, "line": each.node.lineno}
        caption = text("report.figure", **facts)
        if chart.is_outline:
            caption += text("report.outline")
        parts += [
            paragraph(each.name, "Heading2"),
            figure(chart, each.name, shape_numbers),
            paragraph(caption, "Caption"),
        ]
    return "".join(parts) or paragraph(text("report.no_functions"))


# Write the report's tables of tests, from what the check has really seen.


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
        if x > above + 1:
            lines.append("   :")
        lines.append(f"{x:2} {picture_row(picture, x, rules)}")
    return paragraphs(lines, "Board")
