"""Sentences as the facts that encodings/truth.lp and encodings/scenes.lp read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from math import lcm
from typing import assert_never

from clingo import Symbol

from refasp.core.domain.scene import sorted_names
from refasp.questions.claims import sentences
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.search.facts import Fact, NumberedScene, possible_facts
from refasp.questions.claims.sentences import Cardinality, LinearSum, Predicate, Residue, Sentence

# clingo's integers have 32 bits and a sign, and wrap in silence.
_LARGEST_SUM = 2**30
# A remainder takes a rule for each total that its dividend can have.
_LARGEST_DIVIDEND = 2000


class BeyondIntegersError(Exception):
    """The sentences have a number that clingo's integers cannot hold."""


class SceneProgram:
    """The facts for the scenes of one size. `atoms` is about how many the ground program has."""

    def __init__(self, mentions: Mentions, size: int) -> None:
        self._size = size
        self._words = {word: number for number, word in enumerate(mentions.words())}
        self._objects = {name: number for number, name in enumerate(sorted_names(mentions.objects))}
        self._formulas: dict[tuple[Sentence, int], int] = {}
        self._remainders = 0
        self._lines = [f"object(0..{size - 1})."]
        self._lines += (f"word({number},{word.arity})." for word, number in self._words.items())
        self._fact = cache(self._decoded)
        self.atoms = sum(size**word.arity for word in self._words)

    @property
    def text(self) -> str:
        return "\n".join(self._lines)

    def add(self, predicate: str, closed: Iterable[Sentence]) -> None:
        for sentence in closed:
            number = self._formula(sentence, 0)
            self._lines.append(f"{predicate}({number}).")

    def break_symmetry(self) -> None:
        """Objects without names may be exchanged, as no sentence can tell them apart."""
        facts = possible_facts(self._words, self._size)
        for first in range(len(self._objects), self._size - 1):
            for position, pair in enumerate(_exchanged(facts, first), 1):
                fact, image = (
                    f"({self._words[word]},{_listed(objects)})" for word, objects in pair
                )
                self._lines.append(f"exchange({first},{position},{fact},{image}).")

    def scene(self, shown: Iterable[Symbol]) -> NumberedScene:
        return NumberedScene(self._size, frozenset(map(self._fact, shown)))

    def _decoded(self, atom: Symbol) -> Fact:
        word, rest = atom.arguments
        objects = []
        while rest.arguments:
            first, rest = rest.arguments
            objects.append(first.number)
        return list(self._words)[word.number], tuple(objects)

    def _formula(self, sentence: Sentence, length: int) -> int:
        if (sentence, length) not in self._formulas:
            self._formulas[sentence, length] = number = len(self._formulas)
            facts = [f"formula({number},{length}).", *self._facts(number, sentence, length)]
            self._lines += facts
            self.atoms += self._size**length
        return self._formulas[sentence, length]

    def _facts(self, number: int, sentence: Sentence, length: int) -> Iterator[str]:
        match sentence:
            case sentences.Atomic(symbol, terms):
                yield f"atom({number},{self._symbol(symbol)},{self._terms(terms)})."
            case sentences.Negation(operand):
                yield f"negation({number},{self._formula(operand, length)})."
            case sentences.Conjunction(parts):
                yield f"conjunction({number})."
                yield from (f"conjunct({number},{self._formula(x, length)})." for x in parts)
            case sentences.Existential(predicate, terms):
                yield f"existential({number},{self._body(predicate)},{self._terms(terms)})."
            case sentences.NotNegative(total):
                yield from self._comparison(number, total, length)
            case _:
                assert_never(sentence)

    def _symbol(self, symbol: sentences.Symbol) -> str:
        match symbol:
            case sentences.SceneWord():
                return f"word({self._words[symbol]})"
            case Predicate():
                return f"defined({self._body(symbol)})"
            case sentences.Reachable(step):
                self.atoms += self._size**3
                return f"closure({self._body(step)})"
            case sentences.Identity():
                return "equal"
        assert_never(symbol)

    def _body(self, predicate: Predicate) -> int:
        return self._formula(predicate.body, predicate.arity)

    def _terms(self, terms: sentences.Terms) -> str:
        return _listed(
            [f"var({x})" if isinstance(x, int) else f"name({self._objects[x]})" for x in terms]
        )

    def _comparison(self, number: int, total: LinearSum, length: int) -> Iterator[str]:
        scale = lcm(total.constant.denominator, *(x.denominator for x, _ in total.summands))
        reach = abs(total.constant * scale)
        for factor, quantity in total.summands:
            if isinstance(quantity, Residue):
                self._remainders += 1
                term, greatest = f"remainder({self._remainders})", _modulus(quantity)
                yield from list(self._remainder(self._remainders, quantity, length))
            else:
                term, greatest = self._count(quantity)
            reach += abs(factor * scale) * greatest
            yield f"summand({number},{factor * scale},{term})."
        if reach > _LARGEST_SUM:
            raise BeyondIntegersError
        yield f"comparison({number},{-total.constant * scale})."

    def _remainder(self, number: int, residue: Residue, length: int) -> Iterator[str]:
        """Each factor is reduced to between 0 and the modulus, so that no total is negative."""
        modulus, dividend, most = _modulus(residue), residue.dividend, 0
        for factor, quantity in dividend.summands:
            term, greatest = self._count(quantity)
            most += int(factor % modulus) * greatest
            yield f"summand(remainder({number}),{factor % modulus},{term})."
        numbers = [dividend.constant, *(factor for factor, _ in dividend.summands)]
        if max(most, modulus) > _LARGEST_DIVIDEND or any(x.denominator != 1 for x in numbers):
            raise BeyondIntegersError
        yield f"remainder({number},{length},{dividend.constant % modulus},{modulus},{most})."

    def _count(self, quantity: sentences.Quantity) -> tuple[str, int]:
        """Its term, and its greatest value."""
        if not isinstance(quantity, Cardinality):
            raise BeyondIntegersError
        body, terms = self._body(quantity.predicate), self._terms(quantity.terms)
        return f"count({body},{quantity.width},{terms})", self._size**quantity.width


def _modulus(residue: Residue) -> int:
    assert isinstance(residue.modulus, int)
    return residue.modulus


def _exchanged(facts: Sequence[Fact], first: int) -> Iterator[tuple[Fact, Fact]]:
    """Each fact that swapping this object and the next turns into a later one, and that one."""
    swap = {first: first + 1, first + 1: first}
    for word, objects in facts:
        image = tuple(swap.get(each, each) for each in objects)
        if objects < image:
            yield (word, objects), (word, image)


def _listed(items: Sequence[object]) -> str:
    return reduce(lambda rest, item: f"({item},{rest})", reversed(items), "()")
