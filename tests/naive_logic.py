"""A naive oracle for any logic: generate every canonical form, and keep those that refer.

It follows the definitions word for word, and takes from the package only the plain syntax tree
of a logic. A domain is a JSON document. A tree is `(name, *labels, *children)`, in which
unordered children are sorted by their `repr`.
"""

import itertools
import json
import operator
import re
from collections import Counter
from fractions import Fraction

from refasp.core.logic import syntax

NUMERAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
COMPARISONS = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class TooManyFormsError(Exception):
    """The oracle has tried more nodes than its budget allows."""


def referring(logic, document, bound, without=()):
    """Z_1 … Z_bound, as {n: set of trees}."""
    oracle = Oracle(logic, document, without)
    return {n: oracle.referring(n) for n in range(1, bound + 1)}


def shortest(logic, document, bound, without=()):
    """{value: (least complexity, number of forms that have it)}, for the root sort."""
    oracle = Oracle(logic, document, without)
    found = {}
    for n in range(1, bound + 1):
        for value, count in Counter(oracle.forms(logic.root, n).values()).items():
            found.setdefault(value, (n, count))
    return found


def from_tree(logic, tree, sort=None):
    """A canonical JSON tree of the product, as the oracle writes it. Nothing is flattened."""
    name, *rest = tree
    labels = [part for part in rest if not isinstance(part, list | tuple)]
    children = [part for part in rest if isinstance(part, list | tuple)]
    if not children:
        return (name, *labels)
    (declared,) = (each for each in operators(logic, sort or logic.root) if each.name == name)
    if isinstance(declared, syntax.Variadic):
        sorts = [declared.child_sort] * len(children)
    else:
        sorts = [argument.sort for argument in declared.arguments]
    children = [from_tree(logic, *pair) for pair in zip(children, sorts, strict=True)]
    if isinstance(declared, syntax.Variadic) or declared.is_commutative:
        children.sort(key=repr)
    return (name, *labels, *children)


def operators(logic, sort):
    return [
        each
        for each in logic.declarations
        if not isinstance(each, syntax.Mark) and sort in each.sorts
    ]


def names(value):
    values = value if isinstance(value, list | tuple) else [value]
    given = [each for each in values if each is not None]
    return [each if isinstance(each, str) else json.dumps(each) for each in given]


class World:
    """A domain, and what is true in it."""

    def __init__(self, document):
        self.objects = frozenset(document["objects"])
        self.target = frozenset(names(document.get("target")))
        self.distractors = self.objects - self.target
        if document.get("distractors") is not None:
            self.distractors = frozenset(names(document["distractors"]))
        self.relations = {
            name: {tuple(pair) for pair in pairs}
            for name, pairs in document.get("relations", {}).items()
        }
        self.properties = {}
        for attribute, values in document.get("values", {}).items():
            for value in names(values):
                self.properties[attribute, value] = set()
        for name, attributes in document["objects"].items():
            for attribute, values in attributes.items():
                for value in names(values):
                    self.properties.setdefault((attribute, value), set()).add(name)
        self.measures = {}
        for attribute in {attribute for attribute, _ in self.properties}:
            values = self.values_of(attribute)
            pairs = [(x, value) for value in values for x in self.properties[attribute, value]]
            if all(map(NUMERAL.fullmatch, values)) and len(dict(pairs)) == len(pairs):
                self.measures[attribute] = {x: Fraction(value) for x, value in pairs}

    def values_of(self, attribute):
        return [value for key, value in self.properties if key == attribute]

    def fits(self, value):
        return self.target <= value and not value & self.distractors

    def members(self, comprehension, scope):
        return frozenset(
            x
            for x in self.objects
            if self.holds(comprehension.body, scope | {comprehension.variable: x})
        )

    def holds(self, formula, scope):
        match formula:
            case syntax.Truth(value):
                return value
            case syntax.Member(name, (term,)):
                return scope[term] in scope[name]
            case syntax.HasProperty(attribute, value, term):
                return scope[term] in self.properties.get((attribute, value), ())
            case syntax.Related(relation, source, end):
                named = self.relations if isinstance(relation, syntax.Word) else scope
                return (scope[source], scope[end]) in named.get(relation.name, ())
            case syntax.Same(left, right):
                return scope[left] == scope[right]
            case syntax.Comparison(sign, left, right):
                a, b = self.number(left, scope), self.number(right, scope)
                return a is not None and b is not None and COMPARISONS[sign](a, b)
            case syntax.Not(operand):
                return not self.holds(operand, scope)
            case syntax.Connective(sign, left, right):
                a, b = self.holds(left, scope), self.holds(right, scope)
                return {"&": a and b, "|": a or b, "->": not a or b, "<->": a == b}[sign]
            case syntax.Quantified(quantifier, variable, body):
                cases = (self.holds(body, scope | {variable: x}) for x in self.objects)
                return {"exists": any, "forall": all}[quantifier](cases)
        raise AssertionError(formula)

    def number(self, number, scope):
        """None if an object in it lacks the measure."""
        match number:
            case syntax.Numeral(text):
                return Fraction(text)
            case syntax.Reference(name):
                return scope[name]
            case syntax.Size():
                return len(self.objects)
            case syntax.Count(counted):
                return len(self.members(counted, scope))
            case syntax.Measure(syntax.Word(name), term):
                return self.measures.get(name, {}).get(scope[term])
            case syntax.Measure(syntax.Reference(name), term):
                return self.measures[scope[name]].get(scope[term])
            case syntax.Arithmetic(sign, left, right):
                a, b = self.number(left, scope), self.number(right, scope)
                return None if a is None or b is None else ARITHMETIC[sign](a, b)
        raise AssertionError(number)


class Oracle:
    """`forms(sort, n)` is {tree: value} for the felicitous forms of exactly that complexity."""

    def __init__(self, logic, document, without=(), budget=None):
        self.logic = logic
        self.world = World(document)
        self.without = set(without)
        self.budget = budget
        self.tried = 0
        self.known = {}

    def referring(self, n):
        forms = self.forms(self.logic.root, n)
        return {tree for tree, value in forms.items() if self.world.fits(value)}

    def forms(self, sort, n):
        if (sort, n) not in self.known:
            found = {}
            for each in operators(self.logic, sort):
                if each.name not in self.without:
                    build = self.variadic if isinstance(each, syntax.Variadic) else self.fixed
                    found.update(build(each, n))
            self.known[sort, n] = found
        return self.known[sort, n]

    def fixed(self, declared, n):
        sorts = [argument.sort for argument in declared.arguments]
        for children in self.sequences(sorts, n - declared.cost):
            trees = [tree for tree, _ in children]
            if declared.is_commutative:
                trees.sort(key=repr)
            for labels, scope in self.labellings(declared.parameters, {}):
                self.spend()
                for argument, (_, value) in zip(declared.arguments, children, strict=True):
                    scope[argument.name] = value
                if self.world.holds(declared.condition, scope):
                    value = self.world.members(declared.value, scope)
                    yield (declared.name, *labels, *trees), value

    def sequences(self, sorts, total):
        """A form of each sort, in every way in which their complexities have this sum."""
        if not sorts:
            if total == 0:
                yield ()
            return
        for first in range(1, total - len(sorts) + 2):
            for rest in self.sequences(sorts[1:], total - first):
                for form in self.forms(sorts[0], first).items():
                    yield (form, *rest)

    def variadic(self, declared, n):
        marks = [
            each
            for each in self.logic.declarations
            if isinstance(each, syntax.Mark)
            and each.host == declared.name
            and each.name not in self.without
        ]
        combine = {"intersection": frozenset.intersection, "union": frozenset.union}
        for number in range(2, n + 1):
            total = n - declared.cost * (number - 1 if declared.is_cost_each else 1)
            for mark in [None, *marks]:
                size, rest = (number - 1, total - mark.cost) if mark else (number, total)
                for children in self.multisets(declared, size, rest, 1):
                    self.spend()
                    trees = [tree for tree, _ in children]
                    value = combine[declared.operation](*(value for _, value in children))
                    for extra in self.marked(mark, value) if mark else [[]]:
                        yield (declared.name, *sorted(trees + extra, key=repr)), value

    def marked(self, mark, value):
        for labels, scope in self.labellings(mark.parameters, {}):
            self.spend()
            if self.world.holds(mark.condition, scope | {mark.argument: value}):
                yield [(mark.name, *labels)]

    def multisets(self, declared, size, total, least):
        """So many children, of complexity `least` or more, whose complexities have this sum."""
        if size == 0:
            if total == 0:
                yield ()
            return
        if size * least > total:
            return
        for count in range(size + 1):
            for rest in self.multisets(declared, size - count, total - count * least, least + 1):
                forms = self.forms(declared.child_sort, least).items() if count else ()
                allowed = [form for form in forms if form[0][0] != declared.name]
                for some in itertools.combinations_with_replacement(allowed, count):
                    yield some + rest

    def labellings(self, parameters, scope):
        """Each choice of labels, with what the parameters then stand for."""
        if not parameters:
            yield (), dict(scope)
            return
        first, *others = parameters
        for label, meaning in self.choices(first, scope):
            for labels, whole in self.labellings(others, scope | {first.name: meaning}):
                yield label + labels, whole

    def choices(self, parameter, scope):
        world = self.world
        match parameter.kind:
            case "property":
                return list(world.properties.items())
            case "category":
                properties = world.properties.items()
                return [(key, value) for key, value in properties if key[0] not in world.measures]
            case "relation":
                return [((name,), pairs) for name, pairs in self.relations(parameter).items()]
            case "measure":
                return [((name,), name) for name in world.measures]
            case "level":
                values = world.values_of(scope[parameter.measure])
                return [((value,), Fraction(value)) for value in values]
            case "object":
                return [((name,), name) for name in world.objects]
            case "integer":
                high = len(world.objects) if parameter.high is None else parameter.high
                return [((n,), n) for n in range(parameter.low, high + 1)]
        raise AssertionError(parameter)

    def relations(self, parameter):
        found = dict(self.world.relations)
        if parameter.with_converse:
            for name, pairs in self.world.relations.items():
                found["^" + name] = {(y, x) for x, y in pairs}
        if parameter.with_equal and "equal" not in self.without:
            found["equal"] = {(x, x) for x in self.world.objects}
        return found

    def spend(self):
        self.tried += 1
        if self.budget is not None and self.tried > self.budget:
            raise TooManyFormsError
