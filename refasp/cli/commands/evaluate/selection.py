"""refasp evaluate, for the attribute selectors"""

from argparse import Namespace, _ActionsContainer
from collections.abc import Sequence
from typing import Any

from refasp.cli.options import common as options
from refasp.cli.options import selection as selection_options
from refasp.cli.render import selection_tables
from refasp.cli.render.terminal import plural, say, say_json
from refasp.domain.datasets.trials import Trial
from refasp.experiments import selection, selection_paper
from refasp.experiments.comparison import Comparison, Score
from refasp.experiments.selection import Result, System
from refasp.experiments.selection_metrics import Scores
from refasp.experiments.selection_statistics import differences
from refasp.selection import algorithms
from refasp.support.errors import InputError, Place, warn

ALGORITHMS = tuple(algorithms.ALGORITHMS)
PAPER = "pereira"

_FIGURES = {"global": "Figure 1", "individual": "Figures 2 and 3, and the other attributes"}


def configure(group: _ActionsContainer) -> None:
    group.add_argument(
        "--by", choices=selection.GROUPS, help="what a fold keeps together (default: trial)"
    )
    selection_options.configure(group)


def run(arguments: Namespace) -> list[Comparison]:
    if arguments.split is not None:
        raise InputError("TUNA and Stars2 have no splits", "use --folds")
    systems = _systems(arguments)
    with_sets = all(each.algorithm in algorithms.FOR_SETS for each in systems)
    trials = selection_options.usable_trials(arguments.corpus, with_sets)
    selection_options.check_names(systems[0].settings, (trial.domain for trial in trials))
    for each in systems:
        if each.model and each.model.data.get("fingerprint") == algorithms.fingerprint(trials):
            warn("the model was trained on these trials, so this is no test", Place(each.name))
    parts, protocol = _protocol(trials, systems, arguments)
    results = selection.measure(systems, parts, options.workers(arguments))
    _print(results, trials, protocol, arguments)
    title = _title(trials, protocol)
    return [Comparison(title, "standard error", {r.system.name: _bars(r) for r in results})]


def _systems(arguments: Namespace) -> list[System]:
    names = list(selection_paper.SYSTEMS if arguments.paper else dict.fromkeys(arguments.algorithm))
    models = {source: algorithms.read_model(source) for source in arguments.model}
    used = [*names, *(model.algorithm for model in models.values())]
    settings = selection_options.settings(arguments, used)
    return [System(name, name, settings) for name in names] + [
        System(f"{source} (model)" if source in names else source, model.algorithm, settings, model)
        for source, model in models.items()
    ]


def _protocol(
    trials: list[Trial], systems: Sequence[System], arguments: Namespace
) -> tuple[list[selection.Fold], dict[str, Any]]:
    are_trained = all(each.model for each in systems)
    is_asked = arguments.folds or arguments.by
    if are_trained and is_asked:
        remedy = "leave out --folds and --by, or give --algorithm"
        raise InputError("a trained model is tested on the whole corpus", remedy)
    learns = any(algorithms.ALGORITHMS[each.algorithm].learns for each in systems)
    if are_trained or not (learns or is_asked):
        return [([], trials)], dict.fromkeys(("folds", "by", "seed"))
    by = arguments.by or "trial"
    parts = selection.split(trials, by, arguments.folds, arguments.seed)
    return parts, {"folds": len(parts), "by": by, "seed": arguments.seed}


def _title(trials: Sequence[Trial], protocol: dict[str, Any]) -> str:
    how = "{folds} folds by {by}, seed {seed}".format(**protocol)
    return f"{plural(len(trials), 'trial')}, {how if protocol['folds'] else 'no folds'}"


def _print(
    results: list[Result], trials: list[Trial], protocol: dict[str, Any], arguments: Namespace
) -> None:
    tests = {
        metric: test
        for metric in selection_tables.TESTED
        if (test := differences([result.values(metric) for result in results]))
    }
    if arguments.format == "json":
        for record in selection_tables.records(results, tests, bool(arguments.paper)):
            say_json(record | protocol)
        return
    tables = selection_tables.beside_paper if arguments.paper else selection_tables.scores
    say(_title(trials, protocol), "", *tables(results, tests))
    for system in (result.system for result in results):
        if arguments.paper and system.name in _FIGURES:
            heading = f"{_FIGURES[system.name]}, from all the trials"
            say("", heading, *system.selector(trials).summary())


def _bars(result: Result) -> dict[str, Score]:
    root = len(result.scores) ** 0.5
    return {
        selection_tables.TESTED.get(metric, metric): Score(
            result.mean(metric), result.deviation(metric) / root
        )
        for metric in Scores._fields
    }
