"""No command or function writes over a file that it read."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import refasp
from helpers import ROOT, needs_symlinks
from refasp.support import files

FILES = {
    "rounds.csv": "id,scene,hue,target\np,1,tan,1\nq,1,jet,0\np,2,tan,0\nq,2,jet,1\n",
    "outer.lp": '#include "inner.lp". target(p).',
    "inner.lp": "object(p;q). attr(p,hue,tan).",
    "names.txt": "q\n",
    "top.logic": 'extends "under.logic".',
    "under.logic": "extends alc.",
}
REFUSAL = "would replace a file that is read"


@pytest.fixture(autouse=True)
def inputs(write, tmp_path, monkeypatch):
    for name, text in FILES.items():
        write(name, text)
    monkeypatch.chdir(tmp_path)
    yield
    assert {name: Path(name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize(
    "command",
    [
        "convert rounds.csv:1 --to csv -o rounds.csv",
        "convert outer.lp --to lp -o ./inner.lp",
        "convert outer.lp --target-file names.txt --to lp -o names.txt",
        "verify rounds.csv:2 -M 2 --certificate rounds.csv",
        "shortest outer.lp --logic top.logic --certificate under.logic",
        "report rounds.csv:1 -o rounds.csv",
    ],
)
def test_a_command_refuses(run, command):
    status, out, err = run(*command.split())
    assert (status, out, REFUSAL in err) == (2, "", True)


@pytest.mark.parametrize("output", ["inner.lp/", "absent/../inner.lp", "names.txt/../inner.lp"])
def test_a_path_that_leads_nowhere_is_not_taken_for_a_file(run, output):
    assert run("convert", "outer.lp", "--to", "lp", "-o", output).status == 2


@pytest.mark.skipif(os.name != "posix", reason="there is no /dev/stdout")
def test_standard_output_is_appended_to_and_not_replaced(write):
    log = Path(write("log.txt", "earlier\n"))
    command = [sys.executable, ROOT / "bin" / "refasp", "convert", "rounds.csv", "--to", "csv"]
    with log.open("a") as stream:
        subprocess.run([*command, "-o", "/dev/stdout"], stdout=stream, check=True)
    assert log.read_text().startswith("earlier\nscene,id,")


@pytest.mark.parametrize("link", [os.link, pytest.param(os.symlink, marks=needs_symlinks)])
@pytest.mark.parametrize(("source", "output"), [("twin.lp", "inner.lp"), ("inner.lp", "twin.lp")])
def test_a_link_is_the_same_file(link, source, output):
    link("inner.lp", "twin.lp")
    with pytest.raises(refasp.InputError, match=REFUSAL):
        refasp.convert_domain(source, "json", output=output)


def test_standard_input_may_be_the_file(tmp_path):
    command = [sys.executable, "-m", "refasp", "convert", "-", "--to", "json", "-o"]
    with open("inner.lp") as source:
        done = subprocess.run([*command, tmp_path / "inner.lp"], stdin=source, cwd=ROOT)
    assert done.returncode == 2


@pytest.mark.parametrize("output", ["inner.lp", "under.logic"])
def test_what_was_loaded_earlier_is_kept(output):
    domain, logic = refasp.load_domain("outer.lp"), refasp.load_logic("top.logic")
    with pytest.raises(refasp.InputError, match=REFUSAL):
        refasp.certify(domain, 2, logic=logic, output=output)


def test_an_output_may_be_written_again_but_not_from_itself():
    for name in ("cubes", "stack"):
        refasp.convert_domain(name, "json", output="out.json")
        assert refasp.load_domain("out.json") == refasp.load_domain(name)
    for source in ("out.json", refasp.load_domain("out.json")):
        with pytest.raises(refasp.InputError, match=REFUSAL):
            refasp.convert_domain(source, "csv", output="out.json")


def test_two_outputs_cannot_share_a_file():
    with pytest.raises(refasp.InputError, match="two outputs"), files.writing("x", None, "./x"):
        pass
