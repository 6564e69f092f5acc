import io
import shutil
import struct
import sys
import time
import wave
from queue import SimpleQueue
from types import SimpleNamespace

import pytest
from helpers import lacking, send

from engine.matches.match import Setup, start
from gui.sound.speaker import Speaker, sound_for
from gui.sound.synth import EFFECTS, wav_bytes

pytestmark = pytest.mark.system

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="aplay is Linux's")


def frames(name):
    with wave.open(io.BytesIO(wav_bytes(EFFECTS[name]))) as file:
        return file.readframes(file.getnframes())


@pytest.mark.parametrize("name", EFFECTS)
def test_effects_are_short_soft_and_free_of_clicks(name):
    samples = [sample for (sample,) in struct.iter_unpack("<h", frames(name))]
    assert len(samples) < 22050
    assert 1000 < max(map(abs, samples)) < 10_000
    assert max(map(abs, samples[:2] + samples[-2:])) < 60


@pytest.mark.parametrize(
    ("mode", "board", "blocks", "keys", "sound"),
    [
        ("classic", [], "T", "j", None),
        ("classic", [], "T", "w", "turn"),
        ("classic", [], "T", "s" * 21, "lock"),
        ("classic", [], "T", " ", "drop"),
        ("modern", [], "T", "c", "hold"),
        ("classic", ["....#....."] * 14, "O", " ", "danger"),
        ("classic", ["#########."] * 3, "I", "wdddd ", "clear3"),
        ("modern", ["####..####"] * 5, "OO", "  ", "special"),
        ("duel", ["####..####"], "O", " ", "incoming"),
        ("classic", ["....#....."] * 19, "O", " ", "end"),
    ],
)
def test_the_most_important_sound_is_chosen(mode, board, blocks, keys, sound):
    match = start(Setup(mode, 1, board=tuple(board), blocks=blocks))
    assert sound_for(send(match, 0, keys), match.games) == sound


def test_a_small_sound_never_cuts_off_a_greater_one(monkeypatch):
    speaker, played = Speaker(), SimpleQueue()
    speaker.output = SimpleNamespace(requests=played)
    for now, name in [(1, "move"), (1.01, "clear4"), (1.2, "move"), (1.3, "end"), (3, "turn")]:
        monkeypatch.setattr("gui.sound.speaker.perf_counter", lambda now=now: now)
        speaker.play(name)
    assert [played.get() for _ in range(played.qsize())] == ["move", "clear4", "end", "turn"]


def test_muting_in_the_window(window, monkeypatch):
    heard = []
    monkeypatch.setattr(window.real.speaker, "play", heard.append)
    window.launch(blocks="T")
    window.tap("a", "m", "a", "w")
    window.wait(600)
    window.tap("space", "m", "a")
    assert heard == ["move", "turn", "drop"]


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    if not shutil.which("aplay"):
        lacking("sudo apt install alsa-utils")
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temp"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setattr("gui.sound.output.PLAYERS", ["no-such-player", "false", "aplay"])
    speaker = Speaker()
    yield speaker
    speaker.close()
    assert not speaker.output.thread.is_alive()
    assert all(process.returncode is not None for _, process in speaker.output.playing)
    assert list((tmp_path / "temp").iterdir()) == []


@on_linux
def test_the_real_aplay_gets_our_samples_after_other_players_fail(speaker, tmp_path):
    heard = tmp_path / "heard.raw"
    device = f'pcm.!default {{ type file; slave.pcm {{ type null }}; file "{heard}"; format raw }}'
    (tmp_path / "alsa.conf").write_text(device)
    for _ in range(100):
        speaker.play("lock")
        time.sleep(0.3)
        if heard.exists() and heard.stat().st_size >= len(frames("lock")):
            break
    assert heard.read_bytes().startswith(frames("lock"))


@on_linux
def test_with_no_device_it_is_silent_and_runs_on(speaker, tmp_path):
    (tmp_path / "alsa.conf").write_text("")
    for _ in range(5):
        speaker.play("move")
        time.sleep(0.1)
    assert speaker.output.thread.is_alive()
