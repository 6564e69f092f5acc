"""Build HTML pages with tables and pictures. A page needs no other file and no JavaScript."""

from __future__ import annotations

from html import escape
from typing import Collection, Iterable

from common import texts
from common.theme import block_colour
from engine.blocks import Cell

CELL = 14  # pixels
STYLE = """
body { font: 15px/1.5 system-ui, "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; color: #121826;
       background: white; max-width: 50em; margin: 2em auto; padding: 0 1em;
       overflow-wrap: anywhere }
h1 { font-size: 1.6em; margin: 0 } h2 { font-size: 1.25em; margin: 1.4em 0 .4em }
h2 { border-bottom: 1px solid #a3aec4 } h3 { font-size: 1em; margin: 1em 0 .2em }
h2, h3 { break-after: avoid } section, tr, figure { break-inside: avoid } p { margin: .4em 0 }
table { border-collapse: collapse; margin: .6em 0 } th { text-align: left }
td, th { padding: .2em 1.2em .2em 0; border-bottom: 1px solid #dde3ee; vertical-align: top }
td:first-child, th { white-space: nowrap } td, th { min-width: 2em }
td span { display: inline-block; margin-right: 1.2em } td b { white-space: nowrap }
figure { display: inline-block; margin: .4em .5em .4em 0; text-align: center; vertical-align: top }
figcaption, .faint { color: #4d5872 } figcaption { font-size: .9em } svg { max-width: 100% }
.mark { font-size: 1.5em; font-weight: bold } .good { color: #0f7338 } .bad { color: #c81e2b }
.beside { float: right; margin-left: 1em } h2 { clear: both }
.steps { margin-left: 1.5em } .steps, .typed { white-space: pre-wrap }
.hint { border-left: 4px solid #f0c929; padding-left: .7em }
.facts { white-space: pre-wrap; font-family: Consolas, monospace; font-size: .9em }
.figures { font-size: .85em } .figures td, .figures th { padding-right: .6em; white-space: normal }
.figures th, .cases td { overflow-wrap: normal } .cases svg { max-width: none }
@media print { body { margin: 0; font-size: 10.5pt } .not-printed { display: none } }
"""


class Html(str):
    """Text that is already HTML. Any other text is escaped when it is put into a tag."""


def tag(name: str, *parts: object, style: str = "") -> Html:
    """Return an HTML element. `style` is its CSS class.

    >>> tag("p", "1 < 2", tag("b", "!"), style="hint")
    '<p class="hint">1 &lt; 2<b>!</b></p>'
    """
    inside = "".join(part if isinstance(part, Html) else escape(str(part)) for part in parts)
    start = f'{name} class="{style}"' if style else name
    return Html(f"<{start}>{inside}</{name}>")


def table(heading: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    lines = [tag("tr", *[tag("td", cell) for cell in row]) for row in rows]
    return tag("table", tag("tr", *[tag("th", cell) for cell in heading]), *lines)


def page(title: str, *parts: object) -> str:
    """Return a complete HTML document."""
    head = Html(f'<meta charset="utf-8">{tag("title", title)}<style>{STYLE}</style>')
    start = f'<!DOCTYPE html>\n<!-- Classroom Tetris -->\n<html lang="{texts.language}">'
    return texts.printable(f"{start}{tag('head', head)}{tag('body', *parts)}</html>\n")


def square(cell: Cell, attributes: str) -> str:
    """Return the SVG square for one cell. `attributes` sets its colours."""
    return f'<rect x="{cell[1]}" y="{cell[0]}" width="1" height="1" {attributes}/>'


def board(
    caption: str,
    letters: dict[Cell, str],
    rows: range,
    width: int,
    wrong: Collection[Cell] = (),
    marks: str = "",
    has_floor: bool = True,
) -> Html:
    """Draw some rows of a board, with their numbers. Rows below 0 are above the board.

    `marks` is more SVG to draw on it, with a cell as the unit.
    """
    top, height = max(0, rows.start), rows.stop - max(0, rows.start)
    lines = "".join(f"M0 {x}h{width}" for x in range(top, rows.stop))
    lines += "".join(f"M{y} {top}v{height}" for y in range(width))
    parts = [f'<path d="{lines}" stroke="#dde3ee" stroke-width=".07"/>']
    for cell, letter in letters.items():
        colours = f'fill="{block_colour(letter)}" stroke="#fff" stroke-width=".08"'
        parts.append(square(cell, colours))
    floor = f"h{width}" if has_floor else f"m{width} 0"
    walls = f"M0 {top}v{height}{floor}v-{height}"
    parts.append(f'<path d="{walls}" fill="none" stroke="#4d5872" stroke-width=".14"/>')
    parts += [square(cell, 'fill="none" stroke="#c81e2b" stroke-width=".2"') for cell in wrong]
    parts.append(marks)
    labels = [(-1.5, x + 0.75, x) for x in rows]
    below = rows.stop + any(x >= rows.stop for x, y in [*letters, *wrong])
    labels += [(y + 0.5, below + 1, y) for y in range(width)]
    parts += [f'<text x="{left}" y="{down}">{number}</text>' for left, down, number in labels]
    across, tall = width + 3.2, len(rows) + 2.4
    size = f'width="{across * CELL:.0f}" viewBox="-2 {rows.start - 0.2} {across} {tall}"'
    attributes = 'font-size=".65" text-anchor="middle" fill="#4d5872"'
    picture = Html(f"<svg {size} {attributes}>{''.join(parts)}</svg>")
    return tag("figure", tag("figcaption", caption), picture)


def shape(caption: str, covered: list[Cell]) -> Html:
    """Draw a block in its grid of 4 by 4."""
    empty = [square((x, y), 'fill="none" stroke="#dde3ee"') for x in range(4) for y in range(4)]
    filled = [square(cell, f'fill="{block_colour(caption)}" stroke="#fff"') for cell in covered]
    start = f'<svg width="{4 * CELL}" viewBox="0 0 4 4" stroke-width=".08">'
    picture = Html(f"{start}{''.join(empty + filled)}</svg>")
    return tag("figure", picture, tag("figcaption", caption))


def bar(share: float) -> Html:
    """Draw one bar of a chart. It is SVG, because browsers do not print background colours."""
    filled = f'<rect width="{300 * share:.0f}" height="14" fill="{block_colour("J")}"/>'
    return Html(f'<svg width="300" height="14">{filled}</svg>')
