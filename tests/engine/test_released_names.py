"""Whatever a release has offered keeps working under the same name."""

import dataclasses
import importlib
import inspect
import json
from random import Random

import pytest
from helpers import TESTS

RELEASED = json.loads((TESTS / "fixtures" / "released-names.json").read_text())


@pytest.mark.parametrize("path", RELEASED)
def test_every_name_parameter_and_member_is_there(path):
    module = importlib.import_module(path)
    for name, facts in RELEASED[path].items():
        value = getattr(module, name)
        if "parameters" in facts:
            now, then = inspect.signature(value).parameters, facts["parameters"]
            assert list(now)[: len(then)] == then
            assert all(p.default is not p.empty for p in list(now.values())[len(then) :])
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else []
        assert set(facts.get("members", [])) <= {*dir(value), *(field.name for field in fields)}


def test_a_program_written_against_the_first_release(monkeypatch):
    import engine.bot
    from engine.match import Match, Setup, start
    from engine.pilot import STRENGTHS, Pilot, Strength

    from engine import duel, modern
    from engine.rules import CLASSIC, Rules

    assert len(duel.striped_row(width=4, dice=Random(1))) == 4
    first, dice = start(Setup("duel", 1)), Random(2)
    assert Match(first.setup, first.rule_set, first.games, dice=dice).dice is dice
    assert dataclasses.replace(first, dice=dice).dice is dice
    assert Strength(1, 2, slips=0.5).slips == STRENGTHS["easy"].slips == 0.5
    assert Strength(1, 2)._replace(slips=0.1) == (1, 2, 0.1)
    assert {CLASSIC: 1}[Rules()] == 1
    assert len(modern.InitGame(blocks="T", rules=Rules(width=12)).now_block.block) == 3

    game = engine.InitGame(board=["#######..#"] * 2, blocks="O")
    assert engine.bot.ranked(game.board, game.now_block.block)[0].rows == 2
    assert Pilot(STRENGTHS["hard"]).next_key(game) == "d"
    monkeypatch.setitem(engine.bot.WEIGHTS, "eroded_cells", -1000)
    assert Pilot(STRENGTHS["hard"]).next_key(game) == "a"
