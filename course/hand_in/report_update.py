"""Renew the pieces of a report that we wrote, and keep all that the student wrote.

A report carries a record with a fingerprint of each paragraph and table that we put into it. Only
a block that still has its fingerprint, in its own section, is ever removed.
"""

from __future__ import annotations

import base64
import json
import zlib
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Dict, List, NamedTuple

from common.files import MB
from common.texts import LANGUAGES, load
from course.hand_in.report import Pieces
from course.hand_in.word_editing import (
    Element,
    WordDocument,
    elements_of,
    fingerprint,
    remove_start,
    store_text,
    stored_text,
)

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
    return Record(
        is_chosen,
        {name: zlib.crc32(xml.encode()) for name, xml in pieces.items()},
        {name: list(map(fingerprint, elements_of(xml))) for name, xml in pieces.items()},
    )


def write_record(parts: dict[str, bytes], record: Record) -> None:
    packed = zlib.compress(json.dumps(record).encode())
    store_text(parts, PROPERTY, base64.b64encode(packed).decode())


def read_record(parts: dict[str, bytes]) -> Record | None:
    with suppress(ValueError, TypeError, zlib.error):
        packed = base64.b64decode(stored_text(parts, PROPERTY))
        return Record(*json.loads(zlib.decompressobj().decompress(packed, 50 * MB)))
    return None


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


def renew(document: WordDocument, found: Found, old: Record, new: Record, pieces: Pieces) -> bool:
    """Put in the pieces that differ. Return whether the student had changed one of those."""
    ours = {block for blocks in found.values() for block in blocks}
    outdated = {name for name in found if old.digests.get(name) != new.digests.get(name)}
    outdated -= {name for name in found if name.startswith("frame heading")}
    for number, chart in enumerate(old.charts, start=1):
        above = found.get(f"title {chart}", []) + found[f"chart {chart}"]
        if above and f"caption {chart}" in outdated and not found[f"caption {chart}"]:
            unnumber_caption(above[-1], next_stop(document, above[-1], ours), number)
    last = None  # the last block of the piece before
    for name in [*[each for each in outdated if each not in pieces], *pieces]:
        blocks = found.get(name, [])
        if name in outdated and blocks:
            blocks = document.insert(pieces.get(name, ""), before=blocks[0])
            for block in found[name]:
                document.remove(block)
        elif name not in found or (name in outdated and not name.startswith("frame")):
            blocks = document.insert(pieces.get(name, ""), before=next_stop(document, last, ours))
        elif name.startswith("frame heading") and not blocks:  # the student has reworded it
            heading = next_stop(document, last, ours)
            blocks = (
                [heading] if heading and heading.nodeName == "w:p" and heading not in ours else []
            )
        last = blocks[-1] if blocks else last
    return any(
        len(found[name]) < len(list(filter(None, old.fingerprints.get(name, []))))
        for name in outdated
        if not name.startswith("frame")
    )


def unnumber_caption(block: Element, stop: Element, number: int) -> None:
    """Take "Figure 3: " off a caption that the student has changed. Another gets that number."""
    while (block := block.nextSibling) is not stop:
        for language in LANGUAGES:
            start = load(language)["report.figure"].partition("{name}")[0]
            remove_start(block, start.format(number=number))


def next_stop(document: WordDocument, last: Element, ours: set[Element]) -> Element:
    """Pass over what the student has written after a block, as far as a heading or the end."""
    node = last.nextSibling if last else document.body.firstChild
    while node and node not in ours and node.nodeName != "w:sectPr":
        if node.nodeName == "w:p" and document.style_of(node).startswith("heading"):
            break
        node = node.nextSibling
    return node
