"""refasp evaluate"""

from argparse import ArgumentParser, Namespace, _ActionsContainer
from collections.abc import Callable, Sequence
from typing import Any

from refasp.api import learning
from refasp.api.learning import ModelScores
from refasp.api.learning.density import DensityScores, TransferScores
from refasp.api.learning.parser import ParserScores
from refasp.api.learning.selectors import GROUPS, SelectorScores
from refasp.cli.options import common as options
from refasp.cli.options import density as density_options
from refasp.cli.options import parser as parser_options
from refasp.cli.options import selection as selection_options
from refasp.cli.options.values import whole_number
from refasp.cli.render import density_tables, selection_tables
from refasp.cli.render.tables import TABLE_FORMATS, print_table
from refasp.cli.render.terminal import Status, flush, say, say_json, table

EXAMPLE = "evaluate corpora/tuna/furniture --algorithm incremental learned --folds 10"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", metavar="CORPUS", help="a corpus folder, or labelled data")
    parser.add_argument(
        "--algorithm",
        metavar="NAME",
        nargs="+",
        action="extend",
        default=[],
        help=f"train and test these: {', '.join(learning.EVALUATED)}",
    )
    parser.add_argument(
        "--model", metavar="FILE", action="append", default=[], help="test a trained model"
    )
    parser.add_argument(
        "--paper", choices=learning.PAPERS, help="print that paper's tables beside ours"
    )
    parser.add_argument(
        "--logic", help="the logic of the labels; for description-logic, alc (the default) or el"
    )
    protocol = parser.add_mutually_exclusive_group()
    protocol.add_argument("--split", metavar="S", help="test on this split of GenX: dev or heldout")
    protocol.add_argument(
        "--folds", metavar="K", type=whole_number(2), help="cross-validate in K folds"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw the comparison: .png, .svg or .pdf")
    options.add_seed(parser)
    options.add_workers(parser)
    options.add_format(parser, ("text", "json", *TABLE_FORMATS))
    for algorithms, add_options in (
        (learning.density.EVALUATED, density_options.add_evaluation),
        (learning.parser.ALGORITHMS, _add_parser_options),
        (learning.selectors.ALGORITHMS, _add_selector_options),
    ):
        add_options(parser.add_argument_group(f"for {', '.join(algorithms)}"))


def _add_parser_options(group: _ActionsContainer) -> None:
    parser_options.add_training(group)
    group.add_argument(
        "--round-trip",
        action="store_true",
        help="also say and parse every labelled form, and count those that keep their value",
    )


def _add_selector_options(group: _ActionsContainer) -> None:
    group.add_argument("--by", choices=GROUPS, help="what a fold keeps together (default: trial)")
    selection_options.add_options(group)


def run(arguments: Namespace) -> Status:
    keywords = {
        key: value for key, value in vars(arguments).items() if key not in ("format", "argv")
    }
    if arguments.format == "json":
        learning.evaluate_models(**keywords, on_scores=_print_json)
    elif arguments.format in TABLE_FORMATS:
        records = learning.evaluate_models(**keywords).records()
        print_table(list(records[0]), [list(each.values()) for each in records], arguments.format)
    else:
        _print_text(keywords)
    return Status.YES


def _print_json(scores: ModelScores) -> None:
    say_json(scores.as_json())
    flush()


def _print_text(keywords: dict[str, Any]) -> None:
    """A table for each protocol. One can take an hour, so the one before does not wait for it."""
    rows: list[ModelScores] = []

    def print_rows() -> None:
        say(*_LINES[type(rows[0])](rows))
        flush()
        rows.clear()

    def add(scores: ModelScores) -> None:
        if rows and rows[0].protocol != scores.protocol:
            print_rows()
        rows.append(scores)

    learning.evaluate_models(**keywords, on_scores=add)
    print_rows()


def _parser_lines(models: Sequence[ParserScores]) -> list[str]:
    lines = []
    for model in models:
        rows = [
            (
                share.metric.replace("_", " "),
                "–" if share.value is None else f"{share.value:6.1%}",
                f"{share.part:,} of {share.whole:,}",
            )
            for share in model.shares
        ]
        lines += [f"{model.name}, {model.protocol}", *(f"  {line}" for line in table(rows, "<"))]
    return lines


_LINES: dict[type, Callable[[Sequence[Any]], list[str]]] = {
    DensityScores: density_tables.lines,
    TransferScores: density_tables.transfer_lines,
    ParserScores: _parser_lines,
    SelectorScores: selection_tables.lines,
}
