"""Each command prints what its function returns."""

import json
import shlex
import subprocess

import pytest

import refasp
from helpers import COMMAND, ROOT
from refasp.cli.commands import COMMANDS

LABELS = [
    {"domain": "furniture", "target": ["e1"], "form": "the(black & chair)", "speaker": "ann"},
    {"domain": "furniture", "target": ["e4"], "form": "the(red & chair)", "speaker": "bob"},
]


def trees(forms):
    return [form.tree for form in forms]


def each(key):
    return lambda records: [record[key] for record in records]


def only(*keys):
    return lambda records: [records[0][key] for key in keys]


def attributes(result, *names):
    return [getattr(result, name) for name in names]


def counted(counts):
    return [{str(complexity): str(count) for complexity, count in counts.items()}]


def compared(comparison):
    return [list(entry.complexities) for entry in comparison]


# A command, the part of its JSON to compare, and the same from Python.
IN_JSON = {
    "enumerate kitchen -M 7 --without a --limit 30": (
        each("tree"),
        lambda: trees(refasp.enumerate_forms("kitchen", 7, without="a", limit=30)),
    ),
    "count stack -M 12 --logic alc": (
        only("counts"),
        lambda: counted(refasp.count_forms("stack", 12, logic="alc")),
    ),
    "sample cubes -M 9 -n 5 --seed 3": (
        each("tree"),
        lambda: trees(refasp.sample_forms("cubes", 9, 5, seed=3)),
    ),
    "eval cubes the(red) --logic natural": (
        only("felicitous", "refers"),
        lambda: attributes(
            refasp.evaluate_form("cubes", "the(red)", logic="natural"), "felicitous", "refers"
        ),
    ),
    "explain cubes the(red)": (
        lambda records: [form["tree"] for form in records[0]["nearest"]],
        lambda: trees(refasp.explain("cubes", "the(red)").nearest),
    ),
    "shortest kitchen --all": (
        each("tree"),
        lambda: trees(refasp.shortest_forms("kitchen", all_forms=True)),
    ),
    "atlas cubes --logic boolean": (
        each("tree"),
        lambda: trees(entry.form for entry in refasp.atlas("cubes", logic="boolean")),
    ),
    "compare cubes --logic alc --logic el": (
        each("complexities"),
        lambda: compared(refasp.compare_logics("cubes", "alc", "el")),
    ),
    "verify cubes -M 6": (
        lambda records: [int(row["listed"]) for row in records[0]["rows"]],
        lambda: [row.listed for row in refasp.verify_forms("cubes", 6).rows],
    ),
    "entails red red&cube": (
        only("countermodel"),
        lambda: [refasp.convert_domain(refasp.entails("red", "red&cube").countermodel, "lp")],
    ),
    "equiv ~~red red": (only("holds"), lambda: [refasp.equivalent("~~red", "red").holds]),
    "simplify red|(red&cube) --to minimal": (
        each("tree"),
        lambda: [refasp.simplify("red|(red&cube)").form.tree],
    ),
    "generate kitchen --model general --top 3": (
        each("probability"),
        lambda: [x.probability for x in refasp.generate("kitchen", model="general", top=3)],
    ),
    "select furniture --algorithm greedy": (
        each("tree"),
        lambda: [refasp.select("furniture", "greedy").form.tree],
    ),
    "fit kitchen --logic alc": (
        each("errors"),
        lambda: [fit.errors for fit in refasp.best_fits("kitchen", logic="alc")],
    ),
    "learn cubes -M 4 --logic boolean": (
        each("probability"),
        lambda: [x.probability for x in refasp.learn("cubes", 4, logic="boolean")],
    ),
    "listen cubes the(red) -M 4": (
        each("probability"),
        lambda: [x.probability for x in refasp.listen("cubes", "the(red)", 4)],
    ),
    "speak cubes -M 4 --top 3": (
        each("tree"),
        lambda: trees(x.form for x in refasp.speak("cubes", 4, top=3)),
    ),
    "say cubes the(red&cube)": (each("text"), lambda: [refasp.say("cubes", "the(red&cube)")]),
    "parse cubes everything": (
        each("tree"),
        lambda: [refasp.parse_english("cubes", "everything").best.form.tree],
    ),
}
IN_TEXT = {
    "logic alc --to lp": lambda: refasp.format_logic("alc", to="lp"),
    "convert kitchen --to csv": lambda: refasp.convert_domain("kitchen", "csv"),
}
WITH_FILES = {"check", "train", "evaluate", "label", "report", "test", "laws", "scenes"}
# The shell calls `evaluate_form` on each line, and `examples` prints the package's own files.
WITHOUT_A_FUNCTION = {"shell", "examples"}


def test_every_command_is_here():
    tested = {command.split()[0] for command in (*IN_JSON, *IN_TEXT)}
    assert tested | WITH_FILES | WITHOUT_A_FUNCTION == set(COMMANDS)


@pytest.mark.slow
@pytest.mark.parametrize("command", IN_JSON)
def test_json(run, command):
    part, call = IN_JSON[command]
    printed = part(run(*command.split(), "--format", "json").records)
    assert printed
    assert printed == call()


@pytest.mark.parametrize("command", IN_TEXT)
def test_text(run, command):
    assert run(*command.split()).out == IN_TEXT[command]()


def test_certificates(run, tmp_path):
    path = tmp_path / "cubes.cert.json"
    run("verify", "cubes", "-M", 6, "--certificate", path)
    assert path.read_text("utf-8") == refasp.certify("cubes", 6).text
    for domain in ("cubes", "stack"):
        printed = run("check", path, domain, "--format", "json").record
        result = refasp.check_certificate(path, domain)
        assert (printed["confirmed"], printed["reason"]) == (domain == "cubes", result.reason)


def test_claims_laws_and_scenes(run, write):
    path = write("a.claims", "in cubes\nthe(red) => {o1}\nin every scene\nred & cube <= red\n")
    printed = [record["holds"] for record in run("test", path, "--format", "json").records]
    assert printed == [each.holds for each in refasp.check_claims(path)] == [False, True]
    printed = [record["operator"] for record in run("laws", "el", "--format", "json").records]
    assert printed == [each.operator for each in refasp.laws("el")]
    listed = json.loads(run("scenes", "--properties", "a", "--up-to", 2).out)
    assert len(listed["scenes"]) == len(refasp.list_scenes(properties=["a"], up_to=2).scenes) == 5


def test_train_and_evaluate(run, write, tmp_path):
    labels = write("said.jsonl", "\n".join(map(json.dumps, LABELS)))
    theirs, ours = tmp_path / "command.json", tmp_path / "function.json"
    run("train", labels, "--algorithm", "incremental", "-o", theirs)
    refasp.train(labels, "incremental", output=ours)
    assert theirs.read_bytes() == ours.read_bytes()
    printed = run("evaluate", labels, "--algorithm", "greedy", "--format", "json").record
    assert printed["dice"] == refasp.evaluate_models(labels, "greedy").records()[0]["dice"]


def test_label(run, corpora, write):
    lines = (corpora / "genx/labelling/all/devtrain.txt").read_text("utf-8").split("\n\n")[:5]
    sentences = write("few.txt", "\n\n".join(lines) + "\n")
    printed = run("label", corpora / "genx", "--sentences", sentences).out
    assert printed
    assert printed == refasp.label_sentences(corpora / "genx", sentences=sentences).text


@pytest.mark.slow
def test_report(run, tmp_path):
    theirs, ours = tmp_path / "command.html", tmp_path / "function.html"
    run("report", "cubes", "-o", theirs)
    refasp.write_report(
        "cubes", ours, command=shlex.join(["refasp", "report", "cubes", "-o", str(theirs)])
    )
    assert theirs.read_bytes() == ours.read_bytes()


def test_a_function_prints_nothing():
    program = "import refasp; refasp.shortest_forms('relatives', engine='wide')"
    done = subprocess.run([COMMAND[0], "-c", program], capture_output=True, check=True, cwd=ROOT)
    assert (done.stdout, done.stderr) == (b"", b"")
