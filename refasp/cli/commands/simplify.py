"""refasp simplify"""

from argparse import ArgumentParser, Namespace

from refasp.api.reasoning import simplify
from refasp.cli.options import common as options
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status

EXAMPLE = "simplify 'the((red & cube) | (red & ~cube))' --to minimal"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("form", metavar="FORM", type=text, help="in any notation")
    parser.add_argument(
        "--to",
        choices=("cnf", "dnf", "minimal"),
        default="minimal",
        help="a normal form, or an equivalent of the least complexity (the default)",
    )
    options.add_logic(parser)
    options.add_single_valued(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    keywords = {name: getattr(arguments, name) for name in ("to", "single_valued", "search_limit")}
    logic = options.logic(arguments)
    result = simplify(arguments.form, logic=logic, **keywords)
    keys = {} if result.minimal is None else {"minimal": result.minimal}
    Display(arguments.format, None, logic=logic).print(result.form, "", **keys)
    return Status.UNKNOWN if result.minimal is False else Status.YES
