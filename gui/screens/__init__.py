"""The menu and the pages that it opens. Read menu.py first; settings.py is a ttk form."""
