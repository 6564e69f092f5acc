"""Make what a student hands in: an exe, a report and one zip. Read students_zip.py first.

students_zip.py    marking the zip as the teacher will, and writing it
zip_items.py       what goes into the zip, and the ticks
contents.py        the files of a project; loose_file.py guesses those of a loose file
pack_exe.py        writing the exe; carried_game.py runs in it
report_actions.py  what the screen and `lab report` call for a report
report.py          the report's text, from code_facts.py, code_text.py, calls.py and the check
report_files.py    saving a report, and finding it again
report_update.py   renewing our pieces of a report; report_format_1.py finds them in an old one
flow_graph.py      a function's boxes and arrows
flowchart.py       laying them out; flowchart_screen.py shows them
word_file.py       the .docx format, with flowcharts as Word's shapes; word_editing.py changes one
hand_in_screen.py  the Lab's screen for all this, with tick_tree.py and charts_dialog.py
commands.py        `lab report`, `lab exe` and `lab handin`
"""
