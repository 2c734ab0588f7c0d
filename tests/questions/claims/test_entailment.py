from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import naive
from refasp import evaluate_form, load_domain, parse_form
from refasp.core.domain.json_format import to_mapping
from refasp.core.logic.default import GENX
from refasp.questions.claims.equivalence import equivalence_classes
from refasp.questions.claims.rewriting import minimal, normal_forms
from refasp.questions.claims.statements import Conjecture, Inclusion, Side
from refasp.questions.claims.verdict import decided
from strategies import trees

RED, BLUE = ("color", "red"), ("color", "blue")
small_trees = trees(st.sampled_from([RED, BLUE]), st.just("on"), depth=3)

# All 32,768 domains of three objects, two properties and one relation, side by side.
_BITS = np.array(list(product([False, True], repeat=15)))
HAS = {RED: _BITS[:, :3], BLUE: _BITS[:, 3:6]}
ON = _BITS[:, 6:].reshape(-1, 3, 3)
SINGLE = ~(HAS[RED] & HAS[BLUE]).any(axis=1)


def everywhere(tree):
    """The tree's value in each of those domains."""
    op, below = tree[0], [everywhere(part) for part in tree[1:] if isinstance(part, list)]
    if op in ("object", "card", "is"):
        return HAS.get(tuple(tree[1:]), HAS[RED] | True)
    if op in ("and", "or", "union"):
        return np.all(below, axis=0) if op == "and" else np.any(below, axis=0)
    if op in ("not", "minus"):
        return ~below[0] if op == "not" else below[0] & ~below[1]
    return (ON & below[0][:, None]).any(axis=2) if tree[1] == "on" else below[0]


def side(form):
    return Side.of(parse_form(form), GENX)


def countermodel(a, b, single_valued):
    verdict = decided(Conjecture(Inclusion(side(a), side(b)), single_valued=single_valued))
    assert verdict.holds is not None
    return verdict.countermodel


def shortest_equivalent(tree):
    *_, last = minimal.improvements(side(tree), single_valued=False)
    return last


@pytest.mark.slow
@settings(max_examples=300)
@given(small_trees, small_trees, st.booleans(), st.booleans())
def test_entailment_agrees_with_exhaustive_search(a, b, single_valued, weaken):
    b = ["union", b, ["the", ["not", ["rel", "equal", ["minus", a, b]]]]] if weaken else b
    model = countermodel(a, b, single_valued)
    refuted = (everywhere(a) & ~everywhere(b))[SINGLE if single_valued else slice(None)].any()
    if model is None:
        assert not refuted
        return
    assert refuted or len(model.objects) > 3
    scene = naive.Scene(to_mapping(model))
    assert model.target <= naive.value(naive.from_tree(a), scene)
    assert not model.target & naive.value(naive.from_tree(b), scene)
    assert not (
        single_valued and scene.properties.get(RED, set()) & scene.properties.get(BLUE, set())
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("a", "b", "forward", "backward"),
    [
        ("every(object) - the(red)", "the(~equal(a(red)))", True, True),
        ("the(color:red)", "the(color:red & ~color:blue)", False, True),
        ("the(on(a(red | cube)))", "the(on(a(red))) + the(on(a(cube)))", True, True),
        ("the(on(a(red & cube)))", "the(on(a(red)) & on(a(cube)))", True, False),
        ("the(~on(a(red)))", "the(on(a(~red)))", False, False),
        ("the(on(a(red)) & ~on(a(cube)))", "the(on(a(red & ~cube)))", True, False),
    ],
)
def test_the_table_of_the_logic(run, tmp_path, a, b, forward, backward):
    assert run("equiv", a, b).status == (not (forward and backward))
    for premise, conclusion, holds in ((a, b, forward), (b, a, backward)):
        path = tmp_path / "countermodel.lp"
        outcome = run("entails", premise, conclusion, "--countermodel", path, "--format", "json")
        assert (outcome.status, outcome.record["holds"]) == (not holds, holds)
        assert (outcome.record["countermodel"] is None) == holds
        if not holds:
            domain = load_domain(path)
            assert path.read_text() == outcome.record["countermodel"]
            assert domain.target <= evaluate_form(domain, premise).value
            assert not domain.target & evaluate_form(domain, conclusion).value


def test_single_valued_attributes(run):
    pair = "the(color:red)", "the(color:red & ~color:blue)"
    assert run("equiv", *pair, "--single-valued").status == 0
    assert run("equiv", "the(red)", "the(red & ~blue)", "--single-valued").status == 1


def test_in_one_domain(run):
    assert run("equiv", "the(~blue)", "the(red)", "--in", "cubes").status == 0
    outcome = run("entails", "the(cube)", "the(red)", "--in", "cubes", "--format", "json")
    assert outcome.status == 1
    assert "target(o3)." in outcome.record["countermodel"]


def test_bad_pairs(run):
    assert "type" in run("equiv", "red", "the(red)").err
    assert run("equiv", "red", "the(red)").status == 2
    assert "nested" in run("equiv", "~" * 500 + "red", "red").err


def pigeonhole(holes):
    seated = [" | ".join(f"p{p}h{h}" for h in range(holes)) for p in range(holes + 1)]
    apart = [
        f"~(p{p}h{h} & p{q}h{h})" for h in range(holes) for p in range(holes + 1) for q in range(p)
    ]
    return " & ".join([*(f"({each})" for each in seated), *apart])


@pytest.mark.slow
@pytest.mark.parametrize("frame", ["{}", "on(a({}))"])
def test_a_search_that_is_cut_off_is_unknown(run, frame):
    assert run("entails", frame.format(pigeonhole(3)), "~object").status == 0
    outcome = run("entails", frame.format(pigeonhole(11)), "~object", "--search-limit", 0.5)
    assert outcome.status == 3
    assert outcome.out.startswith("unknown: the search stopped after 0.5 s")


@pytest.mark.slow
@settings(max_examples=30)
@given(st.lists(small_trees, min_size=2, max_size=8), st.booleans())
def test_classes_agree_with_pairwise_decisions(forms, single_valued):
    forms = sorted(parse_form(["the", ["rel", "equal", each]]) for each in forms)
    expected = {}
    for form in forms:
        same = (
            other
            for other in expected
            if countermodel(form, other, single_valued) is countermodel(other, form, single_valued)
        )
        first = next(same, form)
        expected[first] = expected.get(first, 0) + 1
    assert equivalence_classes(reversed(forms), single_valued, GENX) == expected


def is_normal(tree, outer, inner):
    def parts(node, op):
        return node[1:] if node[0] == op else [node]

    literals = [each for clause in parts(tree, outer) for each in parts(clause, inner)]
    return all(
        (each[1] if each[0] == "not" else each)[0] in ("is", "rel", "object") for each in literals
    )


@pytest.mark.slow
@settings(max_examples=40)
@given(small_trees)
@pytest.mark.parametrize(("to", "outer", "inner"), [("cnf", "and", "or"), ("dnf", "or", "and")])
def test_normal_forms_are_normal_and_equivalent(to, outer, inner, tree):
    result = normal_forms.normal_form(side(["rel", "equal", tree]), to).tree
    assert is_normal(result, outer, inner)
    assert (everywhere(result) == everywhere(tree)).all()


def as_tree(form):
    return [as_tree(part) if isinstance(part, tuple) else part for part in form]


@pytest.fixture(scope="module")
def least_complexity():
    """For each meaning, the least complexity that has it, by trying every form up to 6."""
    document = {"objects": {"o": {"color": ["red", "blue"]}}, "relations": {"on": []}, "target": []}
    predicates, _ = naive.all_forms(naive.Scene(document), 7, ("card", "every", "the"))
    least = {}
    for size, forms in predicates.items():
        for form in forms:
            least.setdefault(np.packbits(everywhere(as_tree(form))[::7]).tobytes(), size)
    return least


@pytest.mark.slow
@settings(max_examples=40)
@given(trees(st.sampled_from([RED, BLUE]), st.just("on"), depth=2))
def test_minimal_is_minimal(least_complexity, tree):
    result = shortest_equivalent(["rel", "equal", tree])
    assert (everywhere(result.tree) == everywhere(tree)).all()
    meaning = np.packbits(everywhere(tree)[::7]).tobytes()
    assert min(result.complexity, 7) == least_complexity.get(meaning, 7)


@pytest.mark.slow
def test_minimal_beats_both_normal_forms(run):
    outcome = run("simplify", "~p & ~q & ~r", "--to", "minimal", "--format", "ascii")
    assert (outcome.status, outcome.out) == (0, "~(p | q | r)\n")


@pytest.mark.slow
def test_a_result_that_is_not_proved_is_not_called_minimal(run):
    parity = "(p & q & r & s) | (~p & ~q & r & s) | (p & ~q & ~r & t) | (~p & q & ~s & ~t & u)"
    outcome = run("simplify", parity, "--search-limit", 0.5, "--format", "json")
    assert (outcome.status, outcome.record["minimal"]) == (3, False)
    assert run("equiv", parity, outcome.record["form"]).status == 0


@pytest.mark.slow
def test_minimal_for_functions_of_three_atoms():
    atoms = [("is", name, name) for name in "pqr"]
    rows = {f"o{n}": {p: p for bit, p in enumerate("pqr") if n >> bit & 1} for n in range(8)}
    scene = naive.Scene({"objects": rows, "target": []})
    predicates, _ = naive.all_forms(scene, 8, ("card", "every", "a", "the"))
    least = {}
    for size, forms in predicates.items():
        for form in forms:
            least.setdefault(naive.value(form, scene), size)
    assert len(least) > 90
    for value in sorted(least, key=sorted)[1::3]:
        terms = [
            ["and", *(list(a) if a[1] in rows[name] else ["not", list(a)] for a in atoms)]
            for name in sorted(value)
        ]
        result = shortest_equivalent(["or", *terms, terms[0]])
        assert naive.value(naive.from_tree(result.tree), scene) == value
        assert result.complexity == least[value]
