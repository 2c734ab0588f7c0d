"""The options that `train` and `evaluate` share for the models that give forms probabilities."""

from argparse import ArgumentTypeError, Namespace, _ArgumentGroup
from collections.abc import Sequence
from contextlib import suppress

from refasp.cli.options.values import whole_number
from refasp.density.settings import GENX_VARIANTS, RERANK, GenxSettings, RerankSettings
from refasp.support.errors import InputError
from refasp.support.limits import check_complexity

_SHARPEST = 10
# The algorithms that read each option.
_READERS = {
    "refit": (*GENX_VARIANTS,),
    "epochs": (*GENX_VARIANTS,),
    "shuffles": (*GENX_VARIANTS,),
    "max_complexity": (*GENX_VARIANTS,),
    "labels": (*GENX_VARIANTS, RERANK),
    "sharpness": (RERANK,),
    "ablate": (RERANK,),
}


def add_training(group: _ArgumentGroup) -> None:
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
        help="for genx: the greatest complexity (default: 20)",
    )
    group.add_argument(
        "--sharpness",
        metavar="X",
        type=_factor,
        help="for rerank: multiply the fitted weights by X "
        f"(default: {RerankSettings().sharpness}; 1 gives calibrated probabilities)",
    )


def _factor(word: str) -> float:
    with suppress(ValueError):
        if 0 < float(word) <= _SHARPEST:
            return float(word)
    raise ArgumentTypeError(f"{word!r} is not a number above 0 and up to {_SHARPEST}")


def rerank_settings(arguments: Namespace) -> RerankSettings:
    settings = RerankSettings()
    return settings._replace(sharpness=arguments.sharpness or settings.sharpness)


def genx_settings(arguments: Namespace, name: str) -> GenxSettings:
    settings = GENX_VARIANTS[name]
    check_complexity(bound := arguments.max_complexity or settings.bound)
    epochs = arguments.epochs or settings.epochs
    return settings._replace(bound=bound, epochs=epochs, refit=arguments.refit)


def refuse_unused(arguments: Namespace, algorithms: Sequence[str]) -> None:
    """An option that none of these algorithms reads would be ignored in silence."""
    for key, names in _READERS.items():
        if getattr(arguments, key, None) and not set(names).intersection(algorithms):
            subject = " or ".join(algorithms) or "a trained model"
            cause = f"--{key.replace('_', '-')} does not apply to {subject}"
            raise InputError(cause, "leave it out")
