"""Turning what a user asks of the selectors into their settings."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypedDict

from refasp.core.domain.scene import Domain
from refasp.speakers.selection import costs
from refasp.speakers.selection.algorithms import ALGORITHMS
from refasp.speakers.selection.selector import LANGUAGES, LOGICS, Settings
from refasp.support.errors import InputError, Place, suggestion, warn
from refasp.support.names import normal, shown
from refasp.support.quantities import check_whole


class SelectorOptions(TypedDict, total=False):
    """`order` may be one string, with commas. `costs` is a scheme, a file or a table."""

    order: str | Sequence[str] | None
    always_type: bool
    costs: str | os.PathLike[str] | Mapping[str, float] | None
    longest_first: int | None
    language: str | None
    speaker_blind: bool


def settings_of(
    options: SelectorOptions, logic: str | None, algorithms: Collection[str]
) -> Settings:
    """An option that none of the algorithms reads is refused."""
    settings = Settings(
        order=_order(options.get("order") or ()),
        always_type=bool(options.get("always_type")),
        costs=_costs(options.get("costs")),
        longest_first=options.get("longest_first"),
        logic=logic,
        language=options.get("language"),
        speaker_blind=bool(options.get("speaker_blind")),
    )
    for option in settings.given():
        readers = [name for name, each in ALGORITHMS.items() if option in each.options]
        if not set(readers) & set(algorithms):
            cause = f"--{option.replace('_', '-')} is for {', '.join(readers)}"
            raise InputError(cause, "leave it out")
    check_whole("longest_first", settings.longest_first, 1)
    if logic not in (None, *LOGICS):
        raise InputError("description-logic has no such logic", f"choose {' or '.join(LOGICS)}")
    if settings.language not in (None, *LANGUAGES):
        raise InputError("word has no such language", f"choose {' or '.join(LANGUAGES)}")
    return settings


def _order(given: str | Sequence[str]) -> tuple[str, ...]:
    names = map(str.strip, given.split(",")) if isinstance(given, str) else given
    return tuple(normal(name) for name in names if name)


def _costs(
    given: str | os.PathLike[str] | Mapping[str, float] | None,
) -> str | dict[str, float] | None:
    if given is None:
        return None
    if isinstance(given, Mapping):
        return costs.checked_table(given.items())
    if isinstance(given, str) and given in costs.SCHEMES:
        return given
    path = os.fspath(given)
    if not os.path.exists(path):
        remedy = suggestion(path, costs.SCHEMES, f"give a file, or {', '.join(costs.SCHEMES)}")
        raise InputError("there is no such cost scheme or file", remedy, Place(path))
    return costs.read_table(path)


def check_names(settings: Settings, domains: Iterable[Domain]) -> None:
    """A misspelt attribute would change the answer in silence."""
    attributes: set[str] = set()
    labels: set[str] = set()
    for domain in domains:
        attributes.update(attribute for attribute, _ in domain.properties)
        labels.update(map(":".join, domain.properties), domain.relations)
    table = settings.costs if isinstance(settings.costs, dict) else ()
    for option, names, known in (
        ("--order", settings.order, attributes),
        ("--costs", table, attributes | labels),
    ):
        for name in names:
            if name not in known:
                remedy = suggestion(name, known, "it has no effect")
                warn(f"{option} names {shown(name)}, which no domain here has; {remedy}")
