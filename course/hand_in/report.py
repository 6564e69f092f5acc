"""Write the text of a student's report: the facts that we know, and headings for the rest."""

from __future__ import annotations

import ast
from itertools import count

from common.texts import text
from course.assignment.functions import signature
from course.assignment.handout import title_of
from course.assignment.player_starter import is_player
from course.assignment.settings import Assignment, numbers
from course.checker.report_and_mark import Report
from course.hand_in.case_tables import tests_section
from course.hand_in.code_facts import Function, all_functions, called_by, fields_of, own_functions
from course.hand_in.contents import Program
from course.hand_in.flowchart import flowchart
from course.hand_in.word_file import paragraph, paragraphs, table
from course.hand_in.word_shapes import ROOM, figure
from course.submissions.roster import Person
from course.support.short_text import shortened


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
            ", ".join(each.name + "*" * (each not in own) for each in found), "CellCode"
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
        caption = text("report.figure", **facts) + text("report.outline") * chart.is_outline
        parts += [
            paragraph(each.name, "Heading2"),
            figure(chart, each.name, shape_numbers),
            paragraph(caption, "Caption"),
        ]
    return "".join(parts) or paragraph(text("report.no_functions"))
