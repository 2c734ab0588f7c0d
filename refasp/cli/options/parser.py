"""The options of the commands that read English."""

from argparse import _ActionsContainer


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
