"""Check a student's file, and compute its mark. Read check_file.py first.

check_file.py starts child_main.py in a child process. There, check_function.py runs the checks of
checks.py, and call_case.py calls the student's function on one case. partial_credit.py says which
groups a failure costs, report_and_mark.py adds up the mark, and report_text.py formats the report.
"""
