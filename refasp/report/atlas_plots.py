"""The histogram of an atlas, and one logic's complexities against another's."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from refasp.report.figures import figure

if TYPE_CHECKING:
    from matplotlib.axis import Axis

_BLUE = "#1f4e9c"
_MOST_TICKS = 16
# The area of the largest disc, in square points, times the square of the number of columns.
_DISC_AREA = 50_000


def histogram(path: str, counts: Mapping[int, int], noun: str, title: str) -> None:
    with figure(path, (6, 3.5)) as drawn:
        panel = drawn.subplots()
        panel.bar(list(counts), list(counts.values()), color=_BLUE)
        panel.set(title=title, xlabel="least complexity", ylabel=noun)
        panel.locator_params(integer=True, min_n_ticks=1)
        panel.spines[["top", "right"]].set_visible(False)


def scatter(
    path: str, pairs: Iterable[tuple[int | None, int | None]], labels: tuple[str, str], title: str
) -> None:
    """A disc for each pair of complexities, as large as its sets are many. None has a margin."""
    counts = Counter(pairs)
    last = max((each for pair in counts for each in pair if each), default=1)
    step = -(-last // _MOST_TICKS)
    margin = last + 2 * step
    scale = min(_DISC_AREA / margin**2, 600) / max(counts.values(), default=1)
    with figure(path, (5.5, 5.5)) as drawn:
        panel = drawn.subplots()
        panel.plot([0, last], [0, last], color="grey", linewidth=0.8, zorder=0)
        across, up = ([pair[axis] or margin for pair in counts] for axis in (0, 1))
        panel.scatter(across, up, [max(4, scale * n) for n in counts.values()], _BLUE, alpha=0.7)
        for axis, label in zip((panel.xaxis, panel.yaxis), labels, strict=True):
            _label(axis, f"least complexity in {label}", range(step, last + 1, step), margin)
        panel.set(xlim=(0, margin + step), ylim=(0, margin + step), aspect="equal")
        most = max(counts.values(), default=0)
        panel.set_title(f"{title}; the largest disc is {most:,}", fontsize=10)
        panel.grid(alpha=0.3)


def _label(axis: "Axis", text: str, ticks: range, margin: int) -> None:
    axis.set_ticks([*ticks, margin], [*map(str, ticks), "none"])
    axis.set_label_text(text)
