"""Break a paragraph into lines. Tk breaks only at spaces, and Chinese has next to none."""

from __future__ import annotations

from typing import Callable

FIRST_WIDE = "\u2e80"  # the Chinese characters and their punctuation begin here
OPENING, CLOSING = "（“《", "，。、；：？！）”》… \n"


def may_break(before: str, after: str) -> bool:
    if before in OPENING or after in CLOSING:
        return False
    return before == " " or max(before, after) >= FIRST_WIDE


def pieces(paragraph: str) -> list[str]:
    """Split into words and Chinese characters, each with the punctuation that clings to it."""
    found = [paragraph[:1]]
    for before, char in zip(paragraph, paragraph[1:]):
        if may_break(before, char):
            found.append("")
        found[-1] += char
    return found


def wrapped_lines(paragraph: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """Cut a paragraph wherever the next piece would not fit. One without Chinese is left to Tk."""
    if max(paragraph, default="") < FIRST_WIDE:
        return [paragraph]
    lines = [""]
    for piece in pieces(paragraph):
        if lines[-1] and measure((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return lines
