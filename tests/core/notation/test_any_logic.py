import random
import re
import warnings

import pytest

from random_arities import general_logic
from random_forms import AWKWARD, SHIPPED, extended, random_forms
from random_logics import quietly_loaded, random_logic
from refasp import InputError, LimitError, RefaspWarning, load_domain
from refasp.api.logics import load_logic
from refasp.core.logic.signature import Signature
from refasp.core.notation.printers import InJsonString, printer
from refasp.core.notation.reader import Reader

OPERATORS = [
    "neg", "m", "Top", "chars", "the", "every", "rel", "card", "equal", "sg", "A", "x", "ι", "é",
    "not", "and", "or", "is", "union", "minus", "object", "iota", "red", "_f", "λx",
]  # fmt: skip
SCENE = load_domain(
    {
        "objects": {
            "o1": {"color": "red", "height": "2"},
            "o2": {"shape": "cube", "height": "9.5"},
        },
        "relations": {"on": [["o1", "o2"]]},
        "target": ["o1"],
    }
)


def assert_reads_back(logic, forms, notations):
    reader, canonical = Reader(AWKWARD, logic), Signature(logic).canonical
    for notation in notations:
        show = printer(notation, AWKWARD, logic).show
        for form in forms:
            with warnings.catch_warnings(action="ignore"):
                assert canonical(reader.read(show(form))) == form, show(form)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_logic_reads_its_own_output(name):
    logic = load_logic(name)
    forms = random_forms(random.Random(name), logic, 400)[:40]
    assert len(forms) == 40
    assert_reads_back(logic, forms, ["text", "ascii", "asp", "json"])
    if logic.has_genx_notation:
        assert_reads_back(logic, forms, ["spf"])


def awkward_logic(rng):
    """A random logic whose own operators are renamed after keywords."""
    while True:
        text = rng.choice([random_logic(rng), general_logic(rng, rng.randrange(3))])
        own = sorted(set(re.findall(r"(?:op|mark) (\w+)", text)))
        for old, new in zip(own, rng.sample(OPERATORS, len(own)), strict=True):
            text = re.sub(rf"(op |mark |A: ){old}\b(?=[\[() :])", rf"\g<1>{new}", text)
        try:
            return quietly_loaded(text)
        except InputError:
            continue


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(start, start + 15) for start in range(0, 60, 15)], ids=str)
def test_any_logic_reads_back_whatever_its_names(seeds):
    tried = 0
    for seed in seeds:
        rng = random.Random(seed)
        logic = awkward_logic(rng)
        forms = random_forms(rng, logic, 40)[:8]
        tried += len(forms)
        assert_reads_back(logic, forms, ["ascii", "asp", "json"])
    assert tried > 50


def joined(chosen, form, position):
    """As the forest prints: by the layouts alone."""
    pieces, order, below = chosen.layout(form.op, form.label, position)
    if form.children and not order:
        texts = [joined(chosen, child, below[0]) for child in form.children]
        return pieces[0] + pieces[1].join(texts) + pieces[2]
    assert sorted(order) == list(range(len(form.children)))
    texts = [joined(chosen, form.children[index], below[index]) for index in order]
    return "".join(piece + text for piece, text in zip(pieces, [*texts, ""], strict=True))


@pytest.mark.parametrize("name", SHIPPED)
def test_layouts_make_the_text(name):
    logic = load_logic(name)
    text = printer("text", AWKWARD, logic)
    for chosen in (text, InJsonString(text), printer("asp", None, logic)):
        assert chosen.is_linear
        for form in random_forms(random.Random(1), logic, 100):
            assert joined(chosen, form, chosen.root) == chosen.show(form)


XOR = "op xor(A: c, B: c) : c = { x | A(x) <-> ~B(x) }"


@pytest.mark.parametrize(
    "template", ['text "{A} ⊕ {A}"', 'text "?{A}"', 'commutative text "{B}⊕{A}"']
)
def test_a_template_that_repeats_omits_or_swaps_is_not_linear(template):
    assert not printer("text", None, extended(f"{XOR} {template}")).is_linear


@pytest.mark.parametrize(
    ("logic", "written", "text"),
    [
        ("alc", "some[on](red & cube)", "∃on.(red ⊓ cube)"),
        ("alc", "~(red | top) & only[on](~cube)", "∀on.¬cube ⊓ ¬(red ⊔ ⊤)"),
        ("alci", "some[^on](top)", "∃on⁻.⊤"),
        ("alcq", "atleast[2, on](red)", "≥2 on.red"),
        ("boolean", "isnt[color, red] | height:2 & cube", "¬red ∨ (height:2 ∧ cube)"),
        ("alcd", "~atleast[height, 9.5]", "¬(height ≥ 9.5)"),
        ("owl", "value[^on, o2] & max[1, on](red)", "≤1 on.red ⊓ ∃on⁻.{o2}"),
        ("quantifiers", "more(meet(red, cube), minus(red, cube))", "|red ∩ cube| > |red ∖ cube|"),
        ("quantifiers", "~within(red, cube) & above[1](red)", "¬(red ⊆ cube) ∧ (|red| > 1)"),
        ("kinship", "base[on]", "on"),
        ("kinship", "such(then(base[on], inverse(base[on])), red)", "(on ; on⁻¹) ▷ red"),
        ("kinship", "other(chain(inverse(base[on])))", "(on⁻¹)⁺ ∖ id"),
        ("ltl", "always(until(~red, next(cube)))", "G (¬red U X cube)"),
        ("natural", "the(all[on](red & cube))", "ι(λx.∀y[(red(y) ∧ cube(y)) → on(x, y)])"),
        ("natural", "those(~exactly[2, on](red))", "σ(λx.¬(|{y : red(y) ∧ on(x, y)}| = 2))"),
        ("natural", "the(^on(a(self[on])))", "ι(λx.on⁻(x, 𝒜(λy.on(y, y))))"),
        ("natural", "the(greatest[height](red))", "ι(λx.x ∈ argmax(height, λy.red(y)))"),
        (extended(XOR), "xor(red & cube, top)", "xor(red ⊓ cube, ⊤)"),
        (extended(f'{XOR} text "{{B}} ⊕ {{A}}"'), "~xor(red, xor(top, red))", "¬((red ⊕ ⊤) ⊕ red)"),
        (extended('op star(A: c) : c = A text "{A}*"'), "star(~star(red))", "(¬red*)*"),
        (extended('op box[R: relation](A: c) : c = A text "[{R}]{A}"'), "box[on](red)", "[on]red"),
        (
            extended('op ge[D: measure, V: level(D)] : c = { x | D(x) >= V } text "{D} ≥ {V}"'),
            "~ge[height, 9.5]",
            "¬(height ≥ 9.5)",
        ),
        (
            extended("op imp(A: p, B: p) : p = { x | A(x) -> B(x) }", "genx"),
            "the(imp(red, cube))",
            "ι(λx.imp(red(x), cube(x)))",
        ),
        (
            extended("op every[R: relation](A: p) : p = { x | forall y: A(y) -> R(x,y) }", "genx"),
            "the(every[on](cube))",
            "ι(λx.every[on](x, λy.cube(y)))",
        ),
    ],
)
def test_text_follows_the_templates_and_reads_back(logic, written, text):
    logic = load_logic(logic) if isinstance(logic, str) else logic
    reader, canonical = Reader(SCENE, logic), Signature(logic).canonical
    form = canonical(reader.read(written))
    assert printer("text", SCENE, logic).show(form) == text
    assert canonical(reader.read(text)) == form


@pytest.mark.parametrize(
    ("logic", "text", "same"),
    [
        ("genx", "the(rel[on](a(is[color, red])))", "the(on(a(red)))"),
        ("genx", "union(the(and(red, card[1])), a(not(cube)))", "the(red & card(1)) + a(~cube)"),
        ("genx", "ιx.red(x) ∧ cube(x) ∪ ιk[cube(k)]", "the(red & cube) + the(cube)"),
        ("genx", "ιx.[red(x) ∧ on(x, 𝒜y.cube(y))]", "the(red & on(a(cube)))"),
        ("genx", "iota e.(red(e) & -cube(e)) - the(!red)", "the(red & ~cube) - the(~red)"),
        ("genx", r"the(\x.(not cube(x) and red(x)))", "the(~cube & red)"),
        ("natural", "ιx.on(ιy.red(y), x)", "the(^on(the(red)))"),
        ("alc", "red ⊓ cube ⊔ ∃ on . (top & red)", "red & cube | some[on](top & red)"),
        ("kinship", "then(on, inverse(on))", "then(base[on], inverse(base[on]))"),
        ("kinship", "red", "is[color, red]"),
        ("boolean", "isnt[red] & isnt[shape:cube]", "isnt[color, red] & isnt[shape, cube]"),
    ],
)
def test_other_spellings(logic, text, same):
    reader = Reader(SCENE, load_logic(logic))
    assert reader.read(text) == reader.read(same)


@pytest.mark.parametrize(
    ("logic", "text", "message", "column"),
    [
        ("natural", "the(on(those(red)))", "expected sort landmark, and got sort e", 7),
        ("el", "red & ~cube", "el has no operator `not`; logic='alc' has it", 6),
        ("alc", "∃on.rde", "did you mean red?", 4),
        ("alc", "some[on](rde)", "did you mean red?", 9),
        ("alc", "some(red)", "write some[relation]", 0),
        ("alc", "on(red)", "as in some[on]", 0),
        ("alc", "red ⊓ ⊓", "syntax error", 6),
        ("alcq", "atleast[two, on](red)", "not an integer", 0),
        ("genx", "ιx.on(x, y)", "y is a free variable", 9),
        ("genx", "ιx.on(x, x)", "natural", 9),
        ("genx", "the(^on(a(red)))", "natural", 5),
        ("genx", "ιx.∀y[cube(y) → on(x, y)]", "no quantifier ∀; logic='natural' has it", 3),
        ("genx", "iota x.all y.(cube(y) -> on(x, y))", "no quantifier ∀", 7),
        ("genx", "ιx.exists y.(on(x, y) & cube(y))", "no quantifier ∃", 3),
    ],
)
def test_errors_point_at_the_cause(logic, text, message, column):
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        Reader(SCENE, load_logic(logic)).read(text)
    assert caught.value.excerpt.split("\n")[1].index("^") - 2 == column


@pytest.mark.parametrize(
    ("logic", "text"),
    [("alcq", "≥7 on.red"), ("alc", "height:2"), ("alc", "some[^on](top)"), ("alc", "∃near.⊤")],
)
def test_a_label_out_of_range_warns(logic, text):
    with pytest.warns(RefaspWarning, match="outside the"):
        Reader(SCENE, load_logic(logic)).read(text)


def test_text_with_two_readings_is_refused():
    logic = extended('op other(A: c) : c = A text "¬{A}"')
    with pytest.raises(InputError, match=re.escape("ambiguous; write ~red or other(red)")):
        Reader(SCENE, logic).read("¬red")


def test_a_template_that_looks_like_ascii_is_read_as_ascii_with_a_warning():
    with pytest.warns(RefaspWarning, match="read as ascii"):
        tree = Reader(SCENE, extended(f'{XOR} text "{{A}} | {{B}}"')).read("red | cube")
    assert tree.op == "or"


@pytest.mark.parametrize("text", ["¬" * 500 + "⊤", "∃on." * 150 + "⊤", "(" * 5000 + "⊤"], ids=len)
def test_deep_text_stops_at_the_limit(text):
    with pytest.raises(LimitError, match="nested"):
        Reader(SCENE, load_logic("alc")).read(text)


def test_text_at_the_depth_limit_is_read():
    assert Reader(SCENE, load_logic("alc")).read("∃on.(⊤ ⊓ " * 49 + "⊤" + ")" * 49).op == "some"


def test_spf_has_a_constant_for_an_operator_that_genx_lacks():
    logic = extended("op twice[R: relation](A: p) : p = { x | #{ y | R(x,y) & A(y) } = 2 }", "genx")
    reader = Reader(SCENE, logic)
    tree = reader.read("the(twice[on](object))")
    text = printer("spf", SCENE, logic).show(tree)
    assert text == (
        "(The:<<e,t>,e> (lambda $0:e (@twice:<label,<e,<<e,t>,t>>> on:label $0 "
        "(lambda $1:e (misc:<misc,<e,t>> misc:misc $1)))))"
    )
    assert reader.read(text) == tree


def test_spf_names_the_operator_that_it_has_no_type_for():
    with pytest.raises(InputError, match="SPF has no type for `top` of alc"):
        printer("spf", None, load_logic("alc"))


def test_an_operator_outside_the_root_is_not_taken_for_a_bare_word():
    logic = quietly_loaded("extends kinship. sort s: truth. op crowded : s = { size > 1 }.")
    assert Reader(None, logic).read("crowded").op == "crowded"
    assert Reader(None, logic).read("parent").op == "base"
