"""Write the text of a student's report: known facts, tables of tests, and headings for the rest."""

from __future__ import annotations

from collections import Counter
from typing import Dict

from common.texts import has, text
from course.assignment.cases import State, build, state_of
from course.assignment.handout import title_of
from course.assignment.settings import CASES_START, Assignment, numbers
from course.checker.mark import Report
from course.checker.report_text import load_error, picture_row, points_text
from course.hand_in.calls import Names
from course.hand_in.code_facts import Function, all_functions, code_text, data_of, own_functions
from course.hand_in.contents import Program, imported_part
from course.hand_in.flowchart import file_diagram, flowchart
from course.hand_in.word_file import ROOM, figure, paragraph, paragraphs, table, table_of_contents
from course.hints import describe
from course.hints.failure import Failure
from course.submissions.roster import Person
from course.support.short_text import shortened
from course.support.source_files import statements_under
from engine.rules import Rules

MAX_ROWS = 12  # of a board
USUAL_CHARTS = 6
SECTIONS = ("task", "design", "data", "functions", "flowcharts", "tests",
            "screenshots", "problems", "conclusions")  # fmt: skip

# A report is a row of pieces: a heading, a table, a figure, a listing. Each has a name and its XML.
# An update renews them one by one. Those whose names begin with "frame" are never put back.
Pieces = Dict[str, str]


def report_pieces(
    program: Program, checked: Report, student: Person, charts: list[Function]
) -> Pieces:
    used = imported_part(program, checked.file)
    assignment, names = checked.assignment, Names(used.trees)
    sections = {}
    for name in SECTIONS:
        if has(f"report.{name}.prompt"):
            question = paragraph(text(f"report.{name}.prompt"), "Prompt")
            sections[name] = {f"frame prompt {name}": question + paragraph()}
    sections["data"] = data_structures(used, assignment)
    sections["functions"] = {**files_figure(names), **call_table(used, assignment, names)}
    sections["flowcharts"] = flowcharts(charts, program)
    if not program.is_for_contest:
        file = {path: name for name, path in program.files.items()}.get(checked.file)
        tested = paragraph(text("report.tests.file", file=file or checked.file.name))
        tests = {"tests file": tested, **tests_section(checked)}
        sections.update(task=task(assignment), tests=tests)
    sections["source"] = listings(program)
    headings, blank = section_headings(), "_" * 18
    pieces = {
        "frame title": paragraph(title_of(assignment), "Title"),
        "frame subtitle": paragraph(text("report.subtitle"), "Subtitle"),
        "frame name": paragraph(text("report.name", name=student.name or blank), "Cover"),
        "frame id": paragraph(text("report.id", id=student.id or blank), "Cover"),
        "frame contents heading": paragraph(text("report.contents"), "TOCHeading"),
        "frame contents": table_of_contents(list(headings.values())),
        "frame contents prompt": paragraph(text("report.contents.prompt"), "Prompt"),
    }
    for name, words in headings.items():
        pieces[f"frame heading {name}"] = paragraph(words, "Heading1", name in ("task", "source"))
        pieces.update(sections[name])
    return pieces


def section_headings() -> dict[str, str]:
    headings = {name: f"{n}  {text(f'report.{name}')}" for n, name in enumerate(SECTIONS, start=1)}
    return {**headings, "source": text("report.source")}


def task(assignment: Assignment) -> Pieces:
    words = assignment.task or text("report.task.default", **numbers(assignment.rules))
    rows = []
    for name in assignment.marks:
        purpose = " ".join(assignment.purpose(name).split())
        rows.append([paragraph(assignment.signature(name), "CellCode"), paragraph(purpose, "Cell")])
    return {
        "frame task": paragraphs(words.split("\n"), "Normal"),
        "frame task table": table([1, 2], text("report.task.columns"), rows),
    }


def data_structures(program: Program, assignment: Assignment) -> Pieces:
    """Return a table of the assignment's data, and one of the program's variables and fields."""
    lines = text("report.data.given", **numbers(assignment.rules)).split("\n")
    given = [line.split("|") for line in lines]
    rows = [[paragraph(name, "CellCode"), paragraph(words, "Cell")] for name, words in given]
    pieces = {"frame data": table([1, 3], text("report.data.given_columns"), rows)}
    rows = []
    for file, tree in program.trees.items():
        source = code_text(program.sources[file])
        for name, (value, statement) in data_of(tree).items():
            code = shortened(source.code(value), 150) if value else ""
            comment = paragraph(source.comment(statement), "Cell")
            place = paragraph(f"{file}:{statement.lineno}", "CellCode")
            rows.append([paragraph(name, "CellCode"), paragraph(code, "CellCode"), comment, place])
    if rows:
        pieces["data"] = table([5, 7, 5, 4], text("report.data.columns"), rows)
    return pieces


def files_figure(names: Names) -> Pieces:
    if len(names.imports) == 1:
        return {}
    return {
        "files": figure(file_diagram(names.imports), text("report.files")),
        "files caption": paragraph(text("report.files"), "Caption"),
    }


def call_table(program: Program, assignment: Assignment, names: Names) -> Pieces:
    functions = all_functions(program)
    own = own_functions(functions, assignment)
    calls = {each: names.called_by(each.node) for each in functions}
    times = Counter(each.name for each in functions)

    def cell(found: list[Function]) -> str:
        words = []
        for each in found:
            name = f"{each.name} ({each.file})" if times[each.name] > 1 else each.name
            words.append(name if each in own else f"{name}*")
        return paragraph(", ".join(words), "CellCode")

    rows = []
    for each in own:
        called = [other for other in functions if other.node in calls[each]]
        callers = [other for other in functions if each.node in calls[other]]
        name = paragraphs([each.name, f"{each.file}:{each.node.lineno}"], "CellCode")
        rows.append([name, cell(called), cell(callers)])
    return {
        "calls about": paragraph(text("report.functions.about")),
        "calls": table([3, 4, 4], text("report.functions.columns"), rows),
    }


def charted(program: Program, checked: Report, names: list[str], is_chosen: bool) -> list[Function]:
    """Return the functions that get a flowchart, given those that have one or have been chosen.

    Unless they are chosen, fill them up: the assignment's functions, and the longest, first.
    """

    def rank(each: Function) -> tuple[bool, int]:
        return each.name not in checked.assignment.marks, -len(statements_under(each.node))

    program = program if is_chosen else imported_part(program, checked.file)
    own = own_functions(all_functions(program), checked.assignment)
    kept = [each for name in names for each in own if each.full_name == name]
    others = sorted([each for each in own if each not in kept], key=rank)
    room = 0 if is_chosen else max(0, USUAL_CHARTS - len(kept))
    return kept + sorted(others[:room], key=own.index)


def flowcharts(functions: list[Function], program: Program) -> Pieces:
    pieces = {}
    for number, each in enumerate(functions, start=1):
        chart = flowchart(each.node, program.sources[each.file], *ROOM)
        facts = {"number": number, "name": each.name, "file": each.file, "line": each.node.lineno}
        caption = text("report.figure", **facts)
        if chart.is_outline:
            caption += text("report.outline")
        pieces[f"title {each.full_name}"] = paragraph(each.name, "Heading2")
        pieces[f"chart {each.full_name}"] = figure(chart, each.name)
        pieces[f"caption {each.full_name}"] = paragraph(caption, "Caption")
    return pieces or {"no charts": paragraph(text("report.no_charts"))}


def listings(program: Program) -> Pieces:
    pieces = {}
    for file, code in program.sources.items():
        lines = enumerate(code.rstrip().expandtabs(4).split("\n"), start=1)
        pieces[f"file {file}"] = paragraph(file, "Heading2")
        listed = [f"{n:4}  {line}" for n, line in lines if not line.startswith(f"# {CASES_START}")]
        pieces[f"code {file}"] = paragraphs(listed, "Code")
    return pieces


# Write the report's tables of tests, from what the check has really seen.


def tests_section(report: Report) -> Pieces:
    if lines := load_error(report):
        lines = [line.replace(str(report.file), report.file.name) for line in lines]
        return {"tests about": paragraphs(lines, "Normal")}
    about = text("report.tests.about", passed=report.passed, total=len(report.statuses))
    pieces, headings = {"tests about": paragraph(about)}, text("report.tests.columns")
    for name, status in report.statuses.items():
        facts = {"status": text(f"status.{status}"), "points": points_text(report, name)}
        title = text("report.tests.function", name=name, **facts)
        pieces[f"result {name}"] = paragraph(title, "Heading2")
        if status == "missing":
            pieces[f"cases {name}"] = paragraph(text("report.tests.missing"))
        else:
            pieces[f"cases {name}"] = table([27, 21, 21, 22, 9], headings, rows_of(report, name))
    return pieces


def rows_of(report: Report, function: str) -> list[list[str]]:
    """Return a row for each group of cases: its first failure, or else a case that passed."""
    lost, groups = report.lost.get(function, {}), report.assignment.record(function).groups
    if function in report.failures and not lost:  # it hung
        lost = dict.fromkeys(groups, report.failures[function])
    rows = []
    for group in groups:
        same = [each for each in groups if group in lost and lost.get(each) == lost[group]]
        if same[:1] in ([], [group]):  # one failure may have cost several groups
            names = [text(f"group.{each}") for each in same or [group]]
            case = lost.get(group) or report.passed_cases.get(function, {}).get(group)
            rows.append(row_of(function, names, case, group in lost))
    return rows


def row_of(function: str, groups: list[str], result: Failure | None, has_failed: bool) -> list[str]:
    status, style = ("status.fail", "CellFailure") if has_failed else ("status.pass", "Cell")
    verdict = paragraph(text(status), style)
    if not result:
        as_asked = paragraphs([text("report.tests.as_asked")])
        return [paragraphs(groups), "", paragraphs(groups), as_asked, verdict]
    pictures = describe.pictures(function, result)
    rows = sorted({*rows_that_matter(pictures, result.rules), *describe.whole_pile(result)})
    before = state_of(build(result.case, result.rules)) if result.case else {}
    states = {"before": before, "expected": result.expected, "actual": result.actual}
    cells = dict.fromkeys(states, "")
    for name, picture in pictures.items():
        changes = paragraphs(changed_numbers(states[name], states), "Board")
        cells[name] = board(picture, rows, result.rules) + changes
    if has_failed:
        cells["actual"] += paragraphs(describe.facts(result) or [describe.hint_text(result)])
    elif "result" in result.expected:
        returned = paragraphs([result.expected["result"]])
        cells["expected"] = cells["actual"] = returned + cells["expected"]
    case = paragraphs([*groups, describe.call_description(function, result, "lab.case")])
    expected = cells["expected"] or paragraphs([text("report.tests.as_assigned")])
    return [case, cells["before"], expected, cells["actual"], verdict]


def changed_numbers(state: State, states: dict[str, State]) -> list[str]:
    """Return a state's score and so on, where those are not the same in all three states."""
    lines = []
    for name in [each for each in ("score", "lines", "is_over") if each in state]:
        if any(name in other and other[name] != state[name] for other in states.values()):
            lines.append(f"{name} = {state[name]}")
    return lines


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
