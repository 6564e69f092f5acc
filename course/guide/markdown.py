"""Parse the subset of Markdown that our pages use: a page into blocks, and a block into spans."""

from __future__ import annotations

import re
from typing import NamedTuple

LINK = r'\[(?P<label>[^\]]+)\]\((?P<address>[^) ]+)(?: "(?P<action>[^"]+)")?\)'
REST = r"(?:\n(?![-#|<]|```|\d+\. ).+)*"  # the further lines of a paragraph
BLOCKS = {  # the first pattern that matches is used
    "code": r"```(?P<detail>\w*)\n(?P<text>(?s:.*?))\n```",
    "comment": r"<!-- (?P<text>.*?) -->",
    "answer": r"<details><summary>(?P<text>.*)</summary>",
    "answer_end": r"(?P<text></details>)",
    "heading": r"(?P<detail>#+) (?P<text>.+)",
    "image": r"!\[(?P<text>.*)\]\((?P<detail>.+)\)",
    "button": r'\[(?P<text>[^\]]+)\]\([^) ]+ "(?P<detail>[^"]+)"\)$',
    "table": r"(?P<text>\|.*(?:\n\|.*)*)",
    "item": rf"(?P<detail>-|\d+\.) (?P<text>.+{REST})",
    "paragraph": rf"(?P<text>.+{REST})",
}
INLINE = re.compile(rf"`(?P<code>[^`]+)`|\*\*(?P<bold>.+?)\*\*|\*(?P<italic>\w[^*]*)\*|{LINK}")


class Block(NamedTuple):
    """A heading, a paragraph, a piece of code, and so on."""

    kind: str  # one of BLOCKS
    text: str
    detail: str  # a heading's #s, an item's number, the code's language, a button's action
    answer: int | None  # the number of the "answer" block that it is folded into


class Span(NamedTuple):
    """A piece of text in one style."""

    text: str
    style: str = "plain"  # or "bold", "italic", "code"
    link: str = ""
    is_found: bool = False  # the reader has searched for it


def read_blocks(page: str) -> list[Block]:
    """Return the blocks of a page.

    >>> [(block.kind, block.text) for block in read_blocks("# Hi\\n\\n- one\\n  two\\n")]
    [('heading', 'Hi'), ('item', 'one two')]
    """
    blocks: list[Block] = []
    answer = None
    while page := page.lstrip():
        tries = ((kind, re.match(BLOCKS[kind], page, re.MULTILINE)) for kind in BLOCKS)
        kind, found = next((kind, found) for kind, found in tries if found)
        page, words = page[found.end() :], found["text"]
        if kind in ("item", "paragraph"):
            words = re.sub(r"\s*\n\s*", " ", words)
        if kind == "answer_end":
            answer = None
        else:
            blocks.append(Block(kind, words, found.groupdict().get("detail", ""), answer))
        if kind == "answer":
            answer = len(blocks) - 1
    return blocks


def read_spans(words: str, style: str = "plain", link: str = "") -> list[Span]:
    """Return the spans of a paragraph.

    >>> [(span.text, span.style) for span in read_spans("**Try** `a * b`")]
    [('Try', 'bold'), (' ', 'plain'), ('a * b', 'code')]
    """
    found = INLINE.search(words)
    if not found:
        return [Span(words, style, link)] if words else []
    if found["code"]:
        middle = [Span(found["code"], "code", link)]
    elif found["label"]:
        middle = read_spans(found["label"], style, found["action"] or found["address"])
    else:
        middle = read_spans(found["bold"] or found["italic"], str(found.lastgroup), link)
    before, after = words[: found.start()], words[found.end() :]
    return read_spans(before, style, link) + middle + read_spans(after, style, link)


def plain_text(words: str) -> str:
    return "".join(span.text for span in read_spans(words))


def read_table(table: str) -> list[list[str]]:
    """Return the cells of each row. The second line, of dashes, is skipped."""
    heading, _, *rest = table.split("\n")
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in [heading, *rest]]
    return [[cell.strip().replace(r"\|", "|") for cell in row] for row in rows]


def anchor(heading: str) -> str:
    """Return a heading's anchor: the part after # in a web link to it.

    >>> anchor("A key, and `after()`")
    'a-key-and-after'
    """
    return re.sub(r"[^\w\- ]", "", plain_text(heading).lower()).replace(" ", "-")
