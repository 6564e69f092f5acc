"""Look for a change to the source that is only half done, before the game starts.

Each message names the file to mend. docs/source.md has the changes that people try first.
"""

from __future__ import annotations

from common.saved.bindings import ACTIONS, DEFAULTS, check_free
from common.texts import explain
from engine.blocks import SHAPES
from engine.matches.known_keys import keys_asked_about, knows_key
from engine.matches.modes import MODES, check_rules
from engine.problem import Problem


def check_source() -> None:
    check_shapes()
    check_keys()


def check_shapes() -> None:
    for name, mode in MODES.items():
        check_rules(mode.rules, name)
    for letter in SHAPES:
        if not any(letter in mode.rules.letters for mode in MODES.values()):
            raise Problem("shape_not_dealt", letter=letter)


def check_keys() -> None:
    rule_sets = {mode.rules_name: mode.rule_set for mode in MODES.values()}
    game_keys = [action.game_key for action in ACTIONS.values()]
    for name, rule_set in rule_sets.items():
        for key in sorted(keys_asked_about(rule_set) - set(game_keys)):
            raise Problem("key_without_action", key=key, rules=name)
    for name, action in ACTIONS.items():
        if len(action.game_key) != 1 or game_keys.count(action.game_key) > 1:
            raise Problem("bad_game_key", action=name, key=action.game_key)
        if not any(knows_key(rule_set, action.game_key) for rule_set in rule_sets.values()):
            raise Problem("action_without_key", action=name, key=action.game_key)
    for name in reversed(list(ACTIONS)):  # of two that clash, the later is the new one
        try:
            for side in DEFAULTS:
                for key in DEFAULTS[side][name]:
                    check_free(DEFAULTS, side, name, key)
        except Problem as problem:
            raise Problem("bad_default_key", action=name, why=explain(problem)) from None
