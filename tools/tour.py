"""A walk through every screen. The screenshots are taken along it, and a test checks its text."""

from __future__ import annotations

import json
import re
import time
from itertools import combinations, repeat
from pathlib import Path
from typing import Any, Iterator

import course.table  # noqa: F401  (it adds the course's screens)
from common.saved import scores
from common.saved.settings import Settings
from common.saved.store import Store
from common.texts import explain
from course.assignment.starter import player_starter, starter_text
from course.contest.player_main import position_of
from course.contest.ranking_screen import PodiumScreen
from course.gradebook.defence import SEED_FILE, SEED_FORMAT
from course.gradebook.grades import part_field
from course.gradebook.marking_screens import change_assignment
from course.lab.document import Draft, write_draft
from course.lab.lab_screen import LabScreen
from course.lab.student_game import LabPlay, step_through_case, step_through_choice
from course.submissions.class_screens import Table
from engine import InitGame
from engine.computer.player import STRENGTHS, ComputerPlayer
from engine.matches.match import Setup
from engine.modern_game import ModernGame
from engine.problem import Problem
from gui.app import App
from gui.dialogs import Message
from gui.game.play_screen import PlayScreen
from gui.input.keyboard import Key
from gui.screens.keys import KeysScreen
from gui.screens.loading import LoadingScreen
from gui.screens.positions import PositionsScreen
from gui.screens.settings import SettingsScreen
from gui.widgets.buttons import MAIN
from gui.window import Screen, Window
from tools.made_up_class import made_up_contest, made_up_course, solution

STUDENT = {
    "Update": """picture = copy_grid(game.board)
    for x, y in cells(game.now_block):
        if x >= 0:
            picture[x][y] = "#"
    return picture""",
    "BlockMove": """moved = game.now_block
    moved.y += dy
    print("y =", moved.y)
    if not is_blocked(game.board, moved):
        game.now_block = moved""",
    "BlockRotate": """turned = copy_grid(game.now_block)""",
}


def open_window(folder: Path, language: str = "en", theme: str = "dark") -> Window:
    window = App(Store(folder), Settings(language=language, theme=theme, muted=True)).window
    window.go_to_menu()
    window.root.update()
    return window


def press(window: Window, *names: str) -> None:
    for name in names:
        window.top.on_key(Key(name))


def misfits(window: Window) -> list[str]:
    """Return what does not fit on the top screen: text, widgets, a table, or buttons."""
    screen, canvas, found = window.top, window.top.canvas, []
    window.root.update_idletasks()
    for item in canvas.find_all():
        if str(canvas.type(item)) == "text" and len(words := canvas.itemcget(item, "text")) > 2:
            box, pixels = canvas.extent(item), -int(canvas.itemcget(item, "font").split()[-2])
            is_inside = box.right <= screen.width and box.bottom <= screen.height
            if not is_inside or min(box.left, box.top) < -2 or pixels < 12 * canvas.zoom:
                found.append(words)
    widgets = [each for each in canvas.winfo_children() if each.winfo_manager()]
    for one, other in combinations(widgets, 2):
        across = -other.winfo_width() < other.winfo_x() - one.winfo_x() < one.winfo_width()
        down = -other.winfo_height() < other.winfo_y() - one.winfo_y() < one.winfo_height()
        found += [f"{one} overlaps {other}"] if across and down else []
    for table in [each for each in widgets if isinstance(each, Table)]:
        widths = [int(table.tree.column(name, "width")) for name in table.tree["columns"]]
        found += ["the table"] if sum(widths) > table.winfo_width() else []
    return found + uneven_buttons(screen)


def uneven_buttons(screen: Screen) -> list[str]:
    """Return the buttons of a course screen that break its rules: one size, and one main action."""
    if not type(screen).__module__.startswith("course.") or isinstance(screen, PlayScreen):
        return []
    canvas, buttons = screen.canvas, screen.buttons.items
    size = str(canvas.font(screen.button_size)[1])
    fonts = {each.words: canvas.itemcget(each.label, "font") for each in buttons if each.label}
    main = [each.words for each in buttons if each.look == MAIN]
    return [words for words in fonts if fonts[words].split()[-2] != size] + main[1:]


def mid_game(window: Window, setup: Setup, blocks: int = 31) -> PlayScreen:
    """Return a game that a careless computer has played for a while, with its clock stopped."""
    screen: PlayScreen = window.start_game(setup)
    screen.clock.stop()
    screen.clock.now = 83_400
    screen.countdown.skip()
    for player, game in enumerate(screen.match.games):
        computer = ComputerPlayer(STRENGTHS["easy"], seed=player)
        while screen.match.locks[player] < blocks and not screen.match.is_over:
            screen.apply_input((player,), computer.next_key(game))
        for key in "csssss":
            screen.apply_input((player,), key)
    screen.redraw()
    return screen


def lose(screen: PlayScreen) -> None:
    screen.countdown.skip()
    while not screen.match.is_over:
        screen.apply_input((0,), " ")
    screen.show_result()


def games(window: Window) -> Iterator[str]:
    screen = mid_game(window, Setup("classic", seed=12), 29)
    yield "classic"
    screen.toggle_inspector()
    for key in "waaaaas":
        screen.apply_input((0,), key)
    screen.paint()
    yield "inspector-live"
    press(window, "p", "Next")
    yield "inspector-frozen"
    press(window, "p")
    screen.toggle_inspector()
    screen.pause()
    yield "pause"
    window.toggle_help()
    yield "help"
    press(window, "Escape", "Escape")
    lose(screen)
    yield "result"
    press(window, "n")
    yield "name"
    press(window, "Escape")
    press(window, "F3", "p", "End", "Left")
    yield "replay"
    for mode in ("mini", "modern", "sprint", "demo", "modern-demo"):
        window.go_to_menu()
        mid_game(window, Setup(mode, seed=3), 9 if mode == "mini" else 24)
        yield mode


def duels(window: Window) -> Iterator[str]:
    window.open("duel_setup", "easy")
    yield "duel-setup"
    window.go_to_menu()
    window.start_game(Setup("duel", seed=2)).clock.catch_up()
    yield "countdown"
    for mode in ("modern-duel", "duel"):
        window.go_to_menu()
        screen = mid_game(window, Setup(mode, seed=2), 14)
        if isinstance(screen.match.games[1], ModernGame):
            screen.match.games[1].incoming = (4,)
            screen.paint()
        yield mode
        window.toggle_help()
        yield f"help-{mode}"
        window.pop()
    screen.toggle_inspector()
    yield "inspector-duel"
    screen.toggle_inspector()
    lose(screen)
    yield "duel-result"
    press(window, "F3", "p", "End")
    yield "duel-replay"


def inspector(window: Window) -> Iterator[str]:
    stops = {
        "wall": ["a", *["F8"] * 5],
        "refused_turn": ["w", *["F8"] * 45],
        "gap": ["s", *["F8"] * 10],
        "kick": ["w", *["F8"] * 12],
        "t_spin": [],
    }
    for name, keys in stops.items():
        window.go_to_menu()
        positions = PositionsScreen(window)
        window.push(positions)
        if name == "wall":
            yield "positions"
        positions.open_ready(name)
        press(window, *keys)
        yield f"step-{name}"
    press(window, "w", "F5", "space")
    yield "t-spin"
    window.go_to_menu()
    window.change_setting("text_size", 27)
    window.open("positions").open_ready("gap")
    yield "step-large-rest"
    press(window, "s", *["F8"] * 10)
    yield "step-large"
    window.change_setting("text_size", 17)
    window.go_to_menu()
    window.open("positions").edit()
    yield "position-editor"


def guide(window: Window) -> Iterator[str]:
    screen = window.open("guide")
    yield "guide-start"
    screen.go_to("guide/04-Update")
    yield "guide"
    screen.field.insert(0, "copy_grid")
    screen.list_box.step(+1)
    yield "guide-search"
    screen.follow("source:engine/classic.py")
    yield "source"


def student_file(path: Path) -> Path:
    """Write a starter in which one function is right and two are wrong."""
    source = starter_text()
    for code in STUDENT.values():
        source = re.sub(r"(?m)pass  #.*", code, source, count=1)
    path.write_text(source, encoding="utf-8")
    return path


def wait_for_report(screen: LabScreen) -> None:
    while screen.session.check:
        time.sleep(0.02)
        screen.poll()


def lab(window: Window) -> Iterator[str]:
    screen = window.open("lab")
    yield "lab-welcome"
    path = student_file(Path(window.store.folder, "my_tetris.py"))
    screen.files.open(str(path))
    wait_for_report(screen)
    screen.choose("BlockMove")
    screen.editor.text.yview("scroll", 14, "units")
    yield "lab"
    screen.choose("BlockRotate")
    yield "lab-error"
    step_through_case(window, path, "BlockRotate")  # the real Lab does these two in another process
    yield "lab-step"
    window.push(LabPlay(window, path, Setup(seed=1)))
    press(window, "w")
    yield "lab-fault"
    window.go_to_menu()
    work = path.read_text("utf-8").replace("def BlockMove", "# TODO\ndef BlockMove")
    write_draft(window.store, path, "tour", Draft(work, None, "2026-10-08 14:05"))
    screen = window.open("lab")
    wait_for_report(screen)
    yield "lab-offer"
    screen.offer_draft()
    yield "lab-draft"


def hand_in(window: Window) -> Iterator[str]:
    folder = Path(window.store.folder)
    (folder / "scores.py").write_text(
        'def best():\n    return open("best.txt").read(), "pop.wav"\n'
    )
    (folder / "best.txt").write_text("7")
    screen = window.open("lab")
    screen.files.open(str(folder / "my_game.py"), "import scores\n" + solution())
    screen.editor.go_to(screen.editor.def_lines("BlockDown")[0])
    press(window, "F7")
    yield "flowchart"
    press(window, "Escape")
    screen.hand_in()
    yield "project-offer"
    (folder / "my_game" / "art").mkdir(parents=True)
    for name in ("red.png", "blue.png"):
        (folder / "my_game" / "art" / name).touch()
    press(window, "Return")
    while isinstance(window.top, LoadingScreen):
        window.root.update()
    yield "hand-in"


def wait_for_questions(window: Window) -> Any:
    screen: Any = window.top
    while screen.work:
        time.sleep(0.02)
        screen.poll()
    return screen


def practice(window: Window) -> Iterator[str]:
    screen = window.open("lab")
    screen.files.open(str(Path(window.store.folder, "finished.py")), solution())
    wait_for_report(screen)
    yield "lab-passed"
    screen.practise("Update")
    yield "practice-making"
    wait_for_questions(window)
    press(window, "F3")
    yield "practice"
    press(window, *["Return", "F3"] * 2)
    yield "practice-result"


def own_program(window: Window) -> Iterator[str]:
    folder = Path(window.store.folder)
    own = "\n\ndef fall(game):\n    BlockDown(game)\n    print(scores.best([]))\n\n\n"
    own += 'if __name__ == "__main__":\n    game = InitGame(3)\n'
    own += '    GetPlayerInput(game, " ")\n    fall(game)\n'
    (folder / "scores.py").write_text("def best(table):\n    return table[0]\n")
    screen = window.open("lab")
    screen.files.open(
        str(folder / "game.py"), "import scores\n" + solution().partition("if __name__")[0] + own
    )
    wait_for_report(screen)
    screen.editor.go_to(line := screen.editor.def_lines("fall")[0])
    screen.editor.set_breakpoints([line + 1])
    screen.replace()
    yield "lab-files"
    press(window, "F5")
    while window.top is screen:
        screen.poll()
    press(window, "F7", *["F8"] * 3)
    yield "debug"
    press(window, "F5")
    while screen.session.program:
        screen.poll()
    yield "lab-crash"
    screen.runs.show_crash(screen.session.crash)
    yield "debug-crash"


def teacher(window: Window) -> Iterator[str]:
    window.open("student")
    yield "student"
    window.open("teacher")
    yield "teacher"
    press(window, "Return")
    yield "assignment"
    press(window, "F4")
    page: Any = window.top
    page.add_ready("ColumnHeight")
    yield "own-functions"
    page.fill_editor("", "")
    press(window, "Escape")
    press(window, "F6")
    yield "assignment-terms"
    press(window, "Escape", "Down", "Return")
    form: Any = window.top
    yield "mark-form"
    form.paths.update(made_up_course(Path(window.store.folder, "class")))
    press(window, "F5")
    while isinstance(window.top, LoadingScreen):
        window.root.update()
    if isinstance(window.top, Message):
        window.pop()
    table: Any = window.top
    (table.book.folder / SEED_FILE).write_text(json.dumps({**SEED_FORMAT, "secret": ""}))
    report, defence = map(part_field, table.book.assignment.by_hand)
    table.book.enter(
        [(row, {report: 21 + n, defence: 17}) for n, row in enumerate(table.book.rows[:4])]
    )
    window.enter_top()
    yield "marks"
    press(window, "Down", "Return")
    yield "desk"
    press(window, "F10")
    wait_for_questions(window)
    for name in ("defence-predict", "defence-trace", "defence-more", "defence", "defence-repair"):
        yield name
        press(window, "Next")
    press(window, "Prior", "F3")
    yield "defence-answer"
    press(window, "Escape", "Escape", "End", "Return", "F3")
    mending: Any = window.top
    while not mending.report:
        window.root.update()
    yield "mend"
    press(window, "Escape")
    yield "desk-doubt"
    desk: Any = window.top
    desk.give()
    yield "desk-whose"
    press(window, "Escape", "Escape", "ctrl+z")
    yield "undo"
    press(window, "Escape")
    change_assignment(window, table.book)
    form = window.top
    form.typed["points 0"].set("40")
    yield "assignment-change"
    press(window, "F5")
    yield "scale-marks"


def contest(window: Window) -> Iterator[str]:
    folder = Path(window.store.folder)
    lab = window.open("lab")
    lab.files.open(str(folder / "my_player.py"), player_starter())
    wait_for_report(lab)
    yield "lab-player"
    step_through_choice(window, folder / "my_player.py", position_of(InitGame(1), 1))
    press(window, *["F8"] * 20)
    yield "player-step"
    window.pop()
    window.open("file_game", Setup("demo", 1), [folder / "my_player.py"])
    yield "player-demo"
    window.pop()
    window.open("contest")
    yield "contest-form"
    race = window.open("race", made_up_contest(folder / "contest", 24))
    yield "race-start"
    race.countdown = 0
    race.run(70_700)
    race.redraw()
    yield "race"
    race.enlarge(race.order[0])
    yield "race-enlarged"
    podium = PodiumScreen(window, race.folder, race.entries)
    podium.frame = 150
    window.push(podium)
    yield "podium"
    press(window, "t")
    yield "ranking"


def menus(window: Window) -> Iterator[str]:
    window.push(SettingsScreen(window))
    yield "settings"
    window.push(KeysScreen(window))
    press(window, "Return", "d")
    yield "keys"
    for score, name in [(41, ""), (112, "Player 1")]:
        numbers = {"score": score, "lines": score * 2 // 3, "level": 2, "ms": 1}
        scores.add_result(window.store, "classic", {**numbers, "date": "2026-12-25", "name": name})
    window.go_to_menu()
    window.notify(
        explain(Problem("damaged_data", file="scores.json", kept="scores.damaged-1.json"))
    )
    window.push(
        Message(window, "error.problem", explain(Problem("full_row", file="board.txt", line=3)))
    )
    yield "trouble"
    window.notice.place_forget()
    press(window, "Escape")
    yield "menu"
    window.open("records")
    yield "records"
    window.pop()
    window.open("seed")
    yield "seed"
    window.pop()
    window.open("loading", (0.4 for _ in repeat(None)), print)
    yield "loading"
    window.pop()


def tour(window: Window) -> Iterator[str]:
    """Yield a name whenever a screen is ready to be looked at."""
    yield "first-menu"
    for part in (
        games,
        duels,
        inspector,
        guide,
        lab,
        own_program,
        hand_in,
        practice,
        teacher,
        contest,
        menus,
    ):
        window.go_to_menu()
        for name in part(window):
            window.root.update_idletasks()
            yield name
