"""Break a paragraph into lines. Tk breaks only at spaces, and Chinese has next to none."""

from __future__ import annotations

import unicodedata
from typing import Callable, Iterable, TypeVar

FIRST_WIDE = "\u2e80"  # the Chinese characters and their punctuation begin here
Word = TypeVar("Word")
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


def fill_lines(words: Iterable[Word], fits: Callable[[list[Word]], bool]) -> list[list[Word]]:
    """Put as many words on each line as fit. A word that is too long gets a line to itself.

    >>> fill_lines(["one ", "two ", "three"], lambda line: len("".join(line)) <= 8)
    [['one ', 'two '], ['three']]
    """
    lines: list[list[Word]] = [[]]
    for word in words:
        if lines[-1] and not fits([*lines[-1], word]):
            lines.append([])
        lines[-1].append(word)
    return lines


def wrap_text(paragraph: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """Cut a paragraph wherever the next piece would not fit."""
    lines = fill_lines(pieces(paragraph), lambda line: measure("".join(line).rstrip()) <= width)
    return ["".join(line) for line in lines]


def wrapped_lines(paragraph: str, width: int, measure: Callable[[str], int]) -> list[str]:
    """Cut a paragraph for Tk. One without Chinese is left whole, since Tk can wrap that."""
    has_chinese = max(paragraph, default="") >= FIRST_WIDE
    return wrap_text(paragraph, width, measure) if has_chinese else [paragraph]


def console_width(words: str) -> int:
    """Return how wide some text is in a console, where a Chinese character takes two places."""
    return len(words) + sum(unicodedata.east_asian_width(char) in "WF" for char in words)


def padded(words: str, width: int) -> str:
    """Like ljust, but a Chinese character takes two places."""
    return words + " " * (width - console_width(words))
