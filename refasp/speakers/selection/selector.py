"""The interface that every algorithm has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from refasp.core.domain.datasets.trials import Situation, Trial
from refasp.speakers.selection.description import Selection

# What an algorithm has learned, as JSON.
Parameters: TypeAlias = dict[str, Any]

LANGUAGES = ("english", "portuguese")
LOGICS = ("alc", "el")


class Settings(NamedTuple):
    """The options of all the algorithms. `costs` is a scheme's name, or the user's own table."""

    order: Sequence[str] = ()
    costs: str | dict[str, float] | None = None
    longest_first: int | None = None
    logic: str | None = None
    language: str | None = None
    speaker_blind: bool = False

    def given(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        defaults = self._field_defaults
        return {key: value for key, value in self._asdict().items() if value != defaults[key]}

    @classmethod
    def decoded(cls, stored: dict[str, Any]) -> "Settings":
        # A stored model may have this setting, which has no effect.
        settings = cls(**{key: value for key, value in stored.items() if key != "always_type"})
        most = settings.longest_first
        return settings._replace(
            order=tuple(map(str, settings.order)),
            longest_first=int(most) if most else None,
        )


class Selector(ABC):
    """An algorithm, with what it has learned: nothing, if `parameters` is empty."""

    # Such a selector returns a subgraph, which is empty if it has had no time.
    searches_graphs = False
    # Whether its search calls `check_clock`, and so can be stopped without a child process.
    reads_clock = True

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        self.settings = settings

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        return {}

    @abstractmethod
    def select(self, situation: Situation) -> Selection:
        """The description, however long that takes. `timed.py` sets a limit."""

    def improvements(self, situation: Situation) -> Iterator[Selection]:
        """Each best description so far, marked `timed_out`, and last what `select` gives."""
        yield self.select(situation)

    def trimmings(self, situation: Situation, selection: Selection) -> Iterator[Selection]:
        """Quick improvements to a subgraph whose search was cut short."""
        return iter(())

    def speakers(self) -> list[str]:
        """Those whom it can imitate."""
        return []

    def summary(self) -> list[str]:
        """What it has learned, where a person can read that."""
        return []
