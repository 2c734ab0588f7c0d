import json
from decimal import Decimal

import pytest

from refasp import learn, listen, speak

GAME = "id,color,shape\nbs,blue,square\nbc,blue,circle\ngs,green,square\n"
GRAMMAR = """sort c. root c.
    op is[P: property] : c = P weight 0.2.
    op isnt[P: property] : c = { x | ~P(x) } weight 0.05.
    op and(c...) : c = intersection cost 0 weight 0.5 each.
    op or(c...) : c = union cost 0 weight 0.25."""
LABELS = ("cubes", "--distractors", "o3", "--noise", "0.1")
JSON = ("--format", "json")


@pytest.mark.parametrize(
    ("text", "bound", "both", "second", "evidence"),
    [
        ("extends boolean.", 1, 0.890110, 0.939560, -1.192923),
        ("extends boolean.", 10, 0.779113, 0.850234, -1.296805),
        (GRAMMAR, 10, 0.737392, 0.780825, -1.293449),
    ],
)
def test_the_learners_check_figures(run, write, text, bound, both, second, evidence):
    command = ("learn", *LABELS, "-M", bound, "--logic", write("mine.logic", text), *JSON)
    best = run(*command, "--top", 1).record
    assert (best["value"], best["errors"], best["complexity"]) == (["o1", "o2"], 0, 1)
    assert (best["probability"], best["log_evidence"]) == pytest.approx((both, evidence), abs=1e-6)
    chances = {each["point"]: each["probability"] for each in run(*command, "--predict").records}
    assert chances["o2"] == pytest.approx(second, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "square"),
    [
        ("-M 1 --without isnt", 0.6),
        ("-M 1 --without isnt --depth 2 --alpha 2", 0.868852),
        ("-M 12", 0.572610),
        ("-M 1 --depth 0", 0.5),
    ],
)
def test_the_listeners_check_figures(run, write, options, square):
    heard = run(
        "listen", write("game.csv", GAME), "blue", "--logic", "boolean", *options.split(), *JSON
    )
    chances = {each["point"]: each["probability"] for each in heard.records}
    assert chances == pytest.approx({"bs": square, "bc": 1 - square}, abs=1e-6)


def test_some_is_heard_as_not_all(write):
    def eaten(number):
        return {
            "objects": {f"c{n}": {"state": "eaten" if n < number else "left"} for n in range(2)}
        }

    logic = write(
        "scalar.logic",
        """sort s: truth. root s.
        op some : s = { exists x: eaten(x) }.
        op all : s = { forall x: eaten(x) }.
        op none : s = { forall x: ~eaten(x) }.""",
    )
    domain = {"scenes": {"zero": eaten(0), "one": eaten(1), "two": eaten(2)}}
    # Of one cake the speaker can say only "some". Of two, "all" is twice as informative.
    assert dict(listen(domain, "some", logic=logic)) == pytest.approx({"one": 3 / 4, "two": 1 / 4})


def test_the_speaker_gives_forms_that_read_back_and_their_english(run):
    said = run("speak", "cubes", "-M", 4, "--top", 3, *JSON).records
    assert [each["probability"] for each in said] == sorted(
        (x["probability"] for x in said), reverse=True
    )
    assert all(each["english"] for each in said)
    for line in run("speak", "cubes", "-M", 4, "--top", 3).lines:
        assert "o1" in run("eval", "cubes", line.partition("\t")[0], *JSON).record["value"]


def test_the_default_bound_is_stated(run):
    outcome = run("learn", "cubes", "--logic", "boolean", "--top", 1)
    assert "up to complexity 20" in outcome.err


def test_logics_are_compared_by_their_evidence(run):
    records = run("learn", *LABELS, "-M", 3, "--logic", "boolean", "--logic", "alc", *JSON).records
    assert [each["logic"] for each in records] == ["boolean", "alc"]
    for each in records:
        alone = run("learn", *LABELS, "-M", 3, "--logic", each["logic"], "--top", 1, *JSON).record
        assert each["log_evidence"] == alone["log_evidence"]
    assert sum(each["probability"] for each in records) == pytest.approx(1)


def test_json_keeps_a_probability_that_no_float_can_hold(run, write):
    rows = "".join(f"o{n},{'red,yes' if n % 2 else 'blue,no'}\n" for n in range(400))
    path = write("many.csv", "id,color,target\n" + rows)
    last = run("learn", path, "-M", 1, "--logic", "boolean", "--noise", "0.1", *JSON).lines[-1]
    found = json.loads(last, parse_float=Decimal)["probability"]
    assert abs(found * Decimal(9) ** 400 - 1) < 1e-9


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("learn twins --noise 0 -M 4", 2, "the best makes 1 error; give a --noise above 0"),
        ("learn cubes --noise 1", 2, "less than 1"),
        ("learn cubes --noise nan", 2, "less than 1"),
        ("learn cubes --noise 1e-320", 2, "too small"),
        ("learn cubes -M 1", 2, "no felicitous form up to complexity 1"),
        ("learn cubes -M 101", 3, "the limit is 100"),
        ("listen cubes red&blue --logic boolean", 2, "true of nothing"),
        ("listen cubes a(red)", 2, "give a felicitous form"),
        ("listen cubes red", 2, "root sort"),
        ("listen cubes red&cube -M 1 --logic boolean", 2, "raise -M to 2"),
        ("listen cubes red --logic boolean --prior color", 2, "no measure"),
        ("listen cubes red --logic boolean -M 2 --alpha 1e9 --depth 3", 3, "nine digits"),
        ("speak cubes --target o1,o2", 2, "means one object"),
        ("speak cubes --depth 0", 2, "from 1"),
    ],
)
def test_bad_input(run, command, status, words):
    outcome = run(*command.split())
    assert (outcome.status, outcome.out) == (status, "")
    assert words in outcome.err


def test_weights_that_are_not_positive_or_too_far_apart(run, write):
    zero = run("learn", "cubes", "--logic", write("a.logic", GRAMMAR.replace("0.25", "0")))
    assert (zero.status, "not positive" in zero.err) == (2, True)
    far = run("learn", "cubes", "--logic", write("b.logic", GRAMMAR.replace("0.25", "1e-900")))
    assert (far.status, "-M 4" in far.err) == (3, True)


def test_results_are_tables():
    results = [
        learn("cubes", 2, logic="boolean"),
        learn("cubes", 2, logic="boolean", predict=True),
        learn("cubes", 2, logic=["boolean", "alc"]),
        listen("cubes", "red", 2, logic="boolean"),
        speak("cubes", 2, logic="boolean"),
    ]
    for result in results:
        assert all("probability" in record for record in result.records())
        assert result._repr_html_().count("<tr>") == len(result.records()) + 1


@pytest.mark.slow
def test_the_learning_curve_is_drawn(run, tmp_path):
    path = tmp_path / "curve.svg"
    assert run("learn", "cubes", "-M", 2, "--logic", "boolean", "--plot", path).status == 0
    assert "mean probability of the right label" in path.read_text()


@pytest.mark.filterwarnings("error")
def test_an_indifferent_speaker_and_an_object_that_nobody_means(write):
    path = write("salient.csv", "id,color,w\na,blue,1\nb,blue,3\nc,red,0\n")
    heard = listen(path, "blue", logic="boolean", max_complexity=2, alpha=0, prior="w")
    assert [each["probability"] for each in heard.records()] == pytest.approx([0.75, 0.25])
