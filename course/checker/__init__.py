"""Check a student's file, and compute its mark. Read check_file.py first.

In the parent process, which judges:

    check_file.py      checks a file in as many child processes as that takes
    check_function.py  runs a function's checks, and decides which groups it loses, and why
    checks.py          compares what the student's function did with what ours does
    mark.py            holds the report, and adds up the mark. report_text.py formats it.
    remote_program.py  asks the child. plain_data.py turns values into data, and reads that back.
    fingerprint.py     makes a hash that is equal for copies of a solution
    statements.py      makes a hash of each statement, to find copies that were changed

Between the two:

    child_kinds.py     lists the kinds of child, and channel.py carries their messages
    child_process.py   starts, watches and stops one
    teachers_file.py   has one run a teacher's own functions, and returns their results

In the child process, which runs the student's code:

    child_main.py      begins it, and confinement.py takes its rights away
    case_runner.py     calls a function as the parent asks, within call_limits.py
    load_solution.py   loads the file. program_files.py finds the others that it imports.
    conditions.py      makes each check the same, with stand_ins.py
    private_files.py   sends what the code writes to copies
    run_script.py      runs a whole program, with consoles.py

windows_limits.py and windows_console.py have the calls that only Windows needs.
"""
