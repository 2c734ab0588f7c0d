"""Reading and printing one form."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from refasp.api.domains import Domain, DomainLike, as_domain
from refasp.api.logics import LogicLike, as_logic
from refasp.api.writer import ENGLISH as ENGLISH
from refasp.api.writer import FORMATS as FORMATS
from refasp.api.writer import NOTATIONS as NOTATIONS
from refasp.api.writer import Writer as Writer
from refasp.core.logic.forms import Form as Form
from refasp.core.logic.forms import FormInLogic, Tree, in_logic, plain
from refasp.core.logic.forms import Node as Node
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic
from refasp.core.notation.printers import printer
from refasp.core.notation.reader import Reader
from refasp.core.notation.words import Words as Words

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
        It keeps the logic, and `str` gives it in that logic's text notation.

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
    >>> print(parse_form("some[on](top)", "stack", logic="alc"))
    ∃on.⊤
    """
    loaded, scene = logic_of(logic, form), _any_domain(domain)
    written = as_written(form, Reader(scene, loaded))
    return in_logic(signature_of(loaded).canonical(written), loaded, scene)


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
        By default, the one that the form came from.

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
    >>> format_form(parse_form("~some[on](top)", logic="alc"), notation="manchester")
    'not (on some owl:Thing)'
    """
    return printer(notation, _any_domain(domain), logic_of(logic, form)).show(form)


def logic_of(logic: LogicLike, *forms: object) -> Logic:
    """The logic that is given, or else that of the first form that knows one, or else genx."""
    known = [form.logic for form in forms if isinstance(form, FormInLogic)]
    return known[0] if logic is None and known else as_logic(logic)


def as_written(form: FormLike, reader: Reader) -> Node:
    return plain(form) if isinstance(form, Form | Tree) else reader.read(form)


def _any_domain(domain: DomainLike | None) -> Domain | None:
    return None if domain is None else as_domain(domain, require_target=False)
