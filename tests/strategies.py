"""Random domains and forms for hypothesis."""

from hypothesis import strategies as st

import naive
from refasp.core.logic.default import GENX
from refasp.core.logic.vocabulary import removable

PROPERTIES = [("color", "red"), ("color", "blue"), ("shape", "cube")]
RELATIONS = ["on", "near"]

withouts = st.one_of(
    st.just(frozenset()), st.frozensets(st.sampled_from(removable(GENX)), max_size=4)
)


@st.composite
def documents(draw, most_objects=4):
    """A domain with twins, several values, relations and unused words, often enough."""
    names = [f"o{n}" for n in range(draw(st.integers(1, most_objects)))]
    objects = {}
    for name in names:
        objects[name] = {}
        for attribute, value in sorted(draw(st.sets(st.sampled_from(PROPERTIES)))):
            objects[name].setdefault(attribute, []).append(value)
    pairs = st.lists(st.tuples(st.sampled_from(names), st.sampled_from(names)), max_size=4)
    document = {
        "objects": objects,
        "relations": draw(st.dictionaries(st.sampled_from(RELATIONS), pairs)),
        "values": draw(st.sampled_from([{}, {}, {"color": "purple"}])),
        "target": sorted(draw(st.sets(st.sampled_from(names), min_size=1))),
    }
    # Most random targets cannot be named, so often aim at the value of some form.
    if draw(st.booleans()):
        value = naive.value(naive.from_tree(draw(trees())), naive.Scene(document))
        document["target"] = sorted(value) or document["target"]
    return document


def trees(properties=None, relations=None, number=False, depth=3):
    """Well-typed trees of sets, as nested lists. They need not be canonical or felicitous."""
    if properties is None:
        properties = st.sampled_from(PROPERTIES)
    if relations is None:
        relations = st.sampled_from(RELATIONS)
    leaves = st.one_of(
        properties.map(lambda key: ["is", *key]),
        properties.map(lambda key: ["is", *key]),
        st.sampled_from([["object"], ["card", 1], ["card", 2]]),
    )
    numbers = st.lists(st.sampled_from([["sg"], ["plu"]]), max_size=int(number))

    def several(op, children):
        return st.lists(children, min_size=2, max_size=3).map(lambda parts: [op, *parts])

    def determined(predicates):
        return st.tuples(st.sampled_from(["the", "every", "a"]), predicates).map(list)

    predicates, sets = leaves, determined(leaves)
    for _ in range(depth):
        predicates, sets = (
            st.one_of(
                leaves,
                st.tuples(st.just("not"), predicates).map(list),
                st.builds(list.__add__, several("and", predicates), numbers),
                several("or", predicates),
                st.tuples(st.just("rel"), relations | st.just("equal"), sets).map(list),
            ),
            st.one_of(
                determined(predicates),
                several("union", sets),
                st.tuples(st.just("minus"), sets, sets).map(list),
            ),
        )
    return sets


awkward_names = st.one_of(
    st.text(max_size=4),
    st.text("\"\\\n\r\t '%$:()[]<>.,-λι𝒜∧é\u0301\u2028x1", max_size=4),
    st.sampled_from(
        [
            *("the", "The", "a", "A", "every", "Every", "object", "card", "cardinality_2", "sg"),
            *("plu", "not", "neg", "is", "rel", "and", "or", "union", "minus", "misc", "lambda"),
            *("x", "y", "e", "i", "m", "cardinality", "chars", "007", "-3", "1.5", "4294967297"),
        ]
    ),
)
