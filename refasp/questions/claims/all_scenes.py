"""Every scene over some properties and relations, up to isomorphism.

clingo lists at least one scene of each type, by encodings/scenes.lp. The list is then checked by
a count that knows nothing of isomorphism: a type with a automorphisms has n!/a labelled scenes, and
these must add up to the number of all labelled scenes. With no assumption that is a power of two.
Otherwise clingo counts them, with its symmetry breaking left out.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import comb, factorial
from random import Random

from clingo import Control

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.questions.claims.breaches import SceneJudge
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.obligations import obligation_of
from refasp.questions.claims.search.facts import NumberedScene, as_domain, possible_facts
from refasp.questions.claims.search.isomorphism import IsomorphismTypes
from refasp.questions.claims.search.program import BeyondIntegersError, SceneProgram
from refasp.questions.claims.statements import Conjecture, Statement
from refasp.readings.asp.solver import grounded
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_OBJECTS
from refasp.support.quantities import plural
from refasp.support.wording import option

MAX_SCENE_SIZE = 30

# clingo counts the labelled scenes of one size only up to here.
_MOST_LABELLED = 2_200_000
# It may list so many scenes for each that a domain has room for.
_SPARE = 2
# Up to so many types of a size, properties alone are listed whole and the evaluator picks.
_FEW_TYPES = 500
_TRIES_PER_DRAW = 4


class TooManyScenesError(LimitError):
    """The scenes would not fit in a domain, or could not be counted."""


class SceneLister:
    def __init__(self, mentions: Mentions, given: Sequence[Statement]) -> None:
        self._mentions = mentions
        self._given = tuple(given)
        self._required = obligation_of(Conjecture(syntax.Truth(False), self._given), mentions)

    def every(self, up_to: int) -> list[Domain]:
        """Smallest first, and then those with the fewest facts."""
        if not self._given:
            self._check_room(up_to)
        found, room = [], MAX_OBJECTS
        for size in range(1, up_to + 1):
            found.append(self._types(size, room // size))
            room -= size * len(found[-1].scenes)
        for size, types in enumerate(found, 1):
            if types.labelled != self._labelled(size):
                raise AssertionError(f"the scenes of {size} objects do not add up")
        return [scene for size, x in enumerate(found, 1) for scene in self._checked(x.scenes, size)]

    def some(self, up_to: int, number: int, random: Random) -> list[Domain]:
        """Scenes of different types from clingo's random choices, with each size as likely."""
        types = {size: IsomorphismTypes() for size in range(1, up_to + 1)}
        draws = {size: self._draws(size, random.randrange(2**31)) for size in types}
        for _ in range(_TRIES_PER_DRAW * number + up_to):
            if not draws or sum(len(each.scenes) for each in types.values()) == number:
                break
            size = random.choice(list(draws))
            if scene := next(draws[size], None):
                types[size].add(scene)
            else:
                del draws[size]
        return [scene for size, x in types.items() for scene in self._checked(x.scenes, size)]

    def _check_room(self, up_to: int) -> None:
        objects = 0
        for size in range(1, up_to + 1):
            objects += size * self._all_types(size)
            if objects > MAX_OBJECTS or size > MAX_SCENE_SIZE:
                raise _too_many(size)

    def _all_types(self, size: int) -> int:
        """With no assumption. By Burnside's lemma, it is the mean number of scenes that a
        permutation of the objects leaves as they are."""
        if not self._mentions.relations:
            return comb(size + 2 ** len(self._mentions.properties) - 1, size)
        facts = possible_facts(self._mentions.words(), size)
        fixed = (2 ** _cycles(facts, order) for order in permutations(range(size)))
        return int(sum(fixed)) // factorial(size)

    def _is_constrained(self, size: int) -> bool:
        """Whether clingo applies the assumptions, or leaves them to the evaluator."""
        is_many = bool(self._mentions.relations) or self._all_types(size) > _FEW_TYPES
        return bool(self._given) and is_many

    def _types(self, size: int, room: int) -> IsomorphismTypes:
        if size > MAX_SCENE_SIZE:
            raise _too_many(size)
        program = self._program(size, self._is_constrained(size))
        program.break_symmetry()
        control, types = grounded("scenes.lp", program.text, 0), IsomorphismTypes()
        if self._given and _count(control, _SPARE * room + 1) > _SPARE * room:
            raise _too_many(size)
        for scene in _scenes(control, program):
            types.add(scene)
        is_countable = types.labelled <= _MOST_LABELLED or not self._is_constrained(size)
        if len(types.scenes) > room or not is_countable:
            raise _too_many(size)
        return types

    def _labelled(self, size: int) -> int:
        if self._is_constrained(size):
            return _count(grounded("scenes.lp", self._program(size, True).text, 0), 0)
        return int(2 ** len(possible_facts(self._mentions.words(), size)))

    def _draws(self, size: int, seed: int) -> Iterator[NumberedScene]:
        program = self._program(size, True)
        options = ["--sign-def=rnd", "--rand-freq=1", f"--seed={seed}", "--restart-on-model"]
        control = grounded("scenes.lp", program.text, 0, [*options, "--enum-mode=record"])
        yield from _scenes(control, program)

    def _program(self, size: int, is_constrained: bool) -> SceneProgram:
        program = SceneProgram(self._mentions, size)
        try:
            program.add("required", self._required.sentences if is_constrained else ())
        except BeyondIntegersError:
            cause = "the assumptions' arithmetic does not fit clingo's integers"
            raise LimitError(cause, "use small whole numerals") from None
        return program

    def _checked(self, scenes: list[NumberedScene], size: int) -> Iterator[Domain]:
        places = {x: n for n, x in enumerate(possible_facts(self._mentions.words(), size))}
        for scene in sorted(scenes, key=lambda x: (len(x.facts), sorted(map(places.get, x.facts)))):  # type: ignore[type-var]
            domain = as_domain(scene, self._mentions)
            if not self._given or not any(map(SceneJudge(domain).breach, self._given)):
                yield domain
            elif self._is_constrained(size):
                raise AssertionError("the evaluator rejects a scene")


def _too_many(size: int) -> TooManyScenesError:
    cause = f"the scenes of {plural(size, 'object')} are too many or too large to list and check"
    remedy = f"{option('up_to', size - 1)} works" if size > 1 else "use fewer words"
    return TooManyScenesError(cause, remedy)


def _scenes(control: Control, program: SceneProgram) -> Iterator[NumberedScene]:
    control.configuration.solve.models = 0  # type: ignore[union-attr]
    with control.solve(yield_=True) as handle:
        for model in handle:
            yield program.scene(model.symbols(shown=True))


def _count(control: Control, most: int) -> int:
    """The answer sets, up to so many unless that is 0. None of them passes through Python."""
    control.configuration.solve.models = most  # type: ignore[union-attr]
    control.solve()
    return int(control.statistics["summary"]["models"]["enumerated"])


def _cycles(facts: Sequence[tuple[object, tuple[int, ...]]], order: Sequence[int]) -> int:
    """The cycles into which a permutation of the objects divides the facts."""
    unseen, cycles = set(facts), 0
    while unseen:
        word, objects = unseen.pop()
        cycles += 1
        while (word, objects := tuple(order[x] for x in objects)) in unseen:
            unseen.remove((word, objects))
    return cycles
