"""Choosing an engine, and listing Z one complexity at a time."""

from collections.abc import Iterator

from refasp.domain.scene import Domain
from refasp.enumeration import forest, models
from refasp.enumeration.packed import Packed
from refasp.errors import InputError, LimitError
from refasp.limits import MAX_FOREST_CLASSES
from refasp.logic.classes import classes, splits_a_class
from refasp.logic.forms import Form

ENGINES = ("forest", "models")


class Enumerator:
    """Lists the forms that refer in one domain, with the engine asked for or the best one."""

    def __init__(self, domain: Domain, without: frozenset[str], engine: str | None = None) -> None:
        self.domain = domain
        self.without = without
        self.classes = classes(domain, without)
        self.engine = _choose(engine, len(self.classes))
        # The engines would find nothing too, but `models` could take hours to prove it.
        self.is_hopeless = splits_a_class(domain.target, self.classes)

    def forms(self, complexity: int) -> Iterator[Form]:
        """Z at exactly this complexity."""
        if self.is_hopeless:
            return iter(())
        if self.engine == "models":
            return models.forms(self.domain, complexity, self.without)
        return self.packed(complexity).forms()

    def packed(self, complexity: int) -> Packed:
        return Packed(forest.grow(self.domain, self.classes, complexity, self.without))


def _choose(engine: str | None, width: int) -> str:
    fits = width <= MAX_FOREST_CLASSES
    if engine is None:
        return "forest" if fits else "models"
    if engine not in ENGINES:
        raise InputError(f"there is no engine {engine!r}", f"choose {' or '.join(ENGINES)}")
    if engine == "forest" and not fits:
        cause = f"the domain has {width} classes, and a forest takes at most {MAX_FOREST_CLASSES}"
        raise LimitError(cause, "use --engine models")
    return engine
