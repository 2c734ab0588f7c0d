"""Checking what a certificate claims."""

from __future__ import annotations

from typing import Any, NamedTuple

from .census import FormCensus
from .certificates import opened, stated_logic
from .domains import PlainDomain, read_domain
from .errors import CheckTooLargeError, InvalidError, require
from .forests import StatedForest
from .goals import Goal, target_goal
from .logics import parse_logic
from .setting import Setting
from .syntax import PlainLogic
from .text import counted
from .trees import evaluated

# A step takes about a tenth of a microsecond.
MAX_STEPS = 10_000_000_000


class Confirmation(NamedTuple):
    """What was proved. `counts` has |Z_j| for each j up to `bound`, or below it for a `form`.

    If `errors` is not 0, the form and the counts are of forms with at most so many errors.
    `has_older_reading` tells that the text of the logic would now be read otherwise.
    """

    domain: PlainDomain
    logic: str
    without: list[str]
    bound: int
    counts: list[int]
    form: list[Any] | None
    errors: int
    has_older_reading: bool


def confirm(
    text: str | bytes,
    domain: PlainDomain | None = None,
    logic: PlainLogic | None = None,
    steps: int = MAX_STEPS,
) -> Confirmation:
    """Check a certificate, and hold it to the domain and the logic if they are given."""
    try:
        return confirmation(opened(text), domain, logic, steps)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InvalidError(f"it is truncated or malformed ({error})") from None
    except RecursionError:
        raise InvalidError("it is malformed: it is nested too deeply") from None
    except MemoryError:
        raise CheckTooLargeError from None


def confirmation(
    certificate: dict[str, Any],
    own_domain: PlainDomain | None,
    own_logic: PlainLogic | None,
    steps: int,
) -> Confirmation:
    domain = read_domain(certificate["domain"])
    logic = stated_logic(certificate, domain.measures())
    require(own_domain in (None, domain), "it is about another domain")
    require(
        own_logic is None or own_logic.meaning() == logic.meaning(), "it is about another logic"
    )
    require(logic.arities[logic.root] == domain.arity, "the target is not what the root sort holds")
    without = left_out(certificate["vocabulary"], domain, logic)
    setting, bound = Setting(domain, logic, without, steps), certificate["bound"]
    require(type(bound) is int and bound >= 0, "its bound is no whole number")
    form, errors = certificate.get("form"), certificate.get("errors", 0)
    require(type(errors) is int and errors >= 0, "its number of errors is no whole number")
    goal = target_goal(setting, errors)
    if form is None:
        counts = check_list(setting, goal, certificate)
    else:
        counts = check_shortest(setting, goal, form, bound)
    text = certificate["logic"]
    has_older_reading = logic.meaning() != parse_logic(text).meaning()
    return Confirmation(domain, text, without, bound, counts, form, errors, has_older_reading)


def left_out(vocabulary: Any, domain: PlainDomain, logic: PlainLogic) -> list[str]:
    without = sorted({"equal", *logic.names}.intersection(vocabulary["without"]))
    words = {
        "properties": sorted(map(list, domain.properties)),
        "relations": sorted([*domain.relations, *domain.ternaries]),
    }
    require(vocabulary == words | {"without": without}, "the vocabulary is not the domain's")
    return without


def check_list(setting: Setting, goal: Goal, certificate: dict[str, Any]) -> list[int]:
    claimed, bound = certificate["counts"], certificate["bound"]
    require(len(claimed) == bound, "it lacks a count for each complexity")
    forest = StatedForest(setting, certificate)
    forest.check()
    packed, census, counts = forest.count(goal), FormCensus(setting, goal), []
    for n in range(1, bound + 1):
        counts.append(census.referring(n))
        require(claimed[str(n)] == str(counts[-1]), f"complexity {n} has {counts[-1]} forms")
        require(packed[n] == counts[-1], f"complexity {n} lacks forms")
    return counts


def success(errors: int) -> str:
    return f"has at most {counted(errors, 'error')}" if errors else "refers"


def check_shortest(setting: Setting, goal: Goal, form: list[Any], bound: int) -> list[int]:
    complexity, value = evaluated(setting, form, setting.root)
    require(complexity == bound, f"the form has complexity {complexity}")
    fault = f"has more than {counted(goal.errors, 'error')}" if goal.errors else "does not refer"
    require(goal.admits(value), f"the form {fault}")
    census = FormCensus(setting, goal)
    for n in range(1, bound):
        require(census.referring(n) == 0, f"a form of complexity {n} {success(goal.errors)}")
    return [0] * (bound - 1)
