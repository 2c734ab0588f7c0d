"""refasp check"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.terminal import Status, answer, say, say_json
from refasp.domain import json_format
from refasp.support import files
from refasp.verification import checker

EXAMPLE = "check cubes.cert.json cubes"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("certificate", metavar="CERTIFICATE", help="from verify --certificate")
    parser.add_argument("domain", metavar="DOMAIN", nargs="?", help="the one it must be about")
    domain_options.add_domain_options(parser)
    options.add_format(parser, ("text", "json"))


def run(arguments: Namespace) -> Status:
    domain = json_format.to_mapping(domain_options.domain(arguments)) if arguments.domain else None
    try:
        confirmed, reason = True, checker.check(files.read_bytes(arguments.certificate), domain)
    except AssertionError as rejection:
        confirmed, reason = False, str(rejection)
    if arguments.format == "json":
        say_json({"confirmed": confirmed, "reason": reason})
    else:
        say(f"{'confirmed' if confirmed else 'rejected'}: {reason}")
    return answer(confirmed)
