"""`eval --format latex` draws the tree with the package forest."""

import shutil
import subprocess

import pytest

ODD = {"objects": {"a_1, [b]=c": {"tag": "50% & #1"}, "猫": {"tag": "x^y"}}, "target": ["猫"]}
CASES = [
    ("kitchen", "the(cup & sg & on(a(table)))"),
    ("kitchen", "the(cup & card(2)) - a(bowl)", "--inflect"),
    ("cubes", "the(red)", "--semantics", "powerset"),
    ("kitchen", "~cup | only[on](table)", "--logic", "alc"),
    ("kin", "such(then(base[parent], inverse(base[parent])), female)", "--logic", "kinship"),
    ("boxes", "more(meet(marble, red), marble) & ~above[2](red)", "--logic", "quantifiers"),
    ("traces", "until(request, grant)", "--logic", "ltl"),
]


def test_each_node_has_its_operator_its_type_and_its_value(run):
    lines = run("eval", "cubes", "red & ~cube", "--logic", "alc", "--format", "latex").lines
    assert [line for line in lines if not line.startswith("%")] == [
        r"\begin{forest}",
        "for tree={align=center}",
        r"[{$ \sqcap $ : c\\ {\footnotesize \{o2\}}}",
        r"  [{red : c\\ {\footnotesize \{o1, o2\}}}]",
        r"  [{$\lnot {\cdot}$ : c\\ {\footnotesize \{o2\}}}",
        r"    [{cube : c\\ {\footnotesize \{o1, o3\}}}]",
        "  ]",
        "]",
        r"\end{forest}",
    ]


def test_a_long_value_is_given_by_its_size(run):
    out = run("eval", "kin", "base[parent]", "--logic", "kinship", "--format", "latex").out
    assert r"{\footnotesize 12 pairs}" in out


def has_forest():
    command = ["kpsewhich", "forest.sty"]
    return shutil.which("pdflatex") and subprocess.run(command, capture_output=True).stdout


@pytest.mark.slow
def test_a_paper_can_take_in_the_whole_output(run, write, tmp_path):
    if not has_forest():
        pytest.skip("this needs pdflatex and forest")
    odd = write("odd.json", ODD), 'the("50% & #1" | "x^y")'
    trees = [run("eval", *each, "--format", "latex").out for each in [*CASES, odd]]
    assert [tree.count(r"\begin{forest}") for tree in trees] == [1] * len(trees)
    opening = r"\documentclass{article}\usepackage{amssymb,forest}\begin{document}"
    write("paper.tex", "\n\n".join([opening, *trees, r"\end{document}"]))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
