"""refasp sample"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, tell
from refasp.counting.counter import Counter
from refasp.counting.sampling import sample

EXAMPLE = "sample toys -M 20 -n 5 --seed 1"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser)
    parser.add_argument(
        "-n",
        "--number",
        metavar="K",
        type=whole_number(0),
        default=1,
        help="independent draws, with replacement (default: %(default)s)",
    )
    options.add_seed(parser)
    options.add_without(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    bound, without = options.bound(arguments), options.without(arguments)
    domain = domain_options.domain(arguments)
    draws = sample(Counter(domain, bound, without), arguments.seed)
    if draws is None:
        tell(f"no form up to complexity {bound} refers")
        return Status.NO
    display = Display(arguments.format, domain, arguments.inflect)
    for _ in range(arguments.number):
        display.print(next(draws))
    return Status.YES
