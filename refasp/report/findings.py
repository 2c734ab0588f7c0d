"""What a report says about a domain. A search that stops at a limit spoils only its own part."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple, TypeVar

from refasp.counting.counter import Counter
from refasp.density.ranking import Model, Ranking, Request, ranked
from refasp.domain.scene import Domain
from refasp.enumeration.models.shortest import Search
from refasp.logic.classes import classes
from refasp.logic.forms import Form
from refasp.reasoning.naming import Obstacle, obstacle
from refasp.selection.description import Selection
from refasp.selection.graph import cheapest_subgraph
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_FOREST_CLASSES
from refasp.support.progress import track
from refasp.verification.proofs import verify
from refasp.verification.report import Verification

T = TypeVar("T")

# Unless M is given, the counts go to the paper's bound and the proof as far as is quick.
_PAPER_BOUND = 20
_QUICK_BOUND = 9
_QUICK_WIDE_BOUND = 5
_QUICK_FORMS = 30_000
MOST_SHORTEST = 1000


class Question(NamedTuple):
    """`observed` has the share of each form that people used, for a scene of a corpus."""

    domain: Domain
    without: frozenset[str]
    bound: int | None
    model: Model
    observed: Mapping[Form, float]
    seconds: float


class Findings(NamedTuple):
    """`subgraph` is None for a target of several objects."""

    classes: list[frozenset[str]]
    counts: list[int] | LimitError
    verification: Verification | LimitError
    shortest: list[Form] | Obstacle | LimitError
    probable: Ranking | LimitError
    subgraph: Selection | LimitError | None

    @property
    def stopped(self) -> dict[str, LimitError]:
        return {key: part for key, part in self._asdict().items() if isinstance(part, LimitError)}


def find(
    question: Question, deadline: Callable[[float], AbstractContextManager[object]]
) -> Findings:
    domain, without = question.domain, question.without
    blocks = classes(domain, without)

    def attempt(search: Callable[[], T]) -> T | LimitError:
        next(steps)
        try:
            with deadline(question.seconds):
                return search()
        except LimitError as error:
            return error

    steps = track(range(5), "reporting")
    counts = attempt(lambda: _counts(question))
    bound = question.bound or _quick_bound(counts, len(blocks))
    findings = Findings(
        blocks,
        counts,
        attempt(lambda: verify(domain, bound, without)),
        attempt(lambda: obstacle(domain, without) or _shortest(question)),
        attempt(lambda: ranked(question.model, domain, Request(without))),
        attempt(lambda: _subgraph(question)),
    )
    next(steps, None)
    return findings


def _counts(question: Question) -> list[int]:
    if question.bound:
        return Counter(question.domain, question.bound, question.without).counts()
    for bound in (_PAPER_BOUND, *range(_QUICK_BOUND, 2, -1)):
        if counts := Counter(question.domain, bound, question.without).cheap_counts():
            return counts
    return Counter(question.domain, 2, question.without).counts()


def _quick_bound(counts: list[int] | LimitError, width: int) -> int:
    known = [] if isinstance(counts, LimitError) else counts
    most = min(len(known), _QUICK_BOUND if width <= MAX_FOREST_CLASSES else _QUICK_WIDE_BOUND)
    return max((n for n in range(1, most + 1) if sum(known[:n]) <= _QUICK_FORMS), default=2)


def _shortest(question: Question) -> list[Form]:
    return sorted(islice(Search(question.domain, question.without).every(), MOST_SHORTEST))


def _subgraph(question: Question) -> Selection | None:
    if len(question.domain.target) > 1:
        return None
    # Graph keeps its own clock, and has something to show if that runs out first.
    return cheapest_subgraph(question.domain, question.seconds / 2)
