"""The guide: show the Markdown files of docs/ in the window. Read guide_screen.py first.

markdown.py turns a file into blocks, and page_view.py draws them. pages.py knows which pages there
are, and files.py where they are. docs/development.md says how to write a page.
"""
