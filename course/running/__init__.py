"""Run a student's code so that it cannot harm or hang our program. Read load_solution.py first.

child_process.py starts the process in which it runs. call_limits.py stops an endless call, and
process_limits.py limits memory. check_conditions.py makes a check repeatable, and keeps it from
leaving a trace. run_script.py is the command `tetris run`.
"""
