"""The command line: its options, and the commands that they choose. Read commands.py first."""
