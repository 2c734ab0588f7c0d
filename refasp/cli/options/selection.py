"""The options of the attribute selectors, and the trials that `train` and `evaluate` use."""

import os
from argparse import Namespace, _ActionsContainer
from collections.abc import Collection, Iterable

from refasp.cli.options.values import text, whole_number
from refasp.cli.render.terminal import plural, tell
from refasp.domain.datasets.trials import Trial, read_trials
from refasp.domain.scene import Domain
from refasp.selection import costs
from refasp.selection.algorithms import ALGORITHMS, FOR_SETS
from refasp.selection.selector import LANGUAGES, Settings
from refasp.support.errors import InputError, Place, suggestion, warn
from refasp.support.names import normal, shown


def configure(group: _ActionsContainer, can_train: bool = False) -> None:
    """If `can_train`, only the options of algorithms that learn."""
    group.add_argument(
        "--order",
        metavar="A,B",
        type=text,
        help="attributes to try first (then: the learned order, or type and the rest by name)",
    )
    group.add_argument(
        "--always-type", action="store_true", help="incremental: say the type even if it is no help"
    )
    group.add_argument(
        "--costs",
        metavar="SCHEME",
        help=f"graph: {', '.join(costs.SCHEMES)}, or a JSON file (default: frequency if trained)",
    )
    group.add_argument(
        "--longest-first",
        metavar="EDGES",
        type=whole_number(1),
        help="graph: of the cheapest subgraphs with up to this many edges, take the largest",
    )
    if not can_train:
        group.add_argument(
            "--logic", choices=("alc", "el"), help="description-logic (default: alc)"
        )
    group.add_argument(
        "--language", choices=LANGUAGES, help="word: the templates (default: as the corpus)"
    )
    group.add_argument(
        "--speaker-blind", action="store_true", help="learned: ignore each speaker's habits"
    )


def settings(arguments: Namespace, algorithms: Collection[str]) -> Settings:
    """An option that none of the algorithms reads is refused."""
    words = (normal(word.strip()) for word in (arguments.order or "").split(","))
    chosen = Settings(
        order=tuple(filter(None, words)),
        always_type=arguments.always_type,
        costs=_costs(arguments.costs),
        longest_first=arguments.longest_first,
        logic=getattr(arguments, "logic", None),
        language=arguments.language,
        speaker_blind=arguments.speaker_blind,
    )
    for option in chosen.given():
        readers = [name for name, each in ALGORITHMS.items() if option in each.options]
        if not set(readers) & set(algorithms):
            cause = f"--{option.replace('_', '-')} is for {', '.join(readers)}"
            raise InputError(cause, "leave it out")
    return chosen


def _costs(word: str | None) -> str | dict[str, float] | None:
    if word is None or word in costs.SCHEMES:
        return word
    if not os.path.exists(word):
        remedy = suggestion(word, costs.SCHEMES, f"give a file, or {', '.join(costs.SCHEMES)}")
        raise InputError("there is no such cost scheme or file", remedy, Place(word))
    return costs.read_table(word)


def check_names(chosen: Settings, domains: Iterable[Domain]) -> None:
    """A misspelt attribute would change the answer in silence."""
    attributes: set[str] = set()
    labels: set[str] = set()
    for domain in domains:
        attributes.update(attribute for attribute, _ in domain.properties)
        labels.update(map(":".join, domain.properties), domain.relations)
    table = chosen.costs if isinstance(chosen.costs, dict) else ()
    for option, names, known in (
        ("--order", chosen.order, attributes),
        ("--costs", table, attributes | labels),
    ):
        for name in names:
            if name not in known:
                remedy = suggestion(name, known, "it has no effect")
                warn(f"{option} names {shown(name)}, which no domain here has; {remedy}")


def usable_trials(folder: str, with_sets: bool = False) -> list[Trial]:
    """The trials that have a description, and one target unless `with_sets`."""
    everything = read_trials(folder)
    described = [trial for trial in everything if trial.mentions]
    if not described:
        remedy = "each needs an <ATTRIBUTE-SET> of what its speaker said"
        raise InputError("no trial here has a description", remedy, Place(folder))
    kept = [trial for trial in described if with_sets or not trial.is_plural]
    if not kept:
        remedy = f"sets are for {', '.join(FOR_SETS)}, which need no training"
        raise InputError("every trial here has a plural target", remedy, Place(folder))
    for number, why in (
        (len(everything) - len(described), "with no description"),
        (len(described) - len(kept), "with a plural target"),
    ):
        if number:
            tell(f"left out {plural(number, 'trial')} {why}")
    return kept
