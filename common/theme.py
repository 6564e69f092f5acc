"""Colours. Write one as "#ffc0cb", or by a name that Tk knows, such as "pink"."""

from __future__ import annotations

import colorsys
from typing import Callable, NamedTuple


class Theme(NamedTuple):
    """A colour for each purpose."""

    back: str
    card: str
    edge: str
    well: str  # an empty cell
    grid_line: str  # the lines between cells
    text: str
    faint: str
    accent: str
    chosen: str  # behind the focused button and the marked line
    error_line: str  # behind the line of an error
    good: str
    bad: str
    warm: str
    keyword: str
    flash: str = "#ffffff"  # a row that is being removed


THEMES = {
    "dark": Theme(
        back="#11151f", card="#1c2232", edge="#38425c", well="#0a0d14", grid_line="#181e2c",
        text="#eef1f8", faint="#9ca7c0", accent="#55c7f5", chosen="#24466b",
        good="#62d68a", bad="#ff6b72", warm="#ffcb52", keyword="#d6a2ff", error_line="#55222c",
    ),
    "light": Theme(
        back="#e9edf4", card="#ffffff", edge="#a3aec4", well="#ffffff", grid_line="#dde3ee",
        text="#121826", faint="#4d5872", accent="#075fb8", chosen="#cfe5fd",
        good="#0f7338", bad="#c81e2b", warm="#945800", keyword="#7627b5", error_line="#ffd9dc",
        flash="#ffc933",
    ),
}  # fmt: skip

BLOCK_COLOURS = {
    "I": "#22bfe0",
    "J": "#4f7df5",
    "L": "#f58f29",
    "O": "#f0c929",
    "S": "#4cc25a",
    "T": "#b065e8",
    "Z": "#ef5359",
    "#": "#8590a6",
}
PLAYER_COLOURS = ["#3f9cf0", "#dd8a14"]
LEVEL_COLOURS = ["#3f9cf0", "#35b878", "#a070f0", "#20b8c8"]  # of the walls, in turn


def translate_colours(as_hex: Callable[[str], str]) -> None:
    """Put every colour above into the form that mix() needs. The window does this as it opens."""
    THEMES.update({name: Theme(*map(as_hex, theme)) for name, theme in THEMES.items()})
    BLOCK_COLOURS.update({letter: as_hex(colour) for letter, colour in BLOCK_COLOURS.items()})
    for colours in (PLAYER_COLOURS, LEVEL_COLOURS):
        colours[:] = map(as_hex, colours)


def block_colour(letter: str) -> str:
    """Return a letter's colour. A new letter gets a hue far from those of its neighbours."""
    if letter in BLOCK_COLOURS:
        return BLOCK_COLOURS[letter]
    parts = colorsys.hsv_to_rgb(ord(letter) * 0.382 % 1, 0.6, 0.9)
    return "#" + bytes(round(255 * part) for part in parts).hex()


def mix(colour: str, other: str, share: float) -> str:
    """Return a colour with a share of another mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def dimmed(colour: str) -> str:
    """Return a colour as it looks behind a dialog."""
    return mix(colour, "#000000", 0.6)
