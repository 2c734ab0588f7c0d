"""refasp shortest"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.deadline import searching
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, plural, tell
from refasp.enumeration.models.shortest import Search
from refasp.reasoning.naming import obstacle

EXAMPLE = "shortest kitchen --all"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument("--all", action="store_true", help="list every shortest form")
    options.add_without(parser)
    options.add_search_limit(parser)
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    domain, without = domain_options.domain(arguments), options.without(arguments)
    search = Search(domain, without)
    with searching(search, arguments.search_limit):
        if hindrance := obstacle(domain, without):
            tell(str(hindrance))
            return Status.NO
        forms = sorted(search.every()) if arguments.all else [search.one()]
    display = Display(arguments.format, domain, arguments.inflect)
    for form in forms:
        display.print(form)
    number = f", which {plural(len(forms), 'form')} ha{'ve' if forms[1:] else 's'}"
    tell(f"the least complexity is {search.complexity}{number if arguments.all else ''}")
    return Status.YES
