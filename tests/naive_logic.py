"""A naive oracle for any logic: generate every canonical form, and keep those that refer.

It follows the definitions word for word, and takes from the package only the plain syntax tree
of a logic. A domain is a JSON document. A tree is `(name, *labels, *children)`, in which
unordered children are sorted by their `repr`. A value is a set of points: names of objects, pairs
of them, or names of scenes. The one scene of a domain is named by the empty string.
"""

import itertools
import json
import math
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
SCENE = "the scene"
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


def full_name(scene, name):
    if isinstance(name, list | tuple):
        return tuple(full_name(scene, each) for each in name)
    return f"{scene}/{name}" if scene else name


def as_point(scene, objects):
    return objects if len(objects) == 2 else objects[0] if objects else scene


class World:
    """A domain, and what is true in it. Its target is of points of this arity."""

    def __init__(self, document, arity=1):
        self.scenes, self.relations, self.ternaries, self.properties = {}, {}, {}, {}
        self.target, self.distractors = frozenset(), frozenset()
        for attribute, values in document.get("values", {}).items():
            for value in names(values):
                self.properties[attribute, value] = set()
        for scene, content in document.get("scenes", {"": document}).items():
            self.add_scene(scene, content)
            self.add_labels(scene, content, arity)
        self.objects = frozenset().union(*self.scenes.values())
        self.measures = {}
        for attribute in {attribute for attribute, _ in self.properties}:
            values = self.values_of(attribute)
            pairs = [(x, value) for value in values for x in self.properties[attribute, value]]
            if all(map(NUMERAL.fullmatch, values)) and len(dict(pairs)) == len(pairs):
                self.measures[attribute] = {x: Fraction(value) for x, value in pairs}

    def add_scene(self, scene, content):
        self.scenes[scene] = frozenset(full_name(scene, name) for name in content["objects"])
        for name, rows in content.get("relations", {}).items():
            kind = self.ternaries if rows and len(rows[0]) == 3 else self.relations
            kind.setdefault(name, set()).update(full_name(scene, row) for row in rows)
        for attribute, values in content.get("values", {}).items():
            for value in names(values):
                self.properties.setdefault((attribute, value), set())
        for name, attributes in content["objects"].items():
            for attribute, values in attributes.items():
                for value in names(values):
                    holders = self.properties.setdefault((attribute, value), set())
                    holders.add(full_name(scene, name))

    def add_labels(self, scene, content, arity):
        def listed(points):
            return {full_name(scene, x) for x in (points if arity == 2 else names(points))}

        target, distractors = content.get("target"), content.get("distractors")
        if target is None and scene:
            return
        inside = ({scene} if target else set()) if arity == 0 else listed(target or [])
        self.target |= inside
        self.distractors |= (
            self.points(scene, arity) - inside if distractors is None else listed(distractors)
        )

    def points(self, scene, arity):
        objects = self.scenes[scene]
        return [{scene}, objects, set(itertools.product(objects, objects))][arity]

    def values_of(self, attribute):
        return [value for key, value in self.properties if key == attribute]

    def fits(self, value):
        return self.target <= value and not value & self.distractors

    def value(self, comprehension, scope):
        return frozenset().union(*(self.members(comprehension, x) for x in self.within(scope)))

    def is_met(self, condition, scope):
        return all(self.holds(condition, each) for each in self.within(scope))

    def within(self, scope):
        """The scope in each scene. An object parameter is a function of the scene."""
        for scene in self.scenes:
            local = {key: x(scene) if callable(x) else x for key, x in scope.items()}
            yield local | {SCENE: scene}

    def members(self, comprehension, scope):
        variables = comprehension.variables
        return frozenset(
            as_point(scope[SCENE], objects)
            for objects in itertools.product(self.scenes[scope[SCENE]], repeat=len(variables))
            if self.holds(comprehension.body, scope | dict(zip(variables, objects, strict=True)))
        )

    def is_reached(self, closure, scope):
        step = closure.step
        source, end = step.terms if isinstance(step, syntax.Member) else (step.source, step.end)
        pairs = scope[step.name] if isinstance(step, syntax.Member) else self.pairs(step, scope)
        paths = set(pairs)
        for _ in self.objects:
            paths |= {(x, z) for x, y in paths for w, z in pairs if y == w}
        is_still = closure.is_reflexive and scope[source] == scope[end]
        return is_still or (scope[source], scope[end]) in paths

    def pairs(self, atom, scope):
        named = self.relations if isinstance(atom.relation, syntax.Word) else scope
        return named.get(atom.relation.name, ())

    def agrees(self, atom, scope):
        word = atom.attribute
        name = word.name if isinstance(word, syntax.Word) else scope[word.name]
        exact = Fraction if name in self.measures else str
        first, second = (
            {exact(x) for x in self.values_of(name) if scope[term] in self.properties[name, x]}
            for term in (atom.left, atom.right)
        )
        return bool(first & second if atom.sign == "=" else first and second and not first & second)

    def holds(self, formula, scope):  # noqa: C901
        match formula:
            case syntax.Truth(value):
                return value
            case syntax.Member(name, terms):
                return as_point(scope[SCENE], tuple(scope[x] for x in terms)) in scope[name]
            case syntax.HasProperty(None, value, term):
                return any(
                    scope[term] in x for key, x in self.properties.items() if key[1] == value
                )
            case syntax.HasProperty(attribute, value, term):
                return scope[term] in self.properties.get((attribute, value), ())
            case syntax.Related(_, source, end):
                return (scope[source], scope[end]) in self.pairs(formula, scope)
            case syntax.Ternary(relation, terms):
                named = self.ternaries if isinstance(relation, syntax.Word) else scope
                return tuple(scope[term] for term in terms) in named.get(relation.name, ())
            case syntax.Closure():
                return self.is_reached(formula, scope)
            case syntax.Agreement():
                return self.agrees(formula, scope)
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
                cases = (self.holds(body, scope | {variable: x}) for x in self.scenes[scope[SCENE]])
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
                return len(self.scenes[scope[SCENE]])
            case syntax.Count(counted):
                return len(self.members(counted, scope))
            case syntax.Measure(syntax.Word(name), term):
                return self.measures.get(name, {}).get(scope[term])
            case syntax.Measure(syntax.Reference(name), term):
                return self.measures[scope[name]].get(scope[term])
            case syntax.Arithmetic(sign, left, right):
                a, b = self.number(left, scope), self.number(right, scope)
                return None if a is None or b is None else ARITHMETIC[sign](a, b)
            case syntax.Remainder(dividend, modulus):
                a, n = self.number(dividend, scope), self.number(modulus, scope)
                return None if a is None else a - n * math.floor(Fraction(a) / n)
        raise AssertionError(number)


class Oracle:
    """`forms(sort, n)` is {tree: value} for the felicitous forms of exactly that complexity."""

    def __init__(self, logic, document, without=(), budget=None):
        self.logic = logic
        self.world = World(document, logic.arities[logic.root])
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
                if self.world.is_met(declared.condition, scope):
                    value = self.world.value(declared.value, scope)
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
            and (each.host, each.arity) == (declared.name, declared.arity)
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
            if self.world.is_met(mark.condition, scope | {mark.argument: value}):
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
                local = ({x.split("/")[-1] for x in each} for each in world.scenes.values())
                common = set.intersection(*local)
                return [((x,), lambda scene, x=x: full_name(scene, x)) for x in common]
            case "ternary":
                return [((name,), triples) for name, triples in world.ternaries.items()]
            case "attribute":
                return [((name,), name) for name in {key[0] for key in world.properties}]
            case "integer":
                size = max(map(len, world.scenes.values()))
                high = size if parameter.high is None else parameter.high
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
