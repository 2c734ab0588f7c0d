"""refasp scenes"""

from argparse import ArgumentParser, Namespace

from refasp.api.domains import convert_domain
from refasp.api.scenes import list_scenes
from refasp.cli.options import common as options
from refasp.cli.options.values import text, whole_number
from refasp.cli.render.terminal import Status, say

EXAMPLE = "scenes --properties red,cube --relations on --up-to 2"

_KEYWORDS = ("given", "logic", "sample", "seed", "search_limit")


def configure(parser: ArgumentParser) -> None:
    for flag, example in (("--properties", "a,b"), ("--relations", "r,s")):
        parser.add_argument(
            flag, metavar=example, type=text, action="append", default=[], help="the scenes' words"
        )
    parser.add_argument(
        "--up-to", metavar="N", type=whole_number(1), required=True, help="the most objects"
    )
    parser.add_argument(
        "--given",
        metavar="FILE",
        help="assumptions: a closed formula, A <= B or A == B on each line",
    )
    options.add_logic(parser)
    parser.add_argument("--sample", metavar="K", type=whole_number(1), help="draw so many of them")
    options.add_seed(parser)
    parser.add_argument("-o", "--output", metavar="OUT.json", help="default: standard output")
    options.add_search_limit(parser)


def run(arguments: Namespace) -> Status:
    domain = list_scenes(
        arguments.up_to,
        properties=",".join(arguments.properties),
        relations=",".join(arguments.relations),
        **{name: getattr(arguments, name) for name in _KEYWORDS},
    )
    document = convert_domain(domain, "json", output=arguments.output)
    if arguments.output is None:
        say(document.rstrip())
    return Status.YES
