"""Listing Z."""

from collections.abc import Iterable, Iterator
from itertools import chain

from refasp.domain.scene import Domain
from refasp.logic.forms import Form
from refasp.logic.vocabulary import removed
from refasp.support.limits import check_complexity


def enumerate_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = (), engine: str | None = None
) -> Iterator[Form]:
    """Every form that refers, up to a complexity, simplest first.

    The iterator is lazy; their number grows about tenfold with each step of complexity.
    `without` names operators to leave out. `engine` is "forest", "models" or None for the best.

    >>> from refasp import format_form, load_domain
    >>> cubes = load_domain("cubes")
    >>> sorted(format_form(form, cubes, notation="ascii") for form in enumerate_forms(cubes, 4))
    ['a(red & cube)', 'every(red & cube)', 'the(red & cube)']
    """
    from refasp.enumeration.engines import Enumerator

    check_complexity(max_complexity)
    enumerator = Enumerator(domain, removed(without), engine)
    return chain.from_iterable(map(enumerator.forms, range(1, max_complexity + 1)))
