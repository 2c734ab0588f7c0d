import json
import os
import subprocess
import sys

import pytest

from helpers import ROOT, needs_symlinks
from refasp import InputError, load_domain
from refasp.support import files, model_files
from refasp.support.model_files import ModelFile

MODEL = ModelFile("toy", {"scenes": 2}, {"rate": 1.0}, 7, {"weights": {"é": 0.25}})


@pytest.mark.parametrize(
    "mishap",
    [
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
        "os.fsync = lambda _: os.kill(os.getpid(), 9)",
    ],
    ids=["no room", "killed"],
)
def test_a_failed_write_keeps_the_old_file(write, mishap):
    path = write("out", "old")
    script = f"import os, resource; from refasp.support import files; {mishap}"
    script += f"; files.write_text({path!r}, 'new' * 1000)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True).returncode
    assert files.read_text(path) == "old"


@needs_symlinks
def test_a_write_keeps_the_link_and_the_mode(write, tmp_path):
    os.chmod(path := write("out", "old"), 0o600)
    (link := tmp_path / "link").symlink_to(path)
    files.write_text(str(link), "new")
    assert (link.is_symlink(), files.read_text(path)) == (True, "new")
    assert os.stat(path).st_mode & 0o777 == 0o600


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["o0,grün,yes\n", "o0,ÅÄÖ,yes\n", "€5\n€5\n", "a\nι(∧)\n", ""])
def test_short_texts_that_are_unlike_prose_are_read_exactly(text, encoding):
    text = "id," + text.encode(encoding, "ignore").decode(encoding)
    assert files.decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(("data", "line"), [(b"ab\nc\0d", 2), ("id".encode("utf-16-le"), 1)])
def test_bytes_that_are_no_text_are_refused(data, line):
    with pytest.raises(InputError, match=f"f:{line}: .*NUL.*charset="):
        files.decode(data, "f")


def test_an_empty_file_is_read_in_silence(caplog):
    assert (files.decode(b"", "f"), caplog.text) == ("", "")


@pytest.mark.parametrize("charset", ["cp1251", "shift_jis", "utf-16-be"])
def test_another_code_page_is_named(run, write, charset):
    table = write("d.csv", "id,c\nкот,серый\n".encode(charset))
    options = ["--charset", charset, "--target-file", write("t", "кот".encode(charset))]
    assert run("convert", table, "--to", "csv", *options).out == "id,target,c\nкот,yes,серый\n"
    with pytest.raises(InputError, match="no charset 'cp9'"):
        load_domain(table, charset="cp9")


@pytest.fixture
def saved(tmp_path):
    model_files.write(str(tmp_path / "m.json"), MODEL)
    return (tmp_path / "m.json").read_text("utf-8")


def test_a_model_survives_a_json_tool(saved, write):
    text = json.dumps(json.loads(saved), indent=2, sort_keys=True).replace("1.0", "1")
    assert model_files.read(write("pretty.json", text.encode("utf-16"))) == MODEL


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("0.25", "0.26", "checksum is wrong"),
        ("0.25", "NaN", "damaged"),
        ('"version": 1', '"version": 2', "upgrade"),
        ('"seed"', '"sead"', "lacks 'seed'"),
        ("refasp-model", "other", "not a model"),
        ("}\n}", "", "cut short"),
    ],
)
def test_a_damaged_model_is_refused(saved, write, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        model_files.read(write("bad.json", saved.replace(old, new)))
