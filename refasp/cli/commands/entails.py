"""refasp entails"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from refasp.api.domains import convert_domain
from refasp.api.reasoning import Entailment, entails
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.values import text, whole_number
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, answer, say, say_json, tell
from refasp.support.names import shown

EXAMPLE = "entails 'on(a(red & cube))' 'on(a(red))'"

_KEYWORDS = ("single_valued", "given", "max_objects", "countermodel", "search_limit")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", type=text, help="a form, in any notation")
    parser.add_argument("second", metavar="B", type=text, help="another of the same type")
    parser.add_argument("--in", dest="domain", metavar="DOMAIN", help="default: in every domain")
    options.add_logic(parser)
    options.add_single_valued(parser)
    parser.add_argument("--given", metavar="FILE", help="axioms, with A <= B on each line")
    parser.add_argument(
        "--max-objects",
        metavar="N",
        type=whole_number(1),
        help="where nothing decides, seek a countermodel up to this size (default: 6 to 12)",
    )
    parser.add_argument("--countermodel", metavar="OUT.lp", help="write it here, if there is one")
    domain_options.add_domain_options(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    return compare(arguments, entails, "the first entails the second")


def compare(arguments: Namespace, decide: Callable[..., Entailment], claim: str) -> Status:
    logic = options.logic(arguments)
    domain = domain_options.domain(arguments, require_target=False) if arguments.domain else None
    display = Display(arguments.format, domain, logic=logic)
    keywords = {name: getattr(arguments, name) for name in _KEYWORDS}
    result = decide(arguments.first, arguments.second, domain=domain, logic=logic, **keywords)
    facts = convert_domain(result.countermodel, "lp") if result.countermodel else ""
    if display.is_json:
        say_json({"holds": result.holds, "countermodel": facts or None})
    elif result.countermodel and result.premise and result.conclusion:
        witness = shown(min(result.countermodel.target))
        inside, outside = display.cite(result.premise), display.cite(result.conclusion)
        say(f"no: {witness} is in {inside} and not in {outside}", facts.rstrip())
    elif result.holds:
        say(f"yes: {claim} in {_scope(arguments)}")
    if result.holds is None:
        (tell if display.is_json else say)(f"unknown: {result.reason}")
        return Status.UNKNOWN
    return answer(result.holds)


def _scope(arguments: Namespace) -> str:
    if arguments.domain:
        return "this domain"
    scope = "every single-valued domain" if arguments.single_valued else "every domain"
    return f"{scope} where the axioms hold" if arguments.given else scope
