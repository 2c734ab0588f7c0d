"""What a report says about a domain, as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import Logic
from refasp.core.problem import Problem
from refasp.questions.atlas.entries import AtlasEntry
from refasp.questions.fits.front import Front
from refasp.questions.proofs.report import Verification
from refasp.questions.shortest.search import ShortestForms
from refasp.speakers.selection.description import Selection
from refasp.support.errors import LimitError


class Probable(NamedTuple):
    """The `top` of the `total` forms that a model found.

    `of_observed` has its probability for each form that people used, if it found that form, and
    `of_people` the share of people who used each of the top. Both disregard a needless `object`.
    """

    model: str
    top: list[tuple[Form, float]]
    total: int
    of_observed: Mapping[Form, float]
    of_people: Mapping[Form, float]


class Alternative(NamedTuple):
    """A logic that names the target, where the one in use does not."""

    logic: Logic
    form: Form


@dataclass
class ReportFindings:
    """A part is None if it does not apply, or if its search is among those `stopped`."""

    problem: Problem
    classes: list[frozenset[Point]]
    shortest: ShortestForms | None = None
    # Whether `shortest` has every form of the least complexity.
    lists_all: bool = True
    reason: str | None = None
    alternative: Alternative | None = None
    # The best fits, where no form is known to be a shortest one that refers.
    front: Front | None = None
    probable: Probable | None = None
    # The share of people who used each form.
    observed: Mapping[Form, float] = field(default_factory=dict)
    subgraph: Selection | None = None
    atlas: list[AtlasEntry] | None = None
    counts: list[int] | None = None
    verification: Verification | None = None
    stopped: dict[str, LimitError] = field(default_factory=dict)
    # Sentences on what was not tried, or was taken only as far as is quick.
    left_out: list[str] = field(default_factory=list)
