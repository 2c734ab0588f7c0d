"""Whether inclusions hold in every domain, in any logic: yes, no, or unknown so far.

"Yes" comes only from a decision procedure, and "no" only with a countermodel that the
evaluator has checked.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from refasp.core.domain.scene import Domain, sorted_names
from refasp.core.logic.default import GENX
from refasp.questions.claims import entailment
from refasp.questions.claims.countermodels import Inclusion, Question, search
from refasp.questions.claims.modal import (
    Formula,
    difference,
    is_exact,
    is_propositional,
    junction,
    negation,
)
from refasp.questions.claims.tableau import TableauWithAxiom
from refasp.questions.claims.translation import translate
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import InputError
from refasp.support.names import shown

# How large a countermodel is sought: at least the first, and up to the second if the forms count.
_USUAL_OBJECTS = 6
_MOST_OBJECTS = 12


class Verdict(NamedTuple):
    """If `holds` is None, no domain of up to `searched` objects is a countermodel."""

    holds: bool | None
    countermodel: Domain | None = None
    broken: Inclusion | None = None
    searched: int = 0


def verdicts(question: Question, most_objects: int | None) -> Iterator[Verdict]:
    """What is known, as it grows. The last is the answer."""
    if question.logic == GENX and not question.given:
        yield _of_genx(question)
        return
    open_ = [each for each in question.doubted if not _is_proved(each, question)]
    if not open_:
        yield Verdict(True)
        return
    question, mentions = question._replace(doubted=open_), question.mentions()
    enough = min(max(_USUAL_OBJECTS, int(max(mentions.numbers)) + 2), _MOST_OBJECTS)
    for size in range(max(1, len(mentions.objects)), (most_objects or enough) + 1):
        if found := search(question, size):
            yield _checked(*found, question)
            return
        yield Verdict(None, searched=size)
    for inclusion in open_ if not question.given else ():
        # The tableau has failed to prove it, so it has a model, which is only larger.
        if is_exact(formula := _counterexample(inclusion, question)):
            world = entailment.model(formula, question.single_valued)
            assert world is not None
            yield _checked(entailment.as_domain([world]), inclusion, question)
            return


def in_domain(question: Question, domain: Domain) -> Verdict:
    evaluator = Evaluator(domain, question.logic)
    for number, axiom in enumerate(question.given, 1):
        if outside := _outside(axiom, evaluator):
            cause = f"axiom {number} is false of {shown(outside[0])} in this domain"
            raise InputError(cause, "leave out --given or --in")
    for inclusion in question.doubted:
        if question.logic == GENX and not question.given:
            if part := entailment.counterexample(*inclusion, domain):
                return Verdict(False, part, inclusion)
        elif outside := _outside(inclusion, evaluator):
            aimed = replace(domain, target=frozenset(outside[:1]), unlabelled=frozenset())
            return _checked(aimed, inclusion, question)
    return Verdict(True)


def _of_genx(question: Question) -> Verdict:
    """Every form of genx is modal, so the decision procedures find the countermodels too."""
    for inclusion in question.doubted:
        if domain := entailment.countermodel(*inclusion, question.single_valued):
            return Verdict(False, domain, inclusion)
    return Verdict(True)


def _is_proved(inclusion: Inclusion, question: Question) -> bool:
    formula = _counterexample(inclusion, question)
    axiom = junction("and", [negation(_counterexample(each, question)) for each in question.given])
    both = junction("and", [formula, axiom])
    if not question.given or is_propositional(both):
        return entailment.model(both, question.single_valued) is None
    return not TableauWithAxiom(question.single_valued, axiom).is_satisfiable(formula)


def _counterexample(inclusion: Inclusion, question: Question) -> Formula:
    return difference(*(translate(form, question.logic) for form in inclusion))


def _checked(domain: Domain, broken: Inclusion, question: Question) -> Verdict:
    properties, relations = question.mentions().declared_in(domain)
    domain = replace(domain, properties=properties, relations=relations)
    evaluator = Evaluator(domain, question.logic)
    breaks_axiom = any(_outside(axiom, evaluator) for axiom in question.given)
    if breaks_axiom or not domain.target <= set(_outside(broken, evaluator)):
        raise AssertionError("the evaluator rejects the countermodel")
    return Verdict(False, domain, broken)


def _outside(inclusion: Inclusion, evaluator: Evaluator) -> list[str]:
    return sorted_names(evaluator.value(inclusion.premise) - evaluator.value(inclusion.conclusion))
