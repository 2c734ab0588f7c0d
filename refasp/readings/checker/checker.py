#!/usr/bin/env python3
"""Confirm or reject a refasp certificate, with nothing but Python's standard library.

    check-certificate CERTIFICATE [DOMAIN.json] [--logic FILE]

The status is 0 if it is confirmed, 1 if it is rejected, 2 for bad input or output, and 3 if it is
too large to check. A certificate holds a domain and a logic, and makes one of two claims.

- "These are all the forms that refer, up to complexity M." It packs them in a forest. If each
  edge is sound and none is repeated, the forest's forms are distinct and refer. If they are also
  as many as this script counts from the domain and the logic alone, there are no others.
- "This form refers, and nothing simpler does." The form is evaluated, and the same count must
  be 0 at each lower complexity.

The parts, in order: 1 reads a domain, 2 reads a logic, 3 gives the logic its meaning, 4 counts
forms, 5 checks a forest, 6 checks the claims, and 7 is the command. No operator is known by name,
except where a certificate of version 1 is rewritten as version 2.

A *value* is a set of objects, held as an integer whose bit i stands for object i.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import operator
import re
import sys
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import accumulate, chain, compress, islice, product
from math import comb, prod
from pathlib import Path
from typing import Any, NamedTuple

FORMAT, VERSION = "refasp-certificate", 2

# A step takes about a tenth of a microsecond.
MAX_STEPS = 10_000_000_000
# For the tables of each operator's forms. Those made from them take about twice as much again.
MAX_BYTES = 2**30


class InvalidError(AssertionError):
    """Why a certificate is rejected, or why a domain or a logic cannot be read."""


class TooLargeError(Exception):
    """The check would take too many steps, or too much memory. It says nothing of the claim."""


def require(truth: object, reason: str) -> None:
    if not truth:
        raise InvalidError(reason)


# ======== 1. Domains ========

NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,4})?")
DOMAIN_KEYS = {"version", "objects", "relations", "values", "target", "comment"}


class Domain(NamedTuple):
    """Two files that say the same, in any order and spelling, give equal domains."""

    objects: list[str]
    properties: dict[tuple[str, str], set[str]]
    relations: dict[str, set[tuple[str, str]]]
    target: set[str]
    distractors: set[str]


def domain_document(data: bytes) -> Any:
    """A JSON file. Names are text, so a number keeps the digits that it was written with."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252")
    return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=unique_keys)


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len({normal(key) for key, _ in pairs}) == len(pairs), "a key is repeated")
    return dict(pairs)


def read_domain(document: Any) -> Domain:
    is_native = isinstance(document, dict) and isinstance(document.get("objects"), dict)
    require(
        is_native, 'a domain has a JSON object of "objects", as from `refasp convert --to json`'
    )
    require(str(document.get("version", 1)) in ("1", "1.0"), "the domain's version is unknown")
    for key in document.keys() - DOMAIN_KEYS:
        meant = get_close_matches(key.casefold(), DOMAIN_KEYS - document.keys(), cutoff=0.75)
        require(not meant, f"the domain's key {key!r} looks misspelt")
    objects = entries(document["objects"])
    properties: dict[tuple[str, str], set[str]] = {}
    for attribute, values in entries(document.get("values")).items():
        properties |= {(attribute, value): set() for value in names(values)}
    for holder, attributes in objects.items():
        for attribute, values in entries(attributes).items():
            for value in names(values):
                properties.setdefault((attribute, value), set()).add(holder)
    relations = {key: pairs_of(each) for key, each in entries(document.get("relations")).items()}
    target = names(document.get("target"))
    distractors = objects.keys() - target
    if document.get("distractors") is not None:
        distractors = names(document["distractors"])
    mentioned = target.union(distractors, *chain(*relations.values()))
    require(mentioned <= objects.keys(), "the domain mentions an object that it does not declare")
    require("equal" not in relations, "the relation equal is built in")
    require(target, "the domain has no target")
    require(not target & distractors, "an object is both in the target and a distractor")
    return Domain(sorted(objects), properties, relations, target, distractors)


def entries(mapping: Any) -> dict[str, Any]:
    require(isinstance(mapping, dict | None), "the domain lacks a JSON object where one is needed")
    return {name(key): value for key, value in (mapping or {}).items()}


def pairs_of(pairs: Any) -> set[tuple[str, str]]:
    listed = [] if pairs is None else pairs
    is_pairs = isinstance(listed, list) and all(isinstance(pair, list) for pair in listed)
    require(is_pairs and all(len(pair) == 2 for pair in listed), "a relation is a list of pairs")
    return {(name(source), name(end)) for source, end in listed}


def names(value: Any) -> set[str]:
    """One name or a list of them. A null is no name."""
    listed = value if isinstance(value, list) else [value]
    return {name(each) for each in listed if each is not None}


def name(value: Any) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    require(isinstance(value, str), "the domain lacks a name where one is needed")
    require(not re.search("[\ud800-\udfff]", value), "a name is not valid Unicode")
    return normal(value)


def normal(text: str) -> str:
    return unicodedata.normalize("NFC", text)


# ======== 2. Logics ========

# A formula or a number is a tuple that begins with what it is. `|`, `->` and `forall` are read
# as their definitions, so that few kinds are left:
#
#   ("true",)   ("not", F)   ("and", F, G)   ("iff", F, G)   ("exists", variable, F)
#   ("in", set's name, x)   ("has", attribute, value, x)   ("related", word, x, y)
#   ("same", x, y)   ("compare", sign, t, u)
#
#   ("numeral", n)   ("parameter", name)   ("size",)   ("count", variable, F)
#   ("measure", word, x)   ("arithmetic", sign, t, u)
#
# A word is ("parameter", name), or ("word", name) for one of the domain's own.
Syntax = tuple[Any, ...]
TRUE = ("true",)

TOKEN = re.compile(
    r"""[\s\ufeff]+ | %[^\n]*
      | ( "(?:[^"\\\n]|\\.)*"
        | [0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?
        | [^\W\d][\w\u0300-\u036f]*
        | <-> | -> | != | <= | >= | \.\.\.? | . )""",
    re.VERBOSE,
)
ASCII = {
    "¬": "~", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "∃": "exists", "∀": "forall",
    "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge, "+": operator.add, "-": operator.sub, "*": operator.mul,
}  # fmt: skip
SETS = ("argument", "property", "category")
VARIADIC = ("intersection", "union")


class Parameter(NamedTuple):
    """`details` are a relation's `converse` and `equal`, a level's measure, or a range's ends."""

    name: str
    kind: str
    details: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Declaration:
    """An operator or a mark. Its value is { variable | body }, unless it is variadic.

    `shape` is ordered, commutative, intersection, union or mark. A variadic operator has one
    child sort and no arguments. A mark's value is its argument, and its "child sort" is its host.
    """

    name: str
    shape: str
    parameters: tuple[Parameter, ...]
    arguments: tuple[str, ...]
    child_sorts: tuple[str, ...]
    variable: str
    body: Syntax
    condition: Syntax
    cost: int
    is_cost_each: bool

    @property
    def cost_per_child(self) -> int:
        return self.cost if self.is_cost_each else 0

    @property
    def cost_per_node(self) -> int:
        """`cost N each` is N for every child, less N for the first."""
        return -self.cost if self.is_cost_each else self.cost


class Logic(NamedTuple):
    """`operators` are found by sort and name, and `marks` by host and name."""

    root: str
    operators: dict[tuple[str, str], Declaration]
    marks: dict[tuple[str, str], Declaration]

    def meaning(self) -> object:
        """Equal for two texts that differ only in order, layout and how forms are printed."""
        tables = (self.operators, self.marks)
        return self.root, [{key: vars(each) for key, each in table.items()} for table in tables]


def negation(formula: Syntax) -> Syntax:
    return formula[1] if formula[0] == "not" else ("not", formula)


class Parser:
    """Reads a logic file that extends nothing, by recursive descent."""

    def __init__(self, text: str) -> None:
        self.tokens = [ASCII.get(each, each) for each in TOKEN.findall(normal(text)) if each]
        self.position = 0
        # The kind of each name in scope: a parameter's kind, "argument" or "variable".
        self.kinds: dict[str, str] = {}

    def peek(self, ahead: int = 0) -> str:
        index = self.position + ahead
        return self.tokens[index] if index < len(self.tokens) else ""

    def next(self) -> str:
        require(self.peek(), "the logic ends too soon")
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, token: str) -> bool:
        if self.peek() != token:
            return False
        self.position += 1
        return True

    def expect(self, *choices: str) -> str:
        self.need(self.peek() in choices, " or ".join(choices))
        return self.next()

    def need(self, truth: object, wanted: str) -> None:
        if not truth:
            before = " ".join(self.tokens[max(0, self.position - 6) : self.position])
            raise InvalidError(f"the logic needs {wanted} after `{before}`, not `{self.peek()}`")

    def listed(self, read: Callable[[], Any]) -> list[Any]:
        items = [read()]
        while self.accept(","):
            items.append(read())
        return items

    def name(self) -> str:
        self.need(re.match(r"[^\W\d]", self.peek()), "a name")
        return self.next()

    def text(self) -> str:
        """A name or a string."""
        if not re.fullmatch('".*"', self.peek()):
            return self.name()
        return re.sub(r'\\(["\\])', r"\1", self.next()[1:-1])

    def numeral(self) -> str:
        sign = "-" if self.accept("-") else ""
        self.need(NUMERAL.fullmatch(self.peek()), "a numeral")
        return sign + self.next()

    def known(self, *kinds: str) -> str:
        self.need(self.kinds.get(self.peek()) in kinds, f"a declared {' or '.join(kinds)}")
        return self.next()

    # ---- Statements ----

    def logic(self) -> Logic:
        require(
            self.peek() != "extends", "the logic extends another: give what `refasp logic` prints"
        )
        sorts, roots = [], []
        operators: dict[tuple[str, str], Declaration] = {}
        marks: dict[tuple[str, str], Declaration] = {}
        while self.peek():
            keyword = self.expect("sort", "root", "op", "mark")
            if keyword == "sort":
                sorts += self.listed(self.name)
            elif keyword == "root":
                roots.append(self.name())
            else:
                declared, owners = self.operator() if keyword == "op" else self.mark()
                check_declaration(declared)
                table = operators if keyword == "op" else marks
                for key in ((owner, declared.name) for owner in owners):
                    require(key not in table, f"{declared.name} is declared twice")
                    table[key] = declared
            self.expect(".")
        require(len(roots) == 1, "the logic needs one root")
        logic = Logic(roots[0], operators, marks)
        check_logic(logic, sorts)
        return logic

    def operator(self) -> tuple[Declaration, list[str]]:
        """The declaration, and its sorts."""
        name, parameters = self.name(), self.parameters()
        if self.peek(2) == "..." and not parameters:
            return self.variadic(name)
        arguments = []
        if self.accept("("):
            arguments = self.listed(self.argument) if self.peek() != ")" else []
            self.expect(")")
        self.expect(":")
        sorts = self.listed(self.name)
        self.expect("=")
        value, condition, options = self.set(), self.condition(), self.options()
        shape = "commutative" if "commutative" in options else "ordered"
        names = tuple(argument for argument, _ in arguments)
        child_sorts = tuple(sort for _, sort in arguments)
        cost = (options["cost"], "each" in options)
        return Declaration(
            name, shape, parameters, names, child_sorts, *value, condition, *cost
        ), sorts

    def variadic(self, name: str) -> tuple[Declaration, list[str]]:
        self.expect("(")
        child_sort = self.name()
        for token in ("...", ")", ":"):
            self.expect(token)
        sorts = self.listed(self.name)
        self.expect("=")
        shape, options = self.expect(*VARIADIC), self.options()
        require("commutative" not in options, f"{name} is variadic, and so not commutative")
        cost = (options["cost"], "each" in options)
        return Declaration(name, shape, (), (), (child_sort,), "x", TRUE, TRUE, *cost), sorts

    def mark(self) -> tuple[Declaration, list[str]]:
        """The declaration, and its host."""
        name, parameters = self.name(), self.parameters()
        self.expect("(")
        argument, host = self.argument()
        self.expect(")")
        condition, options = self.condition(), self.options()
        require("commutative" not in options, f"{name} is a mark, and so not commutative")
        value, cost = ("x", ("in", argument, "x")), (options["cost"], "each" in options)
        mark = Declaration(name, "mark", parameters, (argument,), (host,), *value, condition, *cost)
        return mark, [host]

    def parameters(self) -> tuple[Parameter, ...]:
        self.kinds = {}
        if not self.accept("["):
            return ()
        parameters = self.listed(self.parameter)
        self.expect("]")
        return tuple(parameters)

    def parameter(self) -> Parameter:
        name = self.new_name()
        details: list[Any] = []
        if self.peek() == "-" or self.peek()[:1].isdigit():
            kind, low = "integer", int(self.numeral())
            self.expect("..")
            details = [low, "size" if self.accept("size") else int(self.numeral())]
        else:
            kind = self.expect("property", "category", "relation", "measure", "level", "object")
        if kind == "level":
            self.expect("(")
            details = [self.known("measure")]
            self.expect(")")
        while kind == "relation" and self.accept("|"):
            details = sorted({*details, self.expect("converse", "equal")})
        self.kinds[name] = kind
        return Parameter(name, kind, tuple(details))

    def argument(self) -> tuple[str, str]:
        name = self.new_name()
        self.kinds[name] = "argument"
        return name, self.name()

    def new_name(self) -> str:
        self.need(self.peek()[:1].isupper() and self.peek() not in self.kinds, "a new capital name")
        name = self.name()
        self.expect(":")
        return name

    def condition(self) -> Syntax:
        return self.formula() if self.accept("if") else TRUE

    def options(self) -> dict[str, int]:
        """Only `cost` has an amount. Those that say how to print have no bearing here."""
        options = {}
        while self.peek() != ".":
            option = self.expect("cost", "commutative", "text", "latex", "english")
            require(option not in options, f"the option {option} is given twice")
            options[option] = int(self.numeral()) if option == "cost" else 0
            if option == "cost" and self.accept("each"):
                options["each"] = 0
            if option in ("text", "latex", "english"):
                self.text()
        return {"cost": 1} | options

    # ---- Sets and formulas ----

    def set(self) -> tuple[str, Syntax]:
        """The variable and the body of { x | … }. The name of a set, A, is { x | A(x) }."""
        if not self.accept("{"):
            return "x", ("in", self.known(*SETS), "x")
        variable = self.name()
        self.expect("|")
        body = self.binding([variable])
        self.expect("}")
        return variable, body

    def binding(self, variables: list[str]) -> Syntax:
        require(not any(each[0].isupper() for each in variables), "a variable has a capital")
        outside = self.kinds
        self.kinds = outside | dict.fromkeys(variables, "variable")
        body = self.formula()
        self.kinds = outside
        return body

    def formula(self) -> Syntax:
        left = self.implication()
        return ("iff", left, self.formula()) if self.accept("<->") else left

    def implication(self) -> Syntax:
        left = self.disjunction()
        return negation(("and", left, negation(self.implication()))) if self.accept("->") else left

    def disjunction(self) -> Syntax:
        left = self.conjunction()
        while self.accept("|"):
            left = negation(("and", negation(left), negation(self.conjunction())))
        return left

    def conjunction(self) -> Syntax:
        left = self.unary()
        while self.accept("&"):
            left = ("and", left, self.unary())
        return left

    def unary(self) -> Syntax:
        if self.accept("~"):
            return negation(self.unary())
        if self.accept("("):
            formula = self.formula()
            self.expect(")")
            return formula
        if self.peek() not in ("exists", "forall"):
            return self.atom()
        is_universal, variables = self.next() == "forall", self.listed(self.name)
        self.expect(":")
        formula = self.binding(variables)
        if is_universal:
            formula = negation(formula)
        for variable in reversed(variables):
            formula = ("exists", variable, formula)
        return negation(formula) if is_universal else formula

    def atom(self) -> Syntax:
        kind, following = self.kinds.get(self.peek()), self.peek(1)
        if following == ":":
            attribute, _ = self.text(), self.next()
            value = self.numeral() if re.match("[-0-9]", self.peek()) else self.text()
            return ("has", attribute, value, *self.terms(1))
        if following == "(" and kind in SETS:
            return ("in", self.next(), *self.terms(1))
        if following == "(" and self.peek(3) == ",":
            word, terms = self.word("relation"), self.terms(2)
            return ("same", *terms) if word == ("word", "equal") else ("related", word, *terms)
        if following in ("=", "!=") and kind in ("variable", "object"):
            left, sign, right = self.next(), self.next(), self.known("variable", "object")
            return ("same", left, right) if sign == "=" else ("not", ("same", left, right))
        if following != "(" and self.peek() in ("true", "false"):
            return TRUE if self.next() == "true" else ("not", TRUE)
        first = self.sum()
        return ("compare", self.expect("=", "!=", "<", "<=", ">", ">="), first, self.sum())

    def word(self, kind: str) -> Syntax:
        return (
            ("parameter", self.known(kind)) if self.peek()[:1].isupper() else ("word", self.text())
        )

    def terms(self, arity: int) -> list[str]:
        self.expect("(")
        terms = self.listed(lambda: self.known("variable", "object"))
        self.need(len(terms) == arity, f"{arity} terms in all")
        self.expect(")")
        return terms

    def sum(self) -> Syntax:
        left = self.number()
        while self.peek() in ("+", "-"):
            left = ("arithmetic", self.next(), left, self.number())
        return left

    def number(self) -> Syntax:
        if self.accept("#"):
            return ("count", *self.set())
        if re.match("[-0-9]", self.peek()):
            numeral = ("numeral", exact(self.numeral()))
            return ("arithmetic", "*", numeral, self.number()) if self.accept("*") else numeral
        if self.peek(1) == "(":
            return ("measure", self.word("measure"), *self.terms(1))
        return ("size",) if self.accept("size") else ("parameter", self.known("integer", "level"))


def exact(numeral: str) -> Fraction | int:
    number = Fraction(Decimal(numeral))
    return number.numerator if number.denominator == 1 else number


def check_declaration(declared: Declaration) -> None:
    """Every form must be more complex than its children, and `commutative` must be true."""
    name, is_variadic = declared.name, declared.shape in VARIADIC
    least = 0 if is_variadic or len(declared.arguments) >= 2 else 1
    require(declared.cost >= least, f"{name} cannot cost {declared.cost}")
    require(is_variadic or not declared.is_cost_each, f"{name} cannot have a cost for each child")
    if declared.shape == "commutative":
        truth = truth_table(declared)
        is_symmetric = truth is not None and truth[True, False] == truth[False, True]
        require(is_symmetric and len(set(declared.child_sorts)) == 1, f"{name} is not commutative")


def check_logic(logic: Logic, sorts: list[str]) -> None:
    """Every sort is declared, and a tree has one reading."""
    require(logic.root in sorts, f"the sort {logic.root} is not declared")
    for (sort, name), declared in logic.operators.items():
        require({sort, *declared.child_sorts} <= set(sorts), f"{name} has an undeclared sort")
        for host, mark in logic.marks:
            if host == name and declared.shape in VARIADIC:
                is_taken = mark == host or (declared.child_sorts[0], mark) in logic.operators
                require(not is_taken, f"{mark} is both a mark and an operator under {host}")


# ======== 3. Meaning ========

Label = tuple[str | int, ...]
# What each parameter and bound variable stands for. An object is its index.
Scope = dict[str, Any]
# The values of a declaration's arguments.
Case = tuple[int, ...]

CASES_AT_ONCE = 8192
ALL_CASES = -1  # Every bit of it is set.


class Relation(NamedTuple):
    successors: dict[int, set[int]]
    predecessors: dict[int, set[int]]

    @staticmethod
    def of(pairs: Iterable[tuple[int, int]]) -> Relation:
        relation = Relation(defaultdict(set), defaultdict(set))
        for source, end in pairs:
            relation.successors[source].add(end)
            relation.predecessors[end].add(source)
        return relation


class World:
    """A domain and a logic, less what is left out: all that the claims are about."""

    def __init__(self, domain: Domain, logic: Logic, without: Collection[str], steps: int) -> None:
        self.root, self.without, self.steps_left = logic.root, without, steps
        self.operators = {key: x for key, x in logic.operators.items() if x.name not in without}
        self.marks = {key: x for key, x in logic.marks.items() if x.name not in without}
        self.index = {name: index for index, name in enumerate(domain.objects)}
        self.size = len(domain.objects)
        self.everything = (1 << self.size) - 1
        self.goal = Goal(self.value(domain.target), self.value(domain.distractors))
        self.properties = {key: self.value(each) for key, each in domain.properties.items()}
        self.relations = {
            name: Relation.of((self.index[source], self.index[end]) for source, end in pairs)
            for name, pairs in domain.relations.items()
        }
        self.levels: dict[str, list[str]] = {}
        for attribute, value in domain.properties:
            self.levels.setdefault(attribute, []).append(value)
        self.measures: dict[str, dict[int, Fraction | int]] = {}
        for attribute, values in self.levels.items():
            held = [(x, value) for value in values for x in domain.properties[attribute, value]]
            if all(map(NUMERAL.fullmatch, values)) and len(dict(held)) == len(held):
                self.measures[attribute] = {self.index[x]: exact(value) for x, value in held}
        self.labels = cache(self.labels_of)

    def value(self, names: Iterable[str]) -> int:
        return sum(1 << self.index[name] for name in names)

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooLargeError

    def labels_of(self, declared: Declaration) -> dict[Label, Scope]:
        """Each label that a node may have, with what its parameters then stand for."""
        found: dict[Label, Scope] = {(): {}}
        for parameter in declared.parameters:
            longer = {}
            for label, scope in found.items():
                for part, meaning in self.choices(parameter, scope):
                    self.spend(100)
                    longer[label + part] = scope | {parameter.name: meaning}
            found = longer
        return found

    def choices(self, parameter: Parameter, scope: Scope) -> Iterable[tuple[Label, Any]]:
        match parameter.kind, parameter.details:
            case "property", _:
                return self.properties.items()
            case "category", _:
                return [
                    (key, x) for key, x in self.properties.items() if key[0] not in self.measures
                ]
            case "relation", extras:
                return [((name,), each) for name, each in self.relations_with(extras).items()]
            case "measure", _:
                return [((attribute,), attribute) for attribute in self.measures]
            case "level", (measure,):
                return [((value,), exact(value)) for value in self.levels[scope[measure]]]
            case "object", _:
                return [((name,), index) for name, index in self.index.items()]
            case "integer", (low, high):
                return (((n,), n) for n in range(low, (self.size if high == "size" else high) + 1))
        raise ValueError(parameter)

    def relations_with(self, extras: Collection[str]) -> dict[str, Relation]:
        found = dict(self.relations)
        if "converse" in extras:
            for name, relation in self.relations.items():
                require(not name.startswith("^"), f"the relation {name} looks like a converse")
                found["^" + name] = Relation(relation.predecessors, relation.successors)
        if "equal" in extras and "equal" not in self.without:
            found["equal"] = Relation.of((x, x) for x in range(self.size))
        return found

    def apply(
        self, declared: Declaration, labels: Collection[Label], cases: Iterable[Case]
    ) -> Iterator[tuple[Case, int]]:
        """For each label and each case in which the condition holds: the case, and the value."""
        remaining = iter(cases)
        while some := list(islice(remaining, CASES_AT_ONCE)):
            batch = Batch(self, declared, some)
            for label in labels:
                scope = self.labels(declared)[label]
                if felicitous := batch.holds(declared.condition, scope):
                    outcomes = zip(some, batch.values(scope), strict=True)
                    yield from compress(outcomes, map(int, digits(felicitous, len(some))))

    def result(self, declared: Declaration, label: Label, case: Case) -> int | None:
        """The value in one case, or None if the condition fails."""
        return dict(self.apply(declared, [label], [case])).get(case)


class Batch:
    """Tarski's clauses, for many cases at once.

    A truth value here is an integer, whose bit i tells whether the formula holds in case i. So
    `and` is `&`, `not` is `~`, and `exists` is `|` over the objects. A number is a dictionary from
    each amount to the cases in which it has that amount. It is empty if a measure is lacking.
    """

    def __init__(self, world: World, declared: Declaration, cases: list[Case]) -> None:
        self.world, self.declared, self.length = world, declared, len(cases)
        self.arguments = dict(zip(declared.arguments, zip(*cases, strict=True), strict=True))

    @cached_property
    def memberships(self) -> dict[str, list[int]]:
        """For each argument and object, the cases in which the object is in the argument."""
        return {name: self.transposed(x, self.world.size) for name, x in self.arguments.items()}

    @cached_property
    def sizes(self) -> dict[str, dict[Any, int]]:
        """#A, for each argument A."""
        sizes: dict[str, dict[Any, int]] = {name: defaultdict(int) for name in self.arguments}
        for name, values in self.arguments.items():
            for case, value in enumerate(values):
                sizes[name][value.bit_count()] |= 1 << case
        return sizes

    def transposed(self, rows: Sequence[int], width: int) -> list[int]:
        """Bit i of row j becomes bit j of row i."""
        self.world.spend(len(rows) * (2 + width // 40))
        text = "".join(digits(row, width) for row in rows)
        return [int(text[i::width][::-1], 2) for i in range(width)]

    def values(self, scope: Scope) -> list[int]:
        """The declaration's set, in each case."""
        world, variable, body = self.world, self.declared.variable, self.declared.body
        world.spend(self.length * (5 + world.size // 500))
        if (used := sets_at(body, variable)) is not None:
            sets = {name: self.arguments.get(name) or [scope[name]] * self.length for name in used}
            return [value & world.everything for value in pointwise(body, sets, self.length)]
        world.spend(15 * world.size)
        truths = [self.holds(body, scope | {variable: x}) for x in range(world.size)]
        return self.transposed(truths, self.length)

    def holds(self, formula: Syntax, scope: Scope) -> int:
        match formula:
            case "and", left, right:
                cases = self.holds(left, scope)
                return cases & self.holds(right, scope) if cases else 0
            case "not", operand:
                return ~self.holds(operand, scope)
            case "in", name, x if name in self.arguments:
                return self.memberships[name][scope[x]]
            case "exists", variable, body:
                return reduce(operator.or_, self.instances(variable, body, scope), 0)
            case "iff", left, right:
                return ~(self.holds(left, scope) ^ self.holds(right, scope))
            case "compare", sign, left, right:
                return self.combined(sign, left, right, scope).get(True, 0)
        return ALL_CASES if self.is_fact(formula, scope) else 0

    def is_fact(self, atom: Syntax, scope: Scope) -> bool:
        """For the atoms that do not depend on the arguments."""
        match atom:
            case "related", word, x, y:
                return scope[y] in self.relation(word, scope).successors.get(scope[x], ())
            case "same", x, y:
                return bool(scope[x] == scope[y])
            case "in", parameter, x:
                return bool(scope[parameter] >> scope[x] & 1)
            case "has", attribute, value, x:
                return bool(self.world.properties.get((attribute, value), 0) >> scope[x] & 1)
            case ("true",):
                return True
        raise ValueError(atom)

    def relation(self, word: Syntax, scope: Scope) -> Relation:
        kind, name = word
        return (
            scope[name] if kind == "parameter" else self.world.relations.get(name, Relation({}, {}))
        )

    def instances(self, variable: str, body: Syntax, scope: Scope) -> list[int]:
        """The truth of the body for each object. Some of which it is false may be left out."""
        objects = self.candidates(variable, body, scope)
        self.world.spend(30 + 15 * len(objects))
        return [self.holds(body, scope | {variable: y}) for y in objects]

    def candidates(self, variable: str, body: Syntax, scope: Scope) -> Collection[int]:
        """`R(x,y) & …` can hold only of the successors of x, so y need range over no others."""
        match body:
            case "and", left, right:
                return min((self.candidates(variable, x, scope) for x in (left, right)), key=len)
            case "related", word, x, y if y == variable and x != variable:
                return self.relation(word, scope).successors.get(scope[x], ())
            case "related", word, x, y if x == variable and y != variable:
                return self.relation(word, scope).predecessors.get(scope[y], ())
        return range(self.world.size)

    def amounts(self, number: Syntax, scope: Scope) -> dict[Any, int]:
        match number:
            case "numeral", amount:
                return {amount: ALL_CASES}
            case "parameter", name:
                return {scope[name]: ALL_CASES}
            case ("size",):
                return {self.world.size: ALL_CASES}
            case "measure", (kind, name), x:
                measure = self.world.measures.get(scope[name] if kind == "parameter" else name, {})
                return {measure[scope[x]]: ALL_CASES} if scope[x] in measure else {}
            case "count", variable, ("in", name, x) if x == variable and name in self.arguments:
                return self.sizes[name]
            case "count", variable, body:
                return self.tally(self.instances(variable, body, scope))
            case "arithmetic", sign, left, right:
                return self.combined(sign, left, right, scope)
        raise ValueError(number)

    def tally(self, truths: list[int]) -> dict[Any, int]:
        """How many of them hold. Each moves the cases in which it holds up by one."""
        counts = {0: ALL_CASES}
        for truth in filter(None, truths):
            self.world.spend(5 * len(counts))
            after: dict[int, int] = defaultdict(int)
            for count, cases in counts.items():
                after[count] |= cases & ~truth
                after[count + 1] |= cases & truth
            counts = {count: cases for count, cases in after.items() if cases}
        return counts

    def combined(self, sign: str, left: Syntax, right: Syntax, scope: Scope) -> dict[Any, int]:
        """Each result of `left sign right`, with the cases that give it."""
        results: dict[Any, int] = defaultdict(int)
        firsts, seconds = self.amounts(left, scope), self.amounts(right, scope)
        self.world.spend(50 + 3 * len(firsts) * len(seconds))
        for (a, cases_of_a), (b, cases_of_b) in product(firsts.items(), seconds.items()):
            if cases := cases_of_a & cases_of_b:
                results[SIGNS[sign](a, b)] |= cases
        return results


def digits(bits: int, width: int) -> str:
    """The lowest `width` bits, with bit 0 first."""
    return format(bits & ((1 << width) - 1), f"0{width}b")[::-1]


def sets_at(formula: Syntax, variable: str) -> set[str] | None:
    """If the formula is a truth function of A(x), B(x) and the like: the names of those sets."""
    match formula:
        case "in", name, x if x == variable:
            return {name}
        case ("true" | "not" | "and" | "iff", *operands):
            parts = [sets_at(each, variable) for each in operands]
            return None if None in parts else set(chain(*filter(None, parts)))
    return None


def pointwise(formula: Syntax, sets: Mapping[str, Sequence[int]], length: int) -> Sequence[int]:
    """The set that such a truth function makes in each case, for all objects at once."""
    if formula[0] == "in":
        return sets[formula[1]]
    match formula[0], [pointwise(each, sets, length) for each in formula[1:]]:
        case "true", []:
            return [~0] * length
        case "not", [operand]:
            return [~a for a in operand]
        case "and", [left, right]:
            return [a & b for a, b in zip(left, right, strict=True)]
        case "iff", [left, right]:
            return [~(a ^ b) for a, b in zip(left, right, strict=True)]
    raise ValueError(formula)


def truth_table(declared: Declaration) -> dict[tuple[bool, bool], bool] | None:
    """For a truth function of two arguments, with no condition. None for any other operator."""
    used = sets_at(declared.body, declared.variable)
    if len(declared.arguments) != 2 or declared.condition != TRUE:
        return None
    if used is None or not used <= set(declared.arguments):
        return None
    rows = [(False, False), (False, True), (True, False), (True, True)]
    sets = dict(zip(declared.arguments, ([0, 0, 1, 1], [0, 1, 0, 1]), strict=True))
    results = pointwise(declared.body, sets, len(rows))
    return {row: bool(result & 1) for row, result in zip(rows, results, strict=True)}


# ======== 4. Counting ========

# How many forms have each value.
Table = dict[int, int]

# Tables with no more values or blocks than these are cheap enough to keep whole.
FEW_VALUES, FEW_BLOCKS = 600, 16
# Subset sums need a row of 2^k counts for k blocks.
MOST_BLOCKS = 22


class Goal(NamedTuple):
    """The values that include all of `inside` and none of `outside`."""

    inside: int
    outside: int

    def admits(self, value: int) -> bool:
        return not (self.inside & ~value or self.outside & value)


ANY = Goal(0, 0)


class Census:
    """Counts the felicitous canonical forms by sort, complexity and value. It sees no forest.

    Each table holds just the values that a goal admits. On a wide domain, a form's goal gives its
    children goals of their own, which only spares work: they rule out no child that could serve.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self.room = MAX_BYTES // (100 + world.size // 8)
        self.sorts = sorted({sort for sort, _ in world.operators})
        self.forms, self.headed = cache(self.count_forms), cache(self.count_headed)
        self.items, self.bags = cache(self.count_items), cache(self.count_bags)
        self.is_cheap, self.probes = cache(self.find_if_cheap), cache(self.find_probes)

    def referring(self, n: int) -> int:
        """|Z_n|."""
        try:
            return sum(self.forms(self.world.root, n, self.world.goal).values())
        except RecursionError:
            raise TooLargeError from None

    def count_forms(self, sort: str, n: int, goal: Goal, but: str | None = None) -> Table:
        """The forms of a sort, except those headed by the operator that `but` names."""
        operators = self.world.operators.items()
        heads = [each for (own, name), each in operators if own == sort and name != but]
        return total(self.headed(each, n, goal) for each in heads)

    def count_headed(self, declared: Declaration, n: int, goal: Goal) -> Table:
        if n < 1 or goal.inside & goal.outside:
            return {}
        if goal != ANY and self.is_cheap(n - 1):
            table = self.headed(declared, n, ANY)
        elif declared.shape in VARIADIC:
            table = self.variadic(declared, n, goal)
        elif declared.shape == "commutative":
            table = self.commutative(declared, n, goal)
        else:
            table = self.ordered(declared, n, goal)
        self.world.spend(len(table))
        if goal != ANY:
            table = {value: count for value, count in table.items() if goal.admits(value)}
        self.check_room(table)
        self.room -= len(table)
        return table

    def check_room(self, table: Table) -> None:
        if len(table) > self.room:
            raise TooLargeError

    def find_if_cheap(self, n: int) -> bool:
        """Whether whole tables are small up to this complexity. This bears only on speed."""
        if n < 1:
            return True
        tables = (self.forms(sort, n, ANY) for sort in self.sorts)
        return self.is_cheap(n - 1) and all(
            len(table) <= FEW_VALUES or blocks(table, FEW_BLOCKS) is not None for table in tables
        )

    # ---- Operators with a fixed number of arguments ----

    def ordered(self, declared: Declaration, n: int, goal: Goal) -> Table:
        self.world.spend(20 * comb(n, max(0, len(declared.arguments) - 1)))
        splits = list(compositions(n - declared.cost, len(declared.arguments)))
        labels_by_goals = defaultdict(list)
        for label in self.world.labels(declared) if splits else ():
            labels_by_goals[self.child_goals(declared, label, goal)].append(label)
        parts = []
        for goals, labels in labels_by_goals.items():
            choices = [self.children(declared, sizes, goals) for sizes in splits]
            parts.append(self.applied(declared, labels, [each for each in choices if all(each)]))
        return total(parts)

    def children(
        self, declared: Declaration, sizes: Sequence[int], goals: Sequence[Goal]
    ) -> list[Table]:
        """A table for each argument. Once a simpler one is empty, the rest are not needed."""
        tables: list[Table] = [{} for _ in sizes]
        for i in sorted(range(len(sizes)), key=sizes.__getitem__):
            tables[i] = self.forms(declared.child_sorts[i], sizes[i], goals[i])
            if not tables[i]:
                break
        return tables

    def commutative(self, declared: Declaration, n: int, goal: Goal) -> Table:
        """Ordered pairs count each unordered one twice, but a form with itself only once."""
        twice = Counter(self.ordered(declared, n, goal))
        half, is_odd = divmod(n - declared.cost, 2)
        for label in () if is_odd else self.world.labels(declared):
            first, _ = self.child_goals(declared, label, goal)
            halves = self.forms(declared.child_sorts[0], half, first)
            for (value, _), result in self.world.apply(declared, [label], ((x, x) for x in halves)):
                twice[result] += halves[value]
        return {value: count // 2 for value, count in twice.items()}

    def applied(
        self, declared: Declaration, labels: list[Label], choices: list[list[Table]]
    ) -> Table:
        """The nodes with one of the labels, and a child from each table of one of the choices."""
        if len(labels) == 1 and (table := self.as_unions(declared, choices)) is not None:
            return table
        table = defaultdict(int)
        for tables in choices:
            self.world.spend(prod(map(len, tables)) * (10 + len(labels) // 100))
            for case, value in self.world.apply(declared, labels, product(*tables)):
                table[value] += prod(map(operator.getitem, tables, case))
                self.check_room(table)
        return dict(table)

    def as_unions(self, declared: Declaration, choices: list[list[Table]]) -> Table | None:
        """A truth function of which one row differs from the other three is a union in disguise.

        An object misses that row exactly if it differs from the row in A, or differs in B.
        """
        truth = truth_table(declared) or {}
        for (in_a, in_b), result in truth.items():
            if list(truth.values()).count(result) == 1:
                pairs = [
                    (self.complemented_if(in_a, a), self.complemented_if(in_b, b))
                    for a, b in choices
                ]
                return self.complemented_if(result, self.unions(pairs))
        return None

    def child_goals(self, declared: Declaration, label: Label, goal: Goal) -> tuple[Goal, ...]:
        """What each child must include and avoid, if the node is to meet the goal.

        Suppose that the set only grows, or only shrinks, as each argument grows. Then some choice
        of "everything" or "nothing" for the arguments makes it greatest. If changing one object in
        one argument from there loses part of `inside`, so does every choice with that change. In
        the same way, a change from where the set is least may let in part of `outside`.
        """
        directions = [direction(declared.body, argument) for argument in declared.arguments]
        if goal == ANY or {"grows", "shrinks"} in directions:
            return (ANY,) * len(directions)
        goals = []
        for i, found in enumerate(directions):
            from_greatest, from_least = self.probes(declared, label, i)
            self.world.spend(2 * self.world.size)
            losing = sum(1 << y for y, value in enumerate(from_greatest) if goal.inside & ~value)
            letting_in = sum(1 << y for y, value in enumerate(from_least) if goal.outside & value)
            if "shrinks" in found:
                goals.append(Goal(inside=letting_in, outside=losing))
            else:
                goals.append(Goal(inside=losing, outside=letting_in))
        return tuple(goals)

    def find_probes(self, declared: Declaration, label: Label, i: int) -> list[list[int]]:
        """The set after each such change to argument i, from the greatest and from the least."""
        world = self.world
        directions = [direction(declared.body, argument) for argument in declared.arguments]
        greatest = [0 if "shrinks" in found else world.everything for found in directions]
        least = [world.everything ^ value for value in greatest]
        probes = []
        for start in (greatest, least):
            cases = [(*start[:i], start[i] ^ (1 << y), *start[i + 1 :]) for y in range(world.size)]
            probes.append(Batch(world, declared, cases).values(world.labels(declared)[label]))
        return probes

    # ---- Variadic operators ----
    # An intersection is the complement of the union of the complements, so `items` and `bags` hold
    # complements for one. The weight of a child is its complexity and its `cost_per_child`.

    def variadic(self, declared: Declaration, n: int, goal: Goal) -> Table:
        is_intersection = declared.shape == "intersection"
        shared = Goal(goal.inside, 0) if is_intersection else Goal(0, goal.outside)
        weight = n - declared.cost_per_node
        parts = [self.complemented_if(is_intersection, self.bags(declared, weight, shared))]
        for (host, _), mark in self.world.marks.items():
            if host == declared.name:
                rest = weight - mark.cost - declared.cost_per_child
                others = self.one_or_more(declared, rest, shared)
                hosts = self.complemented_if(is_intersection, others)
                parts.append(self.applied(mark, list(self.world.labels(mark)), [[hosts]]))
        return total(parts)

    def count_items(self, declared: Declaration, weight: int, goal: Goal) -> Table:
        """The forms that may be a child. Flattening leaves none with the operator's own name."""
        n = weight - declared.cost_per_child
        table = self.forms(declared.child_sorts[0], n, goal, declared.name)
        return self.complemented_if(declared.shape == "intersection", table)

    def one_or_more(self, declared: Declaration, weight: int, goal: Goal) -> Table:
        return total([self.items(declared, weight, goal), self.bags(declared, weight, goal)])

    def count_bags(self, declared: Declaration, weight: int, goal: Goal) -> Table:
        """The multisets of two or more children, by the Euler transform.

        Point at one unit of a multiset's weight, so that each is counted `weight` times. That unit
        is one of the d units of the j-th copy of some child. Take away those j copies, of weight
        k = j·d, and any multiset of weight `weight - k` is left, or nothing if k is the whole.
        """

        def taken(k: int) -> Table:
            weights = [d for d in range(1, min(k + 1, weight)) if k % d == 0]
            return total(scaled(self.items(declared, d, goal), d) for d in weights)

        # A part must leave room for another child, which weighs at least this much.
        least = 1 + declared.cost_per_child
        if weight < 2 * least:
            return {}
        pairs = [
            (taken(k), self.one_or_more(declared, weight - k, goal))
            for k in range(least, weight - least + 1)
        ]
        pointed = total([self.unions(pairs), taken(weight)])
        return {value: count // weight for value, count in pointed.items()}

    # ---- Tables ----

    def complemented_if(self, condition: bool, table: Table) -> Table:
        everything = self.world.everything
        return {everything ^ value: count for value, count in table.items()} if condition else table

    def unions(self, pairs: list[tuple[Table, Table]]) -> Table:
        """One form from each table of one of the pairs, by the union of their two values."""
        pairs = [pair for pair in pairs if all(pair)]
        products = sum(len(left) * len(right) for left, right in pairs)
        # Subset sums take some k·2^k steps for each table, if the values are unions of k blocks.
        widths = [k for k in range(MOST_BLOCKS + 1) if len(pairs) * (k << k) < products]
        if widths and (parts := blocks(set(chain(*chain(*pairs))), widths[-1])) is not None:
            self.world.spend(len(pairs) * (len(parts) << len(parts)))
            return unions_by_subset_sums(pairs, parts)
        self.world.spend(products * (3 + self.world.size // 200))
        table: Table = defaultdict(int)
        for left, right in pairs:
            for x, m in left.items():
                for y, n in right.items():
                    table[x | y] += m * n
                self.check_room(table)
        return dict(table)


def unions_by_subset_sums(pairs: list[tuple[Table, Table]], parts: list[int]) -> Table:
    """A union lies within a set exactly if both halves do, so counts of "within" multiply."""
    values = [0]
    for part in parts:
        values += [value | part for value in values]

    def transformed(row: list[int], step: Callable[[int, int], int]) -> list[int]:
        # Each pass takes the lowest bit of the index, and moves it to the top.
        for _ in parts:
            lacking, having = row[::2], row[1::2]
            row = lacking + list(map(step, having, lacking))
        return row

    within = [0] * len(values)
    for pair in pairs:
        a, b = (transformed([table.get(x, 0) for x in values], operator.add) for table in pair)
        within = [sum_ + m * n for sum_, m, n in zip(within, a, b, strict=True)]
    counts = transformed(within, operator.sub)
    return {value: count for value, count in zip(values, counts, strict=True) if count}


def blocks(values: Collection[int], most: int) -> list[int] | None:
    """Disjoint sets of which each value is a union, or None if more than `most` are needed."""
    covered = reduce(operator.or_, values, 0)
    parts = [covered] if covered else []
    for value in values:
        if any(part & value not in (0, part) for part in parts):
            parts = [half for part in parts for half in (part & value, part & ~value) if half]
        if len(parts) > most:
            return None
    return parts


def total(tables: Iterable[Table]) -> Table:
    result: Table = {}
    for table in tables:
        for value, count in table.items():
            result[value] = result.get(value, 0) + count
    return result


def scaled(table: Table, factor: int) -> Table:
    return {value: count * factor for value, count in table.items()}


def compositions(n: int, parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to write n as a sum of so many positive integers, in order."""
    if parts == 0 and n == 0:
        yield ()
    for first in range(1, n + 1) if parts else ():
        for rest in compositions(n - first, parts - 1):
            yield (first, *rest)


def direction(syntax: Syntax, argument: str) -> set[str]:
    """What a formula's set may do as the argument grows: "grows", "shrinks", both or neither."""
    if syntax[:2] == ("in", argument):
        return {"grows"}
    found = set(chain(*(direction(x, argument) for x in syntax if isinstance(x, tuple))))
    if syntax[0] == "not":
        return {"shrinks" if each == "grows" else "grows" for each in found}
    if syntax[0] in ("and", "exists") or not found:
        return found
    return {"grows", "shrinks"}


# ======== 5. Forests ========

# What a node holds, by its role, and what its edges [operator, label, children] are.
#
#   ordered    Forms headed by operators whose arguments have an order. They have each of the
#              kind's sorts. An edge has the operator and label, and a `sort` for each argument.
#   unordered  Forms headed by the kind's operator. An edge has that operator and a `bag`, or a
#              mark and the `items` beside it.
#   sort       Forms of one sort. An edge, "subsort", leads to an `ordered` or `unordered` node.
#   item       Forms that may be a child of the kind's operator. Its edges are as for a `sort`.
#   items      One or more such children. An edge, "subsort", leads to an `item` or a `bag`.
#   bag        Two or more of them. An edge, "pair", leads to an `item` and the `items` after it.
#
# In a sound forest, a child is smaller than its parent, or is as large and comes earlier here.
ROLES = ("bag", "ordered", "unordered", "sort", "item", "items")


class Kind(NamedTuple):
    role: str
    sorts: frozenset[str]
    operator: Declaration | None


class Node(NamedTuple):
    """All its forms have this value. `size` is their complexity; a bag's is that of its children.

    With `cost N each`, a bag's size also includes N for each child but the first.
    """

    kind: Kind
    size: int
    value: int
    claimed: str
    edges: list[tuple[str, Label, tuple[int, ...]]]


class Forest:
    """A form determines its node and its edge, since neither may be repeated."""

    def __init__(self, world: World, certificate: dict[str, Any]) -> None:
        self.world = world
        classes = certificate["classes"]
        require(all(classes) and sorted(chain(*classes)) == list(world.index), "a class is wrong")
        # Classes only make values shorter to write. Everything is evaluated on objects.
        self.classes = [world.value(each) for each in classes]
        kind, value = cache(lambda key: self.kind(*certificate["kinds"][key])), cache(self.value)
        self.nodes = [
            Node(kind(key), size, value(spelt), claimed, self.edges(edges))
            for key, size, spelt, claimed, edges in certificate["nodes"]
        ]
        # For each declaration and label: what edges say that it makes of its arguments' values.
        self.claims: dict[tuple[Declaration, Label], set[tuple[Case, int]]] = defaultdict(set)
        self.counts: dict[int, int] = {}
        # For each bag: its edges' items in order, their rests, and the forms from each edge on.
        self.bags: dict[int, tuple[list[int], list[int], list[int]]] = {}

    def kind(self, role: str, sorts: list[str], name: str) -> Kind:
        require(role in ROLES and isinstance(sorts, list) and sorts, "a kind is malformed")
        if role in ("ordered", "sort"):
            return Kind(role, frozenset(sorts), None)
        declared = self.world.operators.get((sorts[0], name))
        require(declared and declared.shape != "ordered", f"a kind of node for {name} is unsound")
        own = [sort for (sort, _), each in self.world.operators.items() if each is declared]
        return Kind(role, frozenset(own), declared)

    def value(self, spelt: str) -> int:
        is_known = re.fullmatch("[0-9a-f]+", spelt) and int(spelt, 16) >> len(self.classes) == 0
        require(is_known, f"the value {spelt} is not a set of classes")
        return sum(compress(self.classes, map(int, digits(int(spelt, 16), len(self.classes)))))

    @staticmethod
    def edges(rows: list[Any]) -> list[tuple[str, Label, tuple[int, ...]]]:
        edges = [(op, tuple(label), tuple(children)) for op, label, children in rows]
        indices = [index for _, _, children in edges for index in children]
        are_indices = set(map(type, indices)) <= {int} and min(indices, default=0) >= 0
        require(are_indices, "a child is no node")
        require(
            all(type(x) in (str, int) for _, label, _ in edges for x in label),
            "a label is neither text nor an integer",
        )
        return edges

    def check(self) -> None:
        keys = [(x.kind, x.size, x.value) for x in self.nodes if x.kind.role != "ordered"]
        require(len(set(keys)) == len(keys), "a node is repeated")
        ordered: dict[str, list[Any]] = defaultdict(list)
        for number, node in enumerate(self.nodes):
            require(type(node.size) is int and node.size > 0, f"node {number} has no complexity")
            require(len(set(node.edges)) == len(node.edges), f"node {number} has a repeated edge")
            require(self.is_sound(node), f"node {number} has an unsound edge")
            for sort in node.kind.sorts if node.kind.role == "ordered" else ():
                ordered[sort] += node.edges
        # Ordered nodes may share a sort, a size and a value, but they may share no form.
        require(all(len(set(x)) == len(x) for x in ordered.values()), "an edge is repeated")
        for (declared, label), claimed in self.claims.items():
            is_true = label in self.world.labels(declared) and claimed == set(
                self.world.apply(declared, [label], {case for case, _ in claimed})
            )
            require(is_true, f"an edge for {declared.name} is unsound")

    def is_sound(self, node: Node) -> bool:
        match node.kind.role, node.kind.operator:
            case "ordered", None:
                return all(self.is_ordered_sound(node, sort) for sort in node.kind.sorts)
            case "unordered", Declaration() as declared:
                return all(self.is_unordered_sound(node, declared, *edge) for edge in node.edges)
            case "bag", Declaration() as declared:
                return self.is_bag_sound(node, declared)
        return all(
            (op, label) == ("subsort", ()) and self.includes(node, self.nodes[child])
            for op, label, (child,) in node.edges
        )

    def is_ordered_sound(self, node: Node, sort: str) -> bool:
        for op, label, indices in node.edges:
            declared = self.world.operators.get((sort, op))
            if not declared or declared.shape != "ordered":
                return False
            size, case = declared.cost, []
            for index, child_sort in zip(indices, declared.child_sorts, strict=True):
                child = self.nodes[index]
                if child.kind.role != "sort" or child.kind.sorts != {child_sort}:
                    return False
                size += child.size
                case.append(child.value)
            if size != node.size:
                return False
            self.claims[declared, label].add((tuple(case), node.value))
        return True

    def is_unordered_sound(
        self, node: Node, declared: Declaration, op: str, label: Label, indices: Sequence[int]
    ) -> bool:
        (child,) = (self.nodes[index] for index in indices)
        if child.kind.operator is not declared or child.value != node.value:
            return False
        if op == declared.name:
            size = child.size + (0 if declared.is_cost_each else declared.cost)
            is_labelled = label in self.world.labels(declared)
            return child.kind.role == "bag" and node.size == size and is_labelled
        mark = self.world.marks.get((declared.name, op))
        if not mark or declared.shape not in VARIADIC:
            return False
        self.claims[mark, label].add(((node.value,), node.value))
        return child.kind.role == "items" and node.size == child.size + mark.cost + declared.cost

    def is_bag_sound(self, node: Node, declared: Declaration) -> bool:
        item, items = node.kind._replace(role="item"), node.kind._replace(role="items")
        size, cases = node.size - declared.cost_per_child, []
        for op, label, (a, b) in node.edges:
            first, rest = self.nodes[a], self.nodes[b]
            is_pair = op == "pair" and not label and first.kind == item and rest.kind == items
            if not is_pair or first.size + rest.size != size:
                return False
            cases.append((first.value, rest.value))
        if declared.shape == "intersection":
            return all(a & b == node.value for a, b in cases)
        if declared.shape == "union":
            return all(a | b == node.value for a, b in cases)
        # The set of a commutative operator does not depend on its parameters.
        return not cases or set(Batch(self.world, declared, list(cases)).values({})) == {node.value}

    def includes(self, node: Node, child: Node) -> bool:
        if (child.size, child.value) != (node.size, node.value):
            return False
        is_head = child.kind.role in ("ordered", "unordered")
        match node.kind.role, node.kind.operator:
            case "sort", None:
                return is_head and node.kind.sorts <= child.kind.sorts
            case "item", Declaration() as declared:
                head = child.kind.operator
                names = {head.name} if head else {op for op, _, _ in child.edges}
                is_nested = declared.shape in VARIADIC and declared.name in names
                return is_head and declared.child_sorts[0] in child.kind.sorts and not is_nested
            case "items", Declaration() as declared:
                roles = ("item", "bag") if declared.shape in VARIADIC else ("item",)
                return child.kind.operator is declared and child.kind.role in roles
        raise ValueError(node.kind)

    def count(self) -> Counter[int]:
        """The forest's referring forms, by complexity."""
        referring: Counter[int] = Counter()
        order = [(node.size, ROLES.index(node.kind.role)) for node in self.nodes]
        for number in sorted(range(len(order)), key=order.__getitem__):
            node = self.nodes[number]
            if node.kind.role == "bag":
                count = self.count_bag(number)
            else:
                count = sum(prod(self.counts[x] for x in children) for _, _, children in node.edges)
            require(node.claimed == str(count), f"node {number} has {count} forms")
            self.counts[number] = count
            is_root = node.kind == Kind("sort", frozenset([self.world.root]), None)
            if is_root and self.world.goal.admits(node.value):
                referring[node.size] += count
        return referring

    def count_bag(self, number: int) -> int:
        """A multiset is counted only with its children in the order of their `item` nodes."""
        pairs = sorted(children for _, _, children in self.nodes[number].edges)
        firsts, rests = [first for first, _ in pairs], [rest for _, rest in pairs]
        ways = [self.continuations(first, 1, rest) for first, rest in pairs]
        from_here_on = [*accumulate(reversed(ways), initial=0)][::-1]
        self.bags[number] = firsts, rests, from_here_on
        return from_here_on[0]

    def continuations(self, item: int, run: int, items: int) -> int:
        """The multisets that are `run` forms from `item`, and then, in order, some `items`."""
        choices, count = self.counts[item], 0
        runs = comb(choices + run - 1, run)
        for _, _, (child,) in self.nodes[items].edges:
            if child in self.bags:
                firsts, rests, from_here_on = self.bags[child]
                same, later = bisect_left(firsts, item), bisect_right(firsts, item)
                count += runs * from_here_on[later]
                for rest in rests[same:later]:
                    count += self.continuations(item, run + 1, rest)
            elif child == item:
                count += comb(choices + run, run + 1)
            elif child > item:
                count += runs * self.counts[child]
        return count


# ======== 6. Claims ========


class Confirmation(NamedTuple):
    """What was proved. `counts` has |Z_j| for each j up to `bound`, or below it for a `form`."""

    domain: Domain
    logic: str
    without: list[str]
    bound: int
    counts: list[int]
    form: list[Any] | None
    is_own_domain: bool
    is_own_logic: bool


def confirm(
    text: str | bytes,
    domain: Domain | None = None,
    logic: Logic | None = None,
    steps: int = MAX_STEPS,
) -> Confirmation:
    """Check a certificate, and hold it to the domain and the logic if they are given."""
    try:
        certificate = opened(text)
        own_domain, own_logic = (
            read_domain(certificate["domain"]),
            Parser(certificate["logic"]).logic(),
        )
        require(domain is None or domain == own_domain, "it is about another domain")
        is_same = logic is None or logic.meaning() == own_logic.meaning()
        require(is_same, "it is about another logic")
        without = left_out(certificate["vocabulary"], own_domain, own_logic)
        world, bound = World(own_domain, own_logic, without, steps), certificate["bound"]
        require(type(bound) is int and bound >= 0, "its bound is no whole number")
        form = certificate.get("form")
        counts = (
            check_list(world, certificate) if form is None else check_shortest(world, form, bound)
        )
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise InvalidError(f"it is truncated or malformed ({error})") from None
    except RecursionError:
        raise InvalidError("it is malformed: it is nested too deeply") from None
    except MemoryError:
        raise TooLargeError from None
    given = (domain is not None, logic is not None)
    return Confirmation(own_domain, certificate["logic"], without, bound, counts, form, *given)


def opened(text: str | bytes) -> dict[str, Any]:
    certificate: dict[str, Any] = json.loads(text, object_pairs_hook=unique_keys)
    format_, version = certificate["format"], certificate["version"]
    require(format_ == FORMAT and type(version) is int, "it is not a refasp certificate")
    require(version in (1, VERSION), "its version is unknown")
    require(certificate["sha256"] == digest(certificate), "it was altered: the checksum is wrong")
    # A key that is not checked could pass for part of what is confirmed.
    keys = {"format", "version", "sha256", "domain", "vocabulary", "bound"}
    if version == 1:
        keys |= {"counts", "classes", "nodes"}
    elif "form" in certificate:
        keys |= {"logic", "form"}
    else:
        keys |= {"logic", "counts", "classes", "kinds", "nodes"}
    require(certificate.keys() == keys, f"its keys are not those of version {version}")
    return as_version_2(certificate) if version == 1 else certificate


def digest(certificate: dict[str, Any]) -> str:
    """This notices accidents. It proves nothing, since a forger can compute it too."""
    content = {key: value for key, value in certificate.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def left_out(vocabulary: Any, domain: Domain, logic: Logic) -> list[str]:
    removable = {"equal", *(name for _, name in chain(logic.operators, logic.marks))}
    without = sorted(removable.intersection(vocabulary["without"]))
    words = {
        "properties": sorted(map(list, domain.properties)),
        "relations": sorted(domain.relations),
    }
    require(vocabulary == words | {"without": without}, "the vocabulary is not the domain's")
    return without


def check_list(world: World, certificate: dict[str, Any]) -> list[int]:
    claimed, bound = certificate["counts"], certificate["bound"]
    require(len(claimed) == bound, "it lacks a count for each complexity")
    forest = Forest(world, certificate)
    forest.check()
    packed, census, counts = forest.count(), Census(world), []
    for n in range(1, bound + 1):
        counts.append(census.referring(n))
        require(claimed[str(n)] == str(counts[-1]), f"complexity {n} has {counts[-1]} forms")
        require(packed[n] == counts[-1], f"complexity {n} lacks forms")
    return counts


def check_shortest(world: World, form: list[Any], bound: int) -> list[int]:
    complexity, value = evaluated(world, form, world.root)
    require(complexity == bound, f"the form has complexity {complexity}")
    require(world.goal.admits(value), "the form does not refer")
    census = Census(world)
    for n in range(1, bound):
        require(census.referring(n) == 0, f"a form of complexity {n} refers")
    return [0] * (bound - 1)


def evaluated(world: World, tree: list[Any], sort: str) -> tuple[int, int]:
    """The complexity and the value of a tree, which must be canonical and felicitous."""
    name, label, children = parts_of(tree)
    require((sort, name) in world.operators, f"the sort {sort} has no operator {name}")
    declared = world.operators[sort, name]
    require(label in world.labels(declared), f"{name} has a label outside the vocabulary")
    if declared.shape in VARIADIC:
        return evaluated_variadic(world, declared, children)
    require(len(children) == len(declared.arguments), f"{name} has the wrong number of children")
    below = [evaluated(world, *pair) for pair in zip(children, declared.child_sorts, strict=True)]
    value = world.result(declared, label, tuple(value for _, value in below))
    if value is None:
        raise InvalidError(f"the condition of {name} fails")
    return declared.cost + sum(complexity for complexity, _ in below), value


def evaluated_variadic(world: World, declared: Declaration, children: list[Any]) -> tuple[int, int]:
    name = declared.name
    marks = [child for child in children if (name, child[0]) in world.marks]
    is_flat = all(child[0] != name for child in children)
    require(len(children) >= 2 and len(marks) <= 1 and is_flat, f"{name} has the wrong children")
    below = [evaluated(world, x, declared.child_sorts[0]) for x in children if x not in marks]
    combine = operator.and_ if declared.shape == "intersection" else operator.or_
    value = reduce(combine, (value for _, value in below))
    complexity = declared.cost_per_node + declared.cost_per_child * len(children)
    for mark_name, label, others in map(parts_of, marks):
        mark = world.marks[name, mark_name]
        require(label in world.labels(mark) and not others, f"{mark_name} is malformed")
        require(world.result(mark, label, (value,)) == value, f"the condition of {mark_name} fails")
        complexity += mark.cost
    return complexity + sum(complexity for complexity, _ in below), value


def parts_of(tree: list[Any]) -> tuple[str, Label, list[Any]]:
    """The name, the label and the children of [name, labels…, children…]."""
    label = tuple(part for part in tree[1:] if type(part) in (str, int))
    children = tree[1 + len(label) :]
    require(all(isinstance(each, list) for each in [tree, *children]), "the form is malformed")
    return tree[0], label, children


# ---- Version 1 was always about this logic, and had these kinds ----

GENX = """\
sort p, e, landmark.
root e.

op object : p = { x | true }.
op is[P: property] : p = P.
op not(A: p) : p = { x | ~A(x) }.
op and(p...) : p = intersection.
op or(p...) : p = union.
op rel[R: relation | equal](A: landmark) : p = { x | exists y: R(x,y) & A(y) }.
mark card[N: 1..size](A: and) if #A = N.
op the(A: p) : e, landmark = A if #A > 0.
op every(A: p) : e, landmark = A if #A > 0.
op a(A: p) : e = A if #A = 1.
op a(A: p) : landmark = A if #A > 0.
op union(e...) : e = union.
op union(landmark...) : landmark = union.
op minus(A: e, B: e) : e, landmark = { x | A(x) & ~B(x) }.
"""


def as_version_2(certificate: dict[str, Any]) -> dict[str, Any]:
    """The result is checked in full, so nothing here needs to be trusted but the logic's text."""
    kinds = {sort: ["sort", [sort], ""] for sort in ("p", "e", "landmark")}
    for kind, sorts in {"plain": ["p"], "term": ["e", "landmark"], "some": ["landmark"]}.items():
        kinds[kind] = ["ordered", sorts, ""]
    variadic = [("and", "p", "and"), ("or", "p", "or"), ("union", "e", "union")]
    for kind, sort, name in [*variadic, ("loose", "landmark", "union")]:
        kinds[kind] = ["unordered", [sort], name]
        kinds |= {f"{role}({kind})": [role, [sort], name] for role in ("item", "items", "bag")}
    for *_, edges in certificate["nodes"]:
        for edge in edges:
            if edge[0] == "and" and edge[1]:
                edge[0] = "card"
    return certificate | {"logic": GENX, "kinds": kinds}


# ======== 7. The command ========

MOST_NAMES_SHOWN = 40


def check(text: str | bytes, domain: Domain | None = None, logic: Logic | None = None) -> str:
    """What the certificate proves, in words. Raises InvalidError if it does not."""
    return described(confirm(text, domain, logic))


def described(proved: Confirmation) -> str:
    domain, less = proved.domain, f" without {', '.join(proved.without)}" if proved.without else ""
    if proved.form is None:
        claim = (
            f"{sum(proved.counts):,} forms, and no others, refer up to complexity {proved.bound}"
        )
    else:
        form = json.dumps(proved.form, ensure_ascii=False)
        claim = f"{form} refers at complexity {proved.bound}, and nothing simpler does"
    among = f"among {len(domain.objects):,} object{'' if len(domain.objects) == 1 else 's'}"
    if unlabelled := set(domain.objects) - domain.target - domain.distractors:
        among += f", with {braces(unlabelled)} unlabelled"
    is_genx = Parser(proved.logic).logic().meaning() == Parser(GENX).logic().meaning()
    lines = [
        claim + less,
        f"target: {braces(domain.target)}, {among}",
        f"domain: {provenance(proved.is_own_domain)}",
        f"logic:  {'genx, ' if is_genx else ''}{provenance(proved.is_own_logic)}",
        *(f"    {line}" for line in proved.logic.split("\n") if line),
    ]
    return "\n".join(map(visible, lines))


def provenance(is_own: bool) -> str:
    return "the same as yours" if is_own else "as the certificate states it; not held against yours"


def braces(names: Collection[str]) -> str:
    first = sorted(names)[:MOST_NAMES_SHOWN]
    shown = [x if re.fullmatch(r"\w+", x) else json.dumps(x, ensure_ascii=False) for x in first]
    if len(names) > len(first):
        shown.append(f"and {len(names) - len(first):,} more")
    return "{" + ", ".join(shown) + "}"


def visible(line: str) -> str:
    """A certificate's text must not move the cursor, or begin a line of its own."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


def outcome(arguments: argparse.Namespace) -> tuple[int, str]:
    """The status, and what to say."""
    domain = logic = None
    try:
        text = Path(path := arguments.certificate).read_bytes()
        if (path := arguments.domain) is not None:
            domain = read_domain(domain_document(Path(path).read_bytes()))
        for path in arguments.logic:
            logic = Parser(Path(path).read_text("utf-8")).logic()
    except (InvalidError, OSError, RecursionError, ValueError) as error:
        return 2, visible(f"error: cannot read {path}: {error}")
    try:
        return 0, f"confirmed: {check(text, domain, logic)}"
    except InvalidError as reason:
        return 1, visible(f"rejected: {reason}")
    except TooLargeError:
        return 3, "error: the certificate is too large to check"


def main() -> int:
    # Status 0 means "confirmed", so there is no --help to give it.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("certificate", metavar="CERTIFICATE")
    parser.add_argument("domain", metavar="DOMAIN.json", nargs="?")
    parser.add_argument("--logic", metavar="FILE", action="append", default=[])
    arguments = parser.parse_intermixed_args()
    if len(arguments.logic) > 1:
        parser.error("--logic is given twice")
    status, message = outcome(arguments)
    if status == 0:
        try:
            write(1, message)
            return 0
        except OSError as error:
            status, message = 2, f"error: cannot write the confirmation: {error.strerror}"
    with suppress(OSError):
        write(2, message)
    return status


def write(descriptor: int, message: str) -> None:
    """Unlike `print`, this fails at once if the stream is closed or full."""
    with open(descriptor, "w", errors="backslashreplace", closefd=False) as stream:
        stream.write(message + "\n")


if __name__ == "__main__":
    sys.exit(main())
