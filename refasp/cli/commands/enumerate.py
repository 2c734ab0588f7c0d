"""refasp enumerate"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from refasp.api.enumeration import enumerate_forms
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, answer, flush, plural, widen_pipe, write

EXAMPLE = "enumerate cubes -M 5 --format ascii"

_KEYWORDS = (
    "engine", "limit", "shard", "irredundant", "rules", "up_to_equivalence", "single_valued",
    "time_limit", "memory_limit",
)  # fmt: skip


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser)
    options.add_logic(parser)
    options.add_without(parser)
    options.add_engine(parser)
    parser.add_argument("--limit", metavar="K", type=whole_number(0), help="stop after K forms")
    parser.add_argument(
        "--shard", metavar="I/N", type=_shard, help="print only the I-th of N equal slices"
    )
    options.add_format(parser)
    options.add_inflect(parser)
    filters = parser.add_argument_group("filters")
    filters.add_argument(
        "--irredundant", action="store_true", help="only forms with no part to spare"
    )
    filters.add_argument(
        "--with", dest="rules", metavar="RULES.lp", help="only forms that pass your constraints"
    )
    filters.add_argument(
        "--up-to-equivalence",
        action="store_true",
        help="a shortest form of each class that has one value in every domain, and its size",
    )
    options.add_single_valued(filters)


def _shard(word: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,30})/([0-9]{1,30})", word)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise ArgumentTypeError(f"{word!r} is not I/N with I from 1 to N")
    return int(match[1]), int(match[2])


def run(arguments: Namespace) -> Status:
    check_one_stdin(arguments, [arguments.domain])
    bound, logic = options.bound(arguments), options.logic(arguments)
    domain = domain_options.domain(arguments)
    keywords = {name: getattr(arguments, name) for name in _KEYWORDS}
    listing = enumerate_forms(
        domain, bound, logic=logic, without=options.without(arguments), **keywords
    )
    if listing.is_filtered:
        display = Display(arguments.format, domain, arguments.inflect, logic)
        for form in listing:
            if size := listing.class_sizes.get(form):
                display.print(form, plural(size, "form"), class_size=size)
            else:
                display.print(form)
            flush()
    else:
        widen_pipe()
        for lines in listing.lines(arguments.format, inflect=arguments.inflect):
            write(lines) if lines else flush()
    return answer(not listing.is_empty)
