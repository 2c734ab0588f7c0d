"""A certificate is held to the user's own files, whatever refasp's readers made of them."""

import json
from pathlib import Path

import pytest

from refasp import (
    InputError,
    certify,
    certify_shortest,
    check_certificate,
    format_logic,
    load_domain,
    load_logic,
    verify_forms,
)
from refasp.readings.checker.errors import InvalidError
from refasp.readings.checker.logics import parse_logic, read_logic

SHELF = {
    "objects": {"jar": {"made": "glass"}, "cup": {"made": "glass"}, "tin": {"made": "metal"}},
    "relations": {"beside": [["jar", "tin"]]},
    "target": ["jar", "cup"],
}
HEAD = "sort c. root c. op f[R: relation](A: c) : c = "


def test_the_checker_follows_a_chain_of_files(write, tmp_path):
    (tmp_path / "under").mkdir()
    write("under/base.logic", "extends alc. drop only, bottom.")
    write("under/middle.logic", 'extends "base.logic". op top : c = { x | true } cost 3.')
    path = write("mine.logic", 'extends "under/middle.logic". drop or, some, and.')
    flat = """sort c. root c. op not(A: c) : c = { x | ~A(x) }.
        op top : c = { y | true } cost 3. op is[P: category] : c = P."""
    assert read_logic(str(path)).meaning() == parse_logic(flat).meaning()
    check = check_certificate(certify(SHELF, 3, logic=path), write("d.json", SHELF), logic=path)
    assert (check.confirmed, check.trusted_readers) == (True, ())
    assert check.reason.count("the same as yours") == 2


def test_one_sort_of_an_inherited_operator_is_replaced(write):
    logic = read_logic(str(write("mine.logic", "extends genx. op the(A: p) : e = A cost 2.")))
    assert [logic.operators[sort, "the"].cost for sort in ("e", "landmark")] == [2, 1]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('extends "mine.logic".', "circle"),
        ("extends nothing.", "no shipped logic nothing"),
        ("extends alc. drop some. drop some.", "drops some"),
        ("sort d. extends alc.", "not `extends`"),
        ("extends alc. root c. root c.", "root is declared twice"),
        ("extends alc. drop some", "full stop"),
    ],
)
def test_a_bad_file_is_bad_input(run, write, text, reason):
    path = write("mine.logic", text)
    with pytest.raises(InvalidError, match=reason):
        read_logic(str(path))
    outcome = run("check", write("c.json", certify(SHELF, 1).text), "--logic", path)
    assert (outcome.status, "mine.logic:1" in outcome.err) == (2, True)


def test_a_certificate_cannot_have_the_checker_open_a_file():
    with pytest.raises(InvalidError, match="extends another"):
        parse_logic("extends alc.")


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("exists y: R(x,y) & (A(y) & A(x))", "exists z: (R(x,z) & A(z)) & A(x)", True),
        ("A(x) | (R(x,x) | true)", "A(x) | R(x,x) | true", True),
        ("exists y: exists x: R(x,y)", "exists y, z: R(z,y)", True),
        ("exists y: exists x: R(x,y)", "exists y, z: R(x,y)", False),
        ("A(x) -> R(x,x) -> false", "(A(x) -> R(x,x)) -> false", False),
        ("#A - 1 + size > 2", "#{ y | A(y) } - 1 + size > 2.0", True),
        ("#A - 1 + size > 2", "#A - 1 - size > 2", False),
    ],
)
def test_logics_are_the_same_up_to_bound_names_and_brackets(first, second, is_same):
    meanings = [parse_logic(f"{HEAD}{{ x | {body} }}.").meaning() for body in (first, second)]
    assert (meanings[0] == meanings[1]) == is_same


@pytest.mark.parametrize(
    "statements",
    [
        "op f : c = { x | " + " | ".join(f"(made:m{n}(x) | false)" for n in range(70)) + " }.",
        "op f : c = { x | size" + " - 1 + #{ y | true } - 2 * size" * 7 + " < 0 }.",
        "def is(D, V, x) = D:V(x). op f : c = { y | is(made, glass, y) }.",
        "def few(P, N) = #P < N. op f : c = { x | few(glass, size) }.",
        "def to(r, x) = exists y: r+(x,y). op f[R: relation] : c = { y | to(R, y) }.",
        'def as(D, E, x) = forall y: D(x) = E(y). op f : c = { y | as(made, "made", y) }.',
        "sort s: truth. def p = size > 1. op f(A: s) : c = { x | A | p }. op g : s = { p }.",
    ],
    ids=range(7),
)
@pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")
def test_a_file_and_what_refasp_prints_of_it_are_the_same(write, statements):
    path = write("mine.logic", f"extends boolean. {statements}")
    assert read_logic(path).meaning() == parse_logic(format_logic(path)).meaning()


def test_what_only_refasp_has_read_is_said_to_be_trusted(run, write):
    path, domain = write("c.json", certify(SHELF, 2).text), write("d.json", SHELF)
    table = write("d.csv", "id,target,made,rel:beside\njar,x,glass,tin\ncup,x,glass,\ntin,,metal,")
    assert "domain: the same as yours" in run("check", path, domain).out
    for arguments in ([table], [domain, "--target", "cup,jar"]):
        outcome = run("check", path, *arguments, "--logic", "genx")
        assert "trusts refasp's reader" in outcome.lines[2]
        assert outcome.lines[3] == "logic:  the same as yours"
    assert run("check", path, table, "--format", "json").record["trusted_readers"] == ["domain"]
    check = check_certificate(path, load_domain(domain), logic=load_logic("genx"))
    assert check.trusted_readers == ("domain", "logic")


def test_files_as_windows_saves_them(write):
    logic = write("mine.logic", "% ¬\r\nextends boolean.\r% x\rdrop or.".encode("utf-16"))
    domain = write("d.json", json.dumps(SHELF).encode("utf-8-sig"))
    check = check_certificate(certify(domain, 2, logic=logic), domain, logic=logic)
    assert (check.confirmed, check.trusted_readers) == (True, ())


def test_a_certificate_is_not_written_over_an_input(run, write):
    domain, base = write("d.json", SHELF), write("base.logic", "extends boolean.")
    logic, before = write("mine.logic", 'extends "base.logic".'), Path(domain).read_bytes()
    for output in (domain, base):
        assert run("verify", domain, "-M", 2, "--logic", logic, "--certificate", output).status == 2
        with pytest.raises(InputError):
            certify(domain, 2, logic=logic, output=output)
        with pytest.raises(InputError):
            certify_shortest(domain, "glass", logic=logic, output=output)
    assert (Path(domain).read_bytes(), Path(base).read_text()) == (before, "extends boolean.")


def test_a_verdict_is_true_only_if_the_answer_is_yes():
    failed = verify_forms(SHELF, 2, forms=["the(metal)"])
    assert not failed
    assert list(map(bool, failed.rows)) == [True, False]
    assert [each.kind for each in failed.findings if each] == ["missing", "spurious"]
    assert verify_forms(SHELF, 2)
    assert not check_certificate(b"{}")
