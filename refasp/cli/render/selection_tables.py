"""The tables that `evaluate` prints for attribute selectors."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from refasp.cli.render.terminal import table
from refasp.experiments import selection_paper as paper
from refasp.experiments.selection import Result
from refasp.experiments.selection_metrics import Scores
from refasp.experiments.selection_statistics import ALPHA, Anova, Differences, qualities
from refasp.support.names import shown

# The metrics that are tested for differences, and those of them where a test was possible.
TESTED = {"dice": "Dice", "masi": "MASI"}
Tests: TypeAlias = Mapping[str, Differences]

_SHARES = ("accuracy", "uniqueness", "minimality")
_SUBSETS = f"systems that share no letter differ by Tukey's HSD at α = {ALPHA}"


def records(results: Sequence[Result], tests: Tests, beside_paper: bool) -> list[dict[str, Any]]:
    rows = []
    for index, result in enumerate(results):
        system = result.system
        row: dict[str, Any] = {
            "algorithm": system.algorithm,
            "model": system.name if system.model else None,
            "trials": len(result.scores),
            **{metric: result.mean(metric) for metric in Scores._fields},
            **{f"{metric}_sd": result.deviation(metric) for metric in TESTED},
            "subsets": {metric: test.subsets[index] for metric, test in tests.items()},
            "anova": {metric: test.anova._asdict() for metric, test in tests.items()},
            "trees": {tree: each._asdict() for tree, each in qualities(result.verdicts).items()},
        }
        rows.append(row | ({"paper": paper.SYSTEMS[system.name]._asdict()} if beside_paper else {}))
    return rows


def scores(results: Sequence[Result], tests: Tests) -> list[str]:
    rows = [["system", "Dice", "SD", "MASI", "SD", *_SHARES]]
    for result in results:
        shares = (f"{result.mean(metric):.1%}" for metric in _SHARES)
        rows.append(
            [result.system.name, *_spread(result, "dice"), *_spread(result, "masi"), *shares]
        )
    lines = _aligned(rows)
    if tests:
        lines += ["", _SUBSETS, *_aligned(_subset_rows(results, tests), "<")]
        lines += [f"{TESTED[metric]}: {_anova(test.anova)}" for metric, test in tests.items()]
    if trees := _tree_rows(results, beside_paper=False):
        lines += ["", *_aligned([["tree", "precision", "recall", "F"], *trees])]
    return lines


def beside_paper(results: Sequence[Result], tests: Tests) -> list[str]:
    header = ["tree", "precision", "recall", "F", "paper: precision", "recall", "F"]
    return [
        "Section 3.1 and Table 3: the classifiers",
        *_aligned([header, *_tree_rows(results, beside_paper=True)]),
        "",
        "Table 4: results",
        *_aligned(_table_4(results)),
        "",
        f"Table 5: {_SUBSETS}",
        *_aligned(_table_5(results, tests), "<"),
        *(
            f"{TESTED[metric]}: {_anova(test.anova)}; paper: {paper.ANOVAS[metric]}"
            for metric, test in tests.items()
        ),
    ]


def _table_4(results: Sequence[Result]) -> list[list[str]]:
    columns = [[name, "SD", "paper", "SD", "difference"] for name in TESTED.values()]
    rows = [["system", *columns[0], *columns[1]]]
    for result in results:
        theirs = paper.SYSTEMS[result.system.name]
        row = [theirs.title]
        for metric in TESTED:
            mean, deviation = getattr(theirs, metric), getattr(theirs, f"{metric}_sd")
            row += [*_spread(result, metric), f"{mean:.2f}", f"{deviation:.1f}"]
            row.append(f"{result.mean(metric) - mean:+.2f}")
        rows.append(row)
    return rows


def _table_5(results: Sequence[Result], tests: Tests) -> list[list[str]]:
    header, *rows = _subset_rows(results, tests)
    return [
        [*header, "paper"],
        *([paper.SYSTEMS[name].title, *ours, paper.SYSTEMS[name].subsets] for name, *ours in rows),
    ]


def _subset_rows(results: Sequence[Result], tests: Tests) -> list[list[str]]:
    rows = [
        [result.system.name, *(test.subsets[index] for test in tests.values())]
        for index, result in enumerate(results)
    ]
    return [["system", *(TESTED[metric] for metric in tests)], *rows]


def _tree_rows(results: Sequence[Result], beside_paper: bool) -> list[list[str]]:
    rows = []
    for result in results:
        for tree, ours in qualities(result.verdicts).items():
            row = [tree if tree.isprintable() else shown(tree), *(f"{x:.3f}" for x in ours)]
            if beside_paper:
                theirs = (
                    paper.COMMONEST_ORDER if tree.startswith("order =") else paper.TREES.get(tree)
                )
                row += [f"{x:.3f}" for x in theirs or ()] or [""] * len(ours)
            rows.append(row)
    return rows


def _spread(result: Result, metric: str) -> list[str]:
    return [f"{result.mean(metric):.3f}", f"{result.deviation(metric):.2f}"]


def _anova(anova: Anova) -> str:
    p = f"p < {ALPHA}" if anova.p < ALPHA else f"p = {anova.p:.2f}"
    return f"F({anova.between}, {anova.within}) = {anova.f:.2f}, MSE = {anova.mse:.3f}, {p}"


def _aligned(rows: Sequence[Sequence[str]], align: str = ">") -> list[str]:
    """A table whose first column is flush left."""
    width = max(len(row[0]) for row in rows)
    return table([[row[0].ljust(width), *row[1:]] for row in rows], align)
