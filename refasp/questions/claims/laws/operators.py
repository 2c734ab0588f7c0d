"""The laws of one declaration, which are about values and hold for every label."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from refasp.core.domain.scene import Domain
from refasp.core.logic.source.formulas import read_formula
from refasp.core.logic.syntax import Argument, Logic, Operator, Variadic
from refasp.questions.claims.laws.claim_text import ClaimWriter
from refasp.questions.claims.laws.definitions import definition_search
from refasp.questions.claims.laws.schemas import Law, Outcome, Schema, WordSupply
from refasp.support.errors import Place

# That one word's value lies within another's, by their arity.
_INCLUSIONS = (
    "(exists x: {0}(x)) -> (exists x: {1}(x))",
    "forall x: {0}(x) -> {1}(x)",
    "forall x, y: {0}(x,y) -> {1}(x,y)",
)


@dataclass(frozen=True)
class LawFinding:
    """Whether one `law` holds, such as "monotone up in A" or "commutative". None is unknown.

    `claim` is an instance of it as a claims file has it, under the `assumption` if there is one.
    It is None if the logic has no form that could stand for any argument. If the law fails,
    the `countermodel` is one to that instance.
    """

    law: str
    holds: bool | None
    claim: str | None = None
    assumption: str | None = None
    countermodel: Domain | None = None

    def __bool__(self) -> bool:
        return self.holds is True


@dataclass(frozen=True)
class Progress:
    """A `definition` is in ascii. There is none of a complexity up to `searched`."""

    findings: tuple[LawFinding, ...] = ()
    definition: str | None = None
    searched: int = 0


def argument_letters(logic: Logic, declaration: Operator | Variadic) -> list[str]:
    schema = Schema(logic, declaration, declaration.sorts[0], WordSupply(logic))
    return [argument.name for argument in schema.arguments]


def laws_of(logic: Logic, declaration: Operator | Variadic, sort: str) -> Iterator[Progress]:
    """What is known, as it grows."""
    schema = Schema(logic, declaration, sort, WordSupply(logic))
    writer, known = ClaimWriter(logic, schema), Progress()

    def with_finding(name: str, outcome: Outcome, assumption: str | None = None) -> Progress:
        claim, scene = writer.claim(outcome), outcome.countermodel
        finding = LawFinding(name, outcome.holds, claim, assumption, scene)
        return replace(known, findings=(*known.findings, finding))

    for name, law, assumption in _laws(schema):
        formula = read_formula(assumption, Place(name), is_closed=True).body if assumption else None
        known = with_finding(name, schema.outcome(replace(law, assumption=formula)), assumption)
        yield known
    for search in definition_search(schema):
        known = replace(known, searched=search.searched)
        if search.outcome:
            text = writer.in_letters(search.outcome.law.right)
            known = with_finding(f"defined as {text}", search.outcome)
            known = replace(known, definition=text if search.outcome.holds else None)
        yield known


def _laws(schema: Schema) -> Iterator[tuple[str, Law, str | None]]:
    """Each law that makes sense of the declaration, with its name and its assumption."""
    whole = schema.applied()

    def word(argument: Argument) -> str:
        return schema.words[argument.name, argument.arity]

    for argument in schema.arguments:
        larger = argument._replace(name=schema.spare)
        grown = schema.applied([larger if x == argument else x for x in schema.arguments])
        assumption = _INCLUSIONS[argument.arity].format(word(argument), word(larger))
        yield f"monotone up in {argument.name}", Law(whole, grown), assumption
        yield f"monotone down in {argument.name}", Law(grown, whole), assumption
    if len(schema.arguments) != 2:
        return
    first, second = schema.arguments
    if first.arity == second.arity == 1:
        cut = second._replace(name=schema.spare)
        assumption = f"forall x: {word(cut)}(x) <-> {word(first)}(x) & {word(second)}(x)"
        yield "conservative", Law(whole, schema.applied([first, cut]), True), assumption
    if first.sort == second.sort:
        yield "commutative", Law(whole, schema.applied([second, first]), True), None
    if first.sort == second.sort and first.arity == whole.arity:
        yield "idempotent", Law(schema.applied([first, first]), schema.leaf(first), True), None
