"""The DOMAIN argument, and the options that say how to read it."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from refasp.api.domains import Domain, load_domain, load_domains
from refasp.cli.options.values import seconds, text, whole_number
from refasp.support.limits import DEFAULT_BUDGET, Budget

_DOMAIN_HELP = (
    "a file (.lp, .json, .csv, .xlsx, .owl and others), - for stdin, FILE:SCENE, CORPUS:SCENE, "
    "or an example's name"
)
_LABELLING = (
    "target",
    "target_file",
    "target_where",
    "target_formula",
    "distractors",
    "distractors_file",
)
_READING = (
    *("id_column", "ignore", "missing", "keep", "split", "fold_case", "charset"),
    *("infer", "imports", "labels", "time_limit", "memory_limit"),
)
_LISTS = ("target", "distractors", "ignore", "missing", "keep")
# A comma in brackets is part of a pair, and a list of pairs may be in brackets itself.
_ITEM = re.compile(r"(?:\([^()]*\)|\[[^][]*\]|[^,])+")
_LIST_OF_PAIRS = re.compile(r"\s*\[\s*([\[(].*[\])])\s*\]\s*")


def add_domain(parser: ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help=_DOMAIN_HELP)
    add_domain_options(parser)


def add_domains(parser: ArgumentParser) -> None:
    help_ = f"{_DOMAIN_HELP}; a CORPUS is all its scenes"
    parser.add_argument("domains", metavar="DOMAIN", nargs="+", help=help_)
    add_domain_options(parser)


def add_domain_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the domain")
    add_list = partial(group.add_argument, type=text, action="append")
    add_list(
        "--target", metavar="A,B", help="set or replace the target: objects, s1/a, (a,b) or scenes"
    )
    group.add_argument("--target-file", metavar="FILE", help="the same, with a name on each line")
    add_list(
        "--target-where",
        metavar="ATTRIBUTE:VALUE",
        help="the target is whatever has this property; the attribute leaves the vocabulary",
    )
    group.add_argument(
        "--target-formula",
        metavar="FORMULA",
        type=text,
        help="the target is the scenes, objects (x) or pairs (x, y) of which this is true",
    )
    add_list(
        "--distractors",
        metavar="A,B",
        help="the objects to rule out; all others outside the target are unlabelled",
    )
    group.add_argument(
        "--distractors-file", metavar="FILE", help="the same, with a name on each line"
    )
    group.add_argument(
        "--id",
        dest="id_column",
        metavar="COLUMN",
        type=text,
        help="the column that names the objects (default: id, a unique first column, or none)",
    )
    add_list("--ignore", metavar="COLUMNS", help="columns, attributes or relations to leave out")
    add_list(
        "--missing",
        metavar="VALUES",
        help="values that stand for none (a table's default: NA, ? and the like)",
    )
    add_list("--keep", metavar="KEYS", help="keys of a scene graph to keep, such as x or angle")
    group.add_argument("--split", metavar="MARK", help="the mark between values in a table's cell")
    group.add_argument(
        "--fold-case",
        action=BooleanOptionalAction,
        help="whether Red and red are one value in a table (default: stop and ask)",
    )
    group.add_argument(
        "--charset", metavar="NAME", help="the file's encoding, if not Unicode or Windows-1252"
    )
    group.add_argument(
        "--no-inference",
        dest="infer",
        action="store_false",
        help="take only the facts that an RDF file states, and apply none of its axioms",
    )
    group.add_argument(
        "--no-imports",
        dest="imports",
        action="store_false",
        help="go on without an import of an ontology that cannot be found",
    )
    group.add_argument(
        "--labels",
        action="store_true",
        help="name an ontology's classes, properties and individuals by their rdfs:label",
    )
    group.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_BUDGET.seconds,
        help="time to run an ASP file of yours, or an ontology's axioms (default: %(default)g)",
    )
    group.add_argument(
        "--memory-limit",
        metavar="MB",
        type=whole_number(1),
        default=DEFAULT_BUDGET.megabytes,
        help="memory for the same (default: %(default)s)",
    )


def is_relabelled(arguments: Namespace) -> bool:
    """Whether an option replaces the domain's own target or distractors."""
    return any(getattr(arguments, option) is not None for option in _LABELLING)


def budget(arguments: Namespace) -> Budget:
    return Budget(arguments.time_limit, arguments.memory_limit)


def keywords(arguments: Namespace) -> dict[str, Any]:
    """The options, as `load_domain` takes them."""
    as_given = {option: getattr(arguments, option) for option in (*_LABELLING, *_READING)}
    return as_given | {option: point_names(as_given[option]) for option in _LISTS}


def domain(arguments: Namespace, require_target: bool = True) -> Domain:
    return load_domain(arguments.domain, require_target=require_target, **keywords(arguments))


def each_domain(source: str, arguments: Namespace) -> Iterator[tuple[str, Domain]]:
    """The domains that one DOMAIN argument stands for, with their names."""
    return load_domains(source, **keywords(arguments))


def point_names(lists: list[str] | None) -> list[str] | None:
    """The items of lists such as `a,b` and `(a,b),(b,c)`."""
    if lists is None:
        return None
    texts = (match[1] if (match := _LIST_OF_PAIRS.fullmatch(each)) else each for each in lists)
    return [name for each in texts for item in _ITEM.findall(each) if (name := item.strip())]
