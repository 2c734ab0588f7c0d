import itertools
import random
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given
from nltk.sem import Assignment
from nltk.sem.logic import LambdaExpression
from sympy import Symbol

import naive
from naive_logic import Oracle, TooManyFormsError
from random_arities import general_domain, general_logic
from random_logics import quietly_loaded
from refasp import (
    InputError,
    LimitError,
    load_domain,
    load_logic,
    parse_form,
    to_networkx,
    to_nltk,
    to_sympy,
)
from strategies import PROPERTIES, RELATIONS, documents, trees


def with_every_word(document):
    document["values"] = {"color": ["red", "blue"], "shape": "cube"}
    document["relations"] = {name: document["relations"].get(name, []) for name in RELATIONS}
    return document


@pytest.mark.slow
@given(documents().map(with_every_word), trees())
def test_nltk_gives_the_same_value(document, tree):
    model, term = to_nltk(load_domain(document)), to_nltk(parse_form(tree))
    value = model.satisfiers(term.term, "x", Assignment(model.domain))
    assert value == naive.value(naive.from_tree(tree), naive.Scene(document))


@pytest.mark.slow
@given(documents(), trees().filter(lambda tree: not any(f"'{r}'" in str(tree) for r in RELATIONS)))
def test_sympy_gives_the_same_value(document, tree):
    scene, expression = naive.Scene(document), to_sympy(parse_form(tree))

    def holds(name):
        truths = {
            Symbol(":".join(key)): name in scene.properties.get(key, ()) for key in PROPERTIES
        }
        return expression.subs(truths)

    assert set(filter(holds, scene.objects)) == naive.value(naive.from_tree(tree), scene)


def test_networkx_keeps_parallel_edges_and_loops():
    relations = {"near": [["a", "b"], ["a", "a"]], "on": [["a", "b"]]}
    objects = {"a": {"color": ["red", "blue"]}, "b": {}}
    graph = to_networkx(load_domain({"objects": objects, "relations": relations, "target": ["b"]}))
    assert set(graph.edges) == {("a", "b", "near"), ("a", "a", "near"), ("a", "b", "on")}
    assert dict(graph.nodes) == {
        "a": {"properties": (("color", "blue"), ("color", "red")), "target": False},
        "b": {"properties": (), "target": True},
    }


def test_a_notebook_shows_names_as_text():
    name = "<b>&$_"
    domain = load_domain({"objects": {name: {"k": name}}, "target": [name]})
    assert f'"{name}"' in ElementTree.fromstring(domain._repr_svg_()).itertext()
    latex = parse_form(["the", ["is", "k", name]])._repr_latex_()
    assert r"\textless{}b\textgreater{}\&\$\_" in latex
    assert latex[0] == latex[-1] == "$"


@pytest.mark.parametrize("relation", ["x", "x1", "e", "P", "all", "color:red"])
def test_nltk_copes_with_any_name_and_with_words_that_the_domain_lacks(relation):
    objects = {"a": {}, "b": {"color": "red"}}
    model = to_nltk({"objects": objects, "relations": {relation: [["a", "b"]]}})

    def value(predicate):
        term = to_nltk(parse_form(["the", predicate], logic="natural")).term
        return model.satisfiers(term, "x", Assignment(model.domain))

    assert value(["rel", relation, ["a", ["is", "color", "red"]]]) == {"a"}
    assert value(["not", ["is", "color", "teal"]]) == {"a", "b"}
    assert value(["rel", "under", ["a", ["object"]]]) == set()
    assert value(["rel", f"^{relation}", ["a", ["object"]]]) == {"b"}


MINE = load_logic(
    text="""extends genx.
    op the(A: p) : e, landmark = A if #A = 1.
    op twice[R: relation](A: p) : p = { x | #{ y | R(x,y) & A(y) } = 2 }."""
)


def value_in_nltk(term, domain):
    variables, points = [], set()
    while isinstance(term, LambdaExpression):
        variables.append(term.variable.name)
        term = term.term
    for scene in domain.scenes or [None]:
        model = to_nltk(domain, scene=scene)
        for objects in itertools.product(model.domain, repeat=len(variables)):
            if model.satisfy(
                term, Assignment(model.domain, list(zip(variables, objects, strict=True)))
            ):
                points.add(objects if objects[1:] else objects[0] if objects else scene or "")
    return points


def small_forms(logic, document):
    """Some trees of every sort, with their values by the naive oracle."""
    oracle, found = Oracle(logic, document, budget=400), []
    with suppress(TooManyFormsError):
        for complexity in range(1, 6):
            found += oracle.forms(logic.root, complexity).items()
    return found[:: len(found) // 6 + 1]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
def test_nltk_agrees_with_the_oracle_in_random_logics():
    compared = 0
    for seed in range(90):
        rng = random.Random(seed)
        try:
            logic, document = quietly_loaded(general_logic(rng, seed % 3)), general_domain(rng)
        except InputError:
            continue
        domain = load_domain(document, require_target=False)
        for tree, value in small_forms(logic, document):
            try:
                term = to_nltk(parse_form(tree, logic=logic))
            except InputError as error:
                assert "first-order operators" in error.cause  # noqa: PT017
                continue
            assert value_in_nltk(term, domain) == value, (seed, tree)
            compared += 1
    assert compared > 150


STAR = load_domain(
    {
        "objects": {name: {"age": age} for name, age in zip("abcd", (3, 8, 8, 20), strict=True)},
        "relations": {
            "near": [["a", "b"], ["b", "a"], ["b", "c"], ["c", "a"], ["c", "b"], ["c", "d"]]
        },
    },
    require_target=False,
)


@pytest.mark.parametrize(
    ("logic", "text", "value"),
    [
        (MINE, "every(twice[near](object))", "b"),
        ("alcq", "atmost[1, near](top)", "ad"),
        ("alcd", "atleast[age, 8]", "bcd"),
        ("owl", "value[^near, b] & min[2, near](top)", "c"),
        ("natural", "the(greatest[age](near(a(object))))", "bc"),
    ],
)
def test_nltk_takes_counts_measures_and_named_objects(logic, text, value):
    assert value_in_nltk(to_nltk(parse_form(text, STAR, logic=logic)), STAR) == set(value)


@pytest.mark.parametrize(
    ("logic", "text", "message"),
    [
        ("kinship", "chain(base[parent])", "`chain` takes a closure"),
        ("quantifiers", "more(a, b)", "`more` compares a count"),
    ],
)
def test_nltk_names_the_operator_that_is_not_first_order(logic, text, message):
    with pytest.raises(InputError, match=message):
        to_nltk(parse_form(text, logic=logic))


def test_nltk_does_not_count_without_end():
    with pytest.raises(LimitError, match="`atleast` counts to 500"):
        to_nltk(parse_form("atleast[500, on](top)", logic="alcq"))


@pytest.mark.parametrize(
    ("logic", "text", "expected"),
    [
        (MINE, "the(k:a & twice[near](~k:b))", "k:a & twice[near](~k:b)"),
        ("genx", "the(equal(a(k:a)) | on(a(k:b)))", "k:a | on(k:b)"),
        ("boolean", "isnt[k, a] | k:b", "k:b | ~k:a"),
        ("quantifiers", "~within(meet(k:a, k:b), k:a)", "~within(k:a & k:b, k:a)"),
    ],
)
def test_sympy_unfolds_truth_functions_in_any_logic(logic, text, expected):
    assert str(to_sympy(parse_form(text, logic=logic))) == expected


TWO_SCENES = {
    "scenes": {
        "s1": {"objects": {"a": {}, "b": {}}, "relations": {"on": [["a", "b"]]}, "target": True},
        "s2": {"objects": {"a": {}}, "target": False},
    }
}


def test_a_model_is_of_one_scene():
    assert to_nltk(TWO_SCENES, scene="s2").domain == {"s2/a"}
    with pytest.raises(InputError, match="choose one, as in scene='s1'"):
        to_nltk(TWO_SCENES)


def test_networkx_keeps_scenes_and_their_labels():
    graph = to_networkx(TWO_SCENES)
    assert dict(graph.nodes(data="scene")) == {"s1/a": "s1", "s1/b": "s1", "s2/a": "s2"}
    assert graph.graph == {"target": {"s1"}, "unlabelled": set()}


def test_networkx_refuses_a_relation_of_three_places():
    with pytest.raises(InputError, match="between has three places"):
        to_networkx({"objects": {"a": {}}, "relations": {"between": [["a", "a", "a"]]}})


def test_networkx_marks_unlabelled_objects():
    graph = to_networkx({"objects": {"a": {}, "b": {}}, "distractors": ["a"]})
    assert dict(graph.nodes(data="unlabelled")) == {"a": None, "b": True}
