"""Show the Markdown files of docs/ in the window. Read guide_screen.py first.

guide_screen.py  the screens for the guide and for the program's own source
pages.py         which pages there are, their links, and searching them
markdown.py      turning a file into blocks, spans and lines
page_view.py     drawing the blocks, and following their links

docs/development.md says how to write a page.
"""
