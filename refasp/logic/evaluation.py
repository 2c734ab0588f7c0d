"""The verdict on one form."""

from dataclasses import dataclass

from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form, Node, canonical
from refasp.logic.number import disagreements


@dataclass(frozen=True)
class Evaluation:
    """What a form means in a domain.

    `form` is its canonical form and `value` the names of the objects that it denotes.
    It `refers` if it has type e, is `felicitous` and denotes the target. `agrees` judges
    sg and plu, apart from all that.
    """

    form: Form
    value: frozenset[str]
    felicitous: bool
    agrees: bool
    refers: bool


def evaluate(written: Node, evaluator: Evaluator) -> Evaluation:
    form = canonical(written)
    return Evaluation(
        form=form,
        value=evaluator.value(form),
        felicitous=not evaluator.faults(form),
        agrees=not any(disagreements(written, evaluator)),
        refers=evaluator.refers(form),
    )
