"""Two logics on one domain: the sets that they name, and where they part over one form."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import child_sorts
from refasp.core.logic.syntax import Declaration, Mark
from refasp.questions.atlas.entries import AtlasEntry
from refasp.readings.evaluator.membership import Membership


class ComparedSet(NamedTuple):
    """A set, with a shortest form for it in each of two logics, or None where there is none."""

    value: frozenset[Point]
    forms: tuple[Form | None, Form | None]

    @property
    def complexities(self) -> tuple[int | None, int | None]:
        first, second = (form.complexity if form else None for form in self.forms)
        return first, second

    @property
    def gap(self) -> int | None:
        """How much more complex it is in the second logic, if both name it."""
        first, second = self.forms
        return second.complexity - first.complexity if first and second else None


def compared(
    firsts: Iterable[AtlasEntry], seconds: Iterable[AtlasEntry], points: Sequence[Point]
) -> tuple[ComparedSet, ...]:
    """By the lesser complexity, then by size, and then in the order of their points."""
    first, second = ({x.value: x.form for x in each if x.form} for each in (firsts, seconds))
    places = {point: place for place, point in enumerate(points)}

    def order(each: ComparedSet) -> tuple[int, int, list[int]]:
        least = min(filter(None, each.complexities))
        return least, len(each.value), sorted(map(places.__getitem__, each.value))

    merged = (ComparedSet(x, (first.get(x), second.get(x))) for x in first | second)
    return tuple(sorted(merged, key=order))


class NodeReading(NamedTuple):
    """What a logic makes of a node. Its value is defined even if it is not felicitous.

    The value is a set of scenes, objects or pairs, as the `arity` of the node's sort is 0, 1 or 2.
    """

    value: frozenset[Point]
    felicitous: bool
    arity: int


class Divergence(NamedTuple):
    """A subform that two logics read differently, though they agree on all before it.

    A reading is None where the logic does not have such a node.
    """

    node: Form
    readings: tuple[NodeReading | None, NodeReading | None]


class _Place(NamedTuple):
    """Where a node stands, in one logic. Its sort is None if the logic lacks its parent."""

    language: Membership
    sort: str | None
    parent: Declaration | None

    def declaration(self, node: Form) -> Declaration | None:
        signature = self.language.evaluator.signature
        sorts = [self.sort] if self.sort else signature.sorts
        found = (signature.declaration(each, node.op, self.parent) for each in sorts)
        return next(filter(None, found), None)

    def below(self, node: Form) -> list["_Place"]:
        declaration = self.declaration(node)
        sorts = child_sorts(declaration, len(node.children)) if declaration else ()
        if len(sorts) != len(node.children):
            return [_Place(self.language, None, None)] * len(node.children)
        return [_Place(self.language, sort, declaration) for sort in sorts]


def divergence(form: Form, first: Membership, second: Membership) -> Divergence | None:
    """The first such subform, taking children from the left and before their parent."""
    places = [_Place(each, _sort_at_top(form, each), None) for each in (first, second)]
    return _divergence(form, *places)


def reading(form: Form, language: Membership) -> NodeReading | None:
    return _reading(form, _Place(language, _sort_at_top(form, language), None))


def _sort_at_top(form: Form, language: Membership) -> str | None:
    signature = language.evaluator.signature
    return next((sort for sort in signature.sorts if signature.has_sort(form, sort)), None)


def _divergence(node: Form, first: _Place, second: _Place) -> Divergence | None:
    places = first.below(node), second.below(node)
    for child, left, right in zip(node.children, *places, strict=True):
        # A mark has no value of its own: it counts towards the felicity of its host.
        is_mark = any(isinstance(each.declaration(child), Mark) for each in (left, right))
        if not is_mark and (found := _divergence(child, left, right)):
            return found
    readings = _reading(node, first), _reading(node, second)
    return Divergence(node, readings) if readings[0] != readings[1] else None


def _reading(node: Form, place: _Place) -> NodeReading | None:
    language, evaluator = place.language, place.language.evaluator
    for sort in [place.sort] if place.sort else evaluator.signature.sorts:
        if evaluator.signature.has_sort(node, sort):
            nodes = evaluator.signature.walk(node, sort)
            if not any(language.removal(kind, each.label) for each, _, kind in nodes):
                meaning = evaluator.meaning(node, sort)
                return NodeReading(meaning.value, not meaning.faults, language.logic.arities[sort])
    return None
