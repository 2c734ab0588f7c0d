"""What every question is asked of."""

from dataclasses import dataclass

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic


@dataclass(frozen=True)
class Problem:
    """A domain, a logic, and the operators that are left out of it. Together they fix Z.

    `without` holds names of operators, and perhaps `equal`, which then leaves the range of every
    relation parameter. Each reading leaves these out by itself.
    """

    domain: Domain
    logic: Logic
    without: frozenset[str] = frozenset()
