"""Running clingo on a user's program within a budget of time and memory."""

import math
import re
from collections.abc import Callable
from typing import TypeVar

from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import Budget
from refasp.support.wording import option

T = TypeVar("T")

# clingo grounds a text of plain facts that is this small in a few hundredths of a second.
_FEW_CHARACTERS = 50_000
_FEW_ATOMS = 2000

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|%(?!\*).*')
_INTERVAL = re.compile(r"(\d+)\s*\.\.\s*(\d+)")
_DIGITS = "[0-9]{1,9}"
_NAME = r"[a-z][A-Za-z0-9_]*+"
_TERM = rf"\s*+(?:{_DIGITS}\s*\.\.\s*{_DIGITS}|-?{_DIGITS}|{_NAME})\s*+"
_ARGUMENT = rf"(?:{_TERM}|\s*+\({_TERM}(?:[,;]{_TERM})*+\)\s*+)"
_FACT = re.compile(rf"\s*+{_NAME}\({_ARGUMENT}(?:[,;]{_ARGUMENT})*+\)\s*+\.")


def within_budget(
    job: Callable[[], T], budget: Budget, file: str, *, in_process: bool = False
) -> T:
    """What the job returns. If it is stopped, the error speaks of clingo and of the user's file."""
    try:
        return jobs.call(job, budget.seconds, budget.megabytes, in_process=in_process)
    except jobs.DeadlineError:
        raise _stopped(f"time limit of {budget.seconds:g} s", "time_limit", file) from None
    except (jobs.MemoryLimitError, MemoryError):
        raise _stopped(f"memory limit of {budget.megabytes} MB", "memory_limit", file) from None
    except jobs.CrashError:
        remedy = "look for terms nested thousands deep, or integers at the edge of 32 bits"
        cause = "clingo crashed on this program, or the system killed it"
        raise InputError(cause, remedy, Place(file)) from None


def is_few_facts(text: str) -> bool:
    """Whether the text is a few flat facts, on which clingo can neither run long nor crash.

    Their arguments may be names, strings, integers, and intervals, pools or tuples of those.
    """
    if len(text) > _FEW_CHARACTERS:
        return False
    bare = _STRING_OR_COMMENT.sub(lambda found: " s " if found[0][0] == '"' else " ", text)
    position = atoms = 0
    while fact := _FACT.match(bare, position):
        position = fact.end()
        atoms += _most_atoms(fact[0])
    return atoms <= _FEW_ATOMS and not bare[position:].strip()


def _most_atoms(fact: str) -> int:
    """A bound on the number of atoms that a fact stands for."""
    pools = [each.count(";") + 1 for each in re.split("[,)]", fact)]
    intervals = [max(int(high) - int(low), 0) + 1 for low, high in _INTERVAL.findall(fact)]
    return math.prod(pools + intervals)


def _stopped(limit: str, keyword: str, file: str) -> LimitError:
    remedy = "look for a rule that grounds without end or a huge interval"
    return LimitError(
        f"clingo was stopped at the {limit}", f"{remedy}, or raise {option(keyword)}", Place(file)
    )
