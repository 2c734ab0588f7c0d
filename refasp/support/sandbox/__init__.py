"""Running ASP that the user wrote.

clingo cannot be interrupted while it grounds, and some input crashes it, so it runs in
a child process with limits. `source` and `process` work in the parent; the rest, which
imports clingo, in the child.
"""
