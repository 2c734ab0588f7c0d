"""The cues of `rerank` that concern words: what a noun phrase says, and what it leaves out."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import DETERMINERS
from refasp.core.logic.syntax import EQUAL
from refasp.speakers.density.features import REMEMBERED, Feature, ValuedForm
from refasp.speakers.density.masks import Masks, head
from refasp.support.names import shown

# Stands for every attribute, value and relation that the model has no weights for.
UNKNOWN = "*"

_MOST_COUNTED = 6


class _Attribute(NamedTuple):
    """An attribute of some objects: the values that all have, and how many occur."""

    name: str
    head: str
    shared: list[str]
    variety: str


class Phrases:
    def __init__(self, masks: Masks, known: Collection[str]) -> None:
        self._known = {*known, head("rel", (EQUAL,))}
        self._by_attribute: dict[str, dict[Label, int]] = {}
        for key, holders in masks.extensions.items():
            self._by_attribute.setdefault(key[0], {})[key] = holders
        self.head = cache(self._head)
        self._word = cache(self._find_word)
        self._attributes = lru_cache(REMEMBERED)(self._find_attributes)
        self.knows_all = self._known.issuperset(masks.heads())

    def _head(self, op: str, label: Label) -> str:
        name = head(op, label)
        return UNKNOWN if op in ("is", "rel") and name not in self._known else name

    def _find_word(self, op: str, label: Label) -> str:
        name = self.head(op, label)
        return name + shown(label[1]) if op == "is" and name != UNKNOWN else name

    def of_conjunction(self, node: ValuedForm) -> Iterator[Feature]:
        leaves = (each for each in node.form.children if each.op in ("is", "object"))
        for pair in combinations([self._word(each.op, each.label) for each in leaves], 2):
            yield "value-pair", *pair
        if node.form.children[0].op == "card":
            yield "cardinality", bucket(node.value.bit_count(), _MOST_COUNTED)

    def overlaps(self, leaf: Form, meant: int, effect: str) -> Iterator[Feature]:
        """The other values of this attribute among the objects meant, as an orange may be red."""
        for key, holders in self._by_attribute.get(leaf.label[0], {}).items():
            if holders & meant and key != leaf.label:
                yield "overlap", effect, self._word("is", leaf.label), self._word("is", key)

    def of_phrase(self, body: ValuedForm, role: str) -> Iterator[Feature]:
        """A disjunction of compounds is a list of phrases. A cue counts once in a phrase."""
        if body.form.op == "or" and any(child.children for child in body.children):
            for child in body.children:
                yield from self.of_phrase(child, "or")
        else:
            yield from dict.fromkeys(self._of_single(body, role))

    def _of_single(self, body: ValuedForm, role: str) -> Iterator[Feature]:
        parts, amount = conjuncts(body), number(body.value)
        heads = sorted(part.head for part in parts)
        yield "phrase", role, *heads
        yield "phrase-number", amount, *heads
        leaves = (each for part in parts for each in (part.form, *part.form.children))
        said = {each.label[0] for each in leaves if each.op == "is"}
        stated = [part.form.label for part in parts if part.form.op == "is"]
        beside = sorted(set(heads) - {"card"})
        for name, own, shared, variety in self._attributes(body.value):
            if name in said:
                for word in (self._word("is", key) for key in stated if key[0] == name):
                    yield from (("instead", word, other) for other in shared if other != word)
            elif shared:
                yield "unsaid", "any"
                yield "unsaid", own, amount
                yield "unsaid", own, role
                yield "unsaid", own, "beside", *beside
                yield from (("unsaid-value", word) for word in shared)
            else:
                yield "varied", own, variety, "object" if "object" in heads else "bare"

    def _find_attributes(self, members: int) -> list[_Attribute]:
        """Of many unknown attributes that look alike, a few are enough to give every cue."""
        found, alike = [], Counter[tuple[str, bool, str]]()
        for name, values in self._by_attribute.items():
            if present := [key for key, holders in values.items() if holders & members]:
                shared = [self._word("is", key) for key in present if not members & ~values[key]]
                each = _Attribute(name, self.head("is", present[0]), shared, bucket(len(present)))
                alike[look := (each.head, bool(shared), each.variety)] += 1
                found += [each] * (alike[look] <= _MOST_COUNTED)
        return found


def conjuncts(node: ValuedForm) -> Sequence[ValuedForm]:
    body = node.children[0] if node.form.op in DETERMINERS else node
    return body.children if body.form.op == "and" else (body,)


def bucket(amount: int, most: int = 4) -> str:
    return str(amount) if amount < most else f"{most}+"


def number(value: int) -> str:
    return "plu" if value.bit_count() > 1 else "sg"
