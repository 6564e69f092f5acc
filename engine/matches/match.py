"""A match is one or two games, how they began, and every input so far.

Keyboard, timer, computer player, replay and tests all reach a game through play().
"""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from random import Random, randrange
from types import ModuleType
from typing import Any, NamedTuple

from engine.blocks import cells
from engine.board import as_text
from engine.game import Game, copy_game, quick_copy
from engine.matches import duel
from engine.matches.events import Events, find_events
from engine.matches.modes import MODES, Mode, check_rules
from engine.problem import Problem
from engine.rules import Rules

TICK = "tick"  # the "key" that the timer presses
MAX_INPUTS = 500_000  # a longer match plays on, but is no longer recorded
HUMAN = "human"
SEATS = [HUMAN, "easy", "medium", "hard"]  # who can play a side: see computer/player.py
FILES_SEAT = SEATS[-1]  # what a replay says of a side that a student's player has played


class Input(NamedTuple):
    """One key or one tick of gravity: when, for whom, and which."""

    ms: int  # playing time, without pauses
    players: tuple[int, ...]  # a key belongs to one player; a tick may be for both
    key: str


class Setup(NamedTuple):
    """All that it takes to begin the same match again."""

    mode: str = "classic"
    seed: int | None = None  # None: choose one at the start
    level: int = 1
    board: tuple[str, ...] = ()
    blocks: str = ""
    seats: tuple[str, ...] = (HUMAN, HUMAN)  # in a duel: HUMAN, or a strength of the computer
    own_rules: Rules | None = None  # in place of the mode's: a teacher may set another board

    def find_mode(self) -> Mode:
        mode = MODES[self.mode]
        return mode._replace(rules=self.own_rules) if self.own_rules else mode


@dataclass
class Match:
    """The games as they are now, with the setup and the inputs that led here."""

    setup: Setup
    rule_set: ModuleType  # the file with the seven functions: classic.py or modern.py
    games: list[Game]
    rng: Random = field(compare=False)  # for the rows of a duel
    inputs: list[Input] = field(default_factory=list)
    locks: list[int] = field(default_factory=lambda: [0, 0])  # each player's landed blocks
    clears: Counter[tuple[int, int]] = field(default_factory=Counter)  # (player, rows): how often
    is_practice: bool = False  # a practice game sets no best score
    names: tuple[str, ...] = field(default=("", ""), compare=False)  # of students' players

    @property
    def mode(self) -> Mode:
        return self.setup.find_mode()

    @property
    def is_over(self) -> bool:
        return any(game.is_over for game in self.games)

    @property
    def winner(self) -> int | str | None:
        return duel.winner(self.games) if self.mode.exchange else None

    @property
    def ms(self) -> int:
        return self.inputs[-1].ms if self.inputs else 0


def start(setup: Setup, rule_set: ModuleType | None = None) -> Match:
    """Begin a match, on the mode's own rule set unless a student's is given.

    >>> match = start(Setup("mini", seed=1, blocks="I"))
    >>> events = play(match, Input(0, (0,), " "))
    >>> summary(match)["players"][0]["board"][-1]
    '.IIII..'
    """
    mode = setup.find_mode()
    check_rules(mode.rules, setup.mode)
    if not 1 <= setup.level <= mode.top_level:
        raise Problem("no_such_level", level=setup.level, mode=setup.mode, top=mode.top_level)
    seed = randrange(1_000_000) if setup.seed is None else setup.seed
    is_practice = bool(setup.board or setup.blocks or mode.is_demo or rule_set)
    rule_set = rule_set or mode.rule_set
    game = rule_set.InitGame(
        seed, board=setup.board, blocks=setup.blocks, level=setup.level, rules=mode.rules
    )
    games = [copy_game(game) for _ in range(mode.players)]
    setup = setup._replace(seed=seed)
    return Match(setup, rule_set, games, Random(seed + 1), is_practice=is_practice)


def play(match: Match, move: Input) -> list[Events]:
    """Play one input and record it. Return what happened in each game."""
    events = [Events() for _ in match.games]
    if match.is_over:
        return events
    for player in move.players:
        game = match.games[player]
        before = quick_copy(game)
        if move.key == TICK:
            match.rule_set.BlockDown(game)
        else:
            match.rule_set.GetPlayerInput(game, move.key)
        events[player] = find_events(before, game)
        match.locks[player] += events[player].locked
        if game.lines != before.lines:
            match.clears[player, game.lines - before.lines] += 1
    if match.mode.exchange:
        match.mode.exchange(match.games, events, match.rng)
    if len(match.inputs) <= MAX_INPUTS:
        match.inputs.append(move)
    return events


def snapshot(match: Match) -> Match:
    """Return a copy of the games that can be played on. It starts with no inputs."""
    games = [copy_game(game) for game in match.games]
    rng, locks, clears = copy(match.rng), copy(match.locks), copy(match.clears)
    return replace(match, games=games, rng=rng, inputs=[], locks=locks, clears=clears)


def summary(match: Match) -> dict[str, Any]:
    """Return the state that --json prints."""
    players = [
        {
            "board": as_text(game.board),
            "falling": [] if game.is_over else [list(cell) for cell in cells(game.now_block)],
            "score": game.score,
            "lines": game.lines,
            "level": game.level,
            "over": game.is_over,
        }
        for game in match.games
    ]
    setup = match.setup
    return {"mode": setup.mode, "seed": setup.seed, "winner": match.winner, "players": players}
