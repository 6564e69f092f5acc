"""The screens that show a running game. Read play_screen.py first, then clock.py."""
