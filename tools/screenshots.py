"""Make the pictures in docs/images. With a folder as argument: every screen, in both themes.

python -m tools.screenshots [FOLDER]        (Linux, with Xvfb and ImageMagick)
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from common import texts
from common.texts import LANGUAGES
from common.theme import THEMES
from course.contest.race_screen import RaceScreen
from engine.matches.match import Setup
from gui.screens.loading import LoadingScreen
from gui.screens.positions import PositionsScreen
from gui.window import Window
from tools.display import display
from tools.guide_reader import follow_guide, students_window
from tools.tour import open_window, press, tour

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
IN_DOCS = ["menu", "lab", "inspector-live", "race", "marks", "desk", "defence"]
IN_GUIDE = {"still_picture": "", "side": "aaaa dddd a dd ssssssss"}  # with the keys to press
PILE = ("..ZZSS....", "..TZZLLJJ.", "JTTTSLOOS.", "JJJSSZOOS.", "IIIISZZLL.")
MOVES = ["aaaa", "ddd", "wdddd", "wdddd", "aa"]


def shoot(window: Window, path: Path) -> None:
    """Let the window draw itself, without letting the game's clock run."""
    for screen in window.screens:
        if hasattr(screen, "clock"):
            screen.clock.stop()
    if isinstance(window.top, (LoadingScreen, RaceScreen)):
        window.top.cancel_timers()
    window.root.update()
    window.root.update()
    grab(window, path)


def grab(window: Window, path: Path) -> None:
    window.root.winfo_pointerx()  # a round trip, so that the display has drawn everything
    subprocess.run(["import", "-window", str(window.root.winfo_id()), f"PNG24:{path}"], check=True)


def animate(window: Window, scratch: Path, path: Path) -> None:
    """Step through a clear, into the helper that removes the rows."""
    window.go_to_menu()
    positions = PositionsScreen(window)
    window.push(positions)
    positions.open_ready("four_rows")
    frames = [["s", *["F8"] * 5], *[["F8"]] * 5, ["F7", "F8", "F8"], *[["F8"] * 5] * 4, ["F9"]]
    for number, keys in enumerate(frames):
        press(window, *keys)
        shoot(window, scratch / f"frame{number:02}.png")
    join_frames(scratch, path, "-delay", "110")


def animate_play(window: Window, scratch: Path, path: Path) -> None:
    """Press the keys of a few moves in the real game, on a clock that waits for each picture."""
    keys = [name for move in MOVES for name in [*move, "", "space", "", "", ""]] + [""] * 4
    window.go_to_menu()
    seconds = 0.0
    with patch("gui.game.clock.perf_counter", lambda: seconds):
        screen = window.start_game(Setup("modern", seed=3, board=PILE, blocks="OJISL"))
        screen.match.is_practice = False  # so that it looks like any other game
        screen.redraw()
        for number in range(3 * len(keys)):
            press(window, *([keys[number // 3]] if number % 3 == 0 else []))
            seconds += 0.04
            screen.clock.catch_up()
            window.root.update_idletasks()
            grab(window, scratch / f"frame{number:03}.png")
    join_frames(scratch, path, "-delay", "4", "-resize", "64%", "+dither")


def join_frames(scratch: Path, path: Path, *options: str) -> None:
    convert = Path(str(shutil.which("import"))).with_name("convert")
    files = sorted(scratch.glob("frame*.png"))
    subprocess.run([convert, *options, *files, "-layers", "Optimize", path], check=True)
    for file in files:
        file.unlink()


def shoot_students_windows(language: str) -> None:
    """Run the guide's own code for the pictures of the window that it builds."""
    texts.use(language)
    for step in follow_guide():
        if step.claim.split()[-1] in IN_GUIDE:
            with students_window(step.source) as (root, _):
                for key in IN_GUIDE[step.claim.split()[-1]]:
                    root.event_generate("<KeyPress>", keysym=key.replace(" ", "space"))
                root.update()
                path = (
                    IMAGES.parent / "guide" / "images" / f"{step.claim.split()[-1]}-{language}.png"
                )
                command = ["import", "-window", str(root.winfo_id()), "-resize", "75%", "-strip"]
                subprocess.run([*command, f"PNG8:{path}"], check=True)


def main(folder: Path | None) -> None:
    (folder or IMAGES).mkdir(parents=True, exist_ok=True)
    for language in LANGUAGES:
        if not folder:
            shoot_students_windows(language)
        for theme in THEMES if folder else ["dark"]:
            with tempfile.TemporaryDirectory() as scratch:
                window = open_window(Path(scratch), language, theme)
                for name in tour(window):
                    if folder:
                        shoot(window, folder / f"{name}-{language}-{theme}.png")
                    elif name in IN_DOCS:
                        shoot(window, IMAGES / f"{name}-{language}.png")
                if not folder:
                    animate(window, Path(scratch), IMAGES / f"inspector-{language}.gif")
                    animate_play(window, Path(scratch), IMAGES / f"play-{language}.gif")
                window.close()


if __name__ == "__main__":
    if not (shutil.which("Xvfb") and shutil.which("import")):
        sys.exit("This needs Xvfb and ImageMagick: sudo apt install xvfb imagemagick")
    with display():
        main(Path(sys.argv[1]) if sys.argv[1:] else None)
