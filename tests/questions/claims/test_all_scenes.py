"""`refasp scenes`, against sequences of the OEIS."""

from collections import Counter

import pytest

from refasp import InputError, LimitError, evaluate_form, list_scenes, load_domain
from refasp.questions.claims import all_scenes
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.search import isomorphism
from refasp.questions.claims.sentences import SceneWord

IRREFLEXIVE = "forall x: ~r(x,x)"
TRANSITIVE = "forall x, y, z: r(x,y) & r(y,z) -> r(x,z)"
SYMMETRIC = "forall x, y: r(x,y) -> r(y,x)"
FUNCTION = "forall x: #{ y | r(x,y) } = 1"


def sizes(domain):
    return [len(objects) for objects in domain.scenes.values()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "given", "counts"),
    [
        ({"properties": "a,b"}, [], [4, 10, 20, 35]),
        ({"properties": "a,b"}, ["a <= b"], [3, 6, 10, 15]),
        ({"relations": "r"}, [], [2, 10, 104, 3044]),  # A000595
        ({"relations": "r"}, [IRREFLEXIVE, TRANSITIVE], [1, 2, 5, 16, 63]),  # A000112
        ({"relations": "r"}, [IRREFLEXIVE, SYMMETRIC], [1, 2, 4, 11, 34, 156]),  # A000088
        ({"relations": "r"}, [FUNCTION], [1, 3, 7, 19, 47]),  # A001372
        ({"relations": "r"}, ["forall x: ~r+(x,x)"], [1, 2, 6, 31]),  # A003087
    ],
)
def test_the_numbers_of_scenes(words, given, counts):
    found = sizes(list_scenes(len(counts), given=given, **words))
    assert found == sorted(found)
    assert list(Counter(found).values()) == counts


@pytest.mark.slow
def test_the_output_is_a_domain_with_these_words(run, write):
    outcome = run("scenes", "--properties", "big,color:red", "--up-to", 1)
    domain = load_domain(write("scenes.json", outcome.out), require_target=False)
    assert len(domain.scenes) == 4
    assert len(evaluate_form(domain, "big & ~color:red").value) == 1


def test_a_lost_scene_is_noticed(monkeypatch):
    mentions = Mentions([])
    mentions.relations.add("r")
    add = isomorphism.IsomorphismTypes.add

    def add_unless_lost(types, scene):
        if scene.facts != {(SceneWord("relation", ("r",), 2), (0, 0))}:
            add(types, scene)

    monkeypatch.setattr(isomorphism.IsomorphismTypes, "add", add_unless_lost)
    with pytest.raises(AssertionError, match="do not add up"):
        all_scenes.SceneLister(mentions, []).every(1)


@pytest.mark.slow
@pytest.mark.parametrize("up_to", [3, 8])
def test_a_sample_is_repeatable(up_to):
    def drawn(seed):
        return list_scenes(up_to, relations="r", sample=6, seed=seed)

    assert len(drawn(1).scenes) == 6
    assert drawn(1).relations == drawn(1).relations != drawn(2).relations


@pytest.mark.slow
def test_too_many_are_refused_with_a_size_that_works():
    with pytest.raises(LimitError, match="up_to=4 works"):
        list_scenes(40, relations="r")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ({"properties": "r", "relations": "r"}, "both as a property and as a relation"),
        ({"properties": "a", "given": [IRREFLEXIVE]}, "the scenes lack"),
        ({"relations": "r", "given": [IRREFLEXIVE, "exists x: r(x,x)"]}, "no scene"),
        ({"relations": "equal"}, "identity"),
    ],
)
def test_bad_vocabularies(words, cause):
    with pytest.raises(InputError, match=cause):
        list_scenes(2, **words)
