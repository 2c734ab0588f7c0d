"""refasp sample"""

from argparse import ArgumentParser, Namespace

from refasp.api.counting import sample_forms
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, tell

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
    parser.add_argument(
        "--prior", action="store_true", help="draw by the prior of `learn`, and not uniformly"
    )
    options.add_seed(parser)
    options.add_logic(parser)
    options.add_without(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    bound, without = options.bound(arguments), options.without(arguments)
    logic, domain = options.logic(arguments), domain_options.domain(arguments, not arguments.prior)
    sample = sample_forms(
        domain,
        bound,
        arguments.number,
        seed=arguments.seed,
        prior=arguments.prior,
        without=without,
        logic=logic,
    )
    if not sample.population:
        tell(f"no form up to complexity {bound} refers")
        return Status.NO
    display = Display(arguments.format, domain, arguments.inflect, logic)
    for form in sample:
        display.print(form)
    return Status.YES
