"""Verifying someone else's list or encoding, and the forest proof."""

from copy import copy
from dataclasses import replace

import pytest

from helpers import CHECK_FIGURES, ROOT
from refasp import load_domain
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.questions.listing.engines import Enumerator
from refasp.questions.proofs.edges import checked_row
from refasp.readings.evaluator.membership import Membership

Z4 = "the(red & cube)\nevery(red & cube)\na(red & cube)\n"


@pytest.mark.slow
@pytest.mark.parametrize("notation", ["text", "ascii", "spf", "asp", "json"])
def test_our_own_output_verifies(run, write, notation):
    listed = run("enumerate", "kitchen", "-M", 7, "--format", notation, "--inflect").out
    outcome = run("verify", "kitchen", "-M", 7, "--forms", write("z.txt", listed))
    assert (outcome.status, outcome.err) == (0, "")


def test_each_kind_of_fault_is_reported_smallest_first(run, write):
    lines = [
        "the(red & cube & cube)",
        "the(red & cube)",
        "a(red)",
        "the(cube & red)",
        "every(red & cube)",
        "red",
    ]
    path = write("mine.txt", "\n".join(lines))
    outcome = run("verify", "cubes", "-M", 4, "--forms", path, "--format", "json")
    record = outcome.record
    assert (outcome.status, record["verified"]) == (1, False)
    assert [each["tree"][0] for each in record["missing"]] == ["a"]
    assert [each["complexity"] for each in record["spurious"]] == [1, 2, 5]
    reasons = [each["reason"] for each in record["spurious"]]
    assert "predicate" in reasons[0]
    assert "extra {o2}" in reasons[1]
    assert "felicity rule 2" in reasons[1]
    assert "too complex" in reasons[2]
    assert "line 2, line 4" in record["repeated"][0]["reason"]
    assert list(record["rows"][3].values()) == [4, "3", "2", "2", "3"]


@pytest.mark.parametrize("extra", ["the(red & cube & cube)", "the(red & ~color:green)"])
def test_one_spurious_form_fails_a_complete_list(run, write, extra):
    assert run("verify", "cubes", "-M", 4, "--forms", write("z", Z4)).status == 0
    outcome = run("verify", "cubes", "-M", 4, "--forms", write("z", Z4 + extra))
    assert (outcome.status, outcome.lines[-1]) == (1, "FAILED: 1 spurious")


def test_a_report_that_is_cut_short_says_so(run, write):
    outcome = run("verify", "cubes", "-M", 20, "--forms", write("z", Z4), "--limit", 2)
    assert sum(line.startswith("missing:") for line in outcome.lines) == 2
    assert "more missing" in outcome.out


def test_an_unreadable_line_is_bad_input(run, write):
    outcome = run("verify", "cubes", "-M", 4, "--forms", write("z.txt", Z4 + "the(red &"))
    assert outcome.status == 2
    assert "z.txt:4" in outcome.err


def test_the_models_encoding_verifies_as_a_users(run):
    encoding = ROOT / "encodings" / "models.lp"
    assert run("verify", "stack", "-M", 6, "--without", "a", "--encoding", encoding).status == 0


def test_the_example_encoding_is_sound_and_incomplete(run):
    encoding = ROOT / "encodings" / "conjunctions.lp"
    outcome = run("verify", "cubes", "-M", 4, "--encoding", encoding)
    assert outcome.lines[-1] == "FAILED: 2 missing"
    assert (
        run("verify", "cubes", "-M", 4, "--encoding", encoding, "--without", "a,every").status == 0
    )


def test_an_encoding_with_repeats_and_ill_typed_terms(run, write):
    program = """
        form(the(and(is(color,red),is(shape,cube)); and(is(shape,cube),is(color,red)))).
        form(the(the(object))).
    """
    options = ["--without", "a,every", "--encoding", write("mine.lp", program)]
    outcome = run("verify", "cubes", "-M", 4, *options)
    assert outcome.lines[-1] == "FAILED: 1 spurious, 1 repeated"
    assert "spurious: the(the(object))" in outcome.lines


@pytest.mark.slow
@pytest.mark.parametrize(
    "program", ["form(0). form(N+1) :- form(N).", "{ p(1..60) }. form(the(object))."]
)
def test_an_encoding_runs_under_the_limits(run, write, program):
    outcome = run(
        "verify", "cubes", "-M", 4, "--encoding", write("e.lp", program), "--time-limit", 1
    )
    assert outcome.status == 3
    assert "e.lp" in outcome.err


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cubes", "stack"])
def test_a_long_list_is_proved_by_its_forest(run, name):
    record = run("verify", name, "-M", 20, "--format", "json").record
    assert (record["verified"], record["proof"]) == (True, "forest")
    assert record["rows"][-1]["referring"] == str(CHECK_FIGURES[name][1])


def test_a_list_too_long_to_hold_is_refused(run):
    outcome = run("verify", "cubes", "-M", 20, "--proof", "listing")
    assert outcome.status == 3
    assert "-M 12 would work" in outcome.err


def test_swapping_an_edge_for_an_unsound_one_keeps_the_count_and_is_caught():
    domain = load_domain("cubes")
    z, forest = (
        Membership(Problem(domain, GENX)),
        Enumerator(Problem(domain, GENX), bound=5).forest(5),
    )
    assert checked_row(forest, 5, 21, z).verified
    lies = {("is", ("color", "red")): ("is", ("color", "blue")), ("every", ()): ("the", ())}
    lies |= {("card", (1,)): ("card", (2,)), ("not", ()): ("rel", ("equal",))}
    for truth, (op, label) in lies.items():
        edges = {
            node: [e._replace(op=op, label=label) if e[:2] == truth else e for e in alternatives]
            for node, alternatives in forest.edges.items()
        }
        row = checked_row(replace(forest, edges=edges), 5, 21, z)
        assert (row.listed, row.verified) == (21, False)
    # ∧ is in a node's kind, and not on its edges.
    kinds, swapped = copy(forest.kinds), {"and": "or", "or": "and"}
    kinds.listed = [x._replace(name=swapped.get(x.name, x.name)) for x in kinds.listed]
    row = checked_row(replace(forest, kinds=kinds), 5, 21, z)
    assert (row.listed, row.verified) == (21, False)


MALFORMATIONS = {
    "a stray operator": lambda edge: edge._replace(op="minus"),
    "a stray label": lambda edge: edge._replace(label=(*edge.label, 1)),
}


@pytest.mark.slow
@pytest.mark.parametrize("how", MALFORMATIONS)
def test_a_malformed_edge_of_any_role_is_caught(how):
    problem = Problem(load_domain("cubes"), GENX)
    z, forest = Membership(problem), Enumerator(problem, bound=5).forest(5)
    roles = {forest.kind(node).role for node in forest.edges}
    assert len(roles) > 4
    for role in roles:
        edges = {
            node: list(map(MALFORMATIONS[how], each)) if forest.kind(node).role is role else each
            for node, each in forest.edges.items()
        }
        assert not checked_row(replace(forest, edges=edges), 5, 21, z).verified, role
