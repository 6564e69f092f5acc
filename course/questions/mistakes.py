"""List the ways in which a beginner gets a line wrong."""

from __future__ import annotations

import re
from typing import Callable, Union

from course.questions.question import Line

STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
Replacement = Union[str, Callable[["re.Match[str]"], str]]
MISTAKES: list[tuple[str, Replacement]] = [
    # Off by one.
    (r"([<>])=", r"\1"),
    (r"(?<![-<>])([<>])(?![<>=])", r"\1="),
    (r"(?<![\w.])\d+(?![\w.])", lambda found: str(int(found[0]) + 1)),
    (r"(?<![\w.])[1-9]\d*(?![\w.])", lambda found: str(int(found[0]) - 1)),
    (r"(?<=[\w)\]]) *[-+] *\d+\b", ""),
    # The opposite test.
    (r"==", "!="), (r"!=", "=="), (r"\bnot +", ""), (r"(?<!not )\bin\b", "not in"),
    (r"\band\b", "or"), (r"\bor\b", "and"), (r"\bTrue\b", "False"), (r"\bFalse\b", "True"),
    (r"\bany\(", "all("), (r"\ball\(", "any("), (r"\bmin\(", "max("), (r"\bmax\(", "min("),
    # The wrong sign.
    (r"\+", "-"), (r"(?<=[\w)\]])( *)-", r"\1+"), (r"(?<=[(,=\[])( *)-(?=\d)", r"\1"),
    (r"[-+]=", "="), (r"(?<=[\w)\]])( *)\*(?!\*)", r"\1+"),
    # Rows and columns mixed up.
    (r"\.x\b", ".y"), (r"\.y\b", ".x"), (r"\.x( *= *[\w.]+)\.x\b", r".y\1.y"),
    (r"\.y( *= *[\w.]+)\.y\b", r".x\1.x"), (r"\bx(, *)y\b", r"y\1x"),
    (r"(\[[^][]+\])(\[[^][]+\])", r"\2\1"),
    # A turn the other way, or a mirror image.
    (r"\[(\w+)\]\[3 - (\w+)\]", r"[3 - \1][\2]"), (r"\b3 - (?=[a-z])", ""),
    # No copy, or the wrong block.
    (r"\b(?:copy\.deepcopy|deepcopy|copy_block|copy_grid|list)\(([\w.]+)\)", r"\1"),
    (r"\[:\]|\[::-1\]|\.copy\(\)", ""),
    (r"\bnow_block\b", "next_block"), (r"\bnext_block\b", "now_block"),
    # A line that does nothing.
    (r"^(\s*\w+[.\[][^=]*[^-+*/<>=!])=(?!=)", r"\1=="),
    (r"^(\s*)game\.(?=\w+ *=[^=])", r"\1"),
    (r"^(\s*\w+)\(game\)$", r"\1"),
]  # fmt: skip


def mistaken_lines(line: Line) -> list[Line]:
    """Return the line with each mistake that fits it. Some of them may not compile.

    >>> [each.code for each in mistaken_lines(Line("a.py", 1, 'if n > 0 or f("+"):'))]
    ['if n >= 0 or f("+"):', 'if n > 1 or f("+"):', 'if n > 0 and f("+"):']
    """
    code, codes = line.code, []
    strings = [range(*found.span()) for found in STRING.finditer(code)]
    for pattern, replacement in MISTAKES:
        for found in re.finditer(pattern, code):
            if not any(found.start() in each for each in strings):
                new = (
                    found.expand(replacement)
                    if isinstance(replacement, str)
                    else replacement(found)
                )
                codes.append(code[: found.start()] + new + code[found.end() :])
    return [line._replace(code=each) for each in dict.fromkeys(codes) if each != code]
