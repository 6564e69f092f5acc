"""Make the pictures in docs/images. With a folder as argument: every screen, in both themes.

python -m tools.screenshots [FOLDER]        (Linux, with Xvfb and ImageMagick)
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import texts
from common.texts import LANGUAGES
from common.theme import THEMES
from course.contest.race_screen import RaceScreen
from gui.screens.loading import LoadingScreen
from gui.screens.positions import PositionsScreen
from gui.window import Window
from tools.display import display
from tools.guide_reader import follow_guide, students_window
from tools.tour import open_window, press, tour

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
IN_DOCS = ["classic", "lab", "inspector-live", "race", "marks", "desk", "defence"]
IN_GUIDE = {"still_picture": "", "side": "aaaa dddd a dd ssssssss"}  # with the keys to press


def shoot(window: Window, path: Path) -> None:
    """Let the window draw itself, without letting the game's clock run."""
    for screen in window.screens:
        if hasattr(screen, "clock"):
            screen.clock.stop()
    if isinstance(window.top, (LoadingScreen, RaceScreen)):
        window.top.on_cover()
    window.root.update()
    window.root.update()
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
    convert = Path(str(shutil.which("import"))).with_name("convert")
    files = sorted(map(str, scratch.glob("frame*.png")))
    subprocess.run([convert, "-delay", "110", *files, "-layers", "Optimize", path], check=True)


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
                window.close()


if __name__ == "__main__":
    if not (shutil.which("Xvfb") and shutil.which("import")):
        sys.exit("This needs Xvfb and ImageMagick: sudo apt install xvfb imagemagick")
    with display():
        main(Path(sys.argv[1]) if sys.argv[1:] else None)
