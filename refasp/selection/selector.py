"""The interface that every algorithm has."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from refasp.domain.datasets.trials import Situation, Trial
from refasp.selection.description import Selection

# What an algorithm has learned, as JSON.
Parameters: TypeAlias = dict[str, Any]

LANGUAGES = ("english", "portuguese")
LOGICS = ("alc", "el")


class Settings(NamedTuple):
    """The options of all the algorithms. `costs` is a scheme's name, or the user's own table."""

    order: Sequence[str] = ()
    always_type: bool = False
    costs: str | dict[str, float] | None = None
    longest_first: int | None = None
    logic: str | None = None
    language: str | None = None
    speaker_blind: bool = False
    search_limit: float = math.inf

    def given(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        defaults = self._field_defaults
        return {key: value for key, value in self._asdict().items() if value != defaults[key]}

    @classmethod
    def decoded(cls, stored: dict[str, Any]) -> "Settings":
        settings = cls(**stored)
        most = settings.longest_first
        return settings._replace(
            order=tuple(map(str, settings.order)),
            longest_first=int(most) if most else None,
            search_limit=math.inf,
        )


class Selector(ABC):
    """An algorithm, with what it has learned: nothing, if `parameters` is empty."""

    # Such a selector returns a subgraph, and gives its best so far at the search limit.
    searches_graphs = False

    def __init__(self, settings: Settings, parameters: Parameters) -> None:
        self.settings = settings

    @staticmethod
    def learn(trials: Sequence[Trial], settings: Settings) -> Parameters:
        return {}

    @abstractmethod
    def select(self, situation: Situation) -> Selection: ...

    def summary(self) -> list[str]:
        """What it has learned, where a person can read that."""
        return []
