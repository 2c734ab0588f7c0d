"""For each construct of logic files, a small problem whose Z changes if it is misread.

The target is the value that the oracle gives to a form headed by the operator `f`, and nothing
is unlabelled. So whichever reading gets that value wrong at any point loses a form.
"""

from functools import cache
from typing import NamedTuple

from naive_logic import Oracle
from random_logics import quietly_loaded

FIRST = {
    "objects": {
        "a": {"hue": ["red", "tan"], "height": "0.3"},
        "b": {"hue": "tan", "height": "0.1"},
        "c": {"hue": "grey", "height": "0.30"},
        "d": {},
    },
    "relations": {
        "on": [["a", "b"], ["b", "c"], ["c", "d"], ["d", "c"]],
        "amid": [["b", "a", "c"], ["d", "d", "a"]],
    },
}
SECOND = {
    "objects": {"e": {"hue": "grey", "height": "2"}, "a": {"hue": "tan"}, "f": {"hue": "red"}},
    "relations": {"on": [["e", "e"], ["e", "a"]]},
}
SCENES = {"s": FIRST, "t": SECOND, "u": {"objects": {"a": {"hue": "red"}}}}

_LEAVES = """sort s: truth. sort c. sort r: pairs.
    op is[P: category] : c = P.
    op base[R: relation | converse] : r = R.
    op crowded : s = { size > 1 }."""
# The rest of the declaration of `f`.
CONSTRUCTS = {
    "connectives": ": r = { x, y | (on(x,y) | x = y -> hue:tan(x)) <-> ~on(y,x) & hue:red(y) }",
    "quantifiers": "(A: c) : c = { x | (exists y: on(x,y) & A(y)) | forall y: ~on(y,x) }",
    "parameters": "[R: relation | converse, O: object] : c = { x | R(x,O) | x = O }",
    "property": "[P: property] : c = { x | exists y: on(y,x) & P(y) }",
    "numbers": ": r = { x, y | height(x) + 0.1 < 2 * height(y) | height(y) - height(x) >= 1.7 }",
    "counts": "(A: c) : c = { x | #{ y | y != x & A(y) } > #A - 1 & size <= 3 }",
    "counts of other sets": "[P: category](A: c) : c = { x | #P + #{ y | A(x) } = #A }",
    "closure": ": r = { x, y | on+(x,y) }",
    "reflexive closure": ": r = { x, y | on*(x,y) }",
    "closure of an argument": "(A: r) : r = { x, y | A+(y,x) }",
    "agreement": "[D: attribute] : r = { x, y | D(x) = D(y) }",
    "disagreement": ": r = { x, y | hue(x) != hue(y) }",
    "agreement in a measure": ": r = { x, y | height(x) = height(y) }",
    "ternary": "[T: ternary] : r = { x, y | exists z: T(x,y,z) }",
    "ternary word": ": r = { x, y | exists z: amid(z,x,y) }",
    "remainder": ": c = { x | #{ y | on(y,x) } - size mod 3 = 1 }",
    "remainder of a fraction": ": c = { x | 3 * height(x) - 1 mod 2 < 1.5 }",
    "bare value": ": c = { x | red(x) | exists y: on(y,x) & red(y) }",
    "pairs": "(A: r, B: c) : r = { x, y | exists z: A(x,z) & A(z,y) & ~B(y) }",
    "composition of words": ": r = { x, y | exists z: on(x,z) & on(z,y) }",
    "attribute as a number": ": c = { x | hue(x) > 0 | height(x) > 0.2 }",
    "count of pairs": "(A: r) : s = { #A = 2 * #{ x, y | A(y,x) & x != y } }",
    "truth": "(A: s, B: c) : c = { x | A & ~B(x) }",
    "sentence": "(A: c) : s = { exists x: A(x) & exists y: on(x,y) }",
    "condition": "(A: c) : c = A. op g(A: c) : c = A if #A > 0. op h(A: c) : c = A if #A < size",
}


class Example(NamedTuple):
    text: str
    logic: object
    document: dict
    counts: list


@cache
def example(construct):
    declaration = CONSTRUCTS[construct]
    root = declaration.partition(" = ")[0][-1]
    text = f"{_LEAVES} root {root}. op f{declaration}."
    logic = quietly_loaded(text)
    bound = 1 + len(next(x for x in logic.declarations if x.name == "f").arguments)
    forms = Oracle(logic, {"scenes": SCENES}).forms(root, bound)
    value = forms[max((tree for tree in forms if tree[0] == "f"), key=repr)]
    document = {"scenes": {x: _labelled(x, value, logic.arities[root]) for x in SCENES}}
    oracle = Oracle(logic, document)
    return Example(text, logic, document, [len(oracle.referring(n + 1)) for n in range(bound)])


def _labelled(scene, value, arity):
    points = [[point] if isinstance(point, str) else point for point in sorted(value)]
    own = [[name[2:] for name in names] for names in points if names[0][0] == scene]
    target = own if arity == 2 else [name for (name,) in own]
    return SCENES[scene] | {"target": target if arity else scene in value}
