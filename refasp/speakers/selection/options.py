"""Turning what a user asks of the selectors into their settings."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypedDict

from refasp.core.domain.scene import Domain
from refasp.speakers.selection import costs
from refasp.speakers.selection.algorithms import ALGORITHMS
from refasp.speakers.selection.selector import LANGUAGES, LOGICS, Settings
from refasp.support.errors import InputError, Place, nearest, suggestion, warn
from refasp.support.names import normal, shown
from refasp.support.quantities import check_whole
from refasp.support.wording import option

# How alike two names must be for one to be taken for a misspelling, as tpye is of type.
_ALIKE = 0.7


class SelectorOptions(TypedDict, total=False):
    """`order` may be one string, with commas. `costs` is a scheme, a file or a table."""

    order: str | Sequence[str] | None
    costs: str | os.PathLike[str] | Mapping[str, float] | None
    longest_first: int | None
    language: str | None
    speaker_blind: bool


def readers_of(key: str) -> list[str]:
    return [name for name, each in ALGORITHMS.items() if key in each.options]


def variant_of(logic: object, algorithms: Collection[str]) -> str | None:
    """For `description-logic`, the names alc and el choose between its two algorithms."""
    is_read = not set(readers_of("logic")).isdisjoint(algorithms)
    return next((each for each in LOGICS if is_read and each == logic), None)


def settings_of(options: SelectorOptions, logic: object, algorithms: Collection[str]) -> Settings:
    """An option that none of the algorithms reads is refused."""
    settings = Settings(
        order=_order(options.get("order") or ()),
        costs=_costs(options.get("costs")),
        longest_first=options.get("longest_first"),
        logic=variant_of(logic, algorithms),
        language=options.get("language"),
        speaker_blind=bool(options.get("speaker_blind")),
    )
    for key in settings.given():
        if set(readers := readers_of(key)).isdisjoint(algorithms):
            raise InputError(f"{option(key)} is for {', '.join(readers)}", "leave it out")
    check_whole("longest_first", settings.longest_first, 1)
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
    """A name that no domain has is refused if it looks misspelt, as the answer would be wrong."""
    attributes: set[str] = set()
    labels: set[str] = set()
    for domain in domains:
        attributes.update(attribute for attribute, _ in domain.properties)
        labels.update(map(":".join, domain.properties), domain.relations)
    table = settings.costs if isinstance(settings.costs, dict) else ()
    for key, names, known in (
        ("order", settings.order, attributes),
        ("costs", table, attributes | labels),
    ):
        for name in (each for each in names if each not in known):
            cause = f"{option(key)} names {shown(name)}, which no domain here has"
            if meant := nearest(name, known.difference(names), _ALIKE):
                raise InputError(cause, f"did you mean {meant}? If not, leave it out")
            warn(f"{cause}, so that has no effect")
