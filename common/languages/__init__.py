"""The game's texts. English and Chinese are Python files, so that every kind of exe has them.

A further language is a text file here, such as zh_TW.txt, with the lines of en.py translated.
"""
