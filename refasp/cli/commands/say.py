"""refasp say"""

from argparse import ArgumentParser, Namespace

from refasp.api.language import Saying, Speaker
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.forms import Display, check_one_stdin
from refasp.cli.render.terminal import Status, report, say, say_json
from refasp.support.errors import InputError

EXAMPLE = "say toys 'every(~(brown | blue))'"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_form(parser)
    parser.add_argument("--forms", metavar="FILE", help="a form on each line; - for stdin")
    options.add_logic(parser)
    options.add_format(parser, ("text", "english", "json"))


def run(arguments: Namespace) -> Status:
    if (arguments.form is None) == (arguments.forms is None):
        raise InputError("say takes either a FORM or --forms FILE", "give exactly one")
    check_one_stdin(arguments, [arguments.domain])
    domain = domain_options.domain(arguments, require_target=False)
    speaker = Speaker(domain, logic=arguments.logic)
    display = Display("json" if arguments.format == "json" else "text", domain, logic=speaker.logic)
    if arguments.form is not None:
        return _print(speaker.say(arguments.form), display)
    statuses = [_print(each, display) for each in speaker.say_lines(arguments.forms)]
    return max(statuses, default=Status.YES)


def _print(saying: Saying, display: Display) -> Status:
    """Always one line, so that line n of the output answers line n of the input."""
    status = report(saying.error) if saying.error else Status.YES
    if not display.is_json:
        say(saying.text or "")
    elif saying.form:
        record = display.record(saying.form)
        say_json({"text": saying.text, **record, "readings": [record]})
    else:
        cause = saying.error.cause if saying.error else "the line holds no form"
        say_json({"text": None, "tree": None, "readings": [], "error": cause})
    return status
