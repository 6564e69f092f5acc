"""Prepare the command line for cli/options.py, where the course's commands need another rule."""

from __future__ import annotations

from cli.options import split_up

RUN_OPTIONS = ("--lang", "--mute", "--json", "--help", "-h", "--version")


def rewrite_arguments(arguments: list[str]) -> list[str]:
    """Return the arguments as the parser should see them.

    >>> rewrite_arguments(["run", "a.py", "--fast", "--lang", "zh", "--", "--json"])
    ['run', '--lang', 'zh', '--', 'a.py', '--fast', '--json']
    """
    words = [word.lower() for word in split_up(arguments)[1]]
    if words[:1] == ["run"]:
        start = 1 + [word.lower() for word in arguments].index("run")
        ours, theirs = split_run_arguments(arguments[start:])
        return [*arguments[:start], *ours, "--", *theirs]
    if len(words) == 1 and words[0].endswith((".py", ".pyw", ".py.txt")):  # dropped on the exe
        return ["lab", *arguments]
    if {"lab", "new"} <= {word.lower() for word in arguments}:  # only here --player takes no file
        return ["--player=yes" if word == "--player" else word for word in arguments]
    return arguments


def split_run_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Return our own options, and the file with the arguments for the program."""
    ours, theirs, rest = [], [], list(arguments)
    while rest and (argument := rest.pop(0)) != "--":
        if argument.partition("=")[0] not in RUN_OPTIONS:
            theirs.append(argument)
        else:
            ours += [argument, rest.pop(0)] if argument == "--lang" and rest else [argument]
    return ours, theirs + rest
