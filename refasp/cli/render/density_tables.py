"""Printing how well models predict what people say."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from math import isnan

from refasp.cli.render.terminal import flush, plural, say, say_json, table
from refasp.density.fitting import Vector
from refasp.experiments.comparison import Comparison, Score
from refasp.experiments.density import Result
from refasp.experiments.density_metrics import METRICS, paired_interval
from refasp.experiments.density_paper import Table

_KEYS = ("mae", "dup", "uniq", "top1", "log_likelihood", "coverage")
_DIGITS = (1, 1, 1, 1, 3, 1)
_ERRORS = "standard deviation over shuffles"


def print_table(layout: Table, results: Iterable[Result], arguments: Namespace) -> Comparison:
    """JSON has a line for each model, which is printed as soon as it is known."""
    protocol, done = layout.protocol, []
    groups = [each.group for each in protocol.tested]
    intervals: list[Vector | None] = []
    for result in results:
        done.append(result)
        ours, first = result.fractions.mean(axis=0), done[0].fractions.mean(axis=0)
        intervals.append(paired_interval(ours, first, groups, arguments.seed) if done[1:] else None)
        if arguments.format == "json":
            say_json(_record(layout, result, done[0], intervals[-1]))
            flush()
    if arguments.format != "json":
        say(_heading(layout, done), *_scores(layout, done), "")
        if done[1:] and not layout.published:
            say(f"Difference from {done[0].name} [95% paired bootstrap interval]")
            say(*_differences(done, intervals), "")
        flush()
    return Comparison(protocol.name, _ERRORS, {each.name: _plotted(each) for each in done})


def _record(
    layout: Table, result: Result, first: Result, interval: Vector | None
) -> dict[str, object]:
    protocol, deviations = layout.protocol, result.deviations
    published = layout.published.get(result.name)
    return {
        "model": result.name,
        "protocol": protocol.name,
        "scenes": len(protocol.tested),
        "shuffles": len(result.fractions),
        **_keyed(result.means),
        "deviation": None if deviations is None else _keyed(deviations),
        "difference": None
        if interval is None
        else {"from": first.name, "low": _keyed(interval[0]), "high": _keyed(interval[1])},
        "paper": published and _keyed(published),
    }


def _keyed(numbers: Iterable[float]) -> dict[str, float | None]:
    pairs = zip(_KEYS, numbers, strict=False)
    return {key: None if isnan(number) else round(float(number), 4) for key, number in pairs}


def _heading(layout: Table, results: Sequence[Result]) -> str:
    protocol = layout.protocol
    labels = sum(each.counts.total() for each in protocol.tested)
    parts = [f"tested on {plural(len(protocol.tested), 'scene')} with {plural(labels, 'label')}"]
    if len(protocol.rounds) == 1 and protocol.rounds[0][0]:
        parts.insert(0, f"trained on {plural(len(protocol.rounds[0][0]), 'scene')}")
    shuffles = max(len(each.fractions) for each in results)
    spread = f" (standard deviation over {shuffles} shuffles)" if shuffles > 1 else ""
    return f"{protocol.name}: {', '.join(parts)}{spread}"


def _scores(layout: Table, results: Sequence[Result]) -> list[str]:
    rows = [["model", *METRICS]]
    for result in results:
        cells = _cells(result.means)
        if (deviations := result.deviations) is not None:
            cells = [f"{a} ({b})" for a, b in zip(cells, _cells(deviations), strict=True)]
        rows.append([result.name, *cells])
        if published := layout.published.get(result.name):
            rows.append(["  paper, test split", *_cells(published), "", ""])
    return table(rows, "<")


def _differences(results: Sequence[Result], intervals: Sequence[Vector | None]) -> list[str]:
    rows = [["model", *METRICS]]
    for result, interval in zip(results, intervals, strict=True):
        if interval is not None:
            columns = (_cells(each, "+") for each in (result.means - results[0].means, *interval))
            rows.append([result.name, *map("{} [{}, {}]".format, *columns)])
    return table(rows, "<")


def _cells(numbers: Iterable[float], sign: str = "") -> list[str]:
    pairs = zip(numbers, _DIGITS, strict=False)
    return ["n/a" if isnan(number) else f"{number:{sign}.{digits}f}" for number, digits in pairs]


def _plotted(result: Result) -> dict[str, Score]:
    errors = [0.0] * len(METRICS) if result.deviations is None else result.deviations.tolist()
    scores = zip(METRICS, result.means.tolist(), errors, strict=True)
    return {metric: Score(mean, error) for metric, mean, error in scores if not isnan(mean)}
