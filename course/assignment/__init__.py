"""Define the assignment, and write the files that students get. Read functions.py first.

functions.py has one record for each checked function, and settings.py reads an assignment file.
starter.py and handout.py write the two files for students.
"""
