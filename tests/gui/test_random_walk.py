"""A seeded walk through the real window, beside a model of what a player expects.

The walk uses keys and buttons only. The model has a plain engine game, the results that were
earned, and the game that was last left. After every step the window must agree with it.
"""

from random import Random

import pytest
from folders import FOLDERS
from helpers import COUNTDOWN_MS, TESTS

from engine.board import filled_cells
from engine.matches.match import HUMAN, TICK, Setup, play, start, summary

STEPS = 250
GAME_KEYS = ["a", "d", "w", "s", "space", "Left", "Right", "Up", "Down", "Return", "c", "z"]
WAY_OUT = {"PauseDialog": "Leave the game", "PlayScreen": "p", "DuelScreen": "p", "DemoScreen": "p"}
WAY_OUT["LabPlay"] = "p"
GAMES = ("PlayScreen", "DuelScreen", "DemoScreen", "LabPlay")
SCREENS = {*GAMES, "MenuScreen", "PauseDialog", "SoloResult", "DuelResult", "DuelSetup"}
SCREENS |= {"MatchSteps", "ReplayScreen", "HelpScreen", "SettingsScreen", "KeysScreen", "LabScreen"}
SCREENS |= {"GuideScreen", "PositionEditor", "RecordsScreen", "Question"}


def replayed(match, inputs):
    plain = start(match.setup)
    for move in inputs:
        play(plain, move)
    return plain


class Round:
    """One game, from its start or its continuation until it is restarted or left."""

    def __init__(self, screen, is_keepable, is_continued=False):
        self.screen, self.is_keepable, self.is_continued = screen, is_keepable, is_continued
        self.plain = replayed(screen.match, screen.match.inputs)
        self.is_practice = screen.match.is_practice
        self.has_ended = False

    def is_worth_keeping(self):
        has_keys = any(move.key != TICK for move in self.plain.inputs)
        return self.is_keepable and not self.plain.is_over and (has_keys or self.is_continued)


class Player:
    def __init__(self, window, seed, can_save, folder):
        self.window, self.rng, self.can_save, self.folder = window, Random(seed), can_save, folder
        self.round = None
        self.kept = None  # the plain game that Continue should bring back
        self.scores = {}
        self.winners = []  # of each round of the duel on the screen
        self.seen, self.decks = set(), {}

    def step(self):
        name = self.window.name
        kind = "game" if name in GAMES else "result" if name.endswith("Result") else name
        actions = getattr(self, f"on_{kind}", self.on_other)()
        deck = self.decks.setdefault(kind, [])  # dealt like cards, so that each action comes up
        if not deck:
            deck += [each for each, count in actions.items() for _ in range(count)]
            self.rng.shuffle(deck)
        action = deck.pop()
        print(name, action)  # pytest shows the walk when it fails
        if isinstance(action, str):
            self.do(action)
        elif isinstance(action, tuple):
            for each in action:
                self.do(each)
        else:
            action()
        self.check()

    def do(self, action):
        """Press a key, or click the button with these words."""
        before, screen = self.window.name, self.window.top
        is_restart = action == "r" and before in ("PauseDialog", "SoloResult", "DuelResult")
        if action == "wait":
            self.wait(COUNTDOWN_MS + 1000)
        elif action in self.window.buttons():
            self.window.click(action)
            if "This one" in self.window.buttons():
                self.window.click("This one")
        else:
            self.window.tap(action)
        if is_restart:
            self.give_up()
            self.round = Round(self.round.screen, self.round.is_keepable)
            assert self.round.plain.inputs == []
        if before == "MatchSteps" and self.window.name != before and self.round:
            self.come_back_from_stepping(screen.walk.has_new_move)
        self.follow()

    def wait(self, ms=None):
        self.window.wait(ms or self.rng.choice([100, 700, 3000]), step=100)
        self.follow()

    # What can be done on each screen, and how often.

    def on_MenuScreen(self):
        actions = dict.fromkeys(["Classic", "Mini", "Sprint", "Watch the computer"], 1)
        actions.update({"Modern": 3, "Two players": 3, "Play the computer": 1})
        actions.update({"Settings": 1, "Help": 1, self.reopen: 1, self.carry_on: 6})
        actions.update({self.open_position: 2, self.open_replay: 1, self.draw_a_position: 1})
        return {**actions, self.play_in_lab: 1, self.read_the_guide: 1}

    def on_DuelSetup(self):
        return {"Start": 2, ("Rules", "Start"): 1, self.let_computers_play: 1}

    def on_game(self):
        actions = {self.play_keys: 6, self.wait: 2, "p": 3, ("r", "r"): 2, ("Escape", "r"): 1}
        actions.update({"F1": 1, "F2": 1, "F5": 3, "Tab": 1, self.lose_focus: 1, self.crash: 2})
        return {**actions, self.lose: 5, self.reopen: 1, self.go_to_menu: 3, self.rewind_twice: 2}

    def on_PauseDialog(self):
        return {"p": 3, "r": 2, "F2": 1, "F5": 1, "Settings": 1, "Help": 1, "Leave the game": 3}

    def on_result(self):
        return {
            "r": 3,
            "Escape": 2,
            "F2": 1,
            "F3": 1,
            "space": 1,
            self.lose_again: 4,
            self.give_a_name: 3,
        }

    def on_MatchSteps(self):
        actions = {self.step_back: 2, "BackSpace": 1, ("a", "F8", "F7"): 1, ("F4", "F9"): 1}
        return {**actions, "F5": 4, "F2": 1, "Escape": 1}

    def on_ReplayScreen(self):
        return {self.wait: 1, "End": 1, "Left": 1, "F5": 1, "F2": 1, "Escape": 4}

    def on_SettingsScreen(self):
        return {("Down", "Right", "Change the keys…"): 1, "Escape": 1}

    def on_other(self):
        return {"Escape": 3, "Tab": 1, "g": 1, self.go_to_menu: 1}

    # Actions of more than one key.

    def let_computers_play(self):
        for side in ("left", "right"):
            while self.window.top.choices[side] != "hard":
                self.do(f"{side.title()} player")
        for action in ("Start", "wait", "p", "Leave the game"):
            self.do(action)
        self.window.real.remembered.clear()

    def give_a_name(self):
        if "Enter your name" in self.window.buttons():
            for key in ["n", "r", "Return"]:
                self.do(key)

    def play_keys(self):
        for key in self.rng.choices(GAME_KEYS, k=self.rng.randint(1, 12)):
            if self.window.name in GAMES:
                self.do(key)
        self.wait(800 if self.round.plain.is_over else 100)

    def lose(self):
        if self.keys_of_a_person():
            self.pass_countdown()
            for _ in range(100):
                if not self.round.plain.is_over:
                    self.do("space")
            assert self.round.plain.is_over, "the game does not answer its keys"
            self.wait(800)

    def step_back(self):
        walk = self.window.top.walk
        goal = max(0, walk.done - self.rng.randint(1, 3))
        for _ in range(60):
            if walk.done > goal or walk.step:
                self.window.tap("F6")

    def take_back(self, count):
        """Step back over whole inputs. F6 goes line by line, so this skips the painting."""
        walk = self.window.top.walk
        walk.rest(max(0, walk.done - count))

    def lose_again(self):
        self.do(self.rng.choice(["F2", "F5"]))
        self.take_back(self.rng.randint(1, 3))
        self.do("F5")
        if self.window.name in GAMES:
            self.lose()

    def rewind_twice(self):
        for count in (6, 0):
            self.play_keys()
            if self.window.name in GAMES:
                self.do("F5")
                self.take_back(count)
                self.do("F5")

    def close_a_frozen_view(self):
        """A pause in the live view only freezes it. Closing the view then shows the usual pause."""
        if self.window.name in GAMES and self.window.top.is_frozen:
            self.do("F2")
            assert self.window.name == "PauseDialog"

    def lose_focus(self):
        self.window.lose_focus()
        self.follow()

    def go_to_menu(self):
        for _ in range(12):
            self.close_a_frozen_view()
            if self.window.name in GAMES and self.round.plain.is_over:
                self.wait(800)
            if self.window.name != "MenuScreen":
                self.do(WAY_OUT.get(self.window.name, "Escape"))
        assert self.window.name == "MenuScreen", "the menu cannot be reached"

    def carry_on(self):
        if not self.kept:
            return
        self.window.click("Continue")
        self.window.finish_loading()
        match = self.window.top.match
        assert (match.setup, match.inputs) == (self.kept.setup, self.kept.inputs), "the kept game"
        self.round, self.kept = Round(self.window.top, True, is_continued=True), None
        if self.can_save:
            assert not self.window.another_window_can_continue(), "two windows have one game"

    def open_position(self):
        self.window.click("Positions")
        self.window.tap(*["Down"] * self.rng.randrange(8), "Return")
        self.round = Round(self.window.real.screens[-2], is_keepable=False)

    def read_the_guide(self):
        for action in ["Do the assignment", "Return", "Right", "F3", "F3", *["Escape"] * 3]:
            self.do(action)
        assert self.window.name == "MenuScreen"

    def draw_a_position(self):
        for action in ["Seed 7", "Return", "Positions", "e", "F2", "a", *["Escape"] * 3]:
            self.do(action)

    def open_replay(self):
        self.window.choose_file(TESTS / "fixtures" / "version1" / "replay-mini.json")
        self.do("Records")
        self.do("Open a replay file…")

    def play_in_lab(self):
        from course.lab.student_game import LabPlay

        path = self.folder / "mine.py"
        path.write_text("def Update(game):\n    pass\n")
        self.window.choose_file(path)
        self.window.go("Do the assignment", "2. Write in the Lab")
        self.window.top.files.open_file()
        self.follow()
        self.window.real.push(LabPlay(self.window.real, path, Setup()))  # as Play's process does
        self.follow()

    def reopen(self, is_crash=False):
        self.window.reopen(is_crash)
        self.follow()
        if not self.can_save:
            self.kept, self.scores = None, {}

    def crash(self):
        """The power fails during a pause."""
        self.play_keys()
        self.do("p")
        self.reopen(is_crash=True)

    # The model follows the window.

    def come_back_from_stepping(self, has_moved):
        """The player chose where to go on from. The board must be what those inputs give."""
        now, match = self.round, self.round.screen.match
        if self.window.name not in ("ReplayScreen", "GuideScreen"):
            now.is_practice = now.is_practice or has_moved or match.inputs != now.plain.inputs
            now.plain = replayed(match, match.inputs)

    def give_up(self):
        """A restart keeps a score that has already beaten the record."""
        now, game = self.round, self.round.plain.games[0]
        earlier = self.scores.get(now.plain.setup.mode)
        if earlier and not (now.has_ended or now.is_practice) and game.score > max(earlier):
            earlier.append(game.score)

    def follow(self):
        window, now = self.window, self.round
        window.finish_loading()
        self.seen.add(window.name)
        if now and now.screen not in window.real.screens:
            self.kept = now.plain if now.is_worth_keeping() else self.kept
            self.round, self.winners = None, []
        if not self.round and window.name in GAMES:
            match = window.top.match
            is_own_game = window.name in ("PlayScreen", "DuelScreen")
            self.round = Round(window.top, is_own_game and HUMAN in match.setup.seats)
        if self.round:
            self.follow_inputs(self.round)

    def follow_inputs(self, now):
        inputs, done = now.screen.match.inputs, len(now.plain.inputs)
        assert inputs[:done] == now.plain.inputs
        for move in inputs[done:]:
            play(now.plain, move)
        if now.plain.is_over and now.plain.mode.players == 2:
            self.winners[len(self.winners) - now.has_ended :] = [now.plain.winner]
        elif now.plain.is_over and not (now.has_ended or now.is_practice):
            game = now.plain.games[0]
            if game.score and game.lines >= (game.rules.goal or 0):
                self.scores.setdefault(now.plain.setup.mode, []).append(game.score)
        now.has_ended = now.has_ended or now.plain.is_over

    # What a player would notice.

    def check(self):
        self.close_a_frozen_view()
        window, now = self.window, self.round
        assert window.name != "Message", window.text()
        for mode in ("classic", "mini", "modern"):
            assert window.best_scores(mode) == sorted(self.scores.get(mode, []), reverse=True)
        if window.name == "MenuScreen":
            assert ("Continue" in window.buttons()) == bool(self.kept), "the kept game"
        if now:
            assert summary(now.screen.match) == summary(now.plain), "nobody played this board"
        if window.name == "DuelResult":
            assert now.screen.tally == [self.winners.count(0), self.winners.count(1)], "the tally"
        if window.name in GAMES and not now.plain.is_over:
            self.check_keys()
            self.check_picture()

    def keys_of_a_person(self):
        if self.window.name == "DemoScreen":
            return self.window.top.is_manual
        return self.round.plain.setup.seats[0] == HUMAN

    def pass_countdown(self):
        if self.window.name in GAMES and self.window.top.countdown.number:
            self.wait(COUNTDOWN_MS)

    def check_keys(self):
        if self.keys_of_a_person():
            self.pass_countdown()
            plain, key = self.round.plain, self.rng.choice("ad")
            count = len(plain.inputs)
            if not plain.is_over:
                self.do(key)
                answer = [(move.players, move.key) for move in plain.inputs[count:]]
                assert ((0,), key) in answer, "the game does not answer its keys"

    def check_picture(self):
        self.wait(200)  # a flash has gone, unless the computer has just cleared more rows
        plain = self.round.plain
        if self.window.name in GAMES and self.keys_of_a_person():
            picture = plain.rule_set.Update(plain.games[0])
            assert self.window.solid_cells() == set(filled_cells(picture))


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.slow
def test_the_window_does_what_a_player_expects(window, tmp_path, monkeypatch, folder):
    monkeypatch.setattr(
        "engine.matches.timeline.STRIDE", 4
    )  # so that short games have snapshots too
    FOLDERS[folder](tmp_path / "home", monkeypatch)
    window.use_seed(7)
    player = Player(window, f"walk in a {folder} folder", folder == "normal", tmp_path)
    for _ in range(STEPS):
        player.step()
    player.go_to_menu()
    assert player.seen >= SCREENS
