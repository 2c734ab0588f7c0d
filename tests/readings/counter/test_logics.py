"""The counter under logics other than genx."""

import csv
import itertools
import random

import pytest

from asp_cases import FAMILY, KINSHIP, LARGEST, TRIALS
from helpers import CUBES, STACK
from naive_logic import referring
from random_arities import general_problem
from random_logics import problem, quietly_loaded
from refasp import LimitError, count_forms, load_domain
from refasp.api.logics import load_logic
from refasp.core.problem import Problem
from refasp.readings.counter import clauses, formulas, residues
from refasp.readings.counter.counter import Counter
from refasp.readings.counter.dense import DenseTables
from refasp.readings.counter.sparse import SparseTables

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")

UNIQUE = "extends genx. op the(A: p) : e, landmark = A if #A = 1."
XOR = "extends boolean. op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) } cost 0 commutative."
O2_UNLABELLED = CUBES | {"distractors": ["o3"]}
PRIME = 268435399

# Loops, edges both ways, a tie, a missing measure, and numerals that floats would get wrong.
MICE = {
    "objects": {
        "m1": {"tail": "0.1", "fur": "grey"},
        "m2": {"tail": "0.3", "fur": "grey"},
        "m3": {"tail": "3e-1"},
        "m4": {"fur": "white"},
    },
    "relations": {"sees": [["m1", "m1"], ["m1", "m2"], ["m2", "m1"], ["m3", "m2"], ["m3", "m4"]]},
    "target": ["m1"],
    "distractors": ["m4"],
}
BASE = "sort c. root c. op is[P: category] : c = P. op not(A: c) : c = { x | ~A(x) }. "
CONSTRUCTS = [
    "op and(c...) : c = intersection cost 2 each. mark n[N: 0..size](A: and) if #A <= N cost 2.",
    """op or(c...) : c = union cost 0. mark has[O: object](A: or) if A(O).
       mark closed(A: or) if forall x, y: A(x) & sees(x,y) -> A(y).""",
    "sort d. op leaf : d = { x | sees(x,x) }. op or(d...) : c, d = union. op up(A: c) : d = A.",
    "sort d. op or(c...) : d = union. op or(A: c) : c = A. op down(A: d) : c = A.",
    "op iff[N: 1..2](A: c, B: c) : c = { x | A(x) <-> B(x) } cost 0 commutative.",
    "op nand(A: c, B: c) : c = { x | ~(A(x) & B(x)) } cost 0 commutative.",
    "op any(A: c, B: c) : c = { x | A(x) & ~A(x) } commutative. op or(c...) : c = union cost 0.",
    "op odd(A: c, B: c, C: c) : c = { x | A(x) <-> B(x) <-> C(x) } cost 0.",
    "op last(A: c, B: c, C: c) : c = { x | ~C(x) } cost 0.",
    "op ite(A: c, B: c, C: c) : c = { x | A(x) & B(x) | ~A(x) & C(x) } if #A > #C cost 0.",
    "op thrice[D: measure](A: c) : c = { x | exists y: A(y) & D(y) = 3 * D(x) }.",
    "op other[D: measure, V: level(D)] : c = { x | D(x) != V }.",
    "op tiny : c = { x | tail(x) - 1e-40 < 0.1 & 1e30 * tail(x) >= 1e29 }.",
    """op two[R: relation | converse](A: c) : c =
       { x | exists y: R(x,y) & exists x: R(y,x) & A(x) }.""",
    "op back(A: c) : c = { x | ~forall y: sees(y,x) -> A(y) } if #A != 2.",
    "op lacking(A: c) : c = { x | A(x) | near(x,x) | fur:blue(x) | weight(x) != 1 }.",
]


def oracle_counts(logic, document, bound, without=()):
    z = referring(logic, document, bound, without)
    return [len(z.get(complexity, ())) for complexity in range(1, bound + 1)]


def assert_every_table_gives(expected, logic, document, without=()):
    counter = Counter(Problem(load_domain(document), logic, frozenset(without)), len(expected))
    universe = counter.universe
    kinds = [SparseTables(10**9)]
    if counter.dense_reach(2**16):
        kinds += [DenseTables(), DenseTables(PRIME)]
    for tables in kinds:
        assert [tables.total(x, universe.goal) if x else 0 for x in counter.levels] == expected


@pytest.mark.parametrize("by_residues", [False, True])
@pytest.mark.parametrize(
    ("text", "document", "first", "fifteenth"),
    [
        (UNIQUE, CUBES, [0, 0, 0, 3, 18, 87, 429], 254386118),
        (UNIQUE, STACK, [0, 0, 0, 6, 0, 72, 69], 6151098),
        (
            "extends genx.",
            CUBES | {"distractors": ["o3"]},
            [0, 2, 2, 19, 84, 337, 1786],
            1160670276,
        ),
        ("extends alc.", CUBES, [0, 0, 1, 1, 13, 24, 182], 18962611),
        ("extends alc.", STACK, [0, 1, 4, 18, 80, 365, 1704], 634174926),
        ("extends boolean.", CUBES, [0, 2, 16, 183, 2188, 27714, 365146], 655284728818982),
        (XOR, CUBES, [0, 6, 60, 1767, 36126, 948190, 23836989], 9545334585301277323),
    ],
)
def test_check_figures(text, document, first, fifteenth, by_residues, monkeypatch):
    if by_residues:
        monkeypatch.setattr(residues, "_NARROW", 0)
    counts = list(count_forms(load_domain(document), 15, logic=load_logic(text=text)).values())
    assert (counts[:7], counts[14]) == (first, fifteenth)


@pytest.mark.parametrize(
    ("text", "document", "expected"),
    [
        (KINSHIP, FAMILY, [0, 0, 0, 0, 1, 7, 39, 183, 804]),
        (LARGEST, TRIALS, [0, 1, 2, 13, 44, 220, 943]),
    ],
)
def test_check_figures_of_pairs_and_of_several_scenes(text, document, expected):
    counts = count_forms(document, len(expected), logic=load_logic(text=text))
    assert list(counts.values()) == expected


@pytest.mark.parametrize(
    ("text", "columns", "sets"),
    [
        ("extends boolean.", 3, [6, 26, 64, 30, 80, 32, 0, 16, 0, 2]),
        ("extends boolean.", 4, [
            8, 50, 256, 940, 2048, 5248, 8672, 11768, 10592, 11536, 5472, 6304, 960, 1472, 96, 114,
        ]),
        (XOR, 3, [6, 32, 114, 80, 24]),
    ],
)  # fmt: skip
def test_least_complexities_of_boolean_functions(text, columns, sets):
    rows = itertools.product([[], ["yes"]], repeat=columns)
    objects = {f"r{n}": {f"c{i}": cell for i, cell in enumerate(row)} for n, row in enumerate(rows)}
    domain = load_domain({"objects": objects, "target": ["r0"]})
    counter = Counter(Problem(domain, load_logic(text=text)), len(sets))
    tables, named, new = DenseTables(PRIME), set(), []
    for level in counter.levels:
        values = set(tables.table(level).nonzero()[0].tolist())
        new.append(len(values - named))
        named |= values
    assert new == sets


@pytest.mark.parametrize("declarations", CONSTRUCTS)
def test_each_construct_against_the_oracle(declarations):
    logic = quietly_loaded(BASE + declarations)
    expected = oracle_counts(logic, MICE, 5)
    assert expected != oracle_counts(quietly_loaded(BASE), MICE, 5)
    assert_every_table_gives(expected, logic, MICE)


def test_six_arguments():
    logic = quietly_loaded(
        BASE
        + """op six(A: c, B: c, C: c, D: c, E: c, F: c) : c =
            { x | A(x) & B(x) | C(x) & ~D(x) | exists y: E(y) & ~F(y) & y != x } cost 0."""
    )
    document = {"objects": {"a": {"k": "u"}, "b": {"k": "v"}}, "target": ["a"]}
    assert_every_table_gives(oracle_counts(logic, document, 7), logic, document)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_random_logics_against_the_oracle(seed):
    _, logic, document, bound, z = problem(seed)
    assert_every_table_gives([len(z.get(n, ())) for n in range(1, bound + 1)], logic, document)
    names = sorted({each.name for each in logic.declarations})
    without = [random.Random(seed).choice(names), "equal"]
    counts = Counter(Problem(load_domain(document), logic, frozenset(without)), bound).counts()
    assert counts == oracle_counts(logic, document, bound, without)


def test_work_in_small_pieces_gives_the_same(monkeypatch):
    for module in (formulas, clauses):
        monkeypatch.setattr(module, "CELLS", 16)
        monkeypatch.setattr(module, "ASSIGNMENTS", 8)
    logic = load_logic("natural")
    assert_every_table_gives(oracle_counts(logic, MICE, 3), logic, MICE)


@pytest.mark.slow
def test_counting_quantifiers_on_more_classes_than_a_word_has_bits():
    objects = {f"n{i}": {"parity": "odd" if i % 2 else "even"} for i in range(70)}
    pairs = [[f"n{i}", f"n{j}"] for i in range(70) for j in (i + 1, i + 2) if j < 70]
    document = {"objects": objects, "relations": {"to": pairs}, "target": ["n68", "n69"]}
    logic = quietly_loaded(
        BASE + "op many[N: 1..2](A: c) : c = { x | #{ y | to(x,y) & A(y) } >= N }."
    )
    expected = oracle_counts(logic, document, 5)
    assert sum(expected) > 0
    assert_every_table_gives(expected, logic, document)


@pytest.mark.parametrize(
    ("declaration", "cause"),
    [
        ("op n[N: 1..2000, K: 1..2000] : c = { x | N < K }.", "n has more than 1,000,000 labels"),
        (
            "op k : c = { x | exists y, z, u, v: x = y & y = z & z = u & u = v }.",
            "k takes too long",
        ),
    ],
)
def test_an_operator_too_large_for_the_domain_is_refused(declaration, cause):
    domain = load_domain(
        {"objects": {f"o{n}": {"n": f"v{n}"} for n in range(300)}, "target": ["o0"]}
    )
    with pytest.raises(LimitError, match=cause):
        count_forms(domain, 2, logic=quietly_loaded(BASE + declaration))


def test_the_command_gives_what_the_function_does(run):
    counts = count_forms("cubes", 9, logic="alc", without="only")
    command = ("count", "cubes", "-M", 9, "--logic", "alc", "--without", "only", "--format")
    record = run(*command, "json").record
    assert record["counts"] == {str(n): str(count) for n, count in counts.items()}
    assert record["total"] == str(counts.total)
    rows = csv.DictReader(run(*command, "csv").lines)
    assert [{key: int(cell) for key, cell in row.items()} for row in rows] == counts.records()
    for shown in (run(*command, "markdown").out, run(*command, "latex").out, counts._repr_html_()):
        assert str(counts[9]) in shown


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.parametrize("seed", range(90))
def test_every_arity_and_several_scenes_against_the_oracle(seed):
    trial = general_problem(seed, 400)
    expected = [len(trial.referring[n]) for n in range(1, trial.bound + 1)]
    assert_every_table_gives(expected, trial.logic, trial.document)
