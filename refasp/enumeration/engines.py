"""Choosing an engine, and listing Z one complexity at a time."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refasp.domain.scene import Domain
from refasp.enumeration.forest.graph import Forest, grow
from refasp.enumeration.forest.packed import Packed
from refasp.enumeration.models import answers as models
from refasp.enumeration.solver import grounded
from refasp.logic.classes import classes, splits_a_class
from refasp.logic.forms import Form
from refasp.support.errors import InputError, LimitError
from refasp.support.limits import MAX_FOREST_CLASSES

if TYPE_CHECKING:
    from refasp.enumeration.models.rules import Rules

ENGINES = ("forest", "models")


class Enumerator:
    """Lists the forms that refer in one domain, with the engine asked for or the best one.

    `rules` narrow the list. With `lean`, the models engine may leave out redundant forms.
    """

    def __init__(
        self,
        domain: Domain,
        without: frozenset[str],
        engine: str | None = None,
        rules: "Rules | None" = None,
        lean: bool = False,
    ) -> None:
        if rules and engine == "forest":
            raise InputError("--with constrains the models encoding", "leave out --engine forest")
        self._rules = rules
        self._encoding = "lean.lp" if lean else "models.lp"
        self.domain = domain
        self.without = without
        self.classes = classes(domain, without)
        self.engine = _choose(engine or ("models" if rules or lean else None), len(self.classes))
        # The engines would find nothing too, but `models` could take hours to prove it.
        self.is_hopeless = splits_a_class(domain.target, self.classes)

    def forms(self, complexity: int) -> Iterator[Form]:
        """Z at exactly this complexity."""
        if self.is_hopeless:
            return iter(())
        if self.engine == "models":
            return self._answer_sets(complexity)
        return self.packed(complexity).forms()

    def packed(self, complexity: int) -> Packed:
        return Packed(self.forest(complexity))

    def forest(self, complexity: int) -> Forest:
        return grow(self.domain, self.classes, complexity, self.without)

    def _answer_sets(self, complexity: int) -> Iterator[Form]:
        program, options = models.scene_facts(self.domain, self.without), ["0"]
        if self._rules:
            program += self._rules.text(self._encoding, program, complexity)
            options.append("--project")  # a choice among the user's rules must not repeat a form
        control = grounded(self._encoding, program, complexity, options)
        return models.Decoder(self.domain).forms(control)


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
