"""The options of `train` and `evaluate` for the models that give forms probabilities."""

from argparse import ArgumentTypeError, _ActionsContainer
from contextlib import suppress

from refasp.api.learning.density import SHARPEST, SHARPNESS, SHUFFLES
from refasp.cli.options.values import whole_number


def add_training(group: _ActionsContainer) -> None:
    group.add_argument("--refit", action="store_true", help="for genx: then converge θ with L-BFGS")
    group.add_argument(
        "--labels",
        metavar="FILE",
        action="append",
        default=[],
        help="also train on this label file for GenX's scenes, such as `refasp label` writes",
    )
    group.add_argument(
        "-M",
        "--max-complexity",
        metavar="N",
        type=whole_number(2),
        help="for genx and loglinear: the greatest complexity (default for genx: 20)",
    )
    group.add_argument(
        "--sharpness",
        metavar="X",
        type=_factor,
        help="for rerank: multiply the fitted weights by X "
        f"(default: {SHARPNESS}; 1 gives calibrated probabilities)",
    )


def add_evaluation(group: _ActionsContainer) -> None:
    add_training(group)
    group.add_argument("--epochs", metavar="N", type=whole_number(1), help="for genx (default: 10)")
    group.add_argument(
        "--shuffles",
        metavar="N",
        type=whole_number(1),
        help=f"for genx: train on N orders of the scenes (default: {SHUFFLES})",
    )
    group.add_argument(
        "--ablate",
        action="store_true",
        help="for rerank and general: also leave out each group of features",
    )
    group.add_argument("--single", action="store_true", help="use only targets of one object")


def _factor(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) <= SHARPEST:
            return float(word)
    raise ArgumentTypeError(f"{word!r} is not a number above 0 and up to {SHARPEST}")
