"""Everything that exists for teaching a course. Delete this folder, and the game still runs.

table.py lists the screens and commands that the course adds to the game. Each folder imports only
the folders above it in this list:

    support/       small tools: source files, web pages, spreadsheets, jobs
    assignment/    what the teacher sets: the checked functions, the starter, the hand-out
    hints/         choosing the hint for a student's mistake
    running/       running a student's code in a child process, within limits
    debugger/      breakpoints in a student's own program, and the view that steps through them
    submissions/   reading a class's work: archives, rosters, whose file is whose
    checker/       checking a file, and computing its mark
    results/       what marking and the contest share: the folder of results, its table
    contest/       the second assignment: students' computer players compete
    hand_in/       a student's own exe, their report with its flowcharts, and their zip
    questions/     questions about a student's own code, for practice and for the oral defence
    lab/           the editor in which a student writes the functions
    guide/         the reader for the guide in docs/
    gradebook/     marking a whole class, the marks entered by hand, the totals, the uploads
    desk/          the teacher's screens for a gradebook
"""

import os

from common import texts

texts.folders.append(os.path.join(os.path.dirname(__file__), "languages"))
