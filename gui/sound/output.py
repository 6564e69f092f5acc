"""Hand sounds to the system, in a thread of its own so that no key ever waits for one."""

from __future__ import annotations

import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from shutil import which
from subprocess import Popen
from tempfile import TemporaryDirectory

from common.launch import launch
from gui.sound.synth import EFFECTS, wav_bytes

PLAYERS = ["afplay"] if sys.platform == "darwin" else ["pw-play", "paplay", "aplay"]
MAX_AT_ONCE = 4


class Output:
    """A queue of sounds to play, and the thread that plays them."""

    def __init__(self) -> None:
        self.requests: SimpleQueue[str | None] = SimpleQueue()  # None means: stop
        self.players = list(PLAYERS)  # the first is the one in use
        self.playing: list[tuple[str, Popen[bytes]]] = []
        self.thread = threading.Thread(target=self.work, daemon=True)
        self.thread.start()

    def close(self) -> None:
        self.requests.put(None)
        self.thread.join(timeout=3)

    def work(self) -> None:
        self.players = [player for player in self.players if which(player)]
        with suppress(OSError), TemporaryDirectory(prefix="tetris-sound-") as folder:
            try:
                while name := self.requests.get():
                    path = Path(folder, f"{name}.wav")
                    if not path.exists():
                        path.write_bytes(wav_bytes(EFFECTS[name]))
                    self.play(path)
            finally:
                self.play(None)

    def play(self, path: Path | None) -> None:
        """Start a file or, with None, silence everything. No device just means no sound."""
        if sys.platform == "win32":
            import winsound

            flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
            with suppress(RuntimeError):
                winsound.PlaySound(str(path) if path else None, flags)
        elif path:
            self.run_player(path)
        else:
            for _, process in self.playing:
                process.kill()
                process.wait()

    def run_player(self, path: Path) -> None:
        failed = [player for player, process in self.playing if process.poll()]
        self.playing = [entry for entry in self.playing if entry[1].returncode is None]
        if len(self.players) > 1 and self.players[0] in failed:  # the last one may just be busy
            del self.players[0]
        if self.players and len(self.playing) < MAX_AT_ONCE:
            with suppress(OSError):
                self.playing.append((self.players[0], launch([self.players[0], str(path)])))
