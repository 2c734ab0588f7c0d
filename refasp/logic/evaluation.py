"""The verdict on one form."""

from dataclasses import dataclass

from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form, Node
from refasp.logic.number import disagreements


@dataclass(frozen=True)
class Evaluation:
    """What a form means in a domain.

    `form` is its canonical form and `value` the names of the objects that it denotes.
    It `refers` if it has the root sort, is `felicitous` and its value fits the target; with no
    target, that is None. `agrees` judges sg and plu, apart from all that.
    """

    form: Form
    value: frozenset[str]
    felicitous: bool
    agrees: bool
    refers: bool | None


def evaluate(written: Node, evaluator: Evaluator) -> Evaluation:
    form = evaluator.signature.canonical(written)
    return Evaluation(
        form=form,
        value=evaluator.value(form),
        felicitous=not evaluator.faults(form),
        agrees=not (evaluator.signature.inflections and any(disagreements(written, evaluator))),
        refers=evaluator.refers(form) if evaluator.domain.target else None,
    )
