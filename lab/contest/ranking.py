"""A contest: every player plays the same games, and the median score ranks them."""

from __future__ import annotations

import re
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import randrange
from statistics import median_low
from typing import Iterable

from common.files import file_errors
from common.replay_files import replay_text
from common.texts import text
from engine.problem import Problem
from lab.contest.games import GAMES, Playing, game_seeds, playing, trouble_lines
from lab.contest.starter import FUNCTION
from lab.finding import ARCHIVES, existing_file
from lab.jobs import Job, Progress, side_by_side
from lab.marking.archives import item_at
from lab.marking.output import Output, read_run
from lab.marking.python_files import MAX_TRIED, Unpacker
from lab.marking.roster import read_roster
from lab.marking.students import Work, file_stems, find_students, identify, open_class
from lab.source_files import read_source

KINDS_OF_TROUBLE = {
    **dict.fromkeys(["slow_choice", "slow_game", "stopped", "sleeps", "endless"], "too_slow"),
    **dict.fromkeys(["bad_keys", "no_keys"], "bad_keys"),
}


@dataclass
class Entry:
    """One player's line in the table."""

    id: str
    name: str
    page: str  # the name of its folders of replays and of code
    rank: int = 0
    scores: list[int] = field(default_factory=lambda: [0] * GAMES)
    notes: dict[str, str] = field(default_factory=dict)
    code: str = ""  # where its file is in the output folder; "" if it has none

    def __str__(self) -> str:
        return self.name or self.id

    @property
    def score(self) -> int:
        return median_low(self.scores)

    def replay(self, game: int | None = None) -> str:
        """Return where the replay of a game is, or else that of the game with the median score."""
        return f"replays/{self.page}/{game or 1 + self.scores.index(self.score)}.json"

    def for_json(self) -> dict[str, object]:
        names = ["rank", "id", "name", "score", "scores", "notes"]
        return {name: getattr(self, name) for name in names}


def strength(scores: list[int]) -> tuple[int, int]:
    """Between equal medians, the sum decides."""
    return median_low(scores), sum(scores)


def ranked(entries: list[Entry]) -> list[Entry]:
    """Give each entry its rank, which equals share. Return them with the best first."""
    ordered = sorted(entries, key=lambda entry: strength(entry.scores), reverse=True)
    strengths = [strength(entry.scores) for entry in ordered]
    for entry in ordered:
        entry.rank = 1 + strengths.index(strength(entry.scores))
    return ordered


class Contest:
    """Where the players are, the seed, and the results so far."""

    def __init__(
        self, places: list[Path], roster: Path | None, seed: int | None, out: Path
    ) -> None:
        self.places = [existing_file(place) for place in places]
        self.people = read_roster(roster) if roster else []
        self.seed = randrange(1_000_000) if seed is None else seed
        self.output = Output(out, "contest", not_inside=self.places)
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.done, self.is_done = 0, False

    def run(self, on_progress: Progress) -> Job[None]:
        with ExitStack() as classes, self.output.staging() as self.stage:
            players = [work for place in self.places for work in self.players_at(place, classes)]
            for work, page in zip(players, file_stems(players)):
                self.entries.append(Entry(*work.person, page, notes=work.notes))
            yield from side_by_side(
                self.try_player(work, entry, on_progress)
                for work, entry in zip(players, self.entries)
            )
            self.entries = ranked(self.entries)
            self.output.add_tables("ranking", table_of(self.entries))
            facts = {"seed": self.seed, "entries": list(map(vars, self.entries))}
            self.warnings += self.output.publish(facts)
            self.is_done = True

    def players_at(self, place: Path, classes: ExitStack) -> list[Work]:
        """A file is one player, with the files beside it that it imports."""
        if place.is_dir() or place.suffix.lower() in ARCHIVES:
            folder = classes.enter_context(open_class(place))
            with file_errors(place):
                return [work for work in find_students(folder, self.people, []) if work.items]
        try:
            names = re.findall(r"(?m)^\s*(?:from|import) +(\w+)", read_source(place))
        except Problem:  # the player gets a note
            names = []
        near = [place.with_name(f"{name}.py") for name in dict.fromkeys(names)]
        items = [item_at(path) for path in [place, *near] if path.is_file()]
        return [Work(identify(items[0])[1], items, is_first_chosen=True)]

    def try_player(self, work: Work, entry: Entry, on_progress: Progress) -> Job[None]:
        unpacker = Unpacker(Path(tempfile.mkdtemp(dir=self.stage)))
        yield from unpacker.unpack(work.items)
        candidates = (
            unpacker.sources[:1] if work.is_first_chosen else unpacker.candidates([FUNCTION])
        )
        tried = {}
        for source in candidates[:MAX_TRIED]:
            tried[source] = yield from playing(source.path, game_seeds(self.seed))
        scores = {source: [game.score for game in tried[source].games] for source in tried}
        best = max(tried, key=lambda source: strength(scores[source]), default=None)
        entry.notes.update(unpacker.notes(best, candidates))
        if best:
            entry.scores, entry.code = (
                scores[best],
                self.output.add_code(entry.page, best, unpacker),
            )
            entry.notes.update(troubles(tried[best], best.name))
            for number, game in enumerate(tried[best].games, start=1):
                self.output.add(entry.replay(number), replay_text(game.match).encode())
        unpacker.clean_up()
        self.done += 1
        on_progress(self.done, len(self.entries), str(entry))


def troubles(played: Playing, name: str) -> dict[str, str]:
    """Return a note on the first trouble of each kind."""
    notes: dict[str, str] = {}
    for number, game in enumerate(played.games, start=1):
        if game.failure:
            lines = trouble_lines(played.report, game.failure, game.position["number"])
            where = [] if played.report.load_failure else [text("contest.in_game", number=number)]
            words = "  ".join([*where, *lines]).replace(str(played.report.file), name)
            notes.setdefault(KINDS_OF_TROUBLE.get(game.failure.hint, "error"), words)
    return notes


def table_of(entries: Iterable[Entry]) -> list[list[object]]:
    first = [text(name) for name in ("contest.rank", "marks.id", "marks.name", "contest.median")]
    games = [text("contest.game", number=n) for n in range(1, GAMES + 1)]
    table: list[list[object]] = [[*first, *games, text("marks.notes")]]
    for each in entries:
        notes = " ".join(each.notes.values())
        table.append([each.rank, each.id, each.name, each.score, *each.scores, notes])
    return table


def load_contest(folder: Path) -> tuple[list[Entry], int]:
    """Return the entries of an earlier contest, best first, and its seed."""
    data = read_run(folder, "contest")
    try:
        return [Entry(**entry) for entry in data["entries"]], data["seed"]
    except (LookupError, TypeError):
        raise Problem("not_a_run", file=folder) from None
