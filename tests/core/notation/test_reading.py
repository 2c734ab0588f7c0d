import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from refasp import InputError, LimitError, RefaspError, RefaspWarning, load_domain, parse_form

DOMAIN = load_domain(
    {
        "objects": {
            "o1": {"color": ["red", "orange"], "shape": "cube", "x-dimension": "3"},
            "o2": {"type": ["table", "orange"], "grade": "a", "side": "on"},
        },
        "relations": {"on": [["o1", "o2"]]},
        "target": ["o1"],
    }
)
RED, CUBE, TABLE = ["is", "color", "red"], ["is", "shape", "cube"], ["is", "type", "table"]
EXAMPLE = ["union", ["the", ["and", RED, ["not", CUBE]]], ["every", ["rel", "on", ["a", TABLE]]]]
SPF_RED = "(The:<<e,t>,e> (lambda $0:e (color:<color,<e,t>> red:color $0)))"
SPF_ALL = "(Every:<<e,t>,e> (lambda $1:e (misc:<misc,<e,t>> misc:misc $1)))"


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("ι(λx.red(x) ∧ ¬cube(x)) ∪ Every(λx.on(x, 𝒜(λy.table(y))))", EXAMPLE),
        ("the(red & ~cube) + every(on(a(table)))", EXAMPLE),
        (r"the(\x.red(x) & ~cube(x)) + every(\z.on(z, a(\z.table(z))))", EXAMPLE),
        (
            "union(the(and(is(color,red),neg(is(shape,cube)))),every(rel(on,a(is(type,table)))))",
            EXAMPLE,
        ),
        ('the(is("color","red")).', ["the", RED]),
        ("the(is(chars(99,111,108,111,114),red) & cube)", ["the", ["and", RED, CUBE]]),
        ('["the", ["is", "x-dimension", 3]]', ["the", ["is", "x-dimension", "3"]]),
        ('{"form": "", "tree": ["the", ["object"]]}', ["the", ["object"]]),
        ("the(x-dimension:3)", ["the", ["is", "x-dimension", "3"]]),
        ("the(type:orange)", ["the", ["is", "type", "orange"]]),
        ("the(grade:a)", ["the", ["is", "grade", "a"]]),
        ("the(on)", ["the", ["is", "side", "on"]]),
        ("the(red | cube & table)", ["the", ["or", RED, ["and", CUBE, TABLE]]]),
        ("a(red)-a(cube)+a(table)", ["union", ["minus", ["a", RED], ["a", CUBE]], ["a", TABLE]]),
        ("ι ¬equal(x, 𝒜 red)", ["the", ["not", ["rel", "equal", ["a", RED]]]]),
        ("ι(λx.equal(𝒜(red), x))", ["the", ["rel", "equal", ["a", RED]]]),
        ("ι(λx.cardinality_2(x) ∧ red(x))", ["the", ["and", ["card", 2], RED]]),
        ("red(x) ∧ cube(x)", ["and", RED, CUBE]),
        (f"(gminus:<e,<e,e>> {SPF_RED} {SPF_ALL})", ["minus", ["every", ["object"]], ["the", RED]]),
        (f"(lambda $5:e (equal:<e*,t> {SPF_RED} $5))", ["rel", "equal", ["the", RED]]),
        (f"(lambda $5:e (equal:<e*,t> $5 {SPF_RED}))", ["rel", "equal", ["the", RED]]),
    ],
)
def test_each_notation_is_recognised(text, tree):
    assert parse_form(text, DOMAIN) == parse_form(tree, DOMAIN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the(the(red))", "`the` expected a predicate (type ⟨e,t⟩), and got a set"),
        ("red + the(red)", "`union` expected a set (type e), and got a predicate"),
        ("the(on(table))", "the relation on expected a set"),
        ("the(rde)", "unknown word rde; did you mean red?"),
        ("the(Red)", "did you mean red?"),
        ("teh(red)", "did you mean the?"),
        ("the(orange)", "write color:orange or type:orange"),
        ("the(sg)", "only directly under `and`"),
        ("plu", "only directly under `and`"),
        ("the(red | plu)", "only directly under `and`"),
        ("the(red & card(0))", "not a cardinality"),
        ("ι(λx.on(x, 𝒜(λy.table(x))))", "x is not the variable of the nearest binder"),
        ("ι(λx.red(y))", "y is not the variable"),
        ("the(red, cube)", "`the` has 2 arguments"),
        ("", "empty"),
        ('["and", ["object"]]', "it takes 2 or more"),
        ('["teh", ["object"]]', "did you mean the?"),
        ('["the", ["card", true]]', "not a cardinality"),
        ('["the", ["is", "color"]]', "lacks a name"),
        ('["the", ["object"]', "syntax error in JSON"),
        ("(The:<<e,t>,e> (lambda $0:e (color:<color,<e,t>> red:color $1)))", "variable"),
        ("the(and(rde,is(color,red)))", "unknown word rde"),
        ("the(is(color))", "write is[property]"),
        ("the(is(color,neg(red)))", "a name is expected"),
    ],
)
def test_errors_say_what_is_wrong(text, message):
    with pytest.raises(InputError) as caught:
        parse_form(text, DOMAIN)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("text", "index"), [("the(red & & cube)", 10), ("the(red", 7), ("the(#)", 4)]
)
def test_a_syntax_error_has_a_caret(text, index):
    with pytest.raises(InputError, match="syntax error") as caught:
        parse_form(text, DOMAIN)
    shown, caret = caught.value.excerpt.split("\n")
    assert caret.index("^") - shown.index("the") == index


@pytest.mark.parametrize("text", ["the(color:purple)", "the(under(a(red)))"])
def test_a_word_outside_the_vocabulary_warns(text):
    with pytest.warns(RefaspWarning, match="outside the domain's vocabulary"):
        parse_form(text, DOMAIN)


@pytest.mark.parametrize(
    "text",
    [
        "~" * 5000 + "red",
        "the(red)" + " - the(red)" * 5000,
        "the(" + "on(a(" * 3000 + "red" + "))" * 3000 + ")",
        '["not",' * 5000 + '["object"]' + "]" * 5000,
        "neg(" * 5000 + "object" + ")" * 5000,
        "(lambda $0:e " + "(not:<t,t> " * 5000 + "(sg:<e,t> $0)" + ")" * 5001,
    ],
    ids=lambda text: text[:12],
)
def test_deep_nesting_stops_at_the_limit(text):
    with pytest.raises(LimitError, match="nested"):
        parse_form(text, DOMAIN)


def test_a_long_flat_form_is_not_deep():
    assert parse_form(" & ".join(["red"] * 2000), DOMAIN).complexity == 2001


PIECES = [
    *'()[],&|~+-:. ι𝒜"',
    *("the", "a", "red", "x", "λx.", "card", "2", "equal", "on", "sg", "is", "and", "rel"),
    *("lambda", " $0:e ", " $0", "The:<<e,t>,e> ", "sg:<e,t>", '"the"', '"is"', "chars"),
]


@pytest.mark.filterwarnings("ignore::refasp.RefaspWarning")
@pytest.mark.slow
@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_a_form_or_our_own_error(text):
    try:
        outcome = parse_form(text, DOMAIN).complexity
    except RefaspError as error:
        outcome = len(error.cause)
    assert outcome > 0


def test_a_form_at_the_depth_limit_is_read():
    text = "the(" + "on(a(" * 49 + "red" + "))" * 49 + ")"
    assert parse_form(text, DOMAIN).complexity == 100
