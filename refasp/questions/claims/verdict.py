"""Whether a conjecture holds: yes, no, or unknown so far.

"No" comes only with a countermodel that the evaluator has checked. Sizes are tried in ascending
order, so it is a smallest one. "Yes" comes only with a proof, and only when some scene is known to
meet the assumptions. Small scenes are searched before any proof is believed, and the evaluator
then tries a few more at random: to find a countermodel there is a fault in refasp.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.questions.claims.breaches import Breach, SceneJudge, aimed
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.provers.modal_proofs import modal_countermodel
from refasp.questions.claims.provers.portfolio import Proof, Provers
from refasp.questions.claims.search.countermodels import countermodel
from refasp.questions.claims.search.facts import NumberedScene, as_domain, of_worlds
from refasp.questions.claims.search.samples import random_scenes
from refasp.questions.claims.statements import Conjecture
from refasp.support.errors import InputError, LimitError
from refasp.support.quantities import plural

# The scenes up to this size are searched before a proof is sought.
_SMALL = 3
# After that, so many more sizes are searched among those that counting does not exclude.
_MORE_SIZES = 5
_MOST_OBJECTS = 200
_SPOT_CHECKS = 4


@dataclass(frozen=True)
class Verdict:
    """If `holds` is None, no scene of up to `searched` objects is a countermodel.

    An `obstacle` says what else kept the answer unknown. A countermodel that is not known to be a
    smallest one may be given beside an unknown answer.
    """

    holds: bool | None
    proof: Proof | None = None
    countermodel: Domain | None = None
    breach: Breach | None = None
    searched: int = 0
    obstacle: str | None = None

    @property
    def extent(self) -> str:
        """Why the answer is unknown."""
        searched = f"no countermodel: none up to {plural(self.searched, 'object')}"
        return "; ".join(filter(None, [searched if self.searched else None, self.obstacle]))


def verdicts(conjecture: Conjecture, max_objects: int | None = None) -> Iterator[Verdict]:
    """What is known, as it grows. The last is the answer.

    With `max_objects`, each size up to that is searched to the end, and no greater one.
    """
    mentions = Mentions([conjecture.claim, *conjecture.given])
    for verdict in _attempts(conjecture, mentions, max_objects):
        yield _if_not_vacuous(verdict, conjecture, mentions) if verdict.holds else verdict


def decided(conjecture: Conjecture) -> Verdict:
    *_, last = verdicts(conjecture)
    return last


def small_countermodel(conjecture: Conjecture) -> Verdict:
    """The answer as far as small scenes give it, with no attempt at a proof."""
    for verdict in verdicts(conjecture):
        if verdict.searched >= _SMALL:
            break
    return verdict


def check_satisfiable(conjecture: Conjecture, mentions: Mentions) -> Verdict:
    """The verdict on "no scene meets the assumptions". It is an InputError if that is proved."""
    *_, verdict = _attempts(replace(conjecture, claim=syntax.Truth(False)), mentions, None)
    if verdict.proof:
        bound = conjecture.most_objects
        scenes = f"scene of up to {plural(bound, 'object')}" if bound else "scene"
        names = f", with an object for each of {plural(len(mentions.objects), 'name')}"
        cause = f"no {scenes} meets the assumptions{names if verdict.proof.rests_on_names else ''}"
        raise InputError(cause, "everything would follow from them, so weaken or drop one")
    return verdict


def _if_not_vacuous(proved: Verdict, conjecture: Conjecture, mentions: Mentions) -> Verdict:
    if not conjecture.given and conjecture.most_objects is None:
        return proved
    verdict = check_satisfiable(conjecture, mentions)
    if verdict.countermodel:
        return proved
    objects = plural(verdict.searched, "object")
    obstacle = f"it follows from the assumptions, but no scene of up to {objects} meets them"
    return Verdict(None, obstacle=obstacle)


def _attempts(
    conjecture: Conjecture, mentions: Mentions, max_objects: int | None
) -> Iterator[Verdict]:
    known = Verdict(None)
    try:
        for known in _Inquiry(conjecture, mentions, max_objects).verdicts():
            yield known
            if known.holds is not None:
                return
    except LimitError as error:
        yield replace(known, obstacle=error.cause)


class _Inquiry:
    def __init__(self, conjecture: Conjecture, mentions: Mentions, max_objects: int | None) -> None:
        self._conjecture = conjecture
        self._obligation = obligation_of(conjecture, mentions)
        self._provers = Provers(self._obligation)
        asked = [each for each in (conjecture.most_objects, max_objects) if each]
        self._is_patient = bool(asked)
        self._largest = min(asked, default=_MOST_OBJECTS)
        self._searched = min(max(len(mentions.objects) - 1, 0), self._largest)
        self._larger: Verdict | None = None

    def verdicts(self) -> Iterator[Verdict]:
        """Whoever reads these stops at the first that is not unknown."""
        while self._searched < min(_SMALL, self._largest):
            yield self._search()
        if not self._is_exhausted:
            yield from self._beyond_small_scenes()
        if self._is_exhausted:
            has_names = len(self._obligation.mentions.objects) > 1
            yield self._spot_checked(Proof("exhaustive", has_names))

    @property
    def _is_exhausted(self) -> bool:
        return self._searched == self._conjecture.most_objects

    def _beyond_small_scenes(self) -> Iterator[Verdict]:
        if worlds := modal_countermodel(self._obligation):
            self._larger = self._checked(of_worlds(worlds))
        elif proof := self._provers.proof():
            yield self._spot_checked(proof)
        yield self._unknown()
        tried = 0
        while self._searched < self._largest and (self._is_patient or tried < _MORE_SIZES):
            if self._provers.venn.excludes(self._searched + 1):
                self._searched += 1
                yield self._unknown()
            else:
                tried += 1
                yield self._search()

    def _search(self) -> Verdict:
        size = self._searched + 1
        if found := countermodel(self._obligation, size, self._is_patient or size <= _SMALL):
            return self._checked(found)
        self._searched += 1
        return self._unknown()

    def _unknown(self) -> Verdict:
        larger = self._larger
        if larger and larger.countermodel and len(larger.countermodel.objects) <= self._searched:
            raise AssertionError("the search has missed a countermodel")
        return replace(larger or Verdict(None), holds=None, searched=self._searched)

    def _checked(self, found: NumberedScene) -> Verdict:
        scene = as_domain(found, self._obligation.mentions)
        breach = SceneJudge(scene).refutation(self._conjecture)
        if breach is None:
            raise AssertionError("the evaluator rejects the countermodel")
        return Verdict(False, None, aimed(scene, breach), breach)

    def _spot_checked(self, proof: Proof) -> Verdict:
        scenes = random_scenes(self._obligation.mentions, self._conjecture.single_valued)
        if any(SceneJudge(x).refutation(self._conjecture) for x in islice(scenes, _SPOT_CHECKS)):
            raise AssertionError("the evaluator has found a countermodel to what was proved")
        return Verdict(True, proof)
