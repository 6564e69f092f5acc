"""Renew the pieces of a report that we wrote, and keep all that the student wrote.

A report carries a record with a fingerprint of each paragraph and table that we put into it. Only
a block that still has its fingerprint, in its own section, is ever removed.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Dict, List, NamedTuple

from common import texts
from common.files import MB
from common.texts import LANGUAGES, load, speaking, text
from course.hand_in.report import Pieces, section_headings
from course.hand_in.word_editing import (
    Element,
    WordDocument,
    elements_of,
    extras_of,
    fingerprint,
    remove_start,
    store_text,
    stored_text,
    text_of,
)
from course.hand_in.word_file import PROPERTIES

PROPERTY = "tetris2-"  # with the record's version; reports of format 1 have no record
Found = Dict[str, List[Element]]  # the blocks that are left of each piece


class Record(NamedTuple):
    """What we last wrote into a report."""

    is_chosen: bool  # the student has chosen the flowcharts
    digests: dict[str, int]  # of each piece's XML
    fingerprints: dict[str, list[str]]  # of each piece's blocks

    @property
    def charts(self) -> list[str]:
        return [name.partition(" ")[2] for name in self.digests if name.startswith("chart ")]


def record_of(pieces: Pieces, is_chosen: bool) -> Record:
    digests = {name: zlib.crc32(xml.encode()) for name, xml in pieces.items()}
    fingerprints = {name: list(map(fingerprint, elements_of(xml))) for name, xml in pieces.items()}
    return Record(is_chosen, digests, fingerprints)


def write_record(parts: dict[str, bytes], record: Record) -> None:
    packed = zlib.compress(json.dumps(record).encode())
    store_text(parts, PROPERTY, base64.b64encode(packed).decode())


def read_record(parts: dict[str, bytes]) -> Record | None:
    with suppress(ValueError, TypeError, zlib.error):
        packed = base64.b64decode(stored_text(parts, PROPERTY))
        return Record(*json.loads(zlib.decompressobj().decompress(packed, 50 * MB)))
    return None


class WrittenReport(WordDocument):
    """A report from the disk, with its language, its record, and what is left of our pieces."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        super().__init__(parts)
        about = parts[PROPERTIES]
        fitting = [each for each in LANGUAGES if load(each)["report.subtitle"].encode() in about]
        self.language = fitting[0] if fitting else texts.language
        record = read_record(parts)
        with speaking(self.language):
            self.found = find_pieces(self, record) if record else find_by_looks(self)
        self.record = record or Record(False, dict.fromkeys(self.found, 0), {})
        self.ours = {block for blocks in self.found.values() for block in blocks}

    def renew(self, pieces: Pieces, new: Record) -> bool:
        """Put in the pieces that differ. Return whether the student had changed one of those."""
        found, old = self.found, self.record
        outdated = {name for name in found if old.digests.get(name) != new.digests.get(name)}
        outdated -= {name for name in found if name.startswith("frame heading")}
        for number, chart in enumerate(old.charts, start=1):
            above = found.get(f"title {chart}", []) + found[f"chart {chart}"]
            if above and f"caption {chart}" in outdated and not found[f"caption {chart}"]:
                self.unnumber_caption(above[-1], number)
        last = None  # the last block of the piece before
        for name in [*[each for each in outdated if each not in pieces], *pieces]:
            blocks = found.get(name, [])
            if name in outdated and blocks:
                blocks = self.insert(pieces.get(name, ""), before=blocks[0])
                for block in found[name]:
                    self.remove(block)
            elif name not in found or (name in outdated and not name.startswith("frame")):
                blocks = self.insert(pieces.get(name, ""), before=self.next_stop(last))
            elif name.startswith("frame heading") and not blocks:  # the student has reworded it
                heading = self.next_stop(last)
                if heading and heading.nodeName == "w:p" and heading not in self.ours:
                    blocks = [heading]
            last = blocks[-1] if blocks else last
        return any(
            len(found[name]) < len(list(filter(None, old.fingerprints.get(name, []))))
            for name in outdated
            if not name.startswith("frame")
        )

    def unnumber_caption(self, block: Element, number: int) -> None:
        """Take "Figure 3: " off a changed caption after a block. Another gets that number."""
        stop = self.next_stop(block)
        while (block := block.nextSibling) is not stop:
            for language in LANGUAGES:
                start = load(language)["report.figure"].partition("{name}")[0]
                remove_start(block, start.format(number=number))

    def next_stop(self, last: Element) -> Element:
        """Pass over what the student has written after a block, as far as a heading or the end."""
        node = last.nextSibling if last else self.body.firstChild
        while node and node not in self.ours and node.nodeName != "w:sectPr":
            if node.nodeName == "w:p" and self.style_of(node).startswith("heading"):
                break
            node = node.nextSibling
        return node


def find_pieces(document: WordDocument, record: Record) -> Found:
    """Return our blocks that the student has not changed. A copy that they have made is theirs."""
    blocks = document.blocks()
    prints = list(map(fingerprint, blocks))
    places = {each: number for number, each in enumerate(prints)}
    sections: dict[int, list[tuple[str, str]]] = {}  # what we wrote, by the place of its heading
    start = 0
    for name, written in record.fingerprints.items():
        if name.startswith("frame heading"):
            start = places.get(written[0], start)
        sections.setdefault(start, []).extend((name, each) for each in written)
    found: Found = {name: [] for name in record.fingerprints}
    starts = sorted(sections)
    for start, end in zip(starts, [*starts[1:], len(blocks)]):
        names, written = map(list, zip(*sections[start]))
        matcher = SequenceMatcher(None, written, prints[start:end], autojunk=False)
        for old, new, size in matcher.get_matching_blocks():
            for name, place in zip(names[old : old + size], range(start + new, end)):
                if prints[place] or blocks[place - 1] in found[name]:  # or it is anybody's space
                    found[name].append(blocks[place])
    return found


# A report of format 1 has no record, so our pieces are found by their style and words. What the
# student has typed into them cannot be told from ours. It stays in the backup, and we say so.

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
    blocks, headings = (
        document.blocks(),
        {words: name for name, words in section_headings().items()},
    )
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
            has_title = title and text_of(title) == facts["name"]
            found.setdefault(f"title {name}", [title] if has_title else [])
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
    cells = [row.getElementsByTagName("w:tc") for row in block.getElementsByTagName("w:tr")]
    headings, *rows = ["\t".join(map(text_of, each)) for each in cells]
    if not rows:
        return "calls" if headings == text("report.functions.columns").replace("|", "\t") else ""
    fitting = [name for name in shapes if all(re.fullmatch(shapes[name], row) for row in rows)]
    return fitting[0] if fitting else ""
