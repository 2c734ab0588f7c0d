"""Reading, printing and evaluating one form."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from refasp.domain.scene import Domain
from refasp.logic.evaluation import Evaluation as Evaluation
from refasp.logic.evaluation import evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form as Form
from refasp.logic.forms import Node, canonical
from refasp.notation.printers import NOTATIONS, printer
from refasp.notation.reader import Reader
from refasp.support.errors import InputError

# A form, its text in any readable notation, or its tree as nested lists.
FormLike: TypeAlias = Form | str | Sequence[Any]


def parse_form(form: FormLike, domain: Domain | None = None) -> Form:
    """The canonical form of some text or a tree. The domain says what bare words mean.

    >>> from refasp import format_form, load_domain
    >>> parse_form("the(cube & red)", load_domain("cubes")).tree
    ['the', ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]]
    """
    return canonical(_written(form, domain))


def format_form(form: Form, domain: Domain | None = None, *, notation: str = "text") -> str:
    """The form in `text`, `ascii`, `spf`, `asp`, `json` or `latex` notation.

    With the same domain, or none both times, `parse_form` reads all but `latex` back.

    >>> from refasp import format_form, load_domain
    >>> cubes = load_domain("cubes")
    >>> format_form(parse_form("the(cube & red)", cubes), cubes)
    'ι(λx.red(x) ∧ cube(x))'
    """
    if notation not in NOTATIONS:
        raise InputError(
            f"there is no notation {notation!r}", f"choose from {', '.join(NOTATIONS)}"
        )
    return printer(notation, domain).show(form)


def evaluate_form(domain: Domain, form: FormLike) -> Evaluation:
    """The form's value, felicity and agreement, and whether it refers.

    Agreement is judged on the form as written, so pass the text: a Form has no sg or plu.

    >>> from refasp import format_form, load_domain
    >>> result = evaluate_form(load_domain("cubes"), "the(red)")
    >>> sorted(result.value), result.refers
    (['o1', 'o2'], False)
    """
    return evaluate(_written(form, domain), Evaluator(domain))


def _written(form: FormLike, domain: Domain | None) -> Node:
    return form if isinstance(form, Form) else Reader(domain).read(form)
