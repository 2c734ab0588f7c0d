"""The options that commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from itertools import chain

from refasp import files, loading
from refasp.domain.scene import Domain
from refasp.errors import InputError, Place
from refasp.limits import DEFAULT_BUDGET, Budget, check_complexity
from refasp.logic.vocabulary import REMOVABLE, removed
from refasp.notation.printers import NOTATIONS
from refasp.parallel import Workers

ENGLISH = "english"
_OUTPUTS = ("output", "countermodel", "plot", "scene_graph", "description_graph")
_DOMAIN_HELP = (
    "a .lp, .json, .csv or TUNA .xml file, - for stdin, CORPUS:SCENE, or an example's name"
)


def whole_number(least: int) -> Callable[[str], int]:
    def convert(word: str) -> int:
        if not (word.isascii() and word.isdigit() and len(word) < 100 and int(word) >= least):
            raise ArgumentTypeError(f"{word!r} is not a whole number from {least}")
        return int(word)

    return convert


def seconds(word: str) -> float:
    try:
        if float(word) > 0:
            return float(word)
    except ValueError:
        pass
    raise ArgumentTypeError(f"{word!r} is not a positive number of seconds")


def text(word: str) -> str:
    """An argument as UTF-8, even where the locale could not decode it."""
    try:
        word.encode()
    except UnicodeEncodeError:
        return os.fsencode(word).decode(errors="surrogateescape")
    return word


def add_domain(parser: ArgumentParser) -> None:
    parser.add_argument("domain", metavar="DOMAIN", help=_DOMAIN_HELP)
    add_domain_options(parser)


def add_domains(parser: ArgumentParser) -> None:
    help_ = f"{_DOMAIN_HELP}; a CORPUS is all its scenes"
    parser.add_argument("domains", metavar="DOMAIN", nargs="+", help=help_)
    add_domain_options(parser)


def add_domain_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the domain")
    group.add_argument(
        "--target", metavar="A,B", type=text, action="append", help="set or replace the target"
    )
    group.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_BUDGET.seconds,
        help="time for clingo to run an ASP file of yours (default: %(default)g)",
    )
    group.add_argument(
        "--memory-limit",
        metavar="MB",
        type=whole_number(1),
        default=DEFAULT_BUDGET.megabytes,
        help="memory for the same (default: %(default)s)",
    )


def add_bound(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "-M",
        "--max-complexity",
        dest="bound",
        metavar="N",
        type=whole_number(1),
        required=required,
        help="the greatest complexity",
    )


def add_without(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--without",
        metavar="OPS",
        action="append",
        default=[],
        help=f"operators to leave out, with commas between: {', '.join(REMOVABLE)}",
    )


def add_engine(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=("forest", "models"),
        help="default: forest, or models if the domain is too wide for it",
    )


def add_format(parser: ArgumentParser, choices: Sequence[str] = (*NOTATIONS, ENGLISH)) -> None:
    parser.add_argument("--format", choices=choices, default="text", help="default: text")


def add_inflect(parser: ArgumentParser) -> None:
    parser.add_argument("--inflect", action="store_true", help="add sg and plu to printed forms")


def add_form(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", nargs="?", type=text, help="in any notation")


def add_single_valued(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--single-valued",
        action="store_true",
        help="consider only domains where no object has two values of an attribute",
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", metavar="S", type=whole_number(0), default=0, help="default: %(default)s"
    )


def add_workers(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--jobs", metavar="N", type=whole_number(1), default=1, help="work on N cores"
    )
    group.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster")


def workers(arguments: Namespace) -> Workers:
    return Workers(arguments.jobs, arguments.scheduler)


def target(arguments: Namespace) -> list[str] | None:
    if arguments.target is None:
        return None
    return [name for part in ",".join(arguments.target).split(",") if (name := part.strip())]


def budget(arguments: Namespace) -> Budget:
    return Budget(arguments.time_limit, arguments.memory_limit)


def domain(arguments: Namespace) -> Domain:
    return loading.load(arguments.domain, target(arguments), budget(arguments))


def bound(arguments: Namespace) -> int:
    check_complexity(arguments.bound)
    return int(arguments.bound)


def any_bound(arguments: Namespace) -> int | None:
    return None if arguments.bound is None else bound(arguments)


def without(arguments: Namespace) -> frozenset[str]:
    return removed(",".join(arguments.without))


def check_outputs(arguments: Namespace) -> None:
    """Before any work: each file to be written can be, and is named nowhere else."""
    values = (each if isinstance(each, list) else [each] for each in vars(arguments).values())
    words = [word for word in chain.from_iterable(values) if isinstance(word, str)]
    for path in filter(None, (getattr(arguments, key, None) for key in _OUTPUTS)):
        files.check_writable(path)
        same = (word for word in words if os.path.isfile(word) and os.path.samefile(word, path))
        if os.path.isfile(path) and len(list(same)) > 1:
            raise InputError(
                "this would replace a file that is read", "choose another", Place(path)
            )
