"""Checking what a certificate claims."""

from __future__ import annotations

from itertools import chain
from typing import Any, NamedTuple

from .census import Census
from .certificates import opened
from .domains import PlainDomain, read_domain
from .errors import InvalidError, TooLargeError, require
from .forests import StatedForest
from .logics import parse_logic
from .semantics import Setting
from .syntax import PlainLogic
from .trees import evaluated

# A step takes about a tenth of a microsecond.
MAX_STEPS = 10_000_000_000


class Confirmation(NamedTuple):
    """What was proved. `counts` has |Z_j| for each j up to `bound`, or below it for a `form`."""

    domain: PlainDomain
    logic: str
    without: list[str]
    bound: int
    counts: list[int]
    form: list[Any] | None


def confirm(
    text: str | bytes,
    domain: PlainDomain | None = None,
    logic: PlainLogic | None = None,
    steps: int = MAX_STEPS,
) -> Confirmation:
    """Check a certificate, and hold it to the domain and the logic if they are given."""
    try:
        certificate = opened(text)
        own_domain, own_logic = (
            read_domain(certificate["domain"]),
            parse_logic(certificate["logic"]),
        )
        require(domain is None or domain == own_domain, "it is about another domain")
        is_same = logic is None or logic.meaning() == own_logic.meaning()
        require(is_same, "it is about another logic")
        without = left_out(certificate["vocabulary"], own_domain, own_logic)
        setting, bound = Setting(own_domain, own_logic, without, steps), certificate["bound"]
        require(type(bound) is int and bound >= 0, "its bound is no whole number")
        form = certificate.get("form")
        counts = (
            check_list(setting, certificate)
            if form is None
            else check_shortest(setting, form, bound)
        )
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InvalidError(f"it is truncated or malformed ({error})") from None
    except RecursionError:
        raise InvalidError("it is malformed: it is nested too deeply") from None
    except MemoryError:
        raise TooLargeError from None
    return Confirmation(own_domain, certificate["logic"], without, bound, counts, form)


def left_out(vocabulary: Any, domain: PlainDomain, logic: PlainLogic) -> list[str]:
    removable = {"equal", *(name for _, name in chain(logic.operators, logic.marks))}
    without = sorted(removable.intersection(vocabulary["without"]))
    words = {
        "properties": sorted(map(list, domain.properties)),
        "relations": sorted(domain.relations),
    }
    require(vocabulary == words | {"without": without}, "the vocabulary is not the domain's")
    return without


def check_list(setting: Setting, certificate: dict[str, Any]) -> list[int]:
    claimed, bound = certificate["counts"], certificate["bound"]
    require(len(claimed) == bound, "it lacks a count for each complexity")
    forest = StatedForest(setting, certificate)
    forest.check()
    packed, census, counts = forest.count(), Census(setting), []
    for n in range(1, bound + 1):
        counts.append(census.referring(n))
        require(claimed[str(n)] == str(counts[-1]), f"complexity {n} has {counts[-1]} forms")
        require(packed[n] == counts[-1], f"complexity {n} lacks forms")
    return counts


def check_shortest(setting: Setting, form: list[Any], bound: int) -> list[int]:
    complexity, value = evaluated(setting, form, setting.root)
    require(complexity == bound, f"the form has complexity {complexity}")
    require(setting.goal.admits(value), "the form does not refer")
    census = Census(setting)
    for n in range(1, bound):
        require(census.referring(n) == 0, f"a form of complexity {n} refers")
    return [0] * (bound - 1)
