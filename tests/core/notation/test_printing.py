import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refasp import format_form, load_domain, parse_form
from refasp.core.notation.printers import printer
from refasp.core.notation.reader import Reader
from strategies import awkward_names, trees

pytestmark = pytest.mark.filterwarnings("ignore:.*count as different")

READABLE = ["text", "ascii", "spf", "asp", "json"]


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("text", "ι(λx.red(x) ∧ ¬on(x, 𝒜(λy.cube(y) ∨ equal(y, Every(λz.object(z))))))"),
        ("ascii", "the(red & ~on(a(cube | equal(every(object)))))"),
        (
            "asp",
            "the(and(is(color,red),neg(rel(on,a(or(is(shape,cube),rel(equal,every(object))))))))",
        ),
    ],
)
def test_notations(notation, expected):
    objects = {"o": {"color": "red", "shape": "cube"}}
    domain = load_domain({"objects": objects, "relations": {"on": []}, "target": "o"})
    form = parse_form("the(~on(a(equal(every(object)) | cube)) & red)", domain)
    assert format_form(form, domain, notation=notation) == expected


def test_a_shared_or_reserved_value_is_qualified():
    domain = load_domain({"objects": {"o": {"c": ["orange", "a"], "t": "orange"}}, "target": "o"})
    form = parse_form("the(c:a & c:orange)", domain)
    assert format_form(form, domain) == "ι(λx.c:a(x) ∧ c:orange(x))"


def test_latex_escapes_names():
    latex = format_form(parse_form(["the", ["is", "a_b", "\\end{x}$%"]]), notation="latex")
    assert latex == (
        r'\iota(\lambda x.\,\textit{a\_b:"\textbackslash{}\textbackslash{}end\{x\}\$\%"}(x))'
    )


@st.composite
def awkward_cases(draw):
    properties = draw(st.lists(st.tuples(awkward_names, awkward_names), min_size=1, max_size=3))
    relations = draw(st.lists(awkward_names, min_size=1, max_size=2))
    tree = draw(trees(st.sampled_from(properties), st.sampled_from(relations), number=True))
    values = {}
    for attribute, value in properties[draw(st.integers(0, 1)) :]:
        values.setdefault(attribute, []).append(value)
    document = {"objects": {"o": {}}, "values": values, "target": "o"}
    domain = load_domain(document | {"relations": {name: [] for name in relations}})
    return draw(st.sampled_from([domain, domain, None])), draw(st.sampled_from([tree, tree[1]]))


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.slow
@settings(max_examples=400)
@given(awkward_cases())
def test_what_is_printed_reads_back_for_any_name(case):
    domain, tree = case
    reader = Reader(domain)
    written = reader.read(tree)
    for notation in READABLE:
        text = printer(notation, domain).show(written)
        assert len(text.splitlines()) == 1
        assert parse_form(text, domain) == parse_form(tree, domain), notation
        assert printer(notation, domain).show(reader.read(text)).count("plu") == text.count("plu")


@pytest.mark.slow
@given(awkward_cases())
def test_clingo_reads_the_asp_notation_unchanged(case):
    text = format_form(parse_form(case[1]), notation="asp")
    assert str(clingo.parse_term(text)) == text
