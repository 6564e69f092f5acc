"""Read the command line, and explain bad options in the user's language."""

from __future__ import annotations

import os
from types import SimpleNamespace

from cli import console
from common import texts
from common.add_on import ADD_ON
from common.board_files import load_board
from common.files import KB, read_bytes
from engine.matches.match import FILES_SEAT, HUMAN, SEATS, Setup, start
from engine.matches.modes import MODES
from engine.problem import Problem

# argparse is not used: it speaks only English.
Options = SimpleNamespace
FLAGS = ["help", "version", "self-test", "mute", "json", "trace"]
GAME_OPTIONS = ["seed", "level", "board", "blocks", "keys", "rules", "left", "right", "record"]


def takes_value(name: str) -> bool:
    return name in ("lang", *GAME_OPTIONS, *ADD_ON.file_options)


def split_up(arguments: list[str]) -> tuple[list[tuple[str, str | None]], list[str]]:
    """Return the options, each with its value if it takes one, and the other words."""
    named: list[tuple[str, str | None]] = []
    words: list[str] = []
    rest = list(arguments)
    while rest:
        argument = rest.pop(0)
        name, has_value, value = argument.partition("=")
        if argument == "--":  # all that follows is a word, even if it looks like an option
            return named, words + rest
        if not argument.startswith("-"):
            words.append(argument)
        elif takes_value(name[2:]) and has_value:  # --seed=1
            named.append((name, value))
        elif takes_value(name[2:]) and rest:  # --seed 1
            named.append((name, rest.pop(0)))
        else:
            named.append(("--help" if argument == "-h" else argument, None))
    return named, words


def parse(arguments: list[str]) -> Options:
    """Return the command, the words after it, and every option: None if it is not given."""
    arguments = ADD_ON.rewrite_arguments(arguments)
    named, words = split_up(arguments)
    use_language(None)
    language = dict(named).get("--lang")
    if language is not None:
        use_language(one_of("--lang", language, texts.LANGUAGES))
    names = [*FLAGS, *ADD_ON.flags, "lang", *GAME_OPTIONS, *ADD_ON.file_options]
    found: dict[str, object] = dict.fromkeys(names)
    for option, value in named:
        if not option.startswith("--") or option[2:] not in found:
            raise Problem("bad_option", found=option)
        if takes_value(option[2:]) and (value is None or value.startswith("--")):
            raise Problem("needs_value", option=option)
        found[option[2:]] = True if value is None else value
    file_names = [] if "--" in arguments else words[1:]
    for name in [
        *file_names,
        found["board"],
        found["record"],
        *map(found.get, ADD_ON.file_options),
    ]:
        if isinstance(name, str):
            check_name(name, is_new_folder=name == found.get("out"))
    found["keys"] = [value for option, value in named if option == "--keys"] or None
    found["lang"] = language and texts.language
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
    refuse(
        options, [name for name in GAME_OPTIONS + ADD_ON.file_options if name not in names], command
    )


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


def setup_of(options: Options, name: str) -> Setup:
    """Return the match that the options ask for, once it is certain that it can begin."""
    mode = mode_of(options, name)
    if MODES[mode].players == 1:
        refuse(options, ["left", "right"], name)
    seats = {"--left": options.left or HUMAN, "--right": options.right or HUMAN}
    seats.update({option: FILES_SEAT for option, seat in seats.items() if is_file_name(seat)})
    setup = Setup(
        mode=mode,
        seed=None if options.seed is None else whole_number("--seed", options.seed),
        level=1 if options.level is None else whole_number("--level", options.level),
        board=() if options.board is None else load_board(options.board, MODES[mode].rules),
        blocks=options.blocks or "",
        seats=tuple(one_of(option, seat, SEATS) for option, seat in seats.items()),
    )
    start(setup)
    return setup
