"""The atoms of a formula that are atoms of encodings/vocabulary.lp too, or of holds/2."""

from collections.abc import Sequence
from typing import TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.shapes import free_names
from refasp.core.logic.syntax import Formula, Mark, Operator
from refasp.readings.asp.compiler.bodies import SCENE, BodyLiteral, Scope, point
from refasp.readings.asp.compiler.names import Unique, term
from refasp.readings.asp.compiler.parameters import Parameters
from refasp.support.names import asp_name

PlainAtom: TypeAlias = syntax.Member | syntax.HasProperty | syntax.Related | syntax.Ternary

# The encodings' own variables.
_RESERVED = ("Slot", "Unit", SCENE)


class AtomWriter:
    """Names the parameters and arguments of one declaration, and writes atoms about them.

    `arguments` has the variable for each argument, and `words` the domain's words that were used.
    """

    def __init__(self, declaration: Operator | Mark) -> None:
        self.names = Unique(_RESERVED)
        self.parameters = Parameters(declaration.parameters, self.names)
        self.arguments = {x: self.names.variable(x) for x in _argument_names(declaration)}
        self.words: set[str] = set()

    def reads_argument(self, formula: Formula) -> bool:
        return not free_names(formula).isdisjoint(self.arguments)

    def literal(self, atom: PlainAtom, scope: Scope) -> BodyLiteral:
        match atom:
            case syntax.Member(name, terms) if name in self.arguments:
                variables = tuple(scope[each] for each in terms)
                return BodyLiteral(f"holds({self.arguments[name]},{point(variables)})", variables)
            case syntax.Member(name, terms):
                (subject,) = terms
                return BodyLiteral(term("attr", [scope[subject], *self.parameters.variables[name]]))
            case syntax.HasProperty(attribute, value, subject):
                words = [self._word(each) for each in (attribute, value) if each is not None]
                return BodyLiteral(term("has", [scope[subject], *words]))
            case syntax.Related(relation, source, end):
                ends = (scope[source], scope[end])
                return BodyLiteral(self.about(relation, "related", "linked", ends), ends)
            case syntax.Ternary(relation, terms):
                variables = tuple(scope[each] for each in terms)
                return BodyLiteral(self.about(relation, "rel", "linked", variables), variables)
        assert_never(atom)

    def about(
        self, word: syntax.Word | syntax.Reference, by_label: str, by_word: str, rest: Sequence[str]
    ) -> str:
        """An atom of `by_label` if the word is a parameter, and else of `by_word`."""
        if isinstance(word, syntax.Reference):
            return term(by_label, [*self.parameters.variables[word.name], *rest])
        return term(by_word, [self._word(word.name), *rest])

    def _word(self, name: str) -> str:
        self.words.add(name)
        return asp_name(name)


def _argument_names(declaration: Operator | Mark) -> list[str]:
    if isinstance(declaration, Mark):
        return [declaration.argument]
    return [argument.name for argument in declaration.arguments]
