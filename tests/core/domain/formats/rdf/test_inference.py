"""OWL 2 RL, held to the library owlrl."""

from itertools import product
from random import Random

import owlrl
import pytest
import rdflib
from ontologies import FARM, PREFIXES, loaded, members

from refasp import InputError, LimitError, RefaspWarning

CLASSES, ROLES, PEOPLE = (
    [":A", ":B", ":C", ":D"],
    [":p", ":q", ":r"],
    [":v", ":w", ":x", ":y", ":z"],
)
# Each capital after a dollar sign is drawn: a class, a role, an individual, or an expression.
EXPRESSIONS = [
    "[ a owl:Class ; owl:intersectionOf ( $C $E ) ]",
    "[ a owl:Class ; owl:unionOf ( $C $E ) ]",
    "[ a owl:Class ; owl:oneOf ( $I $I ) ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:someValuesFrom $E ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:someValuesFrom owl:Thing ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:allValuesFrom $C ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:hasValue $I ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:maxCardinality $1 ]",
    "[ a owl:Restriction ; owl:onProperty $R ; owl:maxQualifiedCardinality $1 ; owl:onClass $C ]",
]
AXIOMS = [
    *["$C owl:equivalentClass $X", "$C rdfs:subClassOf $X", "$X rdfs:subClassOf $C"] * 3,
    *("$C rdfs:subClassOf $C", "$R rdfs:domain $C", "$R rdfs:range $C", "$C owl:disjointWith $C"),
    *("$R rdfs:subPropertyOf $R", "$R owl:equivalentProperty $R", "$R owl:inverseOf $R"),
    *("$R owl:propertyChainAxiom ( $R $R )", "$I owl:sameAs $I"),
    *(f"$R a owl:{kind}Property" for kind in ("Transitive", "Symmetric", "Functional")),
    *(f"$R a owl:{kind}Property" for kind in ("InverseFunctional", "Asymmetric", "Irreflexive")),
    "$I owl:differentFrom $I",
    # owlrl does not compare the last property of a key, so that one is given twice.
    *("$C owl:hasKey ( :p :p )", "$C owl:hasKey ( :q :r :r )"),
]


def drawn(rng, pattern):
    choices = {
        "C": CLASSES,
        "R": ROLES,
        "I": PEOPLE,
        "X": EXPRESSIONS,
        "E": CLASSES * 5 + EXPRESSIONS,
        "1": ['"1"^^xsd:nonNegativeInteger'],
    }
    first, *others = pattern.split("$")
    return first + "".join(drawn(rng, rng.choice(choices[x[0]])) + x[1:] for x in others)


def random_ontology(rng):
    lines = [f"{each} a owl:Class" for each in CLASSES]
    lines += [f"{each} a owl:ObjectProperty" for each in ROLES]
    lines += [f"{each} a owl:Thing" for each in PEOPLE]
    lines += [drawn(rng, each) for each in [*rng.sample(AXIOMS, 5), *["$I a $C", "$I $R $I"] * 4]]
    return " .\n".join([*lines, ""])


def by_owlrl(text):
    """What holds of the named individuals, or None if the ontology is inconsistent."""
    graph = rdflib.Graph().parse(data=PREFIXES + text, format="turtle")
    closure = owlrl.OWLRL_Semantics(graph, False, False, False)
    closure.closure()
    if closure.error_messages:
        return None

    def node(name):
        return {"a": rdflib.RDF.type, "=": rdflib.OWL.sameAs}.get(name) or rdflib.URIRef(
            FARM + name[1:]
        )

    asked = [*product(PEOPLE, "a", CLASSES), *product(PEOPLE, [*ROLES, "="], PEOPLE)]
    return {triple for triple in asked if tuple(map(node, triple)) in graph}


def by_refasp(write, text):
    try:
        domain = loaded(write, text)
    except InputError as error:
        assert "inconsistent" in error.cause  # noqa: PT017
        return None
    name = {each: domain.rdf.aliases["object", each] for each in PEOPLE}
    found = {(x, "a", c) for x, c in product(PEOPLE, CLASSES) if name[x] in members(domain, c[1:])}
    for x, y in product(PEOPLE, PEOPLE):
        found |= {(x, r, y) for r in ROLES if (name[x], name[y]) in domain.relations[r[1:]]}
        found |= {(x, "=", y)} if name[x] == name[y] else set()
    return found


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(40))
def test_random_ontologies_mean_what_owlrl_says(write, seed):
    text = random_ontology(Random(seed))
    assert by_refasp(write, text) == by_owlrl(text), text


def test_a_definition_finds_its_members_and_its_other_half_is_named(write):
    text = """:Farmer owl:equivalentClass [ owl:intersectionOf ( :Person
        [ owl:onProperty :keeps ; owl:someValuesFrom :Hen ] ) ] .
        :ada a :Person ; :keeps :henny . :bo a :Person . :henny a :Hen . :cy a :Farmer ."""
    with pytest.warns(RefaspWarning, match="owl:someValuesFrom as a superclass"):
        domain = loaded(write, text)
    assert members(domain, "Farmer") == {"ada", "cy"}
    assert members(domain, "Person") == {"ada", "bo", "cy"}


def test_those_who_are_alike_all_get_what_follows(write):
    text = ":keeps rdfs:domain :Keeper ; rdfs:range :Kept . :Kept rdfs:subClassOf :Animal ."
    domain = loaded(write, text + "".join(f":k{n} :keeps :h{n} . " for n in range(3)))
    assert members(domain, "Keeper") == {"k0", "k1", "k2"}
    assert members(domain, "Animal") == {"h0", "h1", "h2"}


def test_data_properties_are_inferred_too(write):
    domain = loaded(
        write,
        """:kilos rdfs:subPropertyOf :weight . :weight rdfs:domain :Body ; rdfs:range xsd:integer .
        [ owl:onProperty :weight ; owl:hasValue "04"^^xsd:int ] rdfs:subClassOf :Four .
        [ owl:onProperty :kilos ; owl:someValuesFrom xsd:positiveInteger ] rdfs:subClassOf :Heavy .
        owl:Thing rdfs:subClassOf :Entity . :x :kilos 4 .""",
    )
    assert set(domain.properties_of("x")) == {
        *(("kilos", "4"), ("weight", "4")),
        *(("type", each) for each in ("Body", "Four", "Heavy", "Entity")),
    }


def test_names_of_one_individual_are_one_object_that_answers_to_each(write):
    text = ":tag a owl:InverseFunctionalProperty . :tam a :Goat ; :tag 7 . :g7 :tag 7 ; :age 3 ."
    domain = loaded(write, text, target="g7")
    assert (domain.objects, domain.target) == (("tam",), {"tam"})
    assert set(domain.properties) == {("type", "Goat"), ("tag", "7"), ("age", "3")}


@pytest.mark.parametrize(
    ("text", "clash"),
    [
        (
            ":x a :Hen, :Kid . :Kid rdfs:subClassOf :Goat . :Goat owl:disjointWith :Hen .",
            "x is in both Goat and Hen",
        ),
        ("[] a owl:AllDisjointClasses ; owl:members (:A :B :C) . :x a :A, :C .", "both A and C"),
        (":age a owl:FunctionalProperty . :x :age 3, 4 .", "may have only one value"),
        (
            ":x owl:sameAs :y . [] a owl:AllDifferent ; owl:members (:x :y) .",
            "said to be different",
        ),
        (
            "[] owl:sourceIndividual :x ; owl:assertionProperty :p ; owl:targetValue 1 . :x :p 1 .",
            'x has p "1"',
        ),
    ],
)
def test_an_inconsistent_ontology_is_refused_with_the_clash(write, text, clash):
    with pytest.raises(InputError, match=f"inconsistent: .*{clash}.*infer=False"):
        loaded(write, text)
    assert "x" in loaded(write, text, infer=False).objects


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:minCardinality 2 ] .", "owl:minCardinality"),
        (":A rdfs:subClassOf [ owl:onProperty :p ; owl:maxCardinality 2 ] .", "ity above 1"),
        ("[ owl:onProperty :p ; owl:allValuesFrom :B ] rdfs:subClassOf :A .", "From as a subclass"),
        (":x :likes (:y) .", "lists"),
        (':seenBy a owl:AnnotationProperty . :x :seenBy "the vet" .', "annotation .*seenBy"),
    ],
)
def test_what_is_left_out_is_named(write, text, named):
    with pytest.warns(RefaspWarning, match=f"left out.*{named}"):
        loaded(write, f"{text} :x a :A .")


def test_it_is_said_how_the_file_was_read(run, write):
    path = write("d.ttl", PREFIXES + ":Hen rdfs:subClassOf :Bird . :x a :Hen .")
    assert run("convert", path, "--to", "json").err.endswith("false; applied: rdfs:subClassOf\n")
    assert (
        "not applied: rdfs:subClassOf" in run("convert", path, "--to", "lp", "--no-inference").err
    )


@pytest.mark.slow
def test_inference_stops_at_the_limit(write):
    chain = "".join(f":n{n} :before :n{n + 1} . " for n in range(6000))
    with pytest.raises(LimitError, match="inference was stopped"):
        loaded(write, f":before a owl:TransitiveProperty . {chain}", time_limit=1)
