import io
import itertools
import pickle
import random
import sys

import pytest

from naive_logic import Oracle, from_tree
from random_logics import problem
from refasp import InputError, evaluate_form, load_domain, load_logic, parse_form
from refasp.api.explanation import explain
from refasp.core.logic.forms import Tree
from refasp.core.problem import Problem
from refasp.questions.explanation.reasons import exclusions
from refasp.questions.explanation.repairs import repairs
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.evaluator.membership import Membership
from refasp.readings.evaluator.powerset import Powerset

UNLABELLED = ["--target", "o1", "--distractors", "o3"]
NO_TARGET = {"objects": {"o1": {"color": "red"}, "o2": {"color": "red"}}}


def test_the_trace_is_in_the_logic_s_notation_and_sorts(run):
    record = run("eval", "kitchen", "cup ⊓ ∃on.table", "--logic", "alc", "--format", "json").record
    cup, some = record["trace"]["children"]
    assert [each["node"] for each in (record["trace"], cup, some)] == ["⊓", "cup", "∃on"]
    assert (some["type"], record["complexity"], record["refers"]) == ("c", 4, True)


@pytest.mark.parametrize(
    ("logic", "form", "reason"),
    [
        ("natural", "the(red)", "at ι(λx.red(x)): `the` needs #A = 1, and A is {o1, o2}"),
        ("natural", "the(red & cube & card(2))", "`card` needs #A = N, and N is 2, A is {o1}"),
        ("natural", "the(red | card(1))", "`card` must be a child of `and`"),
        ("natural", "a(red & cube)", "it has sort landmark, and only a form of sort e can refer"),
        ("alc", "red & ~(cube | blue)", "missing {o1}: cube includes it, and is ruled out"),
        ("boolean", "red & cube | isnt[red]", "extra {o3}: ¬red includes it"),
    ],
)
def test_reasons_follow_the_logic(logic, form, reason):
    assert any(reason in each.text for each in evaluate_form("cubes", form, logic=logic).reasons)


def test_a_user_s_connective_passes_the_blame_down():
    logic = load_logic(text="extends alc. op if(A: c, B: c) : c = { x | A(x) -> B(x) }.")
    texts = [each.text for each in evaluate_form("cubes", "if(red, cube)", logic=logic).reasons]
    assert texts == ["extra {o3}: red lacks it, and is ruled out", "extra {o3}: cube includes it"]


def test_a_label_out_of_range_keeps_a_form_out_of_z(run):
    outcome = run("explain", "kitchen", "cup ⊓ ∃on.table ⊓ ≤99 on.⊤", "--logic", "alcq")
    assert outcome.status == 1
    assert "99 is outside the range of `atmost`" in outcome.out


@pytest.mark.parametrize(
    ("logic", "domain", "wrong", "right"),
    [
        ("alc", "kitchen", "cup & only[on](shelf)", "cup & ~only[on](shelf)"),
        ("alc", "kitchen", "cup & some[on](shelf)", "cup & some[on](table)"),
        ("boolean", "cubes", "red & isnt[cube]", "red & cube"),
        ("natural", "cubes", "those(red & cube)", "the(red & cube)"),
        ("natural", "cubes", "a(red & cube)", "the(red & cube)"),
    ],
)
def test_repairs_follow_the_logic(logic, domain, wrong, right):
    assert parse_form(right, domain, logic=logic) in explain(domain, wrong, logic=logic).nearest


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_reasons_and_repairs_agree_with_the_oracle(seed):
    _, logic, document, bound, referring = problem(seed)
    z, oracle = Membership(Problem(load_domain(document), logic)), Oracle(logic, document)
    listed = set().union(*referring.values())
    trees = list(itertools.chain(*(oracle.forms(logic.root, n) for n in range(1, bound + 1))))
    for tree in random.Random(seed).choices(sorted(trees, key=repr), k=6):
        form = parse_form(tree, logic=logic)
        assert (tree in listed) == (not exclusions(form, z, bound, repr))
        assert {from_tree(logic, each.tree) for each in repairs(form, z, bound)} <= listed
        assert evaluate_form(z.domain, form, logic=logic).trace.value == z.evaluator.value(form)


def test_an_unlabelled_object_is_never_extra(run):
    assert run("eval", "cubes", "the(red)", *UNLABELLED).status == 0
    assert run("eval", "cubes", "the(red)", *UNLABELLED, "--semantics", "powerset").status == 0
    record = run("explain", "cubes", "the(object)", *UNLABELLED, "--format", "json").record
    assert (record["extra"], len(record["reasons"])) == (["o3"], 1)


def test_eval_needs_no_target(run, write):
    path = write("scene.json", NO_TARGET)
    outcome = run("eval", path, "a(red)", "--format", "json")
    facts = [outcome.record[key] for key in ("value", "felicitous", "refers")]
    assert (outcome.status, facts) == (0, [["o1", "o2"], False, None])
    assert "refers" not in run("eval", path, "a(red)").out


def test_the_shell_takes_a_logic_and_gets_its_target_later(run, write, monkeypatch):
    lines = "red ⊔ ⊥\n:explain red\n:target o1,o2\n:explain red\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    outcome = run("shell", write("scene.json", NO_TARGET), "--logic", "alc")
    assert "there is no target" in outcome.err
    assert "value       {o1, o2}" in outcome.lines
    assert outcome.lines[-1] == "red is in Z, at complexity 1"


@pytest.mark.parametrize(
    "option", [["--semantics", "powerset"], ["--format", "spf"], ["--inflect"]]
)
def test_what_belongs_to_genx_refuses_another_logic(run, option):
    outcome = run("eval", "cubes", "red", "--logic", "alc", *option)
    assert (outcome.status, " alc" in outcome.err) == (2, True)


def test_the_power_set_reading_gives_no_meaning_to_an_unknown_operator():
    powerset = Powerset(load_domain("cubes"), load_logic("genx"))
    for reading in (powerset.value, powerset.covered):
        with pytest.raises(InputError, match="`those`"):
            reading(Tree("those", (Tree("object"),)))


def test_the_note_on_every_needs_genx_s_meaning_of_it():
    form = "the(on(every(table)))"
    assert evaluate_form("kitchen", form).notes
    universal = "op rel[R: relation](A: landmark) : p = { x | forall y: A(y) -> R(x,y) }."
    logic = load_logic(text=f"extends genx. {universal}")
    assert not evaluate_form("kitchen", form, logic=logic).notes


@pytest.mark.parametrize(
    ("logic", "form"), [("genx", "the(red & plu)"), ("natural", "the(red)"), ("alc", "¬blue")]
)
def test_the_command_line_and_the_library_agree(run, logic, form):
    options = ["--logic", logic, "--format", "json"]
    record = run("eval", "cubes", form, *options).record
    result = pickle.loads(pickle.dumps(evaluate_form("cubes", form, logic=logic)))
    assert (record["tree"], record["value"]) == (result.form.tree, sorted(result.value))
    assert record["reasons"] == [reason.text for reason in result.reasons] != []
    assert result.value == Evaluator(load_domain("cubes"), load_logic(logic)).value(result.form)
    record, why = (
        run("explain", "cubes", form, *options).record,
        explain("cubes", form, logic=logic),
    )
    assert [each["tree"] for each in record["nearest"]] == [each.tree for each in why.nearest] != []
    record, whole = run("explain", "cubes", *options).record, explain("cubes", logic=logic)
    assert record["shortest"]["tree"] == whole.shortest.tree
    assert "<table>" in result._repr_html_() + why._repr_html_() + whole._repr_html_()


def test_a_logic_that_counts_can_name_a_twin(run):
    assert not explain("twins", logic="alc").nameable
    assert "the target can be named" in run("explain", "twins", "--logic", "alcq").out
