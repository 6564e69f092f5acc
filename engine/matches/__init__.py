"""What lies around a game: its mode, its inputs, an opponent, a replay. Read match.py first."""
