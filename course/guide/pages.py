"""List, link and search the guide's pages, and put an assignment's own numbers into them.

A page has one name in every language. "guide/04-Update" is docs/guide/en/04-Update.md or
docs/guide/zh/04-Update.md, and "lab" is docs/lab.md or docs/lab.zh.md.
"""

from __future__ import annotations

import posixpath
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from common import texts
from common.texts import text
from course.assignment.settings import DEFAULT, Assignment, numbers
from course.assignment.starter import comment
from course.guide.markdown import Block, plain_text, read_blocks, read_spans
from course.support.our_files import file_names, file_text
from engine.problem import Problem

FIRST_PAGE = "guide/README"

CHAPTERS = re.compile(r"/(0[2-9]|1[0-7])-[^/]*$")  # those in which students write their game


class Entry(NamedTuple):
    """A line of the table of contents, or a search result."""

    title: str
    page: str = ""  # "" for a heading among the entries
    block: int = 0


def file_of(page: str) -> str:
    """Return a page's file in the chosen language, or else in English."""
    folder, _, name = page.rpartition("/")
    if folder:
        files = [f"docs/{folder}/{language}/{name}.md" for language in (texts.language, "en")]
    else:
        files = [f"docs/{name}.{texts.language}.md", f"docs/{name}.md"]
    return files[0] if files[0] in file_names() else files[1]


def page_of(file: str) -> tuple[str, str]:
    """Return the name and the language of a page's file.

    >>> page_of("docs/guide/zh/04-Update.md"), page_of("docs/lab.md")
    (('guide/04-Update', 'zh'), ('lab', 'en'))
    """
    _, *folders, name = file.split("/")
    name, *language, _ = name.split(".")
    if folders:
        return f"{folders[0]}/{name}", folders[1]
    return name, language[0] if language else "en"


@lru_cache(maxsize=None)
def blocks_of(file: str) -> list[Block]:
    return read_blocks(file_text(file))


def linked_file(file: str, address: str) -> str:
    """Return the file that an address on a page names, or "" if the program does not have it."""
    path = posixpath.join(posixpath.dirname(file), address.split("#")[0])
    path = file if address.startswith("#") else posixpath.normpath(path)
    return path if path in file_names() else ""


def contents() -> list[Entry]:
    """Return the table of contents: the links on the first page, with their headings."""
    file, entries, heading = file_of(FIRST_PAGE), [Entry(texts.text("guide.start"), FIRST_PAGE)], ""
    for block in blocks_of(file):
        first = read_spans(block.text)[0] if block.kind == "item" else None
        if block.kind == "heading":
            heading = block.text
        elif first and (target := linked_file(file, first.link)).endswith(".md"):
            if Entry(heading) not in entries:
                entries.append(Entry(heading))
            number = "" if block.detail == "-" else f"{block.detail} "
            entries.append(Entry(number + first.text, page_of(target)[0]))
    return entries


def find_page(wanted: str) -> str:
    """Return the page that has this number, or this name after its number.

    >>> find_page("4") == find_page("update") == find_page("04-Update.md") == "guide/04-Update"
    True
    """
    pages = [entry.page for entry in contents() if entry.page]
    typed = re.sub(r"\.md$", "", unicodedata.normalize("NFKC", wanted).strip().lower())
    for page in pages:
        name = page.split("/")[-1].lower()
        number, _, words = name.partition("-")
        if typed in (name, words, number, number.lstrip("0")) and typed:
            return page
    last = sum(page.split("/")[-1][0].isdigit() for page in pages)
    raise Problem("no_such_chapter", found=wanted[:40], last=last)


def is_navigation_line(block: Block) -> bool:
    """Return whether a block is a chapter's last line, with links to the contents and onward."""
    return block.text.startswith("[") and "](README.md)" in block.text


def search(words: str) -> list[Entry]:
    """Return the sections that contain these words, grouped by page. Answers are not searched."""
    found = []
    for chapter in [entry for entry in contents() if entry.page]:
        sections: dict[str, Entry] = {}
        heading = texts.text("guide.opening")
        for number, block in enumerate(blocks_of(file_of(chapter.page))):
            if block.kind == "heading" and number:
                heading = plain_text(block.text)
            shown = block.text if block.kind == "code" else plain_text(block.text)
            is_shown = block.answer is None and block.kind not in ("comment", "image")
            if is_shown and not is_navigation_line(block) and words.lower() in shown.lower():
                sections.setdefault(heading, Entry(heading, chapter.page, number))
        if sections:
            found += [Entry(chapter.title), *sections.values()]
    return found


# Put an assignment's own board, blocks and points into the guide's chapters.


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
    for name, task in assignment.own_tasks.items():
        chapter = file.replace("full-rows", "BlockDown")
        if chapter.endswith(f"-{name}.md"):  # it would contradict the teacher's rule
            notice = Block("paragraph", text("guide.own_rule", name=name))
            words = "\n".join(line[2:] for line in comment(task))
            title, _, _, *rest = blocks_of(file)
            blank = [Block("comment", "")] * len(rest)  # links to them still work
            return [title, notice, Block("code", words, "text"), *blank]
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
