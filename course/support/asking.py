"""Ask the teacher where a wrong guess would cost somebody.

An action that needs an answer raises OpenQuestion before it changes anything. A command prints that
as an error. A window shows the choices, and tries the action again with the answer.
"""

from __future__ import annotations

from typing import Dict

from engine.problem import Problem

Answers = Dict[str, str]  # by the question's topic


class OpenQuestion(Problem):
    """A Problem that an answer solves. A window shows the texts ask.NAME and ask.NAME.about."""

    topic: str
    choices: dict[str, str]  # the words for each answer


def ask(answers: Answers, topic: str, name: str, options: dict[str, str], **facts: object) -> str:
    """Return the teacher's answer, which is a key of `options`. Raise if there is none yet."""
    if answers.get(topic) in options:
        return answers[topic]
    question = OpenQuestion(name, choices=", ".join(options.values()), **facts)
    question.topic, question.choices = topic, options
    raise question
