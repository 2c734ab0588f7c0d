"""The literal reading of section 4.1 in FitzGerald, Artzi and Zettlemoyer (2013).

A predicate is true or false of each non-empty set of objects. A set is a bit mask, and a
predicate an integer with a bit for each set. This reading is only for comparison.
"""

from collections.abc import Iterator
from functools import cache, reduce
from operator import and_, or_

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import NUMBER, Node, subforms
from refasp.core.logic.likeness import keeps_value
from refasp.core.logic.syntax import EQUAL, Logic
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_POWERSET_OBJECTS


class UndefinedError(Exception):
    """A subform denotes nothing, and so neither does the whole."""

    def __init__(self, node: Node, reason: str) -> None:
        super().__init__(reason)
        self.node = node
        self.reason = reason


class Powerset:
    def __init__(self, domain: Domain, logic: Logic) -> None:
        if domain.scenes:
            raise InputError("the power-set reading is for one scene", "pick one, as FILE:SCENE")
        if len(domain.objects) > MAX_POWERSET_OBJECTS:
            cause = f"the literal reading tries every subset of the {len(domain.objects)} objects"
            raise LimitError(cause, f"it takes at most {MAX_POWERSET_OBJECTS}")
        self._domain = domain
        self._logic = logic
        self._bit = {name: 1 << index for index, name in enumerate(domain.objects)}
        self._everything = (1 << len(domain.objects)) - 1
        self._true = _subsets(self._everything)
        self._of_size = _by_size(len(domain.objects))
        self._containing = {
            bit: self._true ^ _subsets(self._everything ^ bit) for bit in self._bit.values()
        }
        self.predicate = cache(self._predicate)

    def check(self, node: Node) -> None:
        """The paper gives a reading only to its own operators, with their usual values."""
        for op in dict.fromkeys(each.op for each in subforms(node)):
            if op not in NUMBER and not keeps_value(self._logic, GENX, op):
                cause = f"the power-set reading gives no meaning to `{op}` of {self._logic.name}"
                raise InputError(cause, "it reads the operators that are as in genx")

    def value(self, node: Node) -> frozenset[str]:
        """What a form of type e denotes."""
        return self._names(self._set(node))

    def sets(self, node: Node) -> Iterator[frozenset[str]]:
        """The sets that a predicate is true of."""
        truth = self.predicate(node)
        while truth:
            lowest = truth & -truth
            yield self._names(lowest.bit_length() - 1)
            truth ^= lowest

    def covered(self, node: Node) -> frozenset[str]:
        """The union of those sets."""
        return self._names(self._union(self.predicate(node)))

    def _union(self, truth: int) -> int:
        return sum(bit for bit, sets in self._containing.items() if truth & sets)

    def _names(self, mask: int) -> frozenset[str]:
        return frozenset(name for name, bit in self._bit.items() if mask & bit)

    def _predicate(self, node: Node) -> int:
        if node.op == "rel":
            return self._related(node.label[0], node.children[0])
        parts = [self.predicate(child) for child in node.children]
        match node.op:
            case "is":
                return _subsets(
                    sum(map(self._bit.__getitem__, self._domain.properties.get(node.label, ())))
                )
            case "card":
                return self._of_size.get(node.label[0], 0)
            case "sg":
                return self._of_size[1]
            case "plu":
                return self._true ^ self._of_size[1]
            case "not":
                return self._true ^ parts[0]
            case "and":
                return reduce(and_, parts)
            case "or":
                return reduce(or_, parts)
            case "object":
                return self._true
        raise _unknown(node)

    def _related(self, relation: str, landmark: Node) -> int:
        # An indefinite is existentially closed at the relation that it is the argument of.
        choices = self._singletons(landmark) if landmark.op == "a" else [self._set(landmark)]
        if relation == EQUAL:
            return sum(1 << choice for choice in choices)
        pairs = [(self._bit[x], self._bit[y]) for x, y in self._domain.relations.get(relation, ())]
        return reduce(
            or_, (_subsets(sum({x for x, y in pairs if y & choice})) for choice in choices)
        )

    def _set(self, node: Node) -> int:
        if node.op == "union":
            return reduce(or_, map(self._set, node.children))
        if node.op == "minus":
            left, right = map(self._set, node.children)
            if not left & ~right:
                raise UndefinedError(node, "the difference is empty")
            return left & ~right
        if node.op == "a":
            first, *others = self._singletons(node)
            if others:
                raise UndefinedError(
                    node, f"{len(others) + 1} singletons qualify, and no relation binds the choice"
                )
            return first
        if node.op in ("the", "every"):
            return self._definite(node)
        raise _unknown(node)

    def _singletons(self, node: Node) -> list[int]:
        truth = self.predicate(node.children[0])
        found = [bit for bit in self._bit.values() if truth >> bit & 1]
        if not found:
            raise UndefinedError(node, "its argument is true of no singleton")
        return found

    def _definite(self, node: Node) -> int:
        truth = self.predicate(node.children[0])
        if not truth:
            raise UndefinedError(node, "its argument is true of no set")
        union = self._union(truth)
        if node.op == "every" and truth & ~self._of_size[1]:
            raise UndefinedError(node, "its argument is true of a set that is not a singleton")
        if node.op == "the" and not truth >> union & 1:
            raise UndefinedError(
                node, "none of the sets that its argument is true of contains the rest"
            )
        return union


def _unknown(node: Node) -> InputError:
    return InputError(f"the power-set reading gives `{node.op}` no meaning here", "it is for genx")


def _subsets(mask: int) -> int:
    """The predicate that is true of each non-empty subset of a set."""
    truth = 1
    for index in range(mask.bit_length()):
        if mask >> index & 1:
            truth |= truth << (1 << index)
    return truth ^ 1


def _by_size(objects: int) -> dict[int, int]:
    sizes = {0: 1}
    for index in range(objects):
        sizes = {n: sizes.get(n, 0) | sizes.get(n - 1, 0) << (1 << index) for n in range(index + 2)}
    return sizes
