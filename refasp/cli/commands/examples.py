"""refasp examples"""

import re
from argparse import ArgumentParser, Namespace

from refasp.api.domains import example_files
from refasp.cli.render.terminal import Status, say, table, write
from refasp.support.errors import InputError, suggestion

EXAMPLE = "examples kitchen"

# Each example opens with a comment, in its own format, whose first sentence sums it up.
_SUMMARY = re.compile(r"[A-Z][a-z]*[ ,].*?\.(?=\s|\"|$)")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="print this example's file")


def run(arguments: Namespace) -> Status:
    paths = example_files()
    if arguments.name is None:
        summaries = [_SUMMARY.findall(path.read_text("utf-8"))[0] for path in paths.values()]
        say(*table(list(zip(paths, summaries, strict=True)), "<"))
    elif arguments.name in paths:
        write(paths[arguments.name].read_bytes())
    else:
        remedy = suggestion(arguments.name, paths, f"choose from {', '.join(paths)}")
        raise InputError(f"there is no example {arguments.name!r}", remedy)
    return Status.YES
