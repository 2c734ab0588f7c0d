"""A probabilistic grammar of forms, which proposes the candidates that `rerank` ranks.

A rule gives a node the kinds of all its children at once, given its operator and its role,
which is where it stands. Properties and relations are all of one kind, `word`, so the rules
serve any vocabulary. A cost is a negative log-probability, in hundredths of a nat.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement, product
from math import factorial, log, prod
from operator import and_
from typing import Protocol, TypeAlias

from refasp.core.logic.forms import Form
from refasp.core.logic.genx import OPERATORS, UNORDERED, P, argument_type
from refasp.core.logic.signature import arity_of
from refasp.core.logic.syntax import EQUAL
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.features import Interpreter, ValuedForm
from refasp.speakers.density.masks import Masks

# ("rule", op, role, kind, …), ("word", role, head), or for a rare trait ("oddity", op, name).
Event: TypeAlias = tuple[str, ...]
Kinds: TypeAlias = tuple[str, ...]

ROOT = "root"
WORD = "word"
NAT = 100
# A rule lists its kinds in this order, which leaves the least predictable child to the last.
PREDICATES = ("card", "object", WORD, EQUAL, "not", "and", "or")
SETS = ("a", "every", "the", "union", "minus")
# The roles in which an indefinite may have many members (felicity rule 2).
LOOSE_ROLES = ("rel", "rel-union")

_ORDER = {kind: place for place, kind in enumerate(PREDICATES + SETS)}
_MOST_CHILDREN = 7
# Every rule costs something, so a search within a budget ends.
_LEAST_COST = 2
# Such a trait is taken to be rare even if few labels vouch for that.
_TRAIT_PRIOR = 50


class Valued(Protocol):
    """A form with its value, and its children with theirs."""

    @property
    def form(self) -> Form: ...
    @property
    def value(self) -> int: ...
    @property
    def children(self) -> Sequence["Valued"]: ...


def kind_of(form: Form) -> str:
    if form.op == "rel" and form.label == (EQUAL,):
        return EQUAL
    return WORD if form.op in ("is", "rel") else form.op


def role_under(op: str, role: str, place: int = 0) -> str:
    """The role of a node's child."""
    if op == "minus":
        return "subtrahend" if place else "minuend"
    return "rel-union" if op == "union" and role == "rel" else op


def kinds_under(op: str, children: Iterable[Form]) -> Kinds:
    kinds = map(kind_of, children)
    return tuple(sorted(kinds, key=_ORDER.__getitem__) if op in UNORDERED else kinds)


def rare_traits(op: str, children: Sequence[Valued], value: int) -> list[str]:
    """What is strange about a node in its scene. People seldom say such things."""
    found = [] if value else ["empty"]
    if op == "and":
        found += _conjunction_rare_traits(children)
    elif op == "minus":
        found += [] if children[0].value & children[1].value else ["idle"]
    elif op in UNORDERED:
        once = twice = 0
        for child in children:
            twice |= once & child.value
            once |= child.value
        found += ["idle" for child in children if not child.value & ~twice]
        if len(set(_attributes(children))) > 1:
            found.append("mixed")
    return found


def _conjunction_rare_traits(children: Sequence[Valued]) -> list[str]:
    """A property may well be redundant, but a compound conjunct seldom is."""
    attributes = _attributes(children)
    found = ["same-attribute"] * (len(attributes) - len(set(attributes)))
    for place, child in enumerate(children):
        if not child.children:
            continue
        rest = reduce(and_, [each.value for at, each in enumerate(children) if at != place], -1)
        inner = child.children[0] if child.form.op == "not" else child
        if not rest & ~child.value:
            found.append("idle")
        if inner.form.op == "or":
            found += ["idle-disjunct" for each in inner.children if not each.value & rest]
    return found


def _attributes(children: Sequence[Valued]) -> list[str]:
    return [child.form.label[0] for child in children if child.form.op == "is"]


def choices(node: ValuedForm, role: str) -> Iterator[Event]:
    """The events at one node."""
    op = node.form.op
    if kind_of(node.form) == WORD:
        yield "word", role, node.head
    if node.children:
        yield "rule", op, role, *kinds_under(op, node.form.children)
        yield from (("oddity", op, name) for name in rare_traits(op, node.children, node.value))


def _events(node: ValuedForm, role: str) -> Iterator[Event]:
    yield from choices(node, role)
    for place, child in enumerate(node.children):
        yield from _events(child, role_under(node.form.op, role, place))


def is_event(event: Event) -> bool:
    """Whether a model file's event could have come from a well-typed form."""
    family, op, _, *kinds = event
    if not all(isinstance(part, str) for part in event):
        return False
    if family != "rule":
        return family in ("word", "oddity") and not kinds
    arity = 1 if op == ROOT else arity_of(OPERATORS[op])
    is_ordered = op not in UNORDERED or kinds == sorted(kinds, key=_ORDER.__getitem__)
    has_arity = len(kinds) == arity > 0 if arity is not None else len(kinds) > 1
    return (
        has_arity and is_ordered and set(kinds) <= set(_kinds_for(op)) and "card" not in kinds[1:]
    )


def counted(example: Example) -> Counter[Event]:
    """A form counts once in its scene: the grammar is to cover rare forms, not to rank them."""
    meaning, counts = Interpreter(Masks(example.domain)).meaning, Counter[Event]()
    for form in example.counts + example.extra:
        counts.update([("rule", ROOT, ROOT, kind_of(form)), *_events(meaning(form), ROOT)])
    return counts


class FormGrammar:
    """Rules are smoothed (Witten and Bell) towards any role, then towards independent children."""

    def __init__(self, counts: Counter[Event]) -> None:
        self.counts = counts
        self._tables: dict[Event, Counter[Event]] = defaultdict(Counter)
        for (family, first, *rest), count in counts.items():
            if family == "rule":
                role, *kinds = rest
                self._tables["rule", first, role][tuple(kinds)] += count
                self._tables["rule", first][tuple(kinds)] += count
                for kind in kinds:
                    self._tables["kind", first][kind,] += count
            elif family == "word":
                self._tables["word", first][tuple(rest)] += count
                self._tables["word",][tuple(rest)] += count
        self.rule_cost = cache(self._rule_cost)
        self.rules = cache(self._rules)
        self.trait_cost = cache(self._trait_cost)
        self._in_any_role = cache(self._share_in_any_role)

    def _rules(self, op: str, role: str) -> list[tuple[int, Kinds]]:
        """The rules worth searching, with their costs, cheapest first."""
        seen = self._tables["rule", op]
        return sorted((self.rule_cost(op, role, each), each) for each in {*_shapes(op), *seen})

    def _rule_cost(self, op: str, role: str, kinds: Kinds) -> int:
        share = _smoothed(self._tables["rule", op, role], kinds, self._in_any_role(op, kinds))
        return max(_cost(share), _LEAST_COST)

    def _share_in_any_role(self, op: str, kinds: Kinds) -> float:
        table, uniform = self._tables["kind", op], 1 / len(_kinds_for(op))
        independent = prod(_smoothed(table, (kind,), uniform) for kind in kinds)
        if op in UNORDERED:
            orders = factorial(len(kinds)) // prod(map(factorial, Counter(kinds).values()))
            independent *= orders / 2 ** (len(kinds) - 1)
        return _smoothed(self._tables["rule", op], kinds, independent)

    def word_costs(self, role: str, heads: Sequence[str]) -> dict[str, int]:
        """The cost of each of a scene's attributes and relations. A new one is taken as average."""
        general, own = self._tables["word",], self._tables["word", role]
        average = 1 / max(len(general), 1)
        shares = {
            name: _smoothed(own, (name,), general[name,] / general.total())
            if general[name,]
            else average
            for name in heads
        }
        total = max(sum(shares.values()), 1)
        return {name: _cost(share / total) for name, share in shares.items()}

    def _trait_cost(self, op: str, name: str) -> int:
        uses = self._tables["rule", op].total() + _TRAIT_PRIOR
        share = (self.counts["oddity", op, name] + 0.5) / uses
        return max(_cost(share), 0)


def _smoothed(table: Counter[Event], key: Event, otherwise: float) -> float:
    weight = len(table) or 1
    return (table[key] + weight * otherwise) / (table.total() + weight)


def _cost(share: float) -> int:
    return round(-NAT * log(max(share, 1e-300)))


def _kinds_for(op: str) -> Kinds:
    kinds = PREDICATES if op != ROOT and argument_type(op) == P else SETS
    return tuple(
        kind
        for kind in kinds
        if not (kind == op and op in UNORDERED) and (kind != "card" or op == "and")
    )


@cache
def _shapes(op: str) -> list[Kinds]:
    """The children that a search tries even if no label had them."""
    kinds = _kinds_for(op)
    if op not in UNORDERED:
        return list(product(kinds, repeat=2 if op == "minus" else 1))
    return [
        shape
        for size in range(2, _MOST_CHILDREN + 1)
        for shape in combinations_with_replacement(kinds, size)
        if shape.count("card") < 2 and len(set(shape)) <= (4 if size <= 4 else 2)
    ]
