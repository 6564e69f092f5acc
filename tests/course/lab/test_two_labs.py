"""Two Labs and another editor work on one file at random, and no text is lost."""

import os
import random

import pytest
from lab_windows import contents, drafts

from common.saved.store import Store
from course.lab.document import Document, read_drafts

ACTIONS = ["type"] * 3 + ["save", "poll", "close", "kill", "take", "discard"]
ACTIONS += ["edit", "replace", "empty"]  # by another program


def walk(folder, dice):
    """Take random steps with two Labs and another editor. Each edit adds a line that is new.

    The model is the set of lines that were typed. Each must still be in a file or in a draft,
    unless someone discarded it, or another program overwrote the file that held it.
    """
    path, home, labs, typed = folder / "a.py", folder / "home", {}, {"start"}
    path.write_text("start\n")
    for step in range(60):
        name, line = dice.choice("AB"), f"line{step}"
        action = dice.choice(ACTIONS)
        lab, on_disk = labs.get(name), path.read_text()
        if not lab:
            stored = [each[:2] for each in read_drafts(Store(home), path).values()]
            lab = labs[name] = Document(path, Store(home))
            assert lab.text == on_disk or (lab.text, on_disk) in stored
        elif action == "type":
            lab.text += line + "\n"
            lab.remember()
            typed.add(line)
        elif action == "save":
            lab.save()
            assert path.read_text() == lab.text
        elif action == "poll":
            lab.outside_change()
            lab.remember()
        elif action in ("close", "kill"):
            labs.pop(name).close() if action == "close" else labs.pop(name)
        elif action == "take" and lab.offered:
            lab.take_draft(dice.choice(list(lab.offered)))
        elif action == "discard" and lab.offered:
            key = dice.choice(list(lab.offered))
            typed -= set(lab.offered[key].text.split())
            lab.discard_draft(key)
        elif action in ("edit", "replace", "empty"):
            new = {"edit": f"{on_disk}{line}\n", "replace": f"{line}\n", "empty": ""}[action]
            path.write_text(new)
            os.utime(path, (step, step))
            typed = (typed - set(on_disk.split())) | set(new.split())
        kept = " ".join([*contents(folder).values(), *drafts(home, path)]).split()
        assert typed - set(kept) == set(), (step, name, action)


@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 300), marks=pytest.mark.slow)], ids=str
)
def test_two_labs_outside_edits_kills_and_restarts_lose_no_text(tmp_path, monkeypatch, seeds):
    monkeypatch.setattr(os, "fsync", lambda file: None)  # no power is cut, and it is slow
    for seed in seeds:
        (tmp_path / str(seed)).mkdir()
        walk(tmp_path / str(seed), random.Random(seed))
