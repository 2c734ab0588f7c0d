"""The comparisons of `evaluate`, drawn with error bars."""

import io
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from refasp.experiments.comparison import Comparison
from refasp.support import files
from refasp.support.errors import InputError, Place

if TYPE_CHECKING:
    from matplotlib.figure import SubFigure

# Without a date, the same comparison always gives the same file.
_METADATA: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
_SETTINGS: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "refasp"}


def check_path(path: str) -> None:
    if _kind(path) not in _METADATA:
        raise InputError("a plot is a .png, .svg or .pdf file", "change the extension", Place(path))


def plot(comparisons: Sequence[Comparison], path: str) -> None:
    """A row of panels for each comparison, and a panel for each metric."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    heights = [1.2 + 0.3 * len(each.scores) for each in comparisons]
    width = 2 + 2.2 * max(len(_metrics(each)) for each in comparisons)
    with rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((width, sum(heights)), dpi=150, layout="constrained")
        rows = figure.subfigures(len(comparisons), 1, squeeze=False, height_ratios=heights)
        for row, comparison in zip(rows[:, 0], comparisons, strict=True):
            _draw(row, comparison)
        figure.savefig(image := io.BytesIO(), format=_kind(path), metadata=_METADATA[_kind(path)])
    files.write_bytes(path, image.getvalue())


def _draw(row: "SubFigure", comparison: Comparison) -> None:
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


def _metrics(comparison: Comparison) -> list[str]:
    return list(dict.fromkeys(name for scores in comparison.scores.values() for name in scores))


def _kind(path: str) -> str:
    return Path(path).suffix[1:].lower()
