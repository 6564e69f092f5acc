"""The player's choices, and how they are saved."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from typing import Any, Sequence

from common.saved.bindings import DEFAULTS, Bindings, read_bindings
from common.saved.store import Store
from common.texts import LANGUAGES, system_language
from common.theme import THEMES
from engine.problem import Problem


def setting(default: Any, choices: Sequence[Any]) -> Any:
    """Declare a setting. From this one line it is saved, checked, and shown in the form."""
    if default not in choices:
        raise ValueError(f"A setting's default, {default!r}, must be one of its choices.")
    return field(default=default, metadata={"choices": choices})


@dataclass
class Settings:
    """Everything that a player can choose.

    Declare a new one with setting(), and read it as window.settings.NAME. The form labels it with
    the text "setting.NAME" if the language files have one, and otherwise with its name.
    """

    language: str = field(default_factory=system_language, metadata={"choices": LANGUAGES})
    theme: str = setting("dark", list(THEMES))
    muted: bool = setting(False, [False, True])
    ghost: bool = setting(True, [False, True])
    letters: bool = setting(False, [False, True])
    less_motion: bool = setting(False, [False, True])
    repeat_delay: int = setting(170, range(50, 510, 10))  # ms before a held key repeats
    repeat_every: int = setting(40, range(10, 210, 10))
    drop_speed: int = setting(1, [1, 2, 4, 8])  # a held soft drop repeats this much faster
    text_size: int = setting(17, range(13, 29, 2))  # of source code
    games_only: bool = setting(False, [False, True])  # the first screen does not offer the course
    keys: Bindings = field(default_factory=lambda: DEFAULTS)  # these have a screen of their own


CHOICES = {each.name: each.metadata["choices"] for each in fields(Settings) if each.metadata}


def next_choice(choices: Sequence[Any], value: Any, direction: int) -> Any:
    """Return the choice after (+1) or before (-1) a value. A list goes round; a range stops."""
    if isinstance(choices, range):
        return min(choices[-1], max(choices[0], value + direction * choices.step))
    return choices[(choices.index(value) + direction) % len(choices)]


def allowed_value(name: str, value: Any) -> Any:
    """Return the setting that a value in the file stands for, or None if it is not allowed."""
    if name == "keys":
        return read_bindings(value)
    choices = CHOICES[name]
    if isinstance(choices, range):
        return value if type(value) is int and choices[0] <= value <= choices[-1] else None
    if isinstance(value, str):
        return next((each for each in choices if str(each).lower() == value.strip().lower()), None)
    return next((each for each in choices if each == value), None)  # 1 stands for True


def as_typed(choices: Sequence[Any]) -> str:
    """Return the choices as the file would have them.

    >>> as_typed([False, True]), as_typed(range(10, 210, 10))
    ('false, true', '10–200')
    """
    if isinstance(choices, range):
        return f"{choices[0]}–{choices[-1]}"
    return ", ".join(json.dumps(each, default=str) for each in choices)


def load_settings(store: Store) -> Settings:
    """Read the settings. A teacher may have typed them, so capitals do not matter."""
    settings, file = Settings(), store.path("settings.json")
    for typed_name, value in store.read("settings", bool).items():
        name = typed_name.strip().lower()
        value = allowed_value(name, value) if name in vars(settings) else None
        if value is not None:
            setattr(settings, name, value)
        elif name in CHOICES:
            choices = as_typed(CHOICES[name])
            store.warn(Problem("bad_setting_value", file=file, part=name, choices=choices))
        elif name != "version":
            store.warn(Problem("bad_setting", file=file, part=name[:40]))
    return settings


def save_setting(store: Store, name: str, value: Any) -> None:
    """Write this one alone, so that --lang and --mute are not saved with it."""
    store.change("settings", bool, lambda data: data.update({name: value}))
