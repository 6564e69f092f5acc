"""Everything that exists for teaching a course. Delete this folder, and the game still runs.

table.py lists the screens and commands that the course adds to the game. Each folder imports only
the folders above it in this list:

    support/       small tools: source files, web pages, spreadsheets, jobs, widgets
    assignment/    what the teacher sets: the checked functions, the starter, the hand-out
    hints/         choosing the hint for a student's mistake
    checker/       running a student's code in a child process, checking it, and its mark
    submissions/   a class's work: archives, rosters, whose file is whose, the folder of results
    contest/       the second assignment: students' computer players compete
    hand_in/       a student's own exe, their report with its flowcharts, and their zip
    questions/     questions about a student's own code, for practice and for the oral defence
    lab/           the editor in which a student writes, runs and debugs a program
    guide/         the reader for the guide in docs/
    gradebook/     marking a whole class, the marking desk, the totals, the uploads
"""

import os

from common import texts

texts.folders.append(os.path.join(os.path.dirname(__file__), "languages"))
