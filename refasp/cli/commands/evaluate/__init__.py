"""refasp evaluate. A family's `run` prints its tables, and returns them as Comparisons.

A family that reproduces a paper's tables gives the first author's name as `PAPER`.
"""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options.families import Families
from refasp.cli.options.values import whole_number
from refasp.cli.render.terminal import Status
from refasp.report import plot
from refasp.support import model_files
from refasp.support.errors import InputError

EXAMPLE = "evaluate corpora/tuna/furniture --algorithm incremental learned --folds 10"

_FAMILIES = Families(__name__, __path__)
_PAPERS = {module.PAPER: module for module in _FAMILIES.modules if hasattr(module, "PAPER")}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a corpus folder, or labelled data")
    parser.add_argument(
        "--algorithm",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help=f"train and test these: {', '.join(_FAMILIES.algorithms)}",
    )
    parser.add_argument(
        "--model", metavar="FILE", action="append", default=[], help="test a trained model"
    )
    parser.add_argument("--paper", choices=_PAPERS, help="print that paper's tables beside ours")
    protocol = parser.add_mutually_exclusive_group()
    protocol.add_argument("--split", metavar="S", help="test on this split of GenX: dev or heldout")
    protocol.add_argument(
        "--folds", metavar="K", type=whole_number(2), help="cross-validate in K folds"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the comparison: .png, .svg or .pdf")
    options.add_seed(parser)
    options.add_workers(parser)
    options.add_format(parser, ("text", "json"))
    _FAMILIES.configure(parser)


def run(arguments: Namespace) -> Status:
    names = [*arguments.algorithm, *(model_files.read(each).algorithm for each in arguments.model)]
    if bool(names) == bool(arguments.paper):
        raise InputError("evaluate takes --algorithm and --model, or else --paper", "choose one")
    family = _FAMILIES.of(names) if names else _PAPERS[arguments.paper]
    _FAMILIES.refuse_strays(family, arguments)
    if arguments.plot:
        plot.check_path(arguments.plot)
    comparisons = family.run(arguments)
    if arguments.plot:
        plot.plot(comparisons, arguments.plot)
    return Status.YES
