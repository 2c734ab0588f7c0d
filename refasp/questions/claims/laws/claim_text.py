"""A law as a line of a claims file, in which a form of the logic itself stands for each letter."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product

from refasp.core.logic.forms import Form, Label, Tree
from refasp.core.logic.signature import children_with_sorts, label_width, signature_of
from refasp.core.logic.syntax import Logic, Mark, Operator
from refasp.core.notation.printers import printer
from refasp.questions.claims.expansion import has, node_value
from refasp.questions.claims.laws.growth import FormGrower
from refasp.questions.claims.laws.schemas import Outcome, Schema, assigned, integers, relabelled
from refasp.questions.claims.sentences import Atomic, SceneWord, abbreviated, exists
from refasp.questions.claims.statements import Side

_GREATEST_COMPLEXITY = 4
_WORD = "the word"
# By arity, the value of a leaf of a schema.
_LEAF_VALUES = (
    abbreviated(exists([0], has((_WORD, _WORD), 0))),
    has((_WORD, _WORD), 0),
    Atomic(SceneWord("relation", (_WORD,), 2), (0, 1)),
)


class ClaimWriter:
    def __init__(self, logic: Logic, schema: Schema) -> None:
        self._logic = logic
        self._schema = schema
        self._signature = signature_of(logic)

    def in_letters(self, side: Side) -> str:
        """A property's letter is written once, though it stands for an attribute and a value."""
        text = printer("ascii", None, side.logic).show(side.form)
        for each in self._schema.parameters:
            if label_width(each) == 2:
                text = re.sub(rf"\b{each.name}, {each.name}\b", each.name, text)
        return text

    def claim(self, outcome: Outcome) -> str | None:
        sides = [self._text(side, outcome) for side in outcome.law.sides]
        sign = " == " if outcome.law.is_equation else " <= "
        return None if None in sides else sign.join(map(str, sides))

    def _text(self, side: Side, outcome: Outcome) -> str | None:
        """None too if the form, standing alone, would be read by another declaration."""
        tree = self._filled(relabelled(side.form, outcome.assignment), side.sort)
        if tree is None or not self._signature.has_sort(tree, side.sort):
            return None
        meant, read = (
            self._signature.declaration(sort, tree.op)
            for sort in (side.sort, self._signature.sort_of(tree))
        )
        form = self._signature.canonical(tree, side.sort)
        return printer("ascii", None, self._logic).show(form) if meant == read else None

    def _filled(self, form: Form, sort: str) -> Tree | None:
        declaration = self._signature.declaration(sort, form.op)
        if declaration is None:
            word = self._schema.words[form.op, self._logic.arities[sort]]
            stand_in = _stand_ins(self._logic).get(sort)
            return self._filled(relabelled(stand_in, {_WORD: word}), sort) if stand_in else None
        children = [self._filled(*each) for each in children_with_sorts(form, declaration)]
        kept = tuple(child for child in children if child)
        return Tree(form.op, kept, form.label) if len(kept) == len(children) else None


@cache
def _stand_ins(logic: Logic) -> dict[str, Form]:
    """For each sort that has one, a shortest form whose value is just that of a word."""
    grower = FormGrower(logic, _labels, lambda x, y, below: node_value(x, assigned(y, {}), below))
    found: dict[str, Form] = {}
    for complexity in range(1, _GREATEST_COMPLEXITY + 1):
        for grown in filter(None, grower.level(complexity)):
            if grown.meaning == _LEAF_VALUES[logic.arities[grown.sort]]:
                found.setdefault(grown.sort, grown.form)
        if len(found) == len(logic.sorts):
            break
    return found


def _labels(declaration: Operator | Mark) -> Iterator[Label]:
    choices: list[list[Label]] = []
    for each in declaration.parameters:
        if each.kind in ("property", "category", "relation"):
            choices.append([(_WORD,) * label_width(each)])
        else:
            choices.append([(str(n),) for n in integers(each)[:2] if each.kind == "integer"])
    return (sum(parts, ()) for parts in product(*choices))
