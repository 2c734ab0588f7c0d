"""Counting Z and drawing from it, without listing it."""

from collections.abc import Iterable

from refasp.domain.scene import Domain
from refasp.logic.vocabulary import removed
from refasp.support.limits import check_complexity


def count_forms(
    domain: Domain, max_complexity: int, *, without: Iterable[str] = ()
) -> dict[int, int]:
    """The exact number of forms that refer, for each complexity from 1.

    Nothing is listed. Time and memory double with each class of indistinguishable objects.

    >>> from refasp import format_form, load_domain
    >>> count_forms(load_domain("cubes"), 6)
    {1: 0, 2: 0, 3: 0, 4: 3, 5: 21, 6: 99}
    """
    from refasp.counting.counter import Counter

    check_complexity(max_complexity)
    return dict(enumerate(Counter(domain, max_complexity, removed(without)).counts(), 1))
