"""Cut a user's text to the room that a screen has for it."""

from __future__ import annotations

from common.line_breaks import console_width


def shortened(words: str, width: int) -> str:
    """Return text cut to a width, in which a Chinese character counts twice."""
    if console_width(words) <= width:
        return words
    return next(words[:n] for n in range(width, -1, -1) if console_width(words[:n]) < width) + "…"


def last_part(words: str, width: int) -> str:
    """Return the end of a text, such as a path, cut to a width.

    >>> shortened("abcdef", 4), last_part("abcdef", 4)
    ('abc…', '…def')
    """
    return shortened(words[::-1], width)[::-1]
