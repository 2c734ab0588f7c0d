"""Proofs about counting, in linear arithmetic over the regions of a Venn diagram.

The sets that an obligation counts or quantifies over cut a scene into regions. Each region gets an
integer, and each count is then a sum. That decides a claim about properties alone.

What a set says beyond properties, such as "has three neighbours", is at first an atom of which
nothing is known. If z3 then puts objects in a region, we name one of them. What the atoms say of
that object is a matter of further counts, with `R(c,·)` as one more set, and so a finer diagram.
Every diagram is true of any scene, so a contradiction at any stage is a proof.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import and_
from typing import assert_never

from refasp.core.domain.scene import sorted_names
from refasp.questions.claims import sentences
from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.smtlib import SmtScript, added, call, conjoined, one_if
from refasp.questions.claims.provers.solving import SmtSolver
from refasp.questions.claims.sentences import SIZE, Cardinality, Predicate, Sentence

_EFFORT = 2_000_000
# A set that would pass one of these is left out of its diagram, and its count stays unknown.
_MOST_ATOMS = 16
_MOST_REGIONS = 600
# Refinement stops at these.
_MOST_DIAGRAMS = 60
_MOST_REGIONS_IN_ALL = 4000

# A set of objects is a truth table over the atoms, with a bit for each row.
_EVERY_ROW = (1 << (1 << _MOST_ATOMS)) - 1
# No name in a claim holds a lone surrogate.
_REPRESENTATIVE = "\ud800c"


class VennProver:
    def __init__(self, obligation: Obligation) -> None:
        self._script = _CountingScript()
        self._solver = SmtSolver(self._script, _EFFORT)
        self._unrefined: list[tuple[_Diagram, _Region]] = []
        self._diagrams = self._regions = 0
        for sentence in obligation.sentences:
            self._script.state(self._script.sentence(sentence))
        self._script.state(call(">", self._script.cardinality(SIZE), "0"))
        names = sorted_names(obligation.mentions.objects)
        self._draw(_Diagram(names), [SIZE, *_counts_in(obligation.sentences)], "true")

    def proof(self) -> str | None:
        """The script, if z3 finds it unsatisfiable."""
        return self._script.text if self._is_refuted() else None

    def excludes(self, size: int) -> bool:
        """Whether it is proved that no countermodel has just so many objects."""
        has_size = self._script.declared(("size", size), "has_size", 0, "Bool")
        self._script.state(
            call("=", has_size, call("=", self._script.cardinality(SIZE), str(size)))
        )
        return self._is_refuted(has_size)

    def _is_refuted(self, *suppositions: str) -> bool:
        while is_satisfiable := self._solver.is_satisfiable(*suppositions):
            if self._diagrams >= _MOST_DIAGRAMS or self._regions >= _MOST_REGIONS_IN_ALL:
                break
            inhabited = (x for x in self._unrefined if self._solver.integer(x[1].number) > 0)
            if (chosen := next(inhabited, None)) is None:
                break
            self._unrefined.remove(chosen)
            self._refine(*chosen)
        return is_satisfiable is False

    def _refine(self, parent: "_Diagram", home: "_Region") -> None:
        """Name an object of the region, if it has one, and draw what is counted about that."""
        script, name = self._script, f"{_REPRESENTATIVE}{self._diagrams}"
        facts = [sentences.negated(sentences.identical(name, x)) for x in parent.names]
        for counted, is_inside in zip(parent.sets, home.sides, strict=True):
            member = counted.predicate.at([name, *counted.terms])
            facts.append(member if is_inside else sentences.negated(member))
        is_inhabited = call(">", home.number, "0")
        script.state(call("=>", is_inhabited, conjoined(map(script.sentence, facts))))
        child = parent.copy_with(name)
        self._draw(child, _counts_in(facts), is_inhabited, parent, home)

    def _draw(
        self,
        diagram: "_Diagram",
        counts: Iterable[Cardinality],
        condition: str,
        parent: "_Diagram | None" = None,
        home: "_Region | None" = None,
    ) -> None:
        """State, under the condition, how the counts add up."""
        script, known = self._script, len(diagram.sets)
        pending = list(dict.fromkeys(counts))
        for counted in pending:
            script.state(call(">=", script.cardinality(counted), "0"))
            if counted.width == 1 and counted not in diagram.sets and diagram.cut(counted):
                at_names = (counted.predicate.at([x, *counted.terms]) for x in diagram.names)
                is_root = parent is None
                pending += (x for x in _counts_in(at_names) if is_root and x not in pending)
        self._diagrams += 1
        if len(diagram.sets) == known:
            return
        self._number(diagram)
        equations = [self._total(diagram, index) for index in range(known, len(diagram.sets))]
        for whole in parent.regions if parent else ():
            parts = [x.number for x in diagram.regions if x.sides[:known] == whole.sides]
            equations.append(call("=", whole.number, added([*parts, *["1"] * (whole is home)])))
        script.state(call("=>", condition, conjoined(equations)))
        if diagram.has_deep_atoms:
            self._unrefined += ((diagram, region) for region in diagram.regions)

    def _number(self, diagram: "_Diagram") -> None:
        self._script.lines.append(f"; The regions of diagram {self._diagrams}.")
        for region in diagram.regions:
            self._regions += 1
            region.number = self._script.declared(("region", self._regions), "region", 0, "Int")
            self._script.state(call(">=", region.number, "0"))

    def _total(self, diagram: "_Diagram", index: int) -> str:
        """A set has the objects of its regions, and those of the named ones that are in it."""
        counted = diagram.sets[index]
        parts = [region.number for region in diagram.regions if region.sides[index]]
        for place, name in enumerate(diagram.names):
            is_new = (
                sentences.negated(sentences.identical(name, x)) for x in diagram.names[:place]
            )
            member = sentences.all_of(counted.predicate.at([name, *counted.terms]), *is_new)
            parts.append(one_if(self._script.sentence(member)))
        return call("=", self._script.cardinality(counted), added(parts))


class _CountingScript(SmtScript):
    """It has no quantifier: "some" is a count above 0."""

    def existential(self, predicate: Predicate, terms: Sequence[str]) -> str:
        return call(">", call(self.counter(predicate, 1), *terms), "0")


@dataclass(eq=False)
class _Region:
    """The unnamed objects that are in just those sets of a diagram for which `sides` is true."""

    sides: tuple[bool, ...]
    rows: int
    number: str = ""


@dataclass(eq=False)
class _Diagram:
    """The `names` are counted one by one, and the regions hold all the other objects."""

    names: list[str]
    sets: list[Cardinality] = field(default_factory=list)
    regions: list[_Region] = field(default_factory=lambda: [_Region((), _EVERY_ROW)])
    atoms: dict[Sentence, int] = field(default_factory=dict)

    @property
    def has_deep_atoms(self) -> bool:
        """Whether some row of the truth table might describe no possible object."""
        return not all(
            isinstance(atom, sentences.Atomic)
            and isinstance(atom.symbol, sentences.SceneWord)
            and 0 in atom.terms
            for atom in self.atoms
        )

    def copy_with(self, name: str) -> "_Diagram":
        regions = [_Region(each.sides, each.rows) for each in self.regions]
        return _Diagram([*self.names, name], list(self.sets), regions, dict(self.atoms))

    def cut(self, counted: Cardinality) -> bool:
        """Divide the regions by one more set, unless that would pass a limit."""
        atoms = dict(self.atoms)
        inside = _rows(counted.predicate.at([0, *counted.terms]), atoms, {})
        halves = (
            _Region((*region.sides, is_inside), region.rows & (inside if is_inside else ~inside))
            for region in self.regions
            for is_inside in (False, True)
        )
        regions = [half for half in halves if half.rows]
        if len(atoms) > _MOST_ATOMS or len(regions) > _MOST_REGIONS:
            return False
        self.sets.append(counted)
        self.regions, self.atoms = regions, atoms
        return True


def _rows(sentence: Sentence, atoms: dict[Sentence, int], known: dict[Sentence, int]) -> int:
    """The rows in which the sentence is true of the variable 0, which is no named object."""
    match sentence:
        case sentences.Negation(operand):
            return _EVERY_ROW ^ _rows(operand, atoms, known)
        case sentences.Conjunction(parts):
            return reduce(and_, (_rows(part, atoms, known) for part in parts), _EVERY_ROW)
        case sentences.Atomic(sentences.Identity(), terms) if 0 in terms:
            return 0
        case sentences.Atomic(Predicate() as predicate, terms) if 0 in terms:
            if sentence not in known:
                known[sentence] = _rows(predicate.at(terms), atoms, known)
            return known[sentence]
    return _column(min(atoms.setdefault(sentence, len(atoms)), _MOST_ATOMS - 1))


@cache
def _column(atom: int) -> int:
    """The rows whose number has this bit."""
    period = 1 << atom
    return int(("1" * period + "0" * period) * (1 << _MOST_ATOMS - atom - 1), 2)


def _counts_in(closed: Iterable[Sentence]) -> Iterator[Cardinality]:
    """The counts on which closed sentences depend directly. A quantifier is a count too."""
    pending = list(closed)
    seen = set(pending)
    for sentence in pending:
        below: Sequence[Sentence] = ()
        match sentence:
            case sentences.Negation(operand):
                below = [operand]
            case sentences.Conjunction(parts):
                below = parts
            case sentences.Atomic(symbol, terms):
                below = [symbol.at(terms)] if isinstance(symbol, Predicate) else []
            case sentences.Existential(predicate, terms):
                yield Cardinality(predicate, terms)
            case sentences.NotNegative(total):
                yield from (x for x in total.quantities() if isinstance(x, Cardinality))
            case _:
                assert_never(sentence)
        pending += (each for each in below if each not in seen)
        seen.update(below)
