from contextlib import suppress
from itertools import pairwise, product
from random import Random

import pytest

from naive_logic import Oracle, TooManyFormsError, shortest
from random_arities import general_domain, general_logic
from random_logics import problem, quietly_loaded, random_domain
from refasp import load_domain, load_logic
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes, classes_by_arity

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

# a sees one thing and b two; c is on itself, and d and e are on each other.
SCENE = {
    "objects": {name: {} for name in "abcdepqr"},
    "relations": {"on": ["ap", "bq", "br", "cc", "de", "ed"]},
    "target": ["a"],
}
SCENE["relations"]["on"] = list(map(list, SCENE["relations"]["on"]))


@pytest.mark.parametrize(
    ("logic", "expected"),
    [
        ("boolean", "abcdepqr"),
        ("alc", "ab cde pqr"),
        ("alcq", "a b cde pqr"),
        ("natural", "a b c de p qr"),
    ],
)
def test_classes_follow_the_logic(logic, expected):
    found = classes(Problem(load_domain(SCENE), load_logic(logic)))
    assert found == list(map(set, expected.split()))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_every_value_is_a_union_of_classes(seed):
    logic, random = problem(seed).logic, Random(seed)
    for _ in range(3):
        document = random_domain(random, 6)
        blocks = classes(Problem(load_domain(document, require_target=False), logic))
        for value in shortest(logic, document, min(problem(seed).bound, 3)):
            assert all(block <= value or block.isdisjoint(value) for block in blocks)


def test_a_long_chain_is_all_classes():
    names = [f"o{n}" for n in range(5000)]
    pairs = list(map(list, pairwise(names)))
    document = {
        "objects": {name: {} for name in names},
        "relations": {"r": pairs},
        "target": ["o0"],
    }
    assert len(classes(Problem(load_domain(document), GENX))) == 5000


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_values_of_every_arity_are_unions_of_classes(seed):
    random = Random(seed)
    logic = quietly_loaded(general_logic(random, seed % 3))
    document = with_copies(general_domain(random), random)
    blocks = classes_by_arity(Problem(load_domain(document, require_target=False), logic))
    oracle = Oracle(logic, document, budget=400)
    with suppress(TooManyFormsError):
        for complexity, sort in product(range(1, 5), logic.sorts):
            for value in set(oracle.forms(sort, complexity).values()):
                assert all(x <= value for x in blocks[logic.arities[sort]] if x & value)


def with_copies(document, random):
    """The domain with a shuffled copy of each scene, and one that has lost its relations."""
    scenes = dict(document.get("scenes") or {"s": document})
    for name, scene in list(scenes.items()):
        scenes[f"{name}_shuffled"] = shuffled(scene, random)
        scenes[f"{name}_bare"] = {"objects": scene["objects"]}
    return {
        "scenes": {
            x: {k: v for k, v in each.items() if k != "target"} for x, each in scenes.items()
        }
    }


def shuffled(scene, random):
    names = list(scene["objects"])
    new = dict(zip(names, random.sample(names, len(names)), strict=True))
    relations = scene.get("relations", {})
    return {
        "objects": {new[name]: held for name, held in scene["objects"].items()},
        "relations": {
            r: [[new[x] for x in each] for each in rows] for r, rows in relations.items()
        },
    }


def several(logic, **scenes):
    return Problem(load_domain({"scenes": scenes}, require_target=False), load_logic(text=logic))


def colours(*names):
    return {"objects": {f"o{n}": {"colour": name} for n, name in enumerate(names)}}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [("exists x: P(x)", ["abc", "d"]), ("#P > 1", ["ab", "c", "d"])],
)
def test_scenes_differ_only_in_what_the_logic_can_say(sentence, expected):
    problem = several(
        f"sort s: truth. root s. op says[P: property] : s = {{ {sentence} }}.",
        a=colours("red", "blue"),
        b=colours("blue", "red"),
        c=colours("red", "red", "blue"),
        d=colours("red"),
    )
    assert classes(problem, 0) == list(map(set, expected))


def test_objects_of_unlike_scenes_are_alike_unless_the_logic_looks_around():
    scenes = {"a": colours("red", "blue"), "b": colours("red")}
    assert {"a/o0", "b/o0"} in classes(several("extends alc.", **scenes))
    looking = "extends alc. op among(A: c) : c = { x | exists y: A(y) }."
    assert len(classes(several(looking, **scenes))) == 3


def test_the_digraphs_on_three_objects_come_down_to_their_isomorphism_types():
    pairs, scenes = list(map(list, product("abc", repeat=2))), {}
    for code in range(2**9):
        chosen = [pair for bit, pair in enumerate(pairs) if code >> bit & 1]
        scenes[f"s{code}"] = {"objects": {x: {} for x in "abc"}, "relations": {"r": chosen}}
    problem = several("sort r: pairs. root r. op base[R: relation] : r = R.", **scenes)
    assert len(classes(problem, 0)) == 104  # OEIS A000595


def test_twins_share_their_pairs():
    problem = several("sort r: pairs. root r. op same : r = { x, y | x = y }.", s=colours("a", "a"))
    loops, others = classes(problem, 2)
    assert loops == {("s/o0", "s/o0"), ("s/o1", "s/o1")}
    assert others == {("s/o0", "s/o1"), ("s/o1", "s/o0")}
