"""The sound effects, made from sine waves.

Try: change the notes of "clear1". A note is a number of semitones above the A of 440 Hz.
"""

from __future__ import annotations

import math
import struct
from typing import NamedTuple

RATE = 22050  # samples a second
FADE_IN = 0.005  # seconds; a wave that starts or stops abruptly clicks


class Effect(NamedTuple):
    """A few notes, played one after another."""

    importance: int  # a sound never cuts off a more important one
    volume: float
    note_seconds: float
    notes: tuple[int, ...]

    @property
    def seconds(self) -> float:
        return self.note_seconds * len(self.notes)


EFFECTS = {
    "move": Effect(1, 0.07, 0.03, (-2,)),
    "turn": Effect(1, 0.09, 0.03, (3, 10)),
    "hold": Effect(1, 0.10, 0.04, (7, 0)),
    "lock": Effect(2, 0.22, 0.07, (-17,)),
    "drop": Effect(2, 0.28, 0.04, (-12, -22)),
    "danger": Effect(3, 0.18, 0.09, (-6, -7, -6)),
    "clear1": Effect(4, 0.18, 0.08, (3, 7)),
    "clear2": Effect(5, 0.19, 0.08, (3, 7, 10)),
    "clear3": Effect(6, 0.20, 0.08, (3, 7, 10, 15)),
    "incoming": Effect(7, 0.26, 0.08, (-12, -15, -18)),
    "special": Effect(8, 0.20, 0.06, (10, 14, 17, 22)),  # a T-spin or a combo
    "clear4": Effect(9, 0.22, 0.07, (3, 7, 10, 15, 19, 22, 27)),
    "level": Effect(10, 0.20, 0.10, (10, 15, 10, 15, 22)),
    "count": Effect(11, 0.16, 0.10, (3,)),
    "go": Effect(12, 0.18, 0.16, (15,)),
    "end": Effect(13, 0.22, 0.14, (3, -2, -6, -9)),
    "goal": Effect(14, 0.22, 0.10, (3, 10, 15, 19, 15)),
    "cheer": Effect(15, 0.22, 0.10, (10, 10, 15, 19, 22, 27, 27)),  # a record, or a duel won
}


def note(semitones: int, seconds: float, volume: float) -> list[int]:
    """Return a tone with a little of its octave, that swells quickly and dies away to nothing."""
    count = round(seconds * RATE)
    turn = 2 * math.pi * 440 * 2 ** (semitones / 12) / RATE
    samples = []
    for n in range(count):
        loudness = min(1, n / (FADE_IN * RATE)) * (1 - n / count) ** 2
        wave = 0.8 * math.sin(turn * n) + 0.2 * math.sin(2 * turn * n)
        samples.append(round(32767 * volume * loudness * wave))
    return samples


def wav_bytes(effect: Effect) -> bytes:
    """Return a WAV file: one channel of 16 bits."""
    samples = []
    for semitones in effect.notes:
        samples += note(semitones, effect.note_seconds, effect.volume)
    data = struct.pack(f"<{len(samples)}h", *samples)
    layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16)
    body = b"WAVE" + layout + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body
