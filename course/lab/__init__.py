"""The Lab in the window, built on the checks in lab/. Read lab_screen.py first."""
