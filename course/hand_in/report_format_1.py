"""Find our pieces in a report of format 1, which has no record of them, by their style and words.

Words that the student has typed into one of our cells, boxes or lines of code cannot be told from
ours. They stay in the backup, and the student is told so.
"""

from __future__ import annotations

import re

from common.texts import text
from course.hand_in.report import SECTIONS, heading_of
from course.hand_in.report_update import Found
from course.hand_in.word_editing import Element, WordDocument, extras_of, fingerprint, text_of

STUDENTS_SECTIONS = ("task", "design", "screenshots", "problems", "conclusions")
SENTENCES = {
    "Handing a function to after() or bind() counts as a call. "
    "A * marks a function that came with the starter, or is still empty.": "calls about",
    "把函数交给 after() 或 bind() 也算作调用。"
    "带 * 的是起始文件提供的函数，或者还没有写的函数。": "calls about",
    "No function has been written yet.": "no charts",
    "还没有编写任何函数。": "no charts",
}
PLACE = r".*\.pyw?:\d+"


def pattern(name: str, /, **blanks: str) -> str:
    """Return a pattern for one of our texts, with a pattern in each blank."""
    words = re.escape(text(name, **{blank: f"<{blank}>" for blank in blanks}))
    return re.sub(r"<(\w+)>", lambda found: f"(?P<{found[1]}>{blanks[found[1]]})", words)


def find_by_looks(document: WordDocument) -> Found:
    blocks, headings = document.blocks(), {heading_of(name): name for name in [*SECTIONS, "source"]}
    frame = ["title", "subtitle", "name", "id", "task", "task table", "data"]
    frame += [f"{kind} {name}" for name in headings.values() for kind in ("heading", "prompt")]
    if any(document.style_of(each).startswith("toc") for each in blocks):
        frame += ["contents heading", "contents", "contents prompt"]
    found: Found = {f"frame {name}": [] for name in frame}
    section, title, chart = "", None, None
    caption = pattern("report.figure", number=r"\d+", name=r"[\w.]+", file=".+?", line=r"\d+")
    caption += f"({pattern('report.outline')})?"
    for block, after in zip(blocks, [*blocks[1:], None]):
        style, words = document.style_of(block), text_of(block)
        if style == "heading 1":
            section = headings.get(words, "")
            if section:
                found[f"frame heading {section}"] = [block]
        elif section in STUDENTS_SECTIONS:
            continue
        elif style == "heading 2":
            title, chart = block, None
        elif style == "figure" and set(extras_of(block)) == {"w:drawing", "wps:wsp"}:
            chart = chart or block
        elif (facts := re.fullmatch(caption, words)) and not extras_of(block):
            name = f"{facts['file']}:{facts['name']}"
            found.setdefault(
                f"title {name}", [title] if title and text_of(title) == facts["name"] else []
            )
            found.setdefault(f"chart {name}", [chart] if chart else [])
            found.setdefault(f"caption {name}", [block])
            chart = None
        elif style == "code" and re.match(r" *\d+( {2}|\s*$)", words) and not extras_of(block):
            if title and re.fullmatch(r".*\.pyw?", file := text_of(title)):
                found.setdefault(f"file {file}", [title])
                found.setdefault(f"code {file}", []).append(block)
        elif (name := other_piece(document, block, title)) and name not in found:
            has_space = block.nodeName == "w:tbl" and after and not fingerprint(after)
            found[name] = [block, after] if has_space else [block]
            if name.startswith("cases "):
                found[name.replace("cases", "result", 1)] = [title]
    return found


def other_piece(document: WordDocument, block: Element, title: Element) -> str:
    """Return the name of a table or a sentence of ours, or "". `title` is the heading above it."""
    result = pattern("report.tests.function", name=r"\w+", status=r"[\w ]+", points=r"[\d. /]+")
    tested = re.fullmatch(result, text_of(title) if title else "")
    cases, words = f"cases {tested['name']}" if tested else "", text_of(block)
    if set(extras_of(block)) - {"w:tr", "w:tc"}:
        return ""
    if block.nodeName != "w:tbl":
        if re.fullmatch(pattern("report.tests.about", passed=r"\d+", total=r"\d+"), words):
            return "tests about"
        return cases if words == text("report.tests.missing") else SENTENCES.get(words, "")
    styles = [document.style_of(each) for each in block.getElementsByTagName("w:p")]
    if not all(style.startswith(("cell", "board")) for style in styles):
        return ""
    verdicts = f"{pattern('status.pass')}|{pattern('status.fail')}"
    shapes = {
        "data": r"(class )?\w+\t.*\t" + PLACE,
        "calls": PLACE + r"(\t([\w.]+\*?(, [\w.]+\*?)*)?){2}",
        cases: rf"([^\t]*\t){{4}}({verdicts})",
    }
    headings, *rows = [
        "\t".join(map(text_of, row.getElementsByTagName("w:tc")))
        for row in block.getElementsByTagName("w:tr")
    ]
    if not rows:
        return (
            "calls" if headings.split("\t") == text("report.functions.columns").split("|") else ""
        )
    fitting = [name for name in shapes if all(re.fullmatch(shapes[name], row) for row in rows)]
    return fitting[0] if fitting else ""
