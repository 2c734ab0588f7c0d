"""Small invented domains for the tests of English."""

from functools import cache

from refasp import load_domain
from refasp.api.language import Listener, Speaker

DOCUMENTS = {
    "farm": {
        "objects": {
            "ada": {"type": "woman", "age": 50},
            "bea": {"type": "woman", "age": 20},
            "col": {"type": "man", "age": 35},
            "g1": {"type": "goat", "color": "white", "weight_kg": 30},
            "g2": {"type": "goat", "color": "black", "weight_kg": 45},
            "g3": {"type": "goat", "color": "black", "weight_kg": 60},
            "s1": {"type": "shed"},
            "s2": {"type": "shed"},
        },
        "relations": {
            "feeds": [["ada", "g1"], ["ada", "g2"], ["ada", "g3"], ["bea", "g2"], ["bea", "g3"]],
            "in": [["g1", "s1"]],
            "trusts": [["col", "col"], ["bea", "ada"]],
            "hasChild": [["ada", "bea"]],
            "right_of": [["s2", "s1"]],
        },
    },
    "birds": {
        "objects": {
            "kiwi": {"crest": 0, "can_fly": "no", "sings": "no", "toes": 4},
            "lark": {"crest": 1, "can_fly": "yes", "sings": "yes", "toes": 4},
            "emu": {"crest": 0, "can_fly": "no", "sings": "no", "toes": 3},
        }
    },
    "store": {
        "objects": {
            "a": {"type": "luggage", "color": "red"},
            "b": {"type": "luggage", "color": "blue"},
            "c": {"type": "wug", "zest": 1},
            "d": {"type": "wug", "zest": 7},
            "e": {"type": "mage"},
        },
        "relations": {"on": [["c", "a"]], "gorp": [["e", "e"], ["c", "d"]], "keeper": [["d", "e"]]},
        "lexicon": {
            "wug": {"plural": "wuggim", "synonym": "critter"},
            "zest": {"more": "zesty", "less": "bland"},
            "gorp": {"verb": "gorps"},
            "mage": {"person": "female"},
        },
    },
}


@cache
def domain(name):
    return load_domain(DOCUMENTS.get(name, name), require_target=False)


@cache
def listener(name, logic="natural"):
    return Listener(domain(name), logic=logic)


@cache
def speaker(name, logic="natural"):
    return Speaker(domain(name), logic=logic)


def heard(name, sentence, logic="natural"):
    result = listener(name, logic).parse(sentence)
    assert result, result.failure
    return result.best


def said(name, form, logic="natural"):
    return speaker(name, logic).say(form).text
