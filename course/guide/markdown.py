"""Parse our subset of Markdown: a page into blocks, a block into spans, and spans into lines."""

from __future__ import annotations

import re
from typing import Callable, List, NamedTuple

from common.line_breaks import fill_lines, may_break, pieces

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
    detail: str = ""  # a heading's #s, an item's number, the code's language, a button's action
    answer: int | None = None  # the number of the "answer" block that it is folded into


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


# Wrap text of mixed styles into lines. Tk cannot: it does not know where Chinese may break.

MAX_UNBROKEN_CODE = 16  # characters
Line = List[Span]
Measure = Callable[[Span], int]


def mark_found(spans: list[Span], words: str) -> list[Span]:
    """Split the spans so that each match of `words` is its own span, marked as found."""
    if not words:
        return spans
    marked = []
    for span in spans:
        parts = re.split(f"({re.escape(words)})", span.text, flags=re.IGNORECASE)
        marked += [span._replace(text=p, is_found=n % 2 == 1) for n, p in enumerate(parts) if p]
    return marked


def words_of(spans: list[Span]) -> list[Line]:
    """Return the groups of spans that must stay on one line."""
    words: list[Line] = []
    for span in spans:
        is_short_code = span.style == "code" and len(span.text) <= MAX_UNBROKEN_CODE
        for piece in [span.text] if is_short_code else pieces(span.text):
            if not words or may_break(words[-1][-1].text[-1], piece[0]):
                words.append([])
            words[-1].append(span._replace(text=piece))
    return words


def wrap(spans: list[Span], width: int, measure: Measure) -> list[Line]:
    """Return lines that are no wider than `width`, unless a single word is.

    >>> lines = wrap([Span("one two "), Span("six", "bold")], 8, lambda span: len(span.text))
    >>> ["".join(span.text for span in line) for line in lines]
    ['one two ', 'six']
    >>> wrap([Span("EMPTY is "), Span('" "', "code")], 11, lambda span: len(span.text))[1][0].text
    '" "'
    """
    words = [(word, sum(map(measure, word))) for word in words_of(spans)]
    lines = fill_lines(words, lambda line: sum(needed for _, needed in line) <= width)
    return [[span for word, _ in line for span in word] for line in lines]


def column_widths(rows: list[list[Line]], width: int, measure: Measure) -> list[int]:
    """Divide a width among a table's columns. No word is split, and no narrow column wraps."""
    columns = list(zip(*rows))
    max_widths = [max(sum(map(measure, cell)) for cell in column) for column in columns]
    min_widths = [
        max((sum(map(measure, word)) for cell in column for word in words_of(cell)), default=0)
        for column in columns
    ]
    min_widths = [high if high < width / 6 else low for low, high in zip(min_widths, max_widths)]
    share = min(1, max(0, width - sum(min_widths)) / max(1, sum(max_widths) - sum(min_widths)))
    return [low + int(share * (high - low)) for low, high in zip(min_widths, max_widths)]
