"""What a student hands in: their own exe, a report to finish, and one zip.

contents.py finds the program's files, and review.py what to warn about.
pack_exe.py writes the exe, and carried_game.py runs in it.
report.py writes the report from code_facts.py, case_tables.py and the flowcharts. A flowchart is
made by flow_graph.py, laid out by flowchart.py, and drawn by word_shapes.py or flowchart_screen.py.
"""
