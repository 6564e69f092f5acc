"""A replay is a match's setup and its timed inputs, as plain data that JSON can hold."""

from __future__ import annotations

from typing import Any

from engine.matches.match import MAX_INPUTS, SEATS, TICK, Input, Match, Setup, start
from engine.matches.modes import MODES
from engine.problem import Problem
from engine.rules import Rules

FORMAT = "classroom-tetris-replay"
VERSION = 1
LONGEST_MS = 1000 * 60 * 60 * 1000  # a thousand hours
PLAYERS = {"0": (0,), "1": (1,), "01": (0, 1)}
OUR_MODES = {"classic", "mini", "modern", "sprint", "duel", "modern-duel", "demo", "modern-demo"}


def rules_text(rules: Rules) -> str:
    return f"{rules.height}x{rules.width} {rules.letters}"


def usual_rules(mode: str) -> str:
    """Return the board and the blocks of a replay that names none. These must never change."""
    return "18x7 JIO" if mode == "mini" else "20x10 IJLOSTZ"


def to_data(match: Match) -> dict[str, Any]:
    if len(match.inputs) > MAX_INPUTS:
        raise Problem("replay_too_long", most=MAX_INPUTS)
    rules = rules_text(match.games[0].rules)
    inputs = [[ms, "".join(map(str, players)), key] for ms, players, key in match.inputs]
    return {
        "format": FORMAT,
        "version": VERSION,
        "mode": match.setup.mode,
        "seed": match.setup.seed,
        "level": match.setup.level,
        "board": list(match.setup.board),
        "blocks": match.setup.blocks,
        "seats": list(match.setup.seats),
        "practice": match.is_practice,
        **({"rules": rules} if rules != usual_rules(match.setup.mode) else {}),
        "inputs": inputs,
    }


def from_data(data: Any) -> tuple[Match, list[Input]]:
    """Return the match at its start, and the inputs to play into it."""
    match = match_from(data)
    return match, read_inputs(data["inputs"], len(match.games))


def match_from(data: Any) -> Match:
    """Return the match at its start. This is quick, since its inputs are not looked at."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Problem("not_a_replay")
    if field(data, "version", int) > VERSION:
        raise Problem("newer_file", found=data["version"], known=VERSION)
    setup = Setup(
        mode=field(data, "mode", str),
        seed=field(data, "seed", int),
        level=field(data, "level", int),
        board=strings(data, "board"),
        blocks=field(data, "blocks", str),
        seats=strings(data, "seats"),
    )
    if setup.mode not in MODES:
        raise Problem("damaged_replay", part="mode")
    if len(setup.seats) != 2 or not set(setup.seats) <= set(SEATS):
        raise Problem("damaged_replay", part="seats")
    now = rules_text(MODES[setup.mode].rules)
    then = data.get("rules", usual_rules(setup.mode) if setup.mode in OUR_MODES else now)
    if then != now:  # somebody has changed the source, so the same keys would make another game
        raise Problem("other_rules", then=str(then)[:40], now=now)
    match = start(setup)
    match.is_practice = field(data, "practice", bool)
    if len(field(data, "inputs", list)) > MAX_INPUTS:
        raise Problem("replay_too_long", most=MAX_INPUTS)
    return match


def field(data: dict[str, Any], name: str, kind: type) -> Any:
    if type(data.get(name)) is not kind:
        raise Problem("damaged_replay", part=name)
    return data[name]


def strings(data: dict[str, Any], name: str) -> tuple[str, ...]:
    items = tuple(field(data, name, list))
    if not all(isinstance(item, str) for item in items):
        raise Problem("damaged_replay", part=name)
    return items


def read_inputs(entries: list[Any], players: int) -> list[Input]:
    inputs: list[Input] = []
    add_inputs(inputs, entries, players)
    return inputs


def add_inputs(inputs: list[Input], entries: list[Any], players: int) -> None:
    """Check some more entries of a replay, and append them to its inputs."""
    for entry in entries:
        if not is_input(entry, inputs[-1].ms if inputs else 0, players):
            raise Problem("damaged_replay", part=f"inputs[{len(inputs)}]")
        ms, who, key = entry
        inputs.append(Input(ms, PLAYERS[who], key))


def is_input(entry: Any, earliest: int, players: int) -> bool:
    if not isinstance(entry, list) or [type(part) for part in entry] != [int, str, str]:
        return False
    ms, who, key = entry
    is_player = who in PLAYERS and max(PLAYERS[who]) < players
    return earliest <= ms <= LONGEST_MS and is_player and (key == TICK or len(key) == 1)
