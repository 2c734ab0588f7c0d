"""refasp explain"""

from argparse import ArgumentParser, Namespace

from refasp.api.explanation import Explainer, refuse_model
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import subject
from refasp.cli.render.explanation import report_form, report_target
from refasp.cli.render.terminal import Status

EXAMPLE = "explain cubes 'the(red)' -M 5"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    subject.configure(parser)
    options.add_bound(parser, required=False)
    options.add_logic(parser)
    options.add_without(parser)
    parser.add_argument("--model", help="also say what its search did with the form")
    options.add_search_limit(parser)
    options.add_format(parser)


def run(arguments: Namespace) -> Status:
    explainer = Explainer(
        domain_options.domain(arguments),
        max_complexity=arguments.bound,
        without=options.without(arguments),
        logic=arguments.logic,
        search_limit=arguments.search_limit,
        notation=arguments.format,
    )
    if not subject.is_given(arguments):
        refuse_model(arguments.model)
        return report_target(explainer)
    form = subject.read(arguments, explainer.domain, explainer.logic)
    if form is None:
        return Status.NO
    return report_form(explainer.form(form, arguments.model), explainer.writer)
