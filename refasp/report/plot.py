"""The comparisons of `evaluate`, drawn with error bars."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from refasp.report import figures
from refasp.speakers.experiments.comparison import ScoreTable

if TYPE_CHECKING:
    from matplotlib.figure import SubFigure


def plot(comparisons: Sequence[ScoreTable], path: str) -> None:
    """A row of panels for each comparison, and a panel for each metric."""
    heights = [1.2 + 0.3 * len(each.scores) for each in comparisons]
    width = 2 + 2.2 * max(len(_metrics(each)) for each in comparisons)
    with figures.figure(path, (width, sum(heights))) as figure:
        rows = figure.subfigures(len(comparisons), 1, squeeze=False, height_ratios=heights)
        for row, comparison in zip(rows[:, 0], comparisons, strict=True):
            _draw(row, comparison)


def _draw(row: "SubFigure", comparison: ScoreTable) -> None:
    models, metrics = list(comparison.scores), _metrics(comparison)
    row.suptitle(f"{comparison.title}\nbars: {comparison.errors}", fontsize=10, wrap=True)
    panels = row.subplots(1, len(metrics), sharey=True, squeeze=False)[0]
    for panel, metric in zip(panels, metrics, strict=True):
        for place, scores in enumerate(comparison.scores.values()):
            if metric in scores:
                mean, error = scores[metric]
                panel.errorbar(mean, place, xerr=error or None, fmt="o", color="#1f4e9c", capsize=3)
        panel.set_xlabel(metric)
        panel.grid(axis="x", alpha=0.3)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(models)), models)
    panels[0].set_ylim(len(models) - 0.5, -0.5)


def _metrics(comparison: ScoreTable) -> list[str]:
    return list(dict.fromkeys(name for scores in comparison.scores.values() for name in scores))
