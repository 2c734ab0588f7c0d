"""Seeded inclusions between random forms of random logics, in all three modes."""

from itertools import combinations
from random import Random

from random_arities import general_logic
from random_logics import quietly_loaded
from refasp.core.logic.forms import Tree
from refasp.core.logic.signature import Signature, arity_of, child_sorts, parameters_of
from refasp.core.logic.syntax import Mark, Variadic
from refasp.questions.claims.statements import MODES, Inclusion, Side

PROPERTIES = [("color", "red"), ("shape", "cube")]
LABELS = {
    "relation": ["on"], "ternary": ["between"], "attribute": ["color", "height"],
    "measure": ["height"], "level": ["1", "2"], "object": ["o1", "o2"],
}  # fmt: skip


def random_label(rng, declaration):
    for each in parameters_of(declaration):
        if each.kind in ("property", "category"):
            yield from rng.choice(PROPERTIES)
        elif each.kind == "integer":
            yield rng.randint(each.low, each.high or 3)
        else:
            others = ["^on"] * each.with_converse + ["equal"] * each.with_equal
            yield rng.choice(LABELS[each.kind] + others)


def random_tree(rng, logic, sort, depth, parent=None):
    choices = [
        each
        for each in logic.declarations
        if (each.host == parent if isinstance(each, Mark) else sort in each.sorts)
        and each.name != parent
        and (depth > 0 or arity_of(each) == 0)
    ]
    if not choices:
        return None
    chosen = rng.choice(choices)
    host = chosen.name if isinstance(chosen, Variadic) else None
    children = [random_tree(rng, logic, each, depth - 1, host) for each in child_sorts(chosen, 2)]
    label = tuple(random_label(rng, chosen))
    return None if None in children else Tree(chosen.name, tuple(children), label)


def random_claims(seed):
    rng = Random(seed)
    logic = quietly_loaded(general_logic(rng, seed % 3))
    signature = Signature(logic)
    trees = (random_tree(rng, logic, logic.root, rng.randint(1, 3)) for _ in range(30))
    forms = {signature.canonical(x) for x in trees if x and signature.has_sort(x, logic.root)}
    sides = [Side(form, logic, logic.root) for form in sorted(forms)]
    pairs = list(combinations(sides, 2))
    for pair in rng.sample(pairs, min(len(pairs), 6)):
        yield Inclusion(*rng.sample(pair, 2), rng.random() < 0.2, rng.choice(MODES))
