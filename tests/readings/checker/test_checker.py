"""The standalone checker's own reading of a logic, and what it does with forgeries."""

import copy
import json
import sys
from functools import cache
from pathlib import Path
from types import ModuleType

import pytest

import naive_logic
from helpers import CHECK_FIGURES, CUBES, STACK
from random_logics import problem, quietly_loaded
from refasp.api.certificates import certify
from refasp.api.logics import load_logic
from refasp.core.logic.shipped import shipped_logics
from refasp.core.logic.source.printing import logic_text
from refasp.readings.checker import checker

STORED = Path(__file__).with_name("certificates")
XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."


def counts(text, document, bound, module=checker):
    domain, logic = module.read_domain(document), module.Parser(text).logic()
    census = module.Census(module.World(domain, logic, (), module.MAX_STEPS))
    return [census.referring(n) for n in range(1, bound + 1)]


def resealed(document):
    """What a forger would write, so that the checksum is not what catches it."""
    return json.dumps(document | {"sha256": checker.digest(document)})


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
    assert counts(logic_text(load_logic(text=text)), document, bound)[-1] == count


@pytest.mark.parametrize("seed", range(12))
def test_the_count_is_that_of_the_oracle_with_goals_and_without(seed, monkeypatch):
    text, logic, document, bound, referring = problem(seed)
    source = logic_text(logic) if "extends" in text else text
    expected = list(map(len, referring.values()))
    assert counts(source, document, bound) == expected
    monkeypatch.setattr(checker, "FEW_VALUES", 0)
    monkeypatch.setattr(checker, "FEW_BLOCKS", 0)
    assert counts(source, document, bound) == expected


def test_pairs_of_empty_values_are_counted_once():
    text = """sort c. root c. op none : c = { x | false }.
    op nor(A: c, B: c) : c = { x | ~(A(x) | B(x)) }."""
    assert counts(text, {"objects": {"a": {}}, "target": "a"}, 3) == [0, 0, 1]


@pytest.mark.parametrize("name", shipped_logics())
def test_shipped_logics_are_read(name):
    logic = load_logic(name)
    expected = list(map(len, naive_logic.referring(logic, STACK, 4).values()))
    assert counts(logic_text(logic), STACK, 4) == expected


# ---- Mutants ----

EVERY_CONSTRUCT = """
sort c. root c.
op is[P: category] : c = P.
op named[O: object] : c = { x | x = O | color:red(x) & ~on(x,x) }.
op from[D: measure, V: level(D)] : c = { x | D(x) + 0.1 <= 2 * V - 0.2 }.
op unlike[P: property] : c = { x | height(x) != 0.3 -> exists y: on(y,x) & P(y) }.
op only[R: relation | converse | equal](A: c) : c = { x | forall y: R(x,y) -> A(y) }.
op several[N: 1..2](A: c) : c = { x | #{ y | y != x & A(y) } > N } if #A < size.
op agrees(A: c) : c = { x | exists y: on(x,y) & (A(x) <-> A(y)) }.
op same(A: c, B: c) : c = { x | A(x) <-> B(x) } commutative.
op and(c...) : c = intersection cost 1 each.
mark few[N: 1..size](A: and) if #A <= N.
"""
SCENE = {
    "objects": {
        "a": {"color": "red", "height": "0.3"},
        "b": {"color": "blue", "height": "0.1"},
        "c": {"color": "red", "height": "0.5"},
        "d": {"color": "blue"},
    },
    "relations": {"on": [["a", "b"], ["a", "c"], ["c", "c"], ["d", "a"]]},
    "target": ["a"],
    "distractors": ["b"],
}
MUTATIONS = [
    ("return cases & self.holds(right, scope)", "return cases | self.holds(right, scope)"),
    ("return ~self.holds(operand, scope)", "return self.holds(operand, scope)"),
    ("~(self.holds(left, scope) ^", "(self.holds(left, scope) ^"),
    ("reduce(operator.or_, self.instances(", "reduce(operator.xor, self.instances("),
    ("scope[x] == scope[y]", "scope[x] <= scope[y]"),
    ("scope[parameter] >> scope[x] & 1", "scope[parameter] & 1"),
    ("(attribute, value), 0) >> scope[x] & 1", "(attribute, value), 0) & 1"),
    (".predecessors.get(scope[y], ())", ".successors.get(scope[y], ())"),
    ("Relation(relation.predecessors, relation.successors)", "relation"),
    ("if scope[x] in measure else {}", "if scope[x] in measure else {0: ALL_CASES}"),
    ("{self.world.size: ALL_CASES}", "{self.world.size - 1: ALL_CASES}"),
    ("after[count + 1] |=", "after[1] |="),
    ("value.bit_count()", "value.bit_length()"),
    ("return number.numerator if number.denominator == 1 else number", "return float(number)"),
    ("if key[0] not in self.measures", "if key[0]"),
    ("[~(a ^ b) for", "[a ^ b for"),
    ('("and", left, negation(self.implication()))', '("and", left, self.implication())'),
    ("return negation(formula) if is_universal else formula", "return formula"),
    ('">": operator.gt', '">": operator.ge'),
    ('"<=": operator.le', '"<=": operator.lt'),
    ('"-": operator.sub', '"-": operator.add'),
    ('"*": operator.mul', '"*": operator.add'),
]


@cache
def certificate_of_every_construct():
    logic = quietly_loaded(EVERY_CONSTRUCT)
    result = certify(SCENE, 3, logic=logic)
    assert result.claim.counts == tuple(map(len, naive_logic.referring(logic, SCENE, 3).values()))
    return result.text


@pytest.mark.parametrize(("old", "new"), MUTATIONS)
def test_a_checker_that_misreads_a_formula_rejects_a_true_certificate(old, new, monkeypatch):
    source = Path(checker.__file__).read_text()
    assert source.count(old) == 1
    mutant = ModuleType("mutant")
    monkeypatch.setitem(sys.modules, "mutant", mutant)
    exec(source.replace(old, new), vars(mutant))
    with pytest.raises(mutant.InvalidError, match=r"unsound|forms"):
        mutant.confirm(certificate_of_every_construct())


# ---- Forgeries ----


@pytest.mark.parametrize("name", ["stack-v1", "list-v2"])
def test_every_edge_and_every_count_matters(name):
    whole = json.loads((STORED / f"{name}.json").read_text())
    checker.check(resealed(whole))
    mutants = []
    for number, (sort, size, value, count, edges) in enumerate(whole["nodes"]):
        rows = [[sort, size, value, str(int(count) + 1), edges], [sort, size, value, edges]]
        for index in range(len(edges)):
            rows.append([sort, size, value, count, edges[:index] + edges[index + 1 :]])
            rows.append([sort, size, value, count, [*edges, edges[index]]])
        before, after = whole["nodes"][:number], whole["nodes"][number + 1 :]
        mutants += [whole | {"nodes": [*before, row, *after]} for row in rows]
    for key, count in whole["counts"].items():
        mutants.append(whole | {"counts": whole["counts"] | {key: str(int(count) + 1)}})
        mutants.append(whole | {"counts": {k: v for k, v in whole["counts"].items() if k != key}})
    assert len(mutants) > {"stack-v1": 500, "list-v2": 100}[name]
    for mutant in mutants:
        with pytest.raises(AssertionError):
            checker.confirm(resealed(mutant))


def test_a_forest_that_is_consistent_but_incomplete_is_rejected():
    partial = json.loads(issued("cubes", 6, "or"))
    partial["vocabulary"]["without"] = []
    with pytest.raises(AssertionError, match="complexity 6 has 99 forms"):
        checker.check(resealed(partial))
    partial["counts"]["6"] = "99"
    with pytest.raises(AssertionError, match="complexity 6 lacks forms"):
        checker.check(resealed(partial))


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
        (lambda c: c.update(version=3), "version"),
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
        checker.check(resealed(document))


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
        checker.check(resealed(document | {"form": form, "bound": bound}))


def test_the_text_of_a_certificate_cannot_hide_or_forge_a_line():
    document = json.loads(issued("cubes", 6))
    document["logic"] += "% \x1b[2J\rdomain: the same as yours\n"
    lines = checker.check(resealed(document)).splitlines()
    assert lines[-1] == r"    % \x1b[2J\rdomain: the same as yours"
