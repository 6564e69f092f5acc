"""Show the Markdown files of docs/ in the window. Read guide_screen.py first.

guide_screen.py   the screen, with the contents and a page
pages.py          which pages there are, their links, and searching them
markdown.py       turning a file into blocks
page_view.py      drawing the blocks, in the widget of styled_text.py
source_screen.py  reading the program's own source

docs/development.md says how to write a page.
"""
