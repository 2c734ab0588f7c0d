"""What `equiv` and `entails` share."""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options.deadline import deadline
from refasp.cli.options.values import text
from refasp.cli.render.forms import Display
from refasp.cli.render.terminal import Status, answer, say, say_json, tell
from refasp.domain.conversion import convert
from refasp.domain.scene import Domain
from refasp.logic.forms import Form, canonical
from refasp.notation.reader import Reader
from refasp.reasoning.entailment import counterexample, countermodel
from refasp.support import files
from refasp.support.errors import InputError
from refasp.support.names import shown


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("first", metavar="A", type=text, help="a form, in any notation")
    parser.add_argument("second", metavar="B", type=text, help="another of the same type")
    parser.add_argument("--in", dest="domain", metavar="DOMAIN", help="default: in every domain")
    options.add_single_valued(parser)
    parser.add_argument("--countermodel", metavar="OUT.lp", help="write it here, if there is one")
    domain_options.add_domain_options(parser)
    options.add_search_limit(parser)
    options.add_format(parser)


def compare(arguments: Namespace, both_ways: bool) -> Status:
    domain = _domain(arguments)
    reader = Reader(domain)
    a, b = (canonical(reader.read(text)) for text in (arguments.first, arguments.second))
    with deadline(arguments.search_limit):
        model = _refute(a, b, domain, arguments)
        if model is None and both_ways:
            model, a, b = _refute(b, a, domain, arguments), b, a
    text = convert(model, "lp") if model else None
    display = Display(arguments.format, domain)
    if display.is_json:
        say_json({"holds": model is None, "countermodel": text})
    elif model and text:
        witness = shown(min(model.target))
        say(f"no: {witness} is in {display.cite(a)} and not in {display.cite(b)}", text.rstrip())
    else:
        scope = "single-valued domain" if arguments.single_valued else "domain"
        claim = "they are equivalent" if both_ways else "the first entails the second"
        say(f"yes: {claim} in {'this domain' if domain else f'every {scope}'}")
    if text and arguments.countermodel:
        files.write_text(arguments.countermodel, text)
    elif arguments.countermodel:
        tell(f"there is no countermodel, so {arguments.countermodel} was not written")
    return answer(model is None)


def _domain(arguments: Namespace) -> Domain | None:
    if arguments.domain is None:
        return None
    domain = domain_options.domain(arguments)
    for name in domain.objects if arguments.single_valued else ():
        attributes = [attribute for attribute, _ in domain.properties_of(name)]
        if len(set(attributes)) < len(attributes):
            repeated = max(attributes, key=attributes.count)
            cause = f"{shown(name)} has several values of {shown(repeated)}"
            raise InputError(cause, "leave out --single-valued")
    return domain


def _refute(a: Form, b: Form, domain: Domain | None, arguments: Namespace) -> Domain | None:
    return counterexample(a, b, domain) if domain else countermodel(a, b, arguments.single_valued)
