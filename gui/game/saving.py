"""What a game leaves on the disk: a best score, a game to continue, and the --record file."""

from __future__ import annotations

import os

from common.replay_files import save_replay
from common.saved import scores
from common.saved.unfinished import SavedGame
from engine.matches.match import HUMAN, TICK, Match
from engine.problem import Problem
from gui.window import Window

WORTH_ASKING_MS = 30_000


def has_keys(match: Match) -> bool:
    return any(move.key != TICK for move in match.inputs)


class GameSaver:
    """Which files one screen's games go into, and what has been written so far."""

    def __init__(
        self,
        window: Window,
        can_continue: bool = True,  # False: it never replaces the unfinished game
        has_replay: bool = True,  # False: its inputs alone could not play it again
        is_continued: bool = False,
    ) -> None:
        self.window, self.can_continue, self.has_replay = window, can_continue, has_replay
        self.is_continued = is_continued
        self.result_id = ""  # of the entry in the records that the latest end has earned
        self.saved: tuple[Match, int] | None = None  # the match last saved, and its input count

    def save(self, match: Match) -> None:
        """Save a running game, in case the program dies."""
        if self.saved and self.saved[0] is match and self.saved[1] == len(match.inputs):
            return
        self.saved = (match, len(match.inputs))
        if self.is_worth_continuing(match):
            self.window.unfinished.save(match)
        self.write_recording(match)
        self.window.show_warnings()

    def finish(self, match: Match) -> None:
        self.result_id = scores.record_game(self.window.store, match)
        self.discard()
        self.save(match)

    def give_up(self, match: Match) -> None:
        """End a game early, for a restart. If it has already beaten the record, that stands."""
        if not match.is_over and scores.beats_the_record(self.window.store, match):
            scores.record_game(self.window.store, match)
        self.discard()

    def rival(self, match: Match) -> SavedGame | None:
        """Return the kept game if leaving this one would replace it, and it is the greater loss."""
        kept = self.window.unfinished.saved_game() if self.is_worth_continuing(match) else None
        return kept if kept and kept.ms > max(match.ms, WORTH_ASKING_MS) else None

    def leave(self, match: Match) -> None:
        if self.is_worth_continuing(match):
            self.window.unfinished.leave(match)
        else:
            self.discard()

    def discard(self) -> None:
        self.is_continued = False
        self.window.unfinished.discard()

    def is_worth_continuing(self, match: Match) -> bool:
        """A game that no person has played must not replace one that a person has."""
        has_person = HUMAN in match.setup.seats and not match.mode.is_demo
        is_played = self.can_continue and has_person and has_keys(match)
        return not match.is_over and (is_played or self.is_continued)

    def write_recording(self, match: Match) -> None:
        """An empty game never replaces another recording."""
        path, is_empty = self.window.record_to, not (has_keys(match) or match.is_over)
        if path and self.has_replay and not (is_empty and os.path.exists(path)):
            try:
                save_replay(path, match)
            except Problem as problem:
                self.window.store.warn(problem)
