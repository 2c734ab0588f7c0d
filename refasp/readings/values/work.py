"""What things cost. Work is counted and never timed, so that every choice is repeatable.

A unit of work takes about 30 ns.
"""

from refasp.readings.values.rules import Application, Branch, Marking

# The work of a call into numpy and of the Python around it, whatever the size of its arrays.
CALL_WORK = 3000


def row_work(rule: Branch) -> int:
    """The work of making one value by the rule."""
    return 3 + words(rule) + _weight(rule) // 128


def batch_size(rule: Branch) -> int:
    """How many values to make at a time, so that no array is large."""
    return max(8, min(2**17, 2**24 // max(64 * words(rule), _weight(rule) // 4)))


def words(rule: Branch) -> int:
    """The length of the longest row that the rule takes or makes."""
    made = rule.operation.space.words if isinstance(rule, Application) else 0
    return max(made, *(each.space.words for each in rule.arguments))


def _weight(rule: Branch) -> int:
    return rule.operation.weight if isinstance(rule, Application | Marking) else 0
