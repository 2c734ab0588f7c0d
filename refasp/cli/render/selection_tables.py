"""The tables that `evaluate` prints for attribute selectors."""

from collections.abc import Sequence

from refasp.api.learning.selectors import ALPHA, ANOVAS, FIGURES, TESTED, Anova, SelectorScores
from refasp.cli.render.terminal import table
from refasp.support.names import printable

_SHARES = ("accuracy", "uniqueness", "minimality")
_QUALITY = ("precision", "recall", "F")
_SUBSETS = f"systems that share no letter differ by Tukey's HSD at α = {ALPHA}"


def lines(systems: Sequence[SelectorScores]) -> list[str]:
    tables = _beside_paper if systems[0].paper else _scores
    return [systems[0].protocol, "", *tables(systems)]


def _scores(systems: Sequence[SelectorScores]) -> list[str]:
    rows = [["system", "Dice", "SD", "MASI", "SD", *_SHARES]]
    for each in systems:
        shares = (f"{getattr(each.means, metric):.1%}" for metric in _SHARES)
        rows.append([each.name, *_spread(each, "dice"), *_spread(each, "masi"), *shares])
    text = _aligned(rows)
    if tests := systems[0].tests:
        subsets = [[each.name, *(test.subsets for test in each.tests)] for each in systems]
        header = ["system", *(TESTED[test.metric] for test in tests)]
        text += ["", _SUBSETS, *_aligned([header, *subsets], "<")]
        text += [f"{TESTED[test.metric]}: {_anova(test.anova)}" for test in tests]
    if trees := [tree for each in systems for tree in each.trees]:
        qualities = [[printable(tree.name), *_decimals(tree.quality)] for tree in trees]
        text += ["", *_aligned([["tree", *_QUALITY], *qualities])]
    return text


def _beside_paper(systems: Sequence[SelectorScores]) -> list[str]:
    trees = [["tree", *_QUALITY, "paper: precision", "recall", "F"]]
    for tree in (tree for each in systems for tree in each.trees):
        theirs = _decimals(tree.paper) if tree.paper else [""] * len(_QUALITY)
        trees.append([printable(tree.name), *_decimals(tree.quality), *theirs])
    text = ["Section 3.1 and Table 3: the classifiers", *_aligned(trees)]
    text += ["", "Table 4: results", *_aligned(_table_4(systems))]
    text += ["", f"Table 5: {_SUBSETS}", *_aligned(_table_5(systems), "<")]
    for test in systems[0].tests:
        text.append(f"{TESTED[test.metric]}: {_anova(test.anova)}; paper: {ANOVAS[test.metric]}")
    for each in systems:
        if each.name in FIGURES:
            text += ["", f"{FIGURES[each.name]}, from all the trials", *each.learned]
    return text


def _table_4(systems: Sequence[SelectorScores]) -> list[list[str]]:
    rows = [["system"]]
    for name in TESTED.values():
        rows[0] += [name, "SD", "paper", "SD", "difference"]
    for each in systems:
        assert each.paper
        row = [each.paper.title]
        for metric in TESTED:
            mean, deviation = getattr(each.paper, metric), getattr(each.paper, f"{metric}_sd")
            row += [*_spread(each, metric), f"{mean:.2f}", f"{deviation:.1f}"]
            row.append(f"{getattr(each.means, metric) - mean:+.2f}")
        rows.append(row)
    return rows


def _table_5(systems: Sequence[SelectorScores]) -> list[list[str]]:
    header = ["system", *(TESTED[test.metric] for test in systems[0].tests), "paper"]
    return [header] + [
        [each.paper.title, *(test.subsets for test in each.tests), each.paper.subsets]
        for each in systems
        if each.paper
    ]


def _spread(system: SelectorScores, metric: str) -> list[str]:
    return [f"{getattr(system.means, metric):.3f}", f"{getattr(system.deviations, metric):.2f}"]


def _decimals(numbers: Sequence[float]) -> list[str]:
    return [f"{number:.3f}" for number in numbers]


def _anova(anova: Anova) -> str:
    p = f"p < {ALPHA}" if anova.p < ALPHA else f"p = {anova.p:.2f}"
    return f"F({anova.between}, {anova.within}) = {anova.f:.2f}, MSE = {anova.mse:.3f}, {p}"


def _aligned(rows: Sequence[Sequence[str]], align: str = ">") -> list[str]:
    """A table whose first column is flush left."""
    width = max(len(row[0]) for row in rows)
    return table([[row[0].ljust(width), *row[1:]] for row in rows], align)
