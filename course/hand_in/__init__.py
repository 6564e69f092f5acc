"""Make what a student hands in: an exe, a report and one zip. Read students_zip.py first.

students_zip.py    what goes into the zip, marking it as the teacher will, and writing it
contents.py        the files of a project; loose_file.py guesses those of a loose file
pack_exe.py        writing the exe; carried_game.py runs in it
report_files.py    saving a report, and finding it again
report.py          the report's text, from code_facts.py, calls.py and the check
report_update.py   renewing our pieces of a report that the student has written in
flow_graph.py      a function's boxes and arrows
flowchart.py       laying them out; flowchart_screen.py shows them, and lets the student choose
word_file.py       the .docx format, with flowcharts as Word's shapes; word_editing.py changes one
hand_in_screen.py  the Lab's screen for all this
commands.py        `lab report`, `lab exe` and `lab handin`
"""
