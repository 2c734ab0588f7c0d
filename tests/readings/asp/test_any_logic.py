"""The engines, the counter, the checker and generate-and-filter, on logics of all kinds."""

from random import Random

import pytest

from helpers import CUBES, STACK
from naive_logic import from_tree, referring
from random_logics import problem
from refasp import (
    certify,
    check_certificate,
    count_forms,
    enumerate_forms,
    format_form,
    load_domain,
    load_logic,
    shortest_forms,
    verify_forms,
)

pytestmark = pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")

UNIQUE = "extends genx. op the(A: p) : e, landmark = A if #A = 1."
XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."
# Z_1 … Z_7 and Z_15, from the check figures of docs/logics.md.
FIGURES = [
    (UNIQUE, CUBES, [0, 0, 0, 3, 18, 87, 429], 254386118),
    (UNIQUE, STACK, [0, 0, 0, 6, 0, 72, 69], 6151098),
    ("extends genx.", CUBES | {"distractors": ["o3"]}, [0, 2, 2, 19, 84, 337, 1786], 1160670276),
    ("extends alc.", CUBES, [0, 0, 1, 1, 13, 24, 182], 18962611),
    ("extends alc.", STACK, [0, 1, 4, 18, 80, 365, 1704], 634174926),
    ("extends boolean.", CUBES, [0, 2, 16, 183, 2188, 27714, 365146], 655284728818982),
    (XOR, CUBES, [0, 6, 60, 1767, 36126, 948190, 23836989], 9545334585301277323),
]


@pytest.mark.slow
@pytest.mark.parametrize(("text", "document", "first", "fifteenth"), FIGURES)
def test_check_figures(text, document, first, fifteenth):
    logic = load_logic(text=text)
    packed = verify_forms(document, 15, logic=logic, proof="forest")
    assert packed.verified
    assert [row.listed for row in (*packed.rows[:7], packed.rows[14])] == [*first, fifteenth]
    few = [count for count in first if count < 2500]
    for engine in ("forest", "models"):
        listed = verify_forms(document, len(few), logic=logic, engine=engine, proof="listing")
        assert [row.referring for row in listed.rows if row.verified] == few


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_every_reading_agrees_on_a_random_logic(seed, tmp_path):
    _, logic, document, bound, expected = problem(seed)
    names = sorted({each.name for each in logic.declarations})
    without = Random(seed).sample(names, 1) if seed % 4 == 0 else []
    if without:
        expected = referring(logic, document, bound, without)
    options = {"logic": logic, "without": without}
    assert count_forms(document, bound, **options) == {n: len(z) for n, z in expected.items()}
    for engine in ("forest", "models", "wide"):
        forms = enumerate_forms(document, bound, engine=engine, **options)
        found = [(form.complexity, from_tree(logic, form.tree)) for form in forms]
        assert len(found) == len(set(found))
        assert set(found) == {(n, tree) for n, z in expected.items() for tree in z}
    assert verify_forms(document, bound, proof="forest", **options).verified
    certify(document, bound, output=tmp_path / "proof.json", **options)
    assert check_certificate(tmp_path / "proof.json", document, logic=logic).confirmed


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_packed_printing_and_shards_give_the_forms_in_order(seed):
    _, logic, document, bound, _ = problem(seed)
    domain = load_domain(document)
    forms = list(enumerate_forms(domain, bound, logic=logic))
    for notation in ("text", "asp"):
        lines = b"".join(enumerate_forms(domain, bound, logic=logic).lines(notation)).decode()
        assert lines.splitlines() == [
            format_form(form, domain, notation=notation, logic=logic) for form in forms
        ]
    shards = (enumerate_forms(domain, bound, logic=logic, shard=(n, 3)) for n in (1, 2, 3))
    assert [form for shard in shards for form in shard] == forms


def test_a_template_that_repeats_an_argument(run, write):
    path = write("l.logic", 'extends el. op twice(A: c) : c = A text "{A}={A}".')
    assert run("enumerate", "stack", "-M", 3, "--logic", path, "--without", "and").lines[1:] == [
        "∃on.(⊤=⊤)",
        "∃on.⊤=∃on.⊤",
    ]


def test_arithmetic_is_exact_past_32_bits():
    text = """sort c. root c.
        op sum[D: measure] : c = { x | exists y, z: D(y) + D(z) = D(x) }.
        op far[D: measure, L: level(D)](A: c) : c = { x | D(x) - L > 4294967296 * #A }."""
    amounts = {"a": "0.1", "b": "0.2", "c": "0.3", "d": "4294967296.2", "e": "1e30"}
    document = {"objects": {key: {"n": n} for key, n in amounts.items()}, "target": ["e"]}
    logic = load_logic(text=text)
    # The sum holds of b and c. Against twice 2^32, every level but e's own leaves only e.
    for engine in ("forest", "models", "wide"):
        levels = [
            form.label[1] for form in enumerate_forms(document, 2, logic=logic, engine=engine)
        ]
        assert sorted(levels) == ["0.1", "0.2", "0.3", "4294967296.2"]


def scene(types, target, **relations):
    objects = {name: {"type": noun} for noun, names in types.items() for name in names.split()}
    pairs = {key: [pair.split("-") for pair in each.split()] for key, each in relations.items()}
    return {"objects": objects, "relations": pairs, "target": [target]}


@pytest.mark.parametrize(
    "document",
    [
        scene({"girl": "g h", "cat": "c d"}, "g", feeds="g-c g-d h-c"),
        scene({"jar": "i j k", "bee": "a b c d e f"}, "j", holds="i-a j-b j-c k-d k-e k-f"),
        scene({"cat": "a b c"}, "a", washes="a-a b-c c-b"),
        scene({"cup": "c d", "spoon": "s"}, "c", lies_in="s-c"),
    ],
    ids=["every", "exactly two", "reflexive", "converse"],
)
def test_natural_names_what_genx_cannot(document):
    assert not list(shortest_forms(document))
    assert list(shortest_forms(document, logic="natural"))
