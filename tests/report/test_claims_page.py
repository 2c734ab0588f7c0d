"""`test --report`: claims by logics, in which a failure opens as a drawn scene."""

import pytest

pytestmark = pytest.mark.slow

CLAIMS = """\
strict the(p) == every(p)
r(a(r(a(p)))) <= r(a(p))
assume forall x, y, z: r(x,y) & r(y,z) -> r(x,z)
r(a(r(a(p)))) <= r(a(p))
in scene.json
the(cup) => {"<img src=x>"}
the(cup) => felicitous
"""
SCENE = {"objects": {"<img src=x>": {"kind": "cup"}, "b": {"kind": "cup"}}}


@pytest.fixture
def claims(run, write, page, tmp_path):
    write("scene.json", SCENE)
    russell = write("russell.logic", "extends genx. op the(A: p) : e, landmark = A if #A = 1.")
    logics, path = ("--logic", "genx", "--logic", russell), tmp_path / "page.html"
    assert run("test", write("a.claims", CLAIMS), *logics, "--report", path).status == 1
    return page.open(path)


def test_each_claim_has_its_scope_and_a_verdict_for_each_logic(claims):
    verdicts = [each.split()[1] for each in claims.texts("summary .outcome")]
    assert verdicts[::2] == ["holds", "fails", "holds", "fails", "holds"]
    assert verdicts[1::2] == ["fails", "fails", "holds", "fails", "fails"]
    assert claims.texts(".scope code")[-2:] == [CLAIMS.splitlines()[2], "in scene.json"]
    assert "--report" in claims.texts("#command code")[0]
    assert not any(each.is_displayed() for each in claims.all("svg"))


def test_a_failure_opens_its_scene_with_both_forms_in_both_logics(claims):
    claims.click("summary .fails")
    assert claims.texts("[open] .readings h3") == ["Read in russell", "Read in genx"]
    felicity = claims.texts("[open] .facts")
    assert (felicity.count("✗ infelicitous"), felicity[2:]) == (1, ["felicitous"] * 2)
    assert all(each.is_displayed() for each in claims.all("[open] .box"))
    claims.click("summary")
    claims.click("summary", 1)
    assert len(claims.all("[open] .exhibit:first-of-type .box")) == 2
    assert claims.texts("[open] .arrow")[0] == "r"
    assert [each.split()[1] for each in claims.texts("[open] .facts")[:2]] == ["true", "false"]


def test_names_are_text_and_all_can_be_read(claims):
    claims.run("for (const each of document.querySelectorAll('details')) each.open = true")
    assert claims.all("img") == []
    assert "{<img src=x>, b}" in claims.texts(".reading .size")
    for width in (320, 390, 1280):
        claims.resize(width)
        assert claims.faults() == []


def test_no_input_is_replaced(run, write, tmp_path):
    path = write("a.claims", "p <= p")
    assert run("test", path, "--report", path).status == 2
    assert (tmp_path / "a.claims").read_text(encoding="utf-8") == "p <= p"


def test_past_so_many_failures_no_scene_is_drawn(run, write, tmp_path, monkeypatch):
    monkeypatch.setattr("refasp.report.claims._MOST_EXHIBITED", 2)
    path = write("a.claims", "in cubes\nthe(red) => felicitous\n" + "the(red) => {o1}\n" * 3)
    run("test", path, "--report", tmp_path / "page.html")
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (text.count("<figure>"), text.count("the scene is not drawn")) == (2, 1)
