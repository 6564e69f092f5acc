"""Write the text of a student's report: known facts, tables of tests, and headings for the rest."""

from __future__ import annotations

from collections import Counter
from typing import Dict

from common.texts import has, text
from course.assignment.cases import State, build, state_of
from course.assignment.handout import title_of
from course.assignment.settings import CASES_START, Assignment, numbers
from course.assignment.starter import is_player
from course.checker.mark import Report
from course.checker.report_text import load_error, picture_row, points_text
from course.hand_in.calls import Names
from course.hand_in.code_facts import Function, all_functions, data_of, own_functions
from course.hand_in.code_text import code_text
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
    is_assignment = not is_player(next(iter(program.sources.values())))
    sections = {name: prompt(name) for name in SECTIONS if has(f"report.{name}.prompt")}
    sections["data"] = data_structures(used, assignment)
    sections["functions"] = {**files_figure(names), **call_table(used, assignment, names)}
    sections["flowcharts"] = flowcharts(charts, program)
    if is_assignment:
        file = {path: name for name, path in program.files.items()}.get(checked.file)
        tested = paragraph(text("report.tests.file", file=file or checked.file.name))
        tests = {"tests file": tested, **tests_section(checked)}
        sections.update(task=task(assignment), tests=tests)
    sections["source"] = listings(program)
    headings = {name: heading_of(name) for name in [*SECTIONS, "source"]}
    pieces = cover(assignment, student)
    pieces["frame contents heading"] = paragraph(text("report.contents"), "TOCHeading")
    pieces["frame contents"] = table_of_contents(list(headings.values()))
    pieces["frame contents prompt"] = paragraph(text("report.contents.prompt"), "Prompt")
    for name, words in headings.items():
        pieces[f"frame heading {name}"] = paragraph(words, "Heading1", name in ("task", "source"))
        pieces.update(sections[name])
    return pieces


def heading_of(section: str) -> str:
    words = text(f"report.{section}")
    return f"{SECTIONS.index(section) + 1}  {words}" if section in SECTIONS else words


def cover(assignment: Assignment, student: Person) -> Pieces:
    blank = "_" * 18
    return {
        "frame title": paragraph(title_of(assignment), "Title"),
        "frame subtitle": paragraph(text("report.subtitle"), "Subtitle"),
        "frame name": paragraph(text("report.name", name=student.name or blank), "Cover"),
        "frame id": paragraph(text("report.id", id=student.id or blank), "Cover"),
    }


def prompt(section: str) -> Pieces:
    question = paragraph(text(f"report.{section}.prompt"), "Prompt")
    return {f"frame prompt {section}": question + paragraph()}


def task(assignment: Assignment) -> Pieces:
    words = assignment.task or text("report.task.default", **numbers(assignment.rules))
    rows = [
        [
            paragraph(assignment.signature(name), "CellCode"),
            paragraph(" ".join(assignment.purpose(name).split()), "Cell"),
        ]
        for name in assignment.marks
    ]
    return {
        "frame task": paragraphs(words.split("\n"), "Normal"),
        "frame task table": table([1, 2], text("report.task.columns").split("|"), rows),
    }


def data_structures(program: Program, assignment: Assignment) -> Pieces:
    """Return a table of the assignment's data, and one of the program's variables and fields."""
    given = [
        line.split("|")
        for line in text("report.data.given", **numbers(assignment.rules)).split("\n")
    ]
    rows = [[paragraph(name, "CellCode"), paragraph(words, "Cell")] for name, words in given]
    pieces = {"frame data": table([1, 3], text("report.data.given_columns").split("|"), rows)}
    rows = []
    for file, tree in program.trees.items():
        source = code_text(program.sources[file])
        for name, (value, statement) in data_of(tree).items():
            code = shortened(source.code(value), 150) if value else ""
            cells = [
                paragraph(each, "CellCode") for each in (name, code, f"{file}:{statement.lineno}")
            ]
            rows.append([*cells[:2], paragraph(source.comment(statement), "Cell"), cells[2]])
    if rows:
        pieces["data"] = table([5, 7, 5, 4], text("report.data.columns").split("|"), rows)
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

    rows = [
        [
            paragraphs([each.name, f"{each.file}:{each.node.lineno}"], "CellCode"),
            cell([other for other in functions if other.node in calls[each]]),
            cell([other for other in functions if each.node in calls[other]]),
        ]
        for each in own
    ]
    return {
        "calls about": paragraph(text("report.functions.about")),
        "calls": table([3, 4, 4], text("report.functions.columns").split("|"), rows),
    }


def chart_name(function: Function) -> str:
    return f"{function.file}:{function.name}"


def usual_charts(own: list[Function], assignment: Assignment, present: list[str]) -> list[str]:
    """Fill up the charts that a report has: the assignment's functions, and the longest, first."""

    def rank(each: Function) -> tuple[bool, int]:
        return each.name not in assignment.marks, -len(statements_under(each.node))

    names = [chart_name(each) for each in own]
    kept = [name for name in present if name in names]
    ranked = [chart_name(each) for each in sorted(own, key=rank) if chart_name(each) not in kept]
    return kept + sorted(ranked[: max(0, USUAL_CHARTS - len(kept))], key=names.index)


def flowcharts(functions: list[Function], program: Program) -> Pieces:
    pieces = {}
    for number, each in enumerate(functions, start=1):
        chart = flowchart(each.node, program.sources[each.file], *ROOM)
        facts = {"number": number, "name": each.name, "file": each.file, "line": each.node.lineno}
        caption = text("report.figure", **facts)
        if chart.is_outline:
            caption += text("report.outline")
        pieces[f"title {chart_name(each)}"] = paragraph(each.name, "Heading2")
        pieces[f"chart {chart_name(each)}"] = figure(chart, each.name)
        pieces[f"caption {chart_name(each)}"] = paragraph(caption, "Caption")
    return pieces or {"no charts": paragraph(text("report.no_charts"))}


def listings(program: Program) -> Pieces:
    pieces = {}
    for file, code in program.sources.items():
        lines = enumerate(code.rstrip().expandtabs(4).split("\n"), start=1)
        pieces[f"file {file}"] = paragraph(file, "Heading2")
        pieces[f"code {file}"] = paragraphs(
            [f"{n:4}  {line}" for n, line in lines if not line.startswith(f"# {CASES_START}")],
            "Code",
        )
    return pieces


# Write the report's tables of tests, from what the check has really seen.


def tests_section(report: Report) -> Pieces:
    if lines := load_error(report):
        lines = [line.replace(str(report.file), report.file.name) for line in lines]
        return {"tests about": paragraphs(lines, "Normal")}
    about = text("report.tests.about", passed=report.passed, total=len(report.statuses))
    pieces, headings = {"tests about": paragraph(about)}, text("report.tests.columns").split("|")
    for name, status in report.statuses.items():
        facts = {"status": text(f"status.{status}"), "points": points_text(report, name)}
        pieces[f"result {name}"] = paragraph(
            text("report.tests.function", name=name, **facts), "Heading2"
        )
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
    verdict = (
        paragraph(text("status.fail"), "CellFailure")
        if has_failed
        else paragraph(text("status.pass"), "Cell")
    )
    if not result:
        as_asked = paragraphs([text("report.tests.as_asked")])
        return [paragraphs(groups), "", paragraphs(groups), as_asked, verdict]
    pictures = describe.pictures(function, result)
    rows = sorted({*rows_that_matter(pictures, result.rules), *describe.whole_pile(result)})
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
    if "result" in result.expected and not has_failed:
        expected = cells["actual"] = paragraphs([result.expected["result"]]) + cells.get(
            "expected", ""
        )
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
