"""refasp evaluate, for the models that give forms probabilities."""

from argparse import Namespace, _ArgumentGroup
from typing import TYPE_CHECKING

from refasp.cli.options import common as options
from refasp.cli.options import density as density_options
from refasp.cli.options.values import whole_number
from refasp.density.settings import GENX_VARIANTS, RERANK
from refasp.domain.datasets.genx import SPLITS
from refasp.experiments.comparison import Comparison
from refasp.experiments.folds import folds
from refasp.support import model_files
from refasp.support.errors import InputError, Place

if TYPE_CHECKING:
    from refasp.experiments.density import Entrant, Protocol
    from refasp.experiments.density_paper import Table

_BASELINES = ("voa", "voa-tuned")
ALGORITHMS = (*GENX_VARIANTS, RERANK, *_BASELINES)
PAPER = "fitzgerald"

_FOLDS = 5
_SHUFFLES = 5


def configure(group: _ArgumentGroup) -> None:
    density_options.add_training(group)
    group.add_argument("--epochs", metavar="N", type=whole_number(1), help="for genx (default: 10)")
    group.add_argument(
        "--shuffles",
        metavar="N",
        type=whole_number(1),
        help=f"for genx: train on N orders of the scenes (default: {_SHUFFLES})",
    )
    group.add_argument(
        "--ablate", action="store_true", help="for rerank: also leave out each group of features"
    )
    group.add_argument("--single", action="store_true", help="use only targets of one object")


def run(arguments: Namespace) -> list[Comparison]:
    from refasp.cli.render.density_tables import print_table
    from refasp.corpora.examples import report_long
    from refasp.experiments.density import results
    from refasp.experiments.density_paper import Table

    if arguments.split not in (None, *SPLITS):
        raise InputError(f"there is no split {arguments.split!r}", f"choose {' or '.join(SPLITS)}")
    if arguments.paper:
        tables = _paper_tables(arguments)
    else:
        density_options.refuse_unused(arguments, arguments.algorithm)
        protocol = _protocol(arguments)
        tables = [Table(protocol, _entrants(arguments, protocol), {})]
    if not all(each.protocol.tested for each in tables):
        raise InputError("there is no labelled scene to test on", None, Place(arguments.corpus))
    bound = density_options.genx_settings(arguments, "genx").bound
    if arguments.paper or set(arguments.algorithm) & set(GENX_VARIANTS):
        report_long(tables[-1].protocol.tested, bound, "in the test counted as missed by genx")
    workers, seed = options.workers(arguments), arguments.seed
    return [
        print_table(each, results(each.entrants, each.protocol, seed, workers), arguments)
        for each in tables
    ]


def _paper_tables(arguments: Namespace) -> list["Table"]:
    from refasp.experiments.density_paper import tables

    if arguments.folds or arguments.single:
        raise InputError("--paper follows the paper's protocol", "leave out --folds and --single")
    density_options.refuse_unused(arguments, ["genx"])
    if arguments.labels:
        raise InputError("--paper trains on the corpus's own labels", "leave out --labels")
    settings = density_options.genx_settings(arguments, "genx")
    return list(
        tables(
            arguments.corpus, arguments.split or "dev", settings, arguments.shuffles or _SHUFFLES
        )
    )


def _protocol(arguments: Namespace) -> "Protocol":
    """By default GenX is tested on dev. Other data is cross-validated, or all tested on."""
    from refasp.corpora import sources
    from refasp.corpora.genx_labels import Labels
    from refasp.corpora.label_reader import is_genx
    from refasp.experiments.density import Protocol

    corpus, single = arguments.corpus, arguments.single
    is_whole = not (arguments.folds or arguments.algorithm)
    if arguments.split or (is_genx(corpus) and not arguments.folds):
        split = arguments.split or "dev"
        sources.require_genx(corpus)
        training = sources.read(corpus, [split], arguments.labels, single) if not is_whole else []
        test = Labels(corpus, "single" if single else "all").split(split)
        return Protocol(f"split {split}", [(training, test)])
    if arguments.model and not is_whole:
        cause = "a trained model cannot be trained again in each fold"
        raise InputError(cause, "evaluate it by itself, without --folds", Place(arguments.model[0]))
    examples = sources.read(corpus, (), arguments.labels, single)
    if is_whole:
        return Protocol("every scene", [([], examples)])
    number = arguments.folds or _FOLDS
    rounds = folds(examples, lambda each: each.group, number, arguments.seed)
    testable = [(rest, [each for each in test if each.is_well_labelled]) for rest, test in rounds]
    return Protocol(f"{number} folds", [pair for pair in testable if pair[1]])


def _entrants(arguments: Namespace, protocol: "Protocol") -> list["Entrant"]:
    from refasp.experiments import density

    def untrained(name: str) -> "Entrant":
        if name in GENX_VARIANTS:
            settings = density_options.genx_settings(arguments, name)
            return density.genx_entrant(name, settings, arguments.shuffles or _SHUFFLES)
        if name == RERANK:
            return density.rerank_entrant(
                density_options.rerank_settings(arguments), arguments.ablate
            )
        if not arguments.single:
            raise InputError(f"{name} describes one object only", "add --single")
        return density.voa_entrant(name, name == "voa-tuned")

    return [
        *map(untrained, dict.fromkeys(arguments.algorithm)),
        *(
            density.trained_entrant(source, model_files.read(source), protocol)
            for source in dict.fromkeys(arguments.model)
        ),
    ]
