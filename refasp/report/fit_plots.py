"""The front of best fits, as a staircase."""

from collections.abc import Sequence

from refasp.questions.fits.errors import Fit
from refasp.report.figures import figure

_BLUE = "#1f4e9c"


def front(path: str, fits: Sequence[Fit], floor: int | None) -> None:
    with figure(path, (6, 3.5)) as drawn:
        panel = drawn.subplots()
        panel.step(*_coordinates(fits), where="post", color=_BLUE, linewidth=1)
        for is_optimal, label in ((True, "optimal"), (False, "best found")):
            if some := [each for each in fits if each.optimal is is_optimal]:
                face = _BLUE if is_optimal else "white"
                panel.plot(*_coordinates(some), "o", color=_BLUE, markerfacecolor=face, label=label)
        if floor:
            panel.axhline(floor, color="grey", linestyle=":", label="forced by the classes")
        panel.set(xlabel="complexity", ylabel="errors")
        panel.update_datalim([(1, 0)])
        panel.locator_params(integer=True, min_n_ticks=1)
        panel.spines[["top", "right"]].set_visible(False)
        if fits:
            panel.legend(frameon=False)


def _coordinates(fits: Sequence[Fit]) -> tuple[list[int], list[int]]:
    return [each.complexity for each in fits], [each.errors for each in fits]
