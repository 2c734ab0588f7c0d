"""An encoding that lacks any one rule lists other forms than the wide engine, which has none."""

from contextlib import suppress
from functools import cache

import pytest

from asp_cases import FAMILY, KINSHIP, TRIALS, hand_written_terms
from encoding_mutants import mutants, remove
from helpers import CUBES, STACK
from refasp import InputError, load_logic, parse_form
from refasp.api.logics import as_problem
from refasp.questions.listing.engines import Enumerator

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")]

TWINS = {
    "objects": {"o1": {}, "o2": {"color": "red"}, "o3": {"color": "red"}, "o4": {"color": "blue"}},
    "relations": {"on": [["o1", "o2"], ["o4", "o1"]], "near": []},
    "values": {"color": "purple"},
    "target": ["o2", "o3"],
}
ALL_BUT = {
    "sets": "and,or,not,rel,every,a,object",
    "landmarks": "and,or,not,minus,every,equal",
}
# Each is a domain, a bound and the operators to leave out. The cheap ones come first.
CASES = [
    (CUBES, 4, ""),
    (TWINS, 4, ""),
    (TWINS, 4, "rel,card"),
    (TWINS, 4, "equal,not"),
    (STACK, 6, ""),
    ({"objects": {"o1": {"color": "red"}, "o2": {}}, "target": ["o1"]}, 6, "object"),
    (TWINS, 5, ""),
    (CUBES, 6, ""),
    (TWINS | {"target": ["o1"]}, 7, ALL_BUT["landmarks"]),
    (TWINS, 9, ALL_BUT["sets"]),
    (TWINS, 7, ""),
    (STACK, 9, "minus,every,a,equal"),
    (STACK, 10, "every,a,and,or,equal"),
    (CUBES, 10, "not,rel,union,minus,every,a,card,object"),
]

# Between them, these have every kind of declaration, parameter and atom.
SHAPES = """sort c, d. root c.
    op is[P: category] : c = P.
    op big[D: measure] : d = { x | D(x) > 1 }.
    op and(c...) : c = intersection cost 1 each.
    op or(d...) : c = union cost 0.
    mark few(A: and) if #A < size - 1.
    op xor(A: d, B: d) : c = { x | A(x) <-> ~B(x) } cost 0 commutative.
    op but(A: c, B: d) : c = { x | A(x) & ~B(x) } cost 0.
    op within(A: d, B: c) : c = { x | A(x) | B(x) } if #A < #B.
    op tri(A: d, B: c, C: d) : d = { x | A(x) & ~B(x) & exists y: C(y) & y != x } cost 0.
    op red : d = { x | color:red(x) }."""
WORDS = """sort c. root c.
    op own : c = { x | size(x) = 1 | exists y: on(y,x) }.
    op not(A: c) : c = { x | ~A(x) }.
    op some[R: relation | converse | equal](A: c) : c = { x | exists y: R(x,y) & A(y) }."""
FEW = """sort c. root c.
    op red : c = { x | color:red(x) }.
    op and(c...) : c = intersection.
    mark few(A: and) if #A < size.
    op or(A: c, B: c) : c = { x | A(x) | B(x) }."""
# Its marked node can be reached in no other way, and its first argument is nowhere else.
DEEP = """sort c, d, e. root c.
    op red : d = { x | color:red(x) } cost 2.
    op blue : e = { x | color:blue(x) }.
    op and(d...) : c = intersection cost 0.
    mark few(A: and) if #A < size.
    op under(A: d, B: e) : c = { x | A(x) & exists y: B(y) } cost 0."""
SIZES = {
    "objects": {
        "a": {"color": "red", "size": 1},
        "b": {"color": "red", "size": 2},
        "c": {"color": "blue", "size": 2},
        "d": {"size": 1},
    },
    "relations": {"on": [["a", "c"], ["b", "a"]]},
    "target": ["b"],
}
OTHER_LOGICS = [
    (SIZES | {"distractors": ["d"]}, 3, "", SHAPES),
    (SIZES | {"distractors": ["d"]}, 4, "", WORDS),
    (SIZES, 5, "tri", SHAPES),
    (SIZES | {"distractors": ["c"]}, 5, "tri,within,but,xor,or,few", SHAPES),
    (SIZES | {"distractors": ["d"]}, 4, "", SHAPES),
    (SIZES | {"distractors": ["d"]}, 5, "", FEW),
    (SIZES | {"distractors": ["d"]}, 3, "", DEEP),
    (SIZES | {"distractors": ["d"]}, 3, "and,few", DEEP),
]
UNLABELLED = (CUBES | {"distractors": ["o3"]}, 4, "")
SENTENCES = """sort s: truth. sort c. root s.
    op is[P: category] : c = P.
    op beside[O: object] : c = { x | x != O }.
    op pink : c = { x | pink(x) }.
    op tall[D: measure] : c = { x | 2 * D(x) > size + 0.5 }.
    op alike[D: attribute] : c = { x | exists y: x != y & D(x) = D(y) }.
    op level : c = { x | exists y: x != y & height(x) = height(y) }.
    op amid[T: ternary] : c = { x | exists y, z: T(y,x,z) }.
    op middle : c = { x | exists y, z: between(y,x,z) }.
    op least[N: 1..size](A: c) : s = { #A >= N }.
    op some(A: c) : s = { exists x: A(x) } if #A < 2.
    op and(s...) : s = intersection."""
FIRST = {
    "objects": {
        "a": {"color": "green", "height": "1.5"},
        "b": {"color": "green", "height": "1.50"},
        "c": {"color": "pink", "height": "3"},
    },
    "relations": {"between": [["a", "b", "c"]]},
    "target": True,
}
SECOND = {"objects": {"b": {"color": "green", "height": "1"}}, "target": False}
SCENES = {"scenes": {"first": FIRST, "second": SECOND}}
ONE_SCENE = FIRST | {"target": False, "ternaries": ["gives"]}
GENERAL = [
    (SCENES, 2, "", SENTENCES),
    (ONE_SCENE, 2, "", SENTENCES),
    (FAMILY | {"target": [["son", "gran"]], "distractors": [["gran", "son"]]}, 3, "", KINSHIP),
    (SCENES, 5, "beside,pink,tall,level,amid,middle", SENTENCES),
    (TRIALS, 3, "", "extends el. op two(A: c) : c = { x | A(x) & (#A = 2 | size = 2) }."),
    (FAMILY, 5, "", KINSHIP),
]
UNDER_GENX = [(*case, "extends genx.") for case in (*CASES[:4], UNLABELLED, *CASES[4:])]
BY_USER = {
    "by hand": UNDER_GENX,
    "models": GENERAL[:2] + OTHER_LOGICS + GENERAL[2:],
    "forest": OTHER_LOGICS + GENERAL + UNDER_GENX[:9],
}
USERS = {
    "scene.lp": "by hand",
    "grammar.lp": "by hand",
    "tree.lp": "by hand",
    "order.lp": "by hand",
    "models.lp": "by hand",
    "vocabulary.lp": "models",
    "forms.lp": "models",
    "masks.lp": "forest",
    "forest.lp": "forest",
}
# Rules whose loss cannot change a list, each with the reason.
HARMLESS = {
    "below(": "no rule of ours reads it; it is there for a user's constraints",
    "known(": "it only spares asking about a value twice",
    "seen(": "it only spares unpacking a mask twice",
    "goal(": "without it every node is derived, which is only slower",
    "paired(": "without it a truth function is asked about each pair, as other operators are",
    "keeps(": "the same, for the nodes below an operator that keeps its argument's value",
    "ternary(Relation) :- rel(": "refasp declares every relation; plain clingo needs the rule",
}


@cache
def prepared(user, index):
    document, bound, without, text = BY_USER[user][index]
    problem = as_problem(document, load_logic(text=text), without)
    wide = Enumerator(problem, "wide", bound=bound)
    return problem, {n: sorted(wide.forms(n)) for n in range(1, bound + 1)}


def listed(user, problem, bound):
    if user == "by hand":
        terms = (hand_written_terms(problem, n) for n in range(1, bound + 1))
        return ([parse_form(term, problem.domain) for term in each] for each in terms)
    return map(Enumerator(problem, user, bound=bound).forms, range(1, bound + 1))


def is_caught(user):
    for index in range(len(BY_USER[user])):
        problem, expected = prepared(user, index)
        # An answer set may not even be a tree.
        with suppress(IndexError, ValueError, InputError):
            lists = zip(listed(user, problem, len(expected)), expected.values(), strict=True)
            if all(sorted(found) == z for found, z in lists):
                continue
        return True
    return False


@pytest.mark.parametrize("user", BY_USER)
def test_the_encodings_as_they_are_pass(user):
    assert not is_caught(user)


@pytest.mark.parametrize(("name", "rule"), mutants(*USERS))
def test_an_encoding_without_one_rule_is_caught(name, rule, monkeypatch):
    remove(monkeypatch, name, rule)
    assert is_caught(USERS[name]) != any(map(rule.startswith, HARMLESS))
