"""The probabilities of the manual, word for word: every form is listed, in exact fractions."""

from collections import defaultdict
from fractions import Fraction
from math import prod

from naive_logic import Oracle, operators
from refasp.core.logic import syntax


def prior(logic, document, bound):
    """{tree: (value, probability)}, and the world that they are about."""
    oracle = Oracle(logic, document)
    is_weighted = any(each.weight for each in logic.declarations)
    weights = {}
    for n in range(1, bound + 1):
        forms = oracle.forms(logic.root, n)
        for tree, value in forms.items():
            even = Fraction(1, 2**n * len(forms))
            weights[tree] = value, weight(logic, tree, logic.root) if is_weighted else even
    total = sum(each for _, each in weights.values())
    return {tree: (value, each / total) for tree, (value, each) in weights.items()}, oracle.world


def weight(logic, tree, sort, host=None):
    marks = [x for x in logic.declarations if isinstance(x, syntax.Mark) and x.host == host]
    declared = next(each for each in [*operators(logic, sort), *marks] if each.name == tree[0])
    children = [part for part in tree if isinstance(part, tuple)]
    own = Fraction(declared.weight.numeral) if declared.weight else Fraction(1)
    if isinstance(declared, syntax.Variadic):
        own **= len(children) - 1 if declared.weight and declared.weight.is_each else 1
        return own * prod(weight(logic, x, declared.child_sort, declared.name) for x in children)
    arguments = getattr(declared, "arguments", ())
    return own * prod(weight(logic, x, y.sort) for x, y in zip(children, arguments, strict=True))


def posterior(forms, target, distractors, noise):
    """{value: probability}, and the evidence."""
    joint = defaultdict(Fraction)
    for value, chance in forms.values():
        joint[value] += chance
    for value in joint:
        errors = len(target - value) + len(distractors & value)
        joint[value] *= noise**errors * (1 - noise) ** (len(target | distractors) - errors)
    evidence = sum(joint.values())
    return {value: each / evidence for value, each in joint.items() if each}, evidence


def listener(forms, salience, depth, alpha):
    """{tree: {point: probability}}"""
    said = speaker(forms, salience, depth, alpha) if depth else None
    return {
        tree: _normalised({p: salience[p] * (said[p][tree] if said else 1) for p in value})
        for tree, (value, _) in forms.items()
    }


def speaker(forms, salience, depth, alpha):
    """{point: {tree: probability}}"""
    heard = listener(forms, salience, depth - 1, alpha)
    return {
        p: _normalised({z: forms[z][1] * heard[z][p] ** alpha for z in forms if p in heard[z]})
        for p in salience
    }


def _normalised(weights):
    total = sum(weights.values())
    return {key: each / total for key, each in weights.items()}
