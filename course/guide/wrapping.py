"""Wrap text of mixed styles into lines. Tk cannot: it does not know where Chinese may break."""

from __future__ import annotations

import re
from typing import Callable, List

from common.line_breaks import fill_lines, may_break, pieces
from course.guide.markdown import Span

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
