"""refasp train"""

from argparse import ArgumentParser, Namespace

from refasp.api import learning
from refasp.cli.options import common as options
from refasp.cli.options import density as density_options
from refasp.cli.options import parser as parser_options
from refasp.cli.options import selection as selection_options
from refasp.cli.options.values import whole_number
from refasp.cli.render.terminal import Status, plural, say, tell

EXAMPLE = "train corpora/genx --algorithm genx --refit -o model.json"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a corpus folder, or labelled data")
    parser.add_argument(
        "--algorithm", metavar="NAME", required=True, help=", ".join(learning.TRAINED)
    )
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="the model to write")
    parser.add_argument("--logic", help="the logic of the labels (default: genx)")
    parser.add_argument(
        "--hold-out",
        metavar="SPLIT",
        choices=learning.HELD_OUT_SPLITS,
        help="dev: leave out GenX's dev scenes",
    )
    parser.add_argument(
        "--epochs", metavar="N", type=whole_number(1), help="default: the algorithm's own"
    )
    options.add_seed(parser)
    for algorithms, add_options in (
        (learning.density.TRAINED, density_options.add_training),
        (learning.parser.ALGORITHMS, parser_options.add_training),
        (learning.selectors.ALGORITHMS, selection_options.add_options),
    ):
        add_options(parser.add_argument_group(f"for {', '.join(algorithms)}"))


def run(arguments: Namespace) -> Status:
    model = learning.train(**{key: each for key, each in vars(arguments).items() if key != "argv"})
    say(*model.summary)
    if trials := model.data.get("trials"):
        tell(f"trained {model.algorithm} on {plural(trials, 'trial')}")
    tell(f"wrote {arguments.output}")
    return Status.YES
