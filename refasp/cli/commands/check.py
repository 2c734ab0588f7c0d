"""refasp check"""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from refasp.api.certificates import CertificateCheck, check_certificate
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.terminal import Status, answer, say, say_json
from refasp.support.errors import InputError

EXAMPLE = "check cubes.cert.json cubes --logic genx"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("certificate", metavar="CERTIFICATE", help="from --certificate")
    parser.add_argument("domain", metavar="DOMAIN", nargs="?", help="the one it must be about")
    parser.add_argument("--logic", metavar="LOGIC", help="the file or name that it must be about")
    domain_options.add_domain_options(parser)
    options.add_format(parser, ("text", "json"))


def run(arguments: Namespace) -> Status:
    has_options = domain_options.keywords(arguments) != _no_domain_options()
    if arguments.domain is None and has_options:
        cause = "an option says how to read a domain, and no domain is given"
        raise InputError(cause, "name the domain after the certificate")
    # With no options, the file goes to the checker as it is.
    domain = domain_options.domain(arguments) if has_options else arguments.domain
    verdict = check_certificate(arguments.certificate, domain, logic=arguments.logic)
    if arguments.format == "json":
        say_json(_record(verdict))
    else:
        say(f"{'confirmed' if verdict.confirmed else 'rejected'}: {verdict.reason}")
    return answer(verdict.confirmed)


def _record(verdict: CertificateCheck) -> dict[str, object]:
    record = asdict(verdict)
    if verdict.claim:
        record["claim"]["counts"] = {str(n): str(x) for n, x in enumerate(verdict.claim.counts, 1)}
    return record


def _no_domain_options() -> dict[str, object]:
    parser = ArgumentParser()
    domain_options.add_domain_options(parser)
    return domain_options.keywords(parser.parse_args([]))
