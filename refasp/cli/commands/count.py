"""refasp count"""

from argparse import ArgumentParser, Namespace

from refasp.api.counting import count_forms
from refasp.cli.options import common as options
from refasp.cli.options import domain as domain_options
from refasp.cli.render.tables import TABLE_FORMATS, print_table
from refasp.cli.render.terminal import Status, say, say_json, table

EXAMPLE = "count cubes -M 20"

_HEADER = ("complexity", "forms")


def configure(parser: ArgumentParser) -> None:
    domain_options.add_domain(parser)
    options.add_bound(parser)
    options.add_logic(parser)
    options.add_without(parser)
    options.add_format(parser, ("text", "json", *TABLE_FORMATS))


def run(arguments: Namespace) -> Status:
    bound, without, logic = (
        options.bound(arguments),
        options.without(arguments),
        options.logic(arguments),
    )
    counts = count_forms(domain_options.domain(arguments), bound, without=without, logic=logic)
    if arguments.format == "json":
        spelt = {complexity: str(count) for complexity, count in counts.items()}
        say_json({"counts": spelt, "total": str(counts.total)})
    elif arguments.format == "text":
        say(*table([_HEADER, *counts.items(), ("total", counts.total)]))
    else:
        print_table(_HEADER, counts.items(), arguments.format)
    return Status.YES
