"""The bans of lean.lp and shortest.lp lose no shortest form, and a test would see it if they did.

A mutant lacks one rule, or one condition of a rule. Mutants that ban too much must disagree with
the counter. Those that ban too little are only slower, and must let more answer sets through.
"""

import functools
import re

import pytest
from clingo import Control

from helpers import ROOT
from refasp import count_forms, load_domain
from refasp.readings.asp.models.answers import scene_facts
from refasp.readings.asp.solver import encoding_text


def scene(objects, target, on=""):
    """Each object is a string of its properties, and `on` has pairs of digits."""
    return {
        "objects": {f"o{n}": {"is": list(held)} for n, held in enumerate(objects)},
        "relations": {"on": [[f"o{x}", f"o{y}"] for x, y in on.split()]} if on else {},
        "target": [f"o{n}" for n in target],
    }


# Each is a domain and the operators to leave out.
CASES = [
    (scene(["a", ""], "0"), ""),
    (scene(["a", ""], "0"), "the"),
    (scene(["a", ""], "0"), "the every"),
    (scene(["a", ""], "1"), ""),
    (scene(["ab", "a", "b"], "0"), ""),
    (scene(["a", "b", ""], "2"), ""),
    (scene(["a", "b", ""], "01"), "or"),
    (scene(["a", "b", "c"], "01"), "the every"),
    (scene(["ab", "a", "b"], "0"), "and"),
    (scene(["ab", "a", "b", ""], "1"), ""),
    (scene(["ab", "a", "b", ""], "1"), "not"),
    (scene(["ac", "bc", "c", ""], "2"), ""),
    (scene(["ac", "bc", "c", ""], "2"), "or"),
    (scene(["", "", "a", ""], "023", on="02 12 13"), ""),
    (scene(["a", "ab", "bc", "b", ""], "02"), "not union every a"),
]

# Each is a domain, more facts and a complexity, at which the bans have something to do.
PROBES = [
    (scene(["a", "b"], "0"), "one_will_do.", 2),
    (scene(["a", "b"], "0"), "without(neg).", 4),
    (scene(["a", "b"], "0"), "without(every;a).", 5),
    (scene(["a", "b"], "0"), "one_will_do.", 5),
    (scene(["a", "ac", "b", ""], "012"), "without(neg;every;a;union;minus;rel;and).", 5),
    (scene(["c", "ac", "b", ""], "012"), "without(neg;every;a;union;minus;rel;and).", 5),
    (scene(["a", "b"], "01"), "one_will_do.", 6),
]

# Mutants that change no answer set, by the start of the rule and what it lacks.
HARMLESS = {
    ("without(card)", "the rule"): "a cardinality decides nothing, so this only saves grounding",
    ("boolean", "not without(object)"): "P ∧ ¬P is also shorter than a relation over the empty set",
    ("removes", "label(Slot,minus)"): "it is asked only of a difference",
}

_RULE = re.compile(r"^[^#%\s].*?\.(?=\s*$)", re.MULTILINE | re.DOTALL)
_CONDITION = re.compile(
    r"#count \{.*?\} > \d|(?:not )?\w+(?:\((?:[^()]|\([^()]*\))*\))?(?: = \(.*?\))?"
)


def rules_of(name):
    return _RULE.findall(re.sub(r"%.*", "", (ROOT / "encodings" / name).read_text()))


def mutants_of(rule):
    """What each lacks, and the text that stands in the rule's place."""
    yield "the rule", ""
    head, _, body = rule.partition(":-")
    conditions = _CONDITION.findall(body)
    for index, condition in enumerate(conditions):
        text = f"{head}:- {', '.join(['#true', *conditions[:index], *conditions[index + 1 :]])}."
        if is_safe(text):
            yield condition, text


def is_safe(rule):
    control = Control(logger=lambda *_: None)
    try:
        control.add(rule)
        control.ground([("base", [])])
    except RuntimeError:
        return False
    return True


MUTANTS = [
    pytest.param(rule, lacking, text, id=f"{' '.join(rule.split())} without {lacking}")
    for name in ("lean.lp", "shortest.lp")
    for rule in rules_of(name)
    for lacking, text in mutants_of(rule)
]


@functools.cache
def problem(index):
    """The facts, the least complexity and the number of forms that have it, by the counter."""
    document, without = CASES[index]
    domain, removed = load_domain(document), frozenset(without.split())
    counts = count_forms(domain, 12, without=removed)
    return scene_facts(domain, removed), *min(item for item in counts.items() if item[1])


@functools.cache
def answer_sets(text, facts, complexity):
    control = Control(["--warn=none", "-c", f"m={complexity}", "0"])
    control.add(text + facts)
    control.ground([("base", [])])
    control.solve()
    return control.statistics["summary"]["models"]["enumerated"]


def is_wrong(text, index):
    facts, least, count = problem(index)
    return (
        not answer_sets(text, f"{facts} one_will_do.", least)
        or answer_sets(text, facts, least) != count
    )


def is_weaker(text, document, more, complexity):
    facts = scene_facts(load_domain(document), frozenset()) + more
    whole = encoding_text("shortest.lp")
    return answer_sets(text, facts, complexity) > answer_sets(whole, facts, complexity)


def test_the_encodings_as_they_are_pass():
    assert len(MUTANTS) > 50
    assert not any(is_wrong(encoding_text("shortest.lp"), index) for index in range(len(CASES)))


@pytest.mark.parametrize(("rule", "lacking", "replacement"), MUTANTS)
def test_a_mutant_is_noticed(rule, lacking, replacement):
    whole = encoding_text("shortest.lp")
    assert whole.count(f"\n{rule}") == 1
    text = whole.replace(f"\n{rule}", f"\n{replacement}")
    bans_more = replacement and rule.startswith((":-", "removed", "boolean", "definite"))
    is_slower = not bans_more and any(is_weaker(text, *probe) for probe in PROBES)
    is_noticed = is_slower or any(is_wrong(text, index) for index in range(len(CASES)))
    is_harmless = any(rule.startswith(start) and lacking == part for start, part in HARMLESS)
    assert is_noticed != is_harmless
