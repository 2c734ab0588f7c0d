"""refasp shortest"""

from argparse import ArgumentParser, Namespace

from refasp.api.shortest import ENGINES, ShortestForms, doing_well, shortest_forms
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, tell
from refasp.support.quantities import plural

EXAMPLE = "shortest kitchen --all"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    parser.add_argument("--all", action="store_true", help="list every shortest form")
    parser.add_argument(
        "--errors", metavar="K", type=whole_number(0), help="allow K labelled points to be wrong"
    )
    options.add_bound(parser, required=False)
    options.add_logic(parser)
    options.add_without(parser)
    parser.add_argument("--engine", choices=ENGINES, help="default: wide; the others are clingo's")
    options.add_search_limit(parser)
    parser.add_argument(
        "--certificate", dest="output", metavar="OUT", help="write a proof that it is shortest"
    )
    options.add_format(parser)
    options.add_inflect(parser)


def run(arguments: Namespace) -> Status:
    domain, logic = domain_options.domain(arguments), options.logic(arguments)
    display = Display(arguments.format, domain, arguments.inflect, logic)
    found = shortest_forms(
        domain,
        all_forms=arguments.all,
        max_complexity=arguments.bound,
        without=options.without(arguments),
        logic=logic,
        engine=arguments.engine,
        search_limit=arguments.search_limit,
        certificate=arguments.output,
        errors=arguments.errors or 0,
    )
    keys = {} if arguments.errors is None else {"errors": found.errors}
    for form in found:
        display.print(form, "", minimal=found.minimal, lower_bound=found.lower_bound, **keys)
    tell(_summary(found, arguments.all, arguments.errors or 0))
    if found.uncertified:
        tell(f"{arguments.output} was not written: {found.uncertified}")
    if found.stopped or (found.forms and found.uncertified):
        return Status.UNKNOWN
    return Status.YES if found.forms else Status.NO


def _summary(found: ShortestForms, is_all: bool, errors: int) -> str:
    does_well = doing_well(errors)
    if found.obstacle:
        return f"no form {does_well}; {found.obstacle}" if errors else str(found.obstacle)
    if not found.forms:
        return f"no form up to complexity {found.lower_bound - 1} {does_well}"
    if not found.minimal:
        return (
            f"the least complexity is unknown: this form has {found.complexity}, "
            f"and none below {found.lower_bound} {does_well}; {found.stopped}"
        )
    least = f"the least complexity is {found.complexity}"
    if errors:
        return f"{least}, and this form makes {plural(found.errors, 'error')}"
    if found.stopped:
        return f"{least}, but the other forms that have it are unknown: {found.stopped}"
    verb = "has" if len(found) == 1 else "have"
    return f"{least}, which {plural(len(found), 'form')} {verb}" if is_all else least
