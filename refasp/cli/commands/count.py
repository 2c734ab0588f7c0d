"""refasp count"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.terminal import Status, say, say_json, table
from refasp.counting.counter import Counter

EXAMPLE = "count cubes -M 20"


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser)
    options.add_without(parser)
    options.add_format(parser, ("text", "json"))


def run(arguments: Namespace) -> Status:
    bound, without = options.bound(arguments), options.without(arguments)
    counts = dict(enumerate(Counter(domain_options.domain(arguments), bound, without).counts(), 1))
    total = sum(counts.values())
    if arguments.format == "json":
        say_json({"counts": {n: str(count) for n, count in counts.items()}, "total": str(total)})
    else:
        say(*table([("complexity", "forms"), *counts.items(), ("total", total)]))
    return Status.YES
