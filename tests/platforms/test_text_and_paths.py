"""Output is UTF-8 whatever the code page, and a path may have a drive, spaces and accents."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from helpers import COMMAND, CUBES, ROOT

# What Windows gives a pipe in western Europe.
LEGACY = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
TRIALS = "scene,id,color,target\r\n1,a,red,yes\r\n1,b,blue,no\r\n2,a,red,no\r\n2,b,green,yes\r\n"


def output(*command, **keywords):
    done = subprocess.run(command, capture_output=True, env=os.environ | LEGACY, **keywords)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.slow
def test_results_and_messages_are_utf_8_with_line_feeds():
    status, out, _ = output(*COMMAND, "enumerate", "cubes", "-M", "4")
    assert status == 0
    assert out == "".join(f"{each}(λx.red(x) ∧ cube(x))\n" for each in ["𝒜", "Every", "ι"])
    status, _, err = output(*COMMAND, "eval", "cubes", "ι(λx.rød(x))")
    assert (status, "rød" in err, "\r" in err) == (2, True, False)


def test_standard_input_is_utf_8_with_any_line_ends():
    forms = "ι(λx.red(x) ∧ cube(x))\r\n𝒜(λx.red(x) ∧ cube(x))\r\n".encode()
    assert output(*COMMAND, "eval", "cubes", "--forms", "-", input=forms)[0] == 0


@pytest.mark.parametrize(("scene", "colour"), [("1", "red"), ("2", "green")])
def test_the_colon_of_a_drive_is_not_that_of_a_scene(run, write, scene, colour):
    path = write("Łukasiewicz's scènes/trials.csv", TRIALS)
    assert run("eval", f"{path}:{scene}", f"the({colour})").status == 0
    assert run("eval", f"{path}:{scene}", "the(~red)").status == (colour == "red")


def test_a_missing_file_is_named_whole(run, tmp_path):
    path = tmp_path / "absent.json"
    result = run("count", path, "-M", 3)
    assert result.status == 2
    assert result.err.startswith(f"{path}: error: there is no such file")


def test_a_logic_extends_the_file_beside_it(run, write):
    write("логики/base.logic", "% Russell's ι\r\nextends genx.\r\n")
    logic = write("логики/mine.logic", 'extends "base.logic".\r\n')
    assert run("count", "cubes", "-M", 5, "--logic", logic) == run("count", "cubes", "-M", 5)


def test_clingo_reads_a_file_whose_path_is_not_ascii(run, write):
    rules = (ROOT / "domains" / "cubes.lp").read_text("utf-8") + "spare(X) :- object(X).\n"
    path = write("立方体 é/cubes.lp", rules.replace("\n", "\r\n"))
    assert run("count", path, "-M", 5).out == run("count", "cubes", "-M", 5).out


def test_an_input_is_not_written_over_under_another_spelling(run, write):
    path = write("scene.json", CUBES)
    spellings = [os.path.join(os.path.dirname(path), ".", "scene.json"), path.upper()]
    for spelling in filter(os.path.exists, spellings):
        result = run("verify", path, "-M", 4, "--certificate", spelling)
        assert (result.status, "would replace" in result.err) == (2, True)


def test_the_checker_confirms_from_a_clone_and_from_a_copy(run, write, tmp_path):
    scene = {"objects": {"α": {"color": "rød"}, "β": {}}, "target": ["α"]}
    domain, certificate = write("dómain.json", scene), str(tmp_path / "prøof.json")
    assert run("shortest", domain, "--certificate", certificate).status == 0
    copy = shutil.copytree(ROOT / "refasp" / "readings" / "checker", tmp_path / "chécker")
    for checker in (ROOT / "bin" / "check-certificate", copy):
        status, out, _ = output(sys.executable, checker, certificate, domain)
        assert (status, out[:9], "\r" in out) == (0, "confirmed", False)
        status, _, err = output(sys.executable, checker, "λ.json")
        assert (status, "λ.json" in err) == (2, True)


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a clone")
def test_every_system_can_check_out_the_repository():
    listing = subprocess.check_output(["git", "ls-files", "--stage", "-z"], cwd=ROOT).decode()
    entries = listing.split("\0")[:-1]
    assert [entry for entry in entries if entry.startswith("120000")] == []  # symbolic links
    names = [entry.partition("\t")[2].lower() for entry in entries]
    assert len(set(names)) == len(names)
    refused_by_windows = r'[<>:"\\|?*]|[. ](/|$)|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)'
    assert [name for name in names if re.search(refused_by_windows, name)] == []
