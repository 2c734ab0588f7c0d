"""The least model of a file of Datalog, whose rules clingo applies."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from refasp.core.domain.formats.prolog.clauses import (
    BodyAtom,
    ClauseParser,
    NotDatalogError,
    Statement,
    Term,
    statements,
)
from refasp.core.domain.options import Options
from refasp.support.errors import InputError, Place
from refasp.support.names import asp_string
from refasp.support.sandbox.budget import within_budget
from refasp.support.wording import option

Signature: TypeAlias = tuple[str, int]

# The arity under which a predicate is recorded if a clause of it was not read.
_SKIPPED = -1
# These change nothing that is true. The first two say that a predicate may have no clause.
_DECLARATIONS = ("dynamic", "discontiguous")
_HARMLESS = (*_DECLARATIONS, "style_check", "table", "use_module", "set_prolog_flag", "multifile")


class Extension(NamedTuple):
    """The tuples of a predicate, and the place of its first clause."""

    tuples: set[tuple[str, ...]]
    place: Place


class _Rule(NamedTuple):
    head: BodyAtom
    body: list[BodyAtom]
    place: Place


def least_model(text: str, file: str, options: Options) -> dict[Signature, Extension]:
    """A clause whose predicate is to be ignored is read only if it is Datalog."""
    model: dict[Signature, Extension] = {}
    rules, declared = [], set()
    for statement in statements(text, file):
        if statement.tokens[0] == ":-":
            declared.update(_declared(statement))
        elif rule := _rule(statement, options.ignore):
            extension = model.setdefault(_signature(rule.head), Extension(set(), rule.place))
            if rule.body:
                rules.append(rule)
            else:
                extension.tuples.add(tuple(term.text for term in rule.head.terms))
        else:
            model.setdefault((statement.tokens[0], _SKIPPED), Extension(set(), statement.place))
    rules = _needed(rules, options.ignore)
    for rule in rules:
        _check_defined(rule, model, declared)
    if rules:
        derived = within_budget(partial(_derived, model, rules), options.budget, file)
        for predicate, *names in derived:
            model[predicate, len(names)].tuples.add(tuple(names))
    return model


def _needed(rules: list[_Rule], ignored: Collection[str]) -> list[_Rule]:
    """Without the rules of ignored predicates, unless a rule that is kept calls them."""
    unneeded = set(ignored)
    while True:
        kept = [rule for rule in rules if rule.head.predicate not in unneeded]
        called = {atom.predicate for rule in kept for atom in rule.body}
        if unneeded.isdisjoint(called):
            return kept
        unneeded -= called


def _signature(atom: BodyAtom) -> Signature:
    return atom.predicate, len(atom.terms)


def _declared(directive: Statement) -> list[str]:
    name = "".join(directive.tokens[1:2])
    if name not in _HARMLESS or (name == "use_module" and "library" not in directive.tokens):
        cause = f"the directive {''.join(directive.tokens[1:])} would have to be run"
        raise InputError(
            cause, "delete it, or write out the clauses it stands for", directive.place
        )
    return directive.tokens[2:] if name in _DECLARATIONS else []


def _rule(statement: Statement, ignored: Collection[str]) -> _Rule | None:
    try:
        head, body = ClauseParser(statement.tokens).clause()
        _check_bound(head, body)
    except NotDatalogError as reason:
        if statement.tokens[0] in ignored:
            return None
        raise _not_datalog(statement.tokens[0], str(reason), statement.place) from None
    return _Rule(head, body, statement.place)


def _check_bound(head: BodyAtom, body: list[BodyAtom]) -> None:
    """Prolog tests a literal where it stands, so an earlier one must bind its variables."""
    bound: set[str] = set()
    for atom in body:
        unbound = atom.variables - bound
        is_binding = atom.predicate == "=" and sum(x.text in unbound for x in atom.terms) < 2
        if not atom.is_negated and (is_binding or not atom.is_comparison):
            bound |= unbound - {"_"}
        elif unbound - (set() if atom.is_comparison else {"_"}):
            raise NotDatalogError(f"it tests {min(unbound)} before anything binds it")
    if unbound := head.variables - bound:
        raise NotDatalogError(f"nothing binds {min(unbound)}")


def _check_defined(rule: _Rule, model: Collection[Signature], declared: Collection[str]) -> None:
    for atom in rule.body:
        is_known = atom.is_comparison or _signature(atom) in model or atom.predicate in declared
        if not is_known or (atom.predicate, _SKIPPED) in model:
            reason = f"it calls {atom.predicate}/{len(atom.terms)}, which no Datalog here defines"
            raise _not_datalog(rule.head.predicate, reason, rule.place)


def _not_datalog(predicate: str, reason: str, place: Place) -> InputError:
    remedy = f"write out its facts, or leave it out with {option('ignore', predicate)}"
    return InputError(f"this clause of {predicate} is not Datalog: {reason}", remedy, place)


def _derived(model: dict[Signature, Extension], rules: list[_Rule]) -> list[tuple[str, ...]]:
    """Every true atom, as its predicate and its arguments."""
    from clingo import Control

    # clingo stratifies by predicate, so each of ours gets one of its own, by number.
    signatures = [*{*model, *(_signature(atom) for rule in rules for atom in rule.body)}]
    predicates = {signature: f"p{number}" for number, signature in enumerate(signatures)}
    control = Control(["--warn=none"])
    control.add("\n".join(_program(model, rules, predicates)))
    control.ground()
    atoms = []
    for signature, extension in model.items():
        for atom in control.symbolic_atoms.by_signature(
            predicates[signature], max(signature[1], 0)
        ):
            if not atom.is_fact:
                reason = "it depends on a recursion through negation"
                raise _not_datalog(signature[0], reason, extension.place)
            atoms.append((signature[0], *(term.string for term in atom.symbol.arguments)))
    return atoms


def _program(
    model: dict[Signature, Extension], rules: list[_Rule], predicates: dict[Signature, str]
) -> Iterator[str]:
    def literal(atom: BodyAtom) -> str:
        terms, sign = list(map(_asp_term, atom.terms)), "not " if atom.is_negated else ""
        if atom.is_comparison:
            return sign + atom.predicate.join(terms)
        return f"{sign}{predicates[_signature(atom)]}({','.join(terms)})"

    for (predicate, _), extension in model.items():
        for names in extension.tuples:
            yield f"{literal(BodyAtom(predicate, tuple(map(Term, names))))}."
    for rule in rules:
        yield f"{literal(rule.head)} :- {', '.join(map(literal, rule.body))}."


def _asp_term(term: Term) -> str:
    if not term.is_variable:
        return asp_string(term.text)
    return "_" if term.text == "_" else f"V{term.text.encode().hex()}"
