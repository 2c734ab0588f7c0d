import csv
import io
import shutil
import subprocess

import pytest

from refasp.cli.render.tables import table_lines
from refasp.support.latex import latex_text

BIG = 3**200
ODD = ["=1+1", " @x", "-a", "+b", 'a,"b"', "a\nb", "a\rb", "a|b", "*a* _b_ a_b", "[1]", "\\end{x}"]


def text(rows, format_, header=("name", "count")):
    return "".join(f"{line}\n" for line in table_lines(header, rows, format_))


def test_csv_reads_back_with_no_formula_and_every_digit():
    rows = [*([name, BIG] for name in ODD), [None, -0.123456], [True, -1]]
    read = list(csv.reader(io.StringIO(text(rows, "csv"), newline="")))
    names = [f"'{name}" for name in ODD[:4]] + ODD[4:]
    assert read[1:] == [*([name, str(BIG)] for name in names), ["", "-0.123456"], ["yes", "-1"]]


def test_markdown_keeps_a_row_on_a_line_and_markup_as_text():
    rows = [["a|b", 1], ["*a* _b_ a_b <i>", 0.5], ["a\nb", None]]
    assert text(rows, "markdown").splitlines() == [
        "| name | count |",
        "|---|--:|",
        r"| a\|b | 1 |",
        r"| \*a\* \_b\_ a_b \<i\> | 0.500 |",
        r'| "a\\nb" |  |',
    ]


def test_latex_text():
    assert latex_text("ι(¬é) 5% a--b") == r"$\iota$($\lnot$\'{e}) 5\% a-{}-b"
    assert "U+732B" in latex_text("猫")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_alone_and_inside_a_paper(tmp_path):
    codes = [*range(0x400), *range(0x2010, 0x2330), 0x25A1, 0x25B3, 0x25C7, 0x27E8, 0x1D49C]
    every = "".join(filter(str.isprintable, map(chr, codes)))
    long = [[every[start : start + 5], -start] for start in range(0, len(every), 5)]
    (tmp_path / "long.tex").write_text(text(long, "latex"))
    (tmp_path / "odd.tex").write_text(text([[name, BIG] for name in ODD[::-1]], "latex"))
    (tmp_path / "wide.tex").write_text(text([["a ∧ b ∨ " * 30, 1]], "latex"))
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\begin{document}"
        r"\input{odd}\typeout{the paper goes on}\end{document}"
    )
    for name in ("long", "odd", "wide", "paper"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", name]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False, timeout=120)
        assert done.returncode == 0, done.stdout[-600:]
    assert b"the paper goes on" in done.stdout
    assert b"Overfull" not in (tmp_path / "wide.log").read_bytes()
