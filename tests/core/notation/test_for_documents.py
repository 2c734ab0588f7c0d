"""The notations that are output only: LaTeX, Manchester syntax, and a notebook's."""

import random
import shutil
import subprocess

import pytest

from random_forms import AWKWARD, SHIPPED, extended, random_forms
from refasp import InputError, format_form, load_domain, load_logic, parse_form
from refasp.core.notation.latex import italic
from refasp.core.notation.printers import printer

FAMILY = load_domain(
    {
        "objects": {
            "ann": {"type": "Female", "age": "41", "coat": "light grey"},
            "bob": {"type": ["Male", "some", "Old Man"], "age": "9.5"},
        },
        "relations": {"hasChild": [["ann", "bob"]]},
        "target": ["ann"],
    }
)


def printed(logic, text, notation):
    return format_form(
        parse_form(text, FAMILY, logic=logic), FAMILY, notation=notation, logic=logic
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_in_every_logic_and_script(tmp_path):
    characters = [
        chr(code) for code in (*range(32, 127), *range(0xA1, 0x460), *range(0x2013, 0x2123))
    ]
    lines = [italic(char) for char in [*characters, "猫", "🐈"] if char.isprintable()]
    for logic in map(load_logic, SHIPPED):
        lines += map(
            printer("latex", AWKWARD, logic).show, random_forms(random.Random(0), logic, 80)
        )
    body = "\n\n".join(f"${line}$" for line in lines)
    source = f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}"
    (tmp_path / "forms.tex").write_text(source, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "forms.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout[-600:]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (r"\overline{A}", r"\overline{\textit{Male}}"),
        (r"\mathcal{A}({A})", r"\mathcal{A}(\textit{Male})"),
        (r"\Box {A}", r"\Box \textit{Male}"),
    ],
)
def test_latex_keeps_the_braces_of_a_command(template, expected):
    assert (
        printed(extended(f'op f(A: c) : c = A latex "{template}"'), "f(Male)", "latex") == expected
    )


@pytest.mark.parametrize(
    ("logic", "text", "expected"),
    [
        ("alc", "Female & some[hasChild](top)", "Female and (hasChild some owl:Thing)"),
        (
            "alc",
            "~~only[hasChild](Male | bottom)",
            "not (not (hasChild only (Male or owl:Nothing)))",
        ),
        ("alc", '"light grey"', 'coat value "light grey"'),
        ("alc", '~"light grey"', 'not (coat value "light grey")'),
        ("alc", '"Old Man" & type:some', "'Old Man' and 'some'"),
        ("alci", "some[^hasChild](Female)", "inverse hasChild some Female"),
        ("alcq", "atmost[1, hasChild](~Male)", "hasChild max 1 (not Male)"),
        ("boolean", "age:41 | isnt[Male]", "(age value 41) or (not Male)"),
        (
            extended("op from[D: measure, V: level(D)] : c = { x | D(x) >= V }"),
            "from[age, 9.5]",
            'age some xsd:decimal[>= "9.5"^^xsd:decimal]',
        ),
        (extended("op one[O: object] : c = { x | x = O }"), "~one[bob]", "not {bob}"),
        (
            extended("op of[S: relation | converse](B: c) : c = { u | exists v: B(v) & S(v,u) }"),
            "of[hasChild](of[^hasChild](Male))",
            "inverse hasChild some (hasChild some Male)",
        ),
    ],
)
def test_manchester_syntax(logic, text, expected):
    assert printed(logic, text, "manchester") == expected


@pytest.mark.parametrize(
    "logic", ["genx", extended("op some[R: relation](A: c) : c = { x | exists y: R(x,y) & A(x) }")]
)
def test_manchester_goes_by_the_formula_and_not_the_name(logic):
    with pytest.raises(InputError, match="Manchester syntax has nothing for"):
        printed(logic, "Male", "manchester")


def test_a_notebook_shows_a_form_of_any_logic():
    assert parse_form("the(red)")._repr_latex_() == r"$\iota(\lambda x.\,\textit{red}(x))$"
    concept = parse_form("some[on](top)", logic="alc")
    assert concept._repr_latex_() == r"$\exists \textit{on}.\top$"


def test_a_numeral_or_a_boolean_shows_its_attribute_and_reads_without_it():
    domain = load_domain({"objects": {"a": {"legs": 4, "fur": True}}, "target": ["a"]})
    assert (
        format_form(parse_form("the(4 & true)", domain), domain) == "ι(λx.fur:true(x) ∧ legs:4(x))"
    )
    assert parse_form("ι(λx.4(x))", domain).tree == ["the", ["is", "legs", "4"]]
