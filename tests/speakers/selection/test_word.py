from itertools import combinations
from pathlib import Path

import pytest
from nltk.lm import WittenBellInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline

from refasp import load_domain, parse_form
from refasp.core.domain.datasets.trials import Situation
from refasp.language.saying.templates import templates
from refasp.speakers.selection import trigrams
from refasp.speakers.selection.description import from_properties
from refasp.speakers.selection.selector import Settings
from refasp.speakers.selection.word import WordBased


@pytest.mark.parametrize(
    ("language", "form", "phrase"),
    [
        ("portuguese", "type:chair & colour:red & size:small", "a cadeira vermelha pequena"),
        ("portuguese", "type:sofa & colour:red & size:small", "o sofá vermelho pequeno"),
        ("portuguese", "type:desk & orientation:left", "a mesa virada para a esquerda"),
        (
            "portuguese",
            "type:cube & near(a(type:sphere & colour:red))",
            "o cubo ao lado de uma esfera vermelha",
        ),
        ("portuguese", "type:wug & mood:glum & age:3", "o wug glum com age 3"),
        ("english", "type:chair & colour:red & size:small", "the small red chair"),
        ("english", "type:person & hasBeard:1", "the person with a beard"),
        ("english", "colour:red & on(a(type:oven))", "the red one on an oven"),
        ("english", 'type:wug & weight:"{0}"', "the wug with weight {0}"),
    ],
)
def test_templates(language, form, phrase):
    assert templates(language).realise(parse_form(f"the({form})")) == phrase


def test_counts_give_the_trigram_scores_of_a_model_fitted_by_nltk():
    """They differ only in the unigrams, where ours makes room for unknown words."""
    texts = ["the red cup", "the red box", "the cup", "a red cup"] * 500
    reference = WittenBellInterpolated(3)
    reference.fit(*padded_everygram_pipeline(3, [text.split() for text in texts]))
    words = ["<s>", "<s>", "the", "red", "cup", "</s>"]
    expected = reference.perplexity([tuple(words[n : n + 3]) for n in range(4)])
    model = trigrams.Trigrams(trigrams.count(texts))
    assert model.perplexity("The red cup.") == pytest.approx(expected, rel=1e-3)
    assert expected < model.perplexity("the wug") < float("inf")


@pytest.mark.parametrize("phrase", ["the white one", "the large one"])
def test_the_language_model_decides(phrase):
    selector = WordBased(
        Settings(), {"language": "english", "counts": trigrams.count([phrase] * 3)}
    )
    assert selector.select(Situation(load_domain("furniture", target=["e2"]))).phrase == phrase


def test_without_a_scoring_the_cost_is_the_sum_of_the_perplexities_on_the_way():
    counts = trigrams.count(["the black chair", "the chair"] * 3)
    selector = WordBased(Settings(), {"language": "english", "counts": counts})
    steps = map(trigrams.Trigrams(counts).perplexity, ["the chair", "the black chair"])
    assert selector.select(Situation(load_domain("furniture"))).cost == pytest.approx(sum(steps))


def test_a_model_file_of_the_first_release_answers_as_it_did(run):
    """That release trained it on "the large white chair", and printed this phrase and cost."""
    model = Path(__file__).parent / "data" / "word-0.1.0.json"
    arguments = ["furniture", "--target", "e2", "--model", model, "--format", "json"]
    record = run("select", *arguments).record
    assert (record["phrase"], record["cost"]) == ("the large one", pytest.approx(6.2391657))


def trained_on(*texts):
    counts = trigrams.count(texts * 3)
    parameters = {"language": "english", "scoring": "phrase", "counts": counts}
    return WordBased(Settings(), parameters), trigrams.Trigrams(counts)


@pytest.mark.parametrize("seed", range(20))
def test_no_description_that_does_as_well_has_a_likelier_phrase(random_domain, seed):
    selector, model = trained_on("the red cup", "the blue dot box", "the bar cup")
    domain = random_domain(seed, objects=6, relations=())
    own = domain.properties_of("o0")
    options = [from_properties(domain, each) for n in range(6) for each in combinations(own, n)]
    twins = from_properties(domain, own).distractors
    phrases = [templates("english").realise(x.form) for x in options if x.distractors == twins]
    selection = selector.select(Situation(domain))
    assert selection.distractors == twins
    assert selection.cost == pytest.approx(min(map(model.perplexity, phrases)))


def test_a_target_that_needs_more_than_five_properties_gets_them():
    keys = "abcdefg"
    objects = {name: {key: key for key in keys if key != name} for name in ["t", *keys[:6]]}
    domain = load_domain({"objects": objects, "target": ["t"]})
    selection = trained_on("the a g one")[0].select(Situation(domain))
    assert set(dict(selection.properties)) >= set("abcdef")
