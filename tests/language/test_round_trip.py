"""Saying a form and parsing the result keeps its value."""

from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refasp import enumerate_forms, load_domain
from refasp.core.logic.default import GENX
from refasp.core.logic.genx import make
from refasp.language.parser import Parser, load_model
from refasp.language.realiser import Realiser
from refasp.speakers.corpora.sentences import SentenceCorpus
from refasp.speakers.experiments import parsing
from refasp.support.parallel import SERIAL
from strategies import awkward_names


def lost(domain, forms):
    parser, say = Parser(domain, GENX), Realiser(domain, GENX).say
    value = parser.evaluator.value
    heard = ((form, parser.parse(say(form)).readings) for form in forms)
    return [say(form) for form, found in heard if not found or value(found[0].form) != value(form)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["cubes", "flags", "furniture", "kitchen", "people", "pets", "stack", "tower", "toys"]
)
def test_enumerated_forms(name):
    domain = load_domain(name)
    forms = list(islice(enumerate_forms(domain, 8), 3000))
    assert len(forms) > 100
    assert lost(domain, forms[:: len(forms) // 100]) == []


NAMES = awkward_names | st.sampled_from(
    ["A+", "A-", "Red", "red", "glass", "glasses", "black and white", "Paris, France", "no", "2"]
)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(["color", "type", "x"]) | NAMES, NAMES), min_size=1, max_size=4
    ),
    st.sampled_from(["left_of", "likes", "owner", "<", "On"]),
)
def test_no_name_is_lost_or_confused(properties, relation):
    base = load_domain({"objects": {f"o{n}": {} for n in range(5)}, "target": ["o0"]})
    holders = {key: frozenset([f"o{n}"]) for n, key in enumerate(properties)}
    relations = {relation: frozenset({("o4", "o0")}), "on": frozenset({("o3", "o0")})}
    domain = type(base)(base.objects, holders, relations, base.target)
    sets = [make("the", [make("is", (), key)]) for key in holders]
    related = make("the", [make("rel", [make("a", [make("object")])], (relation,))])
    assert lost(domain, [*sets, related]) == []
    assert all(len(Realiser(domain, GENX).say(each).splitlines()) == 1 for each in sets)


@pytest.mark.slow
def test_the_forms_that_people_used(corpora):
    corpus = SentenceCorpus(str(corpora / "genx"))
    labelled = corpus.labelled("init") + corpus.labelled("dev")
    kept, total = parsing.round_trips(corpus, load_model(), labelled, SERIAL)
    assert total > 100
    assert kept >= 0.99 * total
