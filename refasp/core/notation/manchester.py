"""OWL's Manchester syntax, which Protégé reads, for logics whose operators are OWL's.

An operator is known by its formula, whatever its name. A reasoner matches a literal by its
datatype and language too, so those are the ones that the ontology had.
"""

import operator
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from refasp.core.domain import iris
from refasp.core.domain.formats.rdf import literals
from refasp.core.domain.iris import XSD, Literal, RdfTerms
from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Label
from refasp.core.logic.signature import label_length, split_label
from refasp.core.logic.syntax import CONVERSE, Declaration, Formula, Logic, Operator, Variadic
from refasp.core.notation.layout import Context, Layout, Position, Printer, is_unordered
from refasp.core.notation.templates import Gap, gaps, joined
from refasp.support.errors import InputError
from refasp.support.names import NUMERAL
from refasp.support.wording import option

_CARDINALITIES = {">=": "min", "<=": "max", "=": "exactly"}
_BOUNDS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# A name may begin with a digit, unless it could be taken for a number.
_SIMPLE = re.compile(rf"(?!(?:{NUMERAL.pattern})[fF]?\Z)\w+([-.]\w+)*")
_IRI = re.compile(r"[A-Za-z][\w+.-]*://[^\s<>]*")
# OWLAPI takes a longer integer, or a bare fraction, for another datatype.
_BARE_INTEGER = re.compile(r"[-+]?[0-9]{1,9}")
# OWLAPI knows its keywords in any case.
_KEYWORDS = re.compile(
    "(?i)and|or|not|some|only|onlysome|value|min|max|exactly|that|inverse|inv|self|o|true|false"
)


class _Phrase(NamedTuple):
    """One that `is_compound` needs parentheses as an operand."""

    items: tuple[str | Gap, ...]
    is_compound: bool = False

    @property
    def as_operand(self) -> tuple[str | Gap, ...]:
        return ("(", *self.items, ")") if self.is_compound else self.items


def _phrase(*words: "str | _Phrase") -> _Phrase:
    parts = [(word,) if isinstance(word, str) else word.as_operand for word in words]
    return _Phrase(tuple(item for part in parts for item in (" ", *part))[1:], is_compound=True)


def _any_of(phrases: Sequence[_Phrase]) -> _Phrase:
    if len(phrases) < 2:
        return phrases[0] if phrases else _Phrase(("owl:Nothing",))
    return _phrase(*[word for each in phrases for word in ("or", each)][1:])


class _NotOwlError(Exception):
    """OWL has no class expression for the formula."""


class Manchester(Printer):
    def __init__(self, domain: Domain | None, logic: Logic) -> None:
        super().__init__(logic)
        self._vocabulary = _Vocabulary(domain)
        for sort, each in self.declarations():
            try:
                order = gaps(self._phrase(each, sort, ("1",) * label_length(each)).items)
            except _NotOwlError:
                cause = f"Manchester syntax has nothing for `{each.name}` of {logic.name}"
                remedy = f"it is for description logics, such as {option('logic', 'owl')}"
                raise InputError(cause, remedy) from None
            in_order = list(order) if is_unordered(each) else sorted(order)
            self.is_linear &= in_order == list(range(len(self._places(each))))

    def _lay_out(self, declaration: Declaration, label: Label, position: Position) -> Layout:
        phrase = self._phrase(declaration, position.sort, label)
        items = joined(phrase.items if position.context == Context.ENCLOSED else phrase.as_operand)
        pieces = [""]
        for item in items:
            if isinstance(item, str):
                pieces[-1] = item
            else:
                pieces.append("")
        below = (each._replace(context=Context.OPERAND) for each in self._places(declaration))
        return Layout(tuple(pieces), gaps(items), tuple(below))

    def _phrase(self, declaration: Declaration, sort: str, label: Label) -> _Phrase:
        """OWL has no marks, presuppositions, identity role, sentences or forms of pairs."""
        if self.logic.arities[sort] != 1:
            raise _NotOwlError
        if isinstance(declaration, Variadic):
            word = "and" if declaration.operation == "intersection" else "or"
            return _phrase(_Phrase((Gap(0),)), word, _Phrase((Gap(1),)))
        if not isinstance(declaration, Operator) or declaration.condition != syntax.Truth(True):
            raise _NotOwlError
        if any(parameter.with_equal for parameter in declaration.parameters):
            raise _NotOwlError
        node = _Node(declaration, label, self._vocabulary)
        return node.concept(declaration.value.body, *declaration.value.variables)


class _Node:
    """An operator with a label. `concept` is the class of the x that satisfy a formula."""

    def __init__(self, declaration: Operator, label: Label, vocabulary: "_Vocabulary") -> None:
        self._labels = {each.name: x for each, x in split_label(declaration.parameters, label)}
        self._turning = {each.name for each in declaration.parameters if each.with_converse}
        self._gaps = {each.name: Gap(index) for index, each in enumerate(declaration.arguments)}
        self._vocabulary = vocabulary

    def concept(self, formula: Formula, x: str) -> _Phrase:
        match formula:
            case syntax.Not(operand):
                return _phrase("not", self.concept(operand, x))
            case syntax.Connective("&" | "|" as sign, left, right):
                word = "and" if sign == "&" else "or"
                return _phrase(self.concept(left, x), word, self.concept(right, x))
            case syntax.Quantified("exists", y, body):
                return self._restriction(body, "&", x, y, "some")
            case syntax.Quantified("forall", y, body):
                return self._restriction(body, "->", x, y, "only")
            case syntax.Comparison(sign, syntax.Count(syntax.Comprehension((y,), body)), right):
                bound = self._number(right)
                if sign in _CARDINALITIES and bound.isdigit():
                    return self._restriction(body, "&", x, y, f"{_CARDINALITIES[sign]} {bound}")
            case syntax.Comparison(sign, syntax.Measure(attribute, term), right):
                if term == x and sign != "!=":
                    return self._vocabulary.bounded(
                        self._word(attribute), sign, self._number(right)
                    )
        return self._atom(formula, x)

    def _atom(self, formula: Formula, x: str) -> _Phrase:
        """A term that has a label is a parameter that ranges over the objects."""
        match formula:
            case syntax.Truth(value):
                return _Phrase(("owl:Thing" if value else "owl:Nothing",))
            case syntax.Member(name, terms) if terms == (x,) and name in self._gaps:
                return _Phrase((self._gaps[name],))
            case syntax.Member(name, terms) if terms == (x,):
                return self._vocabulary.having(*self._labels[name])
            case syntax.HasProperty(str(attribute), value, term) if term == x:
                return self._vocabulary.having(attribute, value)
            case syntax.Related(_, source, end) if source == x == end:
                return _phrase(self._role(formula, x, x), "Self")
            case syntax.Related(_, source, end) if {source, end} - self._labels.keys() == {x}:
                other = end if source == x else source
                return _phrase(self._role(formula, x, other), "value", self._individual(other))
            case syntax.Same(left, right) if left == x and right in self._labels:
                return _Phrase((f"{{{self._individual(right)}}}",))
        raise _NotOwlError

    def _restriction(self, body: Formula, sign: str, x: str, y: str, keyword: str) -> _Phrase:
        if x != y and isinstance(body, syntax.Related) and sign == "&":
            return _phrase(self._role(body, x, y), keyword, "owl:Thing")
        if x == y or not (isinstance(body, syntax.Connective) and body.sign == sign):
            raise _NotOwlError
        guard, filler = body.left, body.right
        if sign == "&" and not isinstance(guard, syntax.Related):
            guard, filler = filler, guard
        return _phrase(self._role(guard, x, y), keyword, self.concept(filler, y))

    def _role(self, guard: Formula, x: str, y: str) -> str:
        if not isinstance(guard, syntax.Related) or {guard.source, guard.end} != {x, y}:
            raise _NotOwlError
        name, is_inverse = self._word(guard.relation), guard.source != x
        may_turn = (
            isinstance(guard.relation, syntax.Reference) and guard.relation.name in self._turning
        )
        if may_turn and name.startswith(CONVERSE):
            name, is_inverse = name.removeprefix(CONVERSE), not is_inverse
        return ("inverse " if is_inverse else "") + self._vocabulary.name("relation", name)

    def _individual(self, parameter: str) -> str:
        return self._vocabulary.name("object", *self._labels[parameter])

    def _word(self, word: syntax.Word | syntax.Reference) -> str:
        return word.name if isinstance(word, syntax.Word) else str(self._labels[word.name][0])

    def _number(self, number: syntax.Number) -> str:
        if isinstance(number, syntax.Reference):
            return self._word(number)
        if isinstance(number, syntax.Numeral):
            return number.text
        raise _NotOwlError


class _Vocabulary:
    """A domain's words, as its ontology has them or as `convert --to ttl` would write them."""

    def __init__(self, domain: Domain | None) -> None:
        self._properties = domain.properties if domain else {}
        self._terms = domain.rdf if domain else RdfTerms()

    def name(self, kind: str, name: str) -> str:
        if _SIMPLE.fullmatch(name):
            return _in_quotes(name, "'") if _KEYWORDS.fullmatch(name) else name
        iri = self._terms.iris.get((kind, name), name)
        is_own = _IRI.fullmatch(iri) and name in (iri, iris.local_name(iri))
        return f"<{iri}>" if is_own else _in_quotes(name, "'")

    def having(self, attribute: str, value: str) -> _Phrase:
        if attribute == iris.CLASS_ATTRIBUTE:
            return _Phrase((self.name("class", value),))
        return self._with_value(attribute, literals.literals_of((attribute, value), self._terms))

    def bounded(self, attribute: str, sign: str, bound: str) -> _Phrase:
        """A facet speaks of one family of numbers, and numerals in strings must be listed."""
        if not NUMERAL.fullmatch(bound):
            return _any_of([])
        held = self._literals.get(attribute) or literals.literals_of(
            (attribute, bound), self._terms
        )
        numerals = [each for each in held if NUMERAL.fullmatch(each.text.strip())]
        compare = _BOUNDS.get(sign, operator.eq)
        fitting = [each for each in numerals if compare(Decimal(each.text), Decimal(bound))]
        if sign == "=":
            return self._with_value(attribute, fitting)
        families = sorted({literals.family(each) for each in numerals if literals.is_number(each)})
        ranges = [f"{_datatype(each)}[{sign} {_number(bound, each)}]" for each in families]
        if strings := [_literal(each) for each in fitting if not literals.is_number(each)]:
            ranges.append(f"{{{', '.join(strings)}}}")
        return _any_of([_phrase(self.name("attribute", attribute), "some", x) for x in ranges])

    def _with_value(self, attribute: str, held: Sequence[Literal]) -> _Phrase:
        distinct = {literals.value_of(each): each for each in reversed(held)}
        spelt = map(_literal, reversed(distinct.values()))
        return _any_of([_phrase(self.name("attribute", attribute), "value", x) for x in spelt])

    @cached_property
    def _literals(self) -> dict[str, list[Literal]]:
        found: dict[str, list[Literal]] = defaultdict(list)
        for key in self._properties:
            found[key[0]] += literals.literals_of(key, self._terms)
        return found


def _number(numeral: str, family: str) -> str:
    if family != f"{XSD}decimal":
        return _literal(Literal(numeral, family))
    text = format(Decimal(numeral), "f")
    return text if _BARE_INTEGER.fullmatch(text) else _literal(Literal(text, family))


def _literal(literal: Literal) -> str:
    if literal.language:
        return _in_quotes(literal.text, '"') + f"@{literal.language}"
    if literal.datatype == literals.STRING:
        return _in_quotes(literal.text, '"')
    text = literals.text_of(literal)
    if literal.datatype == f"{XSD}integer" and _BARE_INTEGER.fullmatch(text):
        return text
    return _in_quotes(text, '"') + f"^^{_datatype(literal.datatype)}"


def _datatype(iri: str) -> str:
    return f"xsd:{iri.removeprefix(XSD)}" if iri.startswith(XSD) else f"<{iri}>"


def _in_quotes(text: str, quote: str) -> str:
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    # The syntax has no escape for a line break, and a form must stay on its line.
    return quote + "".join(c if c.isprintable() else f"\\u{ord(c):04X}" for c in escaped) + quote
