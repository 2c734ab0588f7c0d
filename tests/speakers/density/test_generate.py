"""`generate`, with the shipped models."""

import json
from collections import Counter
from math import exp, fsum
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import naive
from helpers import CHECK_FIGURES, CUBES
from refasp import load_domain
from refasp.api import generation
from refasp.api.language import say
from refasp.core.logic.default import GENX
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.density import models
from refasp.speakers.density.masks import Masks
from refasp.speakers.density.ranking import distribution
from refasp.support import model_files
from refasp.support.errors import InputError
from strategies import documents, withouts

each_model = pytest.mark.parametrize("model", ["genx", "rerank"])


@pytest.fixture
def generate(run):
    def call(*arguments):
        return run("generate", *arguments, "--format", "json")

    return call


def wide(targets):
    random = Random(0)
    objects = {f"o{n}": {f"a{a}": str(random.randrange(10)) for a in range(30)} for n in range(100)}
    return {"objects": objects, "target": random.sample(sorted(objects), targets)}


@pytest.mark.slow
@each_model
def test_the_output_is_a_distribution_over_forms_that_refer(generate, model):
    records = generate("cubes", "--model", model, "-M", 9).records
    shares = [each["probability"] for each in records]
    assert fsum(shares) == pytest.approx(1)
    assert shares == sorted(shares, reverse=True)
    forms = {naive.from_tree(each["tree"]) for each in records}
    assert len(forms) == len(records)
    assert all(naive.refers(form, naive.Scene(CUBES)) and naive.size(form) <= 9 for form in forms)
    top = generate("cubes", "--model", model, "-M", 9, "--top", 2)
    assert top.records == records[:2]
    assert f"the top 2 of {len(records):,} forms" in top.err


@pytest.mark.slow
@settings(max_examples=10)
@given(documents(), withouts)
def test_genx_forms_refer_in_random_domains(document, without):
    for form, _ in distribution(
        models.load("genx", GENX), Problem(load_domain(document), GENX, without), 9
    ):
        assert naive.refers(naive.from_tree(form.tree), naive.Scene(document))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("domain", "best"),
    [("kitchen", "the(cup & on(a(table)))"), ("furniture", "the(black & chair)")],
)
def test_rerank_says_the_obvious_with_words_that_it_never_saw(run, domain, best):
    (line,) = run("generate", domain, "--model", "rerank", "--top", 1, "--format", "ascii").lines
    assert line.startswith(f"{best}\t")


@pytest.mark.slow
@each_model
def test_a_wide_domain_gets_a_short_form(generate, write, model):
    path = write("wide.json", document := wide(1))
    proposer = ["--proposer", "numpy", "-M", 8] * (model == "genx")
    best = generate(path, "--model", model, "--top", 1, *proposer).record
    assert best["complexity"] <= 6
    assert naive.refers(naive.from_tree(best["tree"]), naive.Scene(document))


@pytest.mark.slow
@each_model
def test_without_is_honoured(generate, model):
    records = generate("cubes", "--model", model, "-M", 8, "--without", "and,the").records
    assert records
    assert not any(
        word in json.dumps(each["tree"]) for each in records for word in ('"and"', "the")
    )


@pytest.mark.slow
@each_model
def test_the_reasons_add_up_to_the_probabilities(generate, model):
    records = generate("kitchen", "--model", model, "-M", 7, "--why").records
    scores = [fsum(f["value"] * f["weight"] for f in each["features"]) for each in records]
    total = fsum(map(exp, scores))
    assert [each["probability"] for each in records] == pytest.approx(
        [exp(s) / total for s in scores]
    )


@pytest.mark.slow
@each_model
def test_text_output_reads_back(run, write, model):
    out = run("generate", "cubes", "cubes", "--model", model, "-M", 5, "--top", 3, "--why").out
    outcome = run("eval", "cubes", "--forms", write("forms.txt", out), "--format", "json")
    assert [each["refers"] for each in outcome.records] == [True] * 6


def test_exact_scores_all_of_z_and_reports_the_lost_mass(generate):
    outcome = generate("cubes", "--exact", "-M", 7)
    assert len(outcome.records) == sum(CHECK_FIGURES["cubes"][0][:6])
    kept = {each["form"] for each in generate("cubes", "-M", 7).records}
    assert kept == {each["form"] for each in outcome.records if not each["pruned"]}
    lost = fsum(each["probability"] for each in outcome.records if each["form"] not in kept)
    assert f"pruning lost {lost:.4g} " in outcome.err


def test_samples_follow_the_probabilities_and_the_seed(generate):
    draws = generate("cubes", "-M", 5, "--sample", 3000, "--seed", 1).records
    assert draws[:9] == generate("cubes", "-M", 5, "--sample", 9, "--seed", 1).records
    assert draws[:50] != generate("cubes", "-M", 5, "--sample", 50, "--seed", 2).records
    for (_, probability), count in Counter((d["form"], d["probability"]) for d in draws).items():
        assert count / 3000 == pytest.approx(probability, abs=0.03)


def test_a_corpus_scene_shows_what_people_said(generate, corpus):
    records = generate(f"{corpus}:1", "-M", 4).records
    assert sorted(each["observed"] for each in records)[-3:] == [0, 0.25, 0.75]
    assert generate(f"{corpus}:1", "-M", 4, "--top", 0).err.count("also said") == 2
    assert "observed" not in generate(f"{corpus}:1", "-M", 4, "--target", "001.1").records[0]


@pytest.mark.slow
@each_model
def test_a_target_that_cannot_be_named_is_a_no_and_stops_no_other(generate, model):
    outcome = generate("twins", "cubes", "--model", model, "-M", 4, "--top", 1)
    assert (outcome.status, outcome.record["domain"]) == (1, "cubes")
    assert "twins: the target cannot be named" in outcome.err
    assert generate("cubes", "--model", model, "-M", 3).status == 1


@pytest.fixture
def narrow(tmp_path):
    """A model whose beam holds one form of complexity 1."""
    file, path = model_files.read("genx"), str(tmp_path / "narrow.json")
    parameters = file.parameters | {"widths": [1], "weights": {}}
    model_files.write(path, file._replace(parameters=parameters))
    return path


def test_an_empty_beam_gives_a_shortest_form(generate, narrow):
    outcome = generate("cubes", "--model", narrow)
    record = outcome.record
    assert (outcome.status, record["probability"], record["fallback"]) == (0, 1, True)
    assert record["complexity"] == 4
    assert "shortest" in outcome.err


def test_if_the_shortest_is_out_of_reach_a_form_is_built(generate, narrow, write):
    path = write("wide.json", document := wide(30))
    outcome = generate(path, "--model", narrow, "--search-limit", 0.2)
    assert (outcome.status, outcome.record["fallback"]) == (0, True)
    assert naive.refers(naive.from_tree(outcome.record["tree"]), naive.Scene(document))
    assert "was built" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--exact"], "needs a bound"),
        (["--logic", "alc"], "add --exact"),
        (["--logic", "alc", "--model", "genx"], "alc lacks the operator `object`"),
        (["--logic", "natural", "--model", "rerank"], "use general"),
        (["--model", "rernak"], "did you mean rerank"),
        (["--model", "parser"], "gives forms no probabilities"),
        (["--model", "rerank", "--proposer", "numpy"], "is for genx"),
    ],
)
def test_bad_usage(generate, arguments, message):
    outcome = generate("cubes", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


JUNK = [None, True, -1, 0, 1e300, 10**400, "", "x", "minus", [], [[]], ["x"], [1], {}, {"x": 1}]


def damaged(value, random):
    if not (value and isinstance(value, list | dict)) or random.random() < 0.2:
        return random.choice(JUNK)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.15:
        del copy[key]
    else:
        copy[key] = damaged(copy[key], random)
    return copy


@pytest.mark.slow
@each_model
@settings(max_examples=25)
@given(st.integers(0, 10**6))
def test_parameters_of_any_shape_work_or_are_refused(model, seed):
    file, domain = model_files.read(model), load_domain(CUBES)
    parameters = file.parameters | {"candidates": 20} if model == "rerank" else file.parameters
    try:
        decoded = models.decode(
            file._replace(parameters=damaged(parameters, Random(seed))), "m", GENX
        )
    except InputError as error:
        assert "damaged" in error.cause  # noqa: PT017
    else:
        ranking = distribution(decoded, Problem(domain, GENX), 4)
        assert not ranking or fsum(share for _, share in ranking) == pytest.approx(1)


@pytest.mark.slow
@each_model
def test_forms_refer_in_scenes_of_the_real_corpus(corpora, model):
    for scene in ("122", "140"):
        domain = load_domain(f"{corpora}/genx:{scene}")
        forms = models.load(model, GENX).candidates(Problem(domain, GENX), None)
        assert forms
        assert all(map(Evaluator(domain, GENX).refers, forms))


@pytest.mark.slow
def test_the_command_and_the_function_agree(generate):
    options = {"model": "rerank", "top": 5, "max_complexity": 7, "without": ["every"]}
    records = generate("kitchen", "--model", "rerank", "--top", 5, "-M", 7, "--without", "every")
    result = generation.generate("kitchen", **options)
    assert [(each["tree"], each["probability"]) for each in records.records] == [
        (each.form.tree, each.probability) for each in result
    ]
    draws = generate("cubes", "-M", 5, "--sample", 20, "--seed", 4).records
    sample = generation.generate("cubes", max_complexity=5).sample(20, seed=4)
    assert [each["tree"] for each in draws] == [each.form.tree for each in sample]


def test_a_result_says_why_it_is_empty_and_shows_in_a_notebook():
    result = generation.generate("twins", max_complexity=4)
    assert (len(result), list(result.sample(3))) == (0, [])
    assert "cannot be named" in result.obstacle
    assert "cannot be named" in result._repr_html_()
    assert "ι(λx.red(x) ∧ cube(x))" in generation.generate("cubes", max_complexity=4)._repr_html_()


def test_forms_that_read_alike_are_one_sentence_with_their_summed_probability(run):
    shares = Counter()
    for each in generation.generate("cubes", max_complexity=6):
        shares[say("cubes", each.form)] += each.probability
    merged = generation.generate("cubes", max_complexity=6, english=True)
    assert any(each.alike for each in merged)
    assert [each.probability for each in merged] == pytest.approx(sorted(shares.values())[::-1])
    assert {each.sentence: each.probability for each in merged} == pytest.approx(dict(shares))
    lines = run("generate", "cubes", "-M", 6, "--format", "english").lines
    assert [line.split("\t")[0] for line in lines] == [each.sentence for each in merged]


@pytest.mark.parametrize("model", ["genx", "rerank", "general"])
def test_a_form_may_take_in_unlabelled_objects(model):
    """Red holds of the target and of o2, which is unlabelled."""
    result = generation.generate(CUBES | {"distractors": ["o3"]}, model=model, max_complexity=5)
    values = {naive.value(naive.from_tree(each.form.tree), naive.Scene(CUBES)) for each in result}
    assert set(map(frozenset, values)) == {frozenset({"o1"}), frozenset({"o1", "o2"})}


def test_with_no_model_one_that_knows_the_words_is_chosen_and_named(generate):
    outcome = generate("stack", "cubes", "stack", "-M", 5, "--top", 1)
    assert [each["model"] for each in outcome.records] == ["general", "genx", "general"]
    assert outcome.err.count("the model is general, as genx has not seen on") == 1
    assert "the model is genx" in outcome.err
    assert (
        generate("stack", "-M", 5).records
        == generate("stack", "-M", 5, "--model", "general").records
    )


def test_a_model_that_is_given_is_used_even_for_words_that_it_has_not_seen(generate):
    outcome = generate("stack", "--model", "genx", "-M", 5, "--top", 1)
    assert outcome.record["model"] == "genx"
    assert "has not seen on; --model general" in outcome.err


def test_masks_refuse_an_operator_that_they_do_not_know():
    with pytest.raises(ValueError, match="'only' is no operator"):
        Masks(load_domain(CUBES)).apply("only", ("on",), [1])
