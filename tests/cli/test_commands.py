import json
import os
import subprocess

import pytest

from helpers import COMMAND, CUBES, ROOT
from refasp.cli.commands import COMMANDS
from refasp.core.domain.loading import examples


def test_enumerate_announces_and_lists(run):
    status, out, err = run("enumerate", "cubes", "-M", 4)
    assert (status, err) == (0, "3 forms up to complexity 4\n")
    assert sorted(out.splitlines()) == [f"{d}(λx.red(x) ∧ cube(x))" for d in ("Every", "ι", "𝒜")]


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["forest", "models"])
@pytest.mark.parametrize(("limit", "is_cut"), [(0, True), (10, True), (24, False), (99, False)])
def test_a_cut_list_says_so(run, engine, limit, is_cut):
    arguments = ["enumerate", "cubes", "-M", 5, "--engine", engine]
    result = run(*arguments, "--limit", limit)
    assert (result.status, result.lines) == (0, run(*arguments).lines[:limit])
    assert ("incomplete" in result.err) == is_cut


def test_a_limit_makes_a_huge_bound_cheap(run):
    assert len(run("enumerate", "toys", "-M", 40, "--limit", 5).lines) == 5


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("enumerate twins -M 20", 1),
        ("enumerate cubes -M 3", 1),
        ("enumerate cubes -M 6 --without the,every --without a", 1),
        ("count twins -M 20", 0),
        ("verify twins -M 6", 0),
        ("eval cubes the(red&cube)", 0),
        ("eval cubes the(red)", 1),
        ("eval cubes the(red) --target o1,o2", 0),
        ("eval cubes the(red) --target o9", 2),
        ("eval cubes the(rde)", 2),
        ("eval cubes", 2),
        ("count cubes -M 0", 2),
        ("count cubes -M 101", 3),
        ("count cubes -M 5 --without nto", 2),
        ("count absent.lp -M 5", 2),
        ("verify absent.lp cubes -M 4", 2),
        ("cuont cubes", 2),
        ("", 2),
    ],
)
def test_statuses(run, arguments, status):
    assert run(*arguments.split()).status == status


def test_counts_are_decimal_strings(run):
    record = run("count", "cubes", "-M", 5, "--format", "json").record
    assert record == {"counts": {"1": "0", "2": "0", "3": "0", "4": "3", "5": "21"}, "total": "24"}


def test_eval_as_json(run):
    record = run("eval", "cubes", "the(red & sg)", "--format", "json").record
    assert record["form"] == "ι(λx.red(x) ∧ sg(x))"
    assert (record["tree"], record["complexity"]) == (["the", ["is", "color", "red"]], 2)
    assert [record[key] for key in ("felicitous", "agrees", "refers")] == [True, False, False]
    assert record["value"] == record["trace"]["value"] == ["o1", "o2"]
    assert record["trace"]["children"][0]["type"] == "<e,t>"


def test_eval_points_out_the_narrow_scope_of_every(run):
    assert '"on some"' in run("eval", "kitchen", "the(on(every(table)))").err
    assert run("eval", "kitchen", "the(on(a(table)))").err == ""


@pytest.mark.parametrize("notation", ["text", "ascii", "spf", "asp", "json"])
def test_eval_reads_what_enumerate_prints(run, write, notation):
    listing = run("enumerate", "people", "-M", 5, "--format", notation, "--inflect")
    result = run("eval", "people", "--forms", write("forms", listing.out), "--format", "json")
    assert result.status == 0
    assert [record["refers"] for record in result.records] == [True] * len(listing.lines)


def test_a_bad_line_does_not_stop_a_batch(run, write):
    path = write("forms", "# mine\nthe(red)\nthe(rde)\n\nthe(blue)\n")
    result = run("eval", "cubes", "--forms", path, "--format", "json")
    assert (result.status, result.err.startswith(f"{path}:3:5: error")) == (2, True)
    assert [record.get("value") for record in result.records] == [["o1", "o2"], None, ["o3"]]


def test_a_failed_conversion_keeps_the_old_file(run, write, tmp_path):
    path = write("out.csv", "old")
    assert run("convert", "flags", "--to", "csv", "-o", path).status == 2
    assert (tmp_path / "out.csv").read_text() == "old"


@pytest.mark.slow
def test_examples_are_listed_and_verify(run):
    assert [line.split()[0] for line in run("examples").lines] == list(examples())
    logics = {"boxes": "quantifiers", "kin": "kinship", "traces": "ltl"}
    assert run("verify", *examples().keys() - logics, "-M", 6).status == 0
    for name, logic in logics.items():
        assert run("verify", name, "-M", 4, "--logic", logic).status == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(run, command):
    status, out, _ = run(command, "--help")
    assert status == 0
    assert f"example: refasp {command}" in out


def test_help_goes_by_purpose_and_puts_a_commands_own_options_first(run):
    overview = run("--help").out
    assert overview.index("to check a semantics:") < overview.index("  laws ")
    own = run("enumerate", "--help").out
    assert own.startswith("usage: refasp enumerate -M N [options] DOMAIN\n")
    places = [own.index(f"  {flag} ") for flag in ("--shard", "--logic", "--with", "--target")]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("equiv red red --logic genx --logic alc", "refasp compare"),
        ("count cubes -M 3 -M 4", "give it once"),
        ("count cubes -M 3 --max-complexity 3", "give it once"),
        ("enumerate cubes -M 3 --format ascii --format json", "give it once"),
    ],
)
def test_an_option_that_takes_one_value_is_given_once(run, command, remedy):
    status, out, err = run(*command.split())
    assert (status, out) == (2, "")
    assert "given twice" in err
    assert remedy in err


def test_standard_input_and_an_ascii_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = subprocess.run(
        [*COMMAND, "eval", "-", "ι(λx.red(x) ∧ cube(x))".encode()],
        input=(ROOT / "domains" / "cubes.lp").read_bytes(),
        env=environment,
        capture_output=True,
        check=True,
    )
    assert "ι(λx.red(x) ∧ cube(x))" in result.stdout.decode()


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["forest", "models"])
def test_the_order_does_not_depend_on_the_hash_seed(engine):
    command = [*COMMAND, "enumerate", "pets", "-M", "6", "--engine", engine]
    outputs = {
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": s}) for s in "12"
    }
    assert len(outputs) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        "enumerate cubes -M 4",
        "enumerate cubes -M 4 --engine models",
        "enumerate cubes -M 4 --irredundant",
        "enumerate cubes -M 4 --shard 1/1",
        "shortest cubes --all",
    ],
)
def test_lists_in_english(run, arguments):
    lines = run(*arguments.split(), "--format", "english").lines
    assert sorted(lines) == ["a red cube", "every red cube", "the red cube"]


def test_english_is_quoted_inside_a_sentence(run):
    first = run("explain", "cubes", "the(blue)", "--format", "english").lines[0]
    assert first == "“the blue object” is not in Z:"


@pytest.mark.parametrize("command", ["eval", "explain"])
@pytest.mark.parametrize(
    ("sentence", "value", "status"),
    [("The red cube.", ["o1"], 0), ("everything but the red cube", ["o2", "o3"], 1)],
)
def test_a_sentence_stands_for_its_best_reading(run, command, sentence, value, status):
    result = run(command, "cubes", "--english", sentence, "--format", "json")
    assert (result.status, result.record["value"]) == (status, value)


@pytest.mark.parametrize("command", ["eval", "explain"])
def test_a_sentence_with_no_parse(run, command):
    status, out, err = run(command, "cubes", "--english", "the zyxwv cube")
    assert (status, out, "zyxwv" in err) == (1, "", True)
    assert run(command, "cubes", "the(red)", "--english", "the cube").status == 2


@pytest.mark.parametrize(
    "arguments",
    [
        "report {0} -o {0}",
        "verify {0} -M 4 --certificate {0}",
        "train {0} --algorithm rerank -o {0}",
        "convert {0} --to csv -o {1}",
        "equiv red blue --in {0} --countermodel {1}",
    ],
)
def test_no_command_replaces_its_input(run, write, tmp_path, arguments):
    (link := tmp_path / "link").hardlink_to(path := write("scene.json", CUBES))
    result = run(*arguments.format(path, link).split())
    assert (result.status, "would replace" in result.err) == (2, True)
    assert json.loads(link.read_text()) == CUBES


@pytest.mark.parametrize("notation", ["text", "json"])
def test_a_line_with_no_form_reads_back_as_none(run, write, notation):
    sentences = write("sentences", "the red cube\nthe zyxwv cube\n")
    forms = write(
        "forms", run("parse", "cubes", "--sentences", sentences, "--format", notation).out
    )
    assert run("eval", "cubes", "--forms", forms).status == 0
    assert run("say", "cubes", "--forms", forms).lines == ["the red cube", ""]


def test_no_form_is_not_a_form_that_refers(run, write):
    assert run("eval", "cubes", "--forms", write("forms", "# no parse\n")).status == 1


def test_an_obstacle_names_the_missing_operators(run):
    assert "cannot be named without rel:" in run("shortest", "kitchen", "--without", "rel").err
