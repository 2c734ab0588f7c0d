"""Small invented domains for the tests of English."""

from functools import cache

from refasp import load_domain
from refasp.api.language import Listener, Speaker


def table(columns, **rows):
    return {name: dict(zip(columns.split(), row, strict=True)) for name, row in rows.items()}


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
    "office": {
        "objects": table(
            "name gender role salary city",
            e1=["Alice", "f", "director", 120000, "Leeds"],
            e2=["Bob", "m", "zookeeper", 40000, "York"],
            e3=["Cat", "f", "clerk", 60000, "York"],
        ),
        "relations": {
            "reports_to": [["e2", "e1"], ["e3", "e1"]],
            "mentors": [["e3", "e2"]],
            "parent_of": [["e1", "e3"]],
            "married": [["e2", "e3"], ["e3", "e2"]],
        },
    },
    "zoo": {
        "objects": table(
            "type tail predator caged legs eats",
            z1=["owl", 1, 1, 1, 2, "mice"],
            z2=["frog", 0, 1, 0, 4, "flies"],
            z3=["snake", 1, 0, 1, 0, "mice"],
        )
        | {"z4": {"type": "quagga"}}
    },
    "market": {
        "objects": table(
            "type weight_g price origin in_stock",
            r1=["rice", 500, 3.5, "Italy", "yes"],
            r2=["rice", 1000, 2, "India", "no"],
        )
        | table(
            "type year pages author floor",
            b1=["book", 1965, 400, "Herbert", 2],
            b2=["book", 1815, 300, "Austen", 1],
        )
    },
    "map": {
        "objects": {
            "c1": {"type": "country", "name": "Peru", "area": 9, "population": 34},
            "c2": {"type": "country", "name": "Chile", "area": 5, "population": 20},
            "t1": {"type": "city", "name": "Lima", "population": 10},
            "t2": {"type": "city", "name": "Arica", "population": 1},
        },
        "relations": {
            "located_in": [["t1", "c1"], ["t2", "c2"]],
            "capital_of": [["t1", "c1"]],
            "left_of": [["t1", "t2"]],
        },
    },
    "grid": {
        "objects": {
            "a": {"type": "fan", "row": 1, "column": 1, "orientation": "back"},
            "b": {"type": "fan", "row": 1, "column": 3, "orientation": "right"},
            "c": {"type": "fan", "row": 2, "column": 2, "orientation": "front"},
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
