"""Certificates that a form is a shortest one with at most so many errors."""

import json

import pytest

from naive_logic import Oracle
from random_arities import general_problem
from refasp import InputError, certify, certify_shortest, check_certificate
from refasp.readings.checker import census
from refasp.readings.checker.certificates import digest
from refasp.readings.checker.claims import MAX_STEPS
from refasp.readings.checker.domains import domain_document, read_domain
from refasp.readings.checker.goals import target_goal
from refasp.readings.checker.logics import HERE, parse_logic
from refasp.readings.checker.setting import Setting

# `ripe` alone takes in d. No literal and no other pair of them is right.
FRUIT = {
    "objects": {
        "a": {"state": "ripe", "skin": "soft"},
        "b": {"state": "ripe", "skin": "soft"},
        "c": {"skin": "soft"},
        "d": {"state": "ripe"},
        "e": {"skin": "soft"},
    },
    "target": ["a", "b"],
}


def counts_with_errors(text, document, bound, errors):
    domain = read_domain(domain_document(json.dumps(document).encode()))
    setting = Setting(domain, parse_logic(text, HERE), (), MAX_STEPS)
    counter = census.FormCensus(setting, target_goal(setting, errors))
    return domain, [counter.referring(n) for n in range(1, bound + 1)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("errors", [0, 1, 2])
def test_goals_lose_no_form_that_is_within_the_allowance(seed, errors, monkeypatch):
    monkeypatch.setattr(census, "FEW_VALUES", 0)
    monkeypatch.setattr(census, "FEW_BLOCKS", 0)
    text, logic, document, bound, _ = general_problem(seed, 300)
    domain, counts = counts_with_errors(text, document, bound, errors)
    levels = (Oracle(logic, document).forms(logic.root, n) for n in range(1, bound + 1))
    assert counts == [
        sum(len(domain.target - x) + len(domain.distractors & x) <= errors for x in level.values())
        for level in levels
    ]


def test_two_missing_successors_may_be_one_error(monkeypatch):
    monkeypatch.setattr(census, "FEW_VALUES", 0)
    monkeypatch.setattr(census, "FEW_BLOCKS", 0)
    text = "extends alc. drop top, bottom, not, and, or, some."
    objects = {"a": {"is": "root"}, "b": {}, "c": {}, "d": {}}
    document = {"objects": objects, "relations": {"r": [["a", x] for x in "bcd"]}}
    document |= {"target": ["a", "b"], "distractors": []}
    # only[r](root) fails only of a, although root lacks all three of a's successors.
    assert counts_with_errors(text, document, 2, 1)[1] == [1, 1]


@pytest.mark.parametrize(
    ("form", "errors", "reason"),
    [
        ("ripe", 1, '["is", "state", "ripe"] has at most 1 error at complexity 1, and nothing'),
        ("ripe", 0, "the form does not refer"),
        ("soft", 1, "the form has more than 1 error"),
        ("ripe & soft", 1, "a form of complexity 1 has at most 1 error"),
    ],
)
def test_the_verdict(form, errors, reason):
    result = certify_shortest(FRUIT, form, errors=errors, logic="boolean")
    assert result.reason.startswith(reason)
    assert result.confirmed == reason.startswith("[")


def test_only_an_allowance_needs_version_3():
    exact = certify_shortest(FRUIT, "ripe & soft", logic="boolean")
    loose = certify_shortest(FRUIT, "ripe", errors=1, logic="boolean")
    assert [json.loads(each.text)["version"] for each in (exact, loose)] == [2, 3]
    assert (exact.claim.errors, loose.claim.errors) == (0, 1)
    listing = json.loads(certify(FRUIT, 2, logic="boolean").text) | {"version": 3, "errors": 1}
    changes = [{"version": 2}, {"errors": True}, {"errors": -1}, {"errors": 0}]
    for forged in [listing, *(json.loads(loose.text) | change for change in changes)]:
        assert not check_certificate(json.dumps(forged | {"sha256": digest(forged)}).encode())


def test_the_allowance_is_a_whole_number():
    with pytest.raises(InputError, match="errors"):
        certify_shortest(FRUIT, "ripe", errors=-1, logic="boolean")
