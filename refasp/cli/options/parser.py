"""The options of the commands that read English."""

from argparse import Namespace, _ActionsContainer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from refasp.language.parsing.parser import Model


def add_lexicon(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--lexicon", metavar="FILE", action="append", default=[], help="add your own words"
    )


def add_model(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--model",
        metavar="FILE",
        default="parser",
        help="a trained parser (default: the shipped one)",
    )
    add_lexicon(parser)


def add_training(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--all-labels",
        action="store_true",
        help="also learn from the labels that the corpus's own parser gave",
    )
    add_lexicon(parser)


def model(arguments: Namespace) -> "Model":
    from refasp.language.parsing.parser import load_model

    return load_model(arguments.model, arguments.lexicon)
