"""The teacher's screens. The game does not need them. Read teacher_screen.py first."""
