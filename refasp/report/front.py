"""Where to draw the front of best fits. A chart fills its width, so x is in percent."""

from collections.abc import Sequence
from typing import NamedTuple

from refasp.questions.fits.errors import Fit

_LEFT, _RIGHT = 14, 96
_TOP, _BOTTOM = 30, 160
_MOST_TICKS = 5


class Chart(NamedTuple):
    """Errors against complexity. Each axis runs from 0 to its last tick."""

    complexities: range
    errors: range

    @classmethod
    def of(cls, fits: Sequence[Fit]) -> "Chart":
        return cls(_ticks(fits[-1].complexity), _ticks(fits[0].errors))

    def x(self, complexity: int) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * complexity / self.complexities[-1]:.1f}%"

    def y(self, errors: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * errors / self.errors[-1], 1)


def _ticks(most: int) -> range:
    """Round numbers, up to one that is at least `most`."""
    steps = (digit * 10**power for power in range(len(str(most)) + 1) for digit in (1, 2, 5))
    step = next(each for each in steps if each * _MOST_TICKS >= most)
    return range(0, max(most, 1) + step, step)
