"""--with, --up-to-equivalence and --shard."""

import pytest

import naive
from helpers import CUBES
from refasp.questions.listing import skipping, unpacking

NO_NEGATED_COLOUR = ":- label(Above,neg), below(Above,Slot), label(Slot,is(color,_))."


def has_negated_colour(form, negated=False):
    if form[:2] == ("is", "color"):
        return negated
    return any(has_negated_colour(c, negated or form[0] == "not") for c in naive.children(form))


def test_a_users_constraint(run, write):
    rules = write("rules.lp", NO_NEGATED_COLOUR + "\n{ mine(1..2) }. #show mine/1.")
    outcome = run("enumerate", "cubes", "-M", 6, "--with", rules, "--format", "json")
    z = set().union(*naive.referring(CUBES, 6).values())
    expected = [form for form in z if not has_negated_colour(form)]
    found = [naive.from_tree(record["tree"]) for record in outcome.records]
    assert sorted(found, key=repr) == sorted(expected, key=repr)
    assert 0 < len(expected) < len(z)


@pytest.mark.parametrize(
    ("rules", "status", "message"),
    [
        ("holds(1,o1).", 2, "holds/2 belongs to the encoding"),
        (":- label(S,neg", 2, "rules.lp:1"),
        (":- lable(S,neg).", 2, "derives lable"),
        (":- label(1,_).", 1, "0 forms"),
        pytest.param("p(0). p(N+1) :- p(N).", 3, "rules.lp", marks=pytest.mark.slow),
    ],
)
def test_bad_rules(run, write, rules, status, message):
    path = write("rules.lp", rules)
    outcome = run("enumerate", "cubes", "-M", 4, "--with", path, "--time-limit", 3)
    assert outcome.status == status
    assert message in outcome.err


def test_classes_of_equivalent_forms(run, write):
    # Three determiners over red ∧ cube, alone or with red, cube, object or card(1): 15.
    # Three over cube ∧ ¬blue, and cube ∖ blue with two determiners and three: 9.
    outcome = run("enumerate", "cubes", "-M", 5, "--up-to-equivalence", "--format", "json")
    assert [(record["form"], record["class_size"]) for record in outcome.records] == [
        ("ι(λx.red(x) ∧ cube(x))", 15),
        ("ι(λx.cube(x) ∧ ¬blue(x))", 9),
    ]
    text = run("enumerate", "cubes", "-M", 5, "--up-to-equivalence").out
    assert run("eval", "cubes", "--forms", write("classes.txt", text)).status == 0


@pytest.mark.slow
@pytest.mark.parametrize("small_pool", [1, 20, 1024])
@pytest.mark.parametrize(
    "options",
    [
        ["cubes", "-M", 8],
        ["stack", "-M", 9, "--inflect", "--format", "json"],
        ["toys", "-M", 7, "--format", "spf"],
    ],
)
def test_shards_join_to_the_whole(run, monkeypatch, options, small_pool):
    whole = run("enumerate", *options).lines
    for module in (skipping, unpacking):
        monkeypatch.setattr(module, "SMALL_POOL", small_pool)
    shards = [run("enumerate", *options, "--shard", f"{n}/7").lines for n in range(1, 8)]
    assert [line for shard in shards for line in shard] == whole
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


def test_a_shard_of_a_list_too_long_to_walk(run):
    outcome = run(
        "enumerate", "cubes", "-M", 16, "--shard", "700000000/1000000000", "--format", "json"
    )
    assert len(set(outcome.lines)) == len(outcome.lines) > 0
    assert all(
        naive.refers(naive.from_tree(r["tree"]), naive.Scene(CUBES)) for r in outcome.records
    )


def test_more_shards_than_forms(run):
    outcomes = [run("enumerate", "cubes", "-M", 4, "--shard", f"{n}/5") for n in range(1, 6)]
    assert [(each.status, len(each.lines)) for each in outcomes].count((0, 1)) == 3
    assert {each.status for each in outcomes} == {0}


@pytest.mark.parametrize(
    "options",
    [["0/2"], ["3/2"], ["x"], ["1/2", "--engine", "models"], ["1/2", "--irredundant"]],
)
def test_shard_usage_errors(run, options):
    outcome = run("enumerate", "cubes", "-M", 5, "--shard", *options)
    assert (outcome.status, outcome.out) == (2, "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (":- label(_,is(shap,_)).", "did you mean shape"),
        (":- label(_,(not_;neg)).", "as not_"),
        (":- holds(1,o9).", "as o9"),
        (":- attr(X,color,green), target(X).", "as green"),
        (":~ label(S,neg). [1,S]", "no effect"),
        ("#show label/2.", "no effect"),
    ],
)
def test_a_rule_that_can_do_nothing_gets_a_warning(run, write, rules, words):
    outcome = run("enumerate", "cubes", "-M", 4, "--with", write("r.lp", f"\n{rules}"))
    assert len(outcome.lines) == 3
    assert "r.lp:2: warning" in outcome.err
    assert words in outcome.err


def test_a_constraint_can_read_types(run, write):
    # In Z_5 that leaves cube ∖ blue, with two determiners and three.
    rules = write("rules.lp", ":- not type(2,e).")
    forms = run("enumerate", "cubes", "-M", 5, "--with", rules).lines
    assert len(forms) == 6
    assert all("∖" in form for form in forms)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "#const m = 9. #const banned = neg. :- label(_,banned).",
        "#program base. :- label(_,neg).",
        "-free :- label(_,neg). free.",
        "#defined never/0. :- label(_,neg), not never.",
        "{ pick(S) : slot(S) } = 1. :- #count { S : label(S,neg) } > 0.",
    ],
    ids=["constants", "parts", "classical negation", "defined", "choice"],
)
def test_the_whole_language_of_clingo(run, write, rules):
    outcome = run("enumerate", "cubes", "-M", 5, "--with", write("r.lp", rules))
    expected = run("enumerate", "cubes", "-M", 5, "--without", "not")
    assert sorted(outcome.lines) == sorted(expected.lines)
