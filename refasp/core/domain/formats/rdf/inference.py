"""Adding what follows by OWL 2 RL. The rules are in encodings/owl_rl.lp.

Passing facts to clingo and back takes most of the time, so it is given only what can matter.
Of a property that has just a domain and a range, it is told who has a value and who is one. And
individuals of which it would be told the same are sent as one.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import partial

from refasp.core.domain.formats.rdf import literals
from refasp.core.domain.formats.rdf.ontology import Ontology, Term
from refasp.core.domain.formats.rdf.parsing import Node, is_blank
from refasp.core.domain.iris import Literal, keyword, local_name
from refasp.support import jobs
from refasp.support.errors import InputError, LimitError, Place
from refasp.support.limits import Budget
from refasp.support.names import quoted, shown
from refasp.support.resources import ENCODINGS
from refasp.support.wording import option

# With no more than these, grounding is quick whatever the axioms, and needs no process of its own.
_FEW_PAIRS = 150
_FEW_LINES = 5000

_ATOM = re.compile(r"(\w+)\(([^)]*)\)")
_CLASHES = {
    "nothing": "{0} is in a class that can have no members",
    "disjoint_classes": "{0} is in both {1} and {2}, which are disjoint",
    "irreflexive": "{0} has {1} to itself, and {1} is irreflexive",
    "asymmetric": "{0} and {2} have {1} to each other, and {1} is asymmetric",
    "disjoint_properties": "{0} has one value for both {1} and {2}, which are disjoint",
    "denied": "{0} has {1} {2}, which an axiom denies",
    "two_values": "{0} has both {1} and {2}, where it may have only one value",
    "different": "{0} and {1} are the same individual, and are said to be different",
}
_SIDES = {"subclass": "as a subclass", "superclass": "as a superclass", "above_one": "above 1"}


def saturate(ontology: Ontology, budget: Budget, place: Place) -> list[set[Node]]:
    """Add to the ontology's members and facts, and return the groups of names that are one."""
    if not any(ontology.axioms.values()):
        return []
    program = _Facts(ontology)
    lines = list(program.lines())
    is_small = len(lines) <= _FEW_LINES and program.pairs <= _FEW_PAIRS
    atoms: dict[str, list[list[str]]] = defaultdict(list)
    for name, arguments in _ATOM.findall(_within(budget, "\n".join(lines), is_small, place)):
        atoms[name].append(arguments.split(","))
    term = program.term
    for rule, *nodes in sorted(atoms["clash"])[:1]:
        reason = _CLASHES[rule].format(*(_cited(term(each)) for each in nodes))
        remedy = (
            f"correct it, or pass {option('infer', False)} to take the facts as they are stated"
        )
        raise InputError(f"the ontology is inconsistent: {reason}", remedy, place)
    for each, class_ in atoms["new_instance"]:
        ontology.members[str(term(class_))].update(program.alike[str(term(each))])
    for source, property_, end in atoms["new_fact"]:
        ontology.facts[str(term(property_))].add((str(term(source)), term(end)))
    ontology.left_out.update(f"{word[1:-1]} {_SIDES[side]}" for word, side in atoms["unused"])
    namesakes: dict[str, set[Node]] = {}
    for first, second in atoms["same"]:
        namesakes.setdefault(first, {str(term(first))}).add(str(term(second)))
    return list({min(group): group for group in namesakes.values()}.values())


def _within(budget: Budget, facts: str, is_small: bool, place: Place) -> str:
    try:
        return jobs.call(partial(_answer, facts), *budget, in_process=is_small)
    except (jobs.DeadlineError, jobs.MemoryLimitError, jobs.CrashError, MemoryError):
        limits = f"{option('time_limit')} and {option('memory_limit')}"
        cause = f"inference was stopped at {budget.seconds:g} s or {budget.megabytes} MB"
        raise LimitError(
            cause, f"raise {limits}, or pass {option('infer', False)}", place
        ) from None


def _answer(facts: str) -> str:
    import clingo

    control = clingo.Control()
    control.add((ENCODINGS / "owl_rl.lp").read_text("utf-8"))
    control.add(facts)
    control.ground()
    with control.solve(yield_=True) as models:
        return str(next(iter(models)))


def _cited(term: Term) -> str:
    if isinstance(term, Literal):
        return quoted(term.text)
    return "an unnamed class or individual" if is_blank(term) else shown(local_name(term))


class _Facts:
    """An ontology as the encoding's input. `alike` has those whom each individual stands for."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._symbols: dict[Hashable, str] = {}
        self._terms: list[Term] = []
        self._literals: list[Literal] = []
        mentioned = {each for items in ontology.lists.values() for each in items}
        self._typing: set[Term] = set()
        for word, pairs in ontology.axioms.items():
            is_typing = word in ("rdfs:domain", "rdfs:range")
            (self._typing if is_typing else mentioned).update(x for pair in pairs for x in pair)
        self._joined = {name: facts for name, facts in ontology.facts.items() if name in mentioned}
        self._mentioned = mentioned
        self.pairs = sum(map(len, self._joined.values())) + len(
            ontology.axioms.get("owl:sameAs", ())
        )
        self.alike: dict[Node, list[Node]] = {}

    def term(self, symbol: str) -> Term:
        return self._terms[int(symbol)] if symbol.isdigit() else symbol[1:-1]

    def lines(self) -> Iterator[str]:
        yield from self._individuals()
        for property_, facts in self._joined.items():
            yield from (self._atom("fact", x, property_, y) for x, y in facts)
        for word, pairs in self._ontology.axioms.items():
            for node, end in pairs:
                symbol = self._limit(end) if word.endswith("Cardinality") else self._symbol(end)
                yield f'axiom({self._symbol(node)},"{word}",{symbol}).'
        for head, items in self._ontology.lists.items():
            yield f"length({self._symbol(head)},{len(items)})."
            for index, each in enumerate(items, 1):
                yield f"item({self._symbol(head)},{index},{self._symbol(each)})."
        for literal in self._literals:
            yield self._atom("literal", literal)
            for datatype in literals.datatypes(literal) & self._mentioned:
                yield self._atom("instance", literal, datatype)
        for each in self._mentioned | self._typing:
            if isinstance(each, str) and not is_blank(each) and self._symbol(each).isdigit():
                yield self._atom("named", each)

    def _individuals(self) -> Iterator[str]:
        ontology = self._ontology
        tags: list[tuple[str, Node, set[Node]]] = [
            ("instance", class_, members) for class_, members in ontology.members.items()
        ]
        for property_ in self._typing & ontology.facts.keys() - self._joined.keys():
            pairs = ontology.facts[str(property_)]
            tags.append(("has_value", str(property_), {x for x, _ in pairs}))
            tags.append(("is_value", str(property_), {y for _, y in pairs if isinstance(y, str)}))
        profiles: dict[Node, list[int]] = {each: [] for each in ontology.individuals}
        for index, (_, _, holders) in enumerate(tags):
            for each in holders:
                profiles[each].append(index)
        distinct = self._distinct()
        groups: dict[Hashable, list[Node]] = defaultdict(list)
        for each, profile in profiles.items():
            groups[each if each in distinct else tuple(profile)].append(each)
        for group in groups.values():
            first = min(group)
            self.alike[first] = group
            yield self._atom("individual", first)
            yield from (self._atom(tags[i][0], first, tags[i][1]) for i in profiles[first])

    def _distinct(self) -> set[Term]:
        """Those that may be in a pair that clingo sees. Only hasValue puts others into one."""
        if self._ontology.axioms.get("owl:hasValue"):
            return set(self._ontology.individuals)
        related = (each for pairs in self._joined.values() for pair in pairs for each in pair)
        return self._mentioned.union(related)

    def _atom(self, predicate: str, *terms: Term) -> str:
        return f"{predicate}({','.join(map(self._symbol, terms))})."

    def _symbol(self, term: Term) -> str:
        if term not in self._symbols:
            self._symbols[term] = self._new_symbol(term)
        return self._symbols[term]

    def _new_symbol(self, term: Term) -> str:
        """The encoding knows owl:Thing and its like by name. All else is a number."""
        if isinstance(term, Literal):
            value = ("value", *literals.value_of(term), None)
            if value not in self._symbols:
                self._literals.append(term)
                self._symbols[value] = self._numbered(term)
            return self._symbols[value]
        word = term if term.startswith("owl:") else keyword(term) or ""
        return (
            f'"{word}"' if re.fullmatch(r"owl:[A-Z]\w+", word, re.ASCII) else self._numbered(term)
        )

    def _numbered(self, term: Term) -> str:
        self._terms.append(term)
        return str(len(self._terms) - 1)

    def _limit(self, term: Term) -> str:
        digits = term.text.strip().lstrip("+0") or "0" if isinstance(term, Literal) else ""
        return f'"{digits}"' if digits in ("0", "1") else '"more"'
