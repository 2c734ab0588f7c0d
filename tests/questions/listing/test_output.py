import json

import pytest

from refasp import evaluate_form, format_form, load_domain, parse_form
from refasp.core.notation.printers import NOTATIONS
from refasp.questions.listing import unpacking

AWKWARD = {
    "objects": {"1": {'say "a"': "x\ny", "k": "the"}, "2": {"k": "the"}, "3": {"k": "ü\\"}},
    "relations": {"is": [["3", "1"]]},
    "target": ["1", "2"],
}


@pytest.mark.slow
@pytest.mark.parametrize("inflect", [[], ["--inflect"]])
@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_engines_print_the_same_lines(run, write, notation, inflect):
    arguments = ["enumerate", write("d.json", AWKWARD), "-M", 7, "--format", notation, *inflect]
    forest, models = (run(*arguments, "--engine", engine).lines for engine in ("forest", "models"))
    assert len(forest) == len(set(forest)) > 1000
    assert sorted(forest) == sorted(models)


def test_a_json_line_holds_one_form_twice(run, write):
    path = write("d.json", AWKWARD)
    domain = load_domain(path)
    for record in run("enumerate", path, "-M", 6, "--format", "json").records:
        form = parse_form(record["form"], domain)
        assert record == {
            "form": format_form(form, domain),
            "tree": form.tree,
            "complexity": form.complexity,
        }


@pytest.mark.slow
def test_the_order_does_not_depend_on_what_is_kept(run, monkeypatch):
    arguments = ["enumerate", "cubes", "-M", 8]
    trees = [record["tree"] for record in run(*arguments, "--format", "json").records]
    monkeypatch.setattr(unpacking, "SMALL_POOL", 3)
    monkeypatch.setattr(unpacking, "_KEPT_BYTES", 2000)
    assert [parse_form(line).tree for line in run(*arguments, "--format", "spf").lines] == trees


def test_nor_on_which_forests_are_grown_together(run):
    arguments = ["enumerate", "kitchen", "-M", 8]
    alone = run(*arguments, "--shard", "1/1").lines
    assert run(*arguments).lines == alone
    assert len(alone) > 100


def test_inflected_forms_agree(run):
    domain = load_domain("flags")
    lines = run("enumerate", "flags", "-M", 5, "--inflect", "--format", "ascii").lines
    assert {"the(green & plu)", "every(green & sg)"} <= set(lines)
    for line in lines:
        result = evaluate_form(domain, line)
        assert result.agrees
        assert result.refers
        determiners = sum(
            json.dumps(result.form.tree).count(f'["{op}"') for op in ("the", "every", "a")
        )
        assert line.count("sg") + line.count("plu") == determiners
