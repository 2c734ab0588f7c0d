"""The forms of Z that are one edit away from a given form."""

from collections.abc import Iterator

from refasp.logic.forms import DETERMINERS, EQUAL, OBJECT, UNORDERED, E, Form, joined, type_of
from refasp.logic.membership import Membership
from refasp.reasoning.pruning import same_type_parts

_COUNTERPARTS = {"and": "or", "or": "and", "union": "minus", "minus": "union"}


def repairs(form: Form, z: Membership, bound: int | None) -> list[Form]:
    """Simplest first. An edit changes one constant, drops one part, or adds ¬ or one literal."""
    editor = _Editor(z)
    edited = editor.anywhere(form) if type_of(form) == E else editor.determined(form)
    found = {each for each in edited if each.complexity <= (bound or each.complexity) and each in z}
    return sorted(found - {form})


class _Editor:
    def __init__(self, z: Membership) -> None:
        self._evaluator = z.evaluator
        self._leaves = [OBJECT, *(Form("is", (), key) for key in z.domain.properties)]
        self._literals = [*self._leaves, *(Form("not", [leaf]) for leaf in self._leaves)]
        self._relations = [EQUAL, *z.domain.relations]

    def anywhere(self, form: Form) -> Iterator[Form]:
        yield from self._relabelled(form)
        yield from self._shortened(form)
        yield from self._extended(form)
        for index, child in enumerate(form.children):
            before, after = form.children[:index], form.children[index + 1 :]
            for edited in self.anywhere(child):
                yield Form(form.op, (*before, edited, *after), form.label)

    def determined(self, predicate: Form) -> Iterator[Form]:
        return (Form(op, [predicate]) for op in DETERMINERS)

    def _relabelled(self, form: Form) -> Iterator[Form]:
        children = form.children
        if not children:
            yield from self._leaves
        elif form.op in DETERMINERS:
            yield from self.determined(children[0])
        elif form.op == "rel":
            yield from (Form("rel", children, (name,)) for name in self._relations)
        elif form.op in ("and", "or") or len(children) == 2:
            for op in (form.op, _COUNTERPARTS[form.op]):
                yield from (Form(op, children), Form(op, children[::-1]))
        if form.op == "and" and children[0].op == "card":
            true_count = Form("card", (), (len(self._evaluator.value(form)) or 1,))
            yield Form("and", (true_count, *children[1:]))

    def _shortened(self, form: Form) -> Iterator[Form]:
        yield from same_type_parts(form, type_of(form))
        for index in range(len(form.children) if form.op in UNORDERED else 0):
            yield joined(form.op, form.children[:index] + form.children[index + 1 :])

    def _extended(self, form: Form) -> Iterator[Form]:
        if type_of(form) == E:
            sets = [Form("the", [leaf]) for leaf in self._leaves]
            yield from (Form(op, (form, other)) for op in ("union", "minus") for other in sets)
        else:
            yield Form("not", [form])
            yield from (Form(op, (form, other)) for op in ("and", "or") for other in self._literals)
