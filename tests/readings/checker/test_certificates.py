"""Certificates as users meet them: written, confirmed, and held to a domain and a logic."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import naive
import naive_logic
from helpers import CHECK_FIGURES, CUBES, ROOT, grid
from random_logics import problem
from refasp import format_logic, load_domain, parse_form
from refasp.api import certificates
from refasp.api.certificates import certify, certify_shortest, check_certificate
from refasp.api.logics import GENX, as_problem
from refasp.core.logic.shipped import shipped_logics
from refasp.core.problem import Problem
from refasp.questions.listing.engines import Enumerator
from refasp.questions.proofs.certificate import certificate
from refasp.readings.checker.certificates import digest
from refasp.readings.checker.claims import confirm
from refasp.readings.checker.domains import domain_document, read_domain
from refasp.readings.checker.errors import InvalidError
from refasp.readings.checker.logics import HERE, parse_logic, read_logic
from refasp.support.errors import LimitError
from strategies import awkward_names, documents, withouts

STORED = Path(__file__).with_name("certificates")
SCRIPT = [sys.executable, "-I", "-S", ROOT / "bin" / "check-certificate"]

pytestmark = pytest.mark.filterwarnings("ignore::refasp.support.errors.RefaspWarning")


@pytest.fixture
def issue(run, tmp_path):
    def call(*arguments):
        path = tmp_path / "certificate.json"
        assert run("verify", *arguments, "--certificate", path).status == 0
        return path

    return call


def script(*arguments):
    return subprocess.run([*SCRIPT, *arguments], capture_output=True, text=True, check=False)


def read(data):
    return read_domain(domain_document(data))


# ---- The script ----


def test_the_checker_imports_only_itself_and_the_standard_library():
    nodes = [node for path in HERE.glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level != 1]
    assert not any(node.level for node in imports)
    imported = [node.module for node in imports]
    imported += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names
    # When the folder is run, a file of it would hide a module of that name.
    assert sys.stdlib_module_names.isdisjoint(path.stem for path in HERE.glob("[a-z]*.py"))
    # `python -O` would take them out.
    assert not any(isinstance(node, ast.Assert) for node in nodes)


@pytest.mark.slow
def test_the_checker_runs_when_it_is_copied_out(issue, write, tmp_path):
    folder = shutil.copytree(HERE, tmp_path / "any name.1")
    mine, of_alc = write("mine.logic", "extends genx. drop a."), write("of.logic", "extends alc.")

    def copied(*arguments):
        command = [sys.executable, "-I", "-S", folder, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    total = sum(CHECK_FIGURES["cubes"][0])
    assert copied(issue("cubes", "-M", 9)).stdout.startswith(f"confirmed: {total:,} forms")
    assert copied(issue("cubes", "-M", 4, "--logic", mine), "--logic", mine).returncode == 0
    path = issue("cubes", "-M", 4, "--logic", "alc")
    refusal = copied(path, "--logic", of_alc)
    assert (refusal.returncode, "copy alc.logic" in refusal.stderr) == (2, True)
    shutil.copy(ROOT / "logics" / "alc.logic", folder)
    assert "logic:  the same as yours" in copied(path, "--logic", of_alc).stdout


def test_the_checker_finds_the_shipped_logics_where_a_wheel_has_them(issue, tmp_path):
    folder = shutil.copytree(HERE, tmp_path / "refasp" / "readings" / "checker")
    shutil.copytree(ROOT / "logics", tmp_path / "refasp" / "logics")
    path = issue("cubes", "-M", 3, "--logic", "alci")
    output = subprocess.check_output([sys.executable, folder, path, "--logic", "alci"])
    assert b"logic:  the same as yours" in output


def test_the_script_rejects_with_status_1(issue, write):
    path = issue("cubes", "-M", 5)
    assert script(path, write("same.json", CUBES)).returncode == 0
    result = script(path, write("other.json", CUBES | {"target": ["o2"]}))
    assert (result.returncode, result.stderr) == (1, "rejected: it is about another domain\n")
    result = script(path, "--logic", ROOT / "logics" / "alc.logic")
    assert (result.returncode, result.stderr) == (1, "rejected: it is about another logic\n")


def test_a_confirmation_says_what_it_is_about(write, tmp_path):
    domain, path = write("d.json", CUBES | {"distractors": ["o3"]}), tmp_path / "c.json"
    certify(domain, 4, output=path)
    alone = script(path).stdout.splitlines()
    assert alone[:2] == [
        "confirmed: 23 forms, and no others, refer up to complexity 4",
        "target: {o1}, among 3 objects, with {o2} unlabelled",
    ]
    assert all("not held against yours" in line for line in alone[2:4])
    assert "    op the(A: p) : e, landmark = A if #A > 0." in alone
    held = script(path, domain, "--logic", ROOT / "logics" / "genx.logic").stdout.splitlines()
    assert held[2:4] == ["domain: the same as yours", "logic:  the same as yours"]


def test_what_the_script_cannot_honour_is_an_error(write):
    path, cubes = STORED.with_name("certificate-v1.json"), write("cubes.json", CUBES)
    for arguments in [
        [write("empty.json", "{}")],
        [""],
        [cubes, cubes],
        ["--target", "o3"],
        ["--help"],
        ["--logic", write("extends.logic", "extends nothing.")],
    ]:
        result = script(path, *arguments)
        assert (result.returncode, result.stdout) == (2, ""), arguments
        assert "Traceback" not in result.stderr


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full", ">/dev/full 2>&-"])
def test_a_confirmation_that_cannot_be_written_is_no_answer(redirection):
    if sys.platform == "win32" or ("full" in redirection and not Path("/dev/full").exists()):
        pytest.skip("this needs sh and /dev/full")
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *SCRIPT, STORED / "stack-v1.json"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert "Traceback" not in result.stderr


# ---- The command ----


@pytest.mark.parametrize(
    "option", [["--target", "o3"], ["--distractors", "o3"], ["--no-inference"]]
)
def test_an_option_for_a_domain_needs_one(run, option):
    outcome = run("check", STORED / "stack-v1.json", *option)
    assert (outcome.status, outcome.out) == (2, "")


def test_the_command_holds_a_certificate_to_a_logic(issue, run, write):
    path = issue("cubes", "-M", 5, "--logic", "alc")
    record = run("check", path, "cubes", "--logic", "alc", "--format", "json").record
    assert record["confirmed"] is record["domain_checked"] is record["logic_checked"] is True
    assert record["claim"]["counts"] == {"1": "0", "2": "0", "3": "1", "4": "1", "5": "13"}
    assert not run("check", path, "--format", "json").record["logic_checked"]
    respelt = write("same.logic", 'extends alc. op not(A: c) : c = { x | ¬A(x) } text "non {A}".')
    assert run("check", path, "--logic", respelt).status == 0
    dearer = write("other.logic", "extends alc. op not(A: c) : c = { x | ~A(x) } cost 2.")
    assert run("check", path, "--logic", dearer).out == "rejected: it is about another logic\n"


def test_damage_is_rejected_with_the_reason(issue, run, write):
    text = issue("cubes", "-M", 5).read_text()
    for damaged, reason in [
        (text[: len(text) // 2], "truncated"),
        ("", "truncated"),
        ("[]", "malformed"),
        ("[" * 100_000, "malformed"),
        (text.replace('"21"', '"22"'), "altered"),
        (text.replace('"bound"', '"bound": 9, "bound"'), "repeated"),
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


def test_only_what_the_checker_confirms_is_written(tmp_path):
    path = tmp_path / "certificate.json"
    result = certificates.certify_counts(as_problem("cubes", None), [0, 0, 0, 4], output=path)
    assert (bool(result), result.reason) == (False, "complexity 4 has 3 forms")
    assert not path.exists()


# ---- Stored certificates ----


def test_a_certificate_of_version_1_still_opens(run):
    path = Path(__file__).with_name("certificate-v1.json")
    assert run("check", path, "cubes").out.startswith("confirmed: 24 forms")


@pytest.mark.parametrize(
    ("name", "domain"),
    [
        ("stack-v1", "stack"),
        ("without-v1", "stack"),
        ("wide-v1", grid(6)),
        ("numbers-v1", STORED / "numbers.json"),
        ("list-v2", "stack"),
        ("shortest-v2", "cubes"),
        ("pairs-v3", None),
        ("errors-v3", "cubes"),
        ("agreement-v2", STORED / "agreement.json"),
    ],
)
def test_stored_certificates_are_confirmed(name, domain):
    assert check_certificate(STORED / f"{name}.json", domain)


def test_version_2_compares_only_measures():
    """Now that a and b agree in hue, `twin` no longer refers to c and d alone."""
    old, logic = STORED / "agreement-v2.json", STORED / "agreement.logic"
    check = check_certificate(old)
    assert (check.claim.counts, "hold only of a measure" in check.reason) == ((3,), True)
    assert check_certificate(old, logic=logic).reason == "it is about another logic"
    assert certify(STORED / "agreement.json", 1, logic=logic).claim.counts == (2,)


@pytest.mark.parametrize("name", shipped_logics())
def test_a_shipped_logic_is_read_as_refasp_prints_it(name):
    assert read_logic(name).meaning() == parse_logic(format_logic(name)).meaning()


def test_version_1_is_read_as_the_shipped_genx():
    assert parse_logic((HERE / "genx.logic").read_text()).meaning() == read_logic("genx").meaning()


# ---- Lists ----


@pytest.mark.slow
@settings(max_examples=10)
@given(documents(), withouts)
@pytest.mark.parametrize("engine", ["forest", "wide"])
def test_the_checker_confirms_the_counts_of_generate_and_filter(engine, document, without):
    counts = list(map(len, naive.referring(document, 6, without).values()))
    text = certificate(
        Enumerator(Problem(load_domain(document), GENX, without), engine, bound=6), counts
    )
    domain = read(json.dumps(document).encode())
    assert confirm(text, domain).counts == counts


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
def test_certificates_in_random_logics_have_the_counts_of_the_oracle(seed):
    _, logic, document, bound, referring = problem(seed)
    engine = "wide" if seed % 3 == 0 else "forest"
    result = certify(document, bound, logic=logic, engine=engine)
    assert result.confirmed, result.reason
    assert result.claim.counts == tuple(map(len, referring.values()))


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["forest", "models"])
def test_unions_under_a_relation(issue, run, engine):
    path = issue("kitchen", "-M", 10, "--without", "every,or,not,equal,card", "--engine", engine)
    assert '"unordered(landmark: union)"' in path.read_text()
    assert run("check", path, "kitchen").status == 0


def test_a_domain_too_wide_for_a_forest(issue, run, write):
    assert run("check", issue(write("wide.json", grid(6)), "-M", 5)).status == 0


# ---- Domains ----

# The JSON text of a name, since a number is a name only as it is spelt.
SPELLINGS = st.one_of(
    st.sampled_from(["1", "1.0", "1.50", "-0", "1e3", "true", "false", '"1"', '"true"', '"null"']),
    st.sampled_from(['"\\u00e9"', '"e\\u0301"']),
    awkward_names.map(json.dumps),
)
VALUES = st.one_of(
    st.just("null"),
    SPELLINGS,
    st.lists(SPELLINGS | st.just("null"), max_size=2).map(lambda parts: f"[{', '.join(parts)}]"),
)
ATTRIBUTES = st.dictionaries(st.sampled_from(["n", "", "e\u0301", "a b"]), VALUES, max_size=2).map(
    lambda pairs: "{" + ", ".join(f"{json.dumps(key)}: {x}" for key, x in pairs.items()) + "}"
)
# As a key, and as a name elsewhere.
OBJECTS = [('"1.0"', "1.0"), ('"true"', "true"), ('"\u00e9"', '"e\u0301"')]


@st.composite
def json_texts(draw):
    names = st.sampled_from([name for _, name in OBJECTS])
    objects = [f"{key}: {draw(ATTRIBUTES | st.just('null'))}" for key, _ in OBJECTS]
    pairs = [f"[{x}, {y}]" for x, y in draw(st.lists(st.tuples(names, names), max_size=2))]
    parts = {
        "objects": "{" + ", ".join(objects) + "}",
        "relations": draw(
            st.sampled_from(["null", '{"on": null}', f'{{"on": [{",".join(pairs)}]}}'])
        ),
        "values": draw(ATTRIBUTES | st.just("null")),
        "target": draw(st.sampled_from(["1.0", "[1.0, null]", '["1.0", true]'])),
        "distractors": draw(st.sampled_from(["null", "[]", OBJECTS[2][1]])),
    }
    return "{" + ", ".join(f'"{key}": {text}' for key, text in parts.items()) + "}"


@pytest.mark.slow
@settings(max_examples=20)
@given(json_texts(), json_texts(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_the_checker_reads_a_domain_as_the_product_does(tmp_path, first, second, encoding):
    mine, other = tmp_path / "mine.json", tmp_path / "other.json"
    mine.write_text(first, encoding)
    other.write_text(second, encoding)
    text = certify(mine, 3).text
    assert confirm(text, read(mine.read_bytes())).bound == 3
    # Two domains with a different Z are different domains, so this asks for more.
    if load_domain(mine) != load_domain(other):
        with pytest.raises(InvalidError, match="another domain"):
            confirm(text, read(other.read_bytes()))


@pytest.mark.parametrize(
    "text",
    [
        '{"objects": {"a": {}, "a": {}}, "target": "a"}',
        '{"objects": {"\\u00e9": {}, "e\\u0301": {}}, "target": "\\u00e9"}',
        '{"objects": {"a": {"n": NaN}}, "target": "a"}',
        '{"objects": {"a": {"n": [["x"]]}}, "target": "a"}',
        '{"objects": {"a": {"n": "\\ud800"}}, "target": "a"}',
        '{"objects": {"a": []}, "target": "a"}',
        '{"objects": {"a": {}}, "target": "b"}',
        '{"objects": {"a": {}}, "target": []}',
        '{"objects": {"a": {}}, "target": "a", "distractors": "a"}',
        '{"objects": {"a": {}}, "target": "a", "version": 3}',
        '{"objects": {"a": {}}, "target": "a", "relation": {"on": [["a", "a"]]}}',
        '{"objects": {"a": {}}, "target": "a", "relations": {"equal": []}}',
        '{"objects": {"a": {}}, "target": "a", "relations": {"on": ["aa"]}}',
        '{"objects": {"a": {}}, "target": "a", "relations": {"on": [["a", "b"]]}}',
    ],
)
def test_the_checker_refuses_the_domains_that_the_product_does(run, write, text):
    assert run("count", write("bad.json", text), "-M", 1).status == 2
    with pytest.raises(InvalidError):
        read(text.encode())


def test_a_domain_in_windows_1252(write):
    data = '{"objects": {"a": {"name": "Zoë"}, "b": {}}, "target": "a"}'.encode("cp1252")
    assert confirm(certify(write("d.json", data), 2).text, read(data)).counts == [0, 3]


def test_a_null_is_no_value_in_a_certificate_either():
    """Z has 3 forms that say `ι size:big`, and none if the size is null."""
    document = json.loads(
        certify({"objects": {"a": {"size": "big"}, "b": {}}, "target": "a"}, 2).text
    )
    forged = json.loads(json.dumps(document).replace('"big"', "null"))
    assert not check_certificate(json.dumps(forged | {"sha256": digest(forged)}).encode())


# ---- Shortest forms ----


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(9))
def test_a_form_is_certified_as_shortest_only_if_it_is(seed):
    _, logic, document, _, referring = problem(seed)
    sizes = [n for n, trees in referring.items() if trees]
    oracle = naive_logic.Oracle(logic, document)
    base = json.loads(certify(document, 1, logic=logic).text)
    header = {key: base[key] for key in ("format", "version", "logic", "domain", "vocabulary")}
    for n in sizes[:2]:
        others = sorted(oracle.forms(logic.root, n), key=repr)[::7]
        for tree in [min(referring[n], key=repr), *others]:
            claim = header | {"bound": n, "form": tree}
            data = json.dumps(claim | {"sha256": digest(claim)}).encode()
            assert check_certificate(data).confirmed == (n == sizes[0] and tree in referring[n])


def test_a_shortest_form_in_a_file(run, tmp_path):
    path = tmp_path / "shortest.json"
    result = certify_shortest("cubes", parse_form("the(color:red & shape:cube)"), output=path)
    assert (result.claim.max_complexity, result.claim.counts) == (4, (0, 0, 0))
    assert "refers at complexity 4, and nothing simpler does" in run("check", path, "cubes").out
    assert not certify_shortest("cubes", parse_form("the(color:red)"))


def test_a_shortest_form_that_is_too_hard_to_check_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(certificates, "MAX_SHORTEST_STEPS", 2000)
    form, path = parse_form("the(row:r0 & column:c0)"), tmp_path / "shortest.json"
    with pytest.raises(LimitError, match="too large to check"):
        certify_shortest(grid(6), form, output=path)
    assert not path.exists()
