"""Whether a statement is true in a given scene, by the evaluator alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from refasp.core.domain.points import all_points, sorted_points
from refasp.core.domain.scene import Domain, Point
from refasp.core.logic.syntax import Comprehension
from refasp.questions.claims.statements import Conjecture, Inclusion, Judgement, Side, Statement
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.meanings import points_of


@dataclass(frozen=True)
class Breach:
    """The `witness` is in the value of `inner` and not in that of `outer`.

    With no witness, `inner` is felicitous and `outer` is not. Only an inclusion's has forms.
    """

    inner: Side | None = None
    outer: Side | None = None
    witness: Point | None = None


class SceneJudge:
    """The domain must have just one scene."""

    def __init__(self, scene: Domain) -> None:
        self.scene = scene
        self._evaluator = cache(lambda logic: Evaluator(scene, logic))

    def value(self, side: Side) -> frozenset[Point]:
        return self._evaluator(side.logic).value(side.form, side.sort)

    def is_felicitous(self, side: Side) -> bool:
        return not self._evaluator(side.logic).faults(side.form, side.sort)

    def breach(self, statement: Statement) -> Breach | None:
        if isinstance(statement, Inclusion):
            return next(self._breaches(statement), None)
        if isinstance(statement, Judgement):
            return None if self._is_right(statement) else Breach()
        return None if points_of(Comprehension((), statement), self.scene) else Breach()

    def refutation(self, conjecture: Conjecture) -> Breach | None:
        """How the claim fails, if this scene is a countermodel."""
        size = len(self.scene.objects)
        if size > (conjecture.most_objects or size) or any(map(self.breach, conjecture.given)):
            return None
        if conjecture.single_valued and repeated_attribute(self.scene):
            return None
        return self.breach(conjecture.claim)

    def _is_right(self, judgement: Judgement) -> bool:
        side = judgement.side
        wanted = frozenset(all_points(self.scene, side.arity) if judgement.value else ())
        has_value = judgement.value is None or self.value(side) == wanted
        return has_value and self.is_felicitous(side) == judgement.is_felicitous

    def _breaches(self, inclusion: Inclusion) -> Iterator[Breach]:
        for inner, outer in inclusion.directions:
            if inclusion.mode != "values" and not self.is_felicitous(inner):
                continue
            if inclusion.mode != "values" and not self.is_felicitous(outer):
                if inclusion.mode == "strict":
                    yield Breach(inner, outer)
            elif outside := self.value(inner) - self.value(outer):
                yield Breach(inner, outer, sorted_points(outside)[0])


def repeated_attribute(domain: Domain) -> tuple[str, str] | None:
    """An object, and an attribute of which it has several values."""
    for name in domain.objects:
        attributes = [attribute for attribute, _ in domain.properties_of(name)]
        if len(set(attributes)) < len(attributes):
            return name, max(attributes, key=attributes.count)
    return None


def aimed(scene: Domain, breach: Breach) -> Domain:
    """The scene, with the witness as its target if there is one."""
    if breach.inner is None or breach.witness is None:
        return replace(scene, target=frozenset(), unlabelled=frozenset(), target_arity=1)
    target, arity = frozenset([breach.witness]), breach.inner.arity
    return replace(scene, target=target, unlabelled=frozenset(), target_arity=arity)
