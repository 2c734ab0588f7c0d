"""The tables that `evaluate` prints for the models that give forms probabilities."""

from collections.abc import Iterable, Sequence
from math import isnan

from refasp.api.learning.density import METRICS, DensityScores, TransferScores
from refasp.cli.render.terminal import plural, table

_DIGITS = (1, 1, 1, 1, 3, 1)


def lines(models: Sequence[DensityScores]) -> list[str]:
    """For the models of one protocol."""
    text = [_heading(models), *_scores(models), ""]
    if len(models) > 1 and not any(each.paper for each in models):
        text.append(f"Difference from {models[0].name} [95% paired bootstrap interval]")
        text += [*_differences(models), ""]
    return text


def transfer_lines(methods: Sequence[TransferScores]) -> list[str]:
    rows = [["method", *(corpus for corpus, _ in methods[0].dice)]]
    rows += [[each.name, *(f"{mean:.3f}" for _, mean in each.dice)] for each in methods]
    return [f"{methods[0].protocol}: Dice of the first description", *table(rows, "<")]


def _heading(models: Sequence[DensityScores]) -> str:
    first, shuffles = models[0], max(each.shuffles for each in models)
    training = f"trained on {plural(first.trained_on, 'scene')}, " if first.trained_on else ""
    test = f"tested on {plural(first.scenes, 'scene')} with {plural(first.labels, 'label')}"
    spread = f" (standard deviation over {shuffles} shuffles)" if shuffles > 1 else ""
    return f"{first.protocol}: {training}{test}{spread}"


def _scores(models: Sequence[DensityScores]) -> list[str]:
    rows = [["model", *METRICS]]
    for model in models:
        cells = _cells(model.means)
        if model.deviations:
            cells = list(map("{} ({})".format, cells, _cells(model.deviations)))
        rows.append([model.name, *cells])
        if model.paper:
            rows.append(["  paper, test split", *_cells(model.paper), "", ""])
    return table(rows, "<")


def _differences(models: Sequence[DensityScores]) -> list[str]:
    rows = [["model", *METRICS]]
    for model in models:
        if gap := model.difference:
            columns = (_cells(each, "+") for each in (gap.means, gap.low, gap.high))
            rows.append([model.name, *map("{} [{}, {}]".format, *columns)])
    return table(rows, "<")


def _cells(numbers: Iterable[float], sign: str = "") -> list[str]:
    pairs = zip(numbers, _DIGITS, strict=False)
    return ["n/a" if isnan(number) else f"{number:{sign}.{digits}f}" for number, digits in pairs]
