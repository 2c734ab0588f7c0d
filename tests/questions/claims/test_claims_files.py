"""`refasp test` and `check_claims`."""

import csv
from pathlib import Path

import pytest
import z3

from helpers import ROOT
from refasp import InputError, LimitError, check_claims, evaluate_form, load_domain, load_logic

HATS = {
    "objects": {
        **{name: {"kind": "rabbit"} for name in ("r1", "r2", "r3")},
        **{name: {"kind": "hat"} for name in ("h1", "h2")},
        "b1": {"kind": "box"},
    },
    "relations": {"in": [["r2", "h1"], ["r3", "b1"]]},
    "target": ["r2"],
}
EXAMPLE = """\
in hats.json
the(rabbit & in(a(hat))) => {r2}  % a comment
"the rabbit in the box" => {r3}
the(rabbit) => infelicitous

in every scene
rabbit & in(a(hat)) <= rabbit
strawson all[in](hat) <= in(a(hat))
refute strict the(red) == those(red)
assume forall x, y, z: in(x,y) & in(y,z) -> in(x,z)
in(a(in(a(box)))) <= in(a(box))
"""
MOST = "extends quantifiers. op most(A: c, B: c) : s = { 2 * #{ x | A(x) & B(x) } > #A }."
TRANSITIVE = "assume forall x, y, z: r(x,y) & r(y,z) -> r(x,z)\n"
# True, as a function has no more values than arguments, but beyond the provers.
UNKNOWN = """extends quantifiers.
    op sources[R: relation | converse] : c = { x | exists y: R(x,y) }."""
FUNCTIONAL = "assume forall x, y, z: r(x,y) & r(x,z) -> y = z\n"
NO_MORE_VALUES = "more(sources[^r], sources[r]) => false"


@pytest.fixture
def claims(write):
    write("hats.json", HATS)
    return lambda text, name="some.claims": write(name, text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("logic", "claim", "objects"),
    [
        ("alcq", "atleast[3, r](top) <= atleast[2, r](top)", None),
        ("alci", "p <= only[r](some[^r](p))", None),
        ("natural", "atleast[4, r](p) & atleast[4, r](~p) <= atleast[8, r](object)", None),
        ("natural", "all[r](p) <= r(a(p))", 1),
        ("natural", "strawson all[r](p) <= r(a(p))", None),
        ("natural", "the(p) == those(p)", None),
        ("natural", "strict the(p) == those(p)", 1),
        (MOST, "most(p, q) == most(p, meet(p, q))", None),
        (MOST, "most(p, q) & most(p, s) <= above[0](meet(q, s))", None),
        (MOST, "most(p, q) <= most(q, p)", 2),
        ("alc", "some[r](some[r](p)) <= some[r](p)", 2),
        ("alc", TRANSITIVE + "some[r](some[r](p)) <= some[r](p)", None),
    ],
)
def test_check_figures(claims, logic, claim, objects):
    """`objects` is the size of the smallest countermodel, or None if the claim is proved."""
    (result,) = check_claims(claims(claim), logic=load_logic(text=MOST) if logic == MOST else logic)
    assert result.holds is (objects is None)
    assert bool(result.proof) is result.holds
    assert (result.countermodel and len(result.countermodel.objects)) == objects


@pytest.mark.slow
@pytest.mark.parametrize("logic", sorted(path.stem for path in (ROOT / "logics").glob("*.logic")))
def test_each_shipped_logic_has_its_laws(logic):
    results = check_claims(ROOT / "logics" / f"{logic}.claims", logic=logic)
    assert [f"{each}: {each.reason}" for each in results if not each.holds] == []


@pytest.mark.slow
def test_logics_side_by_side(run, claims):
    path = claims(EXAMPLE)
    outcome = run("test", path, "--logic", "natural", "--logic", "genx", "--format", "json")
    assert outcome.status == 1
    assert [(each["line"], each["logic"], each["holds"]) for each in outcome.records] == [
        (line, logic, logic == "natural" or line not in (4, 8, 9))
        for line in (2, 3, 4, 7, 8, 9, 11)
        for logic in ("natural", "genx")
    ]
    assert outcome.records[9]["reason"].startswith("genx cannot write it")
    assert outcome.records[10]["proof"] == "countermodel"
    assert run("test", path, "--logic", "natural").status == 0


@pytest.mark.parametrize(
    ("judgement", "holds", "reason"),
    [
        ("the(box) => {b1}", True, "evaluator"),
        ("the(box) => felicitous", True, "evaluator"),
        ("the(in(a(hat))) => refers", True, "evaluator"),
        ("box & hat => {}", True, "evaluator"),
        ("the(box) => infelicitous", False, "it is felicitous"),
        ("the(box) => refers", False, "{b1}"),
        ("those(rabbit & in(a(box | hat))) => {r1, r2, r3}", False, "missing {r1}"),
        # The value is right, and the inner article is to blame.
        ("the(in(the(hat))) => {r2}", False, "felicity fails at ι(λx.hat(x))"),
        ("refute the(hat) => felicitous", True, "felicity fails"),
        ("in(a(hat)) <= rabbit", True, "evaluator"),
        ("rabbit <= in(a(hat | box))", False, "r1 is in"),
    ],
)
def test_claims_in_a_domain(claims, judgement, holds, reason):
    (result,) = check_claims(claims(f"in hats.json\n{judgement}"), logic="natural")
    assert result.holds is holds
    assert reason in result.reason


def test_truth_values_and_pairs(claims, write):
    truths = "in hats.json\nmore(rabbit, hat) => true\nmore(rabbit, hat) => false"
    assert [x.holds for x in check_claims(claims(truths), logic="quantifiers")] == [True, False]
    pairs = "in hats.json\nsuch(base[in], hat) => {(r2, h1)}\nbase[in] => {(r2, h1)}"
    assert [x.holds for x in check_claims(claims(pairs), logic="kinship")] == [True, False]


@pytest.mark.slow
def test_an_assumption_lasts_until_the_next_in(claims):
    text = "p <= q\nassume p <= q\np <= q\nin every scene\np <= q"
    results = check_claims(claims(text))
    assert [each.holds for each in results] == [False, True, False]
    assert results[1].scope == ("in every scene", "assume p <= q")


@pytest.mark.slow
def test_a_bound_on_the_size(claims):
    text = "".join(f"in every scene up to {n}\nabove[4](p) => false\n" for n in (4, 5))
    within, beyond = check_claims(claims(text), logic="quantifiers")
    assert within.holds is True
    assert len(beyond.countermodel.objects) == 5


@pytest.mark.slow
def test_unknown_is_status_3_and_refute_leaves_it_so(run, claims, write):
    logic = write("sources.logic", UNKNOWN)
    path = claims(f"{FUNCTIONAL}{NO_MORE_VALUES}\nrefute {NO_MORE_VALUES}\ntop => true")
    outcome = run("test", path, "--logic", logic, "--format", "json")
    assert (outcome.status, [x["holds"] for x in outcome.records]) == (3, [None, None, True])
    assert "none up to 8 objects" in outcome.records[0]["reason"]


@pytest.mark.slow
def test_each_claim_has_its_own_time(claims):
    text = f"in every scene up to 150\n{FUNCTIONAL}"
    text += f"{NO_MORE_VALUES}\nin hats.json\ntop => true"
    results = check_claims(claims(text), logic=load_logic(text=UNKNOWN), search_limit=0.5)
    assert [each.holds for each in results] == [None, True]
    with pytest.raises(LimitError):
        bool(results)


@pytest.mark.slow
def test_a_saved_countermodel_is_a_domain(run, claims, tmp_path):
    outcome = run("test", claims("r(a(p)) <= p"), "--countermodels", tmp_path / "found")
    scene = load_domain(tmp_path / "found" / "some-1-genx.lp")
    assert outcome.status == 1
    assert scene.target <= evaluate_form(scene, "r(a(p)) & ~p").value


@pytest.mark.slow
def test_obligations_are_unsatisfiable_for_another_solver(run, claims):
    path = claims("chain(base[r]) <= chain(base[r] | base[s])\nother(base[r]) <= base[r]")
    scripts = run("test", path, "--logic", "kinship", "--to", "smtlib").out.split("(reset)")
    assert len(scripts) >= 2
    for script in scripts:
        solver = z3.SimpleSolver(ctx=z3.Context())
        solver.from_string(script)
        assert solver.check() == z3.unsat


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_table_of_judgements(claims, delimiter):
    table = [
        ["Domain", "Form", "Judgment", "note"],
        ["hats.json", "more(rabbit, hat)", "TRUE", "as a spreadsheet saves it"],
        [],
        ["hats.json", "hat", "{h1, h2}", ""],
        ["hats.json", "hat", "{h1}", ""],
    ]
    path = claims("", "table.csv")
    with Path(path).open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(table)
    results = check_claims(path, logic="quantifiers")
    assert [(each.line, each.holds) for each in results] == [(2, True), (4, True), (5, False)]


@pytest.mark.slow
def test_a_table_of_sentences(claims):
    table = "domain,sentence,judgement\nhats.json,the rabbit,infelicitous\n"
    results = check_claims(claims(table, "table.csv"), logic=["natural", "genx"])
    assert [each.holds for each in results] == [True, False]


@pytest.mark.parametrize(
    ("format_", "row"),
    [("csv", "2,the(box) => {b1},holds"), ("markdown", "| holds"), ("latex", r"\{b1\}")],
)
def test_tables_for_documents(run, claims, format_, row):
    path = claims("in hats.json\nthe(box) => {b1}\nthe(box) => {r1}")
    outcome = run("test", path, "--format", format_)
    assert row in outcome.out
    assert "its value is {b1}" in outcome.err


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("p <= p\np = q", 2, "one sign"),
        ("p <= q <= s", 1, "has 2"),
        ("p <= (q", 1, "syntax error"),
        ("p <= blah[r](q)", 1, "blah"),
        ("p <= r(a(r))", 1, "both as a property and as a relation"),
        ("strict p => felicitous", 1, "does not go with a judgement"),
        ("p => maybe", 1, "no judgement"),
        ("p => {a}", 1, "about one domain"),
        ('"the cube" <= p', 1, "English"),
        ("assume forall x: r(x,y)\np <= p", 1, "y is free"),
        ("assume p(x)\np <= p", 1, "x is free"),
        ("in every scene up to 0\np <= p", 1, "not understood"),
        ("in nowhere.lp\np <= p", 1, "no such file"),
        ("in hats.json\nthe(box) => {b2}", 2, "no object b2"),
        ("in hats.json\nthe(box) => true", 2, "no truth value"),
        ("in hats.json\nthe(cube) => {b1}", 2, "unknown word"),
        ("% refasp claims, format version 99\np <= p", 1, "version 99"),
    ],
)
def test_a_bad_line_has_its_place_and_nothing_runs(run, claims, text, line, cause):
    outcome = run("test", claims(text), "--logic", "genx", "--logic", "natural")
    assert (outcome.status, outcome.out) == (2, "")
    assert f"some.claims:{line}:" in outcome.err
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("domain,form\nhats.json,box", "no column `judgement`"),
        ("domain,form,judgement\n", "no claims"),
        ("domain,form,judgement\nhats.json,hat,{h1, h2}", "more cells"),
        ("domain,form,judgement\nhats.json,,{h1}", "empty cell"),
    ],
)
def test_a_bad_table(claims, text, cause):
    with pytest.raises(InputError, match=cause):
        check_claims(claims(text, "table.csv"))


@pytest.mark.slow
@pytest.mark.parametrize("claim", ["p <= q", "refute p <= q"])
@pytest.mark.parametrize(
    "scope",
    [
        "assume forall x: p(x)\nassume exists x: ~p(x)",
        "in every scene up to 2\nassume size > 2",
        # Only an infinite scene meets these.
        f"{TRANSITIVE}assume forall x: ~r(x,x) & exists y: r(x,y)",
    ],
)
def test_contradictory_assumptions_prove_nothing(claims, scope, claim):
    with pytest.raises(InputError, match="meets the assumptions"):
        check_claims(claims(f"{scope}\n{claim}"))


def test_a_report_does_not_replace_an_input(run, claims):
    path = claims("in hats.json\nthe(box) => {b1}")
    assert run("test", path, "--report", path).status == 2
    assert Path(path).read_text("utf-8").startswith("in hats.json")
