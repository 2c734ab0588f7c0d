"""The standalone checker's own reading of a logic, and what it does with forgeries."""

import copy
import json
from functools import cache
from pathlib import Path

import pytest

import naive_logic
from helpers import CHECK_FIGURES, CUBES, STACK
from random_logics import problem
from refasp.api.certificates import certify, check_certificate
from refasp.api.logics import load_logic
from refasp.core.logic.shipped import shipped_logics
from refasp.readings.checker import census
from refasp.readings.checker.certificates import digest
from refasp.readings.checker.claims import MAX_STEPS, confirm
from refasp.readings.checker.domains import read_domain
from refasp.readings.checker.goals import target_goal
from refasp.readings.checker.logics import parse_logic
from refasp.readings.checker.setting import Setting

STORED = Path(__file__).with_name("certificates")
XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."


def counts(text, document, bound):
    setting = Setting(read_domain(document), parse_logic(text, Path()), (), MAX_STEPS)
    return list(
        map(census.FormCensus(setting, target_goal(setting)).referring, range(1, bound + 1))
    )


def resealed(document):
    """What a forger would write, so that the checksum is not what catches it."""
    return json.dumps(document | {"sha256": digest(document)})


@cache
def issued(domain, bound, without="", logic=None):
    return certify(domain, bound, without=without, logic=logic).text


# ---- Counting ----


@pytest.mark.parametrize(
    ("text", "document", "bound", "count"),
    [
        ("extends genx.", CUBES, 20, CHECK_FIGURES["cubes"][1]),
        ("extends genx.", STACK, 20, CHECK_FIGURES["stack"][1]),
        ("extends genx.", CUBES | {"distractors": "o3"}, 15, 1160670276),
        ("extends genx. op the(A: p) : e, landmark = A if #A = 1.", STACK, 15, 6151098),
        ("extends alc.", STACK, 15, 634174926),
        ("extends boolean.", CUBES, 15, 655284728818982),
        (XOR, CUBES, 15, 9545334585301277323),
    ],
)
def test_the_check_figures(text, document, bound, count):
    assert counts(text, document, bound)[-1] == count


@pytest.mark.parametrize("seed", range(12))
def test_the_count_is_that_of_the_oracle_with_goals_and_without(seed, monkeypatch):
    text, _, document, bound, referring = problem(seed)
    expected = list(map(len, referring.values()))
    assert counts(text, document, bound) == expected
    monkeypatch.setattr(census, "FEW_VALUES", 0)
    monkeypatch.setattr(census, "FEW_BLOCKS", 0)
    assert counts(text, document, bound) == expected


def test_pairs_of_empty_values_are_counted_once():
    text = """sort c. root c. op none : c = { x | false }.
    op nor(A: c, B: c) : c = { x | ~(A(x) | B(x)) }."""
    assert counts(text, {"objects": {"a": {}}, "target": "a"}, 3) == [0, 0, 1]


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_logics())
def test_shipped_logics_are_read(name):
    logic = load_logic(name)
    document = STACK | {"target": [True, ["o1"], [["o1", "o2"]]][logic.arities[logic.root]]}
    expected = list(map(len, naive_logic.referring(logic, document, 4).values()))
    assert counts(f"extends {name}.", document, 4) == expected


# ---- Forgeries ----


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stack-v1", "list-v2", "pairs-v3"])
def test_every_edge_and_every_count_matters(name):
    whole = json.loads((STORED / f"{name}.json").read_text("utf-8"))
    confirm(resealed(whole))
    forgeries = []
    for number, (sort, size, value, count, edges) in enumerate(whole["nodes"]):
        rows = [[sort, size, value, str(int(count) + 1), edges], [sort, size, value, edges]]
        for index in range(len(edges)):
            rows.append([sort, size, value, count, edges[:index] + edges[index + 1 :]])
            rows.append([sort, size, value, count, [*edges, edges[index]]])
        before, after = whole["nodes"][:number], whole["nodes"][number + 1 :]
        forgeries += [whole | {"nodes": [*before, row, *after]} for row in rows]
    for key, count in whole["counts"].items():
        forgeries.append(whole | {"counts": whole["counts"] | {key: str(int(count) + 1)}})
        forgeries.append(whole | {"counts": {k: v for k, v in whole["counts"].items() if k != key}})
    assert len(forgeries) > {"stack-v1": 500, "list-v2": 100, "pairs-v3": 20}[name]
    for forgery in forgeries:
        with pytest.raises(AssertionError):
            confirm(resealed(forgery))


def test_a_forest_that_is_consistent_but_incomplete_is_rejected():
    partial = json.loads(issued("cubes", 6, "or"))
    partial["vocabulary"]["without"] = []
    with pytest.raises(AssertionError, match="complexity 6 has 99 forms"):
        confirm(resealed(partial))
    partial["counts"]["6"] = "99"
    with pytest.raises(AssertionError, match="complexity 6 lacks forms"):
        confirm(resealed(partial))


def first_edge(certificate, op):
    return next(edge for node in certificate["nodes"] for edge in node[4] if edge[0] == op)


def respelt(old, new):
    return lambda certificate: certificate.update(logic=certificate["logic"].replace(old, new))


def with_child(index):
    return lambda certificate: first_edge(certificate, "subsort").__setitem__(2, [index])


def make_a_cycle(certificate):
    number, node = next(x for x in enumerate(certificate["nodes"]) if x[1][4][0][0] == "subsort")
    node[4][0][2] = [number]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda c: c["domain"].update(target=["o2"]), "complexity 3 has"),
        (lambda c: c["domain"].update(distractors=["o3"]), "complexity 2 has"),
        (lambda c: c["domain"]["objects"]["o2"].update(shape="cube"), "unsound"),
        (lambda c: c.update(classes=[["o1", "o2"], ["o3"]]), "not a set of classes"),
        (lambda c: c.update(classes=[["o1"], ["o2"]]), "class is wrong"),
        (lambda c: c["vocabulary"].update(without=["the"]), "unsound"),
        (lambda c: c["vocabulary"].update(without=["pair"]), "vocabulary"),
        (lambda c: c["vocabulary"]["properties"].pop(), "vocabulary"),
        (lambda c: c.update(bound=7), "lacks a count"),
        (lambda c: c.update(bound=6.0), "no whole number"),
        (lambda c: c.update(version=4), "version"),
        (lambda c: c.update(version=1), "keys"),
        (lambda c: c.update(total="7"), "keys"),
        (lambda c: c["nodes"].append(copy.deepcopy(c["nodes"][0])), "repeated"),
        (lambda c: c["nodes"].append(copy.deepcopy(c["nodes"][-1])), "repeated"),
        (lambda c: c["nodes"][0].__setitem__(2, "-1"), "not a set of classes"),
        (lambda c: c["nodes"][0].__setitem__(1, True), "no complexity"),
        (lambda c: first_edge(c, "card").__setitem__(1, [True]), "label"),
        (lambda c: first_edge(c, "card").__setitem__(1, [3]), "unsound"),
        (with_child(-1), "no node"),
        (with_child(True), "no node"),
        (with_child(10**6), "malformed"),
        (make_a_cycle, "unsound"),
        (respelt("~B(x) }", "~B(x) } commutative"), "minus is not commutative"),
        (respelt("~A(x) }", "~A(x) } cost 0"), "not cannot cost 0"),
        (respelt("= union.", "= union cost -1."), "cannot cost -1"),
        (respelt("~A(x) }", "~A(x) } cost 1 each"), "for each child"),
        (respelt("~A(x) }", "~A(y) }"), "declared variable"),
        (respelt("op every", "op the"), "declared twice"),
        (respelt("mark card", "mark not"), "both a mark and an operator"),
        (respelt("(A: landmark)", "(A: other)"), "undeclared sort"),
        (respelt("#A = 1", "#A > 0"), "complexity 5 has 24 forms"),
    ],
)
def test_forgeries_are_rejected_with_the_reason(change, reason):
    document = json.loads(issued("cubes", 6))
    change(document)
    with pytest.raises(AssertionError, match=reason):
        confirm(resealed(document))


RED, CUBE = ["is", "color", "red"], ["is", "shape", "cube"]


@pytest.mark.parametrize(
    ("form", "bound", "reason"),
    [
        (["the", ["and", RED, CUBE]], 3, "has complexity 4"),
        (["the", RED], 2, "does not refer"),
        (["a", RED], 2, "condition of a fails"),
        (["and", RED, CUBE], 3, "no operator and"),
        (["the", ["and", RED]], 3, "wrong children"),
        (["the", ["and", RED, ["and", RED, CUBE]]], 6, "wrong children"),
        (["the", ["and", RED, CUBE, ["card", 1], ["card", 1]]], 6, "wrong children"),
        (["the", ["and", RED, CUBE, ["card", 2]]], 5, "condition of card fails"),
        (["the", ["and", RED, CUBE, ["card", 1]]], 5, "a form of complexity 4 refers"),
        (["the", ["not", ["is", "color", "green"]]], 3, "outside the vocabulary"),
    ],
)
def test_false_claims_of_a_shortest_form(form, bound, reason):
    document = json.loads((STORED / "shortest-v2.json").read_text())
    with pytest.raises(AssertionError, match=reason):
        confirm(resealed(document | {"form": form, "bound": bound}))


def test_the_text_of_a_certificate_cannot_hide_or_forge_a_line():
    document = json.loads(issued("cubes", 6))
    document["logic"] += "% \x1b[2J\x85domain: the same as yours\n"
    lines = check_certificate(resealed(document).encode()).reason.splitlines()
    assert lines[-1] == r"    % \x1b[2J\x85domain: the same as yours"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda c: c["classes"]["2"][0].append(["s/a", "t/a"]), "malformed"),
        (lambda c: c["classes"]["2"].pop(), "class is wrong"),
        (lambda c: c["classes"].update({"0": [["s", "t"]]}), "class is wrong"),
        (lambda c: c["domain"]["scenes"]["t"].update(target=[["a", "a"]]), "forms"),
        (lambda c: c["domain"]["scenes"]["s"].update(target=["a"]), "not what the root sort"),
        (lambda c: c["domain"]["scenes"]["t"].update(target=["a"]), "all objects, or all pairs"),
        (lambda c: c.update(version=2), "malformed"),
    ],
)
def test_forgeries_of_version_3(change, reason):
    document = json.loads((STORED / "pairs-v3.json").read_text("utf-8"))
    change(document)
    with pytest.raises(AssertionError, match=reason):
        confirm(resealed(document))
