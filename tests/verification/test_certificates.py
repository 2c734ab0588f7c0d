import ast
import copy
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings

import naive
from helpers import CHECK_FIGURES, CUBES, ROOT, grid
from refasp import load_domain
from refasp.enumeration.engines import Enumerator
from refasp.verification import checker
from refasp.verification.certificate import certificate
from strategies import documents, withouts


@pytest.fixture
def issue(run, tmp_path):
    def call(*arguments):
        path = tmp_path / "certificate.json"
        assert run("verify", *arguments, "--certificate", path).status == 0
        return path

    return call


def resealed(document):
    """What a forger would write, so that the checksum is not what catches it."""
    return json.dumps(document | {"sha256": checker.digest(document)})


def test_the_checker_is_small_and_stands_alone(issue, tmp_path):
    source = Path(checker.__file__).read_text()
    nodes = list(ast.walk(ast.parse(source)))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    assert len(source.splitlines()) < 250
    (tmp_path / "alone.py").write_text(source)
    command = [sys.executable, "-I", "-S", tmp_path / "alone.py", issue("cubes", "-M", 9)]
    total = sum(CHECK_FIGURES["cubes"][0])
    assert subprocess.check_output(command, text=True).startswith(f"confirmed: {total:,} forms")


def test_the_script_rejects_with_status_1(issue, write):
    other = write("other.json", CUBES | {"target": ["o2"]})
    command = [sys.executable, ROOT / "bin" / "check-certificate", issue("cubes", "-M", 5)]
    assert subprocess.run([*command, write("same.json", CUBES)], check=False).returncode == 0
    result = subprocess.run([*command, other], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (1, "rejected: it is about another domain\n")


@settings(max_examples=25)
@given(documents(), withouts)
@pytest.mark.parametrize("engine", ["forest", "models"])
def test_the_checker_confirms_the_counts_of_generate_and_filter(engine, document, without):
    counts = list(map(len, naive.referring(document, 6, without).values()))
    text = certificate(Enumerator(load_domain(document), without, engine), counts)
    assert checker.check(text, document).startswith(f"{sum(counts):,} forms")


@pytest.mark.parametrize("engine", ["forest", "models"])
def test_unions_under_a_relation(issue, run, engine):
    path = issue("kitchen", "-M", 10, "--without", "every,or,not,equal,card", "--engine", engine)
    assert '"loose"' in path.read_text()
    assert run("check", path, "kitchen").status == 0


def test_a_domain_too_wide_for_a_forest(issue, run, write):
    assert run("check", issue(write("wide.json", grid(6)), "-M", 5)).status == 0


def test_every_edge_and_every_count_matters(issue):
    whole = json.loads(issue("stack", "-M", 8).read_text())
    checker.check(resealed(whole))
    mutants = []
    for number, (sort, size, value, count, edges) in enumerate(whole["nodes"]):
        rows = [[sort, size, value, str(int(count) + 1), edges], [sort, size, value, edges]]
        for index in range(len(edges)):
            rows.append([sort, size, value, count, edges[:index] + edges[index + 1 :]])
            rows.append([sort, size, value, count, [*edges, edges[index]]])
        before, after = whole["nodes"][:number], whole["nodes"][number + 1 :]
        mutants += [whole | {"nodes": [*before, row, *after]} for row in rows]
    for key, count in whole["counts"].items():
        mutants.append(whole | {"counts": whole["counts"] | {key: str(int(count) + 1)}})
        mutants.append(whole | {"counts": {k: v for k, v in whole["counts"].items() if k != key}})
    assert len(mutants) > 500
    for mutant in mutants:
        with pytest.raises(AssertionError):
            checker.check(resealed(mutant))


def test_a_forest_that_is_consistent_but_incomplete_is_rejected(issue):
    partial = json.loads(issue("cubes", "-M", 6, "--without", "or").read_text())
    partial["vocabulary"]["without"] = []
    with pytest.raises(AssertionError, match="complexity 6 has 99 forms"):
        checker.check(resealed(partial))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda c: c["domain"].update(target=["o2"]), "complexity 3 has"),
        (lambda c: c["domain"]["objects"]["o2"].update(shape="cube"), "unsound"),
        (lambda c: c.update(classes=[["o1", "o2"], ["o3"]]), "splits a class"),
        (lambda c: c.update(classes=[["o1"], ["o2"]]), "class is wrong"),
        (lambda c: c["vocabulary"].update(without=["the"]), "unsound"),
        (lambda c: c["vocabulary"].update(without=["pair"]), "vocabulary"),
        (lambda c: c["vocabulary"]["properties"].pop(), "vocabulary"),
        (lambda c: c.update(bound=7), "lacks a count"),
        (lambda c: c.update(version=2), "version"),
        (lambda c: c["nodes"].append(copy.deepcopy(c["nodes"][0])), "repeated"),
    ],
)
def test_forgeries_are_rejected_with_the_reason(issue, change, reason):
    document = json.loads(issue("cubes", "-M", 6).read_text())
    change(document)
    with pytest.raises(AssertionError, match=reason):
        checker.check(resealed(document))


def test_damage_is_rejected_with_the_reason(issue, run, write):
    text = issue("cubes", "-M", 5).read_text()
    for damaged, reason in [
        (text[: len(text) // 2], "truncated"),
        ("", "truncated"),
        ("[]", "malformed"),
        (text.replace('"21"', '"22"'), "altered"),
    ]:
        outcome = run("check", write("damaged.json", damaged))
        assert outcome.status == 1
        assert reason in outcome.out
    assert "another domain" in run("check", write("c.json", text), "cubes", "--target", "o2").out


def test_a_failed_verification_writes_none(run, write, tmp_path):
    path = tmp_path / "certificate.json"
    outcome = run("verify", "cubes", "-M", 4, "--forms", write("f", ""), "--certificate", path)
    assert outcome.status == 1
    assert not path.exists()


def test_a_certificate_of_version_1_still_opens(run):
    path = Path(__file__).with_name("certificate-v1.json")
    assert run("check", path, "cubes").out.startswith("confirmed: 24 forms")
