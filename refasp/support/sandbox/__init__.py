"""Running ASP that the user wrote.

clingo cannot be interrupted while it grounds, and some input crashes it, so `budget` runs it as a
job under limits. `source` checks the text first; the other modules are part of the job.
"""
