"""refasp train. A family's `run` returns the model, which is written here."""

from argparse import ArgumentParser, Namespace

from refasp.cli.options import common as options
from refasp.cli.options.families import Families
from refasp.cli.options.values import whole_number
from refasp.cli.render.terminal import Status, tell
from refasp.support import model_files

EXAMPLE = "train corpora/genx --algorithm genx --refit -o model.json"

_FAMILIES = Families(__name__, __path__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a corpus folder, or labelled data")
    parser.add_argument(
        "--algorithm", metavar="NAME", required=True, help=", ".join(_FAMILIES.algorithms)
    )
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="the model to write")
    parser.add_argument(
        "--hold-out", metavar="SPLIT", choices=("dev",), help="dev: leave out GenX's dev scenes"
    )
    parser.add_argument(
        "--epochs", metavar="N", type=whole_number(1), help="default: the algorithm's own"
    )
    options.add_seed(parser)
    _FAMILIES.configure(parser)


def run(arguments: Namespace) -> Status:
    family = _FAMILIES.of([arguments.algorithm])
    _FAMILIES.refuse_strays(family, arguments)
    model_files.write(arguments.output, family.run(arguments))
    tell(f"wrote {arguments.output}")
    return Status.YES
