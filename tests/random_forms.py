"""Random forms of any logic, over a domain whose names are hard to print."""

from refasp import list_logics, load_domain, load_logic
from refasp.core.logic.forms import Tree
from refasp.core.logic.signature import Signature, arity_of, child_sorts, parameters_of
from refasp.core.logic.syntax import Mark, Variadic

SHIPPED = list(list_logics())
WORDS = [
    "red", "top", "the", "a", "x", "y", "not", "neg", "and", "op", "is", "m", "4", "-1", "9.5",
    "a.b", "light-blue", "two words", 'say "hi"', "é", "λ", "ιx", "", "\n", "card", "chars", "some",
]  # fmt: skip
AWKWARD = load_domain(
    {
        "objects": {"o": {"k": WORDS, "two words": "red"}},
        "relations": {name: [["o", "o"]] for name in WORDS if name},
        "target": ["o"],
    }
)


def random_label(rng, declaration):
    label = []
    for parameter in parameters_of(declaration):
        if parameter.kind == "integer":
            label.append(rng.randint(parameter.low, parameter.high or 12))
        elif parameter.kind in ("property", "category"):
            label += rng.choice(list(AWKWARD.properties))
        else:
            converse = "^" if parameter.with_converse and rng.random() < 0.4 else ""
            label.append(
                converse + rng.choice([*AWKWARD.relations, *["equal"] * parameter.with_equal])
            )
    return tuple(label)


def random_tree(rng, logic, sort, depth, parent=None):
    """None if the choices lead to no leaf in time."""
    choices = [
        each
        for each in logic.declarations
        if (
            (each.host, each.arity) == (parent, logic.arities[sort])
            if isinstance(each, Mark)
            else sort in each.sorts
        )
        and each.name != parent
        and (depth > 0 or arity_of(each) == 0)
    ]
    if not choices:
        return None
    chosen = rng.choice(choices)
    host = chosen.name if isinstance(chosen, Variadic) else None
    sorts = child_sorts(chosen, rng.randint(2, 3))
    children = [random_tree(rng, logic, each, depth - 1, host) for each in sorts]
    if None in children:
        return None
    return Tree(chosen.name, tuple(children), random_label(rng, chosen))


def random_forms(rng, logic, tries):
    trees = (random_tree(rng, logic, logic.root, rng.randint(1, 5)) for _ in range(tries))
    return [Signature(logic).canonical(tree) for tree in trees if tree]


def extended(statement, base="alc"):
    return load_logic(text=f"extends {base}. {statement}.")
