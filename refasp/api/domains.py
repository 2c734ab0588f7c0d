"""Loading a domain, and writing it in another format."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from refasp.domain import json_format, loading
from refasp.domain.scene import Domain as Domain
from refasp.support.errors import InputError
from refasp.support.limits import DEFAULT_BUDGET, Budget

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any]
# Every function takes a domain, or anything that `load_domain` makes one of.
DomainLike: TypeAlias = Domain | Source


def load_domain(
    source: Source,
    *,
    target: Iterable[str] | None = None,
    time_limit: float = DEFAULT_BUDGET.seconds,
    memory_limit: int = DEFAULT_BUDGET.megabytes,
) -> Domain:
    """Read a domain from a file, a corpus scene, an example, or a dictionary in the JSON format.

    `target` replaces the domain's own. An ASP file is grounded in a child process, which
    may take `time_limit` seconds and `memory_limit` megabytes.

    >>> load_domain("cubes").objects
    ('o1', 'o2', 'o3')
    """
    names = None if target is None else [target] if isinstance(target, str) else list(target)
    if isinstance(source, Mapping):
        return json_format.from_mapping(source, names)
    return loading.load(os.fspath(source), names, Budget(time_limit, memory_limit))


def load_domains(source: str, **options: Any) -> Iterator[tuple[str, Domain]]:
    """Like `load_domain`, with each domain's name. A corpus folder gives all of its scenes."""
    budget = Budget(
        options.get("time_limit", DEFAULT_BUDGET.seconds),
        options.get("memory_limit", DEFAULT_BUDGET.megabytes),
    )
    return loading.load_each(source, options.get("target"), budget)


def as_domain(domain: DomainLike, *, require_target: bool = True) -> Domain:
    if not isinstance(domain, Domain):
        return load_domain(domain)
    if require_target and not domain.target:
        raise InputError("the domain has no target", "load it with target=[...]")
    return domain
