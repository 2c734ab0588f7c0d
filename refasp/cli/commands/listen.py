"""refasp listen"""

from argparse import ArgumentParser, Namespace

from refasp.api.evaluation import point_text
from refasp.api.pragmatics import listen
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.options import pragmatics, subject
from refasp.cli.render import beliefs
from refasp.cli.render.terminal import Status
from refasp.support.errors import InputError

EXAMPLE = "listen cubes red --logic boolean -M 3"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    subject.configure(parser)
    pragmatics.configure(parser)
    options.add_format(parser, beliefs.FORMATS)


def run(arguments: Namespace) -> Status:
    if not subject.is_given(arguments):
        raise InputError("there is nothing to listen to", "give a FORM or --english")
    domain, logic = domain_options.domain(arguments, require_target=False), options.logic(arguments)
    if (form := subject.read(arguments, domain, logic)) is None:
        return Status.NO
    heard = listen(domain, form, logic=logic, **pragmatics.keywords(arguments))
    beliefs.tell_bound(heard.max_complexity, arguments.bound is not None)
    if arguments.format == "json":
        for record in heard.records():
            beliefs.say_record(record | {"max_complexity": heard.max_complexity})
    else:
        rows = ((point_text(point), probability) for point, probability in heard)
        beliefs.print_rows(("point", "probability"), rows, arguments.format)
    return Status.YES
