"""Searching for a countermodel of a given size in any logic, by encodings/countermodel.lp."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from clingo import Symbol

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import Signature, children_with_sorts
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator, Variadic
from refasp.questions.claims.mentions import Mentions
from refasp.readings.asp.compiler.formulas import Dialect, Subject, Translator
from refasp.readings.asp.compiler.names import identifiers, rule, term
from refasp.readings.asp.compiler.numbering import Numbering
from refasp.readings.asp.solver import first_answer, grounded


class Inclusion(NamedTuple):
    """That the value of one form lies within that of another."""

    premise: Form
    conclusion: Form


class Question(NamedTuple):
    """Whether all the `doubted` inclusions hold wherever the `given` ones do."""

    doubted: Sequence[Inclusion]
    given: Sequence[Inclusion]
    logic: Logic
    single_valued: bool

    def mentions(self) -> Mentions:
        return Mentions(
            (form for pair in (*self.doubted, *self.given) for form in pair), self.logic
        )


def search(question: Question, size: int) -> tuple[Domain, Inclusion] | None:
    """A domain of this size whose target breaks one of the inclusions, and which one."""
    mentions = question.mentions()
    skeleton = mentions.skeleton(size)
    program = _Program(question.logic, Numbering(skeleton))
    doubted = {program.add("doubted", each): each for each in question.doubted}
    for axiom in question.given:
        program.add("given", axiom)
    attributes = {attribute for attribute, _ in skeleton.properties}
    functional = attributes if question.single_valued else mentions.measures
    text = program.text(skeleton, sorted(functional))
    options = ["--heuristic=Domain"]
    atoms = first_answer(
        grounded("countermodel.lp", text, 0, options, program.numbering.calculator)
    )
    if atoms is None:
        return None
    witness, premise = min(atom.arguments for atom in atoms if atom.name == "witness")
    found = _filled(skeleton, atoms, program.numbering.names, mentions)
    target = frozenset([program.numbering.names[witness.number]])
    return replace(found, target=target), doubted[premise.number]


def _filled(
    skeleton: Domain, atoms: Sequence[Symbol], names: list[str], mentions: Mentions
) -> Domain:
    """The skeleton with its facts, less the sample amounts that nothing has."""
    properties, relations = dict(skeleton.properties), dict(skeleton.relations)
    for atom in atoms:
        if atom.name != "witness":
            first, second, third = (names[each.number] for each in atom.arguments)
            if atom.name == "attr":
                properties[second, third] |= {first}
            else:
                relations[first] |= {(second, third)}
    kept = {key: held for key, held in properties.items() if held or key in mentions.properties}
    return replace(skeleton, properties=kept, relations=relations)


class _Program:
    """The forms as facts, with a number for each node, and their operators' sets as rules."""

    def __init__(self, logic: Logic, numbering: Numbering) -> None:
        self.numbering = numbering
        self._signature = Signature(logic)
        self._identifiers = dict(zip(logic.declarations, identifiers(logic), strict=True))
        self._lines: list[str] = []
        self._operators: dict[Operator, None] = {}
        self._slots = 0

    def add(self, predicate: str, inclusion: Inclusion) -> int:
        """State an inclusion, and give its premise's number."""
        premise, conclusion = (self._slot(x, self._signature.sort_of(x)) for x in inclusion)
        self._lines.append(f"{predicate}({premise},{conclusion}).")
        return premise

    def text(self, skeleton: Domain, functional: Sequence[str]) -> str:
        rules, words = [], set()
        for operator in self._operators:
            name, dialect = self._identifiers[operator], Dialect(False, self.numbering.calculator)
            translator = Translator(operator, name, dialect)
            constant = term(name, translator.parameters.label)
            # A label may lie outside its range, and the form still has a value.
            translator.parameters.ranges = [f"label(_,{constant})"]
            arguments = [f"argument(Slot,{n},{x})" for n, x in enumerate(translator.arguments, 1)]
            subject = Subject([f"label(Slot,{constant})", *arguments], ["Slot"])
            member, body = translator.membership(operator.value, subject)
            rules += [rule(f"holds(Slot,{member})", body), *translator.helpers, *translator.tables]
            words |= translator.words
        facts = self.numbering.facts([[name] for name in skeleton.objects], words)
        limits = (f"functional({self.numbering.number[each]})." for each in functional)
        return "\n".join([*facts, *limits, *self._lines, *rules])

    def _slot(self, form: Form, sort: str, parent: Declaration | None = None) -> int:
        self._slots = slot = self._slots + 1
        declaration = self._signature.declaration(sort, form.op, parent)
        assert declaration is not None
        below = children_with_sorts(form, declaration)
        children = [self._slot(child, each, declaration) for child, each in below]
        if isinstance(declaration, Operator):
            self._operators[declaration] = None
            label = self.numbering.terms(declaration.parameters, form.label)
            self._lines.append(f"label({slot},{term(self._identifiers[declaration], label)}).")
            self._lines += (f"argument({slot},{n},{x})." for n, x in enumerate(children, 1))
        else:
            self._lines.append(f"joins({slot},{self._operation(declaration, parent)}).")
            self._lines += (f"child({slot},{child})." for child in children)
        return slot

    def _operation(self, declaration: Variadic | Mark, parent: Declaration | None) -> str:
        """A mark is its host's operation over no children, so it adds nothing."""
        if isinstance(declaration, Variadic):
            return declaration.operation
        is_hosted = isinstance(parent, Variadic) and parent.name == declaration.host
        host = (
            parent
            if isinstance(parent, Variadic) and is_hosted
            else self._signature.hosts(declaration)[0]
        )
        return host.operation
