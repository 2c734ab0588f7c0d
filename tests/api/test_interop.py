from xml.etree import ElementTree

import pytest
from hypothesis import given
from nltk.sem import Assignment
from sympy import Symbol

import naive
from refasp import InputError, load_domain, load_logic, parse_form, to_networkx, to_nltk, to_sympy
from refasp.core.logic.forms import made
from strategies import PROPERTIES, RELATIONS, documents, trees


def with_every_word(document):
    document["values"] = {"color": ["red", "blue"], "shape": "cube"}
    document["relations"] = {name: document["relations"].get(name, []) for name in RELATIONS}
    return document


@given(documents().map(with_every_word), trees())
def test_nltk_gives_the_same_value(document, tree):
    model, term = to_nltk(load_domain(document)), to_nltk(parse_form(tree))
    value = model.satisfiers(term.term, "x", Assignment(model.domain))
    assert value == naive.value(naive.from_tree(tree), naive.Scene(document))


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
        term = to_nltk(parse_form(["the", predicate])).term
        return model.satisfiers(term, "x", Assignment(model.domain))

    assert value(["rel", relation, ["a", ["is", "color", "red"]]]) == {"a"}
    assert value(["not", ["is", "color", "teal"]]) == {"a", "b"}
    assert value(["rel", "under", ["a", ["object"]]]) == set()
    assert value(["rel", f"^{relation}", ["a", ["object"]]]) == {"b"}


@pytest.mark.parametrize("convert", [to_nltk, to_sympy])
def test_an_operator_that_genx_lacks_is_refused(convert):
    top = next(each for each in load_logic("alc").declarations if each.name == "top")
    with pytest.raises(InputError, match="takes forms of genx, and this one has top"):
        convert(made(top))


def test_networkx_marks_unlabelled_objects():
    graph = to_networkx({"objects": {"a": {}, "b": {}}, "distractors": ["a"]})
    assert dict(graph.nodes(data="unlabelled")) == {"a": None, "b": True}
