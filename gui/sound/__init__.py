"""Sound effects: choosing one, making its wave, playing it. Read speaker.py first."""
