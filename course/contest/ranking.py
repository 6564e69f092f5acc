"""Run a contest: every player plays the same games, and is ranked by its median score."""

from __future__ import annotations

from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import randrange
from statistics import median_low

from common.files import file_errors
from common.replay_files import replay_text
from common.texts import text
from course.assignment.functions import PLAYER_FUNCTION
from course.assignment.settings import rounded
from course.assignment.starter import GIVEN_NAMES, player_starter
from course.checker.fingerprint import fingerprint
from course.checker.program_files import files_beside
from course.contest.games import GAMES, SAMPLES, game_seeds, play_games, problem_notes
from course.submissions.archives import ARCHIVES, Item, item_at
from course.submissions.class_run import ClassRun
from course.submissions.find_work import ClassFolder, Submission, identify
from course.submissions.match_students import encoding_advice, find_owners
from course.submissions.python_files import MAX_FILES_TRIED, CodeFolder, Source
from course.submissions.results_folder import (
    Column,
    StudentRow,
    flag_copies,
    new_slug,
    person_columns,
    read_run,
    table_of,
)
from course.submissions.roster import Roster
from course.submissions.unpack import Unpacker
from course.support.jobs import BUSY, Job
from course.support.source_files import existing_file, parse, read_source
from engine.problem import Problem


@dataclass
class RankingRow(StudentRow):
    """One player's row in the ranking."""

    rank: int = 0
    scores: list[int] = field(default_factory=lambda: [0] * GAMES)

    def __str__(self) -> str:
        return self.person.name or self.person.id

    @property
    def score(self) -> int:
        return median_low(self.scores)

    @property
    def has_result(self) -> bool:
        return self.is_checked and "absent" not in self.notes

    def replay(self, game: int | None = None) -> str:
        """Return the path of a game's replay. The default is the game with the median score."""
        return f"replays/{self.slug}/{game or 1 + self.scores.index(self.score)}.json"

    def for_json(self) -> dict[str, object]:
        rank, score, *scores = self.numbers()
        results = {"score": score, "scores": scores, "notes": self.notes}
        return {"rank": rank, **self.person._asdict(), **results}

    def numbers(self) -> list[int | None]:
        """Return the rank, the median and each game's score: all None if it did not play."""
        numbers = [self.rank, self.score, *self.scores]
        return [number if self.has_result else None for number in numbers]


def ranking_key(scores: list[int]) -> tuple[int, int]:
    """Return the key for ranking a player: the median score, and then the sum to break ties."""
    return median_low(scores), sum(scores)


def ranked(entries: list[RankingRow]) -> list[RankingRow]:
    """Rank the entries, and return them with the best first. Ties share a rank."""
    keys = sorted((ranking_key(entry.scores) for entry in entries), reverse=True)
    for entry in entries:
        entry.rank = 1 + keys.index(ranking_key(entry.scores))
    return sorted(entries, key=lambda entry: (entry.rank, not entry.has_result))


class Contest(ClassRun[RankingRow]):
    """One run of a contest, with its seed and the results so far."""

    def __init__(
        self, places: list[Path], roster: Path | None, seed: int | None, out: Path
    ) -> None:
        super().__init__("contest", [existing_file(place) for place in places], roster, out)
        self.seed = randrange(1_000_000) if seed is None else seed
        self.main_files: list[Item] = []  # those that were named one by one

    def plan(self, open_archives: ExitStack) -> list[tuple[Submission, RankingRow]]:
        found = [each for place in self.places for each in self.players_at(place, open_archives)]
        listed = {each.student for each in found if each.items}
        submissions: list[Submission] = []
        taken: set[str] = set()
        for each in found:  # with several places, list an absent student only once
            if each.items or each.student not in listed:
                submissions.append(each)
                listed.add(each.student)
        self.warnings += encoding_advice(self.roster_tables, submissions)
        self.rows = [
            RankingRow(each.person, new_slug(each.person, taken), each.notes)
            for each in submissions
        ]
        return [(each, row) for each, row in zip(submissions, self.rows) if each.items]

    def players_at(self, place: Path, open_archives: ExitStack) -> list[Submission]:
        """Return the players in a folder or zip. A single file is one player, with its files."""
        roster = Roster(self.students)
        if place.is_dir() or place.suffix.lower() in ARCHIVES:
            found = ClassFolder(place, roster, open_archives).found
        else:
            items = [item_at(path) for path in [place, *files_beside(place)]]
            found = [replace(identify(items[0]), items=items)]
            self.main_files.append(items[0])
        with file_errors(place):
            return find_owners(found, roster, is_open=not self.students)

    def process(self, submission: Submission, entry: RankingRow, folder: Path) -> Job[None]:
        work = yield from Unpacker(folder / "work").unpack(submission.attempts()[-1])
        with closing(CodeFolder(folder / "code")) as code:
            yield from code.fill(work, folder / "work")
            is_named = submission.items[0] in self.main_files
            candidates = code.sources[:1] if is_named else code.candidates([PLAYER_FUNCTION])
            yield from self.try_players(entry, code, candidates)

    def try_players(
        self, entry: RankingRow, code: CodeFolder, candidates: list[Source]
    ) -> Job[None]:
        """Let each of a student's files play, and put the result of the best into their row."""
        results = {}
        for source in candidates[:MAX_FILES_TRIED]:
            results[source] = yield from play_games(source.path, game_seeds(self.seed), code.folder)
        if logs := [each.report.error_log for each in results.values() if each.report.error_log]:
            entry.notes["not_checked"] = text("note.not_checked", log=Path(logs[0]).name)
            return
        scores = {source: [game.score for game in results[source].games] for source in results}
        best = max(results, key=lambda source: ranking_key(scores[source]), default=None)
        entry.notes.update(code.notes(best, candidates))
        if best:
            entry.scores = scores[best]
            entry.code = self.output.add_code(entry.slug, best, code)
            entry.fingerprint = player_fingerprint(best.code)
            entry.notes.update(problem_notes(results[best], best.name))
            for number, game in enumerate(results[best].games, start=1):
                self.output.add(entry.replay(number), replay_text(game.match).encode())

    def save_results(self) -> Job[None]:
        yield BUSY
        flag_copies(self.rows, sample_notes())
        self.rows = ranked(self.rows)
        self.output.add_tables("ranking", table_of(self.rows, ranking_columns(self.rows)))
        entries = [entry.to_data() for entry in self.rows]
        self.warnings += self.output.publish({"seed": self.seed, "entries": entries})


def player_fingerprint(code: str) -> str:
    """Return the fingerprint of a player's function and all that it uses, or "" if it has none."""
    try:
        return fingerprint(parse(code, ""), [PLAYER_FUNCTION], GIVEN_NAMES | {"Game"})
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ""


def sample_notes() -> dict[str, str]:
    """Return the note for a copy of each of our own players, by its fingerprint."""
    notes = {player_fingerprint(player_starter()): text("note.starter_player")}
    for file in SAMPLES.glob("*.py"):
        notes[player_fingerprint(read_source(file))] = text("note.sample_copy", file=file.name)
    return notes


def ranking_columns(entries: list[RankingRow]) -> list[Column]:
    """Return the columns of ranking.csv and ranking.xlsx. The last can become a part's marks."""

    def number_column(heading: str, index: int) -> Column:
        return Column(heading, lambda entry: entry.numbers()[index])

    def percent(entry: RankingRow) -> float | None:
        return rounded(100 * entry.score / best) if entry.has_result else None

    best = max([1, *[entry.score for entry in entries]])
    return [
        number_column(text("contest.rank"), 0),
        *person_columns(),
        number_column(text("contest.median"), 1),
        *[number_column(text("contest.game", number=n), 1 + n) for n in range(1, GAMES + 1)],
        Column(text("column.notes"), lambda entry: " ".join(entry.notes.values())),
        Column(text("contest.percent"), percent),
    ]


def load_contest(folder: Path) -> tuple[list[RankingRow], int]:
    """Return the entries of an earlier contest, best first, and its seed."""
    data = read_run(folder, "contest")
    try:
        return [RankingRow.from_data(entry) for entry in data["entries"]], data["seed"]
    except (LookupError, TypeError):
        raise Problem("not_a_run", file=folder) from None
