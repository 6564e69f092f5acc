"""The inspector: the live view (live.py) and the step view. Read step_screen.py first."""
