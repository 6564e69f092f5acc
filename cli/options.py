"""Read the command line, and explain bad options in the user's language."""

from __future__ import annotations

import os
from types import SimpleNamespace
from typing import Any, NoReturn

from cli import console
from common import texts
from common.add_on import ADD_ON
from common.board_files import load_board
from common.files import KB, read_bytes
from engine.matches.match import FILES_SEAT, HUMAN, SEATS, Setup, start
from engine.matches.modes import MODES
from engine.problem import Problem
from engine.rules import Rules

Options = SimpleNamespace
FLAGS = ["help", "version", "self-test", "mute", "json", "trace"]
GAME_OPTIONS = ["seed", "level", "board", "blocks", "keys", "rules", "left", "right", "record"]
NO_VALUE = "\0"  # stands for a value that is missing. No argument can have this character.


def split_up(arguments: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Return every option, with None if it is not given, and the arguments that are left.

    argparse's own messages are in English, so it only reads here, and parse() finds the mistakes.
    """
    with_value = ["lang", *GAME_OPTIONS, *ADD_ON.file_options]
    if not arguments:
        return dict.fromkeys([*FLAGS, *ADD_ON.flags, *with_value]), []
    import argparse  # only now: it would slow every plain start down

    class Parser(argparse.ArgumentParser):
        """A parser whose errors are in the user's language."""

        def error(self, message: str) -> NoReturn:
            raise Problem("bad_option", found=" ".join(arguments))

    parser = Parser(add_help=False, allow_abbrev=False)
    for name in FLAGS + ADD_ON.flags:
        names = ["--help", "-h"] if name == "help" else [f"--{name}"]
        parser.add_argument(*names, dest=name, action="store_const", const=True)
    for name in with_value:
        action = "append" if name == "keys" else "store"  # a duel has --keys twice
        parser.add_argument(f"--{name}", action=action, nargs="?", const=NO_VALUE)
    found, rest = parser.parse_known_args(arguments)
    return vars(found), rest


def parse(arguments: list[str]) -> Options:
    """Return the command, the words after it, and every option: None if it is not given."""
    use_language(None)
    arguments = ADD_ON.rewrite_arguments(arguments)
    end = arguments.index("--") if "--" in arguments else len(arguments)  # only words follow it
    found, words = split_up(arguments[:end])
    if found["lang"] not in (None, NO_VALUE):
        use_language(one_of("--lang", found["lang"], texts.LANGUAGES))
        found["lang"] = texts.language
    for name, value in found.items():
        if NO_VALUE in (value if isinstance(value, list) else [value]):
            raise Problem("needs_value", option=f"--{name}")
    for word in words:
        if word.startswith("-"):
            raise Problem("bad_option", found=word)
    for file in [*words[1:], *map(found.get, ["board", "record", *ADD_ON.file_options])]:
        if file is not None:
            check_name(file, is_new_folder=file == found.get("out"))
    words += arguments[end + 1 :]
    return Options(command=words[0] if words else None, words=words[1:], **found)


def check_name(name: str, is_new_folder: bool) -> None:
    """Path() drops a closing slash, so "games/" would become a file called "games"."""
    if not name.strip():
        raise Problem("empty_name")
    if name.endswith(("/", os.sep)) and not is_new_folder and not os.path.isdir(name):
        raise Problem("no_such_file", file=name)


def use_language(language: str | None) -> None:
    texts.use(language or texts.system_language())
    console.fit_language()


def one_of(option: str, value: str, choices: list[str]) -> str:
    """Return the choice that a value names, in whatever case it was typed."""
    for choice in choices:
        if choice.lower() == value.lower():
            return choice
    raise Problem("bad_choice", option=option, found=value, choices=", ".join(choices))


def whole_number(option: str, value: str) -> int:
    try:
        return int(value if len(value) < 100 else "too long")
    except ValueError:
        raise Problem("bad_number", option=option, found=value[:40]) from None


def refuse(options: Options, names: list[str], command: str) -> None:
    """An option that would do nothing is an error, not a silent surprise."""
    for name in names:
        if getattr(options, name) is not None:
            raise Problem("not_here", option=f"--{name}", command=command)


def allow_only(options: Options, names: list[str], command: str) -> None:
    known = GAME_OPTIONS + ADD_ON.file_options + ADD_ON.flags
    refuse(options, [name for name in known if name not in names], command)


def mode_of(options: Options, name: str) -> str:
    """`duel --rules modern` is the mode "modern-duel"."""
    if options.rules is None:
        return name
    variants = {MODES[mode].rules_name: mode for mode in MODES if mode.split("-")[-1] == name}
    if len(variants) < 2:
        refuse(options, ["rules"], name)
    return variants[one_of("--rules", options.rules, list(variants))]


def is_file_name(seat: str) -> bool:
    """Is this side of a duel played by a file? Only the course can run one."""
    can_be_file = "file_game" in ADD_ON.screens and seat.lower() not in SEATS
    return can_be_file and ("." in seat or os.path.exists(seat))


def player_files(options: Options) -> list[str | None]:
    """Return, for each side, the file of the computer player that plays it, if one does."""
    sides = [
        seat if seat and is_file_name(seat) else None for seat in (options.left, options.right)
    ]
    files: list[str | None] = [options.player] if vars(options).get("player") else sides
    for file in filter(None, files):
        read_bytes(file, KB * KB)  # if it is not there, say so before the window opens
    return files


def setup_of(options: Options, name: str, own_rules: Rules | None = None) -> Setup:
    """Return the match that the options ask for, once it is certain that it can begin."""
    mode = mode_of(options, name)
    rules = own_rules or MODES[mode].rules
    if MODES[mode].players == 1:
        refuse(options, ["left", "right"], name)
    seats = {"--left": options.left or HUMAN, "--right": options.right or HUMAN}
    seats.update({option: FILES_SEAT for option, seat in seats.items() if is_file_name(seat)})
    setup = Setup(
        mode=mode,
        seed=None if options.seed is None else whole_number("--seed", options.seed),
        level=1 if options.level is None else whole_number("--level", options.level),
        board=() if options.board is None else load_board(options.board, rules),
        blocks=options.blocks or "",
        seats=tuple(one_of(option, seat, SEATS) for option, seat in seats.items()),
        own_rules=own_rules,
    )
    start(setup)
    return setup
