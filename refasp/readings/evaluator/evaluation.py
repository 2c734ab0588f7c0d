"""The verdict on one form."""

from dataclasses import dataclass, field
from typing import NamedTuple

from refasp.core.domain.points import point_text, sorted_points
from refasp.core.domain.scene import Point
from refasp.core.logic.forms import Form, Node, in_logic
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.number import disagreements
from refasp.support import notebook


class Reason(NamedTuple):
    """Something that is wrong with a form, in words.

    `kind` is type, extra, missing, felicity, agreement, vocabulary, complexity or undefined.
    """

    kind: str
    text: str


@dataclass(frozen=True)
class Trace:
    """A node of a form, with its `type` (in most logics, its sort), `value` and `children`.

    The value has names of objects if `arity` is 1, pairs of them if it is 2, and if it is 0 the
    names of the scenes where the node is true.

    Under the power-set reading the value may be undefined, which is None, and a predicate is
    true of `set_count` sets, of which `sets` has the first few.
    """

    node: str
    type: str
    value: frozenset[Point] | None
    children: tuple["Trace", ...] = ()
    sets: tuple[frozenset[str], ...] = ()
    set_count: int | None = None
    arity: int = 1


@dataclass(frozen=True)
class Evaluation:
    """What a form means in a domain.

    `form` is its canonical form and `value` the points that it denotes: names of objects, pairs
    of them, or the names of the scenes where it is true. A domain's only scene is named "".
    It `refers` if it has the root sort, is `felicitous` and its value fits the target; with no
    target, that is None. `agrees` judges sg and plu, apart from all that.

    `reasons` say why any of those fails, and `notes` where the form may not mean what it seems
    to. `trace` has the value of each node of `written`, which is the form with any sg and plu.
    Two evaluations are equal if their verdicts are.
    """

    form: Form
    value: frozenset[Point]
    felicitous: bool
    agrees: bool
    refers: bool | None
    reasons: tuple[Reason, ...] = field(default=(), compare=False, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False, repr=False)
    trace: Trace | None = field(default=None, compare=False, repr=False)
    written: Node | None = field(default=None, compare=False, repr=False)

    def _repr_html_(self) -> str:
        rows: list[tuple[str, object]] = [("form", self.form)]
        rows += [("value", f"{{{', '.join(map(point_text, sorted_points(self.value)))}}}")]
        rows += [("felicitous", self.felicitous), ("agrees", self.agrees), ("refers", self.refers)]
        return notebook.html_table((), [*rows, *self.reasons])


@dataclass(frozen=True, kw_only=True)
class PowersetEvaluation(Evaluation):
    """Under the power-set reading. If the form is not `defined`, its `value` is empty.

    `felicitous` and `agrees` are those of the usual reading, whose value is `usual_value`.
    """

    defined: bool
    usual_value: frozenset[str]


def evaluate(written: Node, evaluator: Evaluator) -> Evaluation:
    """The verdicts alone, with no reasons and no trace."""
    form = evaluator.signature.canonical(written)
    return Evaluation(
        form=in_logic(form, evaluator.logic, evaluator.domain),
        value=evaluator.value(form),
        felicitous=not evaluator.faults(form),
        agrees=not (evaluator.signature.inflections and any(disagreements(written, evaluator))),
        refers=evaluator.refers(form) if evaluator.domain.has_target else None,
    )
