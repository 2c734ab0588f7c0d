"""The public functions. Import them from `refasp`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeAlias

from refasp.api.domains import load_domain as load_domain
from refasp.api.interop import to_networkx as to_networkx
from refasp.api.interop import to_nltk as to_nltk
from refasp.api.interop import to_sympy as to_sympy
from refasp.domain.scene import Domain as Domain
from refasp.logic.evaluation import Evaluation as Evaluation
from refasp.logic.evaluation import evaluate
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form as Form
from refasp.logic.forms import Node, canonical
from refasp.logic.vocabulary import removed
from refasp.notation.printers import NOTATIONS, printer
from refasp.notation.reader import Reader
from refasp.support.errors import InputError as InputError
from refasp.support.errors import LimitError as LimitError
from refasp.support.errors import RefaspError as RefaspError
from refasp.support.errors import RefaspWarning as RefaspWarning
from refasp.support.limits import check_complexity
from refasp.verification.report import Verification as Verification

# A form, its text in any readable notation, or its tree as nested lists.
FormLike: TypeAlias = Form | str | Sequence[Any]


def parse_form(form: FormLike, domain: Domain | None = None) -> Form:
    """The canonical form of some text or a tree. The domain says what bare words mean.

    >>> parse_form("the(cube & red)", load_domain("cubes")).tree
    ['the', ['and', ['is', 'color', 'red'], ['is', 'shape', 'cube']]]
    """
    return canonical(_written(form, domain))


def format_form(form: Form, domain: Domain | None = None, *, notation: str = "text") -> str:
    """The form in `text`, `ascii`, `spf`, `asp`, `json` or `latex` notation.

    With the same domain, or none both times, `parse_form` reads all but `latex` back.

    >>> cubes = load_domain("cubes")
    >>> format_form(parse_form("the(cube & red)", cubes), cubes)
    'ι(λx.red(x) ∧ cube(x))'
    """
    if notation not in NOTATIONS:
        raise InputError(
            f"there is no notation {notation!r}", f"choose from {', '.join(NOTATIONS)}"
        )
    return printer(notation, domain).show(form)


def enumerate_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = (), engine: str | None = None
) -> Iterator[Form]:
    """Every form that refers, up to a complexity, simplest first.

    The iterator is lazy; their number grows about tenfold with each step of complexity.
    `without` names operators to leave out. `engine` is "forest", "models" or None for the best.

    >>> cubes = load_domain("cubes")
    >>> sorted(format_form(form, cubes, notation="ascii") for form in enumerate_forms(cubes, 4))
    ['a(red & cube)', 'every(red & cube)', 'the(red & cube)']
    """
    from refasp.enumeration.engines import Enumerator

    check_complexity(max_complexity)
    enumerator = Enumerator(domain, removed(without), engine)
    return chain.from_iterable(map(enumerator.forms, range(1, max_complexity + 1)))


def count_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = ()
) -> dict[int, int]:
    """The exact number of forms that refer, for each complexity from 1.

    Nothing is listed. Time and memory double with each class of indistinguishable objects.

    >>> count_forms(load_domain("cubes"), 6)
    {1: 0, 2: 0, 3: 0, 4: 3, 5: 21, 6: 99}
    """
    from refasp.counting.counter import Counter

    check_complexity(max_complexity)
    return dict(enumerate(Counter(domain, max_complexity, removed(without)).counts(), 1))


def evaluate_form(domain: Domain, form: FormLike) -> Evaluation:
    """The form's value, felicity and agreement, and whether it refers.

    Agreement is judged on the form as written, so pass the text: a Form has no sg or plu.

    >>> result = evaluate_form(load_domain("cubes"), "the(red)")
    >>> sorted(result.value), result.refers
    (['o1', 'o2'], False)
    """
    return evaluate(_written(form, domain), Evaluator(domain))


def verify_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = (), engine: str | None = None
) -> Verification:
    """Check what `enumerate_forms` lists against the evaluator and the counter.

    A long list is checked in packed form; the result's `proof` says which way it went.

    >>> verify_forms(load_domain("cubes"), 6).verified
    True
    """
    from refasp.verification.proofs import verify

    check_complexity(max_complexity)
    return verify(domain, max_complexity, removed(without), engine)


def _written(form: FormLike, domain: Domain | None) -> Node:
    return form if isinstance(form, Form) else Reader(domain).read(form)
