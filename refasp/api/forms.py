"""Reading and printing one form."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from refasp.api.domains import Domain, DomainLike, as_domain
from refasp.api.formats import ENGLISH as ENGLISH
from refasp.api.formats import FORMATS as FORMATS
from refasp.api.formats import NOTATIONS as NOTATIONS
from refasp.api.logics import LogicLike, as_logic
from refasp.api.writer import Writer as Writer
from refasp.core.logic.forms import Form as Form
from refasp.core.logic.forms import Node as Node
from refasp.core.logic.forms import Tree
from refasp.core.logic.signature import Signature
from refasp.core.notation.printers import printer
from refasp.core.notation.words import Words as Words

if TYPE_CHECKING:
    from refasp.core.notation.reader import Reader

# A form, its text in any readable notation, or its tree as nested lists.
FormLike: TypeAlias = Form | str | Sequence[Any]


def parse_form(
    form: FormLike, domain: DomainLike | None = None, *, logic: LogicLike = None
) -> Form:
    """The canonical form of some text or a tree.

    Parameters
    ----------
    form : str, Form or tree
        The notation is recognised: text, ascii, spf, asp or json.
    domain : Domain, or a source for `load_domain`, optional
        It says what bare words mean. With none, each is an atom of its own.
    logic : Logic, name or path, optional

    Returns
    -------
    Form

    Raises
    ------
    InputError
        With a caret under the cause, if it is not a form of the logic. A label that is outside
        its parameter's range is only warned of.
    LimitError
        If it nests too deep.

    Examples
    --------
    >>> parse_form("the(cube & red)", "cubes").tree
    ['the', ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]]
    >>> parse_form("∃on.⊤", "stack", logic="alc").tree
    ['some', 'on', ['top']]
    """
    from refasp.core.notation.reader import Reader

    loaded = as_logic(logic)
    return Signature(loaded).canonical(as_written(form, Reader(_any_domain(domain), loaded)))


def format_form(
    form: Form, domain: DomainLike | None = None, *, notation: str = "text", logic: LogicLike = None
) -> str:
    """The text of a form.

    Parameters
    ----------
    form : Form
    domain : Domain, or a source for `load_domain`, optional
        It says where a bare value will do for a property.
    notation : {"text", "ascii", "spf", "asp", "json", "latex", "manchester"}
        With the same domain and logic, `parse_form` reads all but the last two back.
    logic : Logic, name or path, optional
        The form's own.

    Returns
    -------
    str

    Raises
    ------
    InputError
        If the form is not one of the logic's, or the notation cannot express the logic.

    Examples
    --------
    >>> format_form(parse_form("the(cube & red)", "cubes"), "cubes")
    'ι(λx.red(x) ∧ cube(x))'
    >>> format_form(parse_form("~some[on](top)", logic="alc"), logic="alc", notation="manchester")
    'not (on some owl:Thing)'
    """
    return printer(notation, _any_domain(domain), as_logic(logic)).show(form)


def as_written(form: FormLike, reader: "Reader") -> Node:
    return form if isinstance(form, Form | Tree) else reader.read(form)


def _any_domain(domain: DomainLike | None) -> Domain | None:
    return None if domain is None else as_domain(domain, require_target=False)
