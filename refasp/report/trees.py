"""Forms as a page shows them: text, English, and a tree with the value of each node."""

import time
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.signature import children_with_sorts
from refasp.core.logic.source.printing import declaration_text
from refasp.core.logic.syntax import Declaration, Mark, Member, Operator, Variadic
from refasp.core.notation.printers import printer
from refasp.core.notation.templated import Text
from refasp.core.notation.words import Words
from refasp.core.problem import Problem
from refasp.language.realiser import Realiser
from refasp.questions.explanation import parts
from refasp.questions.explanation.blame import decided_by
from refasp.questions.explanation.parts import Part
from refasp.questions.explanation.reasons import exclusions
from refasp.questions.explanation.traces import type_name
from refasp.readings.evaluator.evaluator import Value
from refasp.readings.evaluator.membership import Membership
from refasp.report.witnesses import Lookup, lookup
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError

_MOST_NODES = 300
# A larger subform is named by its operator alone.
_MOST_NAMED_NODES = 20


class TreeNode(NamedTuple):
    """`text` is the subform that it heads. The whole form fails here for the points `blamed`."""

    depth: int
    head: str
    type: str
    text: str
    declaration: str
    arity: int
    value: Value
    blamed: Value
    lookup: Lookup


class ShownForm(NamedTuple):
    """`nodes` are in preorder, less the last `left_out`. With no time to evaluate, it has none."""

    text: str
    ascii: str
    latex: str
    english: str = ""
    nodes: tuple[TreeNode, ...] = ()
    left_out: int = 0
    reasons: tuple[str, ...] = ()


class FormPresenter:
    """Shows the forms of one problem. It has `seconds` for evaluating them all."""

    def __init__(self, problem: Problem, seconds: float) -> None:
        domain, logic = problem.domain, problem.logic
        self._z = Membership(problem)
        self.evaluator = self._z.evaluator
        self.words = Words(domain, logic)
        self.text = printer("text", domain, logic).show
        self._copies = [printer(notation, domain, logic).show for notation in ("ascii", "latex")]
        self._realiser = Realiser(domain, logic)
        self._head = Text(self.words).head
        self.seconds_left = seconds
        self.unevaluated = 0

    def show(self, form: Form, with_reasons: bool = False) -> ShownForm:
        ascii_text, latex = (show(form) for show in self._copies)
        shown, start = ShownForm(self.text(form), ascii_text, latex), time.perf_counter()
        try:
            if self.seconds_left > 0:
                job = partial(self._evaluated, shown, form, with_reasons)
                return jobs.call(job, self.seconds_left, in_process=True)
        except LimitError:
            pass
        finally:
            self.seconds_left -= time.perf_counter() - start
        self.unevaluated += 1
        return shown

    def by_idea(self, forms: Iterable[Form]) -> list[tuple[Form, list[Form]]]:
        """The forms, grouped where they differ only in operators that pass on a value unchanged.

        In genx those are the articles. Each group is the form whose operators the logic declares
        first, and its variants.
        """
        signature = self.evaluator.signature
        rank = {name: index for index, name in enumerate(signature.named)}
        groups: dict[str, list[Form]] = {}
        for form in forms:
            groups.setdefault(self._idea(form, signature.logic.root, None), []).append(form)
        ordered = (
            sorted(group, key=lambda form: sum(rank[node.op] for node in subforms(form)))
            for group in groups.values()
        )
        return [(first, variants) for first, *variants in ordered]

    def _idea(self, form: Form, sort: str, parent: Declaration | None) -> str:
        declaration = self.evaluator.signature.declaration(sort, form.op, parent)
        assert declaration is not None
        below = [self._idea(*each, declaration) for each in children_with_sorts(form, declaration)]
        if _passes_on_its_argument(declaration):
            return below[0]
        is_unordered = isinstance(declaration, Variadic)
        return f"{(form.op, form.label)}({','.join(sorted(below) if is_unordered else below)})"

    def _evaluated(self, shown: ShownForm, form: Form, with_reasons: bool) -> ShownForm:
        root = parts.whole(form, self.evaluator)
        outside = self.evaluator.structure.points(root.arity) - root.value
        nodes = tuple(islice(self._nodes(root, outside, 0), _MOST_NODES))
        reasons = exclusions(form, self._z, None, self.text) if with_reasons else []
        return shown._replace(
            english=self._english(form),
            nodes=nodes,
            left_out=len(list(subforms(form))) - len(nodes),
            reasons=tuple(each.text for each in reasons),
        )

    def _english(self, form: Form) -> str:
        try:
            return self._realiser.say(form)
        except InputError:  # English has no way to say it
            return ""

    def _nodes(self, part: Part, failing: Value, depth: int) -> Iterator[TreeNode]:
        """`failing` has the points for which the whole form fails here, or somewhere below."""
        assert part.declaration is not None
        children = parts.children(part, self.evaluator)
        passed_down = decided_by(children, part, failing, self.evaluator)
        is_named = not isinstance(part.declaration, Mark) and (
            len(list(subforms(part.node))) <= _MOST_NAMED_NODES
        )
        yield TreeNode(
            depth,
            self._head(part.node, part.declaration),
            type_name(part.sort, self.evaluator.logic),
            self.text(part.node) if is_named else "",
            declaration_text(part.declaration, with_templates=False),
            part.arity,
            part.value,
            failing.difference(*passed_down),
            lookup(part, self.evaluator.domain),
        )
        for child, its_share in zip(children, passed_down, strict=True):
            yield from self._nodes(child, its_share, depth + 1)


def _passes_on_its_argument(declaration: Declaration) -> bool:
    match declaration:
        case Operator(parameters=(), arguments=(argument,), value=value):
            return value.body == Member(argument.name, value.variables)
    return False
