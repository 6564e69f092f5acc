"""What the inspector records: every line that a move runs. Read trace.py first."""
