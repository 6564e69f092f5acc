"""Which key does what, for whom."""

from __future__ import annotations

from contextlib import suppress
from itertools import product
from typing import Any, Dict, List, NamedTuple, Sequence, Tuple

from common.texts import text, text_or
from engine.matches.known_keys import knows_key
from engine.matches.match import HUMAN
from engine.matches.modes import Mode
from engine.problem import Problem


class Action(NamedTuple):
    """Something that a player can do, and the keys that do it until the player changes them."""

    game_key: str  # the one character that GetPlayerInput gets
    solo: str  # the names of keys on the keyboard, with spaces between them
    left: str = ""  # the same for the two players of a duel
    right: str = ""


# A new action is a line here and a branch in GetPlayerInput. Each mode has those that it knows.
ACTIONS = {
    "left": Action("a", solo="a Left KP_4", left="a", right="Left KP_4"),
    "right": Action("d", solo="d Right KP_6", left="d", right="Right KP_6"),
    "turn": Action("w", solo="w Up KP_8 x", left="w", right="Up KP_8"),
    "back": Action("q", solo="z q", left="q", right="period KP_7"),
    "down": Action("s", solo="s Down KP_2", left="s", right="Down KP_2"),
    "drop": Action(" ", solo="space", left="space", right="Return"),
    "hold": Action("c", solo="c", left="c", right="slash KP_9"),
}

Bindings = Dict[str, Dict[str, List[str]]]  # side -> action -> names of keys
KeyTable = Dict[str, Tuple[int, str]]  # a key's name -> its player, and the engine's key

MAX_KEYS = 4  # for one action
RESERVED = {"p", "h", "m", "r", "Escape", "Tab", "plus", "minus", "Prior", "Next"}
RESERVED |= {f"F{number}" for number in range(1, 13)}
MODIFIERS = (
    "Control", "Alt", "Meta", "Super", "Win", "Caps", "Num", "ISO", "ctrl+", "shift+", "??"
)  # fmt: skip

# Keys have the names that Tk 8.6 gives them on a US keyboard. Tk 9 gives the character instead.
STANDARD_NAMES = {
    "!": "exclam", '"': "quotedbl", "#": "numbersign", "$": "dollar", "%": "percent",
    "&": "ampersand", "'": "apostrophe", "(": "parenleft", ")": "parenright", "*": "asterisk",
    "+": "plus", ",": "comma", "-": "minus", ".": "period", "/": "slash", ":": "colon",
    ";": "semicolon", "<": "less", "=": "equal", ">": "greater", "?": "question", "@": "at",
    "[": "bracketleft", "\\": "backslash", "]": "bracketright", "^": "asciicircum",
    "_": "underscore", "`": "grave", "{": "braceleft", "|": "bar", "}": "braceright",
    "~": "asciitilde", " ": "space",
    # A saved file may name a Russian letter that stands on one of these keys.
    "Cyrillic_be": "comma", "Cyrillic_zhe": "semicolon", "Cyrillic_e": "apostrophe",
    "Cyrillic_ha": "bracketleft", "Cyrillic_hardsign": "bracketright", "Cyrillic_io": "grave",
}  # fmt: skip


def key_names(typed: str) -> list[str]:
    """Return the names by which the window knows some keys.

    >>> key_names("E Left ,")
    ['e', 'Left', 'comma']
    """
    return [STANDARD_NAMES.get(n, n.lower()) if len(n) == 1 else n for n in typed.split()]


DEFAULTS: Bindings = {
    side: {name: key_names(getattr(action, side)) for name, action in ACTIONS.items()}
    for side in ("solo", "left", "right")
}


def action_title(name: str) -> str:
    return text_or(name.replace("_", " ").capitalize(), f"action.{name}")


def sides_of(mode: Mode) -> list[str]:
    return ["left", "right"] if mode.players == 2 else ["solo"]


def actions_of(mode: Mode) -> list[str]:
    return [name for name in ACTIONS if knows_key(mode.rule_set, ACTIONS[name].game_key)]


def people_of(mode: Mode, seats: Sequence[str] = (HUMAN, HUMAN)) -> dict[int, str]:
    """Return the players who are people, each with the side whose keys they are shown.

    Somebody who has the keyboard to themselves gets the one-player keys, also in a duel.
    """
    people = [player for player in range(mode.players) if seats[player] == HUMAN]
    return {player: sides_of(mode)[player] if len(people) == 2 else "solo" for player in people}


def key_table(bindings: Bindings, mode: Mode, seats: Sequence[str] = (HUMAN, HUMAN)) -> KeyTable:
    """Return, for the name of each game key, its player and the key that the engine knows."""
    table = {}
    for player, shown_side in people_of(mode, seats).items():
        for side, action in product([sides_of(mode)[player], shown_side], actions_of(mode)):
            for name in bindings[side][action]:
                table[name] = (player, ACTIONS[action].game_key)
    return table


def label(name: str) -> str:
    """Return what to print for a key."""
    if name.startswith("KP_"):
        return text("keypad", digit=name[3:])
    if len(name) == 1 or name[1:].isdigit():  # such as A or F2
        return name.title()
    return text_or(name.title(), f"key.{name}")


def labels(names: list[str]) -> str:
    return "  ".join(label(name) for name in names) or "–"


def check_free(bindings: Bindings, side: str, action: str, name: str) -> None:
    """Explain why a key cannot be given to an action, if it cannot."""
    if name in RESERVED or name.startswith(MODIFIERS):
        raise Problem("key_reserved", key=label(name))
    for other_side in ["solo"] if side == "solo" else ["left", "right"]:
        for other, names in bindings[other_side].items():
            if name in names and (other_side, other) != (side, action):
                owner, use = text(f"side.{other_side}"), action_title(other)
                raise Problem("key_clash", key=label(name), action=use, side=owner)


def read_bindings(value: Any) -> Bindings | None:
    """Return the bindings that a saved file holds, or None if they cannot be used."""
    bindings: Bindings = {side: {} for side in DEFAULTS}
    try:
        for side, action in product(DEFAULTS, ACTIONS):
            names = value[side].get(action, [])
            if not isinstance(names, list) or len(names) > MAX_KEYS:
                return None
            for name in names:
                check_free(value, side, action, name)
                if not name.isprintable() or not 1 <= len(name) <= 40:
                    return None
            bindings[side][action] = [STANDARD_NAMES.get(name, name) for name in names]
    except (TypeError, KeyError, AttributeError, Problem):
        return None
    return with_new_actions(bindings)


def with_new_actions(bindings: Bindings) -> Bindings:
    """Give an action that has no saved key those of its default keys that are still free."""
    for side, action in product(DEFAULTS, ACTIONS):
        for name in [] if bindings[side][action] else DEFAULTS[side][action]:
            with suppress(Problem):
                bindings = toggled(bindings, side, action, name)
    return bindings


def toggled(bindings: Bindings, side: str, action: str, name: str) -> Bindings:
    """Return new bindings in which the action has gained this key, or lost it if it had it."""
    check_free(bindings, side, action, name)
    names = bindings[side][action]
    if names == [name]:
        raise Problem("last_key")
    if name not in names and len(names) == MAX_KEYS:
        raise Problem("too_many_keys", most=MAX_KEYS)
    names = [other for other in names if other != name] if name in names else [*names, name]
    return {**bindings, side: {**bindings[side], action: names}}
