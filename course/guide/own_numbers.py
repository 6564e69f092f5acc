"""Put an assignment's own board, blocks and points into the guide's chapters."""

from __future__ import annotations

import re

from common.texts import text
from course.assignment.settings import DEFAULT, Assignment, numbers
from course.guide.markdown import Block
from course.guide.pages import blocks_of

CHAPTERS = re.compile(r"/(0[2-9]|1[0-7])-[^/]*$")  # those in which students write their game


def replacements(assignment: Assignment) -> dict[str, str]:
    """Return the phrases of the guide that hold one of the rules, as this assignment has them."""
    rules, facts = assignment.rules, numbers(assignment.rules)
    height, width, start = rules.height, rules.width, facts["start_y"]
    extra = str(facts["formula"]).partition("r")[2]
    one, two, three, four = map(rules.points, range(1, 5))
    return {
        "board": f"empty_grid({height}, {width})",
        "size": f"{height} rows of {width}",
        "size in a table": f"{height} rows and {width} columns",
        "size in Chinese": f"{height} 行 {width} 列",
        "size as printed": f"{height} {width} 0",
        "width": f"a row: {width}.",
        "width in Chinese": f"长度，也就是 {width}。",
        "filled cells": f"count + {width} - row",
        "last column": f"row[{width - 1}] != EMPTY",
        "letters": f'choice("{rules.letters}")',
        "letters and a new one": f'choice("{rules.letters}U")',
        "letters and a frequent one": f'choice("I{rules.letters}U")',
        "start": f"BlockType(grid, -3, {start})",
        "start in a comment": f"row -3, column {start}",
        "start in a Chinese comment": f"第 -3 行，第 {start} 列",
        "start in a sentence": f"`y = {start}`",
        "score": f"{rules.row_points} * count{extra}",
        "score in a sentence": f"`{rules.row_points} * r{extra}`",
        "scores": f"score {one}, {two}, {three} and {four}",
        "scores in Chinese": f"分别得 {one}、{two}、{three}、{four} 分",
    }


def blocks_for(file: str, assignment: Assignment) -> list[Block]:
    """Return a page's blocks, with the assignment's numbers in place of the standard ones."""
    if not numbers_notice(file, assignment):
        return blocks_of(file)
    new = dict(zip(replacements(DEFAULT).values(), replacements(assignment).values()))
    phrases = re.compile("|".join(map(re.escape, new)))
    return [
        block._replace(text=phrases.sub(lambda found: new[found[0]], block.text))
        for block in blocks_of(file)
    ]


def numbers_notice(file: str, assignment: Assignment) -> str:
    """Return the paragraph that tells a reader which numbers are theirs, or "" if none differ."""
    is_adapted = CHAPTERS.search(file) and assignment.rules != DEFAULT.rules
    return text("guide.own_numbers", **numbers(assignment.rules)) if is_adapted else ""
