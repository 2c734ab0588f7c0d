"""Reading, printing and evaluating one form."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from refasp.api.logics import GENX, Logic, require_genx
from refasp.domain.scene import Domain
from refasp.logic import number
from refasp.logic.evaluation import Evaluation as Evaluation
from refasp.logic.evaluation import evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form as Form
from refasp.logic.forms import Node, as_lists, canonical
from refasp.logic.signature import Signature
from refasp.notation.printers import NOTATIONS, printer
from refasp.notation.reader import Reader
from refasp.support.errors import InputError

ENGLISH = "english"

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


class Writer:
    """Writes many forms of one logic, in a notation or in English."""

    def __init__(
        self, notation: str, domain: Domain | None, inflect: bool = False, logic: Logic = GENX
    ) -> None:
        self.is_json = notation == "json"
        self.show = _shower("text" if self.is_json else notation, domain, logic)
        self._is_english = notation == ENGLISH
        self._signature = Signature(logic)
        self._evaluator = Evaluator(domain, logic) if domain and inflect else None

    def cite(self, node: Node) -> str:
        """The form as it stands inside a sentence."""
        return f"“{self.show(node)}”" if self._is_english else self.show(node)

    def record(self, node: Node) -> dict[str, Any]:
        form = node if isinstance(node, Form) else self._signature.canonical(node)
        return {"form": self.show(node), "tree": as_lists(node), "complexity": form.complexity}

    def inflected(self, form: Form) -> Node:
        """With sg and plu, if those were asked for."""
        return number.inflect(form, self._evaluator) if self._evaluator else form


def _shower(notation: str, domain: Domain | None, logic: Logic) -> Callable[[Node], str]:
    if notation != ENGLISH:
        return printer(notation, domain, logic).show
    from refasp.language.realiser import Realiser

    require_genx(logic, "English")
    return Realiser(domain).say


def _written(form: FormLike, domain: Domain | None) -> Node:
    return form if isinstance(form, Form) else Reader(domain).read(form)
