"""Parts that screens are made of. Read board_view.py first, then tiles.py and canvas.py."""
