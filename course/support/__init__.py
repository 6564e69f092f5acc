"""Small tools that the rest of the course uses. They know nothing about the assignment.

Read jobs.py first: all work that waits for a child process is written as a job.
"""
